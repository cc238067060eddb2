// Walks the edges of the Minkowski difference of two parts: the outline of the offsets at which their points meet.
// Rounded by the sum of the radii, it turns every question about two parts into one about a point or a line.
#ifndef THUD_GEOMETRY_DIFFERENCE_H
#define THUD_GEOMETRY_DIFFERENCE_H

#include "geometry/part.h"

typedef struct Difference {
  const Part *a, *b;
  int a_point, b_point;
  int a_left, b_left; // edges not yet walked
  Vec from, to, normal;
} Difference;

// Stands before the first edge, with `to` at its start. Two circles have that point and no edge.
HOT Difference difference_of(const Part *a, const Part *b) {
  Vec start = vec_sub(b->points[0], a->points[a->greatest]);
  return (Difference){a,     b,     a->greatest, 0, a->count > 1 ? a->count : 0, b->count > 1 ? b->count : 0,
                      start, start, start};
}

// Positive when the next edge is that of `b`, negative when it is that of `a`, zero when they run as one.
HOT double difference_order(const Difference *edge) {
  if (edge->a_left == 0 || edge->b_left == 0) return edge->b_left - edge->a_left;
  // Each outline runs to the right and then back. Within such a half, the turn between normals gives the order.
  bool a_returns = edge->a_point < edge->a->greatest;
  bool b_returns = edge->b_point >= edge->b->greatest;
  if (a_returns != b_returns) return a_returns ? 1 : -1;
  Vec a_normal = vec_negate(edge->a->normals[edge->a_point]);
  Vec b_normal = edge->b->normals[edge->b_point];
  if (vec_dot(a_normal, b_normal) < 0) return b_returns ? b_normal.x - a_normal.x : a_normal.x - b_normal.x;
  return vec_cross(b_normal, a_normal);
}

HOT bool difference_next(Difference *edge) {
  if (edge->a_left + edge->b_left == 0) return false;
  double order = difference_order(edge);
  if (order <= 0) {
    edge->normal = vec_negate(edge->a->normals[edge->a_point]);
    if (++edge->a_point == edge->a->count) edge->a_point = 0;
    edge->a_left--;
  }
  if (order >= 0) {
    edge->normal = edge->b->normals[edge->b_point];
    if (++edge->b_point == edge->b->count) edge->b_point = 0;
    edge->b_left--;
  }
  edge->from = edge->to;
  edge->to = vec_sub(edge->b->points[edge->b_point], edge->a->points[edge->a_point]);
  return true;
}

// How far a point lies outside the edge's line.
static inline double difference_height(const Difference *edge, Vec point) {
  return vec_dot(edge->normal, vec_sub(point, edge->from));
}

// How far a point lies from the edge's nearer end, measured along it: negative past that end.
static inline double difference_inset(const Difference *edge, Vec point) {
  Vec along = vec_turn(edge->normal);
  return lesser(vec_dot(along, vec_sub(point, edge->from)), vec_dot(along, vec_sub(edge->to, point)));
}

// Radii this small round nothing that FLUSH could tell from a sharp corner.
static inline bool radius_is_round(double radius) { return radius > FLUSH; }

// Which of two equally good normals to report: the one nearer the X axis, then the one to the left or upward.
static inline bool normal_preferred(Vec normal, Vec other) {
  if (fabs(fabs(normal.x) - fabs(other.x)) > TINY) return fabs(normal.x) > fabs(other.x);
  return fabs(normal.x - other.x) > TINY ? normal.x < other.x : normal.y < other.y;
}

#endif
