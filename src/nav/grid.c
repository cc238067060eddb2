// Makes a grid, and keeps its cells in step with the world.
#include "nav/grid.h"

#include "nav/leap.h"
#include "nav/survey.h"

static size_t grid_chunk_count(const Grid *grid) { return (size_t)grid->chunk_columns * (size_t)grid->chunk_rows; }

static bool grid_sees(const Grid *grid, const Body *body) {
  if (body->order == grid->settings.mask.ignored) return false;
  if (body->flags & BODY_TILES) return tilemap_of(body)->layers & grid_layers(grid);
  const Surface *surface = &body->options->surface;
  return (grid_layers(grid) & layer_bit(surface->layer)) &&
         (grid_is_blocked_by(grid, body, surface) || grid_cost_of(grid, surface) > 1);
}

// The chunk along one axis that holds this many cells, from -1 to `count`.
static int chunk_at(double cells, int count) { return (int)floor(lesser(greater(cells / CHUNK_SIZE, -1), count)); }

static void grid_note_change(WorldWatcher *watcher, const Body *body, Box box) {
  Grid *grid = CONTAINER(Grid, watcher, watcher);
  if (grid->current_chunks == 0 || !grid_sees(grid, body)) return;
  // A cell depends on the centres of its neighbours, and of the cells that it may leap to.
  double cells = (grid->has_ledges ? MAX_LEAP : 1) - 0.5;
  Vec reach = vec_along(grid_cell_reach(grid), grid->settings.cell_size, cells);
  Vec min = grid_to_cells(grid, vec_sub(box.min, reach)), max = grid_to_cells(grid, vec_add(box.max, reach));
  Place first = {chunk_at(greater(min.x, 0), grid->chunk_columns), chunk_at(greater(min.y, 0), grid->chunk_rows)};
  Place last = {chunk_at(max.x, grid->chunk_columns - 1), chunk_at(max.y, grid->chunk_rows - 1)};
  for (int row = first.row; row <= last.row; row++) {
    for (int col = first.col; col <= last.col; col++) {
      uint8_t *state = &grid->chunks[row * grid->chunk_columns + col];
      if (*state != CHUNK_CURRENT) continue;
      *state = CHUNK_STALE;
      grid->current_chunks--;
    }
  }
}

static void grid_free_arrays(Grid *grid) {
  Allocator *memory = grid_memory(grid);
  size_t count = grid_cell_count(grid);
  memory_free(memory, grid->cells, count * sizeof(Cell));
  memory_free(memory, grid->frontier.nodes, count * sizeof(Node));
  memory_free(memory, grid->frontier.heap, count * sizeof(Candidate));
  memory_free(memory, grid->chunks, grid_chunk_count(grid));
  list_free(memory, &grid->ignored);
  list_free(memory, &grid->path);
  list_free(memory, &grid->route);
}

bool grid_init(Grid *grid, World *world, const GridSettings *settings) {
  memset(grid, 0, sizeof *grid);
  grid->settings = *settings;
  const Shape *cell = shape_make_rect(&grid->cell_shape, (Box){{0, 0}, settings->cell_size});
  grid->agent = (Agent){world, settings->agent ? settings->agent : cell, selection_of(settings->mask), STATUS_OK};
  grid->agent.obstacles.fixed_only = settings->fixed_only;
  grid->chunk_columns = (settings->columns + CHUNK_SIZE - 1) / CHUNK_SIZE;
  grid->chunk_rows = (settings->rows + CHUNK_SIZE - 1) / CHUNK_SIZE;
  grid->revision = 1;

  size_t count = grid_cell_count(grid);
  grid->cells = memory_new(&world->memory, count * sizeof(Cell));
  grid->frontier.nodes = memory_new(&world->memory, count * sizeof(Node));
  grid->frontier.heap = memory_new(&world->memory, count * sizeof(Candidate));
  grid->chunks = memory_new(&world->memory, grid_chunk_count(grid));
  if (!grid->cells || !grid->frontier.nodes || !grid->frontier.heap || !grid->chunks) {
    grid_free_arrays(grid);
    return false;
  }
  memset(grid->chunks, CHUNK_UNTOUCHED, grid_chunk_count(grid));
  layers_retain(&world->layers, settings->mask.named | settings->costed);
  grid->watcher = (WorldWatcher){world->watchers, grid_note_change};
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
  return a->open != b->open || a->steps != b->steps || a->leaps != b->leaps || a->cost != b->cost;
}

static void grid_store_patch(Grid *grid, Patch *patch, bool untouched) {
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
  grid->revision += changed;
}

COLD const Cell *grid_survey_cell(Grid *grid, Place place) {
  static const Cell closed = {.cost = 1};
  Patch patch;
  Place corner = {place.col - place.col % CHUNK_SIZE, place.row - place.row % CHUNK_SIZE};
  if (grid->agent.status == STATUS_OK) survey_chunk(grid, corner, &patch);
  if (grid->agent.status != STATUS_OK) return &closed;
  uint8_t *state = grid_chunk(grid, place);
  grid_store_patch(grid, &patch, *state == CHUNK_UNTOUCHED);
  ASSERT(*state != CHUNK_CURRENT);
  *state = CHUNK_CURRENT;
  grid->current_chunks++;
  return &grid->cells[grid_index(grid, place)];
}

Status grid_survey_all(Grid *grid) {
  grid->agent.status = STATUS_OK;
  for (int row = 0; row < grid->settings.rows && (size_t)grid->current_chunks < grid_chunk_count(grid);
       row += CHUNK_SIZE) {
    for (int col = 0; col < grid->settings.columns; col += CHUNK_SIZE) grid_cell(grid, (Place){col, row});
  }
  return grid->agent.status;
}
