// A move is solved into a plan, without writing to the world, and only then committed. That order gives `check`, and
// a filter that raises, for free.
#ifndef THUD_MOTION_PLAN_H
#define THUD_MOTION_PLAN_H

#include "geometry/swing.h"
#include "motion/push_budget.h"
#include "motion/verdicts.h"
#include "world/gather.h"

// One straight stretch that a body travelled.
typedef struct Leg {
  Body *body;
  Vec from, to;
  bool blind; // no mover swept this stretch, as for a platform, so the plan has no encounters for it
} Leg;

// One step of a turn. Only a plan's outermost mover turns, so these are never taken back.
typedef struct Arc {
  Body *body;
  Vec from;
  Swing swing;    // of the shape that the body had before the plan
  double t, span; // the share of the whole turn at which it begins, and that it takes
  bool blind;
} Arc;

// A hit, with the body that made it.
typedef struct Encounter {
  Body *subject;
  Hit hit;
} Encounter;

// Legs, arcs and encounters are of every body that moved, and are kept only for a world with an observer.
typedef struct Plan {
  World *world;
  Status status;
  int pushes_left; // pushes that are taken back count too
  PushBudget budget;
  ShiftList shifts;
  Verdicts verdicts;
  LIST(Leg) legs;
  LIST(Arc) arcs;
  LIST(Encounter) encounters;
} Plan;

// Sees each plan just before it is committed. If it returns false, for want of memory, the plan is not.
struct MoveObserver {
  bool (*observe)(MoveObserver *observer, const Plan *plan);
};

typedef struct PlanMark {
  size_t shifts, legs, encounters;
} PlanMark;

// These record a failed allocation in the status. A body's descendants are shifted with it.
PRIVATE void plan_shift(Plan *plan, Body *body, Vec position);
PRIVATE void plan_add_leg(Plan *plan, Leg leg);
PRIVATE void plan_add_arc(Plan *plan, Arc arc);
PRIVATE void plan_add_encounters(Plan *plan, Body *subject, const HitList *hits);

PRIVATE Vec plan_position(const Plan *plan, const Body *body);

HOT PlanMark plan_mark(const Plan *plan) {
  return (PlanMark){plan->shifts.count, plan->legs.count, plan->encounters.count};
}
PRIVATE void plan_rewind(Plan *plan, PlanMark mark);

// Puts the shifted bodies in their places, unless the plan has failed or does so now.
PRIVATE Status plan_commit(Plan *plan);

#endif
