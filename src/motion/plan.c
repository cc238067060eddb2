// Writes a plan down, takes parts of it back, and commits it.
#include "motion/plan.h"

static void add_shift(Plan *plan, Body *body, Vec position) {
  if (!shifts_add(&plan->shifts, &plan->world->memory, body, position)) plan->status = STATUS_NO_MEMORY;
}

void plan_shift(Plan *plan, Body *body, Vec position) {
  add_shift(plan, body, position);
  FOR_DESCENDANTS(child, body) add_shift(plan, child, vec_add(position, vec_sub(child->position, body->position)));
}

void plan_add_arc(Plan *plan, Arc arc) {
  if (list_reserve(&plan->world->memory, &plan->arcs, 1)) {
    plan->arcs.items[plan->arcs.count++] = arc;
  } else {
    plan->status = STATUS_NO_MEMORY;
  }
}

HOT_DEFINITION void plan_add_leg(Plan *plan, Leg leg) {
  if (list_reserve(&plan->world->memory, &plan->legs, 1)) {
    plan->legs.items[plan->legs.count++] = leg;
  } else {
    plan->status = STATUS_NO_MEMORY;
  }
}

COLD void plan_add_encounters(Plan *plan, Body *subject, const HitList *hits) {
  if (!list_reserve(&plan->world->memory, &plan->encounters, hits->count)) {
    plan->status = STATUS_NO_MEMORY;
    return;
  }
  for (size_t i = 0; i < hits->count; i++) {
    plan->encounters.items[plan->encounters.count++] = (Encounter){subject, hits->items[i]};
  }
}

Vec plan_position(const Plan *plan, const Body *body) {
  const Shift *shift = shifts_find(&plan->shifts, body);
  return shift ? shift->position : body->position;
}

void plan_rewind(Plan *plan, PlanMark mark) {
  shifts_truncate(&plan->shifts, mark.shifts);
  plan->legs.count = mark.legs;
  plan->encounters.count = mark.encounters;
}

// A child is placed by its parent.
static inline bool is_to_be_placed(const Shift *shift) {
  return !shift->replaced && !(shift->body->flags & BODY_CHILD);
}

HOT_DEFINITION Status plan_commit(Plan *plan) {
  const Shift *shifts = plan->shifts.items;
  for (size_t i = 0; i < plan->shifts.count && plan->status == STATUS_OK; i++) {
    if (is_to_be_placed(&shifts[i]) && !vec_in_range(shifts[i].position)) plan->status = STATUS_OUT_OF_RANGE;
  }
  if (plan->status != STATUS_OK) return plan->status;
  MoveObserver *observer = plan->world->observer;
  if (observer && !observer->observe(observer, plan)) return STATUS_NO_MEMORY;
  for (size_t i = 0; i < plan->shifts.count; i++) {
    if (!is_to_be_placed(&shifts[i])) continue;
    shifts[i].body->flags &= ~BODY_SKIMMING;
    body_place(shifts[i].body, shifts[i].position);
  }
  return STATUS_OK;
}
