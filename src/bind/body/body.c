// The getters and setters of bodies.
#include "bind/body/mover.h"
#include "bind/classes.h"
#include "bind/tools/collector.h"
#include "bind/tools/membership.h"
#include "bind/tools/options.h"
#include "bind/tools/results.h"
#include "bind/tools/values.h"
#include "world/family.h"
#include "world/last_move.h"

static int body_get_position(lua_State *L) { return push_vec(L, body_position_at(L, 1, check_any_body(L, SELF))); }

static int body_get_bounds(lua_State *L) {
  const Body *body = check_any_body(L, SELF);
  return body->flags & BODY_REMOVED ? push_remains(L, 1, REMAINS_BOUNDS, 4) : push_box(L, body_outline(body));
}

static int body_get_center(lua_State *L) {
  body_get_bounds(L);
  Vec corner = vec(lua_tonumber(L, -4), lua_tonumber(L, -3));
  return push_vec(L, vec_along(corner, vec(lua_tonumber(L, -2), lua_tonumber(L, -1)), 0.5));
}

static int body_get_angle(lua_State *L) {
  const Body *body = check_any_body(L, SELF);
  if (body->flags & BODY_REMOVED) return push_remains(L, 1, REMAINS_ANGLE, 1);
  push_number(L, body_angle(body));
  return 1;
}

static int body_get_shape(lua_State *L) {
  const Body *body = check_any_body(L, SELF);
  push_body_shape(L, 1, body);
  if (body->flags & BODY_TILES) lua_rawgeti(L, -1, PALETTE_SHAPE);
  return 1;
}

static int body_get_data(lua_State *L) {
  push_body_data(L, 1, check_any_body(L, SELF));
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
  if (body->flags & BODY_CHILD) refuse_child(L);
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

static int body_set_shape(lua_State *L) {
  Body *body = check_reshapable_body(L);
  const Shape *shape = check_shape(L, ARG(2, "shape"));
  World *world = body_world(body);
  int anchor = push_anchor(L, 1);
  reserve_values(L, world, anchor, 1);
  check_allocated(L, body_change(body, shape, body_own_angle(body), body->options));
  body_set_value(world, body, &body->shape_owner, keep_value(L, world, anchor, 2));
  free_released(L, world, anchor);
  pace_collector(L);
  return 0;
}

static int body_configure(lua_State *L) {
  Body *body = check_changeable_body(L);
  check_table(L, ARG(2, "options"));
  World *world = body_world(body);
  Naming naming = {world, push_anchor(L, 1), 0};
  GivenOptions given = {*body->options, body_own_angle(body), true};
  given.options.up = body_up(body);
  int data = read_body_options(L, 2, &naming, body->flags, &given);
  reserve_values(L, world, naming.anchor, 1);
  check_allocated(L, body_change(body, body_given_shape(body), given.angle, &given.options));
  body_set_flags(body, BODY_OWN_UP, false);
  if (data) body_set_value(world, body, &body->data, keep_value(L, world, naming.anchor, data));
  free_released(L, world, naming.anchor);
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
  unsigned flags = handle->body->flags;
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
