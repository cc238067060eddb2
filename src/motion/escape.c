// The shortest way out of the solids that a mover starts in. It is measured out of all of them at once, since
// leaving one at a time would shove a sunken body along the floor.
#include "base/sort.h"
#include "geometry/difference.h"
#include "geometry/pair.h"
#include "motion/mover.h"

enum { HEAP = 32, OVERLAPPED_PLANES = 24, MAX_EXIT_PLANES = 40 };
// Shapes of thousands of parts, deep in each other, could be tried for minutes.
enum { ESCAPE_TESTS = 1 << 16, ESCAPE_TESTS_PER_SOLID = 16 };

// A face of a solid, and how far behind it the mover is. The way out lies straight through one, or where two meet.
typedef struct ExitPlane {
  Vec normal;
  double depth;
} ExitPlane;

typedef struct Route {
  Vec direction;
  double distance;
  ExitPlane planes[2];
} Route;

typedef struct Escape {
  Mover *mover;
  ExitPlane planes[MAX_EXIT_PLANES];
  int count, room;
  Route best; // until one is found, its distance is the limit and its direction zero
} Escape;

HOT bool exit_plane_before(const ExitPlane *a, const ExitPlane *b) {
  return fabs(a->depth - b->depth) > TINY ? a->depth < b->depth : normal_preferred(a->normal, b->normal);
}

DEFINE_SORT(sort_exit_planes, ExitPlane, exit_plane_before)

static void add_exit_plane(Escape *escape, ExitPlane plane) {
  if (fabs(plane.depth) > escape->best.distance + FLUSH) return;
  int deepest = 0;
  for (int i = 0; i < escape->count; i++) {
    const ExitPlane *known = &escape->planes[i];
    if (vec_alike(known->normal, plane.normal) && fabs(known->depth - plane.depth) <= ROUNDING_ERROR) return;
    if (exit_plane_before(&escape->planes[deepest], known)) deepest = i;
  }
  if (escape->count < escape->room) {
    escape->planes[escape->count++] = plane;
  } else if (escape->room == OVERLAPPED_PLANES && exit_plane_before(&plane, &escape->planes[deepest])) {
    escape->planes[deepest] = plane;
  }
}

static void add_exit_planes(Escape *escape, const Part *own, const Obstacle *obstacle) {
  Vec offset = vec_sub(escape->mover->position, obstacle->position);
  double radius = own->radius + obstacle->part->radius;
  if (radius > 0) {
    Separation nearest = parts_separation(own, obstacle->part, offset);
    add_exit_plane(escape, (ExitPlane){nearest.normal, -nearest.distance});
    // A round thing can be left in any direction, and the nearest may be barred.
    for (Side side = SIDE_LEFT; side < SIDE_NONE; side++) {
      add_exit_plane(escape,
                     (ExitPlane){side_direction(side), parts_reach(own, obstacle->part, offset, side_direction(side))});
    }
  }
  for (Difference edge = difference_of(own, obstacle->part); difference_next(&edge);) {
    add_exit_plane(escape, (ExitPlane){edge.normal, radius - difference_height(&edge, offset)});
  }
}

// Where the mover's own parts must lie to meet the obstacle from that position.
static Box own_parts_near(const Obstacle *obstacle, Vec position) {
  return box_grow(box_shift(obstacle->part->box, vec_sub(obstacle->position, position)), FLUSH);
}

HOT bool tests_are_spent(const Mover *mover) {
  return mover->space->last_test > 0 && mover->space->tests > mover->space->last_test;
}

static double distance_out(const Mover *mover, const Obstacle *obstacle, Vec position, Vec direction) {
  Vec offset = vec_sub(position, obstacle->position);
  Box near = own_parts_near(obstacle, position);
  double distance = 0;
  FOR_PARTS_IN(i, mover->shape, near) {
    const Part *own = &mover->shape->parts[i];
    mover->space->tests++;
    if (!parts_overlap(own, obstacle->part, offset)) continue;
    distance = greater(distance, -parts_line_entry(own, obstacle->part, offset, vec_negate(direction)).t);
  }
  return distance;
}

double mover_march(Mover *mover, Vec direction, double distance, double limit, Passable *passable) {
  ObstacleList *probed = &mover->space->probed;
  while (distance <= limit && !mover_failed(mover) && !tests_are_spent(mover)) {
    Vec position = vec_along(mover->position, direction, distance);
    Box box = box_shift(mover->shape->box, position);
    mover_need(mover, world_gather(mover->world, &mover->selection, box, probed));
    mover->space->tests += probed->count;
    double further = 0;
    for (size_t i = 0; i < probed->count; i++) {
      const Obstacle *obstacle = &probed->items[i];
      if (!mover_is_inside(mover, obstacle, position) || (passable && !passable(mover, obstacle))) continue;
      further = greater(further, distance_out(mover, obstacle, position, direction));
    }
    if (further <= HALF_FLUSH) return distance;
    distance += further;
  }
  return INFINITY;
}

// What holds the mover, and the rest of a polygon that does, whose parts are only how it is stored.
static bool is_being_left(Mover *mover, const Obstacle *obstacle) {
  Vec offset = vec_sub(mover->position, obstacle->position);
  return obstacle->shape->type == SHAPE_POLYGON ? shapes_overlap(mover->shape, obstacle->shape, offset)
                                                : shape_overlaps_part(mover->shape, obstacle->part, offset);
}

// Leaving a wall and a floor at a slant, a mover may pass a joint of that same wall.
static bool continues_face(const Route *route, const Part *own, const Obstacle *obstacle, Vec offset, Vec normal) {
  for (int i = 0; i < 2; i++) {
    ExitPlane plane = route->planes[i];
    if (vec_dot(normal, plane.normal) >= -TINY && plane.depth > 0 &&
        fabs(parts_reach(own, obstacle->part, offset, plane.normal) - plane.depth) <= FLUSH) {
      return true;
    }
  }
  return false;
}

static bool bars_route(Escape *escape, const Route *route, const Obstacle *obstacle) {
  Mover *mover = escape->mover;
  Vec motion = vec_scale(route->direction, route->distance);
  Vec offset = vec_sub(mover->position, obstacle->position);
  Box near = box_sweep(own_parts_near(obstacle, mover->position), vec_negate(motion));
  FOR_PARTS_IN(i, mover->shape, near) {
    const Part *own = &mover->shape->parts[i];
    Impact impact = {0};
    mover->space->tests++;
    if (!parts_sweep(own, obstacle->part, offset, motion, &impact) || impact.kind == IMPACT_INSIDE) continue;
    if (obstacle_is_one_way(obstacle)) {
      if (!mover_is_met_by_face(mover, obstacle, impact.normal) &&
          !mover_is_met_by_face(mover, obstacle, impact.second_normal))
        continue;
    } else if (is_being_left(mover, obstacle) || (continues_face(route, own, obstacle, offset, impact.normal) &&
                                                  !parts_overlap(own, obstacle->part, vec_add(offset, motion)))) {
      continue;
    }
    if (!response_blocks(mover_response(mover, obstacle))) return false;
    add_exit_planes(escape, own, obstacle);
    return true;
  }
  return false;
}

static bool route_is_clear(Escape *escape, const Route *route) {
  Mover *mover = escape->mover;
  ObstacleList *probed = &mover->space->probed;
  Vec motion = vec_scale(route->direction, route->distance);
  mover_need(mover, world_gather_along(mover->world, &mover->selection, mover_box(mover), motion, probed));
  obstacles_sort(probed);
  bool clear = true;
  for (size_t i = 0; i < probed->count; i++) {
    if (bars_route(escape, route, &probed->items[i])) clear = false;
  }
  return clear;
}

static bool keeps_side(Mover *mover, const Route *route) {
  return mover_keeps_side(mover, vec_along(mover->position, route->direction, route->distance));
}

static bool beats_best(const Escape *escape, const Route *route) {
  const Route *best = &escape->best;
  if (route->distance > best->distance + TINY) return false;
  return route->distance < best->distance - TINY || vec_is_zero(best->direction) ||
         normal_preferred(route->direction, best->direction);
}

// In a heap, most routes run into one of the few bodies round it, and that is known without measuring them against all.
static bool is_hemmed_in(Escape *escape, const Route *route) {
  const ObstacleList *neighbours = &escape->mover->space->neighbours;
  for (size_t i = 0; i < neighbours->count; i++) {
    if (bars_route(escape, route, &neighbours->items[i])) return true;
  }
  return false;
}

static void try_route(Escape *escape, Route route) {
  Mover *mover = escape->mover;
  if (tests_are_spent(mover)) return;
  const ObstacleList *overlapped = &mover->space->overlapped;
  for (size_t i = 0; i < overlapped->count && beats_best(escape, &route); i++) {
    if (i == HEAP && is_hemmed_in(escape, &route)) return;
    route.distance =
        greater(route.distance, distance_out(mover, &overlapped->items[i], mover->position, route.direction));
  }
  if (!beats_best(escape, &route)) return;
  route.distance = mover_march(mover, route.direction, route.distance, escape->best.distance + TINY, is_being_left);
  if (beats_best(escape, &route) && route_is_clear(escape, &route) && keeps_side(mover, &route)) escape->best = route;
}

static void try_between(Escape *escape, ExitPlane a, ExitPlane b) {
  double spread = vec_cross(a.normal, b.normal);
  if (fabs(spread) < FLUSH) return;
  // Unless both faces hold it there, one alone offers a shorter way.
  double cosine = vec_dot(a.normal, b.normal);
  if (a.depth <= b.depth * cosine || b.depth <= a.depth * cosine) return;
  Vec motion =
      vec_divide(vec_sub(vec_scale(vec_turn(a.normal), b.depth), vec_scale(vec_turn(b.normal), a.depth)), spread);
  if (vec_length(motion) > 2 * escape->best.distance || vec_length(motion) <= FLUSH) return;
  try_route(escape, (Route){vec_unit(motion), 0, {a, b}});
}

static bool is_first_of_its_direction(const Escape *escape, int index) {
  for (int i = 0; i < index; i++) {
    if (vec_alike(escape->planes[i].normal, escape->planes[index].normal)) return false;
  }
  return true;
}

static void find_overlapped(Escape *escape) {
  Mover *mover = escape->mover;
  ObstacleList *overlapped = &mover->space->overlapped;
  mover_need(mover, world_gather(mover->world, &mover->selection, mover_box(mover), overlapped));
  obstacles_sort(overlapped);
  size_t kept = 0;
  for (size_t i = 0; i < overlapped->count; i++) {
    Obstacle obstacle = overlapped->items[i];
    if (!mover_is_inside(mover, &obstacle, mover->position)) continue;
    overlapped->items[kept++] = obstacle;
    Box near = own_parts_near(&obstacle, mover->position);
    FOR_PARTS_IN(j, mover->shape, near) {
      const Part *own = &mover->shape->parts[j];
      if (parts_overlap(own, obstacle.part, vec_sub(mover->position, obstacle.position)))
        add_exit_planes(escape, own, &obstacle);
    }
  }
  overlapped->count = kept;
  sort_exit_planes(escape->planes, (size_t)escape->count);
}

// The contact with a solid that has been left along the route.
static Contact parting_contact(Mover *mover, const Route *route, const Obstacle *solid, Vec start) {
  const Part *own = shape_closest_part(mover->shape, solid->part, vec_sub(start, solid->position), 0).own;
  Vec offset = vec_sub(mover->position, solid->position);
  Vec normal = route->planes[0].normal;
  if (parts_reach(own, solid->part, offset, route->planes[1].normal) < parts_reach(own, solid->part, offset, normal)) {
    normal = route->planes[1].normal;
  }
  return (Contact){*solid, own, {0, normal, normal, IMPACT_FACE}, 0, mover_response(mover, solid)};
}

static void take_route(Mover *mover, const Route *route) {
  const ObstacleList *overlapped = &mover->space->overlapped;
  Vec start = mover->position;
  mover->position = vec_along(start, route->direction, route->distance);
  for (size_t i = 0; i < overlapped->count; i++) {
    Contact contact = parting_contact(mover, route, &overlapped->items[i], start);
    mover->position = snap_flush(contact.own, &contact.obstacle, contact.impact.normal, mover->position);
  }
  for (size_t i = 0; i < overlapped->count; i++) {
    Contact contact = parting_contact(mover, route, &overlapped->items[i], start);
    if (!response_blocks(contact.response)) continue;
    Hit *hit = mover_add_hit(mover, &contact, mover->position, 0,
                             vec_dot(vec_sub(mover->position, start), contact.impact.normal));
    // The move goes on from here, whatever the response.
    if (hit && hit->effect == EFFECT_STOP) hit->effect = EFFECT_SLIDE;
  }
}

static void find_neighbours(Mover *mover) {
  ObstacleList *neighbours = &mover->space->neighbours;
  Vec size = box_size(mover->shape->box);
  Box near = box_grow(mover_box(mover), greater(size.x, size.y));
  mover_need(mover, world_gather(mover->world, &mover->selection, near, neighbours));
  obstacles_sort(neighbours);
  size_t kept = 0;
  for (size_t i = 0; i < neighbours->count && kept < HEAP; i++) {
    if (!is_being_left(mover, &neighbours->items[i])) neighbours->items[kept++] = neighbours->items[i];
  }
  neighbours->count = kept;
}

static void find_way_out(Escape *escape, Mover *mover, double limit) {
  escape->mover = mover;
  escape->count = 0;
  escape->room = OVERLAPPED_PLANES;
  escape->best = (Route){.distance = limit};
  find_overlapped(escape);
  Workspace *space = mover->space;
  if (space->overlapped.count > HEAP) find_neighbours(mover);
  space->last_test = space->tests + ESCAPE_TESTS + (uint64_t)ESCAPE_TESTS_PER_SOLID * space->overlapped.count;
  // What bars a route adds its own faces, to be tried in turn.
  escape->room = MAX_EXIT_PLANES;
  int singles = 0;
  for (int i = 0; i < escape->count && !mover_failed(mover); i++) {
    for (; singles < escape->count; singles++) {
      ExitPlane plane = escape->planes[singles];
      if (is_first_of_its_direction(escape, singles)) try_route(escape, (Route){plane.normal, 0, {plane, plane}});
    }
    for (int j = 0; j < i; j++) try_between(escape, escape->planes[j], escape->planes[i]);
  }
  space->last_test = 0;
}

static bool finish_escape(Escape *escape) {
  if (vec_is_zero(escape->best.direction)) return escape->mover->space->overlapped.count == 0;
  take_route(escape->mover, &escape->best);
  return true;
}

bool mover_escape(Mover *mover) {
  Escape escape;
  Vec size = box_size(mover->shape->box);
  find_way_out(&escape, mover, greater(size.x, size.y));
  return finish_escape(&escape);
}

bool mover_escape_any_depth(Mover *mover) {
  Escape escape;
  find_way_out(&escape, mover, 3 * MAX_COORDINATE);
  // Buried among solids, it can only leave through them.
  int count = vec_is_zero(escape.best.direction) ? escape.count : 0;
  for (int i = 0; i < count; i++) {
    ExitPlane plane = escape.planes[i];
    if (!is_first_of_its_direction(&escape, i)) continue;
    Route route = {
        plane.normal, mover_march(mover, plane.normal, 0, escape.best.distance + TINY, NULL), {plane, plane}};
    if (beats_best(&escape, &route) && keeps_side(mover, &route)) escape.best = route;
  }
  return finish_escape(&escape);
}
