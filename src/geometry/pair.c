// Compares shapes part by part, skipping the parts whose boxes are too far apart.
#include "geometry/pair.h"

#include "geometry/cover.h"
#include "geometry/ray.h"

// Where parts of the first shape must lie, in its own coordinates, to be within `distance` of a box of the second.
static Box within_reach(Box box, Vec offset, double distance) {
  return box_grow(box_shift(box, vec_negate(offset)), greater(distance, 0) + FLUSH);
}

static void keep_closer_parts(ClosestParts *best, const Shape *a, const Part *b, Vec offset) {
  Box near = within_reach(b->box, offset, best->separation.distance);
  FOR_PARTS_IN(i, a, near) {
    Separation separation = parts_separation(&a->parts[i], b, offset);
    if (separation.distance >= best->separation.distance) continue;
    *best = (ClosestParts){separation, &a->parts[i], b};
    near = within_reach(b->box, offset, separation.distance);
  }
}

ClosestParts shape_closest_part(const Shape *a, const Part *b, Vec offset, double limit) {
  ClosestParts best = {.separation.distance = limit};
  keep_closer_parts(&best, a, b, offset);
  return best;
}

ClosestParts shapes_closest_parts(const Shape *a, const Shape *b, Vec offset, double limit) {
  ClosestParts best = {.separation.distance = limit};
  Box near = within_reach(a->box, vec_negate(offset), limit);
  FOR_PARTS_IN(i, b, near) {
    keep_closer_parts(&best, a, &b->parts[i], offset);
    near = within_reach(a->box, vec_negate(offset), best.separation.distance);
  }
  return best;
}

bool compound_overlaps_part(const Shape *a, const Part *b, Vec offset) {
  Box near = within_reach(b->box, offset, 0);
  FOR_PARTS_IN(i, a, near) {
    if (parts_overlap(&a->parts[i], b, offset)) return true;
  }
  return false;
}

bool segment_in_joint(const Part *a, const Shape *b, Vec offset) {
  if (b->count == 1 || !part_is_bare_segment(a)) return false;
  Box near = within_reach(a->box, vec_negate(offset), 0);
  FOR_PARTS_IN(i, b, near) {
    Vec ends[2];
    if (segment_lies_along(a, &b->parts[i], offset, ends) && (shape_contains(b, ends[0]) || shape_contains(b, ends[1])))
      return true;
  }
  return false;
}

static COLD bool any_segment_in_joint(const Shape *a, const Shape *b, Vec offset) {
  Box near = within_reach(b->box, offset, 0);
  FOR_PARTS_IN(i, a, near) {
    if (segment_in_joint(&a->parts[i], b, offset)) return true;
  }
  return false;
}

static bool any_parts_overlap(const Shape *a, const Shape *b, Vec offset) {
  Box near = within_reach(a->box, vec_negate(offset), 0);
  FOR_PARTS_IN(i, b, near) {
    if (shape_overlaps_part(a, &b->parts[i], offset)) return true;
  }
  return false;
}

COLD bool compounds_overlap(const Shape *a, const Shape *b, Vec offset) {
  return any_parts_overlap(a, b, offset) || (a->has_bare_segment && any_segment_in_joint(a, b, offset)) ||
         (b->has_bare_segment && any_segment_in_joint(b, a, vec_negate(offset)));
}

bool shapes_touch(const Shape *a, const Shape *b, Vec offset) {
  return shapes_closest_parts(a, b, offset, FLUSH_MARGIN).separation.distance <= FLUSH;
}

bool shape_contains(const Shape *shape, Vec point) {
  Cover cover;
  cover.count = 0;
  Box near = box_grow(box_of_point(point), FLUSH_MARGIN);
  FOR_PARTS_IN(i, shape, near) {
    if (cover_add(&cover, &shape->parts[i], point)) return true;
  }
  return false;
}

bool shape_touches_point(const Shape *shape, Vec point) {
  return shape_closest_part(shape, point_part(), vec_negate(point), FLUSH_MARGIN).separation.distance <= FLUSH;
}
