// Shapes made from other shapes.
#ifndef THUD_GEOMETRY_TRANSFORM_H
#define THUD_GEOMETRY_TRANSFORM_H

#include "geometry/shape.h"

// Applied in this order.
typedef struct Transform {
  Vec scale;
  Vec rotation; // cosine and sine
  Vec shift;
} Transform;

#define NO_TRANSFORM ((Transform){{1, 1}, {1, 0}, {0, 0}})

PRIVATE ShapeSize transformed_size(const Shape *source, Transform transform);
PRIVATE void shape_add_transformed(Shape *shape, const Shape *source, Transform transform);
PRIVATE Shape *shape_make_transformed(void *memory, const Shape *source, Transform transform);
// `rotation` is the cosine and sine. It needs as much memory as the source.
PRIVATE Shape *shape_make_turned(void *memory, const Shape *source, Vec rotation);

#endif
