// What a move's filter has said of each body and tile, so that it is asked only once.
#ifndef THUD_MOTION_VERDICTS_H
#define THUD_MOTION_VERDICTS_H

#include "world/hit.h"

typedef struct Verdict {
  Target target;
  uint64_t move; // the number of the move that wrote it. To any other move, the slot is free
  Response response;
} Verdict;

// A hash table. One of all zeroes is ready once it has been cleared.
typedef struct Verdicts {
  Verdict *slots;
  size_t count, capacity;
  uint64_t move;
} Verdicts;

static inline void verdicts_clear(Verdicts *verdicts) {
  verdicts->count = 0;
  verdicts->move++;
}

// NULL when there is none.
PRIVATE const Verdict *verdicts_find(const Verdicts *verdicts, Target target);
// For a target that has none yet. False when out of memory.
PRIVATE bool verdicts_add(Verdicts *verdicts, Allocator *memory, Target target, Response response);
PRIVATE void verdicts_free(Verdicts *verdicts, Allocator *memory);

#endif
