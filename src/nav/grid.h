// Cells over a world. They are surveyed a chunk at a time when first needed, and again after an edit near them.
#ifndef THUD_NAV_GRID_H
#define THUD_NAV_GRID_H

#include "nav/agent.h"
#include "nav/frontier.h"
#include "nav/patch.h"
#include "world/tilemap.h"

enum { GRID_MAX_CELLS = 1 << 24 };

typedef struct GridSettings {
  Vec origin, cell_size;
  int columns, rows;
  bool diagonal;
  const Shape *agent; // NULL to fill a cell. The host keeps it alive
  Mask mask;
  bool fixed_only;
  uint64_t costed; // the layers that have an entry in `costs`
  double costs[MAX_LAYERS];
} GridSettings;

typedef enum ChunkState { CHUNK_UNTOUCHED, CHUNK_STALE, CHUNK_CURRENT } ChunkState;

typedef struct PathCell {
  Place place;
  bool leapt; // into it
} PathCell;

typedef struct Waypoint {
  Vec point;
  double cost; // so far
  bool leapt;
} Waypoint;

// The host provides its memory, which must not move. The cells and nodes of an untouched chunk are not initialised,
// so a vast grid takes up only the pages that searches come to.
typedef struct Grid {
  GridSettings settings;
  Agent agent;
  SimpleShape cell_shape;
  WorldWatcher watcher;
  LIST(Body *) ignored;

  Cell *cells;
  uint8_t *chunks; // a ChunkState each
  int chunk_columns, chunk_rows;
  int current_chunks;
  uint64_t revision; // goes up when a survey finds a cell changed
  bool has_ledges;   // a survey has met one

  Frontier frontier;
  LIST(PathCell) path;
  double path_cost;
  LIST(Waypoint) route;
} Grid;

// False when out of memory, and the grid then holds nothing.
PRIVATE bool grid_init(Grid *grid, World *world, const GridSettings *settings);
// Before its world is freed.
PRIVATE void grid_free(Grid *grid);

// Whether the bodies in `ignored` are left out. It must be turned off before they or the list change.
PRIVATE void grid_set_ignoring(Grid *grid, bool ignoring);

PRIVATE const Cell *grid_survey_cell(Grid *grid, Place place);
PRIVATE Status grid_survey_all(Grid *grid);

static inline Allocator *grid_memory(const Grid *grid) { return &grid->agent.world->memory; }
static inline size_t grid_cell_count(const Grid *grid) {
  return (size_t)grid->settings.columns * (size_t)grid->settings.rows;
}
static inline uint32_t grid_index(const Grid *grid, Place place) {
  ASSERT(place.col >= 0 && place.col < grid->settings.columns && place.row >= 0 && place.row < grid->settings.rows);
  return (uint32_t)(place.row * grid->settings.columns + place.col);
}

static inline Place grid_place(const Grid *grid, uint32_t index) {
  uint32_t columns = (uint32_t)grid->settings.columns;
  return (Place){(int)(index % columns), (int)(index / columns)};
}

static inline bool grid_holds(const Grid *grid, Place place) {
  return place.col >= 0 && place.row >= 0 && place.col < grid->settings.columns && place.row < grid->settings.rows;
}

// A point in units of cells, from the grid's corner.
static inline Vec grid_to_cells(const Grid *grid, Vec point) {
  Vec offset = vec_sub(point, grid->settings.origin);
  return vec(offset.x / grid->settings.cell_size.x, offset.y / grid->settings.cell_size.y);
}

static inline Vec grid_from_cells(const Grid *grid, double cols, double rows) {
  return vec_add(grid->settings.origin, vec(cols * grid->settings.cell_size.x, rows * grid->settings.cell_size.y));
}

static inline Vec grid_center(const Grid *grid, Place place) {
  return grid_from_cells(grid, place.col + 0.5, place.row + 0.5);
}

// It may lie outside the grid.
static inline Vec grid_cell_holding(const Grid *grid, Vec point) {
  return cell_holding(point, grid->settings.origin, grid->settings.cell_size);
}

// The point must lie in the grid.
static inline Place grid_place_at(const Grid *grid, Vec point) {
  Vec cells = grid_cell_holding(grid, point);
  return (Place){(int)cells.x, (int)cells.y};
}

static inline uint8_t *grid_chunk(const Grid *grid, Place place) {
  return &grid->chunks[(unsigned)place.row / CHUNK_SIZE * (unsigned)grid->chunk_columns +
                       (unsigned)place.col / CHUNK_SIZE];
}

// The cell as it is now. If it cannot be surveyed, the agent's status says why, and the cell reads as closed.
static inline const Cell *grid_cell(Grid *grid, Place place) {
  return *grid_chunk(grid, place) == CHUNK_CURRENT ? &grid->cells[grid_index(grid, place)]
                                                   : grid_survey_cell(grid, place);
}

// The cost that a body or tile gives the cells it overlaps.
static inline double grid_cost_of(const Grid *grid, const Surface *surface) {
  return grid->settings.costed & layer_bit(surface->layer)
             ? greater(surface->cost, grid->settings.costs[surface->layer])
             : surface->cost;
}

// Whether a body or tile of the world stands in the agent's way.
static inline bool grid_is_blocked_by(const Grid *grid, const Body *body, const Surface *surface) {
  return !surface->sensor && (grid->settings.mask.layers & layer_bit(surface->layer)) &&
         (body->options->fixed || !grid->settings.fixed_only);
}

// The layers that may block or cost.
static inline uint64_t grid_layers(const Grid *grid) { return grid->settings.mask.layers | grid->settings.costed; }

// How far from a cell's centre something may be and still close that cell or give it a cost.
static inline Vec grid_cell_reach(const Grid *grid) {
  Vec agent = box_size(grid->agent.shape->box), cell = grid->settings.cell_size;
  return vec(greater(agent.x, cell.x) / 2 + PAST_FLUSH, greater(agent.y, cell.y) / 2 + PAST_FLUSH);
}

#endif
