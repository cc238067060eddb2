// The price of a push.
//
// A body's first push is free, so a row or a block of crates moves as a whole, at a cost that grows only with its size.
// Pushing a body again costs a little. Pushes that fan out through a crowd of other pushers cost much: every member of
// such a crowd moves in every frame, so free pushes would make a frame take the square of their number.
#include "motion/push_budget.h"

#include "world/last_move.h"

enum {
  REPEAT_PRICE = 1,
  CROWD_PRICE = 16,
  // A plan that has spent more than this is in a heap, where taking pushes back would undo what little room they made.
  HEAP_SPENDING = 32,
};

// A body that pushed in its own last move is taken for a member of a crowd. A glancing push on it fans out. So does a
// head-on push that forks, which matters if the body was pressing that way already, as in a stack under gravity.
static bool fans_out_in_crowd(const Push *push) {
  const LastMove *last_move = push->body->last_move;
  if (!last_move || (push->head_on && !push->forks)) return false;
  for (const Hit *hit = last_move->hits; hit < last_move->hits + last_move->count; hit++) {
    if (hit->response == RESPONSE_PUSH && (!push->head_on || vec_alike(hit->normal, push->normal))) return true;
  }
  return false;
}

static bool was_pushed(const PushBudget *budget, Body *body) {
  return verdicts_find(&budget->pushed, (Target){body, 0, 0}) != NULL;
}

static int push_price(const PushBudget *budget, const Push *push) {
  if (fans_out_in_crowd(push)) return CROWD_PRICE;
  return was_pushed(budget, push->body) ? REPEAT_PRICE : 0;
}

bool push_budget_allows(const PushBudget *budget, const Push *push) {
  return budget->credit >= CROWD_PRICE || budget->credit >= push_price(budget, push);
}

bool push_budget_pay(PushBudget *budget, Allocator *memory, const Push *push) {
  int price = push_price(budget, push);
  budget->credit -= price;
  budget->spent += price;
  return was_pushed(budget, push->body) ||
         verdicts_add(&budget->pushed, memory, (Target){push->body, 0, 0}, RESPONSE_PUSH);
}

bool push_budget_allows_redo(const PushBudget *budget, int pushes) {
  return budget->spent <= HEAP_SPENDING && budget->credit >= budget->spent + pushes * REPEAT_PRICE;
}
