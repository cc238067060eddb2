// How a point of the world joins the nodes of a grid. The agent may fit beside a wall, in a cell at whose centre it
// does not, and a thin wall may run between a point and the centre of its cell.
#ifndef THUD_NAV_ACCESS_H
#define THUD_NAV_ACCESS_H

#include "nav/flood.h"

typedef enum AccessUse {
  ACCESS_LEAVING = 0,       // the agent goes from the point to the node
  ACCESS_ARRIVING = 1,      // it goes from the node to the point
  ACCESS_BY_SIGHT = 2,      // it does not fit at the point, and a clear line will do
  ACCESS_CENTERS_ONLY = 4,  // no spot of a passage
  ACCESS_THROUGH_WALLS = 8, // the point is in a wall, and nothing bars the way
} AccessUse;

typedef struct Access {
  bool found;
  Spot node;
  Vec bend; // where the way to the node turns, as it may to get out of a niche; the node itself if it is straight
} Access;

// To the nearest node that will do. `use` is bits of AccessUse, and the point must lie in the grid.
PRIVATE Access grid_access(Grid *grid, Vec point, unsigned use);
// As ACCESS_LEAVING by sight, but for a body of that shape, which must be able to move there. With a wavefront,
// nodes that do not lead to its source are passed over.
PRIVATE Access grid_access_for(Grid *grid, Vec point, const Shape *shape, Flood *wavefront);

#endif
