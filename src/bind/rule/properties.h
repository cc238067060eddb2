// Rules that ask for values in a target's data. Reading those runs no Lua and no finalizer.
#ifndef THUD_BIND_RULE_PROPERTIES_H
#define THUD_BIND_RULE_PROPERTIES_H

#include "bind/rule/rule.h"

typedef struct DataMatcher {
  Matcher matcher;
  lua_State *L;
  int anchor, rules;
} DataMatcher;

PRIVATE DataMatcher data_matcher(lua_State *L, int anchor, int rules);

// Whether a rule's target is a table of values, and no mask.
PRIVATE bool is_properties(lua_State *L, int index);
// Copies them into the empty table at `copy`, and notes that and the rule's key in its `values`.
PRIVATE void read_properties(lua_State *L, Field field, int copy, int values, Rule *rule);

#endif
