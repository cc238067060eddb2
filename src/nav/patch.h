// One chunk's cells, with a border of neighbours, while they are being worked out.
#ifndef THUD_NAV_PATCH_H
#define THUD_NAV_PATCH_H

#include "nav/spot.h"

enum { CHUNK_SIZE = 16, PATCH_SIZE = CHUNK_SIZE + 2, PATCH_CELLS = PATCH_SIZE * PATCH_SIZE };
enum { CHUNK_SPOTS_ACROSS = 2 * CHUNK_SIZE, CHUNK_SPOTS = CHUNK_SPOTS_ACROSS * CHUNK_SPOTS_ACROSS };

// The place of a spot of the grid among those of its chunk.
static inline unsigned chunk_spot_index(Spot spot) {
  return (unsigned)spot.y % CHUNK_SPOTS_ACROSS * CHUNK_SPOTS_ACROSS + (unsigned)spot.x % CHUNK_SPOTS_ACROSS;
}

// Cells past the grid's edge are closed, and no step leaves the patch.
typedef struct Patch {
  Place origin; // of the border's first cell in the grid
  Cell cells[PATCH_CELLS];
  bool has_passages;
  uint8_t half_steps[CHUNK_SPOTS]; // set only if it has passages
} Patch;

static inline int patch_index(Place local) { return local.row * PATCH_SIZE + local.col; }
static inline Place patch_local(int index) { return (Place){index % PATCH_SIZE, index / PATCH_SIZE}; }
static inline Cell *patch_cell(Patch *patch, Place local) { return &patch->cells[patch_index(local)]; }

static inline bool patch_holds(Place local) {
  return local.col >= 0 && local.row >= 0 && local.col < PATCH_SIZE && local.row < PATCH_SIZE;
}

static inline Place patch_to_grid(const Patch *patch, Place local) {
  return (Place){patch->origin.col + local.col, patch->origin.row + local.row};
}

static inline bool patch_is_inner(Place local) {
  return local.col > 0 && local.row > 0 && local.col <= CHUNK_SIZE && local.row <= CHUNK_SIZE;
}

// These open every step that closed cells alone allow.
PRIVATE void patch_link_straight(Patch *patch);
PRIVATE void patch_link_diagonal(Patch *patch);

// The diagonal steps from a cell that have both ways round them open.
PRIVATE uint8_t patch_free_diagonals(const Patch *patch, int index);

// Fills in `uniform` and `runs` of the inner cells. `lost_step` marks the cells that lost a step after they were
// linked.
PRIVATE void patch_prepare_scans(Patch *patch, const bool *lost_step);

#endif
