// The methods that give a body's options back, and its `up`.
#include "bind/classes.h"
#include "bind/tools/options.h"
#include "bind/tools/results.h"
#include "world/family.h"
#include "world/last_move.h"
#include "world/query.h"

// Where getOption keeps its values. Making any of them may run a finalizer, so all are made before it reads the body.
enum { OPTION_NAME = 2, OPTION_TABLE, OPTION_EXCEPTED, OPTION_EXCEPT_KEY, OPTION_IGNORE_KEY, OPTION_DIRECTIONS };

static void make_option_values(lua_State *L) {
  lua_settop(L, OPTION_NAME);
  lua_newtable(L);
  lua_newtable(L);
  lua_pushliteral(L, "except");
  lua_pushliteral(L, "ignore");
  for (Side side = SIDE_LEFT; side < SIDE_NONE; side++) lua_pushstring(L, direction_name(side));
}

// Fills a list with the names of layers, sorted by their bytes, since the order of their bits differs between runs.
static void list_layer_names(lua_State *L, int list, int anchor, uint64_t layers) {
  int count = 0;
  for (int layer = 0; layer < MAX_LAYERS; layer++) {
    if (!(layers & layer_bit(layer))) continue;
    push_layer_name(L, anchor, layer);
    int place = ++count;
    for (; place > 1; place--) {
      lua_rawgeti(L, list, place - 1);
      if (strcmp(lua_tostring(L, -1), lua_tostring(L, -2)) <= 0) break;
      lua_rawseti(L, list, place);
    }
    if (place > 1) lua_pop(L, 1);
    lua_rawseti(L, list, place);
  }
}

// A body that has since been removed is left out.
static void set_ignored_body(lua_State *L, int anchor, World *world, uint64_t order) {
  check_allocated(L, world_find_all(world, FULL_MASK));
  for (size_t i = 0; i < world->found.count; i++) {
    if (world->found.items[i].order != order) continue;
    lua_pushvalue(L, OPTION_IGNORE_KEY);
    push_body_handle(L, anchor, world->found.items[i].body);
    lua_rawset(L, OPTION_TABLE);
  }
}

static void fill_mask(lua_State *L, const Options *options) {
  Mask mask = options->mask;
  int anchor = push_anchor(L, 1);
  // A mask that lists no layers holds all that it does not except. One that holds none lists what it excepts.
  bool lists_layers = (mask.layers | mask.named) != ALL_LAYERS;
  if (lists_layers) list_layer_names(L, OPTION_TABLE, anchor, mask.layers != 0 ? mask.layers : mask.named);
  if (mask.named & ~mask.layers) {
    list_layer_names(L, OPTION_EXCEPTED, anchor, mask.named & ~mask.layers);
    lua_pushvalue(L, OPTION_EXCEPT_KEY);
    lua_pushvalue(L, OPTION_EXCEPTED);
    lua_rawset(L, OPTION_TABLE);
  }
  if (mask.ignored != 0) set_ignored_body(L, anchor, options->world, mask.ignored);
}

static void fill_responses(lua_State *L, const Options *options) {
  int anchor = push_anchor(L, 1);
  for (int layer = 0; layer < MAX_LAYERS; layer++) {
    if (!(options->answered & layer_bit(layer))) continue;
    push_layer_name(L, anchor, layer);
    push_upvalue(L, UP_RESPONSES + options->responses[layer]);
    lua_rawset(L, OPTION_TABLE);
  }
}

static void fill_sides(lua_State *L, unsigned sides) {
  int count = 0;
  for (Side side = SIDE_LEFT; side < SIDE_NONE; side++) {
    if (!(sides & side_bit(side))) continue;
    push_upvalue(L, UP_SIDES + (int)side);
    lua_rawseti(L, OPTION_TABLE, ++count);
  }
}

// For the options that are given as a table or a new string.
static void push_made_option(lua_State *L, Field name) {
  make_option_values(L);
  const Body *body = check_body(L, SELF);
  int result = OPTION_TABLE;
  if (is_option(name, "mask")) {
    fill_mask(L, body->options);
  } else if (is_option(name, "responses")) {
    fill_responses(L, body->options);
  } else if (is_option(name, "sides")) {
    fill_sides(L, body->options->surface.sides);
  } else if (is_option(name, "up")) {
    push_vec(L, body_up(body));
    lua_rawseti(L, OPTION_TABLE, 2);
    lua_rawseti(L, OPTION_TABLE, 1);
  } else if (is_option(name, "ledge")) {
    // `false` follows the four directions, as SIDE_NONE does.
    lua_pushboolean(L, false);
    result = OPTION_DIRECTIONS + body->options->surface.ledge;
  } else {
    refuse_option(L, OPTION_NAME, name.name);
  }
  lua_pushvalue(L, result);
}

static int body_get_option(lua_State *L) {
  const Body *body = check_body(L, SELF);
  if (lua_type(L, OPTION_NAME) != LUA_TSTRING) refuse_field(L, ARG(OPTION_NAME, "name"), "the name of an option");
  Field name = ARG(OPTION_NAME, lua_tostring(L, OPTION_NAME));
  const Options *options = body->options;
  const NumberOption *number = find_number_option(name.name);
  if (number) {
    push_number(L, options_number(options, number));
  } else if (is_option(name, "angle")) {
    push_number(L, body_own_angle(body));
  } else if (is_option(name, "cost")) {
    push_number(L, options->surface.cost);
  } else if (is_option(name, "sensor")) {
    lua_pushboolean(L, options->surface.sensor);
  } else if (is_option(name, "fixed")) {
    lua_pushboolean(L, options->fixed);
  } else if (is_option(name, "response")) {
    push_upvalue(L, UP_RESPONSES + options->response);
  } else if (is_option(name, "layer")) {
    push_body_layer(L, 1, body);
  } else if (is_option(name, "data")) {
    push_target_data(L, push_anchor(L, 1), body, 0);
  } else {
    push_made_option(L, name);
  }
  return 1;
}

static int body_get_up(lua_State *L) { return push_vec(L, body_up(check_body(L, SELF))); }

static int body_set_up_direction(lua_State *L) {
  Body *body = check_body(L, SELF);
  check_changeable(L, body_world(body));
  check_allocated(L, body_set_up(body, check_up(L, ARG(2, "x"), ARG(3, "y"))));
  return 0;
}

const luaL_Reg *option_methods(void) {
  static const luaL_Reg methods[] = {
      {"getOption", body_get_option},
      {"getUp", body_get_up},
      {"setUp", body_set_up_direction},
      {NULL, NULL},
  };
  return methods;
}
