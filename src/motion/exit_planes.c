// Collects the planes through which push-out looks for a way.
#include "motion/escape.h"

typedef void PlaneHandler(Escape *escape, ExitPlane plane);

static inline bool exit_plane_before(const ExitPlane *a, const ExitPlane *b) {
  return fabs(a->depth - b->depth) > TINY ? a->depth < b->depth : normal_preferred(a->normal, b->normal);
}

static ExitPlane endless_plane(Vec normal, double depth) { return (ExitPlane){normal, depth, -INFINITY, INFINITY}; }

// Whether the plane is to be added: it is within reach, and new. Tiles in a row all have the same plane, and are
// merged.
static bool merge_or_admit(Escape *escape, ExitPlane plane) {
  if (fabs(plane.depth) > escape->best.distance + FLUSH) return false;
  for (ExitPlane *known = escape->planes; known < escape->planes + escape->plane_count; known++) {
    if (fabs(known->depth - plane.depth) > ROUNDING_ERROR || !vec_alike(known->normal, plane.normal)) continue;
    // Two faces on one plane suggest a row that goes on through tiles not met yet, so the plane loses its ends.
    if (known->from != plane.from) *known = endless_plane(known->normal, known->depth);
    return false;
  }
  return true;
}

static void append_plane(Escape *escape, ExitPlane plane) {
  if (escape->plane_count < MAX_EXIT_PLANES && merge_or_admit(escape, plane))
    escape->planes[escape->plane_count++] = plane;
}

// Keeps the planes in order of depth, and drops the deepest when there are too many.
static void insert_plane(Escape *escape, ExitPlane plane) {
  int place = escape->plane_count;
  bool is_full = place == MAX_OVERLAPPED_PLANES;
  if ((is_full && !exit_plane_before(&plane, &escape->planes[place - 1])) || !merge_or_admit(escape, plane)) return;
  if (is_full) {
    place--;
  } else {
    escape->plane_count++;
  }
  for (; place > 0 && exit_plane_before(&plane, &escape->planes[place - 1]); place--) {
    escape->planes[place] = escape->planes[place - 1];
  }
  escape->planes[place] = plane;
}

// The planes of two parts are the edges of their Minkowski difference.
static void visit_planes(Escape *escape, const Part *own, const Obstacle *obstacle, PlaneHandler *visit) {
  Vec offset = vec_sub(escape->mover->position, obstacle->position);
  double radius = own->radius + obstacle->part->radius;
  if (radius > 0) {
    // A curve has a plane in every direction. The nearest may be barred, so those of the four sides are taken too.
    Separation nearest = parts_separation(own, obstacle->part, offset);
    visit(escape, endless_plane(nearest.normal, -nearest.distance));
    for (Side side = SIDE_LEFT; side < SIDE_NONE; side++) {
      Vec normal = side_direction(side);
      visit(escape, endless_plane(normal, parts_reach(own, obstacle->part, offset, normal)));
    }
  }
  for (Difference edge = difference_of(own, obstacle->part); difference_next(&edge);) {
    ExitPlane plane = endless_plane(edge.normal, radius - difference_height(&edge, offset));
    // A rounded face has no sharp end, and its plane stands in for the curves beside it.
    if (radius == 0) {
      plane.from = vec_dot(vec_turn(edge.normal), vec_sub(edge.from, offset));
      plane.to = vec_dot(vec_turn(edge.normal), vec_sub(edge.to, offset));
    }
    visit(escape, plane);
  }
}

void escape_begin_planes(Escape *escape) {
  const Workspace *space = escape->mover->space;
  escape->plane_count = 0;
  for (const Overlap *overlap = space->overlaps.items; overlap != list_end(&space->overlaps); overlap++) {
    visit_planes(escape, overlap->own, overlap->solid, insert_plane);
  }
}

void escape_add_barrier_planes(Escape *escape, const Barrier *barrier) {
  if (escape->plane_count < MAX_EXIT_PLANES) visit_planes(escape, barrier->own, &barrier->obstacle, append_plane);
}
