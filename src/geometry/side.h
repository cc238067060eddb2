// The four sides of a body, and which of them a direction belongs to.
#ifndef THUD_GEOMETRY_SIDE_H
#define THUD_GEOMETRY_SIDE_H

#include "base/vec.h"

// Also the four directions: left, right, up and down.
typedef enum Side { SIDE_LEFT, SIDE_RIGHT, SIDE_TOP, SIDE_BOTTOM, SIDE_NONE } Side;

enum { ALL_SIDES = 15 };

static inline unsigned side_bit(Side side) { return 1U << side; }
static inline Side side_opposite(Side side) { return (Side)(side ^ 1U); }

// The side that faces a unit direction. A diagonal is top or bottom.
HOT Side side_toward(Vec direction) {
  if (fabs(direction.x) > fabs(direction.y) + TINY) return direction.x < 0 ? SIDE_LEFT : SIDE_RIGHT;
  return direction.y < 0 ? SIDE_TOP : SIDE_BOTTOM;
}

// The side on which a normal pushes its subject.
HOT Side side_pushed(Vec normal) { return side_opposite(side_toward(normal)); }

static inline Vec side_direction(Side side) {
  return vec((side == SIDE_RIGHT) - (side == SIDE_LEFT), (side == SIDE_BOTTOM) - (side == SIDE_TOP));
}

// A vector as it looks to a body with that `up`, a unit vector: x runs to its right, and y down to its feet.
static inline Vec in_frame(Vec up, Vec v) { return vec(vec_dot(v, vec_turn(up)), -vec_dot(v, up)); }
static inline Vec out_of_frame(Vec up, Vec v) { return vec_along(vec_scale(vec_turn(up), v.x), up, -v.y); }
static inline bool is_default_up(Vec up) { return up.y == -1; }

#endif
