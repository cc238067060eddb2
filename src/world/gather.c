#include "world/gather.h"

#include "base/sort.h"
#include "world/tilemap.h"

// A scan on its way. With a list, obstacles are written straight into it and not visited.
typedef struct Search {
  World *world;
  Scan *scan;
  ObstacleList *list;
  Box box;   // the scan's, widened to find what is only flush
  Box swept; // over the whole motion
  bool failed;
} Search;

HOT bool search_goes_on(const Search *search, const Body *body) {
  return search->list || (search->scan->reach >= 0 && search->scan->done != body);
}

HOT void emit_part(Search *search, const Part *part, const Shape *shape, const Surface *surface, Vec position,
                   Target target, int tile) {
  Obstacle visited;
  Obstacle *obstacle = search->list ? list_add(&search->world->memory, search->list) : &visited;
  if (!obstacle) {
    search->failed = true;
    return;
  }
  obstacle->part = part;
  obstacle->shape = shape;
  obstacle->surface = surface;
  obstacle->position = position;
  obstacle->target.body = target.body;
  obstacle->target.col = target.col;
  obstacle->target.row = target.row;
  obstacle->tile = (uint16_t)tile;
  if (!search->list) search->scan->visit(search->scan, obstacle);
}

static COLD void emit_parts(Search *search, const Shape *shape, const Surface *surface, Vec position, Target target,
                            int tile) {
  Box near = box_shift(search->swept, vec_negate(position));
  FOR_PARTS_IN(i, shape, near) {
    if (!search_goes_on(search, target.body)) return;
    emit_part(search, &shape->parts[i], shape, surface, position, target, tile);
  }
}

HOT void emit_shape(Search *search, const Shape *shape, const Surface *surface, Vec position, Target target, int tile) {
  if (!(search->scan->selection->layers & layer_bit(surface->layer))) return;
  if (shape->count == 1) {
    emit_part(search, shape->parts, shape, surface, position, target, tile);
  } else {
    emit_parts(search, shape, surface, position, target, tile);
  }
}

HOT void emit_tile(Search *search, TileMap *map, int32_t col, int32_t row, int index, bool sprawling) {
  const TileKind *kind = tilemap_kind(map, index);
  if (!kind->shape || kind->sprawls != sprawling) return;
  Target target = {map->body, col + 1, row + 1};
  emit_shape(search, kind->shape, &kind->surface, tilemap_cell_corner(map, col, row), target, index);
}

// The box of the search, in cells, widened by what tiles reach past their own.
HOT Box box_in_cells(const TileMap *map, Box box) {
  Vec min = vec_sub(vec_sub(box.min, map->body->position), map->overhang.max);
  Vec max = vec_sub(vec_sub(box.max, map->body->position), map->overhang.min);
  return (Box){vec_times(min, map->per_unit), vec_times(max, map->per_unit)};
}

// The cells from `first` to `last` that a stretch covers, of `count`. There are none when `first` is the greater.
typedef struct Span {
  int32_t first, last;
} Span;

// The columns and rows that a box, in cells, covers.
HOT void spans_of(Box box, int32_t columns, int32_t rows, Span *across, Span *down) {
  Vec size = vec(columns, rows);
  Vec first = vec_lesser(vec_greater(box.min, vec(0, 0)), size);
  // One too many, so that cutting off the fraction rounds down just before the map too.
  Vec end = vec_lesser(vec_greater(vec_add(box.max, vec(1, 1)), vec(0, 0)), size);
  *across = (Span){(int32_t)first.x, (int32_t)end.x - 1};
  *down = (Span){(int32_t)first.y, (int32_t)end.y - 1};
}

HOT void search_cells_in_box(Search *search, TileMap *map) {
  Span cols;
  Span rows;
  spans_of(box_in_cells(map, search->swept), map->columns, map->rows, &cols, &rows);
  for (int32_t row = rows.first; row <= rows.last; row++) {
    const uint16_t *line = map->cells + (size_t)row * (size_t)map->columns;
    for (int32_t col = cols.first; col <= cols.last; col++) {
      if (!tilemap_may_hold(map, line[col])) continue;
      emit_tile(search, map, col, row, line[col], false);
      if (!search_goes_on(search, map->body)) return;
    }
  }
}

// A tile map seen along a motion: x is the axis on which it crosses the most cells, and the cells of one x a strip.
typedef struct Strips {
  bool are_rows;
  Box box;
  Vec motion;
  int32_t count, length;
  size_t stride, cell_stride;
} Strips;

HOT Vec vec_swap(Vec a) { return vec(a.y, a.x); }

HOT Strips strips_along(const TileMap *map, Box box, Vec motion) {
  box = box_in_cells(map, box);
  motion = vec_times(motion, map->per_unit);
  size_t columns = (size_t)map->columns;
  if (fabs(motion.x) >= fabs(motion.y)) return (Strips){false, box, motion, map->columns, map->rows, 1, columns};
  return (Strips){true, {vec_swap(box.min), vec_swap(box.max)}, vec_swap(motion), map->rows, map->columns, columns, 1};
}

// Where a box lies across the strips that it sweeps over, in cells with this many binary places: adding whole numbers
// keeps the walk over empty cells short.
enum { BAND_PLACES = 32 };

typedef struct Band {
  int64_t low, high, slope;
} Band;

// Beyond the limit, no walk over a map could bring a place back into it.
HOT int64_t band_number(double cells) {
  return (int64_t)(lesser(greater(cells, -1e9), 1e9) * ((int64_t)1 << BAND_PLACES));
}

HOT Band band_at(const Strips *strips, int32_t strip, int32_t step, int32_t count) {
  Box box = strips->box;
  double slope = strips->motion.y / strips->motion.x;
  double enters = (strip - box.max.x) * slope;
  double leaves = (strip + 1 - box.min.x) * slope;
  // Each step may round by one place.
  return (Band){band_number(box.min.y + lesser(enters, leaves)) - count - 1,
                band_number(box.max.y + greater(enters, leaves)) + count + 1, band_number(slope * step)};
}

static void emit_strip(Search *search, TileMap *map, const Strips *strips, int32_t strip, Band band, Span across) {
  const uint16_t *line = map->cells + (size_t)strip * strips->stride;
  int64_t first = band.low < 0 ? 0 : band.low >> BAND_PLACES;
  int64_t last = band.high < 0 ? -1 : band.high >> BAND_PLACES;
  last = last < across.last ? last : across.last;
  for (int32_t cell = (int32_t)(first > across.first ? first : across.first); cell <= last; cell++) {
    int index = line[(size_t)cell * strips->cell_stride];
    if (!tilemap_may_hold(map, (uint32_t)index)) continue;
    emit_tile(search, map, strips->are_rows ? cell : strip, strips->are_rows ? strip : cell, index, false);
    if (!search_goes_on(search, map->body)) return;
  }
}

// In the direction of the motion, so that a visit which lowers the reach ends the walk early.
static void search_cells_along(Search *search, TileMap *map) {
  const Strips strips = strips_along(map, search->box, search->scan->motion);
  Span along;
  Span across;
  spans_of(box_sweep(strips.box, strips.motion), strips.count, strips.length, &along, &across);
  if (along.first > along.last || across.first > across.last) return;

  bool backward = strips.motion.x < 0;
  int32_t step = backward ? -1 : 1;
  int32_t first = backward ? along.last : along.first;
  int32_t count = along.last - along.first + 1;
  Band band = band_at(&strips, first, step, count);
  const uint16_t *cells = map->cells;
  for (int32_t done = 0, strip = first; done < count;
       done++, strip += step, band.low += band.slope, band.high += band.slope) {
    // A ray covers two cells of a strip as a rule, and reading both spares a branch that cannot be predicted.
    uint64_t low = (uint64_t)band.low >> BAND_PLACES;
    uint64_t high = (uint64_t)band.high >> BAND_PLACES;
    if (high < (uint64_t)strips.length && high - low < 2) {
      const uint16_t *line = cells + (size_t)strip * strips.stride;
      int holding = tilemap_may_hold(map, line[low * strips.cell_stride]) +
                    tilemap_may_hold(map, line[high * strips.cell_stride]);
      if (holding == 0) continue;
    }
    if (band.slope < 0 ? band.high < 0 : band.low >= (int64_t)strips.length << BAND_PLACES) return;
    emit_strip(search, map, &strips, strip, band, across);
    if (!search_goes_on(search, map->body)) return;
    double leading = (backward ? strips.box.min.x - 1 : strips.box.max.x) + strips.motion.x * search->scan->reach;
    count = (int32_t)lesser(greater((leading - first) * step + 1, 0), count);
  }
}

// Pushes candidates on the world's stack, from which the caller pops them.
HOT void collect_candidates(Search *search, const Tree *tree, Box box, uint64_t groups) {
  World *world = search->world;
  if (!tree_collect(tree, &world->memory, box, search->scan->motion, groups, &world->candidates)) search->failed = true;
}

static COLD void search_sprawling_tiles(Search *search, TileMap *map) {
  ProxyList *candidates = &search->world->candidates;
  size_t first = candidates->count;
  collect_candidates(search, &map->sprawling, box_shift(search->box, vec_negate(map->body->position)), ALL_LAYERS);
  for (size_t i = first; i < candidates->count && search_goes_on(search, map->body); i++) {
    int32_t cell = (int32_t)candidates->items[i]->id;
    emit_tile(search, map, cell % map->columns, cell / map->columns, map->cells[cell], true);
  }
  candidates->count = first;
}

HOT void search_tilemap(Search *search, TileMap *map) {
  if (!(map->layers & search->scan->selection->layers)) return;
  if (fabs(search->scan->motion.x) + fabs(search->scan->motion.y) <= TINY) {
    search_cells_in_box(search, map);
  } else {
    search_cells_along(search, map);
  }
  if (map->sprawling.groups != 0) search_sprawling_tiles(search, map);
  if (map->outside && !box_holds(body_box(map->body), search->swept)) {
    emit_shape(search, map->outside, &map->body->options->surface, map->body->position, (Target){map->body, 0, 0}, 0);
  }
}

Shift *shifts_find(const ShiftList *shifts, const Body *body) {
  for (size_t i = shifts ? shifts->count : 0; i-- > 0;) {
    if (shifts->items[i].body == body) return &shifts->items[i];
  }
  return NULL;
}

HOT void emit_body(Search *search, Body *body, Vec position) {
  emit_shape(search, body->shape, &body->options->surface, position, (Target){body, 0, 0}, 0);
}

static COLD void search_shifted_bodies(Search *search) {
  const Selection *selection = search->scan->selection;
  for (size_t i = 0; i < selection->shifts->count; i++) {
    Shift shift = selection->shifts->items[i];
    if (shift.replaced || !selection_holds(selection, shift.body) || !search_goes_on(search, shift.body)) continue;
    if (box_meets(box_shift(shift.body->shape->box, shift.position), search->swept)) {
      emit_body(search, shift.body, shift.position);
    }
  }
}

// The tree has them where they stood.
static COLD void drop_shifted_candidates(ProxyList *candidates, size_t first, const ShiftList *shifts) {
  for (size_t i = 0; i < shifts->count; i++) shifts->items[i].body->marked = true;
  size_t kept = first;
  for (size_t i = first; i < candidates->count; i++) {
    if (!body_of_proxy(candidates->items[i])->marked) candidates->items[kept++] = candidates->items[i];
  }
  candidates->count = kept;
  for (size_t i = 0; i < shifts->count; i++) shifts->items[i].body->marked = false;
}

HOT bool run_search(World *world, Scan *scan, ObstacleList *list) {
  const Selection *selection = scan->selection;
  Box box = box_grow(scan->box, FLUSH_MARGIN);
  Search search = {world, scan, list, box, box_sweep(box, scan->motion), false};
  if (selection->only) {
    if (selection->only->order != selection->ignored_order)
      emit_body(&search, selection->only, selection->only->position);
    return !search.failed;
  }

  ProxyList *candidates = &world->candidates;
  size_t first = candidates->count;
  // A map's tiles are of many layers.
  Proxy *sole_map = tree_sole_proxy(&world->maps);
  if (sole_map) {
    if (selection_holds(selection, body_of_proxy(sole_map)))
      search_tilemap(&search, tilemap_of(body_of_proxy(sole_map)));
  } else if (world->maps.groups != 0) {
    collect_candidates(&search, &world->maps, box, ALL_LAYERS);
  }
  if ((world->bodies.groups & selection->layers) && !selection->tiles_only)
    collect_candidates(&search, world_body_tree(world), box, selection->layers);
  bool any_shifted = selection->shifts && selection->shifts->count > 0;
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
  candidates->count = first;
  if (any_shifted) search_shifted_bodies(&search);
  return !search.failed;
}

bool world_scan(World *world, Scan *scan) { return run_search(world, scan, NULL); }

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
