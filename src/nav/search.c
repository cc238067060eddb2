// The two searches: for a goal, and for the cell nearest to a goal that cannot be reached.
#include "nav/search.h"

#include "nav/jump_points.h"

// How far round a closed goal to look for an open cell, which lets a search for the nearest end early.
enum { NEAREST_RADIUS = 16 };

static void search_begin(const PathSearch *search, Spot start) {
  frontier_restart(&search->grid->frontier);
  search_offer_node(search, start, 0, (Arrival){0, NO_DIRECTION, false});
}

static bool search_exceeds(double cost, double limit) { return cost > limit * (1 + COST_TOLERANCE); }

static void search_offer_steps(const PathSearch *search, uint32_t index) {
  Grid *grid = search->grid;
  Place from = grid_place(grid, index);
  const Cell *cell = &grid->cells[index];
  double cost = grid->frontier.nodes[index].cost;
  for (int heading = 0; heading < DIRECTION_COUNT; heading += grid->settings.diagonal ? 1 : 2) {
    if (!cell_can_step(cell, heading)) continue;
    Place to = place_toward(from, heading, 1);
    double step = direction_length(heading) * grid_cell(grid, to)->cost;
    search_offer(search, to, cost + step, (Arrival){index, heading, false});
  }
}

static void search_offer_leaps(const PathSearch *search, uint32_t index) {
  Grid *grid = search->grid;
  const Cell *cell = &grid->cells[index];
  if (!cell->leaps) return;
  for (int heading = 0; heading < DIRECTION_COUNT; heading += 2) {
    int length = cell_leap(cell, heading);
    Place to = place_toward(grid_place(grid, index), heading, length);
    if (length && grid_cell(grid, to)->open)
      search_offer(search, to, grid->frontier.nodes[index].cost + leap_cost(length), (Arrival){index, heading, true});
  }
}

static void search_offer_half_steps(const PathSearch *search, uint32_t index) {
  Grid *grid = search->grid;
  Spot from = grid_node_spot(grid, index);
  unsigned headings = grid_half_steps(grid, from);
  for (int heading = 0; heading < DIRECTION_COUNT; heading++) {
    if (!(headings >> heading & 1)) continue;
    Spot to = spot_toward(from, heading, 1);
    double step = grid_open_cost(grid, from, to) * grid_spot_cost(grid, to);
    search_offer_node(search, to, grid->frontier.nodes[index].cost + step, (Arrival){index, heading, false});
  }
}

static void search_expand(const PathSearch *search, uint32_t index, bool by_jump_points) {
  bool is_cell = index < grid_cell_count(search->grid);
  if (is_cell && by_jump_points) search_offer_jump_points(search, index);
  if (is_cell && !by_jump_points) search_offer_steps(search, index);
  if (is_cell) search_offer_leaps(search, index);
  if (search->takes_passages && (!is_cell || search->grid->cells[index].by_passage))
    search_offer_half_steps(search, index);
}

SearchResult search_goal(const PathSearch *search, Spot start) {
  Grid *grid = search->grid;
  if (!grid_has_node(grid, start) || !grid_has_node(grid, search->goal)) return SEARCH_UNREACHABLE;
  uint32_t goal = grid_node_index(grid, search->goal);
  search_begin(search, start);
  while (grid->frontier.count > 0 && grid->agent.status == STATUS_OK) {
    Candidate first = frontier_pop(&grid->frontier);
    if (search_exceeds(first.total, search->max_cost)) return SEARCH_TOO_FAR;
    if (first.index == goal) return SEARCH_FOUND;
    search_expand(search, first.index, grid->settings.diagonal);
  }
  return SEARCH_UNREACHABLE;
}

// In cells.
static double spot_distance_squared(Spot a, Spot b) {
  double across = a.x - b.x, down = a.y - b.y;
  return (across * across + down * down) / 4;
}

// A bound on the squared distance from the goal to the nearest other node: none is nearer than this.
static double search_least_distance_squared(const PathSearch *search) {
  double least = NEAREST_RADIUS * NEAREST_RADIUS;
  int spacing = search->takes_passages ? 1 : 2;
  for (int ring = spacing; ring * ring < 4 * least; ring += spacing) {
    for (int y = -ring; y <= ring; y += spacing) {
      for (int x = -ring; x <= ring; x += abs(y) == ring ? spacing : 2 * ring) {
        Spot spot = {search->goal.x + x, search->goal.y + y};
        if (grid_holds_spot(search->grid, spot) && grid_has_node(search->grid, spot))
          least = lesser(least, spot_distance_squared(spot, search->goal));
      }
    }
  }
  return least;
}

Spot search_nearest(const PathSearch *search, Spot start) {
  Grid *grid = search->grid;
  double least = search_least_distance_squared(search);
  double widest_estimate = sqrt(2 * least);
  Spot best = start;
  double best_distance = INFINITY, best_cost = 0;
  search_begin(search, start);
  while (grid->frontier.count > 0 && grid->agent.status == STATUS_OK) {
    Candidate first = frontier_pop(&grid->frontier);
    if (best_distance <= least && search_exceeds(first.total, best_cost + widest_estimate)) break;
    double cost = grid->frontier.nodes[first.index].cost;
    if (search_exceeds(cost, search->max_cost)) continue;
    Spot spot = grid_node_spot(grid, first.index);
    double distance = spot_distance_squared(spot, search->goal);
    if (distance < best_distance || (distance == best_distance && search_exceeds(best_cost, cost))) {
      best = spot;
      best_distance = distance;
      best_cost = cost;
    }
    search_expand(search, first.index, false);
  }
  return best;
}
