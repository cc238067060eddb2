// A walker's footing: the faces and corners that it is flush with, and which of them are ground to it.
#ifndef THUD_MOTION_FOOTING_H
#define THUD_MOTION_FOOTING_H

#include "motion/mover.h"

// How far the rounding of a position can tilt the normal of an arc, even at MAX_COORDINATE.
#define SIDE_TILT 1e-7

// The two ways round an obstacle. On top of it, clockwise is to the walker's right.
typedef enum Sense { SENSE_ANTICLOCKWISE, SENSE_CLOCKWISE } Sense;

// One piece of the outline along which the mover can slide round an obstacle: a straight face or, where either of the
// two is round, an arc about a corner.
struct Facet {
  Contact contact;
  double room[2]; // how far it goes on in each Sense; 0 where it ends, or runs in behind another facet
  double gap;     // between the mover and the obstacle, within FLUSH_MARGIN of 0
  bool is_arc;
  Vec center;    // an arc's, as a position of the mover
  Vec ends[2];   // an arc's normal where it ends, in each Sense; zero for a whole circle
  bool ground;   // the walker can follow it
  bool supports; // the walker rests on it
};

typedef struct Footing {
  bool stands;    // some facet supports it
  bool inside;    // it overlaps something, solid or not
  bool by_sensor; // it is flush with something that it would cross
} Footing;

// footing.c. Fills the workspace's `facets` for where the mover is now.
PRIVATE Footing mover_find_footing(Mover *mover);
// facets.c. The first half of that: adds those of the `nearby` obstacles in the box, none of them judged as ground.
PRIVATE Footing mover_find_facets(Mover *mover, Box box);
// Finds the footing between a body's moves, and returns whether it stands. A jump may end flush with ground, as when it
// is level with a one-way platform, and has not landed on that.
static inline bool mover_stands(Mover *mover) {
  bool skims = (mover->body->flags & BODY_SKIMMING) && body_walks(mover->body);
  return !skims && mover_find_footing(mover).stands;
}
// Of the facets that support it, the one nearest the middle of its feet, or NULL.
PRIVATE const Facet *mover_main_support(const Mover *mover);

// landing.c. For a walker in the air that has met its contacts: lists a landing, if this is one. `wish` is what is left
// of the motion that it was given, and `rest` what is left of the way that it was going.
PRIVATE bool mover_land(Mover *mover, Vec wish, Vec rest, double t);

// Whether a contact at the mover's position is with the corner of a step, which is ground however steep it is there.
PRIVATE bool mover_is_corner_support(const Mover *mover, const Contact *contact);
// How much lower the mover can get along a facet of ground before that is too steep to be ground.
PRIVATE double facet_depth_left(const Mover *mover, const Facet *facet);

// A level is a height along the mover's `up`. These are of its lowest point, and of where it touches a facet.
PRIVATE double mover_foot_level(const Mover *mover);
PRIVATE double facet_contact_level(const Mover *mover, const Facet *facet);
// How high a step onto the facet leads: to the top of a steep corner, else to the contact.
PRIVATE double facet_step_level(const Mover *mover, const Facet *facet);
// The level from which the height of its next step counts.
PRIVATE double mover_ground_level(const Mover *mover);

static inline bool contacts_are_of_one_pair(const Contact *a, const Contact *b) {
  return a->own == b->own && a->obstacle.part == b->obstacle.part &&
         target_equal(a->obstacle.target, b->obstacle.target);
}
static inline bool obstacle_meets_box(Box box, const Obstacle *obstacle) {
  return box_meets(box, box_shift(obstacle->part->box, obstacle->position));
}
static inline Vec facet_normal(const Facet *facet) { return facet->contact.impact.normal; }
static inline double sense_sign(Sense sense) { return sense == SENSE_CLOCKWISE ? 1 : -1; }
static inline double contact_radius(const Contact *contact) {
  return contact->own->radius + contact->obstacle.part->radius;
}

#endif
