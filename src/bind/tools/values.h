// Keeps the Lua values that the core refers to by number (world/host_values.h), such as a body's data and its shape.
// Nothing here runs a finalizer.
#ifndef THUD_BIND_TOOLS_VALUES_H
#define THUD_BIND_TOOLS_VALUES_H

#include "bind/tools/handle.h"

// Makes room for `count` calls of keep_value, or raises. Call it before changing anything.
PRIVATE void reserve_values(lua_State *L, World *world, int anchor, size_t count);
// A number for the value at `index`, with one use that the caller must hand on or release. An index of 0 gives none.
PRIVATE HostValue keep_value(lua_State *L, World *world, int anchor, int index);

// Pushes nil for none.
HOT void push_value(lua_State *L, int anchor, HostValue value) {
  if (value == 0) {
    lua_pushnil(L);
    return;
  }
  lua_plaingeti(L, anchor, ANCHOR_VALUES);
  lua_plaingeti(L, -1, (int)value);
  lua_replace(L, -2);
}

// What a string or a number counts as in a checksum, as the name of a layer or the id of a tile. 0 for other values.
PRIVATE uint64_t name_digest(lua_State *L, int index);

// For the body at `index`, removed or not. A tile map's shape here is its palette.
PRIVATE void push_body_data(lua_State *L, int index, const Body *body);
PRIVATE void push_body_shape(lua_State *L, int index, const Body *body);
PRIVATE Vec body_position_at(lua_State *L, int index, const Body *body);
// Pushes `count` values from the remains of the removed body at `index`, and returns that count.
PRIVATE int push_remains(lua_State *L, int index, int first, int count);

#endif
