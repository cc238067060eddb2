// Runs a flood as far as it is asked to, and keeps track of the chunks that it has used.
#include "nav/flood.h"

#include "nav/leap.h"

static const FloodNode UNREACHED_NODE = {INFINITY, {0, 0}, 0};

void flood_free(Flood *flood, Grid *grid) {
  Allocator *memory = grid_memory(grid);
  memory_free(memory, flood->nodes, flood->node_capacity * sizeof(FloodNode));
  memory_free(memory, flood->chunks, grid_chunk_count(grid));
  list_free(memory, &flood->ready);
  list_free(memory, &flood->heap);
  memset(flood, 0, sizeof *flood);
}

void flood_set_source(Flood *flood, const Spot *source) {
  if (!source || !spot_equal(*source, flood->source)) flood->has_begun = false;
  flood->has_source = source != NULL;
  if (source) flood->source = *source;
}

void flood_follow_edits(Flood *flood, Grid *grid) {
  if (flood->edits == grid->edits) return;
  flood->edits = grid->edits;
  for (size_t i = 0; i < flood->ready.count && flood->has_begun; i++) {
    const FloodChunk *chunk = &flood->ready.items[i];
    grid_cell(grid, chunk->corner);
    flood->has_begun = grid->agent.status == STATUS_OK &&
                       grid->notes[grid_chunk_index(grid, chunk->corner)].revision == chunk->revision;
  }
}

void flood_queue(Flood *flood, double cost, Spot spot) {
  ASSERT(flood->heap.count < flood->heap.capacity);
  FloodEntry *heap = flood->heap.items;
  size_t slot = flood->heap.count++;
  for (; slot > 0 && cost < heap[(slot - 1) / 2].cost; slot = (slot - 1) / 2) heap[slot] = heap[(slot - 1) / 2];
  heap[slot] = (FloodEntry){cost, spot};
}

static void flood_drop_first(Flood *flood) {
  FloodEntry *heap = flood->heap.items;
  size_t count = --flood->heap.count, slot = 0;
  FloodEntry last = heap[count];
  for (size_t child = 1; child < count; slot = child, child = 2 * child + 1) {
    child += heap[child + 1].cost < heap[child].cost;
    if (last.cost <= heap[child].cost) break;
    heap[slot] = heap[child];
  }
  heap[slot] = last;
}

static bool flood_fail(Grid *grid) {
  if (grid->agent.status == STATUS_OK) grid->agent.status = STATUS_NO_MEMORY;
  return false;
}

static bool flood_make_ready(Flood *flood, Grid *grid, Place corner) {
  unsigned chunk = grid_chunk_index(grid, corner);
  if (flood->chunks[chunk] != FLOOD_CHUNK_UNUSED) return true;
  grid_cell(grid, corner);
  if (grid->agent.status != STATUS_OK || !list_reserve(grid_memory(grid), &flood->ready, 1) ||
      !grid_fit_node_array(grid, &flood->nodes, &flood->node_capacity, sizeof(FloodNode), grid_node_count(grid)))
    return flood_fail(grid);
  int columns = grid->settings.columns - corner.col < CHUNK_SIZE ? grid->settings.columns - corner.col : CHUNK_SIZE;
  for (Place place = corner; place.row < corner.row + CHUNK_SIZE && grid_holds(grid, place); place.row++) {
    FloodNode *line = &flood->nodes[grid_index(grid, place)];
    for (int col = 0; col < columns; col++) line[col] = UNREACHED_NODE;
  }
  const ChunkNotes *notes = &grid->notes[chunk];
  if (notes->passages) {
    FloodNode *spots = &flood->nodes[grid_cell_count(grid) + (size_t)(notes->passages - 1) * CHUNK_SPOTS];
    for (int i = 0; i < CHUNK_SPOTS; i++) spots[i] = UNREACHED_NODE;
  }
  flood->ready.items[flood->ready.count++] = (FloodChunk){corner, notes->revision};
  flood->chunks[chunk] = FLOOD_CHUNK_READY;
  return true;
}

// A step or a leap into a chunk starts in it or in one of its neighbours.
static bool flood_enter(Flood *flood, Grid *grid, Place place) {
  ASSERT((int)MAX_LEAP <= (int)CHUNK_SIZE);
  Place corner = {place.col - place.col % CHUNK_SIZE, place.row - place.row % CHUNK_SIZE};
  for (int direction = NO_DIRECTION; direction >= 0; direction--) {
    Place neighbour = direction == NO_DIRECTION ? corner : place_toward(corner, direction, CHUNK_SIZE);
    if (grid_holds(grid, neighbour) && !flood_make_ready(flood, grid, neighbour)) return false;
  }
  flood->chunks[grid_chunk_index(grid, corner)] = FLOOD_CHUNK_ENTERED;
  return true;
}

static bool flood_begin(Flood *flood, Grid *grid) {
  if (!flood->chunks) {
    flood->chunks = memory_new(grid_memory(grid), grid_chunk_count(grid));
    if (!flood->chunks) return flood_fail(grid);
    memset(flood->chunks, FLOOD_CHUNK_UNUSED, grid_chunk_count(grid));
  }
  while (flood->ready.count > 0)
    flood->chunks[grid_chunk_index(grid, flood->ready.items[--flood->ready.count].corner)] = FLOOD_CHUNK_UNUSED;
  flood->heap.count = 0;
  if (!list_reserve(grid_memory(grid), &flood->heap, 1) || !flood_enter(flood, grid, spot_owner(flood->source)))
    return flood_fail(grid);
  if (grid_has_node(grid, flood->source))
    flood_offer(flood, &flood->nodes[grid_node_index(grid, flood->source)], flood->source, 0, 0, 0);
  flood->has_begun = true;
  return true;
}

// False when there is no node left, or on failure.
static bool flood_settle_next(Flood *flood, Grid *grid, FloodExpander *expand) {
  if (flood->heap.count == 0) return false;
  Spot spot = flood->heap.items[0].spot;
  if (flood->chunks[grid_chunk_index(grid, spot_owner(spot))] != FLOOD_CHUNK_ENTERED &&
      !flood_enter(flood, grid, spot_owner(spot)))
    return false;
  if (!list_reserve(grid_memory(grid), &flood->heap, FLOOD_MOST_OFFERS)) return flood_fail(grid);
  flood_drop_first(flood);
  FloodNode *node = &flood->nodes[grid_node_index(grid, spot)];
  if (node->flags & FLOOD_SETTLED) return true;
  node->flags |= FLOOD_SETTLED;
  expand(flood, grid, spot, node);
  return true;
}

FloodNode *flood_settle(Flood *flood, Grid *grid, Spot spot, FloodExpander *expand) {
  ASSERT(flood->edits == grid->edits);
  if (!flood->has_source || !grid_has_node(grid, spot) || grid->agent.status != STATUS_OK) return NULL;
  if (!flood->has_begun && !flood_begin(flood, grid)) return NULL;
  FloodNode *node;
  while (!(node = flood_peek(flood, grid, spot))) {
    if (!flood_settle_next(flood, grid, expand)) return NULL;
  }
  return node;
}
