// The two searches: for a goal, and for the cell nearest to a goal that cannot be reached.
#include "nav/search.h"

#include "nav/jump_points.h"

// How far round a closed goal to look for an open cell, which lets a search for the nearest end early.
enum { NEAREST_RADIUS = 16 };

static void search_begin(const PathSearch *search, Place start) {
  frontier_restart(&search->grid->frontier);
  search_offer(search, start, 0, (Arrival){grid_index(search->grid, start), NO_DIRECTION, false});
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

SearchResult search_goal(const PathSearch *search, Place start) {
  Grid *grid = search->grid;
  if (!grid_cell(grid, start)->open || !grid_cell(grid, search->goal)->open) return SEARCH_UNREACHABLE;
  uint32_t goal = grid_index(grid, search->goal);
  search_begin(search, start);
  while (grid->frontier.count > 0 && grid->agent.status == STATUS_OK) {
    Candidate first = frontier_pop(&grid->frontier);
    if (search_exceeds(first.total, search->max_cost)) return SEARCH_TOO_FAR;
    if (first.index == goal) return SEARCH_FOUND;
    if (grid->settings.diagonal)
      search_offer_jump_points(search, first.index);
    else
      search_offer_steps(search, first.index);
    search_offer_leaps(search, first.index);
  }
  return SEARCH_UNREACHABLE;
}

static double place_distance_squared(Place a, Place b) {
  double cols = a.col - b.col, rows = a.row - b.row;
  return cols * cols + rows * rows;
}

// A bound on the squared distance from the goal to the nearest other open cell: none is nearer than this.
static double search_least_distance_squared(const PathSearch *search) {
  double least = NEAREST_RADIUS * NEAREST_RADIUS;
  for (int ring = 1; ring * ring < least; ring++) {
    for (int rows = -ring; rows <= ring; rows++) {
      for (int cols = -ring; cols <= ring; cols += abs(rows) == ring ? 1 : 2 * ring) {
        Place place = {search->goal.col + cols, search->goal.row + rows};
        if (grid_holds(search->grid, place) && grid_cell(search->grid, place)->open)
          least = lesser(least, place_distance_squared(place, search->goal));
      }
    }
  }
  return least;
}

Place search_nearest(const PathSearch *search, Place start) {
  Grid *grid = search->grid;
  double least = search_least_distance_squared(search);
  double widest_estimate = sqrt(2 * least);
  Place best = start;
  double best_distance = INFINITY, best_cost = 0;
  search_begin(search, start);
  while (grid->frontier.count > 0 && grid->agent.status == STATUS_OK) {
    Candidate first = frontier_pop(&grid->frontier);
    if (best_distance <= least && search_exceeds(first.total, best_cost + widest_estimate)) break;
    double cost = grid->frontier.nodes[first.index].cost;
    if (search_exceeds(cost, search->max_cost)) continue;
    Place place = grid_place(grid, first.index);
    double distance = place_distance_squared(place, search->goal);
    if (distance < best_distance || (distance == best_distance && search_exceeds(best_cost, cost))) {
      best = place;
      best_distance = distance;
      best_cost = cost;
    }
    search_offer_steps(search, first.index);
    search_offer_leaps(search, first.index);
  }
  return best;
}
