// Steps. A walker follows the outline of what is too steep for it, up or down, and keeps that if it comes to ground
// within its `stepHeight` or its `snap`. It takes the whole step at once, so that it never rests halfway. Where the
// step is not upright, that may take it a little past the end of its run.
#include "motion/walk.h"

enum { MAX_STEP_FACETS = 64 };

typedef struct RunCheckpoint {
  Checkpoint mover;
  double left;
} RunCheckpoint;

static RunCheckpoint run_save(const GroundRun *run) { return (RunCheckpoint){mover_save(run->mover), run->left}; }

static void run_rewind(GroundRun *run, const RunCheckpoint *checkpoint) {
  bool moved = !vec_equal(run->mover->position, checkpoint->mover.position);
  mover_rewind(run->mover, &checkpoint->mover);
  run->left = checkpoint->left;
  if (moved) run->footing = mover_find_footing(run->mover);
}

// Whether the walker has reached ground no higher than `highest`, and has room to get onto it.
static bool gets_onto_step(GroundRun *run, double highest) {
  Mover *mover = run->mover;
  const Facet *top = run_choose_facet(run, CHOICE_GROUND);
  if (!top || facet_step_level(mover, top) > highest) return false;
  if (run->left == 0 && run->footing.stands) return true;
  RunCheckpoint edge = run_save(run);
  // With only its corner on the edge of a slope it does not stand yet, so it goes a little way even past its goal.
  run_along(run, top, (Limits){run->left > 0 ? run->left : PROBE, INFINITY, facet_depth_left(mover, top), true});
  bool has_room = vec_dot(vec_sub(mover->position, edge.mover.position), run->forward) > FLUSH;
  if (has_room || (edge.left > 0 && run->left == 0)) {
    run->footing = mover_find_footing(mover);
    return true;
  }
  run_rewind(run, &edge);
  return false;
}

static bool climbs_step(GroundRun *run, double height) {
  Mover *mover = run->mover;
  double highest = mover_ground_level(mover) + height + FLUSH;
  RunCheckpoint start = run_save(run);
  for (int facets = 0; facets < MAX_STEP_FACETS; facets++) {
    const Facet *wall = run_choose_facet(run, CHOICE_ANY);
    if (!wall || vec_dot(facet_normal(wall), run->forward) >= 0) break;
    Vec from = mover->position;
    run_along(run, wall, (Limits){INFINITY, highest - mover_foot_level(mover), 0, false});
    if (vec_equal(mover->position, from)) break;
    run->footing = mover_find_footing(mover);
    if (gets_onto_step(run, highest)) return true;
  }
  run_rewind(run, &start);
  return false;
}

static void swap_contacts(ContactList *a, ContactList *b) {
  ContactList was_a = *a;
  *a = *b;
  *b = was_a;
}

bool run_step_up(GroundRun *run) {
  Workspace *space = run->mover->space;
  // A nudge takes a body round any corner that it only clips, and so over a low step.
  double height = greater(run->mover->options->step_height, run->mover->options->nudge);
  if (height == 0 || run->left <= FLUSH_MARGIN) return false;
  swap_contacts(&space->contacts, &space->set_aside);
  bool climbed = climbs_step(run, height);
  swap_contacts(&space->contacts, &space->set_aside);
  return climbed;
}

bool mover_step_from_air(Mover *mover, Vec *rest, double t) {
  GroundRun run;
  run.mover = mover;
  run_begin(&run, *rest, t);
  run.footing = mover_find_footing(mover);
  if (!run_step_up(&run)) return false;
  *rest = vec_along(vec_scale(run.forward, run.left), mover->up, -run.fall);
  return true;
}

// The level of the edge that the walker is leaving.
static double edge_level(const Mover *mover) {
  const FacetList *facets = &mover->space->facets;
  double level = mover_foot_level(mover);
  for (const Facet *facet = facets->items; facet != list_end(facets); facet++) {
    if (facet->ground) level = greater(level, facet_contact_level(mover, facet));
  }
  return level;
}

// Down the slope that falls away ahead of the walker, or else straight down. False when that gets it nowhere.
static bool sink(GroundRun *run, double depth) {
  Mover *mover = run->mover;
  Vec from = mover->position;
  const Facet *slope = run_choose_facet(run, CHOICE_ANY);
  bool slides = slope && vec_dot(facet_normal(slope), run->forward) > 0 &&
                vec_dot(facet_normal(slope), mover->up) > TINY &&
                run_along(run, slope, (Limits){INFINITY, 0, depth, false}) != HEADWAY_NONE;
  if (!slides) run_straight(run, vec_scale(mover->up, -depth), false);
  return !vec_equal(mover->position, from);
}

bool run_step_down(GroundRun *run) {
  Mover *mover = run->mover;
  // Ground that the walk's own fall would reach is kept to as well, or a walker would be airborne at the least seam.
  double depth = greater(mover->options->snap, run->fall);
  if (depth == 0) return false;
  double edge = edge_level(mover);
  double lowest = edge - depth - FLUSH_MARGIN;
  // A round walker's foot may end below the ground that it lands on.
  double lowest_foot = lowest - FLUSH_MARGIN - mover->shape->parts->radius;
  RunCheckpoint start = run_save(run);
  for (int facets = 0; facets < MAX_STEP_FACETS; facets++) {
    double depth_left = mover_foot_level(mover) - lowest_foot;
    if (depth_left <= FLUSH || !sink(run, depth_left)) break;
    run->footing = mover_find_footing(mover);
    if (!run->footing.stands) continue;
    double level = mover_ground_level(mover);
    if (level < lowest) break;
    run->fall = greater(run->fall - greater(edge - level, 0), 0);
    return true;
  }
  run_rewind(run, &start);
  return false;
}
