// Whether obstacles together enclose a shape. A convex part lies within an area if it overlaps the area and the area's
// outline does not cut through it. That outline is made of the obstacles' edges, but for the stretches where another
// obstacle lies just beyond the edge.
#include "react/enclosure.h"

#include "base/trig.h"
#include "geometry/separation.h"
#include "geometry/sweep.h"

// Where several obstacles share the work, a curve is taken as its tangents, this many to a whole turn.
enum { CURVE_TANGENTS = 64 };

typedef struct Enclosure {
  const Obstacle *obstacles, *end;
  const Part *part;
  Vec position;
} Enclosure;

static bool obstacle_holds_part(const Obstacle *obstacle, const Part *part, Vec position) {
  Vec offset = vec_sub(position, obstacle->position);
  if (!box_holds(box_grow(obstacle->part->box, FLUSH), box_shift(part->box, offset))) return false;
  for (int i = 0; i < part->count && !obstacle->part->is_rect; i++) {
    Vec point = vec_add(offset, part->points[i]);
    if (parts_separation(point_part(), obstacle->part, point).distance > FLUSH - part->radius) return false;
  }
  return true;
}

// The distances along a line between which it is in the obstacle. False when it passes by.
static bool find_chord(const Obstacle *obstacle, Vec origin, Vec direction, double *enters, double *leaves) {
  const Part *part = obstacle->part;
  Vec offset = vec_sub(origin, obstacle->position);
  double left = INFINITY;
  double right = -INFINITY;
  for (int i = 0; i < part->count; i++) {
    double beside = vec_cross(direction, vec_sub(part->points[i], offset));
    left = lesser(left, beside - part->radius);
    right = greater(right, beside + part->radius);
  }
  if (left >= 0 || right <= 0) return false;
  *enters = parts_line_entry(point_part(), part, offset, direction).t;
  *leaves = -parts_line_entry(point_part(), part, offset, vec_negate(direction)).t;
  return *enters < *leaves;
}

static bool stretch_cuts_part(const Enclosure *enclosure, Vec from, Vec to) {
  Vec points[4] = {vec_sub(from, enclosure->position), vec_sub(to, enclosure->position)};
  Box box = box_union(box_of_point(points[0]), box_of_point(points[1]));
  if (!box_meets(box, enclosure->part->box)) return false;
  Part stretch;
  part_init(&stretch, points, 2, 0);
  return parts_overlap(enclosure->part, &stretch, vec(0, 0));
}

// Whether a stretch of this edge belongs to the outline and cuts the part. It walks along a line just outside the edge,
// skips what other obstacles cover, and tests the rest. `normal` points outward.
static bool outline_cuts_on_edge(const Enclosure *enclosure, Vec from, Vec to, Vec normal) {
  const double gap = PAST_FLUSH;
  Vec direction = vec_turn(normal);
  double length = vec_dot(vec_sub(to, from), direction);
  if (length <= gap || !stretch_cuts_part(enclosure, from, to)) return false;
  Vec beyond = vec_along(from, normal, FLUSH_MARGIN);
  Box near = box_grow(box_union(box_of_point(from), box_of_point(to)), gap);
  for (double at = 0; at < length - gap;) {
    double covered = at;
    double resumes = length;
    for (const Obstacle *other = enclosure->obstacles; other < enclosure->end; other++) {
      double enters = 0;
      double leaves = 0;
      if (!box_meets(near, box_shift(other->part->box, other->position))) continue;
      if (!find_chord(other, beyond, direction, &enters, &leaves)) continue;
      if (enters <= at + gap) {
        covered = greater(covered, leaves);
      } else {
        resumes = lesser(resumes, enters);
      }
    }
    if (covered == at &&
        stretch_cuts_part(enclosure, vec_along(from, direction, at), vec_along(from, direction, resumes))) {
      return true;
    }
    at = covered > at ? covered : resumes;
  }
  return false;
}

// The same for the curve round a point, clockwise from one normal to another that is at most half a turn on.
static bool outline_cuts_on_curve(const Enclosure *enclosure, Vec center, double radius, Vec normal, Vec last) {
  Vec step = direction_of_angle(4 * QUARTER_TURN / CURVE_TANGENTS);
  for (bool ends = false; !ends;) {
    ends = vec_dot(normal, last) >= step.x - TINY;
    Vec next = ends ? last : vec_along(vec_scale(normal, step.x), vec_turn(normal), step.y);
    Vec corner = vec_along(center, vec_add(normal, next), radius / (1 + vec_dot(normal, next)));
    if (outline_cuts_on_edge(enclosure, vec_along(center, normal, radius), corner, normal) ||
        outline_cuts_on_edge(enclosure, corner, vec_along(center, next, radius), next)) {
      return true;
    }
    normal = next;
  }
  return false;
}

static bool outline_cuts_on_obstacle(const Enclosure *enclosure, const Obstacle *obstacle) {
  const Part *part = obstacle->part;
  double radius = part->radius;
  if (part->count == 1) {
    Vec center = vec_add(obstacle->position, part->points[0]);
    return outline_cuts_on_curve(enclosure, center, radius, vec(1, 0), vec(-1, 0)) ||
           outline_cuts_on_curve(enclosure, center, radius, vec(-1, 0), vec(1, 0));
  }
  for (int i = 0; i < part->count; i++) {
    int next = (i + 1) % part->count;
    Vec normal = part->normals[i];
    Vec from = vec_add(obstacle->position, part->points[i]);
    Vec to = vec_add(obstacle->position, part->points[next]);
    if (outline_cuts_on_edge(enclosure, vec_along(from, normal, radius), vec_along(to, normal, radius), normal) ||
        (radius > 0 && outline_cuts_on_curve(enclosure, to, radius, normal, part->normals[next]))) {
      return true;
    }
  }
  return false;
}

static bool encloses_part(const Enclosure *enclosure) {
  bool overlaps = false;
  for (const Obstacle *other = enclosure->obstacles; other < enclosure->end; other++) {
    if (part_is_bare_segment(other->part)) continue;
    if (obstacle_holds_part(other, enclosure->part, enclosure->position)) return true;
    overlaps = overlaps || parts_overlap(enclosure->part, other->part, vec_sub(enclosure->position, other->position));
  }
  if (!overlaps || enclosure->end - enclosure->obstacles == 1) return false;
  for (const Obstacle *other = enclosure->obstacles; other < enclosure->end; other++) {
    if (outline_cuts_on_obstacle(enclosure, other)) return false;
  }
  return true;
}

bool obstacles_enclose(const Obstacle *obstacles, size_t count, const Shape *shape, Vec position) {
  if (count == 0) return false;
  for (int i = 0; i < shape->count; i++) {
    if (!encloses_part(&(Enclosure){obstacles, obstacles + count, &shape->parts[i], position})) return false;
  }
  return true;
}
