// Lays the grid: gathers the obstacles of its region, picks the size of its cells, and files each obstacle in them.
#include "shots/obstacle_grid.h"

// What a grid may have for each lookup, before it costs more than looking each up in the world.
enum { OBSTACLES_PER_LOOKUP = 2, LINKS_PER_LOOKUP = 8, CELLS_PER_LOOKUP = 4, MAP_CELLS_PER_LOOKUP = 64 };
// A grid of this many cells and chains is cleared in no time, however few the lookups.
enum { FREE_CELLS = 1 << 14, LEAST_CHAINS = 1 << 11 };

typedef struct GridGathering {
  Scan scan;
  ObstacleGrid *grid;
  Allocator *memory;
  size_t most;
} GridGathering;

static void keep_for_grid(GridGathering *gathering, const Obstacle *obstacle) {
  ObstacleList *obstacles = &gathering->grid->obstacles;
  if (obstacles->count < gathering->most && list_reserve_tightly(gathering->memory, obstacles, 1)) {
    obstacles->items[obstacles->count++] = *obstacle;
  } else {
    gathering->scan.reach = -1;
  }
}

static void visit_for_grid(Scan *scan, const Obstacle *obstacle) {
  GridGathering *gathering = CONTAINER(GridGathering, scan, scan);
  const TileMap *shared = gathering->grid->map;
  if (shared && obstacle->target.body == shared->body) {
    scan->done = shared->body;
  } else {
    keep_for_grid(gathering, obstacle);
  }
}

// The solid round a map is in none of its cells.
static void keep_outside_for_grid(GridGathering *gathering, const TileMap *map) {
  const Surface *surface = &map->body->options->surface;
  if (!map->outside || !(gathering->scan.selection->layers & layer_bit(surface->layer))) return;
  for (int i = 0; i < map->outside->count; i++) {
    const Part *part = &map->outside->parts[i];
    if (box_meets(gathering->scan.box, box_shift(part->box, map->body->position)))
      keep_for_grid(gathering, &(Obstacle){part, map->outside, surface, map->body->position, {map->body, 0, 0}, 0});
  }
}

static Box box_shared(Box a, Box b) { return (Box){vec_greater(a.min, b.min), vec_lesser(a.max, b.max)}; }

static double cells_within(Box box, Vec per_unit) {
  Vec size = vec_greater(vec_times(box_size(box), per_unit), vec(0, 0));
  return size.x * size.y;
}

// Finds the tile map with the most cells in the region, if any. False when there are too many cells to read.
static bool find_main_map(World *world, const Selection *selection, const GridRequest *request, const TileMap **main) {
  ProxyList *candidates = &world->candidates;
  size_t first = candidates->count;
  bool ok = tree_collect(&world->maps, &world->memory, request->region, vec(0, 0), ALL_LAYERS, candidates);
  double total = 0;
  double most = 0;
  for (size_t i = first; i < candidates->count; i++) {
    const TileMap *map = tilemap_of(body_of_proxy(candidates->items[i]));
    if (!(map->layers & selection->layers) || !selection_holds(selection, map->body)) continue;
    double cells = cells_within(box_shared(body_box(map->body), request->region), map->per_unit);
    total += cells;
    if (cells > most) *main = map;
    most = greater(most, cells);
  }
  candidates->count = first;
  return ok && total <= (double)request->lookups * MAP_CELLS_PER_LOOKUP;
}

static bool gather_for_grid(ObstacleGrid *grid, World *world, const Selection *selection, size_t most) {
  Selection tiles = *selection;
  tiles.tiles_only = true;
  GridGathering gathering = {scan_of(&tiles, grid->region, vec(0, 0), visit_for_grid), grid, &world->memory, most};
  grid->obstacles.count = 0;
  if (grid->map) keep_outside_for_grid(&gathering, grid->map);
  if (!world_scan(world, &gathering.scan) || gathering.scan.reach < 0) return false;
  // Unlike world_scan, this does not list all bodies before it visits the first, so it can give up early.
  world_scan_bodies(world, &gathering.scan);
  return gathering.scan.reach >= 0;
}

// The cells line up with the tiles of the map, or else with the origin, where levels made of bodies start.
static void pick_cells(ObstacleGrid *grid, const TileMap *map, const GridRequest *request, Box box) {
  double most = greater((double)request->lookups * CELLS_PER_LOOKUP, FREE_CELLS);
  Vec size = box_size(box);
  Vec cell = map ? map->tile : vec(1.0 / 64, 1.0 / 64);
  // The ring and the rounding at both ends add up to four cells on each axis.
  while (lesser(cell.x, cell.y) < request->least_cell || (size.x / cell.x + 4) * (size.y / cell.y + 4) > most ||
         greater(size.x / cell.x, size.y / cell.y) + 4 > MAX_GRID_SIDE)
    cell = vec_scale(cell, 2);
  Vec corner = map ? map->body->position : vec(0, 0);
  Vec first = vec_sub(cell_holding(box.min, corner, cell), vec(1, 1));
  Vec last = vec_add(cell_holding(box.max, corner, cell), vec(1, 1));
  grid->origin = vec_add(corner, vec_times(first, cell));
  grid->per_unit = vec(1 / cell.x, 1 / cell.y);
  grid->columns = (int32_t)(last.x - first.x) + 1;
  grid->rows = (int32_t)(last.y - first.y) + 1;
}

static void share_cells_with_map(ObstacleGrid *grid, const TileMap *map) {
  grid->map = map && map->is_within_cells && vec_equal(grid->per_unit, map->per_unit) ? map : NULL;
  if (!grid->map) return;
  Vec first = cell_holding(vec_along(grid->origin, map->tile, 0.5), map->body->position, map->tile);
  grid->map_col = (int32_t)first.x;
  grid->map_row = (int32_t)first.y;
}

// Shots that have missed may be spread far past the level, which would then fall into a few huge cells. So the cells
// cover only the obstacles, and the ring stands for the empty rest. The smaller cells lie within the first ones.
static void close_in_on_obstacles(ObstacleGrid *grid, const TileMap *map, const GridRequest *request) {
  if (grid->map || grid->obstacles.count <= CROWDED_CHAIN) return;
  Box all = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  for (const Obstacle *obstacle = grid->obstacles.items; obstacle != list_end(&grid->obstacles); obstacle++)
    all = box_union(all, box_shift(obstacle->part->box, obstacle->position));
  if (!box_meets(all, request->region)) return;
  all = box_shared(all, request->region);
  if (4 * cells_within(all, grid->per_unit) < cells_within(request->region, grid->per_unit))
    pick_cells(grid, map, request, all);
}

// A shot that the grid clears is not looked at again, so it must not be able to leave the range of positions.
static bool cells_are_in_range(const ObstacleGrid *grid) {
  Vec size = vec(grid->columns / grid->per_unit.x, grid->rows / grid->per_unit.y);
  return vec_in_range(grid->origin) && vec_in_range(vec_add(grid->origin, size));
}

static bool clear_cells(ObstacleGrid *grid, Allocator *memory) {
  size_t cells = (size_t)grid->columns * (size_t)grid->rows;
  size_t bytes = cells + (size_t)grid->columns + 2 * sizeof(uint64_t); // join_blocks reads past the last cell
  size_t chains = LEAST_CHAINS;
  while (chains < 4 * grid->obstacles.count) chains *= 2;
  grid->blocks.count = grid->chains.count = grid->links.count = 0;
  if (!list_reserve_tightly(memory, &grid->blocks, bytes) || !list_reserve_tightly(memory, &grid->chains, chains))
    return false;
  grid->blocks.count = cells;
  grid->chains.count = chains;
  memset(grid->chains.items, 0, chains * sizeof *grid->chains.items);
  memset(grid->blocks.items, 0, bytes);
  return true;
}

static bool file_obstacle(ObstacleGrid *grid, Allocator *memory, uint32_t index, size_t most_links) {
  const Obstacle *obstacle = &grid->obstacles.items[index];
  GridCells range =
      obstacle_grid_cells(grid, box_grow(box_shift(obstacle->part->box, obstacle->position), -GRID_INSET));
  size_t cells = (size_t)(range.last_col - range.first_col + 1) * (size_t)(range.last_row - range.first_row + 1);
  if (grid->links.count + cells > most_links || !list_reserve(memory, &grid->links, cells)) return false;
  size_t columns = (size_t)grid->columns;
  for (size_t row = (size_t)range.first_row; row <= (size_t)range.last_row; row++) {
    for (size_t col = (size_t)range.first_col; col <= (size_t)range.last_col; col++) {
      size_t cell = row * columns + col;
      uint32_t *chain = obstacle_grid_chain(grid, cell);
      grid->links.items[grid->links.count++] = (GridLink){index, *chain};
      *chain = (uint32_t)grid->links.count;
      grid->blocks.items[cell] = BLOCK_TOP_LEFT | BLOCK_CHAINED;
    }
  }
  return true;
}

static void mark_tiles(ObstacleGrid *grid) {
  // A copy, or the compiler would read it again after each byte that is written.
  const TileMap map = *grid->map;
  int32_t first_col = clamp_cell(grid->map_col, 0, map.columns);
  int32_t end_col = clamp_cell(grid->map_col + grid->columns, 0, map.columns);
  int32_t end_row = first_col < end_col ? clamp_cell(grid->map_row + grid->rows, 0, map.rows) : 0;
  for (int32_t row = clamp_cell(grid->map_row, 0, map.rows); row < end_row; row++) {
    const uint16_t *tiles = map.cells + (size_t)row * (size_t)map.columns;
    uint8_t *block = grid->blocks.items + (size_t)(row - grid->map_row) * (size_t)grid->columns;
    block += first_col - grid->map_col;
    for (int32_t col = first_col; col < end_col; col++) *block++ = tilemap_may_hold(&map, tiles[col]) * BLOCK_TOP_LEFT;
  }
}

static inline uint64_t load_eight(const uint8_t *bytes) {
  uint64_t eight = 0;
  memcpy(&eight, bytes, sizeof eight);
  return eight;
}

// Until now a block has had only the bits of its own cell. This adds the other three, for eight blocks at a time, and
// then marks those that reach into the ring.
static void join_blocks(ObstacleGrid *grid) {
  const uint64_t own = 0x0101010101010101U * BLOCK_TOP_LEFT;
  size_t columns = (size_t)grid->columns;
  size_t cells = grid->blocks.count;
  uint8_t *blocks = grid->blocks.items;
  for (uint8_t *block = blocks; block < blocks + cells; block += sizeof own) {
    uint64_t joined = load_eight(block) | (load_eight(block + 1) & own) * BLOCK_TOP_RIGHT |
                      (load_eight(block + columns) & own) * BLOCK_BOTTOM_LEFT |
                      (load_eight(block + columns + 1) & own) * BLOCK_BOTTOM_RIGHT;
    memcpy(block, &joined, sizeof joined);
  }
  for (size_t i = 0; i < columns; i++) {
    blocks[i] |= BLOCK_UNKNOWN;
    blocks[cells - 2 * columns + i] |= BLOCK_UNKNOWN;
    blocks[cells - columns + i] |= BLOCK_UNKNOWN;
  }
  for (uint8_t *row = blocks; row != blocks + cells; row += columns) {
    row[0] |= BLOCK_UNKNOWN;
    row[columns - 2] |= BLOCK_UNKNOWN;
    row[columns - 1] |= BLOCK_UNKNOWN;
  }
}

void obstacle_grid_lay(ObstacleGrid *grid, World *world, const Selection *selection, const GridRequest *request) {
  grid->is_laid = false;
  const TileMap *map = NULL;
  if (!find_main_map(world, selection, request, &map)) return;
  pick_cells(grid, map, request, request->region);
  share_cells_with_map(grid, map);
  // The region takes in all of the cells that are not in the ring.
  Vec cell = vec(1 / grid->per_unit.x, 1 / grid->per_unit.y);
  grid->region = (Box){vec_add(grid->origin, cell),
                       vec_add(grid->origin, vec_times(cell, vec(grid->columns - 1, grid->rows - 1)))};
  if (!gather_for_grid(grid, world, selection, request->lookups * OBSTACLES_PER_LOOKUP)) return;
  close_in_on_obstacles(grid, map, request);
  if (!cells_are_in_range(grid) || !clear_cells(grid, &world->memory)) return;
  if (grid->map) mark_tiles(grid);
  size_t most_links = request->lookups * LINKS_PER_LOOKUP + FREE_CELLS;
  for (uint32_t i = 0; i < grid->obstacles.count; i++) {
    if (!file_obstacle(grid, &world->memory, i, most_links)) return;
  }
  join_blocks(grid);
  grid->is_laid = true;
}

void obstacle_grid_free(ObstacleGrid *grid, Allocator *memory) {
  list_free(memory, &grid->blocks);
  list_free(memory, &grid->chains);
  list_free(memory, &grid->links);
  list_free(memory, &grid->obstacles);
}
