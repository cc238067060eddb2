// Adds and removes bodies. All that can fail comes before the first change.
#include "bind/tools/membership.h"

#include "bind/tools/layers.h"
#include "bind/tools/values.h"
#include "world/family.h"

// Makes sure that the anchor has a place for the next body's handle.
static void reserve_handle(lua_State *L, const BodyStore *store, int anchor) {
  if (store->vacant) return;
  if (store->count == MAX_BODIES) raise_error(L, "a world holds at most %d bodies", (int)MAX_BODIES);
  lua_pushboolean(L, false);
  lua_rawseti(L, anchor, (int)store->count + 1 + ANCHOR_SIZE);
}

void admit_body(lua_State *L, int anchor, const NewBody *new_body, const Options *options) {
  World *world = options->world;
  reserve_handle(L, &world->store, anchor);
  reserve_values(L, world, anchor, 2);
  Body *body = body_add(new_body->flags, new_body->geometry, new_body->position, new_body->angle, options);
  if (!body) raise_status(L, STATUS_NO_MEMORY);
  body_set_value(world, body, &body->data, keep_value(L, world, anchor, new_body->data));
  body_set_value(world, body, &body->shape_owner, keep_value(L, world, anchor, new_body->shape));
  ((BodyHandle *)lua_touserdata(L, new_body->handle))->body = body;
  lua_pushvalue(L, new_body->handle);
  lua_rawseti(L, anchor, anchor_index(body));
  lua_pushvalue(L, anchor);
  lua_setuservalue(L, new_body->handle);
}

void fill_remains(lua_State *L, int anchor, const Body *body, int remains) {
  push_layer_name(L, anchor, body->options->surface.layer);
  push_vec(L, body->position);
  lua_pushnumber(L, body_angle(body));
  push_box(L, body_outline(body));
  push_value(L, anchor, body->shape_owner);
  push_value(L, anchor, body->data);
  for (int place = REMAINS_SIZE; place > 0; place--) lua_rawseti(L, remains, place);
}

void bequeath_remains(lua_State *L, World *world, int anchor, Body *body, int remains) {
  push_body_handle(L, anchor, body);
  lua_pushvalue(L, remains);
  lua_setuservalue(L, -2);
  lua_pop(L, 1);
  body_set_value(world, body, &body->data, keep_value(L, world, anchor, remains));
}

static int count_descendants(const Body *top) {
  int count = 0;
  FOR_DESCENDANTS(member, top) count++;
  return count;
}

// Pushes a list with a table for the remains of each descendant. Making one may run a finalizer that adds to those.
static void push_descendants_remains(lua_State *L, int index) {
  lua_newtable(L);
  for (int made = 0, needed; made < (needed = count_descendants(check_any_body(L, ARG(index, "self"))));) {
    while (made < needed) {
      lua_createtable(L, REMAINS_SIZE, 0);
      lua_rawseti(L, -2, ++made);
    }
  }
}

void remove_body(lua_State *L, int index) {
  reserve_stack(L, LUA_MINSTACK);
  lua_createtable(L, REMAINS_SIZE, 0);
  int remains = lua_gettop(L);
  if (check_any_body(L, ARG(index, "self"))->flags & BODY_PARENT) push_descendants_remains(L, index);
  Body *body = check_any_body(L, ARG(index, "self"));
  if (!(body->flags & BODY_REMOVED)) {
    World *world = body_world(body);
    check_changeable(L, world);
    int anchor = push_anchor(L, index);
    reserve_values(L, world, anchor, 1 + count_descendants(body));
    int taken = 0;
    FOR_FAMILY(member, body) {
      if (member != body) {
        lua_rawgeti(L, remains + 1, ++taken);
        lua_replace(L, remains);
      }
      fill_remains(L, anchor, member, remains);
      bequeath_remains(L, world, anchor, member, remains);
    }
    body_remove(body);
    free_released(L, world, anchor);
  }
  lua_settop(L, remains - 1);
}
