// The cheapest way to one goal from every cell of a grid.
#ifndef THUD_NAV_FLOW_H
#define THUD_NAV_FLOW_H

#include "nav/grid.h"

#define FLOW_NOWHERE UINT32_MAX

typedef struct FlowField {
  Place goal;
  uint64_t revision; // of the grid when it was computed, or 0
  double *costs;
  uint32_t *next; // the goal leads to itself, and a cell that cannot reach it to FLOW_NOWHERE
} FlowField;

// The host provides this much memory for a field, and keeps its grid alive.
PRIVATE size_t flow_bytes(const Grid *grid);
PRIVATE void flow_init(FlowField *field, const Grid *grid, Place goal);
PRIVATE void flow_set_goal(FlowField *field, Place goal);

// Recomputes the field if the grid or the goal has changed.
PRIVATE Status flow_refresh(FlowField *field, Grid *grid);

#endif
