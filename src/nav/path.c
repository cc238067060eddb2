// Runs a search, and follows its result back from the goal to list the path.
#include "nav/path.h"

// Whether a node was reached by a stretch of whole steps, as jump point search leaves them, and not in one go.
static bool path_is_stretch(Spot parent, Spot spot, Arrival arrival) {
  return !arrival.leapt && spot_is_center(parent) && spot_is_center(spot);
}

static size_t path_count_nodes(const Grid *grid, Spot end) {
  size_t count = 1;
  for (Spot spot = end;;) {
    Arrival arrival = grid->frontier.nodes[grid_node_index(grid, spot)].arrival;
    if (arrival.heading == NO_DIRECTION) return count;
    Spot parent = grid_node_spot(grid, arrival.parent);
    int across = abs(spot.x - parent.x), down = abs(spot.y - parent.y);
    count += path_is_stretch(parent, spot, arrival) ? (size_t)(across > down ? across : down) / 2 : 1;
    spot = parent;
  }
}

static int path_sign(int value) { return (value > 0) - (value < 0); }

// A stretch takes its diagonal steps first, so going back its straight ones come first.
static Spot path_step_back(Spot spot, Spot parent) {
  int across = parent.x - spot.x, down = parent.y - spot.y;
  return (Spot){spot.x + (abs(across) >= abs(down) ? 2 * path_sign(across) : 0),
                spot.y + (abs(down) >= abs(across) ? 2 * path_sign(down) : 0)};
}

static bool path_trace(Grid *grid, Spot spot) {
  size_t count = path_count_nodes(grid, spot);
  grid->path.count = 0;
  if (!list_reserve(grid_memory(grid), &grid->path, count)) return false;
  grid->path.count = count;

  // Summed apart, so that paths with the same steps in another order cost the same to the bit.
  double straight = 0, diagonal = 0, passages = 0;
  while (count > 1) {
    Arrival arrival = grid->frontier.nodes[grid_node_index(grid, spot)].arrival;
    Spot parent = grid_node_spot(grid, arrival.parent);
    bool is_stretch = path_is_stretch(parent, spot, arrival);
    while (!spot_equal(spot, parent)) {
      Spot before = is_stretch ? path_step_back(spot, parent) : parent;
      grid->path.items[--count] = (PathNode){spot, arrival.leapt};
      if (arrival.leapt)
        straight += leap_cost(cell_leap(&grid->cells[arrival.parent], arrival.heading));
      else if (!is_stretch)
        passages += grid_open_cost(grid, before, spot) * grid_spot_cost(grid, spot);
      else if (before.x != spot.x && before.y != spot.y)
        diagonal += grid->cells[grid_index(grid, spot_owner(spot))].cost;
      else
        straight += grid->cells[grid_index(grid, spot_owner(spot))].cost;
      spot = before;
    }
  }
  grid->path.items[0] = (PathNode){spot, false};
  grid->path_cost = straight + diagonal * DIAGONAL_LENGTH + passages;
  return true;
}

SearchResult path_find(Grid *grid, Spot start, Spot goal, PathOptions options) {
  Place goal_cell = spot_is_center(goal) ? spot_owner(goal) : (Place){-1, -1};
  PathSearch search = {grid, goal, goal_cell, options.max_cost, options.takes_passages};
  SearchResult result = search_goal(&search, start);
  if (result != SEARCH_FOUND && options.nearest && grid_has_node(grid, start)) {
    goal = search_nearest(&search, start);
    result = SEARCH_FOUND;
  }
  if (grid->agent.status == STATUS_OK && result == SEARCH_FOUND && !path_trace(grid, goal)) {
    grid->agent.status = STATUS_NO_MEMORY;
  }
  return result;
}
