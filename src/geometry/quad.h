// Most polygons in a game are turned rects. Four points can be measured along a direction two at a time, and with no
// branch, which a loop over any number of points cannot match.
#ifndef THUD_GEOMETRY_QUAD_H
#define THUD_GEOMETRY_QUAD_H

#include "geometry/part.h"

// The x of two points in each Vec, and likewise their y.
typedef struct Quad {
  Vec x[2], y[2];
} Quad;

// The points of a part that has four, measured from `origin`.
HOT Quad quad_of(const Part *part, Vec origin) {
  Vec a = vec_sub(part->points[0], origin);
  Vec b = vec_sub(part->points[1], origin);
  Vec c = vec_sub(part->points[2], origin);
  Vec d = vec_sub(part->points[3], origin);
  return (Quad){{{a.x, b.x}, {c.x, d.x}}, {{a.y, b.y}, {c.y, d.y}}};
}

// The least of their heights along a direction.
HOT double quad_lowest(const Quad *quad, Vec direction) {
  Vec lower = vec_lesser(vec_along(vec_scale(quad->x[0], direction.x), quad->y[0], direction.y),
                         vec_along(vec_scale(quad->x[1], direction.x), quad->y[1], direction.y));
  return lesser(lower.x, lower.y);
}

// How far the quad is behind the face of `b` that leaves its point `index`; negative when it is in front.
HOT double quad_depth(const Quad *quad, const Part *b, int index) {
  return vec_dot(b->normals[index], b->points[index]) - quad_lowest(quad, b->normals[index]);
}

HOT bool parts_are_sharp_quads(const Part *a, const Part *b) {
  return a->count == 4 && b->count == 4 && a->radius + b->radius == 0;
}

// The widest gap that any one face leaves between two sharp quads: at the start of a motion, and all through it. These
// round differently from a walk of the difference, so they decide only what is not within rounding of FLUSH.
typedef struct QuadGaps {
  double at_start, throughout;
} QuadGaps;

HOT void widen_by_faces(QuadGaps *gaps, const Part *a, const Part *b, Vec offset, Vec motion) {
  Quad quad = quad_of(a, vec_negate(offset));
  for (int i = 0; i < 4; i++) {
    Vec normal = b->normals[i];
    double gap = -quad_depth(&quad, b, i);
    gaps->at_start = greater(gaps->at_start, gap);
    gaps->throughout = greater(gaps->throughout, lesser(gap, gap + vec_dot(normal, motion)));
  }
}

HOT bool gap_is_surely_clear(double gap) { return gap > -HALF_FLUSH; }
HOT bool gap_is_surely_overlap(double gap) { return gap < -FLUSH_MARGIN; }

// It may stop at the first gap that is surely clear throughout.
HOT QuadGaps quads_gaps(const Part *a, const Part *b, Vec offset, Vec motion) {
  QuadGaps gaps = {-INFINITY, -INFINITY};
  widen_by_faces(&gaps, a, b, offset, motion);
  if (!gap_is_surely_clear(gaps.throughout)) widen_by_faces(&gaps, b, a, vec_negate(offset), vec_negate(motion));
  return gaps;
}

// How far `a` is behind the face of `b` that it is least behind.
HOT double quad_least_depth(const Part *a, const Part *b, Vec offset) {
  Quad quad = quad_of(a, vec_negate(offset));
  return lesser(lesser(quad_depth(&quad, b, 0), quad_depth(&quad, b, 1)),
                lesser(quad_depth(&quad, b, 2), quad_depth(&quad, b, 3)));
}

// How far `a` must go along a unit direction to be in front of some face of `b`.
HOT double quad_exit_distance(const Part *a, const Part *b, Vec offset, Vec direction) {
  Quad quad = quad_of(a, vec_negate(offset));
  double distance = INFINITY;
  for (int i = 0; i < 4; i++) {
    double speed = vec_dot(b->normals[i], direction);
    if (speed > TINY) distance = lesser(distance, quad_depth(&quad, b, i) / speed);
  }
  return distance;
}

#endif
