// Where a move that is still being solved has put bodies. Searches find them there, and not where the tree has them.
#ifndef THUD_WORLD_SHIFTS_H
#define THUD_WORLD_SHIFTS_H

#include "world/body.h"

// Up to this many, going through all is quicker than an index.
enum { FEW_SHIFTS = 16 };

typedef struct Shift {
  Body *body;
  Vec position;
  size_t replaces; // 1 + the index of the body's earlier shift, or 0
  bool replaced;
} Shift;

// One of all zeroes is empty, and so is one whose count is set to 0.
typedef struct ShiftList {
  Shift *items;
  size_t count, capacity;
  // These are kept only while there are more than a few.
  LIST(uint32_t) latest; // by body id, the index of its last shift. Any other entry is left over, and leads elsewhere
  Box spread;            // holds every offset by which a body is shifted
} ShiftList;

// False when out of memory, with nothing changed.
PRIVATE bool shifts_add(ShiftList *shifts, Allocator *memory, Body *body, Vec position);
// Takes back all but the first `count`.
PRIVATE void shifts_truncate(ShiftList *shifts, size_t count);
// The body's last shift, or NULL. `shifts` may be NULL.
PRIVATE Shift *shifts_find(const ShiftList *shifts, const Body *body);
PRIVATE void shifts_free(ShiftList *shifts, Allocator *memory);

#endif
