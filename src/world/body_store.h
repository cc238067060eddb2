// The records of a world's bodies, by id. They lie in pages that never move, so a `Body *` is good until that body is
// released. Ids count from 1, and one is given out again after its body is released.
#ifndef THUD_WORLD_BODY_STORE_H
#define THUD_WORLD_BODY_STORE_H

#include "world/body.h"

enum { BODIES_IN_PAGE = 32, MAX_BODIES = 1 << 25 };

// A list of records that nothing holds, by the id of the first, or 0. Each has the id of the next in place of `holds`.
typedef uint32_t IdleBodies;

// All zeroes is empty.
typedef struct BodyStore {
  LIST(Body *) pages;
  uint32_t count;      // the highest id that has been given out
  IdleBodies released; // removed, and the host has yet to hear that nothing holds them
  IdleBodies vacant;
} BodyStore;

static inline Body *store_body(const BodyStore *store, uint32_t id) {
  ASSERT(id >= 1 && id <= store->count);
  return &store->pages.items[(id - 1) / BODIES_IN_PAGE][(id - 1) % BODIES_IN_PAGE];
}

// A record of all zeroes but for its id; NULL when out of memory.
PRIVATE Body *store_new_body(BodyStore *store, Allocator *memory);
PRIVATE void store_free(BodyStore *store, Allocator *memory);

PRIVATE void store_push(IdleBodies *list, Body *body);
// NULL when the list is empty.
PRIVATE Body *store_pop(const BodyStore *store, IdleBodies *list);

#endif
