// A cheapest path between two nodes, as a list of nodes.
#ifndef THUD_NAV_PATH_H
#define THUD_NAV_PATH_H

#include "nav/search.h"

typedef struct PathOptions {
  double max_cost;
  bool nearest;
  bool takes_passages;
} PathOptions;

// The agent's status must have been reset. When found, the path is in `grid->path` until the grid's next search.
PRIVATE SearchResult path_find(Grid *grid, Spot start, Spot goal, PathOptions options);

#endif
