// Numbers Lua values for the core, and reads a body's own values back.
#include "bind/tools/values.h"

#include "base/hash.h"

void reserve_values(lua_State *L, World *world, int anchor, size_t count) {
  HostValues *values = &world->values;
  if (values->vacant_count >= count) return;
  lua_rawgeti(L, anchor, ANCHOR_VALUES);
  // The table grows first, so that every vacant number has a place in it.
  while (values->vacant_count < count) {
    lua_pushboolean(L, false);
    lua_rawseti(L, -2, (int)values->users.count + 1);
    check_allocated(L, host_values_grow(values, &world->memory));
  }
  lua_pop(L, 1);
}

// Only tables, userdata and the like are shared. Numbers that are equal may still differ, as 1 and 1.0 do.
HostValue keep_value(lua_State *L, World *world, int anchor, int index) {
  if (index == 0) return 0;
  const void *object = lua_topointer(L, index);
  HostValue *recent = &handle_of_world(world)->recent_values[(hash_mix(0, (uintptr_t)object) >> 32) % RECENT_VALUES];
  int top = lua_gettop(L);
  lua_rawgeti(L, anchor, ANCHOR_VALUES);
  lua_rawgeti(L, -1, (int)*recent);
  if (object && host_value_is_used(&world->values, *recent) && lua_rawequal(L, -1, index)) {
    host_value_retain(&world->values, *recent);
  } else {
    *recent = host_value_new(&world->values);
    lua_pushvalue(L, index);
    lua_rawseti(L, top + 1, (int)*recent);
  }
  lua_settop(L, top);
  return *recent;
}

uint64_t name_digest(lua_State *L, int index) {
  int type = lua_type(L, index);
  if (type != LUA_TSTRING) return type == LUA_TNUMBER ? hash_finish(hash_mix_number(1, lua_tonumber(L, index))) : 0;
  size_t length = 0;
  const char *text = lua_tolstring(L, index, &length);
  return hash_finish(hash_mix_text(2, text, length));
}

int push_remains(lua_State *L, int index, int first, int count) {
  int remains = push_anchor(L, index);
  for (int i = 0; i < count; i++) lua_rawgeti(L, remains, first + i);
  lua_remove(L, remains);
  return count;
}

static void push_own_value(lua_State *L, int index, const Body *body, HostValue value, int place_in_remains) {
  if (body->flags & BODY_REMOVED) {
    push_remains(L, index, place_in_remains, 1);
    return;
  }
  int anchor = push_anchor(L, index);
  push_value(L, anchor, value);
  lua_replace(L, anchor);
}

void push_body_data(lua_State *L, int index, const Body *body) {
  push_own_value(L, index, body, body->data, REMAINS_DATA);
}

void push_body_shape(lua_State *L, int index, const Body *body) {
  push_own_value(L, index, body, body->shape_owner, REMAINS_SHAPE);
}

Vec body_position_at(lua_State *L, int index, const Body *body) {
  if (!(body->flags & BODY_REMOVED)) return body->position;
  push_remains(L, index, REMAINS_POSITION, 2);
  Vec position = vec(lua_tonumber(L, -2), lua_tonumber(L, -1));
  lua_pop(L, 2);
  return position;
}
