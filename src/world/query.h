// Questions about what is where. Each leaves its answer in the world's `found`, `hits` or `pairs`, in the order that
// the bodies were added, and returns false when out of memory.
#ifndef THUD_WORLD_QUERY_H
#define THUD_WORLD_QUERY_H

#include "world/gather.h"

PRIVATE bool world_find_all(World *world, Mask mask);
PRIVATE bool world_find_at_point(World *world, const Selection *selection, Vec point);
PRIVATE bool world_find_overlapping(World *world, const Selection *selection, const Shape *shape, Vec position);
// The same in no order, for a caller that sorts as it copies.
PRIVATE bool world_find_unsorted(World *world, const Selection *selection, const Shape *shape, Vec position);
// Those whose bounds meet the box, whatever their shapes do. Tile maps are left out.
PRIVATE bool world_find_by_bounds(World *world, Box box);

// One hit for each body or tile that the shape overlaps.
PRIVATE bool world_collide(World *world, const Selection *selection, const Shape *shape, Vec position);

// Tile maps are left out.
PRIVATE bool world_find_pairs(World *world, Mask a, Mask b);

static inline bool found_add(World *world, FoundList *list, Body *body) {
  Found *found = list_add(&world->memory, list);
  if (found) *found = (Found){body->order, body};
  return found != NULL;
}

// Into the order in which the bodies were added.
PRIVATE void found_sort(const World *world, FoundList *found);
enum { MOST_RANKED = 32 };
// The place from 0 that found_sort would give each. False if there are too many to rank.
PRIVATE bool found_rank(const World *world, const FoundList *found, int32_t ranks[MOST_RANKED]);
// The hit of a shape that stands in or near an obstacle.
PRIVATE void hit_at_rest(Hit *hit, const Shape *shape, Vec position, const Obstacle *obstacle);

static inline bool mask_holds(Mask mask, const Body *body) {
  return (mask.layers & layer_bit(body->options->surface.layer)) && body->order != mask.ignored;
}

#endif
