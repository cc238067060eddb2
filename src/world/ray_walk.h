// The fast path of a ray: the nearest hit on a tile map of whole solid cells, found by stepping from cell to cell.
#ifndef THUD_WORLD_RAY_WALK_H
#define THUD_WORLD_RAY_WALK_H

#include "geometry/ray.h"
#include "world/obstacle.h"
#include "world/tilemap.h"

// The walk is undecided at a tile that could block and is not a whole solid cell, and where the ray comes near a corner
// of a cell, since two tiles may be met there at once.
typedef enum RayWalk { RAY_WALK_CLEAR, RAY_WALK_BLOCKED, RAY_WALK_UNDECIDED } RayWalk;

// Fills the obstacle and the crossing when blocked.
PRIVATE RayWalk tilemap_walk_ray(TileMap *map, uint64_t layers, Vec from, Vec motion, Obstacle *obstacle,
                                 RaySpan *crossing);

#endif
