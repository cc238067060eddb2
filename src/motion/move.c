// A body's own moves.
#include "motion/mover.h"

HOT Status commit_move(Mover *mover, Vec motion) {
  Body *body = mover->body;
  HitList *hits = &mover->space->hits;
  mover_end(mover);
  if (mover_failed(mover)) return mover->plan->status;
  if (!vec_in_range(mover->position)) return STATUS_OUT_OF_RANGE;
  if (!last_move_reserve(body, hits->count)) return STATUS_NO_MEMORY;
  size_t listed = hits_arrange(hits->items, hits->count, motion);
  if (mover->world->observer) plan_add_encounters(mover->plan, body, hits);
  Status status = plan_commit(mover->plan);
  if (status != STATUS_OK) return status;
  // Where movers look for bodies, the next one will search the tree at once.
  if (mover->world->bodies.groups & mover->selection.layers) {
    body_place(body, mover->position);
  } else {
    body_place_lazily(body, mover->position);
  }
  last_move_set(body, hits->items, hits->count, listed, mover->policy.walks);
  if (mover->policy.overrides & OVERRIDE_DROP) body_update_drop(body, motion);
  return STATUS_OK;
}

Status mover_commit(Mover *mover, Vec motion) { return commit_move(mover, motion); }

Status body_move(Body *body, Vec given, Filter *filter) {
  Vec motion = vec_received(given);
  Mover mover;
  Status status = mover_begin(&mover, body, filter);
  if (status != STATUS_OK) return status;
  mover_travel(&mover, motion, 0);
  return commit_move(&mover, motion);
}

Status body_walk(Body *body, Vec given, Filter *filter) {
  Vec motion = vec_received(given);
  Mover mover;
  Status status = mover_begin(&mover, body, filter);
  if (status != STATUS_OK) return status;
  mover_walk(&mover, motion);
  return commit_move(&mover, motion);
}

Status body_check(Body *body, Vec motion, Filter *filter, Vec *position) {
  Mover mover;
  Status status = mover_begin(&mover, body, filter);
  if (status != STATUS_OK) return status;
  mover_travel(&mover, motion, 0);
  *position = mover.position;
  status = mover_report(&mover, motion);
  return status == STATUS_OK && !vec_in_range(*position) ? STATUS_OUT_OF_RANGE : status;
}
