// Tries one route of push-out: how long it is, and whether another solid bars it.
//
// A wedged body has hundreds of routes, and nearly all fail for the same few reasons. So a route that fails leaves a
// dead end: a cone of directions that must fail in the same way, in which later routes are dropped unmeasured.
#include "motion/escape.h"

// Whether the route may lead through the obstacle: the mover is in it, or in another part of the same polygon. A
// polygon is one solid, and is in parts only because they must be convex.
static bool is_being_left(Mover *mover, const Obstacle *obstacle) {
  Vec offset = vec_sub(mover->position, obstacle->position);
  return obstacle->shape->type == SHAPE_POLYGON ? shapes_overlap(mover->shape, obstacle->shape, offset)
                                                : shape_overlaps_part(mover->shape, obstacle->part, offset);
}

// Whether the obstacle ends at a plane that the mover is behind, as the next tile of a wall does.
static bool continues_plane(ExitPlane plane, const Part *own, const Obstacle *obstacle, Vec offset) {
  return plane.depth > 0 && fabs(parts_reach(own, obstacle->part, offset, plane.normal) - plane.depth) <= FLUSH;
}

// A mover that leaves a wall and a floor at a slant may clip the next tile of either. That tile is no barrier, as long
// as the mover enters it from within the wall and ends clear of it.
static bool only_clips(const Route *route, const Part *own, const Obstacle *obstacle, Vec offset, Vec normal) {
  for (int i = 0; i < 2; i++) {
    if (vec_dot(normal, route->planes[i].normal) >= -TINY && continues_plane(route->planes[i], own, obstacle, offset))
      return !parts_overlap(own, obstacle->part, vec_along(offset, route->direction, route->distance));
  }
  return false;
}

static bool impact_bars_route(Mover *mover, const Route *route, const Part *own, const Obstacle *obstacle,
                              const Impact *impact) {
  if (obstacle_is_one_way(obstacle)) {
    return mover_is_met_by_face(mover, obstacle, impact->normal) ||
           mover_is_met_by_face(mover, obstacle, impact->second_normal);
  }
  // If both shapes are of one part, the impact already shows that the mover starts outside.
  if ((mover->shape->count > 1 || obstacle->shape->count > 1) && is_being_left(mover, obstacle)) return false;
  return !only_clips(route, own, obstacle, vec_sub(mover->position, obstacle->position), impact->normal);
}

static Barrier barrier_of(Mover *mover, const Route *route, const Obstacle *obstacle) {
  Vec motion = vec_scale(route->direction, route->distance);
  Vec offset = vec_sub(mover->position, obstacle->position);
  Box near = box_sweep(own_parts_near(obstacle, mover->position), vec_negate(motion));
  FOR_PARTS_IN(i, mover->shape, near) {
    const Part *own = &mover->shape->parts[i];
    Impact impact = {0};
    mover->space->tests++;
    if (!parts_sweep(own, obstacle->part, offset, motion, &impact) || impact.kind == IMPACT_INSIDE) continue;
    if (!impact_bars_route(mover, route, own, obstacle, &impact)) continue;
    if (!response_blocks(mover_response(mover, obstacle))) break;
    return (Barrier){*obstacle, own, impact.t * route->distance};
  }
  return (Barrier){.distance = INFINITY};
}

static Barrier first_barrier(Mover *mover, const Route *route) {
  ObstacleList *probed = &mover->space->probed;
  Vec motion = vec_scale(route->direction, route->distance);
  mover_need(mover, world_gather_along(mover->world, &mover->selection, mover_box(mover), motion, probed));
  Barrier first = {.distance = INFINITY};
  for (const Obstacle *obstacle = probed->items; obstacle != list_end(probed); obstacle++) {
    Barrier barrier = barrier_of(mover, route, obstacle);
    if (!barrier.own || barrier.distance > first.distance) continue;
    if (!first.own || barrier.distance < first.distance || obstacle_before(obstacle, &first.obstacle)) first = barrier;
  }
  return first;
}

// What has barred one route often bars the next, which is then known without a search of the world.
static Barrier find_barrier(Escape *escape, const Route *route) {
  for (int i = escape->barrier_count - 1; i >= 0; i--) {
    Barrier known = barrier_of(escape->mover, route, &escape->barriers[i].obstacle);
    if (!known.own) continue;
    if (known.own != escape->barriers[i].own) escape_add_barrier_planes(escape, &known);
    return known;
  }
  Barrier barrier = first_barrier(escape->mover, route);
  if (!barrier.own) return barrier;
  if (escape->barrier_count < MAX_BARRIERS) escape->barriers[escape->barrier_count++] = barrier;
  escape_add_barrier_planes(escape, &barrier);
  return barrier;
}

// How deep a part is in an obstacle, with the mover at that position; 0 or less if it is not in it. For sharp parts the
// nearest edge gives that, in half the time of their separation.
static double depth_at(const Part *own, const Obstacle *obstacle, Vec position) {
  Vec offset = vec_sub(position, obstacle->position);
  if (parts_are_sharp_quads(own, obstacle->part))
    return lesser(quad_least_depth(own, obstacle->part, offset),
                  quad_least_depth(obstacle->part, own, vec_negate(offset)));
  if (own->radius + obstacle->part->radius > 0 || own->count + obstacle->part->count <= 2)
    return -parts_separation(own, obstacle->part, offset).distance;
  double height = -INFINITY;
  for (Difference edge = difference_of(own, obstacle->part); difference_next(&edge);) {
    height = greater(height, difference_height(&edge, offset));
  }
  return -height;
}

// At `distance` along the route, the mover is still in the solid of that overlap, and in the barrier if there is one.
// The same is true anywhere within the lesser of those two depths of that spot, so for every route that passes there.
static void add_dead_end(Escape *escape, Vec direction, double distance, const Overlap *overlap, Barrier barrier) {
  if (escape->dead_end_count == MAX_DEAD_ENDS || !overlap || distance <= FLUSH) return;
  Vec spot = vec_along(escape->mover->position, direction, distance);
  double depth = depth_at(overlap->own, overlap->solid, spot);
  if (barrier.own) depth = lesser(depth, depth_at(barrier.own, &barrier.obstacle, spot));
  if (depth <= PROBE) return;
  // Two unit directions that are `chord` apart have this cosine.
  double chord = (depth - PROBE) / distance;
  escape->dead_ends[escape->dead_end_count++] = (DeadEnd){direction, 1 - chord * chord / 2, barrier};
}

// The cone is widest about halfway through the stretch on which the mover is in both solids.
static void add_barred_dead_end(Escape *escape, const Route *route, const Overlap *overlap, Barrier barrier) {
  // Whether a one-way obstacle bars a route depends on the face that is met.
  if (obstacle_is_one_way(&barrier.obstacle)) return;
  Vec offset = vec_sub(escape->mover->position, barrier.obstacle.position);
  double end =
      lesser(route->distance, parts_exit_distance(barrier.own, barrier.obstacle.part, offset, route->direction));
  add_dead_end(escape, route->direction, (barrier.distance + end) / 2, overlap, barrier);
}

// Whether the barrier is one that the route may only clip, which depends on where the route ends.
static bool may_clip(const Escape *escape, const Route *route, const Barrier *barrier) {
  Vec offset = vec_sub(escape->mover->position, barrier->obstacle.position);
  return continues_plane(route->planes[0], barrier->own, &barrier->obstacle, offset) ||
         continues_plane(route->planes[1], barrier->own, &barrier->obstacle, offset);
}

static bool is_in_dead_end(const Escape *escape, const Route *route) {
  for (const DeadEnd *end = escape->dead_ends; end < escape->dead_ends + escape->dead_end_count; end++) {
    if (vec_dot(route->direction, end->direction) > end->cosine &&
        !(end->barrier.own && may_clip(escape, route, &end->barrier)))
      return true;
  }
  return false;
}

// Lengthens the route until it has ended every overlap, or is too long. Returns the overlap that lasts longest.
static const Overlap *measure_route(const Escape *escape, Route *route) {
  const Mover *mover = escape->mover;
  Workspace *space = mover->space;
  const Overlap *last = NULL;
  for (const Overlap *overlap = space->overlaps.items; overlap != list_end(&space->overlaps); overlap++) {
    space->tests++;
    Vec offset = vec_sub(mover->position, overlap->solid->position);
    // Parts whose boxes have parted by the end of the route cannot lengthen it, and among many overlaps most have.
    Vec end = vec_along(offset, route->direction, route->distance);
    if (last && !vec_below(boxes_gap(overlap->own->box, overlap->solid->part->box, end), FLUSH)) continue;
    double distance = parts_exit_distance(overlap->own, overlap->solid->part, offset, route->direction);
    if (distance <= route->distance) continue;
    route->distance = distance;
    last = overlap;
    if (!route_beats_best(escape, route)) break;
  }
  return last;
}

// Two convex parts that have parted stay apart. With more parts, leaving one may mean entering the next.
static bool may_enter_again(const Mover *mover) {
  const ObstacleList *overlapped = &mover->space->overlapped;
  for (const Obstacle *solid = overlapped->items; solid != list_end(overlapped); solid++) {
    if (solid->shape->count > 1) return true;
  }
  return mover->shape->count > 1;
}

static void accept_route(Escape *escape, const Route *route) {
  Mover *mover = escape->mover;
  if (mover_keeps_side(mover, vec_along(mover->position, route->direction, route->distance))) escape->best = *route;
}

void escape_try_route(Escape *escape, Route route) {
  Mover *mover = escape->mover;
  if (tests_are_spent(mover) || is_in_dead_end(escape, &route)) return;
  const Overlap *last = measure_route(escape, &route);
  if (!route_beats_best(escape, &route)) {
    // Most searches end after a few routes along normals, and would gain nothing from dead ends.
    bool is_corner = !vec_equal(route.planes[0].normal, route.planes[1].normal);
    if (is_corner) add_dead_end(escape, route.direction, escape->best.distance, last, (Barrier){0});
    return;
  }
  Barrier barrier = find_barrier(escape, &route);
  // Marching is slow, and only makes the route longer. So it is left out when the route is sure to be barred.
  if (may_enter_again(mover) && (!barrier.own || may_clip(escape, &route, &barrier))) {
    double measured = route.distance;
    route.distance = mover_march(mover, route.direction, measured, escape->best.distance + TINY, is_being_left);
    if (!route_beats_best(escape, &route)) return;
    if (route.distance > measured) barrier = find_barrier(escape, &route);
  }
  if (barrier.own) {
    add_barred_dead_end(escape, &route, last, barrier);
  } else {
    accept_route(escape, &route);
  }
}

void escape_try_tunnel(Escape *escape, Route route) {
  route.distance = mover_march(escape->mover, route.direction, 0, escape->best.distance + TINY, NULL);
  if (route_beats_best(escape, &route)) accept_route(escape, &route);
}
