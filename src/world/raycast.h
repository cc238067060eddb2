#ifndef THUD_WORLD_RAYCAST_H
#define THUD_WORLD_RAYCAST_H

#include "world/gather.h"

typedef enum RayKind {
  RAY_NEAREST, // what would block, but for a body that holds the start
  RAY_SIGHT,   // the same, and but for a body that holds the end
  RAY_ALL,
} RayKind;

// Leaves the hits in the world's `hits`, nearest first. Only RAY_ALL promises more than the first. False when out of
// memory.
PRIVATE bool world_raycast(World *world, const Selection *selection, Vec from, Vec to, RayKind kind);

#endif
