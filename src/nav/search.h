// A* over a grid's cells. It allocates nothing.
#ifndef THUD_NAV_SEARCH_H
#define THUD_NAV_SEARCH_H

#include "nav/grid.h"

// Means nothing unless the status of the grid's agent is still STATUS_OK.
typedef enum SearchResult { SEARCH_FOUND, SEARCH_UNREACHABLE, SEARCH_TOO_FAR } SearchResult;

typedef struct PathSearch {
  Grid *grid;
  Place goal;
  double max_cost;
} PathSearch;

// Leaves a cheapest way to the goal in the grid's nodes.
PRIVATE SearchResult search_goal(const PathSearch *search, Place start);

// The same to the cell nearest the goal among those within `max_cost`, which it returns. The start must be open.
PRIVATE Place search_nearest(const PathSearch *search, Place start);

// The cost between two cells with nothing in the way.
static inline double search_estimate(const PathSearch *search, Place from) {
  int cols = abs(from.col - search->goal.col), rows = abs(from.row - search->goal.row);
  int diagonals = !search->grid->settings.diagonal ? 0 : cols < rows ? cols : rows;
  return (cols + rows - 2 * diagonals) + diagonals * DIAGONAL_LENGTH;
}

// Considers one way to a cell, which grid_cell must have been asked for.
HOT void search_offer(const PathSearch *search, Place place, double cost, Arrival arrival) {
  if (search->grid->agent.status != STATUS_OK) return; // its node may not be initialised
  Frontier *frontier = &search->grid->frontier;
  uint32_t index = grid_index(search->grid, place);
  if (frontier_improves(frontier, index, cost))
    frontier_push(frontier, index, cost, search_estimate(search, place), arrival);
}

#endif
