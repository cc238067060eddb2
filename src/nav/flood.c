// Runs a flood as far as it is asked to, and keeps track of the chunks that it has used.
#include "nav/flood.h"

#include "nav/leap.h"

// A read that has settled this many nodes, and then each time twice as many, looks whether it was asked about a pocket.
// It gives that one node for every POCKET_SHARE that it has settled.
enum { FIRST_POCKET_LOOK = 512, POCKET_SHARE = 8 };

void flood_free(Flood *flood, Grid *grid) {
  Allocator *memory = grid_memory(grid);
  memory_free(memory, flood->nodes, flood->node_capacity * sizeof(FloodNode));
  memory_free(memory, flood->costs, flood->cost_capacity * sizeof(double));
  memory_free(memory, flood->chunks, grid_chunk_count(grid));
  list_free(memory, &flood->ready);
  list_free(memory, &flood->heap);
  list_free(memory, &flood->pocket);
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
      !grid_fit_node_array(grid, &flood->nodes, &flood->node_capacity, sizeof(FloodNode), grid_node_count(grid)) ||
      !grid_fit_node_array(grid, &flood->costs, &flood->cost_capacity, sizeof(double), grid_node_count(grid)))
    return flood_fail(grid);
  int columns = grid->settings.columns - corner.col < CHUNK_SIZE ? grid->settings.columns - corner.col : CHUNK_SIZE;
  for (Place place = corner; place.row < corner.row + CHUNK_SIZE && grid_holds(grid, place); place.row++) {
    memset(&flood->nodes[grid_index(grid, place)], 0, (size_t)columns * sizeof(FloodNode));
  }
  const ChunkNotes *notes = &grid->notes[chunk];
  if (notes->passages) {
    FloodNode *spots = &flood->nodes[grid_cell_count(grid) + (size_t)(notes->passages - 1) * CHUNK_SPOTS];
    memset(spots, 0, CHUNK_SPOTS * sizeof *spots);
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

// False if the node is known to lead to the source. Its chunk must be ready, and the list must have room.
static bool pocket_add(Flood *flood, const Grid *grid, Spot spot) {
  FloodNode *node = &flood->nodes[grid_node_index(grid, spot)];
  if (node->flags & (FLOOD_OFFERED | FLOOD_CUT_OFF)) return !(node->flags & FLOOD_OFFERED);
  node->flags |= FLOOD_CUT_OFF;
  flood->pocket.items[flood->pocket.count++] = spot;
  return true;
}

static bool pocket_spread(Flood *flood, Grid *grid, Spot spot) {
  if (!list_reserve(grid_memory(grid), &flood->pocket, FLOOD_MOST_OFFERS)) return flood_fail(grid);
  if (flood->chunks[grid_chunk_index(grid, spot_owner(spot))] != FLOOD_CHUNK_ENTERED &&
      !flood_enter(flood, grid, spot_owner(spot)))
    return false;
  const Cell *cell = spot_is_center(spot) ? grid_cell(grid, spot_owner(spot)) : NULL;
  unsigned half_steps = grid_half_steps(grid, spot);
  for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
    int cells = !cell                              ? 0
                : cell_can_step(cell, direction)   ? 1
                : direction_is_diagonal(direction) ? 0
                                                   : cell_leap(cell, direction);
    if (cells > 0 && !pocket_add(flood, grid, spot_toward(spot, direction, 2 * cells))) return false;
    if ((half_steps >> direction & 1) && !pocket_add(flood, grid, spot_toward(spot, direction, 1))) return false;
  }
  return true;
}

// Whether all that a node leads to is few enough to list, and does not hold the source. They are then marked. Without
// this, one chaser that is walled in would make every search cover the whole grid.
static bool flood_find_pocket(Flood *flood, Grid *grid, Spot spot, size_t most) {
  flood->pocket.count = 0;
  if (!list_reserve(grid_memory(grid), &flood->pocket, 1)) return flood_fail(grid);
  bool is_closed = flood_enter(flood, grid, spot_owner(spot)) && pocket_add(flood, grid, spot);
  for (size_t i = 0; is_closed && i < flood->pocket.count; i++)
    is_closed = i < most && pocket_spread(flood, grid, flood->pocket.items[i]);
  for (size_t i = 0; !is_closed && i < flood->pocket.count; i++)
    flood->nodes[grid_node_index(grid, flood->pocket.items[i])].flags &= (uint16_t)~FLOOD_CUT_OFF;
  return is_closed;
}

FloodNode *flood_settle(Flood *flood, Grid *grid, Spot spot, FloodExpander *expand) {
  ASSERT(flood->edits == grid->edits);
  if (!flood->has_source || !grid_has_node(grid, spot) || grid->agent.status != STATUS_OK) return NULL;
  if (!flood->has_begun && !flood_begin(flood, grid)) return NULL;
  if (flood_rules_out(flood, grid, spot)) return NULL;
  FloodNode *node;
  for (size_t work = 0, next_look = FIRST_POCKET_LOOK; !(node = flood_peek(flood, grid, spot)); work++) {
    if (!flood_settle_next(flood, grid, expand)) return NULL;
    if (work < next_look) continue;
    if (flood_find_pocket(flood, grid, spot, work / POCKET_SHARE) || grid->agent.status != STATUS_OK) return NULL;
    next_look *= 2;
  }
  return node;
}
