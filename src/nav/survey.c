// Works out a chunk. One scan of the world finds the closed cells and the costs, and notes the steps that pass near
// something. Only those are then swept by a mover, so walls of whole tiles cost no sweep at all.
#include "nav/survey.h"

#include "geometry/pair.h"
#include "nav/passage.h"

// The steps of a cell that pass near something, and so must be swept: to the right, down, and the two diagonals of the
// square of four cells that has this one at its top left.
enum { SWEEP_RIGHT = 1, SWEEP_DOWN = 2, SWEEP_DIAGONALS = 4 };

typedef struct Survey {
  Scan scan;
  Grid *grid;
  Patch *patch;
  Place first, last; // the cells of the patch that lie in the grid
  unsigned ledges;   // bits of the sides toward which some ledge here may be leapt
  bool needs_sweeps;
  bool may_have_passages;
  uint8_t sweeps[PATCH_CELLS];
  bool lost_step[PATCH_CELLS];
} Survey;

// The cells whose centres lie in a box, from `first` to `last`. If there are none, `last` is the cell before `first`.
typedef struct CellRange {
  Place first, last;
} CellRange;

static Vec survey_center(const Survey *survey, Place local) {
  return grid_center(survey->grid, patch_to_grid(survey->patch, local));
}

// The cells in which a centred box of this size comes within `margin` of the obstacle's box.
static CellRange survey_range(const Survey *survey, const Obstacle *obstacle, Vec size, double margin) {
  Box box = box_grow(box_shift(obstacle->part->box, obstacle->position), margin);
  Vec origin = vec(survey->patch->origin.col + 0.5, survey->patch->origin.row + 0.5);
  Vec min = vec_sub(grid_to_cells(survey->grid, vec_along(box.min, size, -0.5)), origin);
  Vec max = vec_sub(grid_to_cells(survey->grid, vec_along(box.max, size, 0.5)), origin);
  Place first = survey->first, last = survey->last;
  return (CellRange){
      {clamp_cell(ceil(min.x), first.col, last.col + 1), clamp_cell(ceil(min.y), first.row, last.row + 1)},
      {clamp_cell(floor(max.x), first.col - 1, last.col), clamp_cell(floor(max.y), first.row - 1, last.row)}};
}

static void survey_add_cost(Survey *survey, const Obstacle *obstacle, double cost) {
  const Grid *grid = survey->grid;
  CellRange range = survey_range(survey, obstacle, grid->settings.cell_size, -HALF_FLUSH);
  for (Place local = range.first; local.row <= range.last.row; local.row++) {
    for (local.col = range.first.col; local.col <= range.last.col; local.col++) {
      Cell *cell = patch_cell(survey->patch, local);
      Place place = patch_to_grid(survey->patch, local);
      Vec offset = vec_sub(grid_from_cells(grid, place.col, place.row), obstacle->position);
      if (cost > cell->cost && parts_overlap(&grid->cell_shape.part, obstacle->part, offset)) cell->cost = cost;
    }
  }
}

// Among obstacles that fill whole cells, an agent that is no larger than a cell needs no passages.
static bool survey_fills_cells(const Survey *survey, const Obstacle *obstacle) {
  const Grid *grid = survey->grid;
  if (!obstacle->part->is_rect || obstacle_is_one_way(obstacle)) return false;
  Box box = box_shift(obstacle->part->box, obstacle->position);
  Vec min = grid_to_cells(grid, box.min), max = grid_to_cells(grid, box.max);
  return min.x == floor(min.x) && min.y == floor(min.y) && max.x == floor(max.x) && max.y == floor(max.y);
}

static void survey_add_solid(Survey *survey, const Obstacle *obstacle) {
  const Agent *agent = &survey->grid->agent;
  // A segment can be stopped by what it only touches, as in a seam.
  double margin = agent->shape->has_bare_segment ? FLUSH_MARGIN : -HALF_FLUSH;
  CellRange range = survey_range(survey, obstacle, box_size(agent->shape->box), margin);
  for (int row = range.first.row - (range.first.row > 0); row <= range.last.row; row++) {
    for (int col = range.first.col - (range.first.col > 0); col <= range.last.col; col++) {
      Place local = {col, row};
      bool in_row = row >= range.first.row, in_col = col >= range.first.col;
      survey->sweeps[patch_index(local)] |= (in_row ? SWEEP_RIGHT : 0) | (in_col ? SWEEP_DOWN : 0) | SWEEP_DIAGONALS;
      Cell *cell = patch_cell(survey->patch, local);
      cell->clear = false;
      if (!in_row || !in_col || !cell->open || obstacle_is_one_way(obstacle)) continue;
      Vec offset = vec_sub(agent_position(agent, survey_center(survey, local)), obstacle->position);
      cell->open = !shape_overlaps_part(agent->shape, obstacle->part, offset);
    }
  }
  survey->needs_sweeps = true;
  survey->may_have_passages = survey->may_have_passages || !survey_fills_cells(survey, obstacle);
  if (obstacle->surface->ledge != SIDE_NONE) survey->ledges |= side_bit(obstacle->surface->ledge);
}

static void visit_for_survey(Scan *scan, const Obstacle *obstacle) {
  Survey *survey = CONTAINER(Survey, scan, scan);
  double cost = grid_cost_of(survey->grid, obstacle->surface);
  if (cost > 1) survey_add_cost(survey, obstacle, cost);
  if (grid_is_blocked_by(survey->grid, obstacle->target.body->options, obstacle->surface))
    survey_add_solid(survey, obstacle);
}

static void survey_scan_world(Survey *survey) {
  Grid *grid = survey->grid;
  Selection selection = grid->agent.obstacles;
  selection.layers = grid_layers(grid);
  selection.fixed_only = false;
  Vec reach = grid_cell_reach(grid);
  Box box = {vec_sub(survey_center(survey, survey->first), reach), vec_add(survey_center(survey, survey->last), reach)};
  survey->scan = scan_of(&selection, box, vec(0, 0), visit_for_survey);
  if (!world_scan(grid->agent.world, &survey->scan)) grid->agent.status = STATUS_NO_MEMORY;
  survey->scan.selection = NULL;
}

static void survey_close_step(Survey *survey, Place local, unsigned directions) {
  patch_cell(survey->patch, local)->steps &= (uint8_t)~directions;
  survey->lost_step[patch_index(local)] = true;
}

static void survey_try_step(Survey *survey, Place from, int direction) {
  if (!cell_can_step(patch_cell(survey->patch, from), direction)) return;
  Vec to = survey_center(survey, place_toward(from, direction, 1));
  if (agent_can_move(&survey->grid->agent, survey_center(survey, from), to)) return;
  survey_close_step(survey, from, 1U << direction);
}

static void survey_try_both_ways(Survey *survey, Place from, int direction) {
  if (!patch_holds(place_toward(from, direction, 1)) || !patch_holds(from)) return;
  survey_try_step(survey, from, direction);
  survey_try_step(survey, place_toward(from, direction, 1), direction_turn(direction, 4));
}

static void survey_try_straight_steps(Survey *survey) {
  for (int index = 0; index < PATCH_CELLS; index++) {
    if (!survey->sweeps[index] || !survey->patch->cells[index].open) continue;
    if (survey->sweeps[index] & SWEEP_RIGHT) survey_try_both_ways(survey, patch_local(index), DIRECTION_RIGHT);
    if (survey->sweeps[index] & SWEEP_DOWN) survey_try_both_ways(survey, patch_local(index), DIRECTION_DOWN);
  }
}

static void survey_try_diagonal_steps(Survey *survey) {
  for (int index = 0; index < PATCH_CELLS; index++) {
    Place local = patch_local(index);
    unsigned lost = survey->patch->cells[index].steps & DIAGONAL_STEPS & ~patch_free_diagonals(survey->patch, index);
    if (lost) survey_close_step(survey, local, lost);
  }
  for (int index = 0; index < PATCH_CELLS; index++) {
    if (!(survey->sweeps[index] & SWEEP_DIAGONALS) || !survey->patch->cells[index].open) continue;
    survey_try_both_ways(survey, patch_local(index), DIRECTION_RIGHT + 1);
    survey_try_both_ways(survey, place_toward(patch_local(index), DIRECTION_RIGHT, 1), DIRECTION_DOWN + 1);
  }
}

static void survey_try_leaps(Survey *survey) {
  Grid *grid = survey->grid;
  grid->has_ledges = true;
  for (int direction = 0; direction < DIRECTION_COUNT; direction += 2) {
    Vec unit = vec(direction_cols(direction), direction_rows(direction));
    Vec step = vec(unit.x * grid->settings.cell_size.x, unit.y * grid->settings.cell_size.y);
    if (!(survey->ledges & side_bit(side_toward(unit)))) continue;
    for (int index = 0; index < PATCH_CELLS; index++) {
      Cell *cell = &survey->patch->cells[index];
      Place local = patch_local(index);
      if (!patch_is_inner(local) || !cell->open || cell_can_step(cell, direction)) continue;
      int length = agent_leap_length(&grid->agent, survey_center(survey, local), step);
      Place landing = place_toward(patch_to_grid(survey->patch, local), direction, length);
      if (grid_holds(grid, landing)) cell->leaps |= (uint16_t)(length << 2 * direction);
    }
  }
}

static void survey_begin(Survey *survey, Grid *grid, Place corner, Patch *patch) {
  memset(survey, 0, sizeof *survey);
  survey->grid = grid;
  survey->patch = patch;
  survey->first = (Place){corner.col == 0, corner.row == 0};
  survey->last = (Place){clamp_cell(grid->settings.columns - corner.col, 0, PATCH_SIZE - 1),
                         clamp_cell(grid->settings.rows - corner.row, 0, PATCH_SIZE - 1)};
  Vec spare = vec_sub(grid->settings.cell_size, box_size(grid->agent.shape->box));
  survey->may_have_passages = spare.x < 0 || spare.y < 0;
  patch->origin = (Place){corner.col - 1, corner.row - 1};
  patch->has_passages = false;
  for (Place local = {0, 0}; local.row < PATCH_SIZE; local.row++) {
    for (local.col = 0; local.col < PATCH_SIZE; local.col++) {
      Place place = patch_to_grid(patch, local);
      *patch_cell(patch, local) =
          (Cell){.cost = 1, .open = grid_holds(grid, place), .clear = grid_holds_square(grid, place)};
    }
  }
}

void survey_chunk(Grid *grid, Place corner, Patch *patch) {
  Survey survey;
  survey_begin(&survey, grid, corner, patch);
  survey_scan_world(&survey);
  patch_link_straight(patch);
  if (grid->settings.diagonal) patch_link_diagonal(patch);
  if (survey.needs_sweeps) survey_try_straight_steps(&survey);
  if (survey.needs_sweeps && grid->settings.diagonal) survey_try_diagonal_steps(&survey);
  if (survey.ledges) survey_try_leaps(&survey);
  if (survey.may_have_passages) patch_find_passages(patch, grid);
  if (grid->settings.diagonal) patch_prepare_scans(patch, survey.lost_step);
}
