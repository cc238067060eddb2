// A uniform grid over the obstacles that are near many shots. It is laid anew for each update, so it is never out of
// date, and it tells in one look that most shots meet nothing. No result depends on where it lies, or whether there is
// one: what it does not cover is looked up in the world.
//
// Where its cells can be those of a tile map, it only marks that map's tiles, which are then read from the map itself.
#ifndef THUD_SHOTS_OBSTACLE_GRID_H
#define THUD_SHOTS_OBSTACLE_GRID_H

#include "base/bits.h"
#include "world/gather.h"
#include "world/tilemap.h"

// An obstacle, in the chain of one of the cells that it reaches. Cells share chains by a hash, since most are empty.
typedef struct GridLink {
  uint32_t obstacle;
  uint32_t next; // 1 + the index of the next link, or 0
} GridLink;

// Past this many links, looking up the world is quicker than following a chain.
enum { CROWDED_CHAIN = 32 };

// Of columns or rows, so that sift.c can count them in 16 bits.
enum { MAX_GRID_SIDE = 1 << 14 };

// Which cells of a block have obstacles. BLOCK_UNKNOWN says that it reaches into the ring, so its bits do not tell all.
enum { BLOCK_TOP_LEFT = 1, BLOCK_TOP_RIGHT = 2, BLOCK_BOTTOM_LEFT = 4, BLOCK_BOTTOM_RIGHT = 8, BLOCK_UNKNOWN = 16 };
// The block's top left cell has a chain.
enum { BLOCK_CHAINED = 32 };

typedef struct ObstacleGrid {
  bool is_laid;
  Box region;      // it has every obstacle that touches this
  Vec origin;      // of its first cell
  Vec per_unit;    // the inverse of a cell's size
  int32_t columns; // counting a ring of cells that stands for all that is outside the others
  int32_t rows;
  const TileMap *map;       // whose tiles are only marked, or NULL
  int32_t map_col, map_row; // that map's column and row at the first cell
  // For each cell, the bits below for the block of two by two cells that has it at its top left.
  LIST(uint8_t) blocks;
  LIST(uint32_t) chains; // 1 + the index of the first link, or 0. Their count is a power of 2
  LIST(GridLink) links;
  ObstacleList obstacles;
} ObstacleGrid;

// What one look has found in the cells that a box covers: 0 for nothing, or bits of the block at that cell.
typedef struct Glance {
  uint16_t col, row;
  uint32_t found;
} Glance;

// The cells from `first` to `last` that a box covers.
typedef struct GridCells {
  int32_t first_col, first_row, last_col, last_row;
} GridCells;

// What the grid is for.
typedef struct GridRequest {
  Box region;
  double least_cell; // the size of the usual box that will be looked up
  size_t lookups;
} GridRequest;

// Leaves it unlaid if it would cost more than the lookups that it saves, or if memory is short.
PRIVATE void obstacle_grid_lay(ObstacleGrid *grid, World *world, const Selection *selection,
                               const GridRequest *request);
PRIVATE void obstacle_grid_free(ObstacleGrid *grid, Allocator *memory);

// Whole tiles end exactly on the borders of cells, and must not reach into the next. So an obstacle is filed as if it
// were smaller by this much, and whoever looks one up widens their box by as much.
#define GRID_INSET PAST_FLUSH

// Clamped to the grid.
static inline GridCells obstacle_grid_cells(const ObstacleGrid *grid, Box box) {
  Vec last = vec(grid->columns - 1, grid->rows - 1);
  Vec min = vec_lesser(vec_greater(vec_times(vec_sub(box.min, grid->origin), grid->per_unit), vec(0, 0)), last);
  Vec max = vec_lesser(vec_greater(vec_times(vec_sub(box.max, grid->origin), grid->per_unit), min), last);
  return (GridCells){(int32_t)min.x, (int32_t)min.y, (int32_t)max.x, (int32_t)max.y};
}

static inline uint32_t *obstacle_grid_chain(const ObstacleGrid *grid, size_t cell) {
  return &grid->chains.items[((uint32_t)cell * 0x9E3779B1U >> 8) & (grid->chains.count - 1)];
}

#endif
