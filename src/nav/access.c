// Looks for a node round a point, ring by ring.
#include "nav/access.h"

#include "nav/wavefront.h"

// How far to look, in half cells. The first covers the eight cells round the point's own. A point at which the agent
// does not fit may be as far again from a node as the agent is wide, but no look goes farther than the second.
enum { ACCESS_RINGS = 3, MOST_ACCESS_RINGS = 16 };

typedef struct AccessSearch {
  Grid *grid;
  unsigned use;
  const Shape *shape; // that must get there
  Flood *wavefront;   // if not NULL, the node must lead to its source
} AccessSearch;

static bool access_is_open(const AccessSearch *search, Vec point, Vec far_end) {
  if (search->use & ACCESS_THROUGH_WALLS) return true;
  Agent *agent = &search->grid->agent;
  Vec from = search->use & ACCESS_ARRIVING ? far_end : point, to = search->use & ACCESS_ARRIVING ? point : far_end;
  return agent_sweep(agent, search->shape, from, to);
}

static bool access_may_end_at(const AccessSearch *search, Spot spot) {
  return grid_holds_spot(search->grid, spot) && (spot_is_center(spot) || !(search->use & ACCESS_CENTERS_ONLY)) &&
         grid_has_node(search->grid, spot) &&
         !(search->wavefront && flood_rules_out(search->wavefront, search->grid, spot));
}

static Access access_straight(const AccessSearch *search, Vec point, int rings) {
  Grid *grid = search->grid;
  Spot middle = grid_spot_near(grid, point);
  double ring_width = lesser(grid->settings.cell_size.x, grid->settings.cell_size.y) / 2, nearest = INFINITY;
  Access access = {.found = false};
  for (int ring = 0; ring <= rings && (ring - 0.5) * ring_width < nearest; ring++) {
    for (int y = -ring; y <= ring; y++) {
      for (int x = -ring; x <= ring; x += abs(y) == ring ? 1 : 2 * ring) {
        Spot spot = {middle.x + x, middle.y + y};
        if (!access_may_end_at(search, spot)) continue;
        Vec node = grid_spot_point(grid, spot);
        double distance = vec_length(vec_sub(node, point));
        if (distance >= nearest || !access_is_open(search, point, node)) continue;
        if (search->wavefront && !wavefront_settle(search->wavefront, grid, spot)) continue;
        access = (Access){true, spot, node};
        nearest = distance;
      }
    }
  }
  return access;
}

// By way of a spot next to the point that is no node.
static Access access_bent(const AccessSearch *search, Vec point) {
  Spot middle = grid_spot_near(search->grid, point);
  Access best = {.found = false};
  double shortest = INFINITY;
  for (int direction = NO_DIRECTION; direction >= 0; direction--) {
    Spot spot = direction == NO_DIRECTION ? middle : spot_toward(middle, direction, 1);
    Vec bend = grid_spot_point(search->grid, spot);
    if (!grid_holds_spot(search->grid, spot) || !access_is_open(search, point, bend)) continue;
    Access access = access_straight(search, bend, ACCESS_RINGS);
    double length = vec_length(vec_sub(bend, point)) + vec_length(vec_sub(access.bend, bend));
    if (!access.found || length >= shortest) continue;
    best = (Access){true, access.node, bend};
    shortest = length;
  }
  return best;
}

// From a point at which the agent may not fit.
static Access access_from_afar(const AccessSearch *search, Vec point) {
  Grid *grid = search->grid;
  Vec size = box_size(grid->agent.shape->box), cell = grid->settings.cell_size;
  double rings = ACCESS_RINGS + 2 * greater(size.x / cell.x, size.y / cell.y);
  if (!access_is_open(search, point, point)) return (Access){.found = false};
  return access_straight(search, point, (int)lesser(rings, MOST_ACCESS_RINGS));
}

Access grid_access(Grid *grid, Vec point, unsigned use) {
  AccessSearch search = {grid, use, use & ACCESS_BY_SIGHT ? &grid->agent.dot.shape : grid->agent.shape, NULL};
  if (use & (ACCESS_BY_SIGHT | ACCESS_THROUGH_WALLS)) return access_from_afar(&search, point);
  Access access = access_straight(&search, point, ACCESS_RINGS);
  return access.found ? access : access_bent(&search, point);
}

Access grid_access_for(Grid *grid, Vec point, const Shape *shape, Flood *wavefront) {
  AccessSearch search = {grid, ACCESS_LEAVING, shape, wavefront};
  return access_from_afar(&search, point);
}
