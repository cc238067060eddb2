// A ray against one part.
#ifndef THUD_GEOMETRY_RAY_H
#define THUD_GEOMETRY_RAY_H

#include "geometry/part.h"

typedef struct Ray {
  Vec origin, motion;
  Vec across; // the unit vector to its right
  double length;
} Ray;

// A part that only grazes the ray lies to one side of it. Two of those, on both sides at once, close it like a wall.
typedef enum Passage { PASSAGE_CLEAR, PASSAGE_THROUGH, PASSAGE_GRAZES_LEFT, PASSAGE_GRAZES_RIGHT } Passage;

// Where a ray meets a part. `leaves` is known only for a graze, and otherwise equals `enters`.
typedef struct RaySpan {
  double enters, leaves; // shares of the ray; the first is negative if it starts inside or alongside
  Vec normal;            // of the face that is turned to the ray
  Passage passage;
} RaySpan;

// The motion must be longer than FLUSH.
HOT Ray ray_from(Vec origin, Vec motion) {
  double length = vec_length(motion);
  return (Ray){origin, motion, vec_turn(vec_divide(motion, length)), length};
}

PRIVATE RaySpan ray_cross_part(const Ray *ray, const Part *part, Vec position);

// For a part that the ray's line is known to pass through. `offset` is the origin less the part's position.
PRIVATE RaySpan ray_enter_part(Vec offset, Vec motion, const Part *part);

// Whether `a` is a bare segment that lies along a face of `b`. If so, gives a point near each end of the shared
// stretch, relative to `b`. If that face is a joint, one of the two is strictly inside the shape that `b` belongs to.
PRIVATE bool segment_lies_along(const Part *a, const Part *b, Vec offset, Vec ends[2]);

#endif
