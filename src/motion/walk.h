// What the files of a walk share. walk.c decides where the walker goes, follow.c takes it along one facet, and step.c
// gets it up and down steps.
#ifndef THUD_MOTION_WALK_H
#define THUD_MOTION_WALK_H

#include "motion/footing.h"

// A run: the sideways part of a walk, from where the walker starts on ground or lands.
typedef struct GroundRun {
  Mover *mover;
  Footing footing; // where the mover is now
  Sense sense;     // the way round obstacles that leads forward
  Vec forward;     // of length 1, across `up`
  Vec goal;        // it is done when it is level with this
  double length;   // along `forward`, in all
  double left;     // how much of that length is still to go
  double start_t;  // the share of the whole walk at which it began
  double fall;     // how far the walk would still have taken it down
} GroundRun;

// Sets the run out from where its mover is, with the sideways part of a motion.
static inline void run_begin(GroundRun *run, Vec motion, double t) {
  Vec up = run->mover->up;
  Vec own = in_frame(up, motion);
  run->sense = own.x < 0 ? SENSE_ANTICLOCKWISE : SENSE_CLOCKWISE;
  run->forward = vec_scale(vec_turn(up), sense_sign(run->sense));
  run->length = run->left = fabs(own.x);
  run->goal = vec_along(run->mover->position, run->forward, run->length);
  run->start_t = t;
  run->fall = greater(own.y, 0);
}

// The share of the whole walk that is used when that much of the run is left.
static inline double run_t(const GroundRun *run, double left) {
  return run->length > 0 ? 1 - (1 - run->start_t) * (left / run->length) : run->start_t;
}

// The farthest that the mover may go along a facet, in each direction.
typedef struct Limits {
  double forward, up, down;
  bool pushes; // whether it may push the bodies in its way
} Limits;

typedef enum Headway {
  HEADWAY_NONE,    // the facet ends here, or the limits allow nothing
  HEADWAY_CLEAR,   // it went to the end of the facet, or to a limit, or some way round an arc
  HEADWAY_BLOCKED, // it went as far as it could, if at all, and `contacts` has what is in its way
} Headway;

// follow.c. These move the mover and update what is `left` of the run, but not its footing.
PRIVATE Headway run_along(GroundRun *run, const Facet *facet, Limits limits);
PRIVATE Headway run_straight(GroundRun *run, Vec motion, bool pushes);
// Along ground, to the end of the run or of what is ground.
PRIVATE Headway run_along_ground(GroundRun *run, const Facet *facet);

// Which facets run_choose_facet chooses from.
typedef enum Choice {
  CHOICE_ANY,         // ground and walls, but nothing that overhangs
  CHOICE_GROUND,      // those marked as `ground`
  CHOICE_FIRM_GROUND, // ground, but not that of a body which the walker would push
} Choice;
// Of the facets that lead forward, the one that leads highest, or NULL. The others would lead into it.
PRIVATE const Facet *run_choose_facet(const GroundRun *run, Choice choice);

// step.c. Each finds the footing anew, and on failure leaves the mover where it was.
// For a walker with a wall in its way. That is still in `contacts` afterwards.
PRIVATE bool run_step_up(GroundRun *run);
// The same for one that has met the wall in the air. It takes how far it went forward from `rest`.
PRIVATE bool mover_step_from_air(Mover *mover, Vec *rest, double t);
// For a walker at the end of its ground.
PRIVATE bool run_step_down(GroundRun *run);

#endif
