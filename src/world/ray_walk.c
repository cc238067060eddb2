// Steps a ray from cell to cell of a tile map, in fixed point.
#include "world/ray_walk.h"

// The ray crosses more cells on its major axis than on its minor one. A place on the minor axis has 32 binary places.
#define WHOLE_CELL 4294967296.0
// The share of a cell by which a ray must keep off a solid outside, which the walk does not look at.
#define OUTSIDE_MARGIN 1e-3

enum {
  MAX_WALK = 1 << 16, // cells
  MAX_CELLS_PER_UNIT = 16,
  // A ray that passes a corner closer than this is left undecided. It is far more than FLUSH in the smallest cell that
  // is walked, and than the rounding of the longest walk.
  CORNER_MARGIN = 1 << 21,
};

// One axis, mirrored so that the ray runs forward on it.
typedef struct WalkAxis {
  double share;  // of the first cell that lies behind the start
  double length; // of the ray, in cells
  ptrdiff_t stride;
  int32_t room; // cells between the first and the map's edge
} WalkAxis;

static inline WalkAxis walk_axis(double place, int32_t cell, double motion, int32_t count, ptrdiff_t stride) {
  // The way a ray runs cannot be predicted, so each field is chosen by multiplying with 0 or 1. Backward, they are
  // 1 - (place - cell), -stride and cell.
  int32_t backward = motion < 0;
  return (WalkAxis){fabs(backward - (place - cell)), fabs(motion), stride - 2 * stride * backward,
                    count - 1 - cell - backward * (count - 1 - 2 * cell)};
}

static inline bool is_near_border(uint64_t place) { return (uint32_t)(place + CORNER_MARGIN) < 2 * CORNER_MARGIN; }

static RayWalk try_cell(TileMap *map, const uint16_t *cell, uint64_t layers, Vec from, Vec motion, Obstacle *obstacle,
                        RaySpan *crossing) {
  const TileKind *kind = tilemap_kind(map, *cell);
  if (!kind->shape || kind->surface.sensor || !(layers & layer_bit(kind->surface.layer))) return RAY_WALK_CLEAR;
  if (kind->shape != &map->cell.shape || kind->surface.sides != ALL_SIDES) return RAY_WALK_UNDECIDED;
  int32_t index = (int32_t)(cell - map->cells);
  int32_t row = index / map->columns;
  int32_t col = index - row * map->columns;
  *obstacle = (Obstacle){kind->shape->parts,
                         kind->shape,
                         &kind->surface,
                         tilemap_cell_corner(map, col, row),
                         {map->body, col + 1, row + 1},
                         *cell};
  *crossing = ray_enter_part(vec_sub(from, obstacle->position), motion, obstacle->part);
  return crossing->passage == PASSAGE_CLEAR ? RAY_WALK_CLEAR : RAY_WALK_BLOCKED;
}

HOT_DEFINITION RayWalk tilemap_walk_ray(TileMap *map, uint64_t layers, Vec from, Vec motion, Obstacle *obstacle,
                                        RaySpan *crossing) {
  Vec start = vec_times(vec_sub(from, map->body->position), map->per_unit);
  Vec way = vec_times(motion, map->per_unit);
  Box inside = {{0, 0}, {map->columns - TINY, map->rows - TINY}};
  if (!map->is_within_cells || !box_holds(inside, box_of_point(start)) ||
      greater(map->per_unit.x, map->per_unit.y) > MAX_CELLS_PER_UNIT) {
    return RAY_WALK_UNDECIDED;
  }
  if (map->outside && !box_holds(box_grow(inside, -OUTSIDE_MARGIN), box_sweep(box_of_point(start), way)))
    return RAY_WALK_UNDECIDED;

  int32_t col = (int32_t)start.x;
  int32_t row = (int32_t)start.y;
  const WalkAxis axes[2] = {walk_axis(start.x, col, way.x, map->columns, 1),
                            walk_axis(start.y, row, way.y, map->rows, map->columns)};
  const WalkAxis *major = &axes[axes[1].length > axes[0].length];
  const WalkAxis *minor = &axes[axes[1].length <= axes[0].length];
  double slope = minor->length / major->length * WHOLE_CELL;
  uint64_t place = (uint64_t)(int64_t)(minor->share * WHOLE_CELL);
  if (is_near_border(place) || major->length > MAX_WALK) return RAY_WALK_UNDECIDED;

  // Each round takes the one or two cells that the ray crosses on its way to the next border of the major axis.
  int32_t borders = (int32_t)(major->share + major->length);
  borders = borders < major->room ? borders : major->room;
  uint64_t step = (uint64_t)(int64_t)slope;
  uint64_t edge = (uint64_t)(minor->room + 1) << 32;
  const uint16_t *cell = map->cells + (size_t)row * (size_t)map->columns + col;
  uint64_t next = place + (uint64_t)(int64_t)(slope * (1 - major->share));
  for (;; place = next, next += step, cell += major->stride) {
    if (is_near_border(next)) return RAY_WALK_UNDECIDED;
    const uint16_t *first = cell;
    if (next < edge) cell += (ptrdiff_t)((next >> 32) - (place >> 32)) * minor->stride;
    if (tilemap_may_hold(map, *first) + tilemap_may_hold(map, *cell) > 0) {
      RayWalk found =
          try_cell(map, tilemap_may_hold(map, *first) ? first : cell, layers, from, motion, obstacle, crossing);
      if (found == RAY_WALK_CLEAR && cell != first)
        found = try_cell(map, cell, layers, from, motion, obstacle, crossing);
      if (found != RAY_WALK_CLEAR) return found;
    }
    if (next >= edge || borders-- == 0) return RAY_WALK_CLEAR;
  }
}
