// Layer names and masks. The anchor's table of layers has each name's bit, and under 1 + the bit, its name.
#ifndef THUD_BIND_TOOLS_LAYERS_H
#define THUD_BIND_TOOLS_LAYERS_H

#include "bind/tools/handle.h"

// For one call that gives layers their bits. Until the caller retains them, `reserved` keeps them from being reused,
// and it must not run finalizers in between.
typedef struct Naming {
  World *world;
  int anchor;
  uint64_t reserved;
} Naming;

PRIVATE int check_layer(lua_State *L, Field field, Naming *naming);
PRIVATE int default_layer(lua_State *L, Naming *naming);
// For a mask that will be kept, and so must know layers that nothing has yet.
PRIVATE Mask check_kept_mask(lua_State *L, Field field, Naming *naming);

PRIVATE Mask check_given_mask(lua_State *L, Field field, World *world, int owner);
// For a mask used at once. The world or one of its bodies is argument 1.
HOT Mask check_mask(lua_State *L, int index, World *world) {
  return lua_type(L, index) <= LUA_TNIL ? FULL_MASK : check_given_mask(L, ARG(index, "mask"), world, 1);
}

PRIVATE void push_layer_name(lua_State *L, int anchor, int layer);

#endif
