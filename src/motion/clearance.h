// The shortest shift that clears several planes at once, which is built up a plane at a time.
#ifndef THUD_MOTION_CLEARANCE_H
#define THUD_MOTION_CLEARANCE_H

#include "geometry/swing.h"

// The planes that hold a mover at once. Two settle a shift, and the others were superseded on the way.
enum { MAX_SHIFT_PLANES = 8 };

static inline double shortfall_along(const Clearance *clearance, Vec shift) {
  return clearance->needed - vec_dot(clearance->normal, shift);
}

// The shortest shift that is flush with the plane at `last`, and clears those before it. False when there is none.
static inline bool shift_along_plane(const Clearance *planes, int last, Vec *shift) {
  Vec straight = vec_scale(planes[last].normal, planes[last].wanted);
  Vec along = vec_turn(planes[last].normal);
  double least = -INFINITY;
  double most = INFINITY;
  for (int i = 0; i < last; i++) {
    double shortfall = shortfall_along(&planes[i], straight);
    if (shortfall > 0) shortfall += planes[i].wanted - planes[i].needed;
    double gain = vec_dot(planes[i].normal, along);
    if (gain > TINY) {
      least = greater(least, shortfall / gain);
    } else if (gain < -TINY) {
      most = lesser(most, shortfall / gain);
    } else if (shortfall > 0) {
      return false;
    }
  }
  *shift = vec_along(straight, along, lesser(greater(least, 0), most));
  return least <= most;
}

#endif
