// The hits of a body's last move. They stay here until the game asks, since most are never read.
#ifndef THUD_WORLD_LAST_MOVE_H
#define THUD_WORLD_LAST_MOVE_H

#include "world/hit.h"

// The surface that a body dropped through. A sinking platform or a slope may fall away faster than the body at first,
// and must not catch it again.
typedef struct Drop {
  uint64_t order; // of the platform's body; 0 for a tile
  size_t part;
  Vec point, normal;
} Drop;

// A platform's last carry. Carries are numbered from 1, in the order that the world saw them.
typedef struct LastCarry {
  uint64_t number;
  Vec motion; // zero if it turned
} LastCarry;

// What platforms that move alike have done to a body so far (motion/convoy.c).
typedef struct Ride {
  uint64_t carried; // the number of the last carry that it rode in, or 0
  uint64_t began;   // that of the first carry of this ride, or 0
  uint32_t leader;  // the id of the platform that made that one. It may have been removed since
  Vec start, end;   // the body's position before that, and after the latest
} Ride;

// A snapshot copies it whole. A new field also belongs in the digest in body_records.c.
struct LastMove {
  LastCarry carry;
  Ride ride;
  Drop drop;
  Vec up; // if BODY_OWN_UP. It may change every frame, so it is kept out of the shared options
  uint32_t count, listed, capacity;
  uint8_t blocked; // bits of sides
  bool walked;
  bool since_carry; // it was made after the last carry that the body was a passenger of
  Hit hits[];
};

static inline size_t last_move_bytes(size_t capacity) { return sizeof(LastMove) + capacity * sizeof(Hit); }

// Which way is up for the body: a unit vector.
static inline Vec body_up(const Body *body) {
  return body->flags & BODY_OWN_UP ? body->last_move->up : body->options->up;
}
// False when out of memory, which can happen only the first time.
PRIVATE bool body_set_up(Body *body, Vec up);

// For the start of a move, which ends by reading it. Accepts NULL.
HOT void last_move_prefetch(const LastMove *last_move) {
  if (last_move) PREFETCH(&last_move->count);
}

// To come before any change to the last move. Makes room for `count` hits, keeping those there. False when out of
// memory.
PRIVATE bool last_move_reserve(Body *body, size_t count);
// The same whatever room it has now, and for a removed body too.
PRIVATE bool last_move_resize(World *world, Body *body, size_t count);
// Replaces the hits, for which there must be room.
PRIVATE void last_move_set(Body *body, const Hit *hits, size_t count, size_t listed, bool walked);
// The listed hit of that index, from 0, which must be below `listed`.
PRIVATE const Hit *last_move_listed_hit(const LastMove *last_move, size_t index);

// Both accept NULL.
PRIVATE void last_move_let_go(World *world, const LastMove *last_move);
PRIVATE void last_move_free(Allocator *memory, LastMove *last_move);

#endif
