// The one convex thing that the narrow phase knows: points with a radius.
//
// Functions on two parts take the subject `a`, the other `b`, and `offset`, the position of `a` less that of `b`.
// Their normals are unit vectors that push `a` away from `b`.
#ifndef THUD_GEOMETRY_PART_H
#define THUD_GEOMETRY_PART_H

#include "base/vec.h"

typedef struct Part {
  Box box;
  // 1 for a circle, 2 for a capsule or segment, more for a polygon. Clockwise on screen, from the least in x, then y.
  const Vec *points;
  const Vec *normals; // of the edge that leaves each point
  double radius;
  int count;
  int greatest; // the index of the greatest point in x, then y
  bool is_rect; // an upright rect, so `box` describes it fully
} Part;

// `points` go round either way, and are reordered in place. Their array must have room for twice as many.
PRIVATE void part_init(Part *part, Vec *points, int count, double radius);

// The same for a copy of `source` that is turned about the origin. `rotation` is the cosine and sine.
PRIVATE void part_init_turned(Part *part, Vec *points, const Part *source, Vec rotation);

// How far `a` must move along a unit direction to have all of `b` behind it.
PRIVATE double parts_reach(const Part *a, const Part *b, Vec offset, Vec direction);

// The middle of where the parts face each other along `normal`: on the surface of `b`, relative to its position.
PRIVATE Vec parts_contact_point(const Part *a, const Part *b, Vec offset, Vec normal);
// The same with `a` turned about its position.
PRIVATE Vec parts_turned_contact_point(const Part *a, Vec rotation, const Part *b, Vec offset, Vec normal);

// For `a` passing `b` on the side `aside`: how far it must go `forward` until its leading corner on the side that faces
// `b` is level with the first corner of `b` on that side.
PRIVATE double parts_lead(const Part *a, const Part *b, Vec offset, Vec aside, Vec forward);

// For two polygons: the sum of the normals of `b`, each times the length of its edge that lies inside `a`. That points
// where `a` must go for the area of their overlap to shrink fastest, and it adds up over the parts of two shapes.
PRIVATE Vec polygons_buoyancy(const Part *a, const Part *b, Vec offset);

// The first of its points that lie farthest in a direction.
static inline Vec part_outermost_point(const Part *part, Vec direction) {
  Vec outermost = part->points[0];
  for (int i = 1; i < part->count; i++) {
    if (vec_dot(vec_sub(part->points[i], outermost), direction) > 0) outermost = part->points[i];
  }
  return outermost;
}

PRIVATE bool part_has_face(const Part *part, Vec normal);

// A segment with no thickness. It has no inside, so it needs cases of its own.
static inline bool part_is_bare_segment(const Part *part) { return part->count == 2 && part->radius <= FLUSH; }

// The offsets at which the boxes of the parts meet.
HOT Box parts_minkowski_box(const Part *a, const Part *b) {
  return (Box){vec_sub(b->box.min, a->box.max), vec_sub(b->box.max, a->box.min)};
}

// A point of no size, the subject of rays and point tests.
PRIVATE const Part *point_part(void);

#endif
