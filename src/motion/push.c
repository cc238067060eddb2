// Pushing. When loose bodies block a mover whose response to them is "push", each is moved along the normal of its
// contact, by a mover of its own that may push others in turn. The pusher itself stays where it is: mover_travel then
// tries the rest of its motion again, and gets as far as the bodies made way.
//
// `rest` is always that rest of the motion, and a share is a fraction of it.
#include "motion/mover.h"

// Up to this many obstacles near the pusher, correcting their positions is quicker than gathering them again.
enum { FEW_NEARBY = 16 };

// The shares that the pushed bodies made way for.
typedef struct Progress {
  double least, most;
} Progress;

static Push push_of(const Mover *mover, const Contact *contact, Vec rest) {
  Vec normal = contact->impact.normal;
  bool head_on = fabs(vec_cross(rest, normal)) <= FLUSH;
  return (Push){contact->obstacle.target.body, normal, head_on, mover->space->contacts.count > 1};
}

static bool is_jammed(const Mover *mover, const Body *body) {
  const BodyList *jammed = &mover->space->jammed;
  for (size_t i = 0; i < jammed->count; i++) {
    if (jammed->items[i] == body) return true;
  }
  return false;
}

// A body cannot be pushed by one that it is pushing, directly or through others.
static bool can_join_chain(const Mover *mover, const Body *body) {
  int length = 0;
  for (const Mover *link = mover; link; link = link->outer) {
    if (link->body == body || ++length >= MAX_CHAIN) return false;
  }
  return true;
}

bool mover_may_push(const Mover *mover, const Contact *contact) {
  const Body *other = contact->obstacle.target.body;
  return contact_may_give_way(contact) && mover->plan->pushes_left > 0 && !is_jammed(mover, other) &&
         can_join_chain(mover, other);
}

static bool will_push(const Mover *mover, const Contact *contact, Vec rest) {
  Push push = push_of(mover, contact, rest);
  return mover_may_push(mover, contact) && push_budget_allows(&mover->plan->budget, &push);
}

// A wall that is met at the same instant changes the motion, and with it the pushes. So if anything blocks that cannot
// be pushed, this drops the contacts that can, and returns true. They are met again once the mover has turned.
static bool put_walls_first(Mover *mover, Vec rest) {
  ContactList *contacts = &mover->space->contacts;
  bool has_wall = false;
  for (const Contact *contact = contacts->items; contact != list_end(contacts) && !has_wall; contact++) {
    has_wall = contact->response != RESPONSE_CROSS && !will_push(mover, contact, rest);
  }
  if (!has_wall) return false;
  size_t kept = 0;
  for (size_t i = 0; i < contacts->count; i++) {
    if (!will_push(mover, &contacts->items[i], rest)) contacts->items[kept++] = contacts->items[i];
  }
  contacts->count = kept;
  return true;
}

// A filter is asked only about what the mover meets, so with one this cannot be known.
static bool has_only_pushable_nearby(Mover *mover, Vec rest) {
  if (mover->policy.overrides & OVERRIDE_FILTER) return false;
  if (!box_holds(mover->covered, box_sweep(mover_box(mover), rest))) return false;
  const ObstacleList *nearby = &mover->space->nearby;
  for (const Obstacle *obstacle = nearby->items; obstacle != list_end(nearby); obstacle++) {
    if (!body_is_loose(obstacle->target.body) || mover_response(mover, obstacle) != RESPONSE_PUSH) return false;
  }
  return true;
}

// The share that the pusher could go if all that it pushes were gone. Nothing is pushed for more than that, or a crate
// would move on when its pusher is stopped by a wall.
static double pusher_reach(Mover *mover, Vec rest) {
  if (has_only_pushable_nearby(mover, rest)) return 1;
  Mover trial;
  if (!mover_begin_trial(&trial, mover)) return 0;
  trial.policy.overrides |= OVERRIDE_SKIP_PUSHABLE;
  double share = mover_find_contacts(&trial, rest);
  mover_end(&trial);
  return lesser(share, 1);
}

// Pushes one body out of the way of that share, and returns the share that it did make way for.
static double push_one(Mover *mover, const Contact *contact, Vec rest, double share) {
  PushBudget *budget = &mover->plan->budget;
  Body *other = contact->obstacle.target.body;
  Push push = push_of(mover, contact, rest);
  // These distances are all along the direction of the push.
  Vec direction = vec_negate(contact->impact.normal);
  double depth = vec_dot(rest, direction);
  double wanted = depth * share;
  // It may have moved already, through a contact with another of its parts or pushed by a neighbour.
  double moved = vec_dot(vec_sub(plan_position(mover->plan, other), contact->obstacle.position), direction);
  // A body that slides along something gains only part of a push. It is pushed again for what is missing, until the
  // pushes add up to the whole depth.
  for (double unspent = depth;;) {
    double amount = lesser(wanted - moved, unspent);
    if (amount <= HALF_FLUSH || mover->plan->pushes_left <= 0 || !push_budget_allows(budget, &push)) break;
    mover->plan->pushes_left--;
    mover_need(mover, push_budget_pay(budget, &mover->world->memory, &push));
    double gain = vec_dot(mover_move_other(mover, other, vec_scale(direction, amount)), direction);
    moved += gain;
    unspent -= amount;
    if (gain <= ROUNDING_ERROR) break;
  }
  return wanted - moved > FLUSH ? moved / depth : share;
}

static Progress push_all(Mover *mover, Vec rest, double share) {
  Progress progress = {share, 0};
  const ContactList *contacts = &mover->space->contacts;
  for (const Contact *contact = contacts->items; contact != list_end(contacts); contact++) {
    if (contact->response != RESPONSE_PUSH) continue;
    double made_way = push_one(mover, contact, rest, share);
    progress = (Progress){lesser(progress.least, made_way), greater(progress.most, made_way)};
  }
  return progress;
}

// Lists a hit for each push. Bodies that are `jammed` act as walls for the rest of this mover's move.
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

// Brings `nearby` up to date with one shift. False if that takes more than a new position for one obstacle.
static bool follow_shift(Mover *mover, const Shift *shift) {
  const Shape *shape = shift->body->shape;
  ObstacleList *nearby = &mover->space->nearby;
  for (Obstacle *obstacle = nearby->items; obstacle != list_end(nearby); obstacle++) {
    if (obstacle->target.body != shift->body) continue;
    obstacle->position = shift->position;
    return shape->count == 1;
  }
  return !box_meets(box_shift(shape->box, shift->position), box_grow(mover->covered, FLUSH_MARGIN));
}

static void update_nearby(Mover *mover, size_t first_shift) {
  const ShiftList *shifts = &mover->plan->shifts;
  bool is_current = mover->space->nearby.count <= FEW_NEARBY;
  for (size_t i = first_shift; i < shifts->count && is_current; i++)
    is_current = follow_shift(mover, &shifts->items[i]);
  if (!is_current) mover_forget_nearby(mover);
}

bool mover_push(Mover *mover, Vec rest, double t) {
  if (put_walls_first(mover, rest)) return false;
  const PushBudget *budget = &mover->plan->budget;
  double reach = pusher_reach(mover, rest);
  Checkpoint start = mover_save(mover);
  // The pushed bodies must find the pusher where it now is.
  plan_shift(mover->plan, mover->body, mover->position);
  Checkpoint before_pushes = mover_save(mover);
  int pushes_left = mover->plan->pushes_left;
  Progress progress = push_all(mover, rest, reach);

  // The pusher gets only as far as the body that made least way, and the others should not run ahead of it. So the
  // pushes are taken back, and made again for that share. In a heap the budget rules that out, and they do run ahead.
  bool is_stalled = progress.least <= 0 || same_instant(progress.least, 0, rest);
  if (is_stalled && push_budget_allows_redo(budget, 0)) {
    mover_rewind(mover, &start);
    return false;
  }
  if (progress.most > progress.least && push_budget_allows_redo(budget, pushes_left - mover->plan->pushes_left)) {
    mover_rewind(mover, &before_pushes);
    push_all(mover, rest, progress.least);
  }
  list_pushes(mover, rest, t, is_stalled || progress.least < reach);
  update_nearby(mover, before_pushes.plan.shifts);
  return true;
}
