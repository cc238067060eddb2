// A shape is a list of convex parts in one block of memory, which its owner provides. It never changes once made.
#ifndef THUD_GEOMETRY_SHAPE_H
#define THUD_GEOMETRY_SHAPE_H

#include "geometry/part.h"

enum {
  SHAPE_MAX_POINTS = 1 << 20, // over all its parts
  SHAPE_GROUP = 16,           // parts under one box, so that a search can skip them together
};

typedef enum ShapeType {
  SHAPE_RECT,
  SHAPE_CIRCLE,
  SHAPE_CAPSULE,
  SHAPE_SEGMENT,
  SHAPE_POLYGON,
  SHAPE_CHAIN,
  SHAPE_COMPOUND,
  SHAPE_POINT, // only a shot is one
} ShapeType;

typedef struct Shape {
  Box box;
  Part *parts;
  Box *groups; // the box round each run of SHAPE_GROUP parts
  Vec *points; // and normals, of all parts
  int count, point_count;
  ShapeType type;
  bool has_bare_segment;
  bool is_rect; // one upright rect, so `box` describes it fully
} Shape;

// What a shape needs room for.
typedef struct ShapeSize {
  int parts, points;
} ShapeSize;

// Room for any shape of one part and up to four points.
typedef struct SimpleShape {
  Shape shape;
  Part part;
  Box group;
  Vec points[8];
} SimpleShape;

PRIVATE size_t shape_bytes(ShapeSize size);
static inline ShapeSize shape_size(const Shape *shape) { return (ShapeSize){shape->count, shape->point_count}; }

// To make a shape: begin it, then for each part write its points at shape_next_points and call shape_add_part.
PRIVATE Shape *shape_begin(void *memory, ShapeType type, ShapeSize size);
static inline Vec *shape_next_points(Shape *shape) { return shape->points + 2 * (size_t)shape->point_count; }
PRIVATE void shape_add_part(Shape *shape, int count, double radius);
PRIVATE void shape_add_turned_part(Shape *shape, const Part *source, Vec rotation);
PRIVATE void shape_add_rect(Shape *shape, Box box);
// Equal ends give a circle, and a radius of 0 a segment.
PRIVATE void shape_add_capsule(Shape *shape, Vec from, Vec to, double radius);

PRIVATE Shape *shape_make_rect(SimpleShape *memory, Box box);
PRIVATE Shape *shape_make_circle(SimpleShape *memory, Vec center, double radius);
// A point at the origin. It counts as a rect of no size too, so that it takes the fast path against rects.
PRIVATE Shape *shape_make_point(SimpleShape *memory);
static inline bool shape_is_point(const Shape *shape) { return shape->type == SHAPE_POINT; }

// All that lies outside a box, as far as any position reaches.
#define SURROUND_SIZE ((ShapeSize){4, 16})
PRIVATE Shape *shape_make_surround(void *memory, Box box);

// The box that it would have if it were turned about the origin.
PRIVATE Box shape_turned_box(const Shape *shape, Vec rotation);
// How far its farthest point is from the origin.
PRIVATE double shape_reach(const Shape *shape);

// The index of the first part, from `index` on, whose box meets `box`; the count when there is none.
HOT int shape_find_part(const Shape *shape, Box box, int index) {
  while (index < shape->count) {
    if (index % SHAPE_GROUP == 0 && !box_meets(shape->groups[index / SHAPE_GROUP], box)) {
      index += SHAPE_GROUP;
    } else if (box_meets(shape->parts[index].box, box)) {
      return index;
    } else {
      index++;
    }
  }
  return shape->count;
}

// NOLINTBEGIN(bugprone-macro-parentheses): it declares `index`
#define FOR_PARTS_IN(index, shape, box)                                                                                \
  for (int index = shape_find_part(shape, box, 0); (index) < (shape)->count;                                           \
       (index) = shape_find_part(shape, box, (index) + 1))
// NOLINTEND(bugprone-macro-parentheses)

#endif
