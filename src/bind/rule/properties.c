// Reads the values that a rule asks for, and compares them with a target's data.
#include "bind/rule/properties.h"

#include "bind/tools/results.h"

enum {
  MAX_ANCESTORS = 32, // of a class, so that a cycle of `__index` tables ends
  DIGEST_BYTES = 64,  // of a string. Longer ones that share a digest are told apart by data_has_values
};

// A number that is equal for equal values. Adding 0.0 turns -0 into 0.
static uint64_t digest_value(lua_State *L, int index) {
  uint64_t digest = 0;
  size_t length = 0;
  switch (lua_type(L, index)) {
  case LUA_TSTRING:
    for (const char *text = lua_tolstring(L, index, &length), *at = text;
         at < text + (length < DIGEST_BYTES ? length : DIGEST_BYTES); at++) {
      digest = digest * 0x100000001B3U + (unsigned char)*at;
    }
    return digest;
  case LUA_TNUMBER: memcpy(&digest, &(double){lua_tonumber(L, index) + 0.0}, sizeof digest); return digest;
  case LUA_TBOOLEAN: return 1 + (uint64_t)lua_toboolean(L, index);
  default: return (uintptr_t)lua_topointer(L, index);
  }
}

// Pushes the table's value for a key, or that of the `__index` tables behind it, which is how classes share theirs.
static void push_property(lua_State *L, int table, int key) {
  lua_pushvalue(L, table);
  for (int depth = 0;; depth++) {
    lua_pushvalue(L, key);
    lua_rawget(L, -2);
    if (!lua_isnil(L, -1) || depth == MAX_ANCESTORS || !lua_getmetatable(L, -2)) break;
    push_upvalue(L, UP_INDEX);
    lua_rawget(L, -2);
    if (!lua_istable(L, -1)) {
      lua_pop(L, 2);
      break;
    }
    lua_replace(L, -4);
    lua_pop(L, 2);
  }
  lua_replace(L, -2);
}

static bool read_data(DataReader *reader, const Rule *rule, const Body *body, int tile, uint64_t *digest) {
  const LuaDataReader *lua = CONTAINER(LuaDataReader, base, reader);
  lua_State *L = lua->L;
  push_target_data(L, lua->anchor, body, tile);
  int data = lua_gettop(L);
  bool readable = lua_istable(L, data);
  if (readable) {
    push_rule_value(L, lua->anchor, rule, RULE_KEY);
    push_property(L, data, data + 1);
    *digest = digest_value(L, -1);
  }
  lua_settop(L, data - 1);
  return readable;
}

static bool data_has_values(DataReader *reader, const Rule *rule, const Body *body, int tile) {
  const LuaDataReader *lua = CONTAINER(LuaDataReader, base, reader);
  lua_State *L = lua->L;
  push_target_data(L, lua->anchor, body, tile);
  int data = lua_gettop(L);
  bool holds = lua_istable(L, data);
  push_rule_value(L, lua->anchor, rule, RULE_PROPERTIES);
  for (lua_pushnil(L); holds && lua_next(L, data + 1); lua_pop(L, 2)) {
    push_property(L, data, data + 2);
    holds = lua_rawequal(L, -1, -2);
  }
  lua_settop(L, data - 1);
  return holds;
}

LuaDataReader data_reader_of(lua_State *L, int anchor) {
  return (LuaDataReader){{read_data, data_has_values}, L, anchor};
}

static bool is_key_of_mask(lua_State *L, int index) {
  if (lua_type(L, index) != LUA_TSTRING) return lua_type(L, index) == LUA_TNUMBER;
  const char *key = lua_tostring(L, index);
  return strcmp(key, "except") == 0 || strcmp(key, "ignore") == 0;
}

bool is_properties(lua_State *L, int index) {
  if (!lua_istable(L, index)) return false;
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    if (is_key_of_mask(L, -2)) continue;
    lua_pop(L, 2);
    return true;
  }
  return false;
}

void read_properties(lua_State *L, Field field, int copy, int values, Rule *rule) {
  for (lua_pushnil(L); lua_next(L, field.index); lua_pop(L, 1)) {
    int key = lua_gettop(L) - 1;
    if (is_key_of_mask(L, key)) refuse_argument(L, field.argument, "target mixes a mask with values for hit.data");
    if (lua_type(L, key) != LUA_TSTRING)
      refuse_field(L, (Field){key, field.argument, "each key of target"}, "a string");
    if (!lua_rawequal(L, -1, -1)) refuse_argument(L, field.argument, "target's %s is NaN", lua_tostring(L, key));
    // The rule's values keep the string alive, so its address can stand for it.
    rule->key = (uintptr_t)lua_tostring(L, key);
    rule->digest = digest_value(L, -1);
    lua_pushvalue(L, key);
    lua_rawseti(L, values, RULE_KEY);
    lua_pushvalue(L, key);
    lua_pushvalue(L, key + 1);
    lua_rawset(L, copy);
  }
  lua_pushvalue(L, copy);
  lua_rawseti(L, values, RULE_PROPERTIES);
}
