// Moves from beginning to end: a body's own, those that are only checked, and those of a body that another moves.
#include "motion/footing.h"

// Ground that a walker has left still has its hit, for the game and for velocityAfter, but is no longer beneath it.
static void forget_left_ground(LastMove *last_move) {
  last_move->blocked &= ~side_bit(SIDE_BOTTOM);
  for (const Hit *hit = last_move->hits; hit < last_move->hits + last_move->count; hit++) {
    if (hit->effect == EFFECT_BOUNCE || hit->effect == EFFECT_STOP) last_move->blocked |= side_bit(hit->side);
  }
}

HOT Status commit_move(Mover *mover, Vec motion, bool airborne) {
  Body *body = mover->body;
  HitList *hits = &mover->space->hits;
  mover_end(mover);
  if (mover_failed(mover)) return mover->plan->status;
  if (!vec_in_range(mover->position)) return STATUS_OUT_OF_RANGE;
  // A walk is remembered even if it met nothing.
  if (!last_move_reserve(body, hits->count > 0 ? hits->count : mover->policy.walks)) return STATUS_NO_MEMORY;
  size_t listed = hits_arrange(hits->items, hits->count, motion);
  if (mover->world->observer) plan_add_encounters(mover->plan, body, hits);
  Status status = plan_commit(mover->plan);
  if (status != STATUS_OK) return status;
  // If this mover looks for bodies then so will the next, and the tree may as well hear of the new position at once.
  if (mover->world->bodies.groups & mover->selection.layers) {
    body_place(body, mover->position);
  } else {
    body_place_lazily(body, mover->position);
  }
  last_move_set(body, hits->items, hits->count, listed, mover->policy.walks);
  if (airborne) forget_left_ground(body->last_move);
  if (mover->policy.overrides & OVERRIDE_DROP) body_update_drop(body, motion);
  return STATUS_OK;
}

Status mover_commit(Mover *mover, Vec motion) { return commit_move(mover, motion, false); }

Status body_move(Body *body, Vec given, Filter *filter) {
  Vec motion = vec_received(given);
  Mover mover;
  Status status = mover_begin(&mover, body, filter);
  if (status != STATUS_OK) return status;
  mover_travel(&mover, motion, 0);
  return commit_move(&mover, motion, false);
}

Status body_walk(Body *body, Vec given, Filter *filter) {
  Vec motion = vec_received(given);
  Mover mover;
  Status status = mover_begin(&mover, body, filter);
  if (status != STATUS_OK) return status;
  bool grounded = mover_walk(&mover, motion, true);
  bool skims = !grounded && vec_dot(motion, mover.up) > 0 && mover_find_footing(&mover).stands;
  status = commit_move(&mover, motion, !grounded);
  if (status != STATUS_OK) return status;
  body->flags &= ~BODY_SKIMMING;
  if (skims) body->flags |= BODY_SKIMMING;
  return STATUS_OK;
}

static Status end_check(Mover *mover, Vec motion, Vec *position) {
  *position = mover->position;
  Status status = mover_report(mover, motion);
  return status == STATUS_OK && !vec_in_range(*position) ? STATUS_OUT_OF_RANGE : status;
}

Status body_check(Body *body, Vec motion, Filter *filter, Vec *position) {
  Mover mover;
  Status status = mover_begin(&mover, body, filter);
  if (status != STATUS_OK) return status;
  mover_travel(&mover, motion, 0);
  return end_check(&mover, motion, position);
}

Status body_check_walk(Body *body, Vec motion, Filter *filter, Vec *position) {
  Mover mover;
  Status status = mover_begin(&mover, body, filter);
  if (status != STATUS_OK) return status;
  mover.origin = mover.position = *position;
  mover_walk(&mover, motion, true);
  return end_check(&mover, motion, position);
}

static Vec move_within(const Mover *outer, Body *body, Vec motion, bool clings) {
  Mover mover;
  if (!mover_begin_within(&mover, outer, body)) return vec(0, 0);
  Vec start = mover.position;
  if (body_walks(body)) {
    mover_walk(&mover, motion, clings);
  } else {
    mover_travel(&mover, motion, 0);
  }
  mover_end_within(&mover);
  return vec_sub(mover.position, start);
}

Vec mover_move_other(const Mover *outer, Body *body, Vec motion) { return move_within(outer, body, motion, true); }

Vec mover_carry_other(const Mover *outer, Body *body, Vec motion) { return move_within(outer, body, motion, false); }
