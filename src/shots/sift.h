// Finds the few shots of a group that may meet something, with one look at the obstacle grid for each.
#ifndef THUD_SHOTS_SIFT_H
#define THUD_SHOTS_SIFT_H

#include "shots/shots.h"

// Few enough to be in the fastest cache still when they are swept.
enum { SIFTED_AT_ONCE = 512 };

// A shot that may meet something.
typedef struct Suspect {
  uint32_t shot;
  Glance glance;
} Suspect;

// For an update by `dt` that adds `gain` to each velocity. The grid may stay unlaid, and then all shots are suspects.
PRIVATE void lay_grid_over_shots(Shots *shots, const Selection *selection, Vec gain, double dt);
// Lists the suspects among SIFTED_AT_ONCE shots from `first` on, and returns how many those are. The others meet
// nothing, and stay within the range of positions.
PRIVATE size_t sift_shots(const Shots *shots, Vec gain, double dt, uint32_t first, Suspect suspects[SIFTED_AT_ONCE]);

// The address may lie outside the array, so it is worked out as a number.
HOT void prefetch_item(const void *array, ptrdiff_t index, size_t size) {
  PREFETCH((const void *)((uintptr_t)array + (uintptr_t)index * size)); // NOLINT(performance-no-int-to-ptr)
}

// The processor's own prefetching stops at each page of memory, which holds fewer than a hundred shots.
HOT void prefetch_later_shot(const Shot *shot) { prefetch_item(shot, 64, sizeof *shot); }

#endif
