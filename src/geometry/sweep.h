// When a moving part meets another. It is an impact only if the motion would take it deeper than FLUSH, and its time
// is when the parts become flush. That alone lets a body slide over joints and through a gap of its own size.
#ifndef THUD_GEOMETRY_SWEEP_H
#define THUD_GEOMETRY_SWEEP_H

#include "geometry/part.h"

typedef enum ImpactKind {
  IMPACT_NONE,
  IMPACT_FACE,
  IMPACT_CORNER, // a sharp one, which offers the normals of both its faces
  IMPACT_CURVE,  // a rounded corner
  IMPACT_INSIDE, // the parts overlap from the start; no other field is set
} ImpactKind;

// The first touch of two parts: their time of impact, and the normal there.
typedef struct Impact {
  double t; // the share of the motion
  Vec normal;
  Vec second_normal; // the same but for a sharp corner
  ImpactKind kind;
} Impact;

// The general case of parts_sweep. It leaves `impact` alone when there is none.
PRIVATE void hulls_sweep(const Part *a, const Part *b, Vec offset, Vec motion, Impact *impact);

// Where the endless line of the motion first brings the parts flush, at any t. Only for a line known to do so.
PRIVATE Impact parts_line_entry(const Part *a, const Part *b, Vec offset, Vec motion);

// One axis of two rects. `gap` and `speed` are toward the face that the subject is outside of, if any.
typedef struct Approach {
  double gap, speed, sign;
  double leaves; // when it stops being deep on this axis
  bool outside;
} Approach;

HOT Approach approach_on_axis(double before, double after, double speed) {
  Approach axis = {0, 0, 0, 1, false};
  if (before >= -FLUSH) {
    axis = (Approach){before, speed, -1, 1, true};
  } else if (before - speed >= -FLUSH) {
    axis.leaves = (before + FLUSH) / speed;
  }
  if (after >= -FLUSH) {
    axis = (Approach){after, -speed, 1, axis.leaves, true};
  } else if (after + speed >= -FLUSH) {
    axis.leaves = (after + FLUSH) / -speed;
  }
  return axis;
}

// `before` and `after` are the gaps to the near and far faces. The same arithmetic as hulls_sweep, for four faces.
HOT void rects_sweep(Vec before, Vec after, Vec motion, Impact *impact) {
  Approach x = approach_on_axis(before.x, after.x, motion.x);
  Approach y = approach_on_axis(before.y, after.y, motion.y);
  if (!x.outside && !y.outside) {
    impact->kind = IMPACT_INSIDE;
    return;
  }
  double leaves = lesser(x.leaves, y.leaves);
  if (leaves < 1 &&
      ((x.outside && (x.gap + FLUSH) / x.speed >= leaves) || (y.outside && (y.gap + FLUSH) / y.speed >= leaves))) {
    return;
  }
  double t = greater(x.gap > 0 ? x.gap / x.speed : 0, y.gap > 0 ? y.gap / y.speed : 0);
  bool on_x = x.outside && x.gap - x.speed * t >= -FLUSH;
  bool on_y = y.outside && y.gap - y.speed * t >= -FLUSH;
  impact->t = t;
  impact->normal = on_x ? vec(x.sign, 0) : vec(0, y.sign);
  impact->second_normal = on_y ? vec(0, y.sign) : vec(x.sign, 0);
  impact->kind = on_x && on_y ? IMPACT_CORNER : IMPACT_FACE;
}

// False when there is no impact.
HOT bool parts_sweep(const Part *a, const Part *b, Vec offset, Vec motion, Impact *impact) {
  Box minkowski = parts_minkowski_box(a, b);
  Vec before = vec_sub(minkowski.min, offset);
  Vec after = vec_sub(offset, minkowski.max);
  Vec least = vec_greater(vec_lesser(before, vec_sub(before, motion)), vec_lesser(after, vec_add(after, motion)));
  double least_gap = greater(least.x, least.y);
  // Two segments may have no depth to reach, and still must not pass through each other.
  if (least_gap >= -FLUSH && (least_gap > FLUSH || a->count != 2 || b->count != 2)) return false;
  impact->kind = IMPACT_NONE;
  if (a->is_rect && b->is_rect) {
    rects_sweep(before, after, motion, impact);
  } else {
    // A variable of its own: were the address of `impact` passed on, the path for rects could not keep it in registers.
    Impact of_hulls = {0};
    hulls_sweep(a, b, offset, motion, &of_hulls);
    *impact = of_hulls;
  }
  return impact->kind != IMPACT_NONE;
}

PRIVATE bool point_meets_segment(const Part *segment, Vec offset, Vec motion, Impact *impact);

// The same for a part of no size, which never gets deep into a bare segment and must still not pass through one.
HOT bool point_sweep(const Part *point, const Part *b, Vec offset, Vec motion, Impact *impact) {
  if (!part_is_bare_segment(b)) return parts_sweep(point, b, offset, motion, impact);
  Impact on_segment = {0};
  bool meets = point_meets_segment(b, offset, motion, &on_segment);
  *impact = on_segment;
  return meets;
}

#endif
