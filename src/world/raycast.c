// Casts a ray at whatever a scan finds on its way, after the fast path for tiles where that applies.
#include "world/raycast.h"

#include "geometry/pair.h"
#include "world/ray_walk.h"

typedef struct Cast {
  Scan scan;
  World *world;
  Ray ray;
  RayKind kind;
  bool stands_still;
  bool failed;
} Cast;

HOT bool list_ray_hit(World *world, Vec origin, Vec motion, const Obstacle *obstacle, double t, Vec normal) {
  Hit *hit = list_add(&world->memory, &world->hits);
  if (!hit) return false;
  Vec point = snap_flush(point_part(), obstacle, normal, vec_along(origin, motion, t));
  *hit = (Hit){.target = obstacle->target,
               .t = t,
               .normal = normal,
               .position = point,
               .point = point,
               .tile = obstacle->tile,
               .side = side_pushed(normal),
               .listed = true};
  return true;
}

// What comes at the same instant as a hit is still of interest, since it may be the one that is listed.
static void shorten_cast(Cast *cast, double t) {
  cast->scan.reach = lesser(cast->scan.reach, t + FLUSH / cast->ray.length);
}

static void add_ray_hit(Cast *cast, const Obstacle *obstacle, double t, Vec normal) {
  if (!list_ray_hit(cast->world, cast->ray.origin, cast->ray.motion, obstacle, t, normal)) cast->failed = true;
  if (cast->kind != RAY_ALL) shorten_cast(cast, t);
}

static void ray_pinched(void *cast, const Graze *graze, double t, Vec normal) {
  add_ray_hit(cast, &graze->obstacle, t, normal);
}

bool ray_ignores_at(const Obstacle *obstacle, Vec point) {
  if (obstacle->target.body->flags & (BODY_TILES | BODY_BOUNDS)) return false;
  Vec inside = vec_sub(point, obstacle->position);
  return box_meets(box_grow(obstacle->shape->box, FLUSH), box_of_point(inside)) &&
         shape_touches_point(obstacle->shape, inside);
}

static bool blocks_ray(const Cast *cast, const Obstacle *obstacle, const RaySpan *crossing) {
  const Ray *ray = &cast->ray;
  bool from_outside = crossing->enters * ray->length >= -FLUSH;
  if (obstacle_is_one_way(obstacle) && !(from_outside && obstacle_reacts(obstacle, crossing->normal))) return false;
  return !ray_ignores_at(obstacle, ray->origin) &&
         !(cast->kind == RAY_SIGHT && ray_ignores_at(obstacle, vec_add(ray->origin, ray->motion)));
}

// At a corner, a one-way obstacle blocks by either face.
static void prefer_reacting_face(const Cast *cast, const Obstacle *obstacle, RaySpan *crossing) {
  const Part *part = obstacle->part;
  Vec point = vec_sub(vec_along(cast->ray.origin, cast->ray.motion, crossing->enters), obstacle->position);
  for (int i = 0; i < part->count && !obstacle_reacts(obstacle, crossing->normal); i++) {
    Vec normal = part->normals[i];
    if (vec_dot(normal, cast->ray.motion) < 0 && obstacle_reacts(obstacle, normal) &&
        vec_dot(normal, vec_sub(point, part->points[i])) - part->radius >= -FLUSH) {
      crossing->normal = normal;
    }
  }
}

static void visit_for_ray(Scan *scan, const Obstacle *obstacle) {
  Cast *cast = CONTAINER(Cast, scan, scan);
  bool only_blocking = cast->kind != RAY_ALL;
  if (only_blocking && obstacle->surface->sensor) return;
  RaySpan crossing = ray_cross_part(&cast->ray, obstacle->part, obstacle->position);
  if (crossing.passage == PASSAGE_CLEAR || crossing.enters > scan->reach) return;
  if (cast->stands_still && crossing.enters * cast->ray.length >= -FLUSH) return;
  if (obstacle_is_one_way(obstacle)) prefer_reacting_face(cast, obstacle, &crossing);
  if (only_blocking && !blocks_ray(cast, obstacle, &crossing)) return;
  if (crossing.passage == PASSAGE_THROUGH) {
    add_ray_hit(cast, obstacle, greater(crossing.enters, 0), crossing.normal);
    return;
  }
  Graze graze = {*obstacle, crossing, NULL, cast->ray, true};
  if (!grazes_add(&cast->world->grazes, &cast->world->memory, &graze, ray_pinched, cast)) cast->failed = true;
}

static bool hides_face(const Obstacle *grazed, const Hit *hit) {
  Vec offset = vec_sub(hit->point, grazed->position);
  return parts_reach(point_part(), grazed->part, offset, hit->normal) > PAST_FLUSH;
}

// A ray that meets a joint at a slant grazes one side and enters the other by a face that the first one hides. Such a
// hit takes the normal of the surface that the two have in common.
static void mend_joint_normals(const Cast *cast, const GrazeList *grazes) {
  HitList *hits = &cast->world->hits;
  for (const Graze *graze = grazes->items; graze != list_end(grazes); graze++) {
    for (Hit *hit = hits->items; hit != list_end(hits); hit++) {
      if (fabs(hit->t - graze->crossing.enters) * cast->ray.length > PAST_FLUSH) continue;
      if (!hides_face(&graze->obstacle, hit)) continue;
      hit->normal = graze->crossing.normal;
      hit->side = side_pushed(hit->normal);
    }
  }
}

// `tiles_done` says that the tile maps have been dealt with, and that the world's `hits` has their hit, if any.
static COLD bool scan_along_ray(World *world, const Selection *selection, Vec from, Vec motion, RayKind kind,
                                bool tiles_done) {
  // A ray of no length meets only what it starts in, and any short one finds that.
  bool stands_still = vec_dot(motion, motion) <= FLUSH * FLUSH;
  if (stands_still) motion = vec(PAST_FLUSH, 0);
  Scan scan = scan_of(selection, box_of_point(from), motion, visit_for_ray);
  Cast cast = {scan, world, ray_from(from, motion), kind, stands_still, false};

  grazes_clear(&world->grazes);
  if (tiles_done) {
    if (world->hits.count > 0) shorten_cast(&cast, world->hits.items[0].t);
    world_scan_bodies(world, &cast.scan);
  } else if (!world_scan(world, &cast.scan)) {
    return false;
  }
  if (cast.failed) return false;
  for (int side = 0; side < 2; side++) {
    if (world->grazes.sides[side].count > 0) mend_joint_normals(&cast, &world->grazes.sides[side]);
  }
  hits_arrange_listed(&world->hits, motion);
  return true;
}

// The world's tile map, when it has just one and the selection sees it.
static inline TileMap *sole_tilemap(const World *world, const Selection *selection) {
  Proxy *proxy = tree_sole_proxy(&world->maps);
  if (!proxy || selection->only || selection->shifts) return NULL;
  return selection_holds(selection, body_of_proxy(proxy)) ? tilemap_of(body_of_proxy(proxy)) : NULL;
}

HOT_DEFINITION bool world_raycast(World *world, const Selection *selection, Vec from, Vec to, RayKind kind) {
  Vec motion = vec_sub(to, from);
  world->version++;
  world->hits.count = 0;
  TileMap *map = kind == RAY_ALL || vec_dot(motion, motion) <= FLUSH ? NULL : sole_tilemap(world, selection);
  Obstacle obstacle;
  RaySpan crossing;
  RayWalk walk =
      map ? tilemap_walk_ray(map, selection->layers, from, motion, &obstacle, &crossing) : RAY_WALK_UNDECIDED;
  if (walk == RAY_WALK_UNDECIDED) return scan_along_ray(world, selection, from, motion, kind, false);

  double t = walk == RAY_WALK_BLOCKED ? greater(crossing.enters, 0) : 1;
  if (walk == RAY_WALK_BLOCKED && !list_ray_hit(world, from, motion, &obstacle, t, crossing.normal)) return false;
  if (!(world->bodies.groups & selection->layers)) return true;
  Box way = box_grow(box_sweep(box_of_point(from), vec_scale(motion, t)), PAST_FLUSH);
  return tree_is_clear(world_body_tree(world), way, selection->layers) ||
         scan_along_ray(world, selection, from, motion, kind, true);
}
