#include "geometry/cover.h"

#include "geometry/separation.h"

// Grows with the angle, as an arc tangent would, but in plain arithmetic.
static double direction_number(Vec direction) {
  double share = direction.x / (fabs(direction.x) + fabs(direction.y));
  return direction.y >= 0 ? 1 - share : 3 + share;
}

static bool cover_arc(Cover *cover, double from, double to) {
  for (int i = cover->count - 1; i >= 0; i--) {
    if (cover->arcs[i].from > to + FLUSH || cover->arcs[i].to < from - FLUSH) continue;
    from = lesser(from, cover->arcs[i].from);
    to = greater(to, cover->arcs[i].to);
    cover->arcs[i] = cover->arcs[--cover->count];
  }
  if (cover->count < COVER_MAX_ARCS) {
    cover->arcs[cover->count].from = from;
    cover->arcs[cover->count++].to = to;
  }
  return from <= FLUSH && to >= 4 - FLUSH;
}

// For a point that touches the part. Beside a nearly straight corner, it may be on the line of an edge far away.
static bool edge_touches(const Part *part, int edge, Vec point) {
  Vec along = vec_turn(part->normals[edge]);
  Vec from_start = vec_sub(point, part->points[edge]);
  return vec_dot(part->normals[edge], from_start) >= -FLUSH && vec_dot(along, from_start) >= -FLUSH &&
         vec_dot(along, vec_sub(point, part->points[(edge + 1) % part->count])) <= FLUSH;
}

// The angle at which an edge would part from another by FLUSH over its length. A narrower crack is a joint.
static double edge_leeway(const Part *part, int edge) {
  return FLUSH / greater(vec_length(vec_sub(part->points[(edge + 1) % part->count], part->points[edge])), 100 * FLUSH);
}

bool cover_add(Cover *cover, const Part *part, Vec point) {
  Separation separation = parts_separation(point_part(), part, point);
  if (separation.distance < -FLUSH) return true;
  // A little over FLUSH, or rounding could leave a point by a joint to neither side.
  if (separation.distance > 1.1 * FLUSH || (part->count < 3 && part->radius <= FLUSH)) return false;

  Vec arriving = separation.normal;
  Vec leaving = separation.normal;
  // A curve falls away from its tangent, so it leaves a chink beside whatever it touches.
  double leeway = part->radius > 0 && !separation.on_face ? -16 * FLUSH : 0;
  for (int i = 0, touching = 0; i < part->count && part->radius == 0; i++) {
    if (!edge_touches(part, i, point)) continue;
    leeway = greater(leeway, edge_leeway(part, i));
    if (touching++ == 0) arriving = leaving = part->normals[i];
    if (vec_cross(part->normals[i], arriving) > 0) arriving = part->normals[i];
    if (vec_cross(leaving, part->normals[i]) > 0) leaving = part->normals[i];
  }
  double from = direction_number(vec_along(vec_turn(leaving), leaving, leeway));
  double to = direction_number(vec_along(vec_negate(vec_turn(arriving)), arriving, leeway));
  if (from <= to) return cover_arc(cover, from, to);
  return cover_arc(cover, from, 4) || cover_arc(cover, 0, to);
}
