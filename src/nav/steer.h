// Which way to go toward a field's goal, from any point. In open ground that is read off the four nodes round the
// point. Near an obstacle it is toward a node that the agent can really move to.
#ifndef THUD_NAV_STEER_H
#define THUD_NAV_STEER_H

#include "nav/flow.h"

// After flow_prepare_steering. Gives the way from an agent's centre to the point that it should head for, which is the
// goal or about a cell off; false if the goal cannot be reached. `travel` is how far it goes before it asks again.
PRIVATE bool flow_steer(FlowField *field, Vec center, double travel, Vec *way);
// Asks for the memory that steering near this point will read.
PRIVATE void flow_prefetch(const FlowField *field, Vec point);

#endif
