// world:newShots, and its options.
#include "bind/classes.h"
#include "bind/shots/shots.h"
#include "bind/tools/collector.h"
#include "bind/tools/options.h"

enum { SHOTS_OPTIONS = 2, NEW_SHOTS };

const HandleType *shots_type(void) {
  static const HandleType type = {"shots"};
  return &type;
}

static void check_shot_response(lua_State *L, Field field) {
  Response response = test_response(L, field.index);
  if (response != RESPONSE_STOP && response != RESPONSE_BOUNCE && response != RESPONSE_CROSS)
    refuse_field(L, field, "\"stop\", \"bounce\" or \"cross\"");
}

// The options that shots have in common with bodies. They have fewer responses.
static void read_shot_mover_option(lua_State *L, Field field, Naming *naming, Options *options) {
  if (is_option(field, "response")) {
    check_shot_response(L, field);
  } else if (is_option(field, "responses")) {
    check_table(L, field);
    for (lua_pushnil(L); lua_next(L, field.index); lua_pop(L, 1))
      check_shot_response(L, top_field(L, field.argument, "each of responses"));
  } else if (!is_option(field, "mask") && !is_option(field, "bounciness")) {
    refuse_option(L, field.argument, field.name);
  }
  read_mover_option(L, field, naming, options);
}

static int world_new_shots(lua_State *L) {
  lua_settop(L, SHOTS_OPTIONS);
  // This may run a finalizer, so it comes before any look at the world.
  ShotsHandle *handle = push_handle(L, shots_type(), "Shots", sizeof *handle);
  handle->shots.world = NULL;
  World *world = check_world(L, SELF);
  check_changeable(L, world);
  Naming naming = {world, push_anchor(L, 1), 0};
  Options options = world->defaults;
  options.response = RESPONSE_STOP;
  double radius = 0;
  Vec acceleration = {0, 0};
  if (!lua_isnil(L, SHOTS_OPTIONS)) {
    check_table(L, ARG(SHOTS_OPTIONS, "options"));
    for (lua_pushnil(L); lua_next(L, SHOTS_OPTIONS); lua_pop(L, 1)) {
      Field field = top_field(L, SHOTS_OPTIONS, check_option_name(L, SHOTS_OPTIONS));
      if (is_option(field, "radius")) {
        radius = check_between(L, field, 0, MAX_COORDINATE, "a number from 0 to 1e8");
      } else if (is_option(field, "ax")) {
        acceleration.x = check_speed(L, field);
      } else if (is_option(field, "ay")) {
        acceleration.y = check_speed(L, field);
      } else {
        read_shot_mover_option(L, field, &naming, &options);
      }
    }
  }
  // Shots are on no layer, but options name one, and the checksum takes it by its name.
  options.surface.layer = (uint8_t)default_layer(L, &naming);
  check_allocated(L, shots_init(&handle->shots, &options, radius, acceleration));
  lua_pushvalue(L, naming.anchor);
  lua_setuservalue(L, NEW_SHOTS);
  pace_collector(L);
  lua_settop(L, NEW_SHOTS);
  return 1;
}

const luaL_Reg *world_shots_methods(void) {
  static const luaL_Reg methods[] = {{"newShots", world_new_shots}, {NULL, NULL}};
  return methods;
}
