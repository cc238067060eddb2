// The methods of a group of shots.
#include "bind/shots/shots.h"

#include "bind/classes.h"
#include "bind/tools/collector.h"
#include "bind/tools/results.h"
#include "bind/tools/values.h"

static inline Shots *check_shots(lua_State *L) {
  ShotsHandle *handle = test_handle(L, 1, shots_type());
  if (!handle) refuse_field(L, SELF, "a group of shots");
  if (!handle->shots.world)
    raise_error(L, "the group of shots has been collected, and cannot be used from a finalizer");
  return &handle->shots;
}

static inline Shots *check_changeable_shots(lua_State *L) {
  Shots *shots = check_shots(L);
  check_changeable(L, shots->world);
  return shots;
}

static inline Vec check_velocity(lua_State *L, int index) {
  double vx = check_speed(L, ARG(index, "vx"));
  return vec(vx, check_speed(L, ARG(index + 1, "vy")));
}

static inline double check_seconds(lua_State *L, Field field) {
  return check_between(L, field, 0, MOST_SECONDS, "a number from 0 to 1e9");
}

// Argument 2, from 0. It is `count` or more for a whole number that is out of range.
static inline size_t check_any_index(lua_State *L) {
  return (uint32_t)check_whole(L, ARG(2, "i"), -INT32_MAX, INT32_MAX) - 1U;
}

static size_t check_shot_index(lua_State *L, const Shots *shots) {
  size_t index = check_any_index(L);
  if (index >= shots_count(shots))
    refuse_argument(L, 2, "there is no shot %d; the count is %d", (int)lua_tonumber(L, 2), (int)shots_count(shots));
  return index;
}

// It may raise, and has then changed nothing.
static inline ShotData keep_shot_data(lua_State *L, World *world, int index) {
#if LUA_VERSION_NUM >= 503
  bool may_fit = lua_isinteger(L, index);
#else
  bool may_fit = lua_type(L, index) == LUA_TNUMBER;
#endif
  double number = may_fit ? lua_tonumber(L, index) : -1;
  if (number_fits_shot_data(number)) return SHOT_NUMBER + (ShotData)number;
  if (lua_isnoneornil(L, index)) return 0;
  int anchor = push_anchor(L, 1);
  reserve_values(L, world, anchor, 1);
  return keep_value(L, world, anchor, index);
}

static inline void push_shot_data(lua_State *L, int anchor, ShotData data) {
  if (data >= SHOT_NUMBER) {
    lua_pushinteger(L, (lua_Integer)(data - SHOT_NUMBER));
  } else {
    push_value(L, anchor, data);
  }
}

static int shots_method_add(lua_State *L) {
  Shots *shots = check_changeable_shots(L);
  Vec position = check_point(L, 2, "x", "y");
  Vec velocity = check_velocity(L, 4);
  double life = lua_type(L, 6) <= LUA_TNIL ? INFINITY : check_seconds(L, ARG(6, "life"));
  if (shots_count(shots) == MAX_SHOTS) raise_error(L, "a group holds at most %d shots", (int)MAX_SHOTS);
  size_t capacity = shots->list.capacity;
  check_allocated(L, shots_reserve(shots));
  shots_add(shots, position, velocity, life, keep_shot_data(L, shots->world, 7));
  if (shots->list.capacity != capacity) pace_collector(L);
  return 0;
}

static int shots_method_update(lua_State *L) {
  Shots *shots = check_changeable_shots(L);
  check_status(L, shots_update(shots, check_seconds(L, ARG(2, "dt"))));
  take_released(L, shots->world, 1);
  lua_pushinteger(L, (lua_Integer)shots->hits.count);
  return 1;
}

static int shots_method_get_hit(lua_State *L) {
  const Shots *shots = check_shots(L);
  size_t index = check_any_index(L);
  if (index >= shots->hits.count) {
    lua_pushnil(L);
    return 1;
  }
  const ShotHit *hit = &shots->hits.items[index];
  int anchor = push_anchor(L, 1);
  push_shot_data(L, anchor, hit->data);
  push_body_handle(L, anchor, hit->target.body);
  push_target_data(L, anchor, hit->target.body, hit->tile);
  return 3 + push_vec(L, hit->position) + push_vec(L, hit->normal);
}

static int shots_method_get_hits(lua_State *L) {
  enum { OUT = 2 };
  const Shots *shots = check_shots(L);
  check_out(L, OUT);
  World *world = shots->world;
  size_t count = shots->hits.count;
  world->version++;
  world->hits.count = 0;
  check_allocated(L, list_reserve(&world->memory, &world->hits, count));
  for (size_t i = 0; i < count; i++) world->hits.items[i] = shot_hit_in_full(shots, &shots->hits.items[i]);
  if (!put_hits(L, world, OUT, world->hits.items, count, HIT_OF_MOVE)) return shots_method_get_hits(L);

  int anchor = push_anchor(L, 1);
  for (size_t i = 0; i < count; i++) {
    if (shots->hits.items[i].data == 0) continue;
    lua_rawgeti(L, OUT, (int)i + 1);
    push_upvalue(L, UP_SHOT);
    push_shot_data(L, anchor, shots->hits.items[i].data);
    lua_rawset(L, -3);
    lua_pop(L, 1);
  }
  lua_settop(L, OUT);
  lua_pushinteger(L, (lua_Integer)count);
  return 2;
}

static int shots_method_get_count(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)shots_count(check_shots(L)));
  return 1;
}

static int shots_method_get(lua_State *L) {
  const Shots *shots = check_shots(L);
  size_t index = check_any_index(L);
  if (index >= shots_count(shots)) {
    lua_pushnil(L);
    return 1;
  }
  const Shot *shot = shots_get(shots, index);
  int anchor = push_anchor(L, 1);
  int count = push_vec(L, shot->position) + push_vec(L, shot->velocity);
  push_shot_data(L, anchor, shot->data);
  return count + 1;
}

static int shots_method_set(lua_State *L) {
  Shots *shots = check_changeable_shots(L);
  size_t index = check_shot_index(L, shots);
  Vec position = check_point(L, 3, "x", "y");
  shots_set(shots, index, position, check_velocity(L, 5));
  return 0;
}

// The list is on top of the stack. It runs no finalizer.
static void put_positions(lua_State *L, const Shots *shots) {
  int list = lua_gettop(L);
  size_t count = shots_count(shots);
  for (size_t i = 0; i < count; i++) {
    push_vec(L, shots_get(shots, i)->position);
    lua_rawseti(L, list, 2 * (int)i + 2);
    lua_rawseti(L, list, 2 * (int)i + 1);
  }
  shorten_list(L, list, 2 * count);
}

static int shots_method_get_positions(lua_State *L) {
  size_t count = shots_count(check_shots(L));
  if (!check_out(L, 2)) lua_createtable(L, 2 * (int)count, 0);
  // A finalizer may have run.
  const Shots *shots = check_shots(L);
  put_positions(L, shots);
  lua_pushinteger(L, (lua_Integer)shots_count(shots));
  return 2;
}

static int shots_method_remove(lua_State *L) {
  Shots *shots = check_changeable_shots(L);
  shots_remove(shots, check_shot_index(L, shots));
  take_released(L, shots->world, 1);
  return 0;
}

static int shots_method_remove_in(lua_State *L) {
  Shots *shots = check_changeable_shots(L);
  const Shape *shape = check_shape(L, ARG(2, "shape"));
  size_t removed = shots_remove_in(shots, shape, check_point(L, 3, "x", "y"));
  take_released(L, shots->world, 1);
  lua_pushinteger(L, (lua_Integer)removed);
  return 1;
}

static int shots_method_clear(lua_State *L) {
  Shots *shots = check_changeable_shots(L);
  shots_clear(shots);
  take_released(L, shots->world, 1);
  return 0;
}

static int shots_to_string(lua_State *L) {
  lua_pushfstring(L, "thud.Shots: %p", lua_touserdata(L, 1));
  return 1;
}

static int shots_collect(lua_State *L) {
  ShotsHandle *handle = test_handle(L, 1, shots_type());
  World *world = handle ? handle->shots.world : NULL;
  if (!world) return 0;
  shots_free(&handle->shots);
  if (world->movers == 0) take_released(L, world, 1);
  return 0;
}

// For thud.draw: a flat list of x, y, vx, vy and radius for each of the world's shots in a box, newest group first.
static int describe_shots(lua_State *L) {
  lua_settop(L, 5);
  lua_newtable(L);
  const World *world = check_world(L, SELF);
  Box view = {{check_finite(L, ARG(2, "left")), check_finite(L, ARG(3, "top"))},
              {check_finite(L, ARG(4, "right")), check_finite(L, ARG(5, "bottom"))}};
  int length = 0;
  for (const Shots *shots = world_older_shots(world, NULL); shots; shots = world_older_shots(world, shots)) {
    Box near = box_grow(view, shots_radius(shots));
    for (size_t i = 0; i < shots_count(shots); i++) {
      const Shot *shot = shots_get(shots, i);
      if (!box_meets(near, box_of_point(shot->position))) continue;
      int count = push_vec(L, shot->position) + push_vec(L, shot->velocity) + 1;
      push_number(L, shots_radius(shots));
      for (int place = count; place > 0; place--) lua_rawseti(L, 6, length + place);
      length += count;
    }
  }
  return 1;
}

static int general_shots(lua_State *L) {
  check_shots(L)->takes_general_way = true;
  return 0;
}

const luaL_Reg *shots_functions(void) {
  static const luaL_Reg functions[] = {
      {"describeShots", describe_shots}, {"generalShots", general_shots}, {NULL, NULL}};
  return functions;
}

const luaL_Reg *shots_methods(void) {
  static const luaL_Reg methods[] = {
      {"add", shots_method_add},
      {"update", shots_method_update},
      {"getHit", shots_method_get_hit},
      {"getHits", shots_method_get_hits},
      {"getCount", shots_method_get_count},
      {"get", shots_method_get},
      {"set", shots_method_set},
      {"getPositions", shots_method_get_positions},
      {"remove", shots_method_remove},
      {"removeIn", shots_method_remove_in},
      {"clear", shots_method_clear},
      {"__tostring", shots_to_string},
      {"__gc", shots_collect},
      {NULL, NULL},
  };
  return methods;
}
