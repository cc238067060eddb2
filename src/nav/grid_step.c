// Works out what a walker's step meets: whether it is free, leaps a ledge, pushes other bodies or is blocked.
#include "nav/grid_step.h"

#include "nav/leap.h"

static bool step_ends_clear(Mover *mover, Vec motion) {
  return mover_is_clear_at(mover, vec_add(mover->position, motion));
}

static void step_list_contact(Mover *mover, Contact contact, Vec motion, Response response) {
  double t = contact.impact.t;
  contact.response = response;
  Hit *hit = mover_add_hit(mover, &contact, vec_along(mover->position, motion, t), t,
                           -vec_dot(motion, contact.impact.normal) * (1 - t));
  if (hit && response == RESPONSE_PUSH) hit->effect = EFFECT_NONE;
}

// Lists what blocks the motion, if anything does.
static bool step_list_blockers(Mover *mover, Vec motion, Response response) {
  if (!is_blocked(mover_probe(mover, motion))) return false;
  const ContactList *contacts = &mover->space->contacts;
  for (size_t i = 0; i < contacts->count; i++) step_list_contact(mover, contacts->items[i], motion, response);
  return true;
}

static bool step_cuts_corner(Mover *mover, Vec step) {
  bool blocked = false;
  Vec legs[2] = {{step.x, 0}, {0, step.y}};
  for (int first = 0; first < 2 && !blocked; first++) {
    blocked = step_list_blockers(mover, legs[first], RESPONSE_STOP);
    mover_place(mover, vec_add(mover->origin, legs[first]));
    blocked = blocked || step_list_blockers(mover, legs[1 - first], RESPONSE_STOP);
    mover_place(mover, mover->origin);
  }
  return blocked;
}

static bool step_may_push(const Mover *mover, const Contact *contact) {
  if (!mover_may_push(mover, contact) || shifts_find(&mover->plan->shifts, contact->obstacle.target.body)) return false;
  mover->plan->pushes_left--;
  return true;
}

// Shifts all that is in the mover's way by the same step. False if any of it cannot go.
// NOLINTNEXTLINE(misc-no-recursion): a chain holds at most MAX_CHAIN bodies.
static bool step_make_room(Mover *mover, Vec step) {
  while (is_blocked(mover_probe(mover, step))) {
    Contact contact = mover->space->contacts.items[0];
    Mover pushed;
    if (mover_failed(mover) || !step_may_push(mover, &contact)) return false;
    if (!mover_begin_grid_step_within(&pushed, mover, contact.obstacle.target.body)) return false;
    if (!step_make_room(&pushed, step)) {
      mover_end(&pushed);
      return false;
    }
    mover_take_grid_step(&pushed, step);
    mover_end_within(&pushed);
    step_list_contact(mover, contact, step, RESPONSE_PUSH);
    mover_forget_nearby(mover);
  }
  return step_ends_clear(mover, step);
}

static int step_past_blockers(Mover *mover, Vec step) {
  int cells = mover_leap_length(mover, step);
  if (cells > 0 && step_ends_clear(mover, vec_scale(step, cells))) {
    step_list_blockers(mover, step, RESPONSE_CROSS);
    mover_allow_leap(mover, side_toward(vec_unit(step)));
    return cells;
  }
  Checkpoint before = mover_save(mover);
  if (step_make_room(mover, step)) return 1;
  mover_rewind(mover, &before);
  return 0;
}

static bool step_is_diagonal(Vec step) { return step.x != 0 && step.y != 0; }

static bool step_is_blocked(Mover *mover, Vec step) {
  return step_list_blockers(mover, step, RESPONSE_STOP) || (step_is_diagonal(step) && step_cuts_corner(mover, step));
}

// Plans the pushes and lists what the step meets, but leaves the mover where it is. Returns the cells that it may go.
static int step_solve(Mover *mover, Vec step) {
  if (!step_is_diagonal(step) && is_blocked(mover_find_contacts(mover, step))) {
    int cells = step_past_blockers(mover, step);
    if (cells > 0) return cells;
  }
  return !step_is_blocked(mover, step) && step_ends_clear(mover, step);
}

Status grid_step_look(Body *body, Vec step, int *cells) {
  Mover mover;
  Status status = mover_begin_grid_step(&mover, body);
  if (status != STATUS_OK) return status;
  *cells = step_solve(&mover, step);
  FoundList *found = &mover.world->found;
  const ShiftList *shifts = &mover.plan->shifts;
  found->count = 0;
  mover_need(&mover, list_reserve(&mover.world->memory, found, shifts->count));
  for (size_t i = 0; i < shifts->count && !mover_failed(&mover); i++) {
    found->items[found->count++] = (Found){shifts->items[i].body->order, shifts->items[i].body};
  }
  return mover_report(&mover, step);
}

Status grid_step_take(Body *body, Vec step) {
  Mover mover;
  Status status = mover_begin_grid_step(&mover, body);
  if (status != STATUS_OK) return status;
  int cells = step_solve(&mover, step);
  if (cells == 0) return mover_commit(&mover, step);
  HitList *hits = &mover.space->hits;
  for (size_t i = 0; i < hits->count; i++) hits->items[i].t /= cells;
  Vec motion = vec_scale(step, cells);
  mover_take_grid_step(&mover, motion);
  return mover_commit(&mover, motion);
}

// For a step that is refused though nothing solid is in the way.
static Hit step_refusal(const Body *body, Vec step, Body *occupant) {
  Vec normal = vec_negate(vec_unit(step));
  return (Hit){.target = {occupant, 0, 0},
               .overlap = vec_length(step),
               .normal = normal,
               .position = body->position,
               .point = vec_along(box_center(body_box(body)), step, 0.5),
               .side = side_pushed(normal),
               .response = RESPONSE_STOP,
               .effect = EFFECT_STOP,
               .listed = true};
}

Status grid_step_bump(Body *body, Vec step, Body *occupant, Hit *hit) {
  Mover mover;
  Status status = mover_begin_grid_step(&mover, body);
  if (status != STATUS_OK) return status;
  *hit = step_refusal(body, step, occupant);
  HitList *hits = &mover.space->hits;
  if (!step_is_blocked(&mover, step) && occupant) {
    Hit *refusal = mover_new_hit(&mover);
    if (refusal) *refusal = *hit;
  }
  status = mover_commit(&mover, step);
  if (status == STATUS_OK && hits->count > 0) *hit = hits->items[0];
  return status;
}
