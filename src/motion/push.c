// Pushing: a mover moves the loose bodies that block it, and follows as far as they made way.
#include "motion/mover.h"

bool mover_may_push(const Mover *mover, const Contact *contact) {
  const Body *other = contact->obstacle.target.body;
  if (contact->response != RESPONSE_PUSH || !body_is_loose(other) || mover->plan->pushes_left <= 0) return false;
  const BodyList *jammed = &mover->space->jammed;
  for (size_t i = 0; i < jammed->count; i++) {
    if (jammed->items[i] == other) return false;
  }
  int chain = 0;
  for (const Mover *link = mover; link; link = link->outer) {
    if (link->body == other || ++chain >= MAX_CHAIN) return false;
  }
  return true;
}

// The share of the rest that the pusher could go if nothing were there to push, so that nothing is pushed farther.
static double pusher_reach(Mover *mover, Vec rest) {
  Mover trial;
  if (!mover_begin_trial(&trial, mover)) return 0;
  trial.policy.overrides |= OVERRIDE_SKIP_PUSHABLE;
  double share = mover_find_contacts(&trial, rest);
  mover_end(&trial);
  return lesser(share, 1);
}

typedef struct Progress {
  double least, most; // shares of the rest that the pushed bodies made way for
} Progress;

static Progress push_all(Mover *mover, Vec rest, double share) {
  Progress progress = {share, 0};
  const ContactList *contacts = &mover->space->contacts;
  for (const Contact *contact = contacts->items; contact != list_end(contacts); contact++) {
    if (contact->response != RESPONSE_PUSH) continue;
    Body *other = contact->obstacle.target.body;
    Vec direction = vec_negate(contact->impact.normal);
    double depth = vec_dot(rest, direction);
    // Another of its parts, or a neighbour, may have moved it already.
    double gone = vec_dot(vec_sub(plan_position(mover->plan, other), contact->obstacle.position), direction);
    // One that slides makes way for only part of a push, and gets more as long as the pusher has more to give.
    for (double left = depth, gain = INFINITY;
         gain > ROUNDING_ERROR && lesser(depth * share - gone, left) > HALF_FLUSH;) {
      double push = lesser(depth * share - gone, left);
      gain = mover->plan->pushes_left-- > 0
                 ? vec_dot(mover_move_other(mover, other, vec_scale(direction, push)), direction)
                 : 0;
      gone += gain;
      left -= push;
    }
    double made_way = depth * share - gone > FLUSH ? gone / depth : share;
    progress = (Progress){lesser(progress.least, made_way), greater(progress.most, made_way)};
  }
  return progress;
}

// With anything else in the way, that is dealt with first, and what can be pushed is met again afterwards.
static bool only_pushable_blocks(Mover *mover) {
  ContactList *contacts = &mover->space->contacts;
  bool anything_else = false;
  for (size_t i = 0; i < contacts->count; i++) {
    const Contact *contact = &contacts->items[i];
    anything_else |= contact->response != RESPONSE_CROSS && !mover_may_push(mover, contact);
  }
  if (!anything_else) return true;
  size_t kept = 0;
  for (size_t i = 0; i < contacts->count; i++) {
    if (!mover_may_push(mover, &contacts->items[i])) contacts->items[kept++] = contacts->items[i];
  }
  contacts->count = kept;
  return false;
}

static void list_pushes(Mover *mover, Vec rest, double t, bool jammed) {
  const ContactList *contacts = &mover->space->contacts;
  for (const Contact *contact = contacts->items; contact != list_end(contacts); contact++) {
    if (contact->response != RESPONSE_PUSH) continue;
    Hit *hit = mover_add_hit(mover, contact, mover->position, t, -vec_dot(rest, contact->impact.normal));
    if (hit) hit->effect = EFFECT_NONE;
    if (!jammed) continue;
    Body **place = list_add(&mover->world->memory, &mover->space->jammed);
    mover_need(mover, place != NULL);
    if (place) *place = contact->obstacle.target.body;
  }
}

bool mover_push(Mover *mover, Vec rest, double t) {
  if (!only_pushable_blocks(mover)) return false;
  double reach = pusher_reach(mover, rest);
  Checkpoint start = mover_save(mover);
  plan_shift(mover->plan, mover->body, mover->position);
  Checkpoint before_pushes = mover_save(mover);
  Progress progress = push_all(mover, rest, reach);
  if (progress.least <= 0 || same_instant(progress.least, 0, rest)) {
    mover_rewind(mover, &start);
    return false;
  }
  // When one of several jams, the others must not run ahead of the pusher.
  if (progress.most > progress.least) {
    mover_rewind(mover, &before_pushes);
    push_all(mover, rest, progress.least);
  }
  list_pushes(mover, rest, t, progress.least < reach);
  mover_forget_nearby(mover);
  return true;
}
