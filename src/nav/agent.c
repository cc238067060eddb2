// Puts each of a grid's questions to a mover, so that paths agree with real moves.
#include "nav/agent.h"

#include "nav/leap.h"

// Half the width of the dot. A mere point could slip along the seam between two tiles.
#define DOT_REACH (1024 * FLUSH)

void agent_init(Agent *agent, World *world, const Shape *shape, Selection obstacles) {
  *agent = (Agent){.world = world, .shape = shape, .obstacles = obstacles, .status = STATUS_OK};
  shape_make_rect(&agent->dot, box_grow(box_of_point(vec(0, 0)), DOT_REACH));
  agent->outline = shape_rounded_box(shape);
  agent->dot_outline = shape_rounded_box(&agent->dot.shape);
}

// Leaving out the layers that have nothing fixed spares each question a look at the horde round it.
static Selection agent_selection(const Agent *agent) {
  Selection selection = agent->obstacles;
  if (selection.fixed_only) selection.layers &= agent->world->scenery_layers;
  return selection;
}

static bool agent_begin(Agent *agent, Mover *mover, const Shape *shape, Vec center) {
  if (agent->status != STATUS_OK) return false;
  Selection selection = agent_selection(agent);
  agent->status =
      mover_begin_shape_sweep(mover, agent->world, &selection, shape, vec_sub(center, box_center(shape->box)));
  return agent->status == STATUS_OK;
}

static void agent_end(Agent *agent, Mover *mover) { agent->status = mover_end(mover); }

bool agent_fits(Agent *agent, Vec center) {
  Mover mover;
  if (!agent_begin(agent, &mover, agent->shape, center)) return false;
  bool fits = mover_is_clear_at(&mover, mover.position);
  agent_end(agent, &mover);
  return fits;
}

bool agent_sweep(Agent *agent, const Shape *shape, Vec from, Vec to) {
  Mover mover;
  if (!agent_begin(agent, &mover, shape, from)) return false;
  bool can = !is_blocked(mover_find_contacts(&mover, vec_sub(to, from)));
  agent_end(agent, &mover);
  return can;
}

bool agent_can_move(Agent *agent, Vec from, Vec to) { return agent_sweep(agent, agent->shape, from, to); }

int agent_leap_length(Agent *agent, Vec from, Vec step) {
  Mover mover;
  if (!agent_begin(agent, &mover, agent->shape, from)) return 0;
  int length = mover_leap_length(&mover, step);
  agent_end(agent, &mover);
  return length;
}

void agent_look_out(Agent *agent) {
  Selection selection = agent_selection(agent);
  lookout_begin(&agent->lookout, agent->world, &selection);
}

HOT WayCheck agent_check_way(const Agent *agent, Probe probe, Vec from, Vec to) {
  if (probe.shape->has_bare_segment) return WAY_UNSURE;
  return lookout_check_way(&agent->lookout, probe.outline, from, vec_sub(to, from));
}

bool agent_fits_quickly(Agent *agent, Vec center) {
  WayCheck check = agent_check_way(agent, agent_probe(agent), center, center);
  if (check == WAY_UNSURE) return agent_fits(agent, center);
  ASSERT((check == WAY_CLEAR) == agent_fits(agent, center) || agent->status != STATUS_OK);
  return check == WAY_CLEAR;
}

bool agent_can_go(Agent *agent, Probe probe, Vec given_from, Vec given_to) {
  Vec from = vec_received(given_from), to = vec_received(given_to);
  WayCheck check = agent_check_way(agent, probe, from, to);
  if (check == WAY_UNSURE) return agent_sweep(agent, probe.shape, from, to);
  ASSERT((check == WAY_CLEAR) == agent_sweep(agent, probe.shape, from, to) || agent->status != STATUS_OK);
  return check == WAY_CLEAR;
}
