// All that a walker remembers, so that snapshots and the checksum have it. What the numbers mean, and what a walker
// does with them, is up to the host (lua/thud/walker/state.lua).
#ifndef THUD_NAV_WALKER_H
#define THUD_NAV_WALKER_H

#include "world/world.h"

// The first number is 0 unless the walker is its body's own: once it has been removed or replaced, and before it is
// made.
enum { WALKER_IS_ACTIVE, WALKER_NUMBERS = 8 };

typedef struct WalkerState {
  double numbers[WALKER_NUMBERS];
  HostValue path; // a list that never changes, or 0
  uint64_t path_digest;
} WalkerState;

// The host provides its memory, which must not move.
typedef struct Walker {
  World *world;
  uint64_t order; // of its body
  WalkerState state;
  size_t active_copies; // in snapshots. While there are any, a restore may bring it back, so the host must keep it
  RecordTable record;
} Walker;

PRIVATE void walker_init(Walker *walker, World *world, const Body *body);
// It may come after the world was freed.
PRIVATE void walker_close(Walker *walker);

PRIVATE void walker_set_number(Walker *walker, int index, double number);
// Takes over the caller's use of the value.
PRIVATE void walker_set_path(Walker *walker, HostValue path, uint64_t digest);

#endif
