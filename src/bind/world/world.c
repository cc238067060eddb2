// thud.newWorld, and the methods that change a world.
#include "bind/classes.h"
#include "bind/tools/collector.h"
#include "bind/tools/membership.h"
#include "bind/tools/options.h"
#include "bind/tools/results.h"
#include "motion/motion.h"
#include "world/query.h"
#include "world/tilemap.h"

static int new_world(lua_State *L) {
  push_world(L);
  return 1;
}

// The options are the last argument, and the shape is on the stack.
static int add_body(lua_State *L, int options_argument, NewBody body) {
  push_body(L, "Body", sizeof(BodyHandle));
  body.handle = lua_gettop(L);
  World *world = check_world(L, SELF);
  check_changeable(L, world);
  Naming naming = {world, push_anchor(L, 1), 0};
  GivenOptions given = {world->defaults, 0, false};
  given.options.fixed = body.flags & BODY_BOUNDS;
  body.data = read_body_options(L, options_argument, &naming, body.flags, &given);
  body.angle = given.angle;
  if (!given.has_layer) given.options.surface.layer = (uint8_t)default_layer(L, &naming);
  admit_body(L, naming.anchor, &body, &given.options);
  pace_collector(L);
  lua_pushvalue(L, body.handle);
  return 1;
}

static int world_add(lua_State *L) {
  check_world(L, SELF);
  NewBody body = {.shape = 2, .geometry = check_shape(L, ARG(2, "shape"))};
  body.position = check_point(L, 3, "x", "y");
  lua_settop(L, 5);
  return add_body(L, 5, body);
}

static int world_add_bounds(lua_State *L) {
  check_world(L, SELF);
  Box box = check_box(L, 2);
  if (!vec_in_range(box.max)) refuse_argument(L, 4, "w and h take the bounds beyond 1e8");
  Vec size = vec(lua_tonumber(L, 4), lua_tonumber(L, 5));
  lua_settop(L, 6);
  Shape *shape = shape_make_rect(push_shape_memory(L, (ShapeSize){1, 4}), (Box){{0, 0}, size});
  return add_body(L, 6, (NewBody){.shape = 7, .flags = BODY_BOUNDS, .geometry = shape, .position = box.min});
}

static int world_get_bodies(lua_State *L) {
  World *world = check_world(L, SELF);
  Mask mask = check_mask(L, 2, world);
  check_out(L, 3);
  check_allocated(L, world_find_all(world, mask));
  return return_found(L, world, 3, world_get_bodies);
}

static int world_clear(lua_State *L) {
  check_changeable(L, check_world(L, SELF));
  lua_settop(L, 1);
  world_get_bodies(L);
  int count = (int)lua_tointeger(L, -1);
  int list = lua_gettop(L) - 1;
  for (int i = 1; i <= count; i++) {
    lua_rawgeti(L, list, i);
    remove_body(L, lua_gettop(L));
    lua_pop(L, 1);
  }
  return 0;
}

static Field push_hit_field(lua_State *L, Upvalue key, const char *name) {
  push_upvalue(L, key);
  lua_rawget(L, 2);
  return top_field(L, 2, name);
}

static int world_remove_hit(lua_State *L) {
  World *world = check_world(L, SELF);
  check_changeable(L, world);
  check_table(L, ARG(2, "hit"));
  Field other = push_hit_field(L, UP_OTHER, "hit.other");
  if (check_any_body(L, other)->flags & BODY_REMOVED) return 0;
  Body *body = check_body_in(L, other, world);
  if (!(body->flags & BODY_TILES)) {
    remove_body(L, other.index);
    return 0;
  }
  TileMap *map = tilemap_of(body);
  Field col = push_hit_field(L, UP_COL, "hit.col");
  // What lies past a map's edge is no tile, and stays.
  if (lua_isnil(L, col.index)) return 0;
  int32_t col_number = check_whole(L, col, 1, map->columns);
  int32_t row_number = check_whole(L, push_hit_field(L, UP_ROW, "hit.row"), 1, map->rows);
  check_allocated(L, tilemap_set(map, col_number - 1, row_number - 1, 0));
  return 0;
}

static int world_separate_bodies(lua_State *L) {
  World *world = check_world(L, SELF);
  check_changeable(L, world);
  size_t count = 0;
  check_status(L, world_separate(world, check_mask(L, 2, world), &count));
  lua_pushinteger(L, (lua_Integer)count);
  return 1;
}

static int world_to_string(lua_State *L) {
  lua_pushfstring(L, "thud.World: %p", lua_touserdata(L, 1));
  return 1;
}

const luaL_Reg *world_functions(void) {
  static const luaL_Reg functions[] = {{"newWorld", new_world}, {NULL, NULL}};
  return functions;
}

const luaL_Reg *world_methods(void) {
  static const luaL_Reg methods[] = {
      {"add", world_add},
      {"addBounds", world_add_bounds},
      {"getBodies", world_get_bodies},
      {"removeHit", world_remove_hit},
      {"clear", world_clear},
      {"separate", world_separate_bodies},
      {"__tostring", world_to_string},
      {"__gc", free_world},
      {NULL, NULL},
  };
  return methods;
}
