// One shot's way through one update. These only find out what happens, and change neither the shot nor the world.
#ifndef THUD_SHOTS_FLIGHT_H
#define THUD_SHOTS_FLIGHT_H

#include "shots/shots.h"

typedef struct Flight {
  const Shot *shot;
  Vec position, velocity; // as it sets out, and afterwards as it ends
  double time;            // for which it flies
  double share;           // of the update that this time is
  bool has_ended;
} Flight;

// How deep a shot is in something, from how deep its `buried_shape` is.
static inline double shot_depth(const Shots *shots, double depth) {
  return greater(depth - (shots->buried_shape.part.radius - shots_radius(shots)), 0);
}

PRIVATE bool shot_was_piercing(const Shots *shots, const Shot *shot, Target target);
// Adds a target to `next_pierced`, which must have room, unless a shot at that offset from its shape has left it.
PRIVATE void shot_note_piercing(Shots *shots, Target target, const Shape *shape, Vec offset);

// The general way, by the mover. It adds to the group's `next_hits` and `next_pierced`.
PRIVATE Status shot_fly(Shots *shots, Flight *flight);

// The fast path, for a flight that meets nothing new or is stopped by one thing beyond doubt. That gives the same bits
// as the general way. Anything else it leaves undecided.
typedef enum Straight { STRAIGHT_CLEAR, STRAIGHT_PIERCING, STRAIGHT_STOPPED, STRAIGHT_UNDECIDED } Straight;

// When piercing, it adds to `next_pierced`. When stopped, it fills in the hit but for its data, with `t` as the share
// of the motion.
PRIVATE Straight shot_fly_straight(Shots *shots, const Selection *selection, Glance glance, const Shot *shot,
                                   Vec motion, ShotHit *hit);

#endif
