// The price of a push.
//
// A body's first push is free, so a row or a block of crates moves as a whole, at a cost that grows only with its size.
// Pushing a body again costs a little. A glancing push costs much if the body is a pusher itself: such pushes fan out
// through a crowd, and when every member of it moves, a frame would take the square of their number.
#include "motion/push_budget.h"

#include "world/last_move.h"

enum {
  REPEAT_PRICE = 1,
  CROWD_PRICE = 16,
  // A move that has spent more than this is in a heap, where taking pushes back would undo what little room they made.
  HEAP_SPENDING = 32,
};

static bool pushed_in_last_move(const Body *body) {
  const LastMove *last_move = body->last_move;
  for (uint32_t i = 0; last_move && i < last_move->count; i++) {
    if (last_move->hits[i].response == RESPONSE_PUSH) return true;
  }
  return false;
}

static bool was_pushed(const PushBudget *budget, Body *body) {
  return verdicts_find(&budget->pushed, (Target){body, 0, 0}) != NULL;
}

static int push_price(const PushBudget *budget, Body *body, bool head_on) {
  if (!head_on && pushed_in_last_move(body)) return CROWD_PRICE;
  return was_pushed(budget, body) ? REPEAT_PRICE : 0;
}

bool push_budget_allows(const PushBudget *budget, Body *body, bool head_on) {
  return budget->credit >= CROWD_PRICE || budget->credit >= push_price(budget, body, head_on);
}

bool push_budget_pay(PushBudget *budget, Allocator *memory, Body *body, bool head_on) {
  budget->credit -= push_price(budget, body, head_on);
  return was_pushed(budget, body) || verdicts_add(&budget->pushed, memory, (Target){body, 0, 0}, RESPONSE_PUSH);
}

bool push_budget_allows_redo(const PushBudget *budget, int pushes) {
  return budget->credit >= PUSH_CREDIT - HEAP_SPENDING && budget->credit >= pushes * REPEAT_PRICE;
}
