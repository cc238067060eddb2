// Makes a grid, and keeps its cells in step with the world.
#include "nav/grid.h"

#include "nav/leap.h"
#include "nav/survey.h"

static bool grid_cares(const WorldWatcher *watcher, const Options *options) {
  const Grid *grid = CONTAINER(Grid, watcher, watcher);
  const Surface *surface = &options->surface;
  return (grid_layers(grid) & layer_bit(surface->layer)) &&
         (grid_is_blocked_by(grid, options, surface) || grid_cost_of(grid, surface) > 1);
}

static bool grid_sees(const Grid *grid, const Body *body) {
  if (body->order == grid->settings.mask.ignored) return false;
  if (body->flags & BODY_TILES) return tilemap_of(body)->layers & grid_layers(grid);
  return grid_cares(&grid->watcher, body->options);
}

// The chunk along one axis that holds this many cells, from -1 to `count`.
static int chunk_at(double cells, int count) { return (int)floor(lesser(greater(cells / CHUNK_SIZE, -1), count)); }

static void grid_note_change(WorldWatcher *watcher, const Body *body, Box box) {
  Grid *grid = CONTAINER(Grid, watcher, watcher);
  if (!grid_sees(grid, body)) return;
  grid->edits++;
  // A cell depends on the centres of its neighbours, and of the cells that it may leap to.
  double cells = (grid->has_ledges ? MAX_LEAP : 1) - 0.5;
  Vec reach = vec_along(grid_cell_reach(grid), grid->settings.cell_size, cells);
  Vec min = grid_to_cells(grid, vec_sub(box.min, reach)), max = grid_to_cells(grid, vec_add(box.max, reach));
  Place first = {chunk_at(greater(min.x, 0), grid->chunk_columns), chunk_at(greater(min.y, 0), grid->chunk_rows)};
  Place last = {chunk_at(max.x, grid->chunk_columns - 1), chunk_at(max.y, grid->chunk_rows - 1)};
  for (int row = first.row; row <= last.row; row++) {
    for (int col = first.col; col <= last.col; col++) {
      uint8_t *state = &grid->chunks[row * grid->chunk_columns + col];
      if (*state == CHUNK_CURRENT) *state = CHUNK_STALE;
    }
  }
}

static void grid_free_arrays(Grid *grid) {
  Allocator *memory = grid_memory(grid);
  size_t count = grid_cell_count(grid);
  memory_free(memory, grid->cells, count * sizeof(Cell));
  memory_free(memory, grid->frontier.nodes, grid->frontier.node_capacity * sizeof(Node));
  memory_free(memory, grid->frontier.heap, grid->frontier.heap_capacity * sizeof(Candidate));
  memory_free(memory, grid->chunks, grid_chunk_count(grid));
  memory_free(memory, grid->notes, grid_chunk_count(grid) * sizeof(ChunkNotes));
  list_free(memory, &grid->passages);
  list_free(memory, &grid->ignored);
  list_free(memory, &grid->path);
  list_free(memory, &grid->route);
}

bool grid_init(Grid *grid, World *world, const GridSettings *settings) {
  memset(grid, 0, sizeof *grid);
  grid->settings = *settings;
  grid->cells_per_unit = vec(1 / settings->cell_size.x, 1 / settings->cell_size.y);
  const Shape *cell = shape_make_rect(&grid->cell_shape, (Box){{0, 0}, settings->cell_size});
  Selection obstacles = selection_of(settings->mask);
  obstacles.fixed_only = settings->fixed_only;
  agent_init(&grid->agent, world, settings->agent ? settings->agent : cell, obstacles);
  grid->chunk_columns = (settings->columns + CHUNK_SIZE - 1) / CHUNK_SIZE;
  grid->chunk_rows = (settings->rows + CHUNK_SIZE - 1) / CHUNK_SIZE;

  size_t count = grid_cell_count(grid);
  grid->cells = memory_new(&world->memory, count * sizeof(Cell));
  grid->frontier.nodes = memory_new(&world->memory, count * sizeof(Node));
  grid->frontier.heap = memory_new(&world->memory, count * sizeof(Candidate));
  grid->chunks = memory_new(&world->memory, grid_chunk_count(grid));
  grid->notes = memory_new(&world->memory, grid_chunk_count(grid) * sizeof(ChunkNotes));
  grid->frontier.node_capacity = grid->frontier.heap_capacity = count;
  if (!grid->cells || !grid->notes || !grid->frontier.nodes || !grid->frontier.heap || !grid->chunks) {
    grid_free_arrays(grid);
    return false;
  }
  memset(grid->chunks, CHUNK_UNTOUCHED, grid_chunk_count(grid));
  layers_retain(&world->layers, settings->mask.named | settings->costed);
  grid->watcher = (WorldWatcher){world->watchers, grid_note_change, grid_cares};
  world->watchers = &grid->watcher;
  return true;
}

void grid_free(Grid *grid) {
  World *world = grid->agent.world;
  WorldWatcher **link = &world->watchers;
  while (*link != &grid->watcher) link = &(*link)->next;
  *link = grid->watcher.next;
  layers_release(&world->layers, grid->settings.mask.named | grid->settings.costed);
  grid_free_arrays(grid);
}

void grid_set_ignoring(Grid *grid, bool ignoring) {
  for (size_t i = 0; i < grid->ignored.count; i++) {
    Body *body = grid->ignored.items[i];
    body_hide(body, ignoring);
    grid_note_change(&grid->watcher, body, body_extent(body));
  }
}

static bool cells_differ(const Cell *a, const Cell *b) {
  return a->open != b->open || a->steps != b->steps || a->leaps != b->leaps || a->cost != b->cost ||
         a->clear != b->clear || a->by_passage != b->by_passage;
}

// Returns whether any has changed.
static bool grid_store_cells(Grid *grid, Patch *patch, bool untouched) {
  bool changed = untouched;
  for (int row = 1; row <= CHUNK_SIZE; row++) {
    for (int col = 1; col <= CHUNK_SIZE; col++) {
      Place local = {col, row}, place = patch_to_grid(patch, local);
      if (!grid_holds(grid, place)) break;
      uint32_t index = grid_index(grid, place);
      changed = changed || cells_differ(&grid->cells[index], patch_cell(patch, local));
      grid->cells[index] = *patch_cell(patch, local);
      if (untouched) grid->frontier.nodes[index].search = 0;
    }
  }
  return changed;
}

static bool grid_store_half_steps(ChunkPassages *passages, Patch *patch) {
  if (!patch->has_passages) memset(patch->half_steps, 0, CHUNK_SPOTS);
  bool changed = memcmp(passages->half_steps, patch->half_steps, CHUNK_SPOTS) != 0;
  memcpy(passages->half_steps, patch->half_steps, CHUNK_SPOTS);
  return changed;
}

bool grid_fit_node_array(Grid *grid, void *array_field, size_t *capacity, size_t item_size, size_t nodes) {
  if (nodes <= *capacity) return true;
  // Only the part for passages grows, so only that gets room to spare.
  size_t grown = nodes + (nodes - grid_cell_count(grid)) / 2;
  if (grown > SIZE_MAX / item_size) return false;
  void *array = NULL;
  memcpy(&array, array_field, sizeof array);
  array = memory_resize(grid_memory(grid), array, *capacity * item_size, grown * item_size);
  if (!array) return false;
  memcpy(array_field, &array, sizeof array);
  *capacity = grown;
  return true;
}

// Numbers the spots of one more chunk as nodes. False when out of memory.
static bool grid_add_passages(Grid *grid, ChunkNotes *notes, Place corner) {
  Frontier *frontier = &grid->frontier;
  size_t first = grid_node_count(grid), count = first + CHUNK_SPOTS;
  if (count > (size_t)1 << NODE_INDEX_BITS || !list_reserve(grid_memory(grid), &grid->passages, 1) ||
      !grid_fit_node_array(grid, &frontier->nodes, &frontier->node_capacity, sizeof(Node), count) ||
      !grid_fit_node_array(grid, &frontier->heap, &frontier->heap_capacity, sizeof(Candidate), count))
    return false;
  for (size_t index = first; index < count; index++) frontier->nodes[index].search = 0;
  grid->passages.items[grid->passages.count++] = (ChunkPassages){.corner = spot_of_place(corner)};
  notes->passages = (uint32_t)grid->passages.count;
  return true;
}

static bool grid_store_patch(Grid *grid, Patch *patch, Place corner) {
  uint8_t *state = grid_chunk(grid, corner);
  ChunkNotes *notes = &grid->notes[grid_chunk_index(grid, corner)];
  ASSERT(*state != CHUNK_CURRENT);
  if (*state == CHUNK_UNTOUCHED) *notes = (ChunkNotes){0, 0};
  if (patch->has_passages && !notes->passages) {
    if (!grid_add_passages(grid, notes, corner)) return false;
    notes->revision++;
  }
  notes->revision += grid_store_cells(grid, patch, *state == CHUNK_UNTOUCHED);
  if (notes->passages) notes->revision += grid_store_half_steps(&grid->passages.items[notes->passages - 1], patch);
  *state = CHUNK_CURRENT;
  return true;
}

COLD const Cell *grid_survey_cell(Grid *grid, Place place) {
  static const Cell closed = {.cost = 1};
  Patch patch;
  Place corner = {place.col - place.col % CHUNK_SIZE, place.row - place.row % CHUNK_SIZE};
  if (grid->agent.status == STATUS_OK) survey_chunk(grid, corner, &patch);
  if (grid->agent.status == STATUS_OK && !grid_store_patch(grid, &patch, corner)) grid->agent.status = STATUS_NO_MEMORY;
  return grid->agent.status == STATUS_OK ? &grid->cells[grid_index(grid, place)] : &closed;
}

unsigned grid_half_steps(Grid *grid, Spot spot) {
  Place owner = spot_owner(spot);
  grid_cell(grid, owner);
  uint32_t passages = grid->agent.status == STATUS_OK ? grid->notes[grid_chunk_index(grid, owner)].passages : 0;
  return passages ? grid->passages.items[passages - 1].half_steps[chunk_spot_index(spot)] : 0;
}

double grid_spot_cost(Grid *grid, Spot spot) {
  Place first = spot_owner(spot), last = spot_owner((Spot){spot.x + 1, spot.y + 1});
  return greater(greater(grid_cell(grid, first)->cost, grid_cell(grid, (Place){last.col, first.row})->cost),
                 greater(grid_cell(grid, (Place){first.col, last.row})->cost, grid_cell(grid, last)->cost));
}
