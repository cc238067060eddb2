// Collects the planes through which push-out looks for a way.
#include "motion/escape.h"

typedef void PlaneHandler(Escape *escape, ExitPlane plane);

static inline bool exit_plane_before(const ExitPlane *a, const ExitPlane *b) {
  return fabs(a->depth - b->depth) > TINY ? a->depth < b->depth : normal_preferred(a->normal, b->normal);
}

// Whether the plane is within reach, and not known yet. Tiles in a row all have the same one.
static bool is_useful_plane(const Escape *escape, ExitPlane plane) {
  if (fabs(plane.depth) > escape->best.distance + FLUSH) return false;
  for (const ExitPlane *known = escape->planes; known < escape->planes + escape->plane_count; known++) {
    if (fabs(known->depth - plane.depth) <= ROUNDING_ERROR && vec_alike(known->normal, plane.normal)) return false;
  }
  return true;
}

static void append_plane(Escape *escape, ExitPlane plane) {
  if (escape->plane_count < MAX_EXIT_PLANES && is_useful_plane(escape, plane))
    escape->planes[escape->plane_count++] = plane;
}

// Keeps the planes in order of depth, and drops the deepest when there are too many.
static void insert_plane(Escape *escape, ExitPlane plane) {
  int place = escape->plane_count;
  bool is_full = place == MAX_OVERLAPPED_PLANES;
  if ((is_full && !exit_plane_before(&plane, &escape->planes[place - 1])) || !is_useful_plane(escape, plane)) return;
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
    visit(escape, (ExitPlane){nearest.normal, -nearest.distance});
    for (Side side = SIDE_LEFT; side < SIDE_NONE; side++) {
      Vec normal = side_direction(side);
      visit(escape, (ExitPlane){normal, parts_reach(own, obstacle->part, offset, normal)});
    }
  }
  for (Difference edge = difference_of(own, obstacle->part); difference_next(&edge);) {
    visit(escape, (ExitPlane){edge.normal, radius - difference_height(&edge, offset)});
  }
}

void escape_begin_planes(Escape *escape) {
  const Mover *mover = escape->mover;
  const Shape *shape = mover->shape;
  const ObstacleList *overlapped = &mover->space->overlapped;
  escape->plane_count = 0;
  for (const Obstacle *solid = overlapped->items; solid != list_end(overlapped); solid++) {
    Box near = own_parts_near(solid, mover->position);
    FOR_PARTS_IN(i, shape, near) {
      if (shape->count == 1 || parts_overlap(&shape->parts[i], solid->part, vec_sub(mover->position, solid->position)))
        visit_planes(escape, &shape->parts[i], solid, insert_plane);
    }
  }
}

void escape_add_barrier_planes(Escape *escape, const Barrier *barrier) {
  if (escape->plane_count < MAX_EXIT_PLANES) visit_planes(escape, barrier->own, &barrier->obstacle, append_plane);
}
