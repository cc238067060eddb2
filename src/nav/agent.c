// Puts each of a grid's questions to a mover, so that paths agree with real moves.
#include "nav/agent.h"

#include "nav/leap.h"

static bool agent_begin(Agent *agent, Mover *mover, Vec center) {
  if (agent->status != STATUS_OK) return false;
  agent->status =
      mover_begin_shape_sweep(mover, agent->world, &agent->obstacles, agent->shape, agent_position(agent, center));
  return agent->status == STATUS_OK;
}

static void agent_end(Agent *agent, Mover *mover) { agent->status = mover_end(mover); }

bool agent_fits(Agent *agent, Vec center) {
  Mover mover;
  if (!agent_begin(agent, &mover, center)) return false;
  bool fits = mover_is_clear_at(&mover, mover.position);
  agent_end(agent, &mover);
  return fits;
}

bool agent_can_move(Agent *agent, Vec from, Vec to) {
  Mover mover;
  if (!agent_begin(agent, &mover, from)) return false;
  bool can = !is_blocked(mover_find_contacts(&mover, vec_sub(to, from)));
  agent_end(agent, &mover);
  return can;
}

int agent_leap_length(Agent *agent, Vec from, Vec step) {
  Mover mover;
  if (!agent_begin(agent, &mover, from)) return 0;
  int length = mover_leap_length(&mover, step);
  agent_end(agent, &mover);
  return length;
}
