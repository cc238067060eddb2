#include "geometry/separation.h"

#include "geometry/difference.h"

static Separation separation_from_corner(Vec corner, Vec offset) {
  Vec away = vec_sub(offset, corner);
  double distance = vec_length(away);
  return (Separation){distance, distance > 0 ? vec_divide(away, distance) : vec(-1, 0), false};
}

// For an offset within the outline: the way out through the preferred of the edges that are `height` away.
static Separation shallowest_face(const Part *a, const Part *b, Vec offset, double height) {
  Separation best = {height, vec(0, 1), false};
  for (Difference edge = difference_of(a, b); difference_next(&edge);) {
    if (difference_height(&edge, offset) < height - TINY || normal_preferred(best.normal, edge.normal)) continue;
    best.normal = edge.normal;
    best.on_face = difference_inset(&edge, offset) > FLUSH;
  }
  return best;
}

static Separation outline_separation(const Part *a, const Part *b, Vec offset, bool round) {
  double height = -INFINITY;
  Separation nearest = {INFINITY, vec(0, 0), false};
  for (Difference edge = difference_of(a, b); difference_next(&edge);) {
    double edge_height = difference_height(&edge, offset);
    height = greater(height, edge_height);
    if (edge_height < -TINY) continue;
    double inset = difference_inset(&edge, offset);
    Separation candidate = {edge_height, edge.normal, round || inset > FLUSH};
    if (inset < 0) {
      bool before_start = vec_dot(vec_turn(edge.normal), vec_sub(offset, edge.from)) < 0;
      candidate = separation_from_corner(before_start ? edge.from : edge.to, offset);
    }
    if (candidate.distance < nearest.distance) nearest = candidate;
  }
  return height < -TINY || nearest.distance <= TINY ? shallowest_face(a, b, offset, height) : nearest;
}

Separation parts_separation(const Part *a, const Part *b, Vec offset) {
  double radius = a->radius + b->radius;
  Separation separation = a->count == 1 && b->count == 1
                              ? separation_from_corner(vec_sub(b->points[0], a->points[0]), offset)
                              : outline_separation(a, b, offset, radius_is_round(radius));
  separation.distance -= radius;
  return separation;
}
