// Lays a shape out in its block of memory, and makes the simple ones.
#include "geometry/shape.h"

static size_t group_count(ShapeSize size) { return ((size_t)size.parts + SHAPE_GROUP - 1) / SHAPE_GROUP; }

size_t shape_bytes(ShapeSize size) {
  return sizeof(Shape) + (size_t)size.parts * sizeof(Part) + group_count(size) * sizeof(Box) +
         (size_t)size.points * 2 * sizeof(Vec);
}

HOT_DEFINITION Shape *shape_begin(void *memory, ShapeType type, ShapeSize size) {
  Shape *shape = memory;
  *shape = (Shape){.type = type};
  shape->parts = (Part *)(void *)((char *)memory + sizeof(Shape));
  shape->groups = (Box *)(void *)(shape->parts + size.parts);
  shape->points = (Vec *)(void *)(shape->groups + group_count(size));
  return shape;
}

// Counts in the part that has just been written after the others.
HOT void shape_take_part(Shape *shape) {
  const Part *part = &shape->parts[shape->count];
  ASSERT((const void *)part < (const void *)shape->groups);
  Box *group = &shape->groups[shape->count / SHAPE_GROUP];
  *group = shape->count % SHAPE_GROUP == 0 ? part->box : box_union(*group, part->box);
  shape->box = shape->count == 0 ? part->box : box_union(shape->box, part->box);
  shape->has_bare_segment |= part_is_bare_segment(part);
  shape->is_rect = shape->count == 0 && part->is_rect;
  shape->point_count += part->count;
  shape->count++;
}

void shape_add_part(Shape *shape, int count, double radius) {
  part_init(&shape->parts[shape->count], shape_next_points(shape), count, radius);
  shape_take_part(shape);
}

// It does without part_init, since every query by rect makes one.
HOT_DEFINITION void shape_add_rect(Shape *shape, Box box) {
  static const Vec normals[4] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
  Vec *points = shape_next_points(shape);
  points[0] = box.min;
  points[1] = vec(box.max.x, box.min.y);
  points[2] = box.max;
  points[3] = vec(box.min.x, box.max.y);
  shape->parts[shape->count] = (Part){box, points, normals, 0, 4, 2, true};
  shape_take_part(shape);
}

void shape_add_turned_part(Shape *shape, const Part *source, Vec rotation) {
  part_init_turned(&shape->parts[shape->count], shape_next_points(shape), source, rotation);
  shape_take_part(shape);
}

void shape_add_capsule(Shape *shape, Vec from, Vec to, double radius) {
  Vec *points = shape_next_points(shape);
  points[0] = from;
  points[1] = to;
  shape_add_part(shape, 2, radius);
}

HOT_DEFINITION Shape *shape_make_rect(SimpleShape *memory, Box box) {
  Shape *shape = shape_begin(memory, SHAPE_RECT, (ShapeSize){1, 4});
  shape_add_rect(shape, box);
  return shape;
}

Shape *shape_make_circle(SimpleShape *memory, Vec center, double radius) {
  Shape *shape = shape_begin(memory, SHAPE_CIRCLE, (ShapeSize){1, 2});
  shape_add_capsule(shape, center, center, radius);
  return shape;
}

Shape *shape_make_point(SimpleShape *memory) {
  Shape *shape = shape_make_circle(memory, vec(0, 0), 0);
  shape->type = SHAPE_POINT;
  shape->parts->is_rect = true;
  return shape;
}

Shape *shape_make_surround(void *memory, Box box) {
  const double far = 10 * MAX_COORDINATE;
  Shape *shape = shape_begin(memory, SHAPE_COMPOUND, SURROUND_SIZE);
  shape_add_rect(shape, (Box){{-far, -far}, {box.min.x, far}});
  shape_add_rect(shape, (Box){{box.max.x, -far}, {far, far}});
  shape_add_rect(shape, (Box){{-far, -far}, {far, box.min.y}});
  shape_add_rect(shape, (Box){{-far, box.max.y}, {far, far}});
  return shape;
}

Box shape_turned_box(const Shape *shape, Vec rotation) {
  Box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  for (const Part *part = shape->parts; part < shape->parts + shape->count; part++) {
    for (int i = 0; i < part->count; i++) {
      box = box_union(box, box_grow(box_of_point(vec_rotate(part->points[i], rotation)), part->radius));
    }
  }
  return box;
}

double shape_reach(const Shape *shape) {
  double reach = 0;
  for (const Part *part = shape->parts; part < shape->parts + shape->count; part++) {
    double square = 0;
    for (int i = 0; i < part->count; i++) square = greater(square, vec_dot(part->points[i], part->points[i]));
    reach = greater(reach, sqrt(square) + part->radius);
  }
  return reach;
}
