// A cheapest path between two cells, as a list of cells.
#ifndef THUD_NAV_PATH_H
#define THUD_NAV_PATH_H

#include "nav/search.h"

typedef struct PathOptions {
  double max_cost;
  bool nearest;
} PathOptions;

// The agent's status must have been reset. When found, the path is in `grid->path` until the grid's next search.
PRIVATE SearchResult path_find(Grid *grid, Place start, Place goal, PathOptions options);

#endif
