// The methods that ask a world.
#include "world/query.h"
#include "bind/classes.h"
#include "bind/tools/layers.h"
#include "bind/tools/results.h"
#include "motion/motion.h"
#include "world/raycast.h"

// For the usual last two arguments, a mask and `out`.
HOT Selection check_selection(lua_State *L, World *world, int index) {
  Selection selection = selection_of(check_mask(L, index, world));
  check_out(L, index + 1);
  return selection;
}

static int query_point(lua_State *L) {
  World *world = check_world(L, SELF);
  Vec point = check_point(L, 2, "x", "y");
  Selection selection = check_selection(L, world, 4);
  check_allocated(L, world_find_at_point(world, &selection, point));
  return return_found(L, world, 5, query_point);
}

HOT int return_overlapping(lua_State *L, World *world, const Shape *shape, Vec position, int mask,
                           lua_CFunction again) {
  Selection selection = selection_of(check_mask(L, mask, world));
  bool has_out = check_out(L, mask + 1);
  check_allocated(L, world_find_overlapping(world, &selection, shape, position));
  return has_out ? return_found_in(L, world, mask + 1) : return_found(L, world, mask + 1, again);
}

static int query_rect(lua_State *L) {
  World *world = check_world(L, SELF);
  SimpleShape rect;
  return return_overlapping(L, world, shape_make_rect(&rect, check_box(L, 2)), vec(0, 0), 6, query_rect);
}

static int query_circle(lua_State *L) {
  World *world = check_world(L, SELF);
  Vec center = check_point(L, 2, "x", "y");
  SimpleShape circle;
  return return_overlapping(L, world, shape_make_circle(&circle, vec(0, 0), check_size(L, ARG(4, "r"))), center, 5,
                            query_circle);
}

static int query_shape(lua_State *L) {
  World *world = check_world(L, SELF);
  const Shape *shape = check_shape(L, ARG(2, "shape"));
  return return_overlapping(L, world, shape, check_point(L, 3, "x", "y"), 5, query_shape);
}

static int query_collide(lua_State *L) {
  World *world = check_world(L, SELF);
  const Shape *shape = check_shape(L, ARG(2, "shape"));
  Vec position = check_point(L, 3, "x", "y");
  Selection selection = check_selection(L, world, 5);
  check_allocated(L, world_collide(world, &selection, shape, position));
  return return_hits(L, world, 6, HIT_OF_OVERLAP, query_collide);
}

HOT World *cast_ray(lua_State *L, RayKind kind) {
  World *world = check_world(L, SELF);
  Vec from = check_point(L, 2, "x1", "y1");
  Vec to = check_point(L, 4, "x2", "y2");
  Selection selection = check_selection(L, world, 6);
  check_allocated(L, world_raycast(world, &selection, from, to, kind));
  return world;
}

static int query_ray(lua_State *L) { return return_first_hit(L, cast_ray(L, RAY_NEAREST), 7, HIT_OF_RAY, query_ray); }
static int query_ray_all(lua_State *L) { return return_hits(L, cast_ray(L, RAY_ALL), 7, HIT_OF_RAY, query_ray_all); }

static int query_line_of_sight(lua_State *L) {
  if (lua_gettop(L) > 6) lua_settop(L, 6);
  lua_pushboolean(L, cast_ray(L, RAY_SIGHT)->hits.count == 0);
  return 1;
}

static int query_sweep(lua_State *L) {
  World *world = check_world(L, SELF);
  const Shape *shape = check_shape(L, ARG(2, "shape"));
  Vec position = check_point(L, 3, "x", "y");
  Vec motion = check_motion(L, 5);
  Selection selection = check_selection(L, world, 7);
  check_status(L, world_sweep(world, &selection, shape, position, motion));
  return return_first_hit(L, world, 8, HIT_OF_SWEEP, query_sweep);
}

static int query_pairs(lua_State *L) {
  World *world = check_world(L, SELF);
  Mask a = lua_isnoneornil(L, 2) ? FULL_MASK : check_given_mask(L, ARG(2, "maskA"), world, 1);
  Mask b = lua_isnoneornil(L, 3) ? FULL_MASK : check_given_mask(L, ARG(3, "maskB"), world, 1);
  check_out(L, 4);
  check_allocated(L, world_find_pairs(world, a, b));
  return return_pairs(L, world, 4, query_pairs);
}

const luaL_Reg *query_methods(void) {
  static const luaL_Reg methods[] = {
      {"queryPoint", query_point},
      {"queryRect", query_rect},
      {"queryCircle", query_circle},
      {"queryShape", query_shape},
      {"collide", query_collide},
      {"raycast", query_ray},
      {"raycastAll", query_ray_all},
      {"lineOfSight", query_line_of_sight},
      {"sweep", query_sweep},
      {"overlappingPairs", query_pairs},
      {NULL, NULL},
  };
  return methods;
}
