// Angles and directions, with the same bits on every platform.
#ifndef THUD_BASE_TRIG_H
#define THUD_BASE_TRIG_H

#include "base/vec.h"

#define QUARTER_TURN 1.5707963267948966

// The cosine and sine of a finite angle: exact at quarter turns and, unlike the C library's, the same everywhere.
PRIVATE Vec direction_of_angle(double angle);

// A number that grows with a direction's angle, from 0 along +x to PSEUDO_TURN, for comparing and sorting directions
// without an arc tangent. The direction may have any length but 0.
#define PSEUDO_TURN 4.0
static inline double pseudo_angle(Vec direction) {
  double share = direction.x / (fabs(direction.x) + fabs(direction.y));
  return direction.y >= 0 ? 1 - share : 3 + share;
}

// The direction that has a pseudo-angle, with |x| + |y| = 1.
static inline Vec pseudo_angle_direction(double angle) {
  return angle <= 2 ? vec(1 - angle, lesser(angle, 2 - angle)) : vec(angle - 3, greater(2 - angle, angle - 4));
}

#endif
