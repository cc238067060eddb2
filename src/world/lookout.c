// Finds the tiles and bodies under a short motion, and takes the worst of what each makes of it.
#include "world/lookout.h"

static bool lookout_add_map(Lookout *lookout, const Body *body) {
  const TileMap *map = tilemap_of(body);
  if (!(map->layers & lookout->selection.layers) || !selection_holds(&lookout->selection, body)) return true;
  if (!map->is_within_cells || lookout->map_count == LOOKOUT_MAPS) return false;
  Box cells = {{0, 0}, vec_scale(vec(map->columns, map->rows), 1 - TINY)};
  lookout->maps[lookout->map_count++] = (LookoutMap){map, body->position, map->per_unit, cells};
  return true;
}

void lookout_begin(Lookout *lookout, World *world, const Selection *selection) {
  ASSERT(!selection->only && !selection->shifts);
  lookout->world = world;
  lookout->selection = *selection;
  lookout->map_count = 0;
  lookout->has_bodies = (world->bodies.groups & selection->layers) && !selection->tiles_only;
  ProxyList *maps = &world->candidates;
  size_t first = maps->count;
  // A tree branches only when it has many.
  Box everywhere = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
  lookout->scans =
      world->maps.root.branch || !tree_collect(&world->maps, &world->memory, everywhere, vec(0, 0), ALL_LAYERS, maps);
  for (size_t i = first; i < maps->count && !lookout->scans; i++)
    lookout->scans = !lookout_add_map(lookout, body_of_proxy(maps->items[i]));
  maps->count = first;
}

typedef struct Look {
  Scan scan;
  const RoundedBox *own;
  Vec from, motion;
  WayCheck worst;
} Look;

HOT void look_at_part(Look *look, const Part *part, const Surface *surface, Vec position) {
  if (surface->sensor) return;
  WayCheck check = part_check_way(*look->own, part, vec_sub(look->from, position), look->motion);
  if (check == WAY_BLOCKED && surface->sides != ALL_SIDES) check = WAY_UNSURE;
  look->worst = check > look->worst ? check : look->worst;
}

static void visit_for_look(Scan *scan, const Obstacle *obstacle) {
  look_at_part(CONTAINER(Look, scan, scan), obstacle->part, obstacle->surface, obstacle->position);
}

static COLD WayCheck lookout_scan(const Lookout *lookout, Look *look, Box way) {
  look->scan = scan_of(&lookout->selection, way, vec(0, 0), visit_for_look);
  return world_scan(lookout->world, &look->scan) ? look->worst : WAY_UNSURE;
}

static COLD WayCheck lookout_scan_bodies(const Lookout *lookout, Look *look, Box way) {
  World *world = lookout->world;
  ProxyList *found = &world->candidates;
  size_t first = found->count;
  if (!tree_collect(world_body_tree(world), &world->memory, way, vec(0, 0), lookout->selection.layers, found))
    look->worst = WAY_UNSURE;
  for (size_t i = first; i < found->count; i++) {
    const Body *body = body_of_proxy(found->items[i]);
    if (!(lookout->selection.layers & layer_bit(body->proxy.group)) || !selection_holds(&lookout->selection, body))
      continue;
    Box near = box_shift(way, vec_negate(body->position));
    FOR_PARTS_IN(part, body->shape, near)
    look_at_part(look, &body->shape->parts[part], &body->options->surface, body->position);
  }
  found->count = first;
  return look->worst;
}

// The box is in cells, and lies within the map.
static void look_at_cells(Look *look, const TileMap *map, uint64_t layers, Box cells) {
  for (int32_t row = (int32_t)cells.min.y; row <= (int32_t)cells.max.y; row++) {
    const uint16_t *line = map->cells + (size_t)row * (size_t)map->columns;
    for (int32_t col = (int32_t)cells.min.x; col <= (int32_t)cells.max.x; col++) {
      if (!tilemap_may_hold(map, line[col])) continue;
      const TileKind *kind = tilemap_kind(map, line[col]);
      if (!kind->shape || !(layers & layer_bit(kind->surface.layer))) continue;
      for (int i = 0; i < kind->shape->count; i++)
        look_at_part(look, &kind->shape->parts[i], &kind->surface, tilemap_cell_corner(map, col, row));
    }
  }
}

// A box that covers two cells each way at most is the rule. Reading its four corners takes no loop to mispredict.
HOT bool cells_are_plainly_empty(const TileMap *map, Box cells) {
  size_t left = (uint32_t)(int32_t)cells.min.x, right = (uint32_t)(int32_t)cells.max.x;
  size_t top = (uint32_t)(int32_t)cells.min.y, bottom = (uint32_t)(int32_t)cells.max.y;
  const uint16_t *upper = map->cells + top * (size_t)map->columns, *lower = map->cells + bottom * (size_t)map->columns;
  int filled = tilemap_may_hold(map, upper[left]) + tilemap_may_hold(map, upper[right]) +
               tilemap_may_hold(map, lower[left]) + tilemap_may_hold(map, lower[right]);
  return (((right - left) | (bottom - top)) >> 1 | (size_t)filled) == 0;
}

HOT Box lookout_cells(const LookoutMap *view, Box box) {
  return (Box){vec_times(vec_sub(box.min, view->origin), view->per_unit),
               vec_times(vec_sub(box.max, view->origin), view->per_unit)};
}

// What the shape is only flush with does not block it, so this is a little smaller than all that it sweeps over.
HOT Box lookout_way(const RoundedBox *own, Vec from, Vec motion) {
  double rim = own->radius - ROUNDING_ERROR;
  Vec reach = vec_greater(vec_add(own->half, vec(rim, rim)), vec(0, 0)), to = vec_add(from, motion);
  return (Box){vec_sub(vec_lesser(from, to), reach), vec_add(vec_greater(from, to), reach)};
}

static COLD WayCheck lookout_look_closely(const Lookout *lookout, Look *look) {
  Box way = lookout_way(look->own, look->from, look->motion);
  if (lookout->scans) return lookout_scan(lookout, look, way);
  for (const LookoutMap *view = lookout->maps; view < lookout->maps + lookout->map_count; view++) {
    Box cells = lookout_cells(view, way);
    if (box_holds(view->cells, cells))
      look_at_cells(look, view->map, lookout->selection.layers, cells);
    else if (view->map->outside || box_meets(box_grow(view->cells, 1), cells))
      return lookout_scan(lookout, look, way);
  }
  return lookout->has_bodies && look->worst != WAY_BLOCKED ? lookout_scan_bodies(lookout, look, way) : look->worst;
}

HOT_DEFINITION WayCheck lookout_check_way(const Lookout *lookout, const RoundedBox *own, Vec from, Vec motion) {
  Box way = lookout_way(own, from, motion);
  bool is_clear = !(lookout->scans | lookout->has_bodies);
  for (const LookoutMap *view = lookout->maps; is_clear && view < lookout->maps + lookout->map_count; view++) {
    Box cells = lookout_cells(view, way);
    is_clear = box_holds(view->cells, cells) && cells_are_plainly_empty(view->map, cells);
  }
  if (is_clear) return WAY_CLEAR;
  Look look;
  look.own = own;
  look.from = from;
  look.motion = motion;
  look.worst = WAY_CLEAR;
  return lookout_look_closely(lookout, &look);
}

HOT_DEFINITION void lookout_prefetch(const Lookout *lookout, Vec point) {
  if (lookout->map_count == 0) return;
  const LookoutMap *view = lookout->maps;
  // A shape that is about as large as a tile lies in the two rows nearest to its centre.
  Vec cell = lookout_cells(view, box_of_point(point)).min;
  Box rows = {{cell.x, cell.y - 0.5}, {cell.x, cell.y + 0.5}};
  if (!box_holds(view->cells, rows)) return;
  const uint16_t *column = view->map->cells + (int32_t)cell.x;
  PREFETCH(column + (size_t)(int32_t)rows.min.y * (size_t)view->map->columns);
  PREFETCH(column + (size_t)(int32_t)rows.max.y * (size_t)view->map->columns);
}
