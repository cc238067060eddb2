// How much pushing a move may do. In a heap, a body can be reached through its neighbours in exponentially many ways,
// so a push has a price, and a body that the move cannot pay to push blocks it.
#ifndef THUD_MOTION_PUSH_BUDGET_H
#define THUD_MOTION_PUSH_BUDGET_H

#include "motion/verdicts.h"

enum { PUSH_CREDIT = 128 };

typedef struct PushBudget {
  int credit;      // what is left to pay with
  Verdicts pushed; // serves as the set of bodies that have been pushed since the credit was given
} PushBudget;

// For the start of a move. A platform also does this for each passenger that it moves, since one that could not push
// would be reported as crushed.
static inline void push_budget_renew(PushBudget *budget) {
  budget->credit = PUSH_CREDIT;
  verdicts_clear(&budget->pushed);
}

// A push is `head_on` when it runs straight along the normal of its contact.
PRIVATE bool push_budget_allows(const PushBudget *budget, Body *body, bool head_on);
// For a push that the budget allows. False when out of memory.
PRIVATE bool push_budget_pay(PushBudget *budget, Allocator *memory, Body *body, bool head_on);
// Whether pushes may still be taken back, and that many then made again.
PRIVATE bool push_budget_allows_redo(const PushBudget *budget, int pushes);

#endif
