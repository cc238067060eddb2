// Finds the tile maps and bodies that a scan comes near, and turns the bodies into obstacles.
#include "base/sort.h"
#include "world/search.h"

COLD void emit_parts(Search *search, const Shape *shape, const Surface *surface, Vec position, Target target,
                     int tile) {
  Box near = box_shift(search->swept, vec_negate(position));
  FOR_PARTS_IN(i, shape, near) {
    if (!search_goes_on(search, target.body)) return;
    emit_part(search, &shape->parts[i], shape, surface, position, target, tile);
  }
}

HOT void emit_body(Search *search, Body *body, Vec position) {
  emit_shape(search, body->shape, &body->options->surface, position, (Target){body, 0, 0}, 0);
}

static void emit_shifted_body(Search *search, const Shift *shift) {
  if (selection_holds(search->scan->selection, shift->body) && search_goes_on(search, shift->body) &&
      box_meets(box_shift(shift->body->shape->box, shift->position), search->swept))
    emit_body(search, shift->body, shift->position);
}

// The tree has shifted bodies where they stood. Those that may now be in a box can be found there, by widening the box
// by the spread of the shifts. That pays when there are many, unless some went so far that it would find too much else.
static bool is_worth_searching_tree(const Search *search, const ShiftList *shifts) {
  Vec spread = box_size(shifts->spread);
  Vec size = box_size(search->swept);
  return shifts->count > FEW_SHIFTS && spread.x + spread.y <= 8 * (size.x + size.y);
}

static COLD void search_shifted_bodies(Search *search) {
  const Selection *selection = search->scan->selection;
  const ShiftList *shifts = selection->shifts;
  if (!is_worth_searching_tree(search, shifts)) {
    for (size_t i = 0; i < shifts->count; i++) {
      if (!shifts->items[i].replaced) emit_shifted_body(search, &shifts->items[i]);
    }
    return;
  }
  ProxyList *candidates = &search->world->candidates;
  size_t first = candidates->count;
  Box before = {vec_sub(search->box.min, shifts->spread.max), vec_sub(search->box.max, shifts->spread.min)};
  collect_candidates(search, world_body_tree(search->world), before, selection->layers);
  for (size_t i = first; i < candidates->count; i++) {
    const Shift *shift = shifts_find(shifts, body_of_proxy(candidates->items[i]));
    if (shift) emit_shifted_body(search, shift);
  }
  candidates->count = first;
}

// The tree has shifted bodies where they stood before the move, so what it says of them does not count.
static void drop_shifted_candidates(ProxyList *candidates, size_t first, const ShiftList *shifts) {
  size_t kept = first;
  for (size_t i = first; i < candidates->count; i++) {
    if (!shifts_find(shifts, body_of_proxy(candidates->items[i]))) candidates->items[kept++] = candidates->items[i];
  }
  candidates->count = kept;
}

static void search_family(Search *search, Body *top) {
  FOR_FAMILY(member, top) {
    if (member->order == search->scan->selection->ignored_order) continue;
    if (member->flags & BODY_TILES) {
      search_tilemap(search, tilemap_of(member));
    } else {
      emit_body(search, member, member->position);
    }
  }
}

typedef struct BodyCast {
  TreeCast cast;
  Search *search;
} BodyCast;

static double visit_cast_body(TreeCast *cast, Proxy *proxy) {
  Search *search = CONTAINER(BodyCast, cast, cast)->search;
  Body *body = body_of_proxy(proxy);
  if (selection_holds(search->scan->selection, body)) emit_body(search, body, body->position);
  return search->scan->reach;
}

// Near bodies come first, so that a ray or a long move that is stopped early never looks at the rest of its way.
static void search_bodies_along(Search *search) {
  const Scan *scan = search->scan;
  BodyCast cast = {{search->box, scan->motion, scan->selection->layers, visit_cast_body}, search};
  tree_cast(world_body_tree(search->world), &cast.cast, scan->reach);
}

HOT Search search_of(World *world, Scan *scan, ObstacleList *list) {
  Box box = box_grow(scan->box, FLUSH_MARGIN);
  return (Search){world, scan, list, box, box_sweep(box, scan->motion), false};
}

// It is inlined for a list and for visits, which drops the tests that tell the two apart.
HOT bool run_search(World *world, Scan *scan, ObstacleList *list) {
  const Selection *selection = scan->selection;
  Search search = search_of(world, scan, list);
  if (selection->only) {
    search_family(&search, selection->only);
    return !search.failed;
  }

  ProxyList *candidates = &world->candidates;
  size_t first = candidates->count;
  Proxy *sole_map = tree_sole_proxy(&world->maps);
  if (sole_map) {
    if (selection_holds(selection, body_of_proxy(sole_map)))
      search_tilemap(&search, tilemap_of(body_of_proxy(sole_map)));
  } else if (world->maps.groups != 0) {
    // The tree knows only a map's own layer, and its tiles may be on others.
    collect_candidates(&search, &world->maps, search.box, ALL_LAYERS);
  }
  bool wants_bodies = (world->bodies.groups & selection->layers) && !selection->tiles_only;
  bool any_shifted = selection->shifts && selection->shifts->count > 0;
  bool in_order = !list && !any_shifted && !vec_is_zero(scan->motion);
  if (wants_bodies && !in_order) collect_candidates(&search, world_body_tree(world), search.box, selection->layers);
  if (any_shifted) drop_shifted_candidates(candidates, first, selection->shifts);
  for (size_t i = first; i < candidates->count; i++) {
    Body *body = body_of_proxy(candidates->items[i]);
    if (!selection_holds(selection, body) || !search_goes_on(&search, body)) continue;
    if (body->flags & BODY_TILES) {
      search_tilemap(&search, tilemap_of(body));
    } else {
      emit_body(&search, body, body->position);
    }
  }
  ASSERT(candidates->count >= first);
  candidates->count = first;
  if (wants_bodies && in_order) search_bodies_along(&search);
  if (any_shifted) search_shifted_bodies(&search);
  return !search.failed;
}

bool world_scan(World *world, Scan *scan) { return run_search(world, scan, NULL); }

void world_scan_bodies(World *world, Scan *scan) {
  ASSERT(!scan->selection->only && !scan->selection->shifts);
  Search search = search_of(world, scan, NULL);
  search_bodies_along(&search);
}

HOT bool gather(World *world, const Selection *selection, Box box, Vec motion, ObstacleList *obstacles) {
  Scan scan = scan_of(selection, box, motion, NULL);
  obstacles->count = 0;
  return run_search(world, &scan, obstacles);
}

bool world_gather(World *world, const Selection *selection, Box box, ObstacleList *obstacles) {
  return gather(world, selection, box, vec(0, 0), obstacles);
}

bool world_gather_along(World *world, const Selection *selection, Box box, Vec motion, ObstacleList *obstacles) {
  return gather(world, selection, box, motion, obstacles);
}

DEFINE_SORT(sort_obstacles, Obstacle, obstacle_before)

void obstacles_sort(ObstacleList *obstacles) { sort_obstacles(obstacles->items, obstacles->count); }
