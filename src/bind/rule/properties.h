// Rules that ask for values in a target's data. Reading those runs no Lua and no finalizer.
#ifndef THUD_BIND_RULE_PROPERTIES_H
#define THUD_BIND_RULE_PROPERTIES_H

#include "bind/rule/rule.h"

typedef struct LuaDataReader {
  DataReader base;
  lua_State *L;
  int anchor;
} LuaDataReader;

PRIVATE LuaDataReader data_reader_of(lua_State *L, int anchor);

// Whether a rule's target is a table of values rather than a mask.
PRIVATE bool is_properties(lua_State *L, int index);
// Copies the values into the empty table at `copy`. Keeps that table, and the key by which the rule is indexed, in the
// rule's table at `values`.
PRIVATE void read_properties(lua_State *L, Field field, int copy, int values, Rule *rule);

#endif
