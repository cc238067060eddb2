// A ray's line passes through a part if the part reaches more than FLUSH to both sides of it. If the part only touches
// the line from one side, the ray grazes it.
#include "geometry/ray.h"

#include "geometry/sweep.h"

// Half the standoff that parallel_sweep leaves between two segments.
#define SEGMENT_SIDE_MARGIN (HALF_FLUSH / 2)

static const RaySpan no_span = {0, 0, {0, 0}, PASSAGE_CLEAR};

// The stretch of the ray along which the part touches it. `away` is the unit vector from the ray toward the part.
static COLD RaySpan graze_part(const Ray *ray, const Part *part, Vec offset, Vec away, Passage passage) {
  Vec direction = vec_divide(ray->motion, ray->length);
  double from = INFINITY;
  double to = -INFINITY;
  int first = 0;
  for (int i = 0; i < part->count; i++) {
    Vec point = vec_sub(part->points[i], offset);
    if (vec_dot(point, away) - part->radius > FLUSH) continue;
    double along = vec_dot(point, direction);
    if (along < from) first = i;
    from = lesser(from, along);
    to = greater(to, along);
  }
  if (from >= ray->length - FLUSH || to < -FLUSH) return no_span;

  Vec normal = vec_negate(direction);
  if (part->radius == 0) {
    Vec leaving = part->normals[first];
    Vec arriving = part->normals[(first + part->count - 1) % part->count];
    Vec facing = vec_dot(leaving, direction) < vec_dot(arriving, direction) ? leaving : arriving;
    if (vec_dot(facing, direction) < -TINY) normal = facing;
  }
  return (RaySpan){from / ray->length, to / ray->length, normal, passage};
}

HOT_DEFINITION RaySpan ray_enter_part(Vec offset, Vec motion, const Part *part) {
  Impact entry = parts_line_entry(point_part(), part, offset, motion);
  double speed = -vec_dot(entry.normal, motion);
  if (entry.kind == IMPACT_NONE || (1 - entry.t) * speed <= FLUSH) return no_span;
  // The ray starts on or past the entry, and misses the part if it has also reached the exit.
  if (entry.t * speed <= FLUSH) {
    Impact exit = parts_line_entry(point_part(), part, offset, vec_negate(motion));
    if (-exit.t * vec_dot(exit.normal, motion) <= FLUSH) return no_span;
  }
  return (RaySpan){entry.t, entry.t, entry.normal, PASSAGE_THROUGH};
}

RaySpan ray_cross_part(const Ray *ray, const Part *part, Vec position) {
  Vec offset = vec_sub(ray->origin, position);
  double left = INFINITY;
  double right = -INFINITY;
  for (int i = 0; i < part->count; i++) {
    double beside = vec_dot(vec_sub(part->points[i], offset), ray->across);
    left = lesser(left, beside - part->radius);
    right = greater(right, beside + part->radius);
  }
  // A segment that lies along the ray has no width. It is to one side only if it stands off from the ray, as it does
  // from a parallel segment that has come to rest on it.
  double margin = right - left < ROUNDING_ERROR ? SEGMENT_SIDE_MARGIN : FLUSH;
  bool lies_left = left < -margin;
  bool lies_right = right > margin;
  if (left > FLUSH || right < -FLUSH || (!lies_left && !lies_right)) return no_span;
  if (!lies_left) return graze_part(ray, part, offset, ray->across, PASSAGE_GRAZES_RIGHT);
  if (!lies_right) return graze_part(ray, part, offset, vec_negate(ray->across), PASSAGE_GRAZES_LEFT);

  return ray_enter_part(offset, ray->motion, part);
}

bool segment_lies_along(const Part *a, const Part *b, Vec offset, Vec ends[2]) {
  if (!part_is_bare_segment(a)) return false;
  Ray ray = ray_from(vec_add(offset, a->points[0]), vec_sub(a->points[1], a->points[0]));
  RaySpan span = ray_cross_part(&ray, b, vec(0, 0));
  double inset = PAST_FLUSH / ray.length;
  double from = greater(span.enters, 0) + inset;
  double to = lesser(span.leaves, 1) - inset;
  ends[0] = vec_along(ray.origin, ray.motion, from);
  ends[1] = vec_along(ray.origin, ray.motion, to);
  return from < to;
}
