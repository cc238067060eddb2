// Keeps the hits of a body's last move, and holds the bodies that they name.
#include "world/last_move.h"

#include "world/body_upkeep.h"

enum { ROOMY_HITS = 16 };

COLD bool last_move_resize(World *world, Body *body, size_t count) {
  if (count > UINT32_MAX / sizeof(Hit) / 2) return false;
  LastMove *old = body->last_move;
  size_t capacity = count + 1;
  LastMove *last_move =
      memory_resize(&world->memory, old, old ? last_move_bytes(old->capacity) : 0, last_move_bytes(capacity));
  if (!last_move) return false;
  if (!old) *last_move = (LastMove){.count = 0};
  last_move->capacity = (uint32_t)capacity;
  body->last_move = last_move;
  // The move may yet fail, and the host may be reading the old hits.
  world->version++;
  return true;
}

HOT_DEFINITION bool last_move_reserve(Body *body, size_t count) {
  const LastMove *last_move = body->last_move;
  body_changed(body);
  if (count > (last_move ? last_move->capacity : 0)) return last_move_resize(body_world(body), body, count);
  // After a move through a heap, the room is given back once neither the old hits nor the new need it.
  if (last_move && last_move->capacity > ROOMY_HITS && count + last_move->count < ROOMY_HITS)
    last_move_resize(body_world(body), body, ROOMY_HITS - 1);
  return true;
}

bool body_set_up(Body *body, Vec up) {
  if (!body->last_move && !last_move_resize(body_world(body), body, 1)) return false;
  // The sides of its contacts go by it, so rules must hear of a change.
  if (!vec_equal(up, body_up(body))) announce_body(body);
  body_set_flags(body, BODY_OWN_UP, true);
  body->last_move->up = up;
  return true;
}

HOT_DEFINITION void last_move_let_go(World *world, const LastMove *last_move) {
  for (size_t i = 0; last_move && i < last_move->count; i++) body_let_go(world, last_move->hits[i].target.body);
}

HOT_DEFINITION void last_move_set(Body *body, const Hit *hits, size_t count, size_t listed, bool walked) {
  LastMove *last_move = body->last_move;
  if (!last_move) return;
  body_changed(body);
  last_move_let_go(body_world(body), last_move);
  unsigned blocked = 0;
  for (size_t i = 0; i < count; i++) {
    last_move->hits[i] = hits[i];
    body_hold(hits[i].target.body);
    if (hits[i].effect != EFFECT_NONE) blocked |= side_bit(hits[i].side);
  }
  last_move->count = (uint32_t)count;
  last_move->listed = (uint32_t)listed;
  last_move->blocked = (uint8_t)blocked;
  last_move->walked = walked;
  last_move->since_carry = true;
}

const Hit *last_move_listed_hit(const LastMove *last_move, size_t index) {
  if (last_move->listed == last_move->count) return &last_move->hits[index];
  const Hit *hit = last_move->hits;
  while (!hit->listed || index-- > 0) hit++;
  return hit;
}

void last_move_free(Allocator *memory, LastMove *last_move) {
  if (last_move) memory_free(memory, last_move, last_move_bytes(last_move->capacity));
}
