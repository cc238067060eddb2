// Runs a search, and follows its result back from the goal to list the path.
#include "nav/path.h"

// How many steps lead from a node's parent to it. Jump point search leaves whole stretches between the two.
static int path_stretch_length(Place parent, Place place, Arrival arrival) {
  int cols = abs(place.col - parent.col), rows = abs(place.row - parent.row);
  return arrival.leapt ? 1 : cols > rows ? cols : rows;
}

static size_t path_count_cells(const Grid *grid, Place end) {
  size_t count = 1;
  for (Place place = end;;) {
    Arrival arrival = grid->frontier.nodes[grid_index(grid, place)].arrival;
    if (arrival.heading == NO_DIRECTION) return count;
    Place parent = grid_place(grid, arrival.parent);
    count += (size_t)path_stretch_length(parent, place, arrival);
    place = parent;
  }
}

static int path_sign(int value) { return (value > 0) - (value < 0); }

// A stretch takes its diagonal steps first, so going back its straight ones come first.
static Place path_step_back(Place place, Place parent) {
  int cols = parent.col - place.col, rows = parent.row - place.row;
  return (Place){place.col + (abs(cols) >= abs(rows) ? path_sign(cols) : 0),
                 place.row + (abs(rows) >= abs(cols) ? path_sign(rows) : 0)};
}

static bool path_trace(Grid *grid, Place place) {
  size_t count = path_count_cells(grid, place);
  grid->path.count = 0;
  if (!list_reserve(grid_memory(grid), &grid->path, count)) return false;
  grid->path.count = count;

  // Summed apart, so that paths with the same steps in another order cost the same to the bit.
  double straight = 0, diagonal = 0;
  while (count > 1) {
    Arrival arrival = grid->frontier.nodes[grid_index(grid, place)].arrival;
    Place parent = grid_place(grid, arrival.parent);
    while (!place_equal(place, parent)) {
      Place before = arrival.leapt ? parent : path_step_back(place, parent);
      grid->path.items[--count] = (PathCell){place, arrival.leapt};
      if (arrival.leapt)
        straight += leap_cost(cell_leap(&grid->cells[arrival.parent], arrival.heading));
      else if (before.col != place.col && before.row != place.row)
        diagonal += grid->cells[grid_index(grid, place)].cost;
      else
        straight += grid->cells[grid_index(grid, place)].cost;
      place = before;
    }
  }
  grid->path.items[0] = (PathCell){place, false};
  grid->path_cost = straight + diagonal * DIAGONAL_LENGTH;
  return true;
}

SearchResult path_find(Grid *grid, Place start, Place goal, PathOptions options) {
  PathSearch search = {grid, goal, options.max_cost};
  SearchResult result = search_goal(&search, start);
  if (result != SEARCH_FOUND && options.nearest && grid_cell(grid, start)->open) {
    goal = search_nearest(&search, start);
    result = SEARCH_FOUND;
  }
  if (grid->agent.status == STATUS_OK && result == SEARCH_FOUND && !path_trace(grid, goal)) {
    grid->agent.status = STATUS_NO_MEMORY;
  }
  return result;
}
