// Which bodies are at a point or overlap a shape, and the hits of a shape at rest.
#include "world/query.h"

#include "geometry/cover.h"
#include "geometry/pair.h"

typedef struct Query {
  Scan scan;
  World *world;
  const Shape *shape;
  Vec position;
  bool failed;
} Query;

static inline Query query_of(World *world, const Selection *selection, const Shape *shape, Vec position,
                             void (*visit)(Scan *, const Obstacle *)) {
  Box box = shape ? box_shift(shape->box, position) : box_of_point(position);
  world->version++;
  return (Query){scan_of(selection, box, vec(0, 0), visit), world, shape, position, false};
}

static inline void query_found(Query *query, Body *body) {
  query->scan.done = body;
  if (!found_add(query->world, &query->world->found, body)) query->failed = true;
}

static bool find_bodies(Query *query) {
  World *world = query->world;
  world->found.count = 0;
  if (!world_scan(world, &query->scan) || query->failed) return false;
  found_sort(world, &world->found);
  return true;
}

// Pushes a whole tree on the world's stack of candidates.
static bool collect_everything(World *world, const Tree *tree, uint64_t layers) {
  Box everywhere = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
  return tree_collect(tree, &world->memory, everywhere, vec(0, 0), layers, &world->candidates);
}

bool world_find_all(World *world, Mask mask) {
  ProxyList *candidates = &world->candidates;
  size_t first = candidates->count;
  world->version++;
  world->found.count = 0;
  bool ok =
      collect_everything(world, &world->maps, mask.layers) && collect_everything(world, &world->bodies, mask.layers);
  for (size_t i = first; ok && i < candidates->count; i++) {
    Body *body = body_of_proxy(candidates->items[i]);
    if (mask_holds(mask, body)) ok = found_add(world, &world->found, body);
  }
  candidates->count = first;
  found_sort(world, &world->found);
  return ok;
}

bool world_find_by_bounds(World *world, Box box) {
  ProxyList *candidates = &world->candidates;
  size_t first = candidates->count;
  world->version++;
  world->found.count = 0;
  bool ok = tree_collect(world_body_tree(world), &world->memory, box, vec(0, 0), ALL_LAYERS, candidates);
  for (size_t i = first; ok && i < candidates->count; i++) {
    Body *body = body_of_proxy(candidates->items[i]);
    if (box_meets(body_box(body), box)) ok = found_add(world, &world->found, body);
  }
  candidates->count = first;
  found_sort(world, &world->found);
  return ok;
}

typedef struct PointQuery {
  Query query;
  const Body *covering; // the body whose parts `cover` has been given
  Cover cover;
} PointQuery;

static void visit_for_point(Scan *scan, const Obstacle *obstacle) {
  PointQuery *point = CONTAINER(PointQuery, query.scan, scan);
  if (point->covering != obstacle->target.body) point->cover.count = 0;
  point->covering = obstacle->target.body;
  if (cover_add(&point->cover, obstacle->part, vec_sub(point->query.position, obstacle->position))) {
    query_found(&point->query, obstacle->target.body);
  }
}

bool world_find_at_point(World *world, const Selection *selection, Vec point) {
  PointQuery query;
  query.query = query_of(world, selection, NULL, point, visit_for_point);
  query.covering = NULL;
  return find_bodies(&query.query);
}

static void visit_for_own_point(Scan *scan, const Obstacle *obstacle) {
  PointQuery *point = CONTAINER(PointQuery, query.scan, scan);
  if (obstacle->target.body != point->covering) return;
  if (cover_add(&point->cover, obstacle->part, vec_sub(point->query.position, obstacle->position))) scan->reach = -1;
}

static bool body_covers_point(Query *query, const Body *body, Vec point) {
  PointQuery inner;
  inner.query = query_of(query->world, query->scan.selection, NULL, point, visit_for_own_point);
  inner.covering = body;
  inner.cover.count = 0;
  if (!world_scan(query->world, &inner.query.scan)) query->failed = true;
  return inner.query.scan.reach < 0;
}

// A bare segment that lies in a joint penetrates no one part, and overlaps the whole all the same. The obstacle's
// joints may be with other tiles, so the world is asked about them.
static COLD bool meets_in_joint(Query *query, const Obstacle *obstacle, Vec offset) {
  if (segment_in_joint(obstacle->part, query->shape, vec_negate(offset))) return true;
  Box near = box_grow(box_shift(obstacle->part->box, vec_negate(offset)), FLUSH);
  FOR_PARTS_IN(i, query->shape, near) {
    Vec ends[2];
    if (!segment_lies_along(&query->shape->parts[i], obstacle->part, offset, ends)) continue;
    for (int end = 0; end < 2; end++) {
      if (body_covers_point(query, obstacle->target.body, vec_add(obstacle->position, ends[end]))) return true;
    }
  }
  return false;
}

static inline bool query_overlaps(Query *query, const Obstacle *obstacle) {
  const Shape *shape = query->shape;
  Vec offset = vec_sub(query->position, obstacle->position);
  return shape_overlaps_part(shape, obstacle->part, offset) ||
         ((shape->has_bare_segment || shape->count > 1) && meets_in_joint(query, obstacle, offset));
}

static void visit_for_overlap(Scan *scan, const Obstacle *obstacle) {
  Query *query = CONTAINER(Query, scan, scan);
  if (query_overlaps(query, obstacle)) query_found(query, obstacle->target.body);
}

static COLD bool find_overlapping_tilemaps(World *world, Selection selection, const Shape *shape, Vec position) {
  selection.tiles_only = true;
  Query query = query_of(world, &selection, shape, position, visit_for_overlap);
  return world_scan(world, &query.scan) && !query.failed;
}

// Kept out of line, so that the loop over rects stays short.
static COLD bool any_shapes_overlap(const Shape *a, const Shape *b, Vec offset) { return shapes_overlap(a, b, offset); }

// This goes to the tree itself and not through world_scan: testing a body whole is quicker than a visit for each part.
HOT bool find_overlapping_bodies(World *world, const Selection *selection, const Shape *shape, Vec position) {
  ProxyList *candidates = &world->candidates;
  size_t first = candidates->count;
  Box box = box_grow(box_shift(shape->box, position), FLUSH_MARGIN);
  bool ok = tree_collect(world_body_tree(world), &world->memory, box, vec(0, 0), selection->layers, candidates) &&
            list_reserve(&world->memory, &world->found, candidates->count - first);
  size_t count = 0;
  // Without these copies, the compiler would read each again after every store to `found`.
  const uint64_t layers = selection->layers;
  const Box own = shape->box;
  const bool is_rect = shape->is_rect;
  Found *found = world->found.items;
  Proxy *const *near = candidates->items;
  for (size_t i = first, end = ok ? candidates->count : first; i < end; i++) {
    Body *body = body_of_proxy(near[i]);
    if (!(layers >> body->proxy.group & 1) || !selection_holds(selection, body)) continue;
    Vec offset = vec_sub(position, body->position);
    if (is_rect && body->shape->is_rect ? boxes_overlap(own, body->shape->box, offset)
                                        : any_shapes_overlap(shape, body->shape, offset)) {
      found[count++] = (Found){body->order, body};
    }
  }
  world->found.count = count;
  candidates->count = first;
  return ok;
}

HOT_DEFINITION bool world_find_unsorted(World *world, const Selection *selection, const Shape *shape, Vec position) {
  world->version++;
  return find_overlapping_bodies(world, selection, shape, position) &&
         (world->maps.groups == 0 || find_overlapping_tilemaps(world, *selection, shape, position));
}

HOT_DEFINITION bool world_find_overlapping(World *world, const Selection *selection, const Shape *shape, Vec position) {
  if (!world_find_unsorted(world, selection, shape, position)) return false;
  found_sort(world, &world->found);
  return true;
}

void hit_at_rest(Hit *hit, const Shape *shape, Vec position, const Obstacle *obstacle) {
  Vec offset = vec_sub(position, obstacle->position);
  ClosestParts deepest = shape_closest_part(shape, obstacle->part, offset, PAST_FLUSH);
  if (!deepest.own) deepest = shape_closest_part(shape, obstacle->part, offset, INFINITY);
  hit_on(hit, deepest.own, position, obstacle, deepest.separation.normal);
  hit->t = 0;
  hit->overlap = greater(-deepest.separation.distance, 0);
  // The box round bounds, or round the outside of a map, covers the whole world. There the box of the one wall counts.
  bool surrounds = obstacle->tile == 0 && (obstacle->target.body->flags & (BODY_BOUNDS | BODY_TILES));
  hit->box_overlap = box_overlap(box_shift(shape->box, offset), surrounds ? obstacle->part->box : obstacle->shape->box);
}

static void visit_for_hit(Scan *scan, const Obstacle *obstacle) {
  Query *query = CONTAINER(Query, scan, scan);
  if (!query_overlaps(query, obstacle)) return;
  Hit *hit = list_add(&query->world->memory, &query->world->hits);
  if (!hit) {
    query->failed = true;
    return;
  }
  hit_at_rest(hit, query->shape, query->position, obstacle);
}

bool world_collide(World *world, const Selection *selection, const Shape *shape, Vec position) {
  Query query = query_of(world, selection, shape, position, visit_for_hit);
  world->hits.count = 0;
  if (!world_scan(world, &query.scan) || query.failed) return false;
  hits_arrange_listed(&world->hits, vec(0, 0));
  return true;
}
