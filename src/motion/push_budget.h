// How much pushing a move may do. In a heap, a body can be reached through its neighbours in exponentially many ways,
// so a push has a price, and a body that the move cannot pay to push blocks it.
#ifndef THUD_MOTION_PUSH_BUDGET_H
#define THUD_MOTION_PUSH_BUDGET_H

#include "motion/verdicts.h"

enum { PUSH_CREDIT = 128 };

// What the price of a push depends on.
typedef struct Push {
  Body *body;
  Vec normal;   // of the contact
  bool head_on; // the pusher's motion runs straight against that
  bool forks;   // the pusher has other contacts at the same instant
} Push;

typedef struct PushBudget {
  int credit;      // what is left to pay with
  int spent;       // in the whole plan
  Verdicts pushed; // serves as the set of bodies that have been pushed since the credit was given
} PushBudget;

// Starts the budget afresh. A platform does this for each passenger that it moves: a passenger that could not afford
// to push would be reported as crushed.
static inline void push_budget_renew(PushBudget *budget) {
  budget->credit = PUSH_CREDIT;
  verdicts_clear(&budget->pushed);
}

static inline void push_budget_begin(PushBudget *budget) {
  budget->spent = 0;
  push_budget_renew(budget);
}

PRIVATE bool push_budget_allows(const PushBudget *budget, const Push *push);
// For a push that the budget allows. False when out of memory.
PRIVATE bool push_budget_pay(PushBudget *budget, Allocator *memory, const Push *push);
// Whether pushes may still be taken back, and that many then made again.
PRIVATE bool push_budget_allows_redo(const PushBudget *budget, int pushes);

#endif
