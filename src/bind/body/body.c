// The getters and setters of bodies.
#include "bind/classes.h"
#include "bind/tools/collector.h"
#include "bind/tools/options.h"
#include "bind/tools/results.h"

static int push_last_values(lua_State *L, int first, int count) {
  int last = push_anchor(L, 1);
  for (int i = 0; i < count; i++) lua_rawgeti(L, last, first + i);
  return count;
}

static int body_get_position(lua_State *L) { return push_vec(L, check_any_body(L, SELF)->position); }

static int body_get_bounds(lua_State *L) {
  const Body *body = check_any_body(L, SELF);
  return body->flags & BODY_REMOVED ? push_last_values(L, LAST_BOUNDS, 4) : push_box(L, body_outline(body));
}

static int body_get_center(lua_State *L) {
  body_get_bounds(L);
  Vec corner = vec(lua_tonumber(L, -4), lua_tonumber(L, -3));
  return push_vec(L, vec_along(corner, vec(lua_tonumber(L, -2), lua_tonumber(L, -1)), 0.5));
}

static int body_get_angle(lua_State *L) {
  const Body *body = check_any_body(L, SELF);
  if (body->flags & BODY_REMOVED) return push_last_values(L, LAST_ANGLE, 1);
  push_number(L, body_angle(body));
  return 1;
}

static int body_get_shape(lua_State *L) {
  const Body *body = check_any_body(L, SELF);
  push_own_value(L, 1, body, SLOT_SHAPE);
  if (body->flags & BODY_TILES) lua_rawgeti(L, -1, PALETTE_SHAPE);
  return 1;
}

static int body_get_data(lua_State *L) {
  const Body *body = check_any_body(L, SELF);
  push_own_value(L, 1, body, SLOT_DATA);
  if (!(body->flags & BODY_HAS_DATA)) lua_pushnil(L);
  return 1;
}

static int body_get_layer(lua_State *L) {
  push_body_layer(L, 1, check_any_body(L, SELF));
  return 1;
}

static int body_is_removed(lua_State *L) {
  lua_pushboolean(L, check_any_body(L, SELF)->flags & BODY_REMOVED);
  return 1;
}

HOT Body *check_changeable_body(lua_State *L) {
  Body *body = check_body(L, SELF);
  check_changeable(L, body_world(body));
  return body;
}

static int body_set_position(lua_State *L) {
  Body *body = check_changeable_body(L);
  body_teleport(body, check_point(L, 2, "x", "y"));
  return 0;
}

static Body *check_reshapable_body(lua_State *L) {
  Body *body = check_changeable_body(L);
  if (body->flags & (BODY_TILES | BODY_BOUNDS)) raise_error(L, "a tile map or bounds cannot change its shape or angle");
  return body;
}

static int body_set_angle(lua_State *L) {
  Body *body = check_reshapable_body(L);
  check_allocated(L, body_change(body, body_given_shape(body), check_finite(L, ARG(2, "angle")), body->options));
  pace_collector(L);
  return 0;
}

static void set_own_value(lua_State *L, const Body *body, int value, int from) {
  int anchor = push_anchor(L, 1);
  lua_pushvalue(L, from);
  lua_rawseti(L, anchor, slot_index(body, value));
}

static int body_set_shape(lua_State *L) {
  Body *body = check_reshapable_body(L);
  check_allocated(L, body_change(body, check_shape(L, ARG(2, "shape")), body_angle(body), body->options));
  set_own_value(L, body, SLOT_SHAPE, 2);
  pace_collector(L);
  return 0;
}

static int body_configure(lua_State *L) {
  Body *body = check_changeable_body(L);
  check_table(L, ARG(2, "options"));
  Naming naming = {body_world(body), push_anchor(L, 1), 0};
  GivenOptions given = {*body->options, body_angle(body), true};
  int data = read_body_options(L, 2, &naming, body->flags, &given);
  check_allocated(L, body_change(body, body_given_shape(body), given.angle, &given.options));
  if (data) {
    set_own_value(L, body, SLOT_DATA, data);
    body->flags |= BODY_HAS_DATA;
  }
  pace_collector(L);
  return 0;
}

static int body_remove_self(lua_State *L) {
  if (!(check_any_body(L, SELF)->flags & BODY_REMOVED)) remove_body(L, 1);
  return 0;
}

static int body_to_string(lua_State *L) {
  const BodyHandle *handle = test_handle(L, 1, body_type());
  if (!handle) refuse_body(L, SELF);
  unsigned flags = handle->body.flags;
  lua_pushfstring(L, "thud.%s%s: %p", flags & BODY_TILES ? "Tilemap" : "Body", flags & BODY_REMOVED ? " (removed)" : "",
                  (const void *)handle);
  return 1;
}

const luaL_Reg *body_methods(void) {
  static const luaL_Reg methods[] = {
      {"getPosition", body_get_position}, {"setPosition", body_set_position},
      {"getCenter", body_get_center},     {"getBounds", body_get_bounds},
      {"getAngle", body_get_angle},       {"setAngle", body_set_angle},
      {"getShape", body_get_shape},       {"setShape", body_set_shape},
      {"getData", body_get_data},         {"getLayer", body_get_layer},
      {"configure", body_configure},      {"remove", body_remove_self},
      {"isRemoved", body_is_removed},     {"__close", body_remove_self},
      {"__tostring", body_to_string},     {NULL, NULL},
  };
  return methods;
}
