// Push-out: the shortest straight way out of the solids that a mover starts in. The way is measured out of all of them
// at once, since leaving one tile at a time would shove a sunken body along the floor.
//
// The shortest way leads straight through a face of some solid, or to a corner where two faces meet. So this collects
// the faces as exit planes (exit_planes.c), and tries the route along each normal and to each corner (exit_route.c).
// When another solid bars a route, its faces join the planes, since the way out may lead just past it.
#include "motion/escape.h"

// Limits on the tests of two parts. Shapes of many parts, deep in each other, could otherwise be tried for minutes.
enum {
  ESCAPE_TESTS = 1 << 16, // in the whole search
  CORNER_TESTS = 1 << 11, // of those, on routes to corners
  TESTS_PER_SOLID = 16,   // added to both for each solid that the mover is in
};

// Planes whose normals have a smaller sine than this are parallel, and have no corner.
#define PARALLEL_SINE 1e-6
// The planes of a curve are only tangents, so the way out toward their corner can be shorter than the way to it. A
// corner is tried if it is at most this many times as far as the best route so far.
#define CORNER_REACH 2
// No two positions are as far apart as this.
#define ANY_DISTANCE (3 * MAX_COORDINATE)

typedef enum CornerKind {
  CORNER_OF_FACES, // the two faces really meet
  // Only their planes do. The route toward such a corner is a guess, which may slip past a barrier and so improve on a
  // way that is known. These are many, and are not tried for a body that has shown no way out at all.
  CORNER_OF_PLANES,
} CornerKind;

// Fills `overlapped` with the solids that the mover is in.
static void find_overlapped(Mover *mover) {
  ObstacleList *overlapped = &mover->space->overlapped;
  mover_need(mover, world_gather(mover->world, &mover->selection, mover_box(mover), overlapped));
  size_t kept = 0;
  for (size_t i = 0; i < overlapped->count; i++) {
    if (mover_is_inside(mover, &overlapped->items[i], mover->position))
      overlapped->items[kept++] = overlapped->items[i];
  }
  overlapped->count = kept;
  obstacles_sort(overlapped);
}

// Fills `overlaps` with each pair of a part of the mover and one of those solids that it is in.
static void find_overlaps(Mover *mover) {
  Workspace *space = mover->space;
  const Shape *shape = mover->shape;
  space->overlaps.count = 0;
  for (const Obstacle *solid = space->overlapped.items; solid != list_end(&space->overlapped); solid++) {
    Vec offset = vec_sub(mover->position, solid->position);
    Box near = own_parts_near(solid, mover->position);
    FOR_PARTS_IN(i, shape, near) {
      if (shape->count > 1 && !parts_overlap(&shape->parts[i], solid->part, offset)) continue;
      Overlap *overlap = list_add(&mover->world->memory, &space->overlaps);
      mover_need(mover, overlap != NULL);
      if (overlap) *overlap = (Overlap){&shape->parts[i], solid};
    }
  }
}

static Route route_along_normal(ExitPlane plane) { return (Route){plane.normal, 0, {plane, plane}}; }

// Planes with the same normal share their route.
static bool is_first_with_its_normal(const Escape *escape, int index) {
  for (int i = 0; i < index; i++) {
    if (vec_alike(escape->planes[i].normal, escape->planes[index].normal)) return false;
  }
  return true;
}

// Whether the corner lies on the face itself, and not only on its plane.
static bool face_reaches(const ExitPlane *plane, Vec corner) {
  double along = vec_dot(vec_turn(plane->normal), corner);
  return along >= plane->from - PROBE && along <= plane->to + PROBE;
}

static bool has_found_route(const Escape *escape) { return !vec_is_zero(escape->best.direction); }

static void try_corner(Escape *escape, const ExitPlane *a, const ExitPlane *b, CornerKind kind) {
  // If going straight out through one plane clears the other too, that is shorter than the way to their corner.
  double cosine = vec_dot(a->normal, b->normal);
  if (a->depth <= b->depth * cosine || b->depth <= a->depth * cosine) return;
  double sine = vec_cross(a->normal, b->normal);
  if (fabs(sine) < PARALLEL_SINE) return;
  Vec corner =
      vec_divide(vec_sub(vec_scale(vec_turn(a->normal), b->depth), vec_scale(vec_turn(b->normal), a->depth)), sine);
  if (kind != (face_reaches(a, corner) && face_reaches(b, corner) ? CORNER_OF_FACES : CORNER_OF_PLANES)) return;
  double distance = vec_length(corner);
  if (distance <= FLUSH || distance > CORNER_REACH * escape->best.distance || escape->corner_tests_left <= 0) return;
  uint64_t tests = escape->mover->space->tests;
  escape_try_route(escape, (Route){vec_unit(corner), 0, {*a, *b}});
  escape->corner_tests_left -= (int64_t)(escape->mover->space->tests - tests);
}

// Trying a route may add planes. Their normals are tried before any more corners: a route along a normal is often the
// best, and a short best rules out most corners.
static void try_routes(Escape *escape, CornerKind kind) {
  const ExitPlane *planes = escape->planes;
  for (int i = 0; i < escape->plane_count && !mover_failed(escape->mover); i++) {
    for (; escape->normals_tried < escape->plane_count; escape->normals_tried++) {
      if (is_first_with_its_normal(escape, escape->normals_tried))
        escape_try_route(escape, route_along_normal(planes[escape->normals_tried]));
    }
    for (int j = 0; j < i; j++) try_corner(escape, &planes[j], &planes[i], kind);
  }
}

static void find_way_out(Escape *escape, Mover *mover, double limit) {
  Workspace *space = mover->space;
  escape->mover = mover;
  escape->best = (Route){.distance = limit};
  escape->normals_tried = escape->dead_end_count = escape->barrier_count = 0;
  find_overlapped(mover);
  find_overlaps(mover);
  escape_begin_planes(escape);
  uint32_t allowance = TESTS_PER_SOLID * (uint32_t)space->overlapped.count;
  space->last_test = space->tests + ESCAPE_TESTS + allowance;
  escape->corner_tests_left = (int64_t)CORNER_TESTS + allowance;
  try_routes(escape, CORNER_OF_FACES);
  if (has_found_route(escape) && escape->barrier_count > 0) try_routes(escape, CORNER_OF_PLANES);
  space->last_test = 0;
}

// The contact with a solid that the mover has left, coming from `start`. Its normal is that of whichever of the route's
// two planes the mover is now farther outside of.
static Contact parting_contact(Mover *mover, const Route *route, const Obstacle *solid, Vec start) {
  const Shape *shape = mover->shape;
  const Part *own =
      shape->count == 1 ? shape->parts : shape_closest_part(shape, solid->part, vec_sub(start, solid->position), 0).own;
  Vec offset = vec_sub(mover->position, solid->position);
  Vec normal = route->planes[0].normal;
  if (parts_reach(own, solid->part, offset, route->planes[1].normal) < parts_reach(own, solid->part, offset, normal)) {
    normal = route->planes[1].normal;
  }
  return (Contact){*solid, own, {0, normal, normal, IMPACT_FACE}, 0, mover_response(mover, solid)};
}

// Moves the mover, and lists a hit for each solid that it has left. The hits wait until the position is final.
static void take_route(Mover *mover, const Route *route) {
  const ObstacleList *overlapped = &mover->space->overlapped;
  Vec start = mover->position;
  mover->position = vec_along(start, route->direction, route->distance);
  for (const Obstacle *solid = overlapped->items; solid != list_end(overlapped); solid++) {
    Contact contact = parting_contact(mover, route, solid, start);
    mover->position = snap_flush(contact.own, solid, contact.impact.normal, mover->position);
  }
  for (const Obstacle *solid = overlapped->items; solid != list_end(overlapped); solid++) {
    Contact contact = parting_contact(mover, route, solid, start);
    if (!response_blocks(contact.response)) continue;
    mover_add_exit_hit(mover, &contact, vec_dot(vec_sub(mover->position, start), contact.impact.normal));
  }
}

// Takes the best route. Returns whether the mover is now free, as it also is if it was in no solid.
static bool finish_escape(Escape *escape) {
  if (!has_found_route(escape)) return escape->mover->space->overlapped.count == 0;
  take_route(escape->mover, &escape->best);
  return true;
}

bool mover_escape(Mover *mover) {
  Escape escape;
  find_way_out(&escape, mover, mover_longest_exit(mover));
  return finish_escape(&escape);
}

bool mover_escape_any_depth(Mover *mover) {
  Escape escape;
  find_way_out(&escape, mover, ANY_DISTANCE);
  if (has_found_route(&escape)) return finish_escape(&escape);
  // It is buried among solids, and can only leave through them.
  for (int i = 0; i < escape.plane_count; i++) {
    if (is_first_with_its_normal(&escape, i)) escape_try_tunnel(&escape, route_along_normal(escape.planes[i]));
  }
  return finish_escape(&escape);
}
