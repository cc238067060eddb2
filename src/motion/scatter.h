// Which way to part two bodies that are on one spot.
#ifndef THUD_MOTION_SCATTER_H
#define THUD_MOTION_SCATTER_H

#include "base/hash.h"
#include "base/trig.h"

// A unit vector that looks random, but follows from the orders of the two. It is reversed if they are swapped.
static inline Vec scatter_direction(uint64_t first, uint64_t second) {
  uint64_t hash = hash_mix(hash_mix(hash_mix(0, first < second ? first : second), first < second ? second : first), 0);
  Vec direction = direction_of_angle((double)(hash >> 48) * (4 * QUARTER_TURN / 65536));
  return first < second ? direction : vec_negate(direction);
}

#endif
