// What the two halves of a turn share: turn.c takes a mover through its arc, and shift.c moves it off what it meets.
#ifndef THUD_MOTION_TURN_H
#define THUD_MOTION_TURN_H

#include "motion/mover.h"

// A part of the mover and an obstacle that are close enough to meet during one step of a turn.
struct NearPair {
  const Obstacle *obstacle;
  const Part *own;
  Box meeting;       // the shifts with which they could
  Response response; // RESPONSE_OWN until it has been asked for
  bool examined;     // `parting` is set
  bool listed;       // it has its hit for this step
  bool pressed;      // it was in the way during the last search for a shift
  double t;          // the share of the step at which they meet with no shift, or UNBLOCKED
  Vec normal;        // there
  Parting parting;
  uint64_t search; // the search for a shift that `clearances` are of
  Clearance clearances[MAX_AXES];
};

// A step's turn before any shift.
static inline Swing swing_in_place(double angle) { return (Swing){{0, 0}, {1, 0}, angle, {0, 0}}; }

static inline const Parting *pair_parting(const Mover *mover, NearPair *pair) {
  if (!pair->examined) {
    Swing swing = swing_in_place(0);
    parting_init(&pair->parting, pair->own, pair->obstacle->part, vec_sub(mover->position, pair->obstacle->position),
                 &swing);
    pair->examined = true;
  }
  return &pair->parting;
}

// A filter is asked only about what the mover does meet.
static inline Response pair_response(Mover *mover, NearPair *pair) {
  if (pair->response == RESPONSE_OWN) pair->response = mover_response(mover, pair->obstacle);
  return pair->response;
}

static inline Contact pair_contact(const NearPair *pair, Vec normal) {
  return (Contact){*pair->obstacle, pair->own, {0, normal, normal, IMPACT_FACE}, 0, pair->response};
}

// Whether the obstacle reacts to being met with that normal, from where the mover is now.
static inline bool pair_reacts(Mover *mover, const NearPair *pair, Vec normal) {
  if (!obstacle_is_one_way(pair->obstacle)) return true;
  Contact contact = pair_contact(pair, normal);
  return !pair->parting.overlaps && mover_meets_reacting_face(mover, &contact, vec(0, 0));
}

// Of the pair's `clearances`, the one that leaves the most to spare after a shift.
PRIVATE int pair_best_axis(const NearPair *pair, Vec shift);

// The shortest shift with which the mover can turn by `angle` and stay clear of its workspace's `pairs`. False when
// there is none within `travel`, which is how far its farthest point goes.
PRIVATE bool mover_find_shift(Mover *mover, double angle, double travel, Vec *shift);

#endif
