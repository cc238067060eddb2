// world:nearest, world:visibility and world:visibilityCone.
#include "sight/sight.h"
#include "base/trig.h"
#include "bind/classes.h"
#include "bind/tools/layers.h"
#include "bind/tools/results.h"
#include "world/nearest.h"

static int sight_nearest(lua_State *L) {
  World *world = check_world(L, SELF);
  Vec point = check_point(L, 2, "x", "y");
  double range = lua_isnoneornil(L, 4)
                     ? INFINITY
                     : check_between(L, ARG(4, "range"), 0, MOST_SIZE, "nil or a number from 0 to 2e8");
  Selection selection = selection_of(check_mask(L, 5, world));
  Nearest nearest;
  check_allocated(L, world_find_nearest(world, &selection, point, range, &nearest));
  if (!nearest.target.body) {
    lua_pushnil(L);
    return 1;
  }
  push_body_handle(L, push_anchor(L, 1), nearest.target.body);
  push_number(L, nearest.distance);
  return 2 + push_vec(L, nearest.point);
}

static int return_outline(lua_State *L, bool is_cone) {
  int mask = is_cone ? 7 : 5;
  int out = mask + 1;
  make_out_list(L, out);
  World *world = check_world(L, SELF);
  View view = {.eye = check_point(L, 2, "x", "y"), .is_cone = is_cone};
  view.radius = check_size(L, ARG(4, "radius"));
  if (is_cone) {
    view.angle = check_finite(L, ARG(5, "angle"));
    view.arc = check_between(L, ARG(6, "arc"), 0, 4 * QUARTER_TURN, "a number of radians from 0 to 2 * math.pi");
  }
  Selection selection = selection_of(check_mask(L, mask, world));
  const PointList *outline = world_visibility(world, &selection, view);
  check_allocated(L, outline != NULL);
  for (size_t i = 0; i < outline->count; i++) {
    push_vec(L, outline->items[i]);
    set_list_pair(L, out, i);
  }
  return return_list(L, out, 2 * outline->count, outline->count);
}

static int sight_visibility(lua_State *L) { return return_outline(L, false); }
static int sight_visibility_cone(lua_State *L) { return return_outline(L, true); }

const luaL_Reg *world_sight_methods(void) {
  static const luaL_Reg methods[] = {
      {"nearest", sight_nearest},
      {"visibility", sight_visibility},
      {"visibilityCone", sight_visibility_cone},
      {NULL, NULL},
  };
  return methods;
}
