// Which way to go toward a field's goal, from any point. In open ground that is read off the four nodes round the
// point. Near an obstacle it is toward a node that the agent can really move to.
#ifndef THUD_NAV_STEER_H
#define THUD_NAV_STEER_H

#include "nav/flow.h"

// One agent's question, and its answer.
typedef struct Bearing {
  Vec center;
  Probe body;      // whoever asks, or all zeroes if that is not known
  double travel;   // how far it goes before it asks again
  Vec way;         // to the point that it should head for, which is the goal or about a cell off
  bool reaches;    // false if the goal cannot be reached, and then there is no way
  bool by_sight;   // the way is clear for a line, and perhaps not for the body
  bool is_cramped; // an obstacle or the goal is near
} Bearing;

// Enough for the waits on memory to overlap.
enum { BEARING_BATCH = 64 };

// After flow_prepare_steering, for up to BEARING_BATCH agents.
PRIVATE void flow_steer(FlowField *field, Bearing *bearings, size_t count);
// Then, for a chaser whose bearing does not reach: the way back to where the field can steer it. Zero if it is only
// shut out.
PRIVATE Vec flow_steer_stray(FlowField *field, Vec center);
// What is left of the way of a body centred there, for telling which of two is ahead. It falls as the body follows its
// bearings, and is infinite if the body itself can go to no node that leads to the goal.
PRIVATE double flow_cost_from(FlowField *field, Vec center, Probe body);
// Whether a body that has come there has no way on, or only a line of sight. One that overlaps a wall is passing
// through.
PRIVATE bool flow_strands(FlowField *field, Vec center, Probe body);

#endif
