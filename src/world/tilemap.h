// A tile map is one body with a palette index for each cell. It serves as that body's shape, so the host provides its
// memory as for any shape, and keeps it until the body is released.
#ifndef THUD_WORLD_TILEMAP_H
#define THUD_WORLD_TILEMAP_H

#include "save/archive.h"
#include "world/body.h"

enum {
  TILEMAP_MAX_CELLS = 1 << 26,
  TILEMAP_MAX_PALETTE = 65535, // index 0 is the empty cell
  CELLS_IN_PAGE = 256,         // that a snapshot saves together
};

// Which options a kind sets for itself. It takes the others from its map.
enum { OWN_LAYER = 1, OWN_SIDES = 2, OWN_LEDGE = 4, OWN_SENSOR = 8, OWN_COST = 16, OWN_DATA = 32 };

typedef struct TileKind {
  const Shape *shape; // NULL when it is empty
  Surface surface;
  uint8_t own;
  bool sprawls; // reaches more than a cell past its own, so it is found through a tree and widens no scan
} TileKind;

// The entry of a sprawling tile in its map's tree. A restore may leave some behind, so it counts only while its cell,
// which is the proxy's `id`, holds that palette index.
typedef struct SprawlingTile {
  Proxy proxy;
  uint16_t index;
} SprawlingTile;

typedef struct TileMap {
  Body *body; // from when it is added until it is released
  int32_t columns, rows;
  Vec tile, per_unit; // the size of a cell, and its inverse
  uint16_t *cells;
  // Kind 0 is empty. The last stands for its own and all later palette indices: the ids that the game did not list.
  TileKind *kinds;
  int last_kind;
  uint32_t first_shaped, shaped_count; // the run of indices that holds all with a shape
  uint64_t layers;                     // of all kinds
  uint64_t retained;                   // those that kinds name themselves
  Box overhang;         // how far kinds that do not sprawl reach past a cell: `min` is 0 or less, `max` 0 or more
  Box sprawl;           // the same for all kinds
  bool is_within_cells; // no kind reaches past its own
  Tree sprawling;       // of SprawlingTile, in the map's own coordinates
  const Shape *outside; // NULL unless all past the edge is solid
  SimpleShape cell, area;

  // For snapshots and the checksum.
  World *world;
  RecordTable pages;
  LIST(uint64_t) id_digests; // by palette index: what the host's id for it counts as
  uint64_t kinds_digest;     // 0 until it is asked for
} TileMap;

HOT TileMap *tilemap_of(const Body *body) { return CONTAINER(TileMap, area.shape, body->shape); }

HOT const TileKind *tilemap_kind(const TileMap *map, int index) {
  return &map->kinds[index < map->last_kind ? index : map->last_kind];
}

// False for most empty cells, with no look at their kind: for all, if the kinds that are empty come first.
HOT bool tilemap_may_hold(const TileMap *map, uint32_t index) { return index - map->first_shaped < map->shaped_count; }

static inline uint32_t tilemap_cell_count(const TileMap *map) { return (uint32_t)map->columns * (uint32_t)map->rows; }

// Columns and rows count from 0 here.
HOT Vec tilemap_cell_corner(const TileMap *map, double col, double row) {
  return vec(map->body->position.x + col * map->tile.x, map->body->position.y + row * map->tile.y);
}

HOT double cell_on_axis(double place, double origin, double size) {
  double cell = floor((place - origin) / size);
  // The division may round across a border, and the answer must agree with getCellBounds.
  return cell + (place >= origin + (cell + 1) * size) - (place < origin + cell * size);
}

HOT Vec cell_holding(Vec point, Vec origin, Vec size) {
  return vec(cell_on_axis(point.x, origin.x, size.x), cell_on_axis(point.y, origin.y, size.y));
}

// To make one: begin it, with every cell and kind empty; write those; lend it `id_digests`, which it will copy; then
// body_add it with `&map->area.shape`.
PRIVATE size_t tilemap_bytes(int32_t columns, int32_t rows, int last_kind);
PRIVATE void tilemap_begin(TileMap *map, int32_t columns, int32_t rows, Vec tile, int last_kind, bool solid_outside);

// These return false when out of memory, with nothing changed. An index needs a digest before a cell may hold it.
PRIVATE bool tilemap_set_id_digest(TileMap *map, int index, uint64_t digest);
PRIVATE bool tilemap_set(TileMap *map, int32_t col, int32_t row, int index);
// The two halves of an edit, for a restore. Cells count from 0, row by row.
PRIVATE bool tilemap_prepare_cell(TileMap *map, uint32_t cell, int index);
PRIVATE void tilemap_write_cell(TileMap *map, uint32_t cell, int index);

// For body.c: as the map enters the world, changes its options and is released.
PRIVATE bool tilemap_open(TileMap *map, Body *body);
PRIVATE void tilemap_inherit(TileMap *map);
PRIVATE void tilemap_close(TileMap *map);
PRIVATE Box tilemap_extent(const TileMap *map);

// tile_records.c
PRIVATE void tilemap_open_records(TileMap *map);
// Its layout and its kinds of tile, but not its cells.
PRIVATE uint64_t hash_mix_tilemap(uint64_t hash, TileMap *map);

#endif
