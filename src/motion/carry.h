// What the parts of a carry share: carry.c moves the passengers, riders.c finds who rides, and tilt.c measures what a
// platform that turns does to them.
#ifndef THUD_MOTION_CARRY_H
#define THUD_MOTION_CARRY_H

#include "motion/mover.h"

// A body that a platform carries.
struct Rider {
  Body *body;
  const Body *carrier; // what it stands on: a member of the platform's family, or of another rider's
  Vec motion;          // in the present step
  // The rest is set only if the platform turns.
  size_t leader;    // the index of the rider at the foot of its stack, maybe itself. It moves as that one does
  Vec grip;         // the point that the platform takes round, from the platform's position
  Contact contact;  // with its ground, before the carry
  bool on_face;     // that ground is flat, and not a curve or a corner
  bool has_dropped; // that ground has become too steep to hold it
  bool set_down;    // as in LastMove
};

// A platform that turns goes in steps of at most MAX_SWING. Any other takes one.
typedef struct CarryStep {
  Mover *platform;
  Vec from;      // the platform's position
  Swing swing;   // of the platform as it stood before the carry
  size_t shifts; // how many the plan had before this step
} CarryStep;

// How far a passenger is behind a face of the platform at the end of a step.
typedef struct Intrusion {
  Vec normal;
  double depth; // 0 when it is clear
  Vec velocity; // of the platform there, as the passenger sees it
} Intrusion;

// riders.c. Fills the workspace's `riders` with the bodies that a platform takes along.
PRIVATE void mover_find_riders(Mover *platform, Vec motion, double angle);
// Once the platform's plan is committed: each rider notes what carried it, and will stay with that.
PRIVATE void mover_remember_riders(const Mover *platform, bool moved);
// Leaves the loose bodies of the platform's mask that are near a box in the world's `found`.
PRIVATE void mover_find_passengers(Mover *platform, Box box);
// Holds a body and those of its descendants that are solid.
PRIVATE Box family_solid_box(Body *top);

// tilt.c. For a rider that stands on the platform itself, by that contact.
PRIVATE void rider_take_grip(Rider *rider, const Mover *platform, const Contact *contact);
PRIVATE Vec rider_motion_in_turn(Rider *rider, const CarryStep *step);
// `passenger` sees only the platform, and stands where the step found it. It has gone by `motion` since.
PRIVATE Intrusion intrusion_in_turn(const CarryStep *step, Mover *passenger, Vec motion);

#endif
