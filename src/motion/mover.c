#include "motion/mover.h"

#include <string.h>

static void free_workspace(WorldExtension *extension, World *world) {
  Allocator *memory = &world->memory;
  Workspace *space = CONTAINER(Workspace, extension, extension);
  list_free(memory, &space->plan.shifts);
  list_free(memory, &space->plan.legs);
  list_free(memory, &space->plan.encounters);
  list_free(memory, &space->nearby);
  list_free(memory, &space->holders);
  list_free(memory, &space->onlookers);
  list_free(memory, &space->probed);
  list_free(memory, &space->contacts);
  list_free(memory, &space->corners);
  list_free(memory, &space->hits);
  verdicts_free(&space->plan.verdicts, memory);
  list_free(memory, &space->bodies);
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
  space->hits.count = space->bodies.count = 0;
  Plan *plan = &space->plan;
  verdicts_clear(&plan->verdicts);
  plan->status = STATUS_OK;
  plan->pushes_left = MAX_PUSHES;
  plan->shifts.count = plan->legs.count = plan->encounters.count = 0;

  mover->world = world;
  mover->plan = plan;
  mover->space = space;
  mover->body = NULL;
  mover->options = options;
  mover->shape = shape;
  mover->origin = mover->position = position;
  mover->covered = (Box){{INFINITY, 0}, {0, 0}};
  mover->phase = PHASE_STARTING;
  mover->stride_hits = 0;
  mover->embedded = mover->walking = mover->scouting = false;
  mover->special = mover->stuck = mover->dropping = mover->skips_pushable = false;
  mover->leap = SIDE_NONE;
  mover->filter = NULL;
  mover->shoves = NULL;
  mover->pusher = NULL;
  return STATUS_OK;
}

HOT_DEFINITION Status mover_begin(Mover *mover, Body *body, Filter *filter) {
  Status status = start_mover(mover, body->options, body->shape, body->position);
  if (status != STATUS_OK) return status;
  last_move_prefetch(body->last_move);
  mover->body = body;
  selection_begin_for(&mover->selection, body, &mover->plan->shifts);
  mover->filter = filter;
  mover->dropping = body->flags & BODY_FALLING;
  mover->special = filter || mover->dropping;
  return STATUS_OK;
}

Status mover_begin_shape(Mover *mover, World *world, const Selection *selection, const Shape *shape, Vec at) {
  mover->selection = *selection;
  return start_mover(mover, &world->defaults, shape, at);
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
  mover->shoves = outer->shoves;
  mover->special |= outer->shoves != NULL;
  mover->pusher = outer;
  return true;
}

bool mover_begin_scout(Mover *scout, const Mover *mover) {
  if (!mover_begin_within(scout, mover, mover->body)) return false;
  Workspace *space = scout->space;
  *scout = *mover;
  scout->space = space;
  scout->phase = PHASE_UNDER_WAY;
  scout->scouting = true;
  mover_forget_nearby(scout);
  return true;
}
