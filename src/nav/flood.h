// A search outward from one node, cheapest first, that stops as soon as the node asked about is settled and goes on
// from there at the next question. What it has settled is final, and nodes are settled in the same order however often
// it stops, so no answer depends on how far it has got. It starts again when a chunk that it has used changes.
#ifndef THUD_NAV_FLOOD_H
#define THUD_NAV_FLOOD_H

#include "nav/grid.h"

// The other bits of `flags` are for the flood's owner.
enum { FLOOD_OFFERED = 1, FLOOD_SETTLED = 2, FLOOD_CUT_OFF = 4 };

// It is kept small, and apart from its cost, because a horde reads nodes all over the grid.
typedef struct FloodNode {
  int8_t toward[2]; // the way on, across and down, in the owner's units
  uint16_t flags;
} FloodNode;

typedef struct FloodEntry {
  double cost;
  Spot spot;
} FloodEntry;

typedef struct FloodChunk {
  Place corner;
  uint64_t revision; // when it was made ready
} FloodChunk;

// A ready chunk has been surveyed and has had its nodes reset. An entered one has its eight neighbours ready too.
typedef enum FloodChunkState { FLOOD_CHUNK_UNUSED, FLOOD_CHUNK_READY, FLOOD_CHUNK_ENTERED } FloodChunkState;

// The most ways that expanding one node may offer.
enum { FLOOD_MOST_OFFERS = 64 };

// All zeroes is a flood with no source, which takes no memory until it is read.
typedef struct Flood {
  bool has_source, has_begun;
  Spot source;
  uint64_t edits;   // the grid's, when the ready chunks were last checked
  FloodNode *nodes; // by the grid's indices; only those of ready chunks are initialised
  double *costs;    // to the source, for those that have been offered
  size_t node_capacity, cost_capacity;
  uint8_t *chunks; // a FloodChunkState each
  LIST(FloodChunk) ready;
  LIST(FloodEntry) heap; // a node that was offered twice is in it twice
  LIST(Spot) pocket;     // scratch
} Flood;

// Called for each node as it is settled. It offers the nodes that lead to this one, which all lie in ready chunks.
typedef void FloodExpander(Flood *flood, Grid *grid, Spot spot, FloodNode *node);

PRIVATE void flood_free(Flood *flood, Grid *grid);
// With NULL, nothing can be reached.
PRIVATE void flood_set_source(Flood *flood, const Spot *source);
// Must be called between a change to the world and the next read.
PRIVATE void flood_follow_edits(Flood *flood, Grid *grid);

// The node, settled, or NULL if it does not lead to the source or the status of the grid's agent is no longer
// STATUS_OK. The next call may move it in memory.
PRIVATE FloodNode *flood_settle(Flood *flood, Grid *grid, Spot spot, FloodExpander *expand);

static inline bool flood_is_ready_at(const Flood *flood, const Grid *grid, Place place) {
  return flood->has_begun && flood->chunks[grid_chunk_index(grid, place)] != FLOOD_CHUNK_UNUSED;
}

// The node of a cell, settled or not, or NULL if its chunk is not ready.
static inline FloodNode *flood_center(const Flood *flood, const Grid *grid, Place place) {
  return flood_is_ready_at(flood, grid, place) ? &flood->nodes[grid_index(grid, place)] : NULL;
}

// The node if it is settled already, or NULL. The spot must be a centre or a node.
static inline FloodNode *flood_peek(const Flood *flood, const Grid *grid, Spot spot) {
  if (!flood_is_ready_at(flood, grid, spot_owner(spot))) return NULL;
  FloodNode *node = &flood->nodes[grid_node_index(grid, spot)];
  // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a flood that has begun has its nodes.
  return node->flags & FLOOD_SETTLED ? node : NULL;
}

// Whether a node is already known not to lead to the source.
static inline bool flood_rules_out(const Flood *flood, const Grid *grid, Spot spot) {
  if (!flood_is_ready_at(flood, grid, spot_owner(spot))) return flood->has_begun && flood->heap.count == 0;
  unsigned flags = flood->nodes[grid_node_index(grid, spot)].flags;
  return (flags & FLOOD_CUT_OFF) || (!(flags & FLOOD_SETTLED) && flood->heap.count == 0);
}

static inline double *flood_cost(const Flood *flood, const FloodNode *node) {
  return &flood->costs[node - flood->nodes];
}

PRIVATE void flood_queue(Flood *flood, double cost, Spot spot);

// Takes a way from a node if it is the cheapest yet.
static inline void flood_offer(Flood *flood, FloodNode *node, Spot spot, double cost, int across, int down) {
  if ((node->flags & FLOOD_SETTLED) || ((node->flags & FLOOD_OFFERED) && cost >= *flood_cost(flood, node))) return;
  *flood_cost(flood, node) = cost;
  *node = (FloodNode){{(int8_t)across, (int8_t)down}, (uint16_t)(node->flags | FLOOD_OFFERED)};
  flood_queue(flood, cost, spot);
}

#endif
