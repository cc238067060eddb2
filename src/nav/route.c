// Joins two points to the grid, finds a path between them, and then straightens it.
#include "nav/route.h"

#include "nav/access.h"

// Where a route joins the grid.
typedef struct RouteEnd {
  Access access; // if none is found, its node is the centre of the point's cell
  bool fits;     // at the point
} RouteEnd;

static RouteEnd route_end(Grid *grid, Vec point, AccessUse use) {
  RouteEnd end = {.fits = agent_fits(&grid->agent, point)};
  if (end.fits) end.access = grid_access(grid, point, use);
  if (!end.access.found) end.access.node = spot_of_place(grid_place_at(grid, point));
  return end;
}

// The share of a line, along one axis, at which it leaves a cell.
static double route_exit(double from, double to, int cell) {
  return from == to ? INFINITY : (cell + (to > from) - from) / (to - from);
}

// The line's length in cells, each part weighted by the cost of the cell that it crosses.
static double route_line_cost(Grid *grid, Vec from, Vec to) {
  Place place = grid_place_at(grid, from);
  Vec a = grid_to_cells(grid, from), b = grid_to_cells(grid, to);
  double weight = 0;
  for (double t = 0; t < 1 && grid_holds(grid, place);) {
    double across = route_exit(a.x, b.x, place.col), down = route_exit(a.y, b.y, place.row);
    double next = lesser(1, lesser(across, down));
    weight += (next - t) * grid_cell(grid, place)->cost;
    t = next;
    if (across == next) place.col += b.x > a.x ? 1 : -1;
    if (down == next) place.row += b.y > a.y ? 1 : -1;
  }
  return weight * vec_length(vec_sub(b, a));
}

static void route_append(Grid *grid, Vec point, bool leapt) {
  Waypoint *points = grid->route.items;
  size_t count = grid->route.count;
  ASSERT(count < grid->route.capacity);
  if (count > 0 && vec_equal(points[count - 1].point, point)) return;
  double cost = count == 0 ? 0 : points[count - 1].cost + route_line_cost(grid, points[count - 1].point, point);
  points[grid->route.count++] = (Waypoint){point, cost, leapt};
}

// A shortcut must not trade a way round costly ground for a way across it.
static bool route_can_skip(Grid *grid, const Waypoint *from, const Waypoint *to) {
  return agent_can_move(&grid->agent, from->point, to->point) &&
         route_line_cost(grid, from->point, to->point) <= to->cost - from->cost + COST_TOLERANCE * to->cost;
}

// A far point up to `last` that can be gone to directly. Doubling and then halving keeps a long route from taking a
// sweep for every cell.
static int route_farthest(Grid *grid, int from, int last) {
  const Waypoint *points = grid->route.items;
  int clear = from + 1, blocked = last + 1;
  for (int skip = 1; clear + 1 < blocked; skip *= 2) {
    int tried = blocked <= last ? (clear + blocked) / 2 : clear + skip < last ? clear + skip : last;
    if (route_can_skip(grid, &points[from], &points[tried]))
      clear = tried;
    else
      blocked = tried;
    if (blocked <= last) skip = 1;
  }
  return clear;
}

// Drops the points that can be skipped. Both ends of a leap stay.
static void route_straighten(Grid *grid) {
  Waypoint *points = grid->route.items;
  int count = (int)grid->route.count, kept = 1;
  for (int from = 0, last = 0; from + 1 < count;) {
    bool starts_stretch = last <= from;
    if (starts_stretch) last = from;
    while (last + 1 < count && !points[last + 1].leapt) last++;
    if (last == from)
      from++;
    else if (starts_stretch && route_can_skip(grid, &points[from], &points[last]))
      from = last;
    else
      from = route_farthest(grid, from, last);
    points[kept++] = points[from];
  }
  grid->route.count = (size_t)kept;
}

static double route_corner_cost(Grid *grid, const Waypoint *corner, Vec at) {
  return route_line_cost(grid, corner[-1].point, at) + route_line_cost(grid, at, corner[1].point);
}

// Slides a corner along one of its two lines, by whole cells, for as long as that is open and cheaper.
static void route_slide_corner(Grid *grid, Waypoint *corner, Vec toward) {
  Vec from = corner->point;
  double cells = vec_length(vec_sub(grid_to_cells(grid, toward), grid_to_cells(grid, from)));
  double cost = route_corner_cost(grid, corner, from);
  for (int clear = 0, blocked = (int)cells; clear + 1 < blocked;) {
    int tried = (clear + blocked) / 2;
    Vec at = vec_along(from, vec_sub(toward, from), tried / cells);
    if (agent_can_move(&grid->agent, corner[-1].point, at) && agent_can_move(&grid->agent, at, corner[1].point) &&
        route_corner_cost(grid, corner, at) < cost) {
      clear = tried;
      corner->point = at;
    } else {
      blocked = tried;
    }
  }
}

// Straightening only keeps points of the path, so a corner may swing wide of what it goes round. This pulls it in.
static void route_tighten(Grid *grid) {
  Waypoint *last = &grid->route.items[grid->route.count - 1];
  for (Waypoint *point = grid->route.items + 1; point <= last; point++) {
    if (point < last && !point->leapt && !point[1].leapt) {
      route_slide_corner(grid, point, point[-1].point);
      route_slide_corner(grid, point, point[1].point);
    }
    point->cost = point[-1].cost + route_line_cost(grid, point[-1].point, point->point);
  }
}

SearchResult route_find(Grid *grid, Vec from, Vec to, PathOptions options) {
  RouteEnd start = route_end(grid, from, ACCESS_LEAVING), goal = route_end(grid, to, ACCESS_ARRIVING);
  if ((start.fits && !start.access.found) || (goal.fits && !goal.access.found && !options.nearest))
    return SEARCH_UNREACHABLE;
  options.takes_passages = true;
  SearchResult result = path_find(grid, start.access.node, goal.access.node, options);
  if (result != SEARCH_FOUND || grid->agent.status != STATUS_OK) return result;

  const PathNode *nodes = grid->path.items;
  size_t count = grid->path.count;
  grid->route.count = 0;
  if (!list_reserve(grid_memory(grid), &grid->route, count + 4)) {
    grid->agent.status = STATUS_NO_MEMORY;
    return result;
  }
  if (start.access.found) {
    route_append(grid, from, false);
    route_append(grid, start.access.bend, false);
  }
  for (size_t i = 0; i < count; i++) route_append(grid, grid_spot_point(grid, nodes[i].spot), nodes[i].leapt);
  if (goal.access.found && spot_equal(nodes[count - 1].spot, goal.access.node)) {
    route_append(grid, goal.access.bend, false);
    route_append(grid, to, false);
  }

  route_straighten(grid);
  route_tighten(grid);
  route_straighten(grid);
  return result;
}
