// A quick first answer to "can this go straight there?", for callers that ask it of thousands of shapes in a frame.
// Upright rects and circles are both boxes with rounded corners, and so is the room that one denies another.
// Any other shape is taken as its bounds. Where the answer could differ from that of parts_sweep, it is "unsure".
#ifndef THUD_GEOMETRY_ROUNDED_BOX_H
#define THUD_GEOMETRY_ROUNDED_BOX_H

#include "geometry/shape.h"

// All that is within `radius` of a box that reaches `half` to each side of its centre.
typedef struct RoundedBox {
  Vec half;
  double radius;
  bool exact; // it is the shape itself, and does not only hold it
} RoundedBox;

typedef enum WayCheck { WAY_CLEAR, WAY_UNSURE, WAY_BLOCKED } WayCheck;

static inline RoundedBox part_rounded_box(const Part *part) {
  Vec half = vec_scale(box_size(part->box), 0.5);
  if (part->count == 1) return (RoundedBox){{0, 0}, part->radius, true};
  return (RoundedBox){half, 0, part->is_rect};
}

static inline RoundedBox shape_rounded_box(const Shape *shape) {
  return shape->count == 1 ? part_rounded_box(shape->parts)
                           : (RoundedBox){vec_scale(box_size(shape->box), 0.5), 0, false};
}

// The places, from the centre of `b`, at which the centre of `a` makes the two overlap.
static inline RoundedBox rounded_box_sum(RoundedBox a, RoundedBox b) {
  return (RoundedBox){vec_add(a.half, b.half), a.radius + b.radius, a.exact && b.exact};
}

// From the nearest point of the inner box to a point.
static inline Vec rounded_box_offset(const RoundedBox *box, Vec point) {
  return vec_sub(point, vec_greater(vec_lesser(point, box->half), vec_negate(box->half)));
}

// Whether a point is outside, or no more than `depth` in.
static inline bool rounded_box_excludes(const RoundedBox *box, Vec point, double depth) {
  Vec offset = rounded_box_offset(box, point);
  if (box->radius > depth) return vec_dot(offset, offset) >= (box->radius - depth) * (box->radius - depth);
  return greater(fabs(point.x) - box->half.x, fabs(point.y) - box->half.y) >= box->radius - depth;
}

// For a point that goes along a motion, with both counted from the box's centre.
static inline WayCheck rounded_box_check_way(const RoundedBox *box, Vec from, Vec motion) {
  // The box and the path can only be parted along x, along y, across the path, or at one of its ends.
  Vec span = vec(fabs(motion.x), fabs(motion.y)), middle = vec_along(from, motion, 0.5);
  double depth =
      box->radius + lesser(box->half.x + span.x / 2 - fabs(middle.x), box->half.y + span.y / 2 - fabs(middle.y));
  if (depth <= HALF_FLUSH) return WAY_CLEAR;
  double length = vec_length(motion);
  if (length > FLUSH)
    depth = lesser(depth, box->radius +
                              (box->half.x * span.y + box->half.y * span.x - fabs(vec_cross(motion, from))) / length);
  if (depth <= HALF_FLUSH) return WAY_CLEAR;

  WayCheck blocked = box->exact && depth > PAST_FLUSH ? WAY_BLOCKED : WAY_UNSURE;
  if (box->radius == 0) return blocked;
  Vec to = vec_add(from, motion);
  bool only_recedes = vec_dot(rounded_box_offset(box, from), motion) >= 0;
  if (!only_recedes && vec_dot(rounded_box_offset(box, to), motion) > 0) return blocked;
  Vec nearest = only_recedes ? from : to;
  if (rounded_box_excludes(box, nearest, HALF_FLUSH)) return WAY_CLEAR;
  return rounded_box_excludes(box, nearest, PAST_FLUSH) ? WAY_UNSURE : blocked;
}

// For `own`, whose centre starts at `from` in the part's coordinates.
static inline WayCheck part_check_way(RoundedBox own, const Part *part, Vec from, Vec motion) {
  RoundedBox sum = rounded_box_sum(own, part_rounded_box(part));
  return rounded_box_check_way(&sum, vec_sub(from, box_center(part->box)), motion);
}

#endif
