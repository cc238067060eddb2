// Links the open cells of a patch by steps, and prepares the scans of jump point search over them.
#include "nav/patch.h"

static int patch_offset(int direction) { return direction_rows(direction) * PATCH_SIZE + direction_cols(direction); }

uint8_t patch_free_diagonals(const Patch *patch, int index) {
  const Cell *cell = &patch->cells[index];
  uint8_t diagonals = 0;
  for (int first = 0; first < DIRECTION_COUNT; first += 2) {
    int second = direction_turn(first, 2);
    if (cell_can_step(cell, first) && cell_can_step(cell, second) &&
        cell_can_step(cell + patch_offset(first), second) && cell_can_step(cell + patch_offset(second), first))
      diagonals |= (uint8_t)(1 << (first + 1));
  }
  return diagonals;
}

static void patch_link(Cell *cell, int direction) {
  Cell *next = cell + patch_offset(direction);
  if (!cell->open || !next->open) return;
  cell->steps |= (uint8_t)(1 << direction);
  next->steps |= (uint8_t)(1 << direction_turn(direction, 4));
}

void patch_link_straight(Patch *patch) {
  for (int row = 0; row < PATCH_SIZE; row++) {
    for (int col = 0; col < PATCH_SIZE; col++) {
      Cell *cell = patch_cell(patch, (Place){col, row});
      if (col + 1 < PATCH_SIZE) patch_link(cell, DIRECTION_RIGHT);
      if (row + 1 < PATCH_SIZE) patch_link(cell, DIRECTION_DOWN);
    }
  }
}

void patch_link_diagonal(Patch *patch) {
  for (int index = 0; index < PATCH_CELLS; index++) patch->cells[index].steps |= patch_free_diagonals(patch, index);
}

static bool patch_is_uniform(const Cell *cell, const bool *lost_step) {
  if (!cell->open || cell->leaps || cell->by_passage || *lost_step) return false;
  for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
    int offset = patch_offset(direction);
    if (lost_step[offset] || (cell[offset].open && cell[offset].cost != cell->cost)) return false;
  }
  return true;
}

// Needs the run of the next cell along.
static Run patch_run(Patch *patch, Place local, int heading) {
  const Cell *cell = patch_cell(patch, local);
  if (!cell->uniform || cell_forces_turn(cell, heading, -2) || cell_forces_turn(cell, heading, 2))
    return run_of(0, RUN_JUMP_POINT);
  if (!cell_can_step(cell, heading)) return run_of(0, RUN_DEAD_END);
  if (!patch_is_inner(place_toward(local, heading, 1))) return run_of(1, RUN_NEXT_CHUNK);
  Run run = cell[patch_offset(heading)].runs[heading / 2];
  return run_of(run_length(run) + 1, run_end(run));
}

void patch_prepare_scans(Patch *patch, const bool *lost_step) {
  for (int row = 1; row <= CHUNK_SIZE; row++) {
    for (int col = 1; col <= CHUNK_SIZE; col++) {
      Place local = {col, row};
      Cell *cell = patch_cell(patch, local);
      cell->uniform = patch_is_uniform(cell, &lost_step[cell - patch->cells]);
      cell->runs[DIRECTION_LEFT / 2] = patch_run(patch, local, DIRECTION_LEFT);
      cell->runs[DIRECTION_UP / 2] = patch_run(patch, local, DIRECTION_UP);
    }
  }
  for (int row = CHUNK_SIZE; row >= 1; row--) {
    for (int col = CHUNK_SIZE; col >= 1; col--) {
      Place local = {col, row};
      Cell *cell = patch_cell(patch, local);
      cell->runs[DIRECTION_RIGHT / 2] = patch_run(patch, local, DIRECTION_RIGHT);
      cell->runs[DIRECTION_DOWN / 2] = patch_run(patch, local, DIRECTION_DOWN);
    }
  }
}
