// What the two halves of a wedge share: wedge.c says what becomes of a body that is slightly in solids, and
// short_exit.c finds the short ways out of them.
#ifndef THUD_MOTION_WEDGE_H
#define THUD_MOTION_WEDGE_H

#include "motion/clearance.h"
#include "motion/mover.h"

enum { MAX_CLOSE_FACES = 4 };

// A part of the mover and a solid that a short shift could bring together. A shift parts them if it clears any face.
struct ClosePair {
  const Obstacle *obstacle;
  const Part *own;
  bool overlaps;
  int count;
  Clearance faces[MAX_CLOSE_FACES]; // the shallowest first
};

static inline Clearance clearance_of_depth(Vec normal, double depth) {
  return (Clearance){normal, depth, depth - ROUNDING_ERROR};
}

// Some of the workspace's `close` pairs.
typedef struct PairRange {
  ClosePair *first, *end;
} PairRange;

// A solid that the mover is wedged in. It may go along the plane through `position`, or away, but no deeper.
struct Grip {
  Contact contact;
  Vec position;
};

// wedge.c. False when the motion takes the mover no deeper into the grip.
PRIVATE bool grip_sweep(const Mover *mover, const Grip *grip, Vec motion, Contact *contact);

// short_exit.c. Fills `close` from `nearby`, for shifts of up to `reach`, with the pairs of each target together. False
// when there are too many.
PRIVATE bool mover_find_close_pairs(Mover *mover, double reach);

// The shift nearest `goal`, and within `limit` of that, which parts all those pairs. False when none is found.
PRIVATE bool pairs_find_exit(PairRange pairs, Vec goal, double limit, Vec *shift);

// The face that leaves the most to spare after a shift. The pair must have one.
PRIVATE const Clearance *pair_best_face(const ClosePair *pair, Vec shift);

#endif
