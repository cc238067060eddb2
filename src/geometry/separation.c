// The distance of two parts is that of their offset from the outline of their Minkowski difference, less their radii.
#include "geometry/separation.h"

#include "geometry/difference.h"
#include "geometry/quad.h"

static Separation separation_from_corner(Vec corner, Vec offset) {
  Vec away = vec_sub(offset, corner);
  double distance = vec_length(away);
  return (Separation){distance, distance > 0 ? vec_divide(away, distance) : vec(-1, 0), false};
}

// For an offset within the outline: the shortest way out. `height` is that of the nearest edge, and normal_preferred
// settles a tie.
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

// The fast path for two rects that face each other along an axis. False when they lie corner to corner.
HOT bool rects_separation(Box minkowski, Vec offset, Separation *separation) {
  Vec before = vec_sub(minkowski.min, offset);
  Vec gap = vec_greater(before, vec_sub(offset, minkowski.max));
  if (lesser(gap.x, gap.y) >= -TINY) return false;
  double distance = greater(gap.x, gap.y);
  bool on_x = gap.x >= distance - TINY;
  double sign = (on_x ? before.x : before.y) >= distance - TINY ? -1 : 1;
  *separation = (Separation){distance, on_x ? vec(sign, 0) : vec(0, sign), (on_x ? gap.y : gap.x) < -FLUSH};
  return true;
}

Separation parts_separation(const Part *a, const Part *b, Vec given) {
  Vec offset = vec_received(given);
  Separation separation;
  if (a->is_rect && b->is_rect && rects_separation(parts_minkowski_box(a, b), offset, &separation)) return separation;
  double radius = a->radius + b->radius;
  separation = a->count == 1 && b->count == 1 ? separation_from_corner(vec_sub(b->points[0], a->points[0]), offset)
                                              : outline_separation(a, b, offset, radius_is_round(radius));
  separation.distance -= radius;
  return separation;
}

COLD bool hulls_overlap(const Part *a, const Part *b, Vec given) {
  Vec offset = vec_received(given);
  if (parts_are_sharp_quads(a, b)) {
    double gap = quads_gaps(a, b, offset, vec(0, 0)).at_start;
    if (gap_is_surely_clear(gap) || gap_is_surely_overlap(gap)) return gap_is_surely_overlap(gap);
  }
  return parts_separation(a, b, offset).distance < -FLUSH;
}
