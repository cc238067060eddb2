// A rule as Lua has it, and where its handlers are kept.
#ifndef THUD_BIND_RULE_RULE_H
#define THUD_BIND_RULE_RULE_H

#include "bind/tools/handle.h"
#include "react/reactions.h"

// A rule's user value is its world's anchor, so that it keeps the world alive as a body does.
typedef struct RuleHandle {
  const HandleType *type;
  World *world;
  uint64_t id;
  Rule rule;
} RuleHandle;

// The world's attachments have a table that gives a list for each rule's `id`. The list starts with the handlers, at 1
// + their EventType, and goes on with the three values below.
enum { ATTACHED_RULES = 1 };
enum { RULE_HANDLE = EVENT_TYPES + 1, RULE_PROPERTIES, RULE_KEY, RULE_SIZE = RULE_KEY };

// Pushes the table of rules, or nil before the first, and returns where it is.
PRIVATE int push_rules(lua_State *L, int anchor);
PRIVATE void push_rule_value(lua_State *L, int rules, const Rule *rule, int value);
// Lets Lua have the rules and bodies that the log has let go of.
PRIVATE void take_released_rules(lua_State *L, World *world, int anchor, int rules);

#endif
