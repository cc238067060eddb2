// Moves a horde toward the goal of a flow field.
#ifndef THUD_HORDE_CHASE_H
#define THUD_HORDE_CHASE_H

#include "horde/crowd.h"
#include "nav/flow.h"

// `crowd` is only memory, kept from call to call; all zeroes is empty. `count` is of the chasers. A long distance is
// gone in several rounds, and a failure keeps those that are done.
PRIVATE Status world_chase(Crowd *crowd, FlowField *field, Mask mask, double distance, size_t *count);
PRIVATE void crowd_free(Crowd *crowd, Allocator *memory);

#endif
