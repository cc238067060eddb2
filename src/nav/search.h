// A* over a grid's cells and, for a route, through its passages too.
#ifndef THUD_NAV_SEARCH_H
#define THUD_NAV_SEARCH_H

#include "nav/grid.h"

// Means nothing unless the status of the grid's agent is still STATUS_OK.
typedef enum SearchResult { SEARCH_FOUND, SEARCH_UNREACHABLE, SEARCH_TOO_FAR } SearchResult;

typedef struct PathSearch {
  Grid *grid;
  Spot goal;
  Place goal_cell; // whose centre the goal is; outside the grid if it is a spot of a passage
  double max_cost;
  bool takes_passages;
} PathSearch;

// Leaves a cheapest way to the goal in the grid's nodes.
PRIVATE SearchResult search_goal(const PathSearch *search, Spot start);

// The same to the node nearest the goal among those within `max_cost`, which it returns. The start must be a node.
PRIVATE Spot search_nearest(const PathSearch *search, Spot start);

// The cost between two spots with nothing in the way.
static inline double grid_open_cost(const Grid *grid, Spot a, Spot b) {
  int across = abs(a.x - b.x), down = abs(a.y - b.y);
  int diagonals = !grid->settings.diagonal ? 0 : across < down ? across : down;
  return ((across + down - 2 * diagonals) + diagonals * DIAGONAL_LENGTH) / 2;
}

// Considers one way to a node, whose chunk must have been surveyed.
HOT void search_offer_node(const PathSearch *search, Spot spot, double cost, Arrival arrival) {
  if (search->grid->agent.status != STATUS_OK) return; // its node may not be initialised
  Frontier *frontier = &search->grid->frontier;
  uint32_t index = grid_node_index(search->grid, spot);
  if (frontier_improves(frontier, index, cost))
    frontier_push(frontier, index, cost, grid_open_cost(search->grid, spot, search->goal), arrival);
}

HOT void search_offer(const PathSearch *search, Place place, double cost, Arrival arrival) {
  search_offer_node(search, spot_of_place(place), cost, arrival);
}

#endif
