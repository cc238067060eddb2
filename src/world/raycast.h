// Rays: what lies on a straight line between two points.
#ifndef THUD_WORLD_RAYCAST_H
#define THUD_WORLD_RAYCAST_H

#include "world/gather.h"

typedef enum RayKind {
  RAY_NEAREST, // the first solid, ignoring a body that the start is in
  RAY_SIGHT,   // the same, and ignoring a body that the end is in too
  RAY_ALL,     // all that it passes through, sensors too
} RayKind;

// Leaves the hits in the world's `hits`, nearest first. Only RAY_ALL promises more than the first. False when out of
// memory.
PRIVATE bool world_raycast(World *world, const Selection *selection, Vec from, Vec to, RayKind kind);

// Whether a ray that starts at the point ignores the obstacle's body: any but tiles and bounds, if it touches the
// point.
PRIVATE bool ray_ignores_at(const Obstacle *obstacle, Vec point);

#endif
