// What the parts of a carry share: carry.c moves the passengers, riders.c finds who rides, convoy.c remembers what
// other platforms have done to them, and tilt.c measures what a platform that turns does.
#ifndef THUD_MOTION_CARRY_H
#define THUD_MOTION_CARRY_H

#include "motion/mover.h"

// What the platforms that move like this one, and did so before it, have done to a body.
typedef enum RideStage {
  RIDE_NEW,    // nothing
  RIDE_SHOVED, // it rode on none of them, though they may have moved it
  RIDE_HELD,   // it rode on one, and something held it back
  RIDE_DONE,   // it rode the whole way
} RideStage;

// A body that a carry moves, or that touches the platform or its riders and stays behind.
struct Passenger {
  Body *body;
  Vec from;
  bool is_new; // this carry begins its ride
};

// How a platform that turns holds a rider. All is as the platform stood before the carry.
typedef struct Foothold {
  Vec point;    // that the platform takes round, from the platform's position
  Vec face;     // the normal of the ground
  bool on_face; // that ground is flat, and not a curve or a corner
} Foothold;

// A body that a platform carries.
struct Rider {
  Body *body;
  RideStage stage;
  Vec motion; // in the present step
  // The rest is set only if the platform turns.
  size_t leader; // the index of the rider at the foot of its stack, maybe itself. It moves as that one does
  Foothold foothold;
  Contact contact;  // with its ground, before the carry
  bool has_dropped; // that ground has become too steep to hold it
};

static inline bool rider_joins(const Rider *rider) { return rider->stage != RIDE_NEW; }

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
// Leaves the loose bodies of the platform's mask that are near a box in the world's `found`.
PRIVATE void mover_find_passengers(Mover *platform, Box box);
// Holds a body and those of its descendants that are solid.
PRIVATE Box family_solid_box(Body *top);

// A platform that turns is in no convoy, and nor is one with no motion.
static inline Vec convoy_motion(Vec motion, double angle) { return angle == 0 ? motion : vec(0, 0); }

// convoy.c. The platform must have a last move, and each `motion` is its convoy_motion.
PRIVATE RideStage ride_stage(const Body *body, const Body *platform, Vec motion);
// For a body whose ride is not new: what it has still to go.
PRIVATE Vec ride_rest(const Body *body, Vec motion);
// Whether another platform has just sunk, and taken the body its whole way sideways, but left it on other ground.
PRIVATE bool body_is_set_down(const Body *body, const Body *platform);
// Whether it is of a platform or a fellow passenger that has made the whole motion of the ride.
PRIVATE bool obstacle_has_moved_in_ride(const Obstacle *obstacle, const Body *passenger);
// Whether the body rode along in the last carry that moved `other`.
PRIVATE bool body_is_kept_by(const Body *body, const Body *other);
// These note the bodies whose rides a carry begins or goes on with: one, and all that its plan has shifted.
PRIVATE void mover_note_passenger(Mover *platform, Body *body, Vec motion);
PRIVATE void mover_note_shifted(Mover *platform, Vec motion);
// Once the plan is committed, this writes down their rides, and the carry itself.
PRIVATE void mover_remember_rides(const Mover *platform, Vec motion, bool at_rest);

// tilt.c. For a rider that stands on the platform itself, by that contact.
PRIVATE void rider_take_foothold(Rider *rider, const Mover *platform, const Contact *contact);
PRIVATE Vec rider_motion_in_turn(Rider *rider, const CarryStep *step);
// `passenger` sees only the platform, and stands where the step found it. It has gone by `motion` since.
PRIVATE Intrusion intrusion_in_turn(const CarryStep *step, Mover *passenger, Vec motion);

#endif
