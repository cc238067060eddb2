// The flood beneath steering. Steps in eight directions would herd a horde into lanes, so each node's way may also run
// between two of its neighbours, as in fast marching (Sethian, 1996). It goes through passages, and leaps no ledges.
#ifndef THUD_NAV_WAVEFRONT_H
#define THUD_NAV_WAVEFRONT_H

#include "nav/flood.h"

// A node's `toward` counts this many to a cell. The agent can move straight from the node to where it points.
enum { WAVEFRONT_CELL = 64 };

// Flags of a settled centre: its cheapest way is straight to the source, and its cell is `clear`.
enum { WAVEFRONT_IN_VIEW = 8, WAVEFRONT_CLEAR = 16 };

PRIVATE FloodNode *wavefront_settle(Flood *flood, Grid *grid, Spot spot);

#endif
