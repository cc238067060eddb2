// A path between two points of the world, straightened where the agent fits.
#ifndef THUD_NAV_ROUTE_H
#define THUD_NAV_ROUTE_H

#include "nav/path.h"

// Both points must lie in the grid. When found, the agent's centre can move along `grid->route`, and `grid->path` is
// the path that it was made from.
PRIVATE SearchResult route_find(Grid *grid, Vec from, Vec to, PathOptions options);

#endif
