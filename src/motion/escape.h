// What the files of push-out share. escape.c gives the method.
#ifndef THUD_MOTION_ESCAPE_H
#define THUD_MOTION_ESCAPE_H

#include "geometry/difference.h"
#include "geometry/pair.h"
#include "geometry/quad.h"
#include "motion/mover.h"

enum {
  MAX_EXIT_PLANES = 40,
  MAX_OVERLAPPED_PLANES = 24, // of those, so that there is room left for the planes of barriers
  MAX_DEAD_ENDS = 32,
  MAX_BARRIERS = 8,
};

// A face of a solid, and how far behind it the mover is. The depth is negative when the mover is in front.
typedef struct ExitPlane {
  Vec normal;
  double depth;
  double from, to; // the stretch that the face covers, measured from the mover along vec_turn(normal)
} ExitPlane;

// A straight way out: through the corner where two planes meet, or along the normal of one, which is then given twice.
typedef struct Route {
  Vec direction;
  double distance;
  ExitPlane planes[2];
} Route;

// One of the mover's parts, and a solid that it is in.
struct Overlap {
  const Part *own;
  const Obstacle *solid;
};

// A solid that the mover is not in, and that one of its parts would run into on a route.
typedef struct Barrier {
  Obstacle obstacle;
  const Part *own; // NULL when there is no barrier
  double distance;
} Barrier;

// A cone of directions in which every route is known to fail: by a barrier or, without one, by being too long.
typedef struct DeadEnd {
  Vec direction;
  double cosine; // of the angle from `direction` to the cone's edge
  Barrier barrier;
} DeadEnd;

// One search for a way out.
typedef struct Escape {
  Mover *mover;
  Route best; // until one is found, its direction is zero and its distance is the limit
  int64_t corner_tests_left;
  int normals_tried; // the planes before this index
  int plane_count, dead_end_count, barrier_count;
  ExitPlane planes[MAX_EXIT_PLANES];
  DeadEnd dead_ends[MAX_DEAD_ENDS];
  Barrier barriers[MAX_BARRIERS]; // the first that were met
} Escape;

// The box in which the mover's own parts must lie to meet the obstacle, with the mover at that position.
static inline Box own_parts_near(const Obstacle *obstacle, Vec position) {
  return box_grow(box_shift(obstacle->part->box, vec_sub(obstacle->position, position)), FLUSH);
}

// How far `a` must go along a unit direction to have passed through `b`. Only for a line that is known to meet it.
static inline double parts_exit_distance(const Part *a, const Part *b, Vec offset, Vec direction) {
  if (!(a->is_rect && b->is_rect) && parts_are_sharp_quads(a, b)) {
    return lesser(quad_exit_distance(a, b, offset, direction),
                  quad_exit_distance(b, a, vec_negate(offset), vec_negate(direction)));
  }
  return -parts_line_entry(a, b, offset, vec_negate(direction)).t;
}

static inline bool tests_are_spent(const Mover *mover) {
  return mover->space->last_test > 0 && mover->space->tests > mover->space->last_test;
}

// Whether the route is shorter than the best so far. Of two that are as long, normal_preferred chooses.
static inline bool route_beats_best(const Escape *escape, const Route *route) {
  const Route *best = &escape->best;
  if (route->distance > best->distance + TINY) return false;
  return route->distance < best->distance - TINY || vec_is_zero(best->direction) ||
         normal_preferred(route->direction, best->direction);
}

// exit_planes.c. Starts the planes with the shallowest of those of the `overlaps`, in order of depth.
PRIVATE void escape_begin_planes(Escape *escape);
// Adds those of a barrier after them, while there is room.
PRIVATE void escape_add_barrier_planes(Escape *escape, const Barrier *barrier);

// exit_route.c. Measures the route, and makes it the best if it is open and beats that.
PRIVATE void escape_try_route(Escape *escape, Route route);
// The same for a route that may lead through any solid.
PRIVATE void escape_try_tunnel(Escape *escape, Route route);

#endif
