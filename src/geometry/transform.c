// Scales, turns and shifts a shape's parts. A round part that is scaled unevenly becomes a polygon.
#include "geometry/transform.h"

#include "base/trig.h"

// A polygon of twice this many sides stays within 0.5% of its circle.
enum { HALF_CIRCLE_SIDES = 16 };

static bool loses_roundness(const Part *part, Transform transform) {
  return part->radius > 0 && fabs(transform.scale.x) != fabs(transform.scale.y);
}

ShapeSize transformed_size(const Shape *source, Transform transform) {
  ShapeSize size = shape_size(source);
  for (int i = 0; i < source->count; i++) {
    if (loses_roundness(&source->parts[i], transform)) size.points += 2 * (HALF_CIRCLE_SIDES + 1);
  }
  return size;
}

// Half a circle round each end. A circle's two halves share their ends, and part_init drops the repeats.
static int outline_round_part(const Part *part, Vec *points) {
  int count = 0;
  Vec start = vec_scale(part->count == 1 ? vec(0, -1) : part->normals[0], part->radius);
  for (int end = part->count - 1; count < 2 * (HALF_CIRCLE_SIDES + 1); end = 0, start = vec_negate(start)) {
    for (int i = 0; i <= HALF_CIRCLE_SIDES; i++) {
      Vec rotation = direction_of_angle(2 * QUARTER_TURN * i / HALF_CIRCLE_SIDES);
      points[count++] = vec_add(part->points[end], vec_rotate(start, rotation));
    }
  }
  return count;
}

void shape_add_transformed(Shape *shape, const Shape *source, Transform transform) {
  for (int i = 0; i < source->count; i++) {
    const Part *part = &source->parts[i];
    Vec *points = shape_next_points(shape);
    bool outlined = loses_roundness(part, transform);
    int count = outlined ? outline_round_part(part, points) : part->count;
    for (int j = 0; j < count; j++) {
      Vec point = outlined ? points[j] : part->points[j];
      Vec scaled = vec_times(point, transform.scale);
      points[j] = vec_add(vec_rotate(scaled, transform.rotation), transform.shift);
    }
    shape_add_part(shape, count, outlined ? 0 : part->radius * fabs(transform.scale.x));
  }
}

Shape *shape_make_turned(void *memory, const Shape *source, Vec rotation) {
  Shape *shape = shape_begin(memory, source->type, shape_size(source));
  for (int i = 0; i < source->count; i++) shape_add_turned_part(shape, &source->parts[i], rotation);
  if (source->type == SHAPE_RECT && !shape->is_rect) shape->type = SHAPE_POLYGON;
  return shape;
}

Shape *shape_make_transformed(void *memory, const Shape *source, Transform transform) {
  // A shape that is only turned gets the very bits that a body has at that angle.
  if (vec_equal(transform.scale, vec(1, 1)) && vec_is_zero(transform.shift))
    return shape_make_turned(memory, source, transform.rotation);
  Shape *shape = shape_begin(memory, source->type, transformed_size(source, transform));
  shape_add_transformed(shape, source, transform);
  bool was_round = source->type == SHAPE_CIRCLE || source->type == SHAPE_CAPSULE;
  if ((source->type == SHAPE_RECT && !shape->parts[0].is_rect) || (was_round && shape->parts[0].radius == 0)) {
    shape->type = SHAPE_POLYGON;
  }
  return shape;
}
