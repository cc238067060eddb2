#include "nav/flow.h"

#include "nav/leap.h"

size_t flow_bytes(const Grid *grid) {
  return sizeof(FlowField) + grid_cell_count(grid) * (sizeof(double) + sizeof(uint32_t));
}

void flow_init(FlowField *field, const Grid *grid, Place goal) {
  field->goal = goal;
  field->revision = 0;
  field->costs = (double *)(void *)(field + 1);
  field->next = (uint32_t *)(void *)(field->costs + grid_cell_count(grid));
}

void flow_set_goal(FlowField *field, Place goal) {
  if (!place_equal(field->goal, goal)) field->revision = 0;
  field->goal = goal;
}

static void flow_offer(Grid *grid, uint32_t index, double cost, uint32_t next) {
  if (frontier_improves(&grid->frontier, index, cost))
    frontier_push(&grid->frontier, index, cost, 0, (Arrival){next, NO_DIRECTION, false});
}

// Offers every cell from which one step or leap leads to this one.
static void flow_offer_sources(Grid *grid, uint32_t index, double cost) {
  Place to = grid_place(grid, index);
  for (int heading = 0; heading < DIRECTION_COUNT; heading += grid->settings.diagonal ? 1 : 2) {
    Place from = place_toward(to, heading, -1);
    if (grid_holds(grid, from) && cell_can_step(&grid->cells[grid_index(grid, from)], heading))
      flow_offer(grid, grid_index(grid, from), cost + direction_length(heading) * grid->cells[index].cost, index);
  }
  for (int length = 1; grid->has_ledges && length <= MAX_LEAP; length++) {
    for (int heading = 0; heading < DIRECTION_COUNT; heading += 2) {
      Place from = place_toward(to, heading, -length);
      if (grid_holds(grid, from) && cell_leap(&grid->cells[grid_index(grid, from)], heading) == length)
        flow_offer(grid, grid_index(grid, from), cost + leap_cost(length), index);
    }
  }
}

Status flow_refresh(FlowField *field, Grid *grid) {
  Status status = grid_survey_all(grid);
  if (status != STATUS_OK || field->revision == grid->revision) return status;

  memset(field->next, 0xff, grid_cell_count(grid) * sizeof *field->next);
  uint32_t goal = grid_index(grid, field->goal);
  frontier_restart(&grid->frontier);
  if (grid->cells[goal].open) flow_offer(grid, goal, 0, goal);
  while (grid->frontier.count > 0) {
    Candidate first = frontier_pop(&grid->frontier);
    field->costs[first.index] = first.total;
    field->next[first.index] = grid->frontier.nodes[first.index].arrival.parent;
    flow_offer_sources(grid, first.index, first.total);
  }
  field->revision = grid->revision;
  return STATUS_OK;
}
