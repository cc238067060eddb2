// Hands hits and lists of bodies to Lua, in the `out` table if there is one.
//
// The world or one of its bodies is argument 1, and `out` is the last argument. Should a finalizer use the world
// while tables are being made, `again`, the calling function, is run anew with those tables as its `out`.
#ifndef THUD_BIND_TOOLS_RESULTS_H
#define THUD_BIND_TOOLS_RESULTS_H

#include "bind/tools/handle.h"

// Which fields apply.
typedef enum HitKind { HIT_OF_OVERLAP, HIT_OF_SWEEP, HIT_OF_MOVE, HIT_OF_RAY } HitKind;

// Checks `out`, makes it the top of the stack, and returns whether there is one.
HOT bool check_out(lua_State *L, int out) {
  if (lua_gettop(L) != out) lua_settop(L, out);
  int type = lua_type(L, out);
  if (type != LUA_TNIL && type != LUA_TTABLE) refuse_field(L, ARG(out, "out"), "a table or nil");
  return type == LUA_TTABLE;
}

HOT void shorten_list(lua_State *L, int out, size_t length) {
  for (size_t i = lua_rawlen(L, out); i > length; i--) {
    lua_pushnil(L);
    lua_rawseti(L, out, (int)i);
  }
}

// Cuts the list at `out` to its length, and returns it with its count.
HOT int return_list(lua_State *L, int out, size_t length, size_t count) {
  shorten_list(L, out, length);
  lua_pushvalue(L, out);
  lua_pushinteger(L, (lua_Integer)count);
  return 2;
}

// Checks `out`, and makes a list there if it is nil. That may run finalizers, so it comes before any look at the world.
static inline void make_out_list(lua_State *L, int out) {
  if (check_out(L, out)) return;
  lua_newtable(L);
  lua_replace(L, out);
}

// Pops two values into a flat list, as its pair of that index, from 0.
static inline void set_list_pair(lua_State *L, int out, size_t index) {
  lua_rawseti(L, out, 2 * (int)index + 2);
  lua_rawseti(L, out, 2 * (int)index + 1);
}

// The world's `found`, `pairs` and `hits`, each as a list and a count; and the first of its `hits`, or nil.
PRIVATE int return_found(lua_State *L, World *world, int out, lua_CFunction again);
PRIVATE int return_pairs(lua_State *L, World *world, int out, lua_CFunction again);
PRIVATE int return_hits(lua_State *L, World *world, int out, HitKind kind, lua_CFunction again);
PRIVATE int return_first_hit(lua_State *L, World *world, int out, HitKind kind, lua_CFunction again);
// For an `out` that is known to be a table.
PRIVATE int return_found_in(lua_State *L, const World *world, int out);

// Puts the listed ones of the hits in the list at `out`, which may be nil. False when the caller must start again.
PRIVATE bool put_hits(lua_State *L, World *world, int out, const Hit *hits, size_t count, HitKind kind);

// Makes the value at `out` a table for one hit. May run finalizers.
PRIVATE void ensure_hit_table(lua_State *L, int out);
// These run no finalizer. A hit with no body as its target needs no anchor.
PRIVATE void fill_hit(lua_State *L, int table, int anchor, const Hit *hit, HitKind kind);
PRIVATE void push_target_data(lua_State *L, int anchor, const Body *body, int tile);
// For the body at `index`, removed or not.
PRIVATE void push_body_layer(lua_State *L, int index, const Body *body);

#endif
