// Beginning, ending and rewinding a mover, and the workspaces that movers use.
#include "motion/escape.h"
#include "motion/footing.h"
#include "motion/carry.h"
#include "motion/turn.h"
#include "motion/wedge.h"

static void free_workspace(WorldExtension *extension, World *world) {
  Allocator *memory = &world->memory;
  Workspace *space = CONTAINER(Workspace, extension, extension);
  shifts_free(&space->plan.shifts, memory);
  list_free(memory, &space->plan.legs);
  list_free(memory, &space->plan.encounters);
  list_free(memory, &space->plan.arcs);
  list_free(memory, &space->crushed);
  list_free(memory, &space->pairs);
  list_free(memory, &space->turned);
  list_free(memory, &space->nearby);
  list_free(memory, &space->overlapped);
  list_free(memory, &space->overlaps);
  list_free(memory, &space->close);
  list_free(memory, &space->grips);
  list_free(memory, &space->probed);
  list_free(memory, &space->contacts);
  list_free(memory, &space->corners);
  list_free(memory, &space->set_aside);
  list_free(memory, &space->facets);
  list_free(memory, &space->hits);
  verdicts_free(&space->plan.verdicts, memory);
  verdicts_free(&space->plan.budget.pushed, memory);
  list_free(memory, &space->jammed);
  list_free(memory, &space->riders);
  list_free(memory, &space->passengers);
  grazes_free(&space->grazes, memory);
  memory_free(memory, space, sizeof *space);
}

static COLD Status find_deeper_workspace(World *world, Workspace **found) {
  if (world->movers >= MAX_MOVERS) return STATUS_TOO_DEEP;
  Workspace **place = &world->workspace;
  for (int depth = 0; depth < world->movers && *place; depth++) place = &(*place)->deeper;
  if (!*place) {
    *place = memory_new(&world->memory, sizeof **place);
    if (!*place) return STATUS_NO_MEMORY;
    memset(*place, 0, sizeof **place);
    (*place)->plan.world = world;
    world_add_extension(world, &(*place)->extension, free_workspace);
  }
  *found = *place;
  return STATUS_OK;
}

HOT Status start_mover(Mover *mover, const Options *options, const Shape *shape, Vec position) {
  World *world = options->world;
  Workspace *space = world->workspace;
  if (!space || world->movers > 0) {
    Status status = find_deeper_workspace(world, &space);
    if (status != STATUS_OK) return status;
  }
  world->movers++;
  space->hits.count = space->jammed.count = 0;
  Plan *plan = &space->plan;
  verdicts_clear(&plan->verdicts);
  plan->status = STATUS_OK;
  plan->pushes_left = MAX_PUSHES;
  push_budget_begin(&plan->budget);
  plan->shifts.count = plan->legs.count = plan->arcs.count = plan->encounters.count = 0;

  mover->world = world;
  mover->plan = plan;
  mover->space = space;
  mover->body = NULL;
  mover->options = options;
  mover->shape = shape;
  mover->up = options->up;
  mover->origin = mover->position = position;
  mover->covered = (Box){{INFINITY, 0}, {0, 0}};
  mover->phase = PHASE_STARTING;
  mover->embedded = false;
  mover->policy.overrides = 0;
  mover->policy.walks = mover->policy.trial = false;
  mover->outer = NULL;
  return STATUS_OK;
}

HOT_DEFINITION Status mover_begin(Mover *mover, Body *body, Filter *filter) {
  Status status = start_mover(mover, body->options, body->shape, body->position);
  if (status != STATUS_OK) return status;
  last_move_prefetch(body->last_move);
  mover->body = body;
  if (body->flags & BODY_OWN_UP) mover->up = body_up(body);
  selection_begin_for(&mover->selection, body, &mover->plan->shifts);
  mover->policy.filter = filter;
  mover->policy.overrides = (filter ? OVERRIDE_FILTER : 0) | (body->flags & BODY_FALLING ? OVERRIDE_DROP : 0);
  return STATUS_OK;
}

static void make_trial(Mover *mover, Phase phase) {
  mover->policy.trial = true;
  mover->phase = phase;
}

static Status begin_trial_of_body(Mover *mover, Body *body, Phase phase) {
  Status status = mover_begin(mover, body, NULL);
  make_trial(mover, phase);
  return status;
}

Status mover_begin_look(Mover *mover, Body *body) { return begin_trial_of_body(mover, body, PHASE_UNDER_WAY); }

Status mover_begin_look_as_walker(Mover *mover, Body *body) {
  Status status = mover_begin_look(mover, body);
  mover->policy.walks = true;
  return status;
}

Status mover_begin_sweep(Mover *mover, Body *body) { return begin_trial_of_body(mover, body, PHASE_SWEEPING); }

Status mover_begin_shape_sweep(Mover *mover, World *world, const Selection *selection, const Shape *shape,
                               Vec position) {
  mover->selection = *selection;
  Status status = start_mover(mover, &world->defaults, shape, position);
  make_trial(mover, PHASE_SWEEPING);
  return status;
}

static void push_only(Mover *mover, const Mask *pushes) {
  mover->policy.overrides |= OVERRIDE_PUSHES;
  mover->policy.pushes = pushes;
}

Status mover_begin_platform(Mover *mover, Body *body, const Mask *passengers) {
  Status status = mover_begin(mover, body, NULL);
  if (status == STATUS_OK) push_only(mover, passengers);
  return status;
}

Status mover_begin_in_crowd(Mover *mover, Body *body, const Mask *crowd, uint64_t layers) {
  Status status = begin_trial_of_body(mover, body, PHASE_STARTING);
  if (status != STATUS_OK) return status;
  mover->selection.layers &= layers;
  push_only(mover, crowd);
  mover->policy.overrides |= OVERRIDE_SKIP_PUSHABLE;
  return STATUS_OK;
}

Status mover_begin_grid_step(Mover *mover, Body *body) {
  Status status = mover_begin_look(mover, body);
  if (status == STATUS_OK) mover->policy.overrides |= OVERRIDE_STUCK;
  return status;
}

Status mover_begin_shot(Mover *mover, const Options *options, const Shape *shape, Vec position, Phase phase) {
  Status status = start_mover(mover, options, shape, position);
  mover->selection = selection_of(options->mask);
  mover->policy.overrides = OVERRIDE_SHOT;
  mover->phase = phase;
  return status;
}

bool mover_begin_within(Mover *mover, const Mover *outer, Body *body) {
  Status status = mover_begin(mover, body, NULL);
  if (status != STATUS_OK) {
    outer->plan->status = status;
    return false;
  }
  mover->plan = outer->plan;
  mover->origin = mover->position = plan_position(outer->plan, body);
  mover->selection.shifts = &outer->plan->shifts;
  if (outer->policy.overrides & OVERRIDE_PUSHES) push_only(mover, outer->policy.pushes);
  mover->policy.overrides |= outer->policy.overrides & OVERRIDE_CONVOY;
  mover->outer = outer;
  return true;
}

bool mover_begin_grid_step_within(Mover *mover, const Mover *outer, Body *body) {
  if (!mover_begin_within(mover, outer, body)) return false;
  make_trial(mover, PHASE_UNDER_WAY);
  mover->policy.overrides |= OVERRIDE_STUCK;
  return true;
}

bool mover_begin_trial(Mover *mover, const Mover *outer) {
  if (!mover_begin_within(mover, outer, outer->body)) return false;
  Workspace *space = mover->space;
  *mover = *outer;
  mover->space = space;
  make_trial(mover, PHASE_UNDER_WAY);
  mover_forget_nearby(mover);
  return true;
}

bool mover_begin_rider(Mover *mover, const Mover *outer, Body *body) {
  if (!mover_begin_within(mover, outer, body)) return false;
  make_trial(mover, PHASE_UNDER_WAY);
  // To a rider, other passengers are ground like any other, and not things to push.
  mover->policy.overrides &= ~(unsigned)OVERRIDE_PUSHES;
  mover->policy.walks = true;
  return true;
}

bool mover_begin_against(Mover *mover, const Mover *outer, Body *body, Body *other) {
  if (!mover_begin_within(mover, outer, body)) return false;
  mover->origin = mover->position = body->position;
  mover->selection.only = other;
  mover->policy.walks = body_walks(body);
  make_trial(mover, PHASE_SWEEPING);
  return true;
}

void mover_end_within(Mover *mover) {
  plan_shift(mover->plan, mover->body, mover->position);
  if (mover->world->observer) plan_add_encounters(mover->plan, mover->body, &mover->space->hits);
  mover_end(mover);
}

void mover_rewind(Mover *mover, const Checkpoint *checkpoint) {
  mover->position = checkpoint->position;
  mover->phase = checkpoint->phase;
  mover->space->hits.count = checkpoint->hits;
  mover->space->jammed.count = checkpoint->jammed;
  // What was gathered may hold bodies at places that they now go back from.
  if (mover->plan->shifts.count > checkpoint->plan.shifts) mover_forget_nearby(mover);
  plan_rewind(mover->plan, checkpoint->plan);
}

void mover_allow_leap(Mover *mover, Side direction) {
  mover->policy.overrides &= ~(unsigned)OVERRIDE_LEAP;
  if (direction != SIDE_NONE) mover->policy.overrides |= OVERRIDE_LEAP;
  mover->policy.leap = direction;
}
