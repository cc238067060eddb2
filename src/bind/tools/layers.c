// Gives layer names their bits, and reads masks.
#include "bind/tools/layers.h"

#include "bind/tools/values.h"

enum { NO_LAYER = -1 };

static int find_layer(lua_State *L, Field field, int names) {
  if (lua_type(L, field.index) != LUA_TSTRING) refuse_field(L, field, "the name of a layer");
  lua_pushvalue(L, field.index);
  lua_rawget(L, names);
  // Stored from 1, so that nil is none.
  int layer = (int)lua_tointeger(L, -1) - 1;
  lua_pop(L, 1);
  return layer;
}

static int name_layer(lua_State *L, Field field, int names, const Naming *naming) {
  int layer = layers_find_unused(&naming->world->layers, naming->reserved);
  if (layer < 0) {
    refuse_argument(L, field.argument, "layer '%s' is one too many: a world has at most %d layers in use",
                    lua_tostring(L, field.index), (int)MAX_LAYERS);
  }
  lua_rawgeti(L, names, layer + 1);
  if (lua_isnil(L, -1)) {
    lua_pop(L, 1);
  } else {
    lua_pushnil(L);
    lua_rawset(L, names);
  }
  // In this order, running out of memory leaves no name with a bit that does not lead back to it.
  lua_pushvalue(L, field.index);
  lua_rawseti(L, names, layer + 1);
  lua_pushvalue(L, field.index);
  lua_pushinteger(L, layer + 1);
  lua_rawset(L, names);
  naming->world->layers.name_digests[layer] = name_digest(L, field.index);
  return layer;
}

int check_layer(lua_State *L, Field field, Naming *naming) {
  lua_rawgeti(L, naming->anchor, ANCHOR_LAYERS);
  int names = lua_gettop(L);
  int layer = find_layer(L, field, names);
  if (layer == NO_LAYER) layer = name_layer(L, field, names, naming);
  lua_pop(L, 1);
  naming->reserved |= layer_bit(layer);
  return layer;
}

int default_layer(lua_State *L, Naming *naming) {
  push_upvalue(L, UP_DEFAULT_LAYER);
  int layer = check_layer(L, top_field(L, 2, "layer"), naming);
  lua_pop(L, 1);
  return layer;
}

typedef struct MaskReader {
  World *world;
  int names;
  Naming *naming; // NULL when a layer that nothing has may be passed over
} MaskReader;

static uint64_t read_name(lua_State *L, Field field, const MaskReader *reader) {
  int layer = reader->naming ? check_layer(L, field, reader->naming) : find_layer(L, field, reader->names);
  return layer == NO_LAYER ? 0 : layer_bit(layer);
}

static uint64_t read_exceptions(lua_State *L, Field field, const MaskReader *reader) {
  if (!lua_istable(L, field.index)) return read_name(L, field, reader);
  uint64_t layers = 0;
  for (lua_pushnil(L); lua_next(L, field.index); lua_pop(L, 1)) {
    layers |= read_name(L, top_field(L, field.argument, "each of a mask's exceptions"), reader);
  }
  return layers;
}

static Mask read_mask(lua_State *L, Field field, const MaskReader *reader) {
  if (lua_type(L, field.index) == LUA_TSTRING) {
    uint64_t layer = read_name(L, field, reader);
    return (Mask){layer, layer, 0};
  }
  if (!lua_istable(L, field.index)) refuse_field(L, field, "nil, the name of a layer or a list of them");
  Mask mask = {0, 0, 0};
  uint64_t excepted = 0;
  bool has_names = false;
  for (lua_pushnil(L); lua_next(L, field.index); lua_pop(L, 1)) {
    if (lua_type(L, -2) == LUA_TNUMBER) {
      mask.layers |= read_name(L, top_field(L, field.argument, "each entry of a mask"), reader);
      has_names = true;
      continue;
    }
    const char *key = check_option_name(L, field.argument);
    if (strcmp(key, "except") == 0) {
      excepted = read_exceptions(L, top_field(L, field.argument, "the mask's except"), reader);
    } else if (strcmp(key, "ignore") == 0) {
      mask.ignored = check_body_in(L, top_field(L, field.argument, "the mask's ignore"), reader->world)->order;
    } else {
      refuse_argument(L, field.argument, "unknown field '%s' in a mask, which takes names, except and ignore", key);
    }
  }
  mask.named = mask.layers | excepted;
  mask.layers = (has_names ? mask.layers : ALL_LAYERS) & ~excepted;
  return mask;
}

Mask check_kept_mask(lua_State *L, Field field, Naming *naming) {
  MaskReader reader = {naming->world, 0, naming};
  return lua_isnoneornil(L, field.index) ? FULL_MASK : read_mask(L, field, &reader);
}

Mask check_given_mask(lua_State *L, Field field, World *world, int owner) {
  lua_getuservalue(L, owner);
  lua_rawgeti(L, -1, ANCHOR_LAYERS);
  MaskReader reader = {world, lua_gettop(L), NULL};
  Mask mask = read_mask(L, field, &reader);
  lua_pop(L, 2);
  return mask;
}

void push_layer_name(lua_State *L, int anchor, int layer) {
  lua_rawgeti(L, anchor, ANCHOR_LAYERS);
  lua_rawgeti(L, -1, layer + 1);
  lua_replace(L, -2);
}
