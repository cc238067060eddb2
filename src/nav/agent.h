// What a grid asks of the world on behalf of the shape that travels it. Points are the centre of the shape's bounds.
#ifndef THUD_NAV_AGENT_H
#define THUD_NAV_AGENT_H

#include "world/lookout.h"

typedef struct Agent {
  World *world;
  const Shape *shape;
  Selection obstacles;
  Status status;   // the first failure; answers mean nothing until it is reset
  SimpleShape dot; // stands in for the shape along a line of sight
  RoundedBox outline, dot_outline;
  Lookout lookout;
} Agent;

// What is sent along a way to try it: the agent, its dot for a line of sight, or a chaser.
typedef struct Probe {
  const Shape *shape;
  const RoundedBox *outline;
} Probe;

static inline Probe agent_probe(const Agent *agent) { return (Probe){agent->shape, &agent->outline}; }
static inline Probe agent_sight(const Agent *agent) { return (Probe){&agent->dot.shape, &agent->dot_outline}; }

// An agent must not move in memory.
PRIVATE void agent_init(Agent *agent, World *world, const Shape *shape, Selection obstacles);

static inline Vec agent_position(const Agent *agent, Vec center) {
  return vec_sub(center, box_center(agent->shape->box));
}

PRIVATE bool agent_fits(Agent *agent, Vec center);
PRIVATE bool agent_can_move(Agent *agent, Vec from, Vec to);
// The same for any shape.
PRIVATE bool agent_sweep(Agent *agent, const Shape *shape, Vec from, Vec to);
// As mover_leap_length.
PRIVATE int agent_leap_length(Agent *agent, Vec from, Vec step);

// The same questions, much quicker for a short way. They may be asked from agent_look_out until the world changes.
PRIVATE void agent_look_out(Agent *agent);
PRIVATE bool agent_fits_quickly(Agent *agent, Vec center);
PRIVATE bool agent_can_go(Agent *agent, Probe probe, Vec from, Vec to);

#endif
