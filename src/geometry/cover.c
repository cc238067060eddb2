// Each part that touches the point covers an arc of the directions round it: half a turn on a face, less at a corner.
#include "geometry/cover.h"

#include "base/trig.h"
#include "geometry/separation.h"

// Arcs whose ends are closer than this, as pseudo-angles, join. It allows for rounding in the normals.
#define ARC_SLACK 1e-6
// A curve falls away from its tangent, so it leaves a chink beside whatever it touches. Its arc is narrowed by this
// angle at each end, which is well over ARC_SLACK.
#define CURVE_CHINK (16 * ARC_SLACK)
// A part counts from a little beyond FLUSH, or rounding could leave a point near a joint to neither side.
#define COVER_REACH (1.1 * FLUSH)
// Shorter edges get the leeway of one this long, which keeps that angle small.
#define SHORT_EDGE (100 * FLUSH)

// Adds an arc, merged with those that it meets. True once it is the whole turn.
static bool cover_arc(Cover *cover, double from, double to) {
  for (int i = cover->count - 1; i >= 0; i--) {
    if (cover->arcs[i].from > to + ARC_SLACK || cover->arcs[i].to < from - ARC_SLACK) continue;
    from = lesser(from, cover->arcs[i].from);
    to = greater(to, cover->arcs[i].to);
    cover->arcs[i] = cover->arcs[--cover->count];
  }
  if (cover->count < COVER_MAX_ARCS) {
    cover->arcs[cover->count].from = from;
    cover->arcs[cover->count++].to = to;
  }
  return from <= ARC_SLACK && to >= PSEUDO_TURN - ARC_SLACK;
}

// Whether the point, which touches the part, does so on this edge. Being on the edge's line is not enough: beside a
// nearly straight corner, it may also be on the line of an edge that is far away.
static bool edge_touches(const Part *part, int edge, Vec point) {
  Vec along = vec_turn(part->normals[edge]);
  Vec from_start = vec_sub(point, part->points[edge]);
  return vec_dot(part->normals[edge], from_start) >= -FLUSH && vec_dot(along, from_start) >= -FLUSH &&
         vec_dot(along, vec_sub(point, part->points[(edge + 1) % part->count])) <= FLUSH;
}

// The angle at which an edge would part from another by FLUSH over its length. A narrower crack is a joint.
static double edge_leeway(const Part *part, int edge) {
  return FLUSH / greater(vec_length(vec_sub(part->points[(edge + 1) % part->count], part->points[edge])), SHORT_EDGE);
}

PointPlace part_place_point(const Part *part, Vec point, TouchedFaces *faces) {
  Separation separation = parts_separation(point_part(), part, point);
  if (separation.distance < -FLUSH) return POINT_INSIDE;
  if (separation.distance > COVER_REACH) return POINT_OUTSIDE;
  if (part->count < 3 && part->radius <= FLUSH) return POINT_ON_LINE;

  *faces =
      (TouchedFaces){separation.normal, separation.normal, part->radius > 0 && !separation.on_face ? -CURVE_CHINK : 0};
  for (int i = 0, touching = 0; i < part->count && part->radius == 0; i++) {
    if (!edge_touches(part, i, point)) continue;
    faces->leeway = greater(faces->leeway, edge_leeway(part, i));
    if (touching++ == 0) faces->arriving = faces->leaving = part->normals[i];
    if (vec_cross(part->normals[i], faces->arriving) > 0) faces->arriving = part->normals[i];
    if (vec_cross(faces->leaving, part->normals[i]) > 0) faces->leaving = part->normals[i];
  }
  return POINT_ON_SURFACE;
}

bool cover_add(Cover *cover, const Part *part, Vec point) {
  TouchedFaces faces;
  PointPlace place = part_place_point(part, point, &faces);
  if (place != POINT_ON_SURFACE) return place == POINT_INSIDE;
  double from = pseudo_angle(vec_along(vec_turn(faces.leaving), faces.leaving, faces.leeway));
  double to = pseudo_angle(vec_along(vec_negate(vec_turn(faces.arriving)), faces.arriving, faces.leeway));
  if (from <= to) return cover_arc(cover, from, to);
  return cover_arc(cover, from, PSEUDO_TURN) || cover_arc(cover, 0, to);
}
