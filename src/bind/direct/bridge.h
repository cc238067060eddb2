// The tools for making direct calls. A direct call is a second form of a hot method, for LuaJIT's FFI, which compiles
// it into the game's own loop. lua/thud/direct/bridge.lua is the other half, and gives the rules and their reasons.
//
// A direct call has no Lua state and never raises. One that cannot do its work changes nothing and returns
// DIRECT_REFUSED, and the ordinary method is called in its place.
#ifndef THUD_BIND_DIRECT_BRIDGE_H
#define THUD_BIND_DIRECT_BRIDGE_H

#include "bind/tools/handle.h"

enum { DIRECT_REFUSED = -1, ANSWER_NUMBERS = 16, ANSWER_INTEGERS = 1025 };

// Where a call leaves the values that do not fit in its one result. Each Lua state has one, and Lua fetches from it
// with further calls. The ticket tells whether the values are still those of the call that returned it.
typedef struct Answer {
  int ticket;
  const uint32_t *releases; // goes up whenever a place in an anchor stops holding the body that it held
  uint32_t releases_then;   // its value when the ticket was issued
  double numbers[ANSWER_NUMBERS];
  int32_t integers[ANSWER_INTEGERS];
} Answer;

// Every call that has written to the answer must return this. It is above 0.
HOT int issue_ticket(Answer *answer) {
  answer->releases_then = *answer->releases;
  answer->ticket = answer->ticket < INT32_MAX ? answer->ticket + 1 : 1;
  return answer->ticket;
}

// Never a negative zero, as in any result.
HOT void answer_number(Answer *answer, int place, double value) { answer->numbers[place] = value + 0.0; }

// `self` is a userdata whose metatable Lua has checked. NULL for a body that is in no world.
HOT Body *direct_body(void *self) {
  Body *body = ((BodyHandle *)self)->body;
  return body->flags & (BODY_REMOVED | BODY_ORPHANED) ? NULL : body;
}

// Also NULL while a filter runs, since that may not change the world.
HOT Body *direct_changeable_body(void *self) {
  Body *body = direct_body(self);
  return body && body_world(body)->movers == 0 ? body : NULL;
}

// NULL for one that has been collected.
HOT World *direct_world(void *self) {
  WorldHandle *handle = self;
  return handle->freed ? NULL : &handle->world;
}

// The number by which Lua finds a world's anchor. No two worlds whose userdata still exist have the same.
HOT double direct_world_key(World *world) { return (double)((uintptr_t)handle_of_world(world) >> 3); }

typedef void (*AnyFunction)(void);
PRIVATE void export_call(lua_State *L, const char *name, const char *type, AnyFunction function);
PRIVATE void export_constant(lua_State *L, const char *name, int value);

// Offers a function to Lua by its C name. The compiler checks the very text that the FFI is given as its type, so the
// two cannot disagree. The result is `int` or `double`, and a parameter is one of those or `void *`.
// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are types
#define EXPORT_CALL(L, result, function, parameters)                                                                   \
  do {                                                                                                                 \
    result(*checked) parameters = function;                                                                            \
    export_call(L, #function, #result " (**)" #parameters, (AnyFunction)checked);                                      \
  } while (0)
// NOLINTEND(bugprone-macro-parentheses)

#define EXPORT_CONSTANT(L, constant) export_constant(L, #constant, constant)

// One for each file of calls.
PRIVATE void export_body_calls(lua_State *L);
PRIVATE void export_hit_calls(lua_State *L);
PRIVATE void export_query_calls(lua_State *L);
PRIVATE void export_shots_calls(lua_State *L);

#endif
