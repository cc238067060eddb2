// A rule as Lua has it, and where its handlers are kept.
#ifndef THUD_BIND_RULE_RULE_H
#define THUD_BIND_RULE_RULE_H

#include "bind/tools/handle.h"
#include "react/reactions.h"

// A rule's user value is its world's anchor, so that it keeps the world alive as a body does.
typedef struct RuleHandle {
  const HandleType *type;
  World *world;
  Rule rule;
} RuleHandle;

// A rule's `owner` is a list that starts with the handlers, at 1 + their EventType, and goes on with these.
enum { RULE_HANDLE = EVENT_TYPES + 1, RULE_PROPERTIES, RULE_KEY, RULE_SIZE = RULE_KEY };

PRIVATE void push_rule_value(lua_State *L, int anchor, const Rule *rule, int value);
// To follow whatever may have let go of a rule.
PRIVATE void tidy_rules(lua_State *L, World *world, int anchor);
// Whether a handler of this world is running on this coroutine. The world is argument 1.
PRIVATE bool is_within_handler(lua_State *L, World *world);

#endif
