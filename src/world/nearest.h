// The body or tile whose shape is nearest a point.
#ifndef THUD_WORLD_NEAREST_H
#define THUD_WORLD_NEAREST_H

#include "world/gather.h"

typedef struct Nearest {
  Target target;   // with no body if nothing is in range
  double distance; // 0 from inside
  Vec point;       // the nearest of its shape
} Nearest;

// Of two that are as near, it finds the first in order. `range` may be infinite. False when out of memory.
PRIVATE bool world_find_nearest(World *world, const Selection *selection, Vec point, double range, Nearest *nearest);

#endif
