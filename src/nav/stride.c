#include "nav/stride.h"

#include "nav/leap.h"

// Pushing a body out of a solid would take it off the grid, so it crosses what it is in and must end up clear.
static void stride_prepare(Mover *mover) {
  mover->special = mover->stuck = mover->scouting = true;
  mover->phase = PHASE_UNDER_WAY;
}

static bool stride_ends_clear(Mover *mover, Vec motion) {
  mover->stuck = false;
  bool clear = mover_is_clear_at(mover, vec_add(mover->position, motion));
  mover->stuck = true;
  return clear;
}

// Along a way that is known to be free, listing what it crosses.
static void stride_travel(Mover *mover, Vec motion) {
  mover->scouting = false;
  mover->phase = PHASE_STARTING;
  mover_travel(mover, motion, 0);
}

static void stride_list_contact(Mover *mover, Contact contact, Vec motion, Response response) {
  double t = contact.impact.t;
  contact.response = response;
  Hit *hit = mover_add_hit(mover, &contact, vec_along(mover->position, motion, t), t,
                           -vec_dot(motion, contact.impact.normal) * (1 - t));
  if (hit && response == RESPONSE_PUSH) hit->effect = EFFECT_NONE;
}

// Lists what blocks the motion, if anything does.
static bool stride_meets(Mover *mover, Vec motion, Response response) {
  if (mover_probe(mover, motion) > 1) return false;
  const ContactList *contacts = &mover->space->contacts;
  for (size_t i = 0; i < contacts->count; i++) stride_list_contact(mover, contacts->items[i], motion, response);
  return true;
}

static bool stride_cuts_corner(Mover *mover, Vec step) {
  bool blocked = false;
  Vec legs[2] = {{step.x, 0}, {0, step.y}};
  for (int first = 0; first < 2 && !blocked; first++) {
    blocked = stride_meets(mover, legs[first], RESPONSE_STOP);
    mover->position = vec_add(mover->origin, legs[first]);
    blocked = blocked || stride_meets(mover, legs[1 - first], RESPONSE_STOP);
    mover->position = mover->origin;
  }
  return blocked;
}

static bool stride_may_shove(const Mover *mover, const Contact *contact) {
  const Body *other = contact->obstacle.target.body;
  if (contact->response != RESPONSE_PUSH || !body_is_loose(other) || shifts_find(&mover->plan->shifts, other))
    return false;
  int chain = 0;
  for (const Mover *link = mover; link; link = link->pusher) {
    if (link->body == other || ++chain >= MAX_CHAIN) return false;
  }
  return mover->plan->pushes_left-- > 0;
}

// Shifts all that is in the mover's way by the same step. False if any of it cannot go.
// NOLINTNEXTLINE(misc-no-recursion): a chain holds at most MAX_CHAIN bodies.
static bool stride_make_room(Mover *mover, Vec step) {
  while (mover_probe(mover, step) <= 1) {
    Contact contact = mover->space->contacts.items[0];
    Mover shoved;
    if (mover_failed(mover) || !stride_may_shove(mover, &contact)) return false;
    if (!mover_begin_within(&shoved, mover, contact.obstacle.target.body)) return false;
    stride_prepare(&shoved);
    bool goes = stride_make_room(&shoved, step);
    if (goes) {
      stride_travel(&shoved, step);
      plan_shift(shoved.plan, shoved.body, shoved.position);
      if (shoved.world->observer) plan_add_encounters(shoved.plan, shoved.body, &shoved.space->hits);
    }
    mover_end(&shoved);
    if (!goes) return false;
    stride_list_contact(mover, contact, step, RESPONSE_PUSH);
    mover_forget_nearby(mover);
  }
  return stride_ends_clear(mover, step);
}

static int stride_past_blockers(Mover *mover, Vec step) {
  int cells = mover_leap_length(mover, step);
  if (cells > 0 && stride_ends_clear(mover, vec_scale(step, cells))) {
    stride_meets(mover, step, RESPONSE_CROSS);
    mover->leap = side_toward(vec_unit(step));
    return cells;
  }
  PlanMark mark = plan_mark(mover->plan);
  if (stride_make_room(mover, step)) return 1;
  plan_rewind(mover->plan, mark);
  mover->space->hits.count = 0;
  mover_forget_nearby(mover);
  return 0;
}

static bool stride_is_diagonal(Vec step) { return step.x != 0 && step.y != 0; }

static bool stride_is_blocked(Mover *mover, Vec step) {
  return stride_meets(mover, step, RESPONSE_STOP) || (stride_is_diagonal(step) && stride_cuts_corner(mover, step));
}

// Plans the pushes and lists what the step meets, but leaves the mover where it is. Returns the cells that it may go.
static int stride_solve(Mover *mover, Vec step) {
  stride_prepare(mover);
  if (!stride_is_diagonal(step) && mover_find_contacts(mover, step) <= 1) {
    int cells = stride_past_blockers(mover, step);
    if (cells > 0) return cells;
  }
  return !stride_is_blocked(mover, step) && stride_ends_clear(mover, step);
}

Status stride_look(Body *body, Vec step, int *cells) {
  Mover mover;
  Status status = mover_begin(&mover, body, NULL);
  if (status != STATUS_OK) return status;
  *cells = stride_solve(&mover, step);
  FoundList *found = &mover.world->found;
  const ShiftList *shifts = &mover.plan->shifts;
  found->count = 0;
  mover_need(&mover, list_reserve(&mover.world->memory, found, shifts->count));
  for (size_t i = 0; i < shifts->count && !mover_failed(&mover); i++) {
    found->items[found->count++] = (Found){shifts->items[i].body->order, shifts->items[i].body};
  }
  return mover_report(&mover, step);
}

Status stride_take(Body *body, Vec step) {
  Mover mover;
  Status status = mover_begin(&mover, body, NULL);
  if (status != STATUS_OK) return status;
  int cells = stride_solve(&mover, step);
  if (cells == 0) return mover_commit(&mover, step);
  HitList *hits = &mover.space->hits;
  for (size_t i = 0; i < hits->count; i++) hits->items[i].t /= cells;
  Vec motion = vec_scale(step, cells);
  stride_travel(&mover, motion);
  return mover_commit(&mover, motion);
}

// For a step that is refused though nothing solid is in the way.
static Hit stride_refusal(const Body *body, Vec step, Body *holder) {
  Vec normal = vec_negate(vec_unit(step));
  return (Hit){.target = {holder, 0, 0},
               .overlap = vec_length(step),
               .normal = normal,
               .position = body->position,
               .point = vec_along(box_center(body_box(body)), step, 0.5),
               .side = side_pushed(normal),
               .response = RESPONSE_STOP,
               .effect = EFFECT_STOP,
               .listed = true};
}

Status stride_bump(Body *body, Vec step, Body *holder, Hit *hit) {
  Mover mover;
  Status status = mover_begin(&mover, body, NULL);
  if (status != STATUS_OK) return status;
  stride_prepare(&mover);
  *hit = stride_refusal(body, step, holder);
  HitList *hits = &mover.space->hits;
  if (!stride_is_blocked(&mover, step) && holder) {
    mover_need(&mover, list_reserve(&mover.world->memory, hits, 1));
    if (!mover_failed(&mover)) hits->items[hits->count++] = *hit;
  }
  status = mover_commit(&mover, step);
  if (status == STATUS_OK && hits->count > 0) *hit = hits->items[0];
  return status;
}
