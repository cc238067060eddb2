// What a grid asks of the world on behalf of the shape that travels it. Points are the centre of the shape's bounds.
#ifndef THUD_NAV_AGENT_H
#define THUD_NAV_AGENT_H

#include "world/gather.h"

typedef struct Agent {
  World *world;
  const Shape *shape;
  Selection obstacles;
  Status status; // the first failure; answers mean nothing until it is reset
} Agent;

static inline Vec agent_position(const Agent *agent, Vec center) {
  return vec_sub(center, box_center(agent->shape->box));
}

PRIVATE bool agent_fits(Agent *agent, Vec center);
PRIVATE bool agent_can_move(Agent *agent, Vec from, Vec to);
// As mover_leap_length.
PRIVATE int agent_leap_length(Agent *agent, Vec from, Vec step);

#endif
