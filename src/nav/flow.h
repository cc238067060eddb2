// A flow field: the cheapest ways to one goal from all over a grid, worked out only as far as they are read.
#ifndef THUD_NAV_FLOW_H
#define THUD_NAV_FLOW_H

#include "nav/flood.h"
#include "nav/access.h"

// All that a field's answers depend on, besides the world.
typedef struct FlowGoal {
  Vec point;    // in the grid
  bool is_cell; // it was given as the cell that has this centre, and so `next` and `cost` lead nowhere else
} FlowGoal;

// The host provides its memory, which must not move, and keeps its grid alive.
typedef struct FlowField {
  Grid *grid;
  FlowGoal goal;
  RecordTable record; // of the goal, for snapshots
  uint64_t serial;    // without it, two fields that swap goals would leave the checksum as it was

  // The rest follows from the goal and the world.
  bool cell_is_known, access_is_known;
  uint64_t edits;  // the grid's, when those were worked out
  Place cell;      // where the steps end
  Flood steps;     // for `next` and `cost`
  bool fits;       // the agent, at the goal
  Access access;   // from the source of the wavefront to the goal
  Flood wavefront; // for steering
} FlowField;

PRIVATE void flow_init(FlowField *field, Grid *grid, FlowGoal goal);
PRIVATE void flow_free(FlowField *field);
PRIVATE void flow_set_goal(FlowField *field, FlowGoal goal);

// The calls below leave a failure in the status of the grid's agent.

// For a point, its own cell or, if the agent cannot get there from that, the nearest from which it can.
PRIVATE Place flow_goal_cell(FlowField *field);

typedef struct FlowStep {
  Place next; // the goal leads to itself
  double cost;
} FlowStep;

// False where the goal cannot be reached.
PRIVATE bool flow_step(FlowField *field, Place place, FlowStep *step);

// Brings `fits`, `access` and `wavefront` up to date, as steering needs them until the world next changes.
PRIVATE void flow_prepare_steering(FlowField *field);

#endif
