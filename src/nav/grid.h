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

typedef struct ChunkNotes {
  uint64_t revision; // goes up when a survey finds the chunk changed
  uint32_t passages; // 1 + its place in the grid's `passages`, or 0 if it has never had one
} ChunkNotes;

// For each spot of a chunk, a bit for each direction in which a half step leaves it.
typedef struct ChunkPassages {
  Spot corner;
  uint8_t half_steps[CHUNK_SPOTS];
} ChunkPassages;

typedef struct PathNode {
  Spot spot;
  bool leapt; // into it
} PathNode;

typedef struct Waypoint {
  Vec point;
  double cost; // so far
  bool leapt;
} Waypoint;

// The host provides its memory, which must not move. The cells and nodes of an untouched chunk are not initialised,
// so a vast grid takes up only the pages that searches come to.
typedef struct Grid {
  GridSettings settings;
  Vec cells_per_unit;
  Agent agent;
  SimpleShape cell_shape;
  WorldWatcher watcher;
  LIST(Body *) ignored;

  Cell *cells;
  uint8_t *chunks;   // a ChunkState each
  ChunkNotes *notes; // for each chunk that has been touched
  LIST(ChunkPassages) passages;
  int chunk_columns, chunk_rows;
  uint64_t edits;  // goes up with each change to the world that the grid can see
  bool has_ledges; // a survey has met one

  Frontier frontier;
  LIST(PathNode) path;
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

// Whether it holds the square of four centres that has this one at its top left.
static inline bool grid_holds_square(const Grid *grid, Place place) {
  return grid_holds(grid, place) && grid_holds(grid, (Place){place.col + 1, place.row + 1});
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

static inline bool grid_holds_point(const Grid *grid, Vec point) {
  Vec cell = grid_cell_holding(grid, point);
  return cell.x >= 0 && cell.y >= 0 && cell.x < grid->settings.columns && cell.y < grid->settings.rows;
}

// The point must lie in the grid.
static inline Place grid_place_at(const Grid *grid, Vec point) {
  Vec cells = grid_cell_holding(grid, point);
  return (Place){(int)cells.x, (int)cells.y};
}

static inline size_t grid_chunk_count(const Grid *grid) {
  return (size_t)grid->chunk_columns * (size_t)grid->chunk_rows;
}

static inline unsigned grid_chunk_index(const Grid *grid, Place place) {
  return (unsigned)place.row / CHUNK_SIZE * (unsigned)grid->chunk_columns + (unsigned)place.col / CHUNK_SIZE;
}

static inline uint8_t *grid_chunk(const Grid *grid, Place place) {
  return &grid->chunks[grid_chunk_index(grid, place)];
}

// The cell as it is now. If it cannot be surveyed, the agent's status says why, and the cell reads as closed.
static inline const Cell *grid_cell(Grid *grid, Place place) {
  return *grid_chunk(grid, place) == CHUNK_CURRENT ? &grid->cells[grid_index(grid, place)]
                                                   : grid_survey_cell(grid, place);
}

// Spots lie between the outermost centres.
static inline bool grid_holds_spot(const Grid *grid, Spot spot) {
  return spot.x >= 0 && spot.y >= 0 && spot.x < 2 * grid->settings.columns - 1 && spot.y < 2 * grid->settings.rows - 1;
}

static inline Vec grid_spot_point(const Grid *grid, Spot spot) {
  return grid_from_cells(grid, (spot.x + 1) * 0.5, (spot.y + 1) * 0.5);
}

// For a point in the grid. At its edge, the result may be no spot of it.
static inline Spot grid_spot_near(const Grid *grid, Vec point) {
  Vec cells = grid_to_cells(grid, point);
  return (Spot){(int)floor(2 * cells.x - 0.5), (int)floor(2 * cells.y - 0.5)};
}

// A bit for each direction in which a half step leaves the spot now.
PRIVATE unsigned grid_half_steps(Grid *grid, Spot spot);
// The highest cost among the cells that a spot lies in or between.
PRIVATE double grid_spot_cost(Grid *grid, Spot spot);

static inline bool grid_has_node(Grid *grid, Spot spot) {
  return spot_is_center(spot) ? grid_cell(grid, spot_owner(spot))->open : grid_half_steps(grid, spot) != 0;
}

// Searches keep their notes by a node's index: first the cells, then the spots of each chunk that has passages. Those
// are numbered as they are found, so no result may depend on the order of indices.
static inline size_t grid_node_count(const Grid *grid) {
  return grid_cell_count(grid) + grid->passages.count * CHUNK_SPOTS;
}

// Makes room for that many nodes in an array that has an item for each. False when out of memory.
PRIVATE bool grid_fit_node_array(Grid *grid, void *array_field, size_t *capacity, size_t item_size, size_t nodes);

// The node's chunk must have been surveyed.
static inline uint32_t grid_node_index(const Grid *grid, Spot spot) {
  if (spot_is_center(spot)) return grid_index(grid, spot_owner(spot));
  uint32_t passages = grid->notes[grid_chunk_index(grid, spot_owner(spot))].passages;
  ASSERT(passages > 0);
  return (uint32_t)grid_cell_count(grid) + (passages - 1) * CHUNK_SPOTS + chunk_spot_index(spot);
}

static inline Spot grid_node_spot(const Grid *grid, uint32_t index) {
  if (index < grid_cell_count(grid)) return spot_of_place(grid_place(grid, index));
  index -= (uint32_t)grid_cell_count(grid);
  Spot corner = grid->passages.items[index / CHUNK_SPOTS].corner;
  return (Spot){corner.x + (int)(index % CHUNK_SPOTS_ACROSS),
                corner.y + (int)(index % CHUNK_SPOTS / CHUNK_SPOTS_ACROSS)};
}

// The cost that a body or tile gives the cells it overlaps.
static inline double grid_cost_of(const Grid *grid, const Surface *surface) {
  return grid->settings.costed & layer_bit(surface->layer)
             ? greater(surface->cost, grid->settings.costs[surface->layer])
             : surface->cost;
}

// Whether a body or tile of the world stands in the agent's way.
static inline bool grid_is_blocked_by(const Grid *grid, const Options *options, const Surface *surface) {
  return !surface->sensor && (grid->settings.mask.layers & layer_bit(surface->layer)) &&
         (options->fixed || !grid->settings.fixed_only);
}

// The layers that may block or cost.
static inline uint64_t grid_layers(const Grid *grid) { return grid->settings.mask.layers | grid->settings.costed; }

// How far from a cell's centre something may be and still close that cell or give it a cost.
static inline Vec grid_cell_reach(const Grid *grid) {
  Vec agent = box_size(grid->agent.shape->box), cell = grid->settings.cell_size;
  return vec(greater(agent.x, cell.x) / 2 + PAST_FLUSH, greater(agent.y, cell.y) / 2 + PAST_FLUSH);
}

#endif
