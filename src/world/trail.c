#include "world/trail.h"

#include "world/world.h"

enum { ROOMY_TRAIL = 16 };

static size_t trail_bytes(size_t capacity) { return sizeof(Trail) + capacity * sizeof(Hit); }

static COLD bool trail_resize(Body *body, size_t count) {
  if (count > UINT32_MAX / sizeof(Hit) / 2) return false;
  Trail *old = body->link.trail;
  size_t capacity = count + 1;
  Trail *trail =
      memory_resize(&body_world(body)->memory, old, old ? trail_bytes(old->capacity) : 0, trail_bytes(capacity));
  if (!trail) return false;
  if (!old) *trail = (Trail){.count = 0};
  trail->capacity = (uint32_t)capacity;
  body->link.trail = trail;
  // The move may yet fail, and the host may be reading the old hits.
  body_world(body)->version++;
  return true;
}

HOT_DEFINITION bool trail_reserve(Body *body, size_t count) {
  const Trail *trail = body->link.trail;
  if (count > (trail ? trail->capacity : 0)) return trail_resize(body, count);
  // After a move through a heap, the room is given back once neither the old hits nor the new need it.
  if (trail && trail->capacity > ROOMY_TRAIL && count + trail->count < ROOMY_TRAIL) trail_resize(body, ROOMY_TRAIL - 1);
  return true;
}

HOT_DEFINITION void trail_let_go(World *world, const Trail *trail) {
  for (size_t i = 0; trail && i < trail->count; i++) body_let_go(world, trail->hits[i].target.body);
}

HOT_DEFINITION void trail_set(Body *body, const Hit *hits, size_t count, size_t listed, bool walked) {
  Trail *trail = body->link.trail;
  if (!trail) return;
  trail_let_go(body_world(body), trail);
  unsigned blocked = 0;
  for (size_t i = 0; i < count; i++) {
    trail->hits[i] = hits[i];
    body_hold(hits[i].target.body);
    if (hits[i].effect != EFFECT_NONE) blocked |= side_bit(hits[i].side);
  }
  trail->count = (uint32_t)count;
  trail->listed = (uint32_t)listed;
  trail->blocked = (uint8_t)blocked;
  trail->walked = walked;
}

const Hit *trail_listed_hit(const Trail *trail, size_t index) {
  if (trail->listed == trail->count) return &trail->hits[index];
  const Hit *hit = trail->hits;
  while (!hit->listed || index-- > 0) hit++;
  return hit;
}

void trail_free(Allocator *memory, Trail *trail) {
  if (trail) memory_free(memory, trail, trail_bytes(trail->capacity));
}
