// Looks up what a hit's target is now. `tile` is a palette index, and 0 for what is not a tile.
#ifndef THUD_REACT_TARGET_H
#define THUD_REACT_TARGET_H

#include "world/obstacle.h"
#include "world/tilemap.h"

// False once the body is removed, or the cell holds something else. The other functions need it to be true.
static inline bool target_remains(Target target, int tile) {
  if (target.body->flags & BODY_REMOVED) return false;
  if (tile == 0) return true;
  const TileMap *map = tilemap_of(target.body);
  return map->cells[(size_t)(target.row - 1) * (size_t)map->columns + (size_t)(target.col - 1)] == tile;
}

static inline const Surface *target_surface(const Body *body, int tile) {
  return tile == 0 ? &body->options->surface : &tilemap_kind(tilemap_of(body), tile)->surface;
}

static inline uint64_t target_layer_bit(const Body *body, int tile) {
  return layer_bit(target_surface(body, tile)->layer);
}

// The target as an obstacle, with the first of its parts.
static inline Obstacle target_obstacle(Target target, int tile) {
  const Shape *shape = target.body->shape;
  Vec position = target.body->position;
  if (target.body->flags & BODY_TILES) {
    const TileMap *map = tilemap_of(target.body);
    shape = tile == 0 ? map->outside : tilemap_kind(map, tile)->shape;
    if (tile != 0) position = tilemap_cell_corner(map, target.col - 1, target.row - 1);
  }
  return (Obstacle){shape->parts, shape, target_surface(target.body, tile), position, target, (uint16_t)tile};
}

#endif
