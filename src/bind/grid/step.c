// The private functions beneath thud.walker. Those about a step take a body, then dx and dy to the next cell.
#include "nav/grid_step.h"
#include "bind/classes.h"
#include "bind/tools/results.h"
#include "bind/body/mover.h"
#include "world/query.h"

static Body *check_stepping_body(lua_State *L, Vec *step) {
  Body *body = check_free_mover(L);
  *step = check_motion(L, 2);
  if (vec_length(*step) <= FLUSH) refuse_argument(L, 2, "dx and dy must make a step");
  return body;
}

// The cells that the step would go, 0 when blocked. Then, if it would meet anything, the first hit and a list of the
// bodies that it would push.
static int look_step(lua_State *L) {
  enum { HIT = 4, PUSHED };
  lua_settop(L, PUSHED);
  Vec step;
  Body *body = check_stepping_body(L, &step);
  World *world = body_world(body);
  int cells = 0;
  check_status(L, grid_step_look(body, step, &cells));
  if (world->hits.count == 0) {
    lua_pushinteger(L, cells);
    return 1;
  }
  if (!lua_istable(L, HIT) || !lua_istable(L, PUSHED)) {
    uint64_t version = world->version;
    lua_settop(L, HIT - 1);
    lua_pushnil(L);
    ensure_hit_table(L, HIT);
    lua_newtable(L);
    if (version != world->version) return look_step(L);
  }
  fill_hit(L, HIT, push_anchor(L, 1), world->hits.items, HIT_OF_MOVE);
  return_found(L, world, PUSHED, NULL);
  lua_settop(L, PUSHED);
  lua_pushinteger(L, cells);
  lua_insert(L, HIT);
  return 3;
}

static int take_step(lua_State *L) {
  Vec step;
  Body *body = check_stepping_body(L, &step);
  check_status(L, grid_step_take(body, step));
  take_released(L, body_world(body), 1);
  return 0;
}

// Also takes the body that holds the next cell, or nil. Returns the hit.
static int bump_step(lua_State *L) {
  enum { OCCUPANT = 4, HIT };
  lua_settop(L, OCCUPANT);
  lua_pushnil(L);
  ensure_hit_table(L, HIT);
  Vec step;
  Body *body = check_stepping_body(L, &step);
  Body *occupant = lua_isnil(L, OCCUPANT) ? NULL : check_body_in(L, ARG(OCCUPANT, "occupant"), body_world(body));
  Hit hit;
  check_status(L, grid_step_bump(body, step, occupant, &hit));
  take_released(L, body_world(body), 1);
  fill_hit(L, HIT, push_anchor(L, 1), &hit, HIT_OF_MOVE);
  lua_settop(L, HIT);
  return 1;
}

// The world of a body that could be a walker's, and nil for any other value.
static int walker_world(lua_State *L) {
  const BodyHandle *handle = test_handle(L, 1, body_type());
  if (!handle || (handle->body->flags & (BODY_REMOVED | BODY_ORPHANED | BODY_TILES | BODY_BOUNDS))) return 0;
  lua_rawgeti(L, push_anchor(L, 1), ANCHOR_WORLD);
  return 1;
}

// Takes a world, the left, top, right and bottom of a box, and a list to refill. A walker holds cells by its bounds, so
// a query by shape could miss it.
static int find_by_bounds(lua_State *L) {
  enum { OUT = 6 };
  World *world = check_world(L, SELF);
  Box box = {{check_finite(L, ARG(2, "left")), check_finite(L, ARG(3, "top"))},
             {check_finite(L, ARG(4, "right")), check_finite(L, ARG(5, "bottom"))}};
  check_out(L, OUT);
  check_allocated(L, world_find_by_bounds(world, box));
  return return_found(L, world, OUT, find_by_bounds);
}

const luaL_Reg *step_functions(void) {
  static const luaL_Reg functions[] = {
      {"lookStep", look_step},       {"takeStep", take_step},          {"bumpStep", bump_step},
      {"walkerWorld", walker_world}, {"findByBounds", find_by_bounds}, {NULL, NULL},
  };
  return functions;
}
