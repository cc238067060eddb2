// Overlap and distance of whole shapes at rest. `offset` is the position of the first less that of the second.
#ifndef THUD_GEOMETRY_PAIR_H
#define THUD_GEOMETRY_PAIR_H

#include "geometry/separation.h"
#include "geometry/shape.h"

typedef struct ClosestParts {
  Separation separation;
  const Part *own, *other; // both NULL when nothing is within the limit
} ClosestParts;

// The two parts that are nearest or, when some overlap, deepest in each other. Only distances below `limit` count.
PRIVATE ClosestParts shapes_closest_parts(const Shape *a, const Shape *b, Vec offset, double limit);
PRIVATE ClosestParts shape_closest_part(const Shape *a, const Part *b, Vec offset, double limit);

PRIVATE bool compound_overlaps_part(const Shape *a, const Part *b, Vec offset);

HOT bool shape_overlaps_part(const Shape *a, const Part *b, Vec offset) {
  return a->count == 1 ? parts_overlap(a->parts, b, offset) : compound_overlaps_part(a, b, offset);
}

// Whether `a` is a bare segment that lies in a joint of `b`. It then penetrates no single part, yet is inside the
// shape.
PRIVATE bool segment_in_joint(const Part *a, const Shape *b, Vec offset);

PRIVATE bool compounds_overlap(const Shape *a, const Shape *b, Vec offset);

HOT bool shapes_overlap(const Shape *a, const Shape *b, Vec offset) {
  if (a->is_rect && b->is_rect) return boxes_overlap(a->box, b->box, offset);
  return a->count == 1 && b->count == 1 ? parts_overlap(a->parts, b->parts, offset) : compounds_overlap(a, b, offset);
}

PRIVATE bool shapes_touch(const Shape *a, const Shape *b, Vec offset);

// Strictly inside; a joint between parts counts.
PRIVATE bool shape_contains(const Shape *shape, Vec point);
// Inside or on the edge.
PRIVATE bool shape_touches_point(const Shape *shape, Vec point);

#endif
