// Overlap and distance of two parts at rest.
#ifndef THUD_GEOMETRY_SEPARATION_H
#define THUD_GEOMETRY_SEPARATION_H

#include "geometry/part.h"

typedef struct Separation {
  double distance; // negative for a penetration
  Vec normal;
  bool on_face; // the nearest feature is flat, and no sharp corner is within FLUSH
} Separation;

PRIVATE Separation parts_separation(const Part *a, const Part *b, Vec offset);

// The gap between two boxes on each axis, which is negative where they overlap on it.
HOT Vec boxes_gap(Box a, Box b, Vec offset) {
  return vec_greater(vec_sub(vec_sub(b.min, a.max), offset), vec_sub(offset, vec_sub(b.max, a.min)));
}

HOT bool boxes_overlap(Box a, Box b, Vec offset) { return vec_below(boxes_gap(a, b, offset), -FLUSH); }

// The general case of parts_overlap.
PRIVATE bool hulls_overlap(const Part *a, const Part *b, Vec offset);

HOT bool parts_overlap(const Part *a, const Part *b, Vec offset) {
  if (a->is_rect && b->is_rect) return boxes_overlap(a->box, b->box, offset);
  if (a->count == 1 && b->count == 1) {
    return vec_length(vec_sub(offset, vec_sub(b->points[0], a->points[0]))) - (a->radius + b->radius) < -FLUSH;
  }
  return vec_below(boxes_gap(a->box, b->box, offset), 0) && hulls_overlap(a, b, offset);
}

#endif
