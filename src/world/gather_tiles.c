// The part of a search that looks at one tile map: which cells to read for a box at rest, and for one that moves.
#include "world/search.h"

HOT void emit_tile(Search *search, TileMap *map, int32_t col, int32_t row, int index, bool sprawling) {
  const TileKind *kind = tilemap_kind(map, index);
  if (!kind->shape || kind->sprawls != sprawling) return;
  Target target = {map->body, col + 1, row + 1};
  emit_shape(search, kind->shape, &kind->surface, tilemap_cell_corner(map, col, row), target, index);
}

// A box in cells, widened by how far tiles reach past their own cells.
static inline Box box_in_cells(const TileMap *map, Box box) {
  Vec min = vec_sub(vec_sub(box.min, map->body->position), map->overhang.max);
  Vec max = vec_sub(vec_sub(box.max, map->body->position), map->overhang.min);
  return (Box){vec_times(min, map->per_unit), vec_times(max, map->per_unit)};
}

// The cells from `first` to `last` that a stretch covers, of `count`. There are none when `first` is the greater.
typedef struct Span {
  int32_t first, last;
} Span;

// The columns and rows that a box, in cells, covers.
static inline void spans_of(Box box, int32_t columns, int32_t rows, Span *across, Span *down) {
  Vec size = vec(columns, rows);
  Vec first = vec_lesser(vec_greater(box.min, vec(0, 0)), size);
  // A cast rounds toward 0. With 1 added first, it also rounds down for a box that ends just before the map.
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

static inline Strips strips_along(const TileMap *map, Box box, Vec motion) {
  box = box_in_cells(map, box);
  motion = vec_times(motion, map->per_unit);
  size_t columns = (size_t)map->columns;
  if (fabs(motion.x) >= fabs(motion.y)) return (Strips){false, box, motion, map->columns, map->rows, 1, columns};
  return (Strips){true, {vec_swap(box.min), vec_swap(box.max)}, vec_swap(motion), map->rows, map->columns, columns, 1};
}

enum { BAND_PLACES = 32 };

// The stretch of one strip that the moving box covers, and how far that shifts from one strip to the next. The numbers
// are cells in fixed point, with BAND_PLACES binary places, since whole numbers keep the walk over empty cells short.
typedef struct Band {
  int64_t low, high, slope;
} Band;

// It is clamped to fit. No map has so many strips that a place beyond the limit could come back into the map.
static inline int64_t band_number(double cells) {
  return (int64_t)(lesser(greater(cells, -1e9), 1e9) * ((int64_t)1 << BAND_PLACES));
}

static inline Band band_at(const Strips *strips, int32_t strip, int32_t step, int32_t count) {
  Box box = strips->box;
  double slope = strips->motion.y / strips->motion.x;
  double enters = (strip - box.max.x) * slope;
  double leaves = (strip + 1 - box.min.x) * slope;
  // Each of the `count` steps may be off by one in the last place, so the band starts that much wider.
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

// Goes strip by strip in the direction of the motion, so that a visit which lowers the reach ends the walk early.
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

// The tiles that reach too far past their cells to be found by cell.
static COLD void search_sprawling_tiles(Search *search, TileMap *map) {
  ProxyList *candidates = &search->world->candidates;
  size_t first = candidates->count;
  collect_candidates(search, &map->sprawling, box_shift(search->box, vec_negate(map->body->position)), ALL_LAYERS);
  for (size_t i = first; i < candidates->count && search_goes_on(search, map->body); i++) {
    int32_t cell = (int32_t)candidates->items[i]->id;
    int index = CONTAINER(SprawlingTile, proxy, candidates->items[i])->index;
    if (index == map->cells[cell]) emit_tile(search, map, cell % map->columns, cell / map->columns, index, true);
  }
  candidates->count = first;
}

HOT_DEFINITION void search_tilemap(Search *search, TileMap *map) {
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
