// The methods that move a body, and those that tell what it met.
#include "bind/body/mover.h"
#include "bind/classes.h"
#include "bind/tools/layers.h"
#include "bind/tools/results.h"
#include "motion/deflect.h"
#include "motion/motion.h"
#include "world/query.h"

// How deep filters may call one another. LuaJIT sets no limit to the C stack, and MAX_MOVERS counts only within one
// world.
enum { MAX_FILTERS = 64 };

typedef struct LuaFilter {
  Filter filter;
  lua_State *L;
  int argument;
  bool answered_wrongly;
} LuaFilter;

// Nothing here raises, since the core is in the middle of a move. What went wrong is left on top of the stack.
static bool ask_lua_filter(Filter *filter, const Obstacle *obstacle, Response *response) {
  LuaFilter *lua_filter = CONTAINER(LuaFilter, filter, filter);
  lua_State *L = lua_filter->L;
  int anchor = push_anchor(L, 1);
  lua_pushvalue(L, lua_filter->argument);
  lua_pushvalue(L, 1);
  push_body_handle(L, anchor, obstacle->target.body);
  push_target_data(L, anchor, obstacle->target.body, obstacle->tile);
  WorldHandle *bare = bare_world(L);
  bare->filters++;
  int failed = lua_pcall(L, 3, 1, 0);
  bare->filters--;
  if (failed) return false;
  Response answer = lua_toboolean(L, -1) ? test_response(L, -1) : RESPONSE_IGNORE;
  lua_filter->answered_wrongly = answer == RESPONSE_OWN && !lua_isboolean(L, -1);
  if (lua_filter->answered_wrongly) return false;
  *response = answer;
  lua_pop(L, 2);
  return true;
}

static inline Filter *check_filter(lua_State *L, int argument, LuaFilter *filter) {
  int type = lua_type(L, argument);
  *filter = (LuaFilter){{ask_lua_filter}, L, argument, false};
  if (type <= LUA_TNIL) return NULL;
  if (type != LUA_TFUNCTION) refuse_field(L, ARG(argument, "filter"), "a function or nil");
  if (bare_world(L)->filters >= MAX_FILTERS) raise_status(L, STATUS_TOO_DEEP);
  return &filter->filter;
}

static inline void check_filtered_status(lua_State *L, Status status, const LuaFilter *filter) {
  if (status == STATUS_OK) return;
  if (filter->answered_wrongly) {
    refuse_field(L, top_field(L, filter->argument, "what the filter returns"),
                 "the name of a response, true, false or nil");
  }
  raise_status(L, status);
}

HOT int move_by(lua_State *L, Status (*move)(Body *, Vec, Filter *)) {
  Body *body = check_free_mover(L);
  Vec motion = check_motion(L, 2);
  LuaFilter filter;
  check_filtered_status(L, move(body, motion, check_filter(L, 4, &filter)), &filter);
  take_released(L, body_world(body), 1);
  push_vec(L, body->position);
  lua_pushinteger(L, body->last_move ? (lua_Integer)body->last_move->listed : 0);
  return 3;
}

static int mover_move(lua_State *L) { return move_by(L, body_move); }
static int mover_walk_by(lua_State *L) { return move_by(L, body_walk); }

static double check_turn(lua_State *L, int index) {
  return check_between(L, ARG(index, "da"), -MAX_TURN, MAX_TURN, "a number from -2 pi to 2 pi");
}

static int mover_turn(lua_State *L) {
  Body *body = check_free_mover(L);
  double angle = check_turn(L, 2);
  LuaFilter filter;
  Status status = body_turn(body, angle, check_filter(L, 3, &filter));
  if (status == STATUS_OUT_OF_RANGE) refuse_argument(L, 2, "da would shift the body to a position beyond 1e8");
  check_filtered_status(L, status, &filter);
  take_released(L, body_world(body), 1);
  push_vec(L, body->position);
  push_number(L, body_angle(body));
  lua_pushinteger(L, body->last_move ? (lua_Integer)body->last_move->listed : 0);
  return 4;
}

// `first` is where dx, dy, the filter and `out` begin among the arguments.
static int report_check(lua_State *L, int first, Vec position, Status (*check)(Body *, Vec, Filter *, Vec *),
                        lua_CFunction again) {
  Body *body = check_mover(L);
  World *world = body_world(body);
  Vec motion = check_motion(L, first);
  LuaFilter filter;
  Filter *given = check_filter(L, first + 2, &filter);
  int out = first + 3;
  check_out(L, out);
  check_filtered_status(L, check(body, motion, given, &position), &filter);
  size_t count = world->hits.count;
  if (!put_hits(L, world, out, world->hits.items, count, HIT_OF_MOVE)) return again(L);
  push_vec(L, position);
  lua_pushinteger(L, (lua_Integer)count);
  lua_pushvalue(L, out);
  return 4;
}

static int mover_check(lua_State *L) { return report_check(L, 2, vec(0, 0), body_check, mover_check); }

static int mover_check_walk(lua_State *L) {
  check_mover(L);
  return report_check(L, 4, check_point(L, 2, "x", "y"), body_check_walk, mover_check_walk);
}

static int mover_get_hits(lua_State *L) {
  const Body *body = check_body(L, SELF);
  check_out(L, 2);
  const LastMove *last_move = body->last_move;
  size_t listed = last_move ? last_move->listed : 0;
  if (!put_hits(L, body_world(body), 2, last_move ? last_move->hits : NULL, last_move ? last_move->count : 0,
                HIT_OF_MOVE))
    return mover_get_hits(L);
  lua_pushinteger(L, (lua_Integer)listed);
  return 2;
}

static int mover_get_hit(lua_State *L) {
  const LastMove *last_move = check_body(L, SELF)->last_move;
  int32_t index = check_whole(L, ARG(2, "i"), -INT32_MAX, INT32_MAX);
  if (!last_move || index < 1 || (uint32_t)index > last_move->listed) {
    lua_pushnil(L);
    return 1;
  }
  const Hit *hit = last_move_listed_hit(last_move, (size_t)index - 1);
  int anchor = push_anchor(L, 1);
  push_body_handle(L, anchor, hit->target.body);
  push_upvalue(L, UP_SIDES + hit->side);
  push_number(L, hit->overlap);
  push_vec(L, hit->normal);
  push_target_data(L, anchor, hit->target.body, hit->tile);
  if (hit->tile == 0) {
    lua_pushnil(L);
    lua_pushnil(L);
  } else {
    lua_pushinteger(L, hit->target.col);
    lua_pushinteger(L, hit->target.row);
  }
  return 8;
}

static int mover_is_blocked(lua_State *L) {
  const LastMove *last_move = check_body(L, SELF)->last_move;
  unsigned side = side_bit(check_side(L, ARG(2, "side")));
  lua_pushboolean(L, last_move && (last_move->blocked & side));
  return 1;
}

static int mover_velocity_after(lua_State *L) {
  const Body *body = check_body(L, SELF);
  const char *wanted = "a number from -1e100 to 1e100";
  double vx = check_between(L, ARG(2, "vx"), -1e100, 1e100, wanted);
  return push_vec(L, body_velocity_after(body, vec(vx, check_between(L, ARG(3, "vy"), -1e100, 1e100, wanted))));
}

static int mover_get_overlaps(lua_State *L) {
  Body *body = check_mover(L);
  check_out(L, 2);
  Selection selection;
  selection_begin_for(&selection, body, NULL);
  check_allocated(L, world_collide(body_world(body), &selection, body->shape, body->position));
  HitList *hits = &body_world(body)->hits;
  for (Hit *hit = hits->items; hit != list_end(hits); hit++) hit_take_up(hit, body_up(body));
  return return_hits(L, body_world(body), 2, HIT_OF_OVERLAP, mover_get_overlaps);
}

// Pushes the other body and the data of the world's first hit, and returns it. With no hit it pushes one nil.
static const Hit *push_first_target(lua_State *L, const World *world) {
  if (world->hits.count == 0) {
    lua_pushnil(L);
    return NULL;
  }
  const Hit *hit = world->hits.items;
  int anchor = push_anchor(L, 1);
  push_body_handle(L, anchor, hit->target.body);
  push_target_data(L, anchor, hit->target.body, hit->tile);
  return hit;
}

static int mover_get_touching(lua_State *L) {
  Body *body = check_mover(L);
  check_status(L, body_touching(body, check_side(L, ARG(2, "side"))));
  return push_first_target(L, body_world(body)) ? 2 : 1;
}

static int mover_get_ground(lua_State *L) {
  Body *body = check_mover(L);
  check_status(L, body_find_ground(body));
  const Hit *hit = push_first_target(L, body_world(body));
  return hit ? 2 + push_vec(L, hit->normal) : 1;
}

static int mover_fits(lua_State *L) {
  Body *body = check_mover(L);
  Vec position = check_point(L, 2, "x", "y");
  bool fits = false;
  check_status(L,
               body_fits(body, lua_isnoneornil(L, 4) ? body->shape : check_shape(L, ARG(4, "shape")), position, &fits));
  lua_pushboolean(L, fits);
  return 1;
}

static int mover_separate(lua_State *L) {
  Body *body = check_changeable_mover(L);
  size_t count = 0;
  check_status(L, body_separate(body, &count));
  push_vec(L, body->position);
  lua_pushinteger(L, (lua_Integer)count);
  return 3;
}

static int mover_drop_through(lua_State *L) {
  check_status(L, body_drop_through(check_changeable_mover(L)));
  return 0;
}

static int mover_find_landing(lua_State *L) {
  Body *body = check_mover(L);
  bool found = false;
  Vec landing = body->position;
  check_status(L, body_find_landing(body, check_motion(L, 2), &found, &landing));
  if (found) return push_vec(L, landing);
  lua_pushnil(L);
  return 1;
}

// Making a table may run a finalizer, which could use the world and so replace the list of the crushed. Other calls
// then start again, but a platform must not move twice. So the table is made before the move, and kept for the next
// call if nothing is crushed.
enum { READY_LIST = 1 };

static Body *check_platform(lua_State *L) {
  Body *body = check_body(L, SELF);
  if (!(body->flags & BODY_TILES)) return check_free_mover(L);
  check_changeable(L, body_world(body));
  return body;
}

static int mover_carry(lua_State *L) {
  bool is_map = check_platform(L)->flags & BODY_TILES;
  Vec motion = check_motion(L, 2);
  double angle = lua_isnoneornil(L, 5) ? 0 : check_turn(L, 5);
  if (is_map && angle != 0) refuse_argument(L, 5, "da must be 0 or nil for a tile map, which cannot turn");
  lua_settop(L, 4);
  int ready = lua_upvalueindex(UP_SPARE_HITS);
  lua_rawgeti(L, ready, READY_LIST);
  if (!lua_istable(L, -1)) {
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_rawseti(L, ready, READY_LIST);
  }
  int list = lua_gettop(L);
  Body *body = check_platform(L);
  World *world = body_world(body);
  check_status(L, body_carry(body, motion, angle, check_mask(L, 4, world)));
  if (world->found.count > 0) {
    lua_pushboolean(L, false);
    lua_rawseti(L, ready, READY_LIST);
    return_found(L, world, list, NULL);
  } else {
    lua_pushnil(L);
    list = lua_gettop(L);
  }
  push_vec(L, body->position);
  lua_pushvalue(L, list);
  return 3;
}

const luaL_Reg *mover_methods(void) {
  static const luaL_Reg methods[] = {
      {"move", mover_move},
      {"walk", mover_walk_by},
      {"turn", mover_turn},
      {"check", mover_check},
      {"checkWalk", mover_check_walk},
      {"getGround", mover_get_ground},
      {"getHits", mover_get_hits},
      {"getHit", mover_get_hit},
      {"isBlocked", mover_is_blocked},
      {"velocityAfter", mover_velocity_after},
      {"getOverlaps", mover_get_overlaps},
      {"getTouching", mover_get_touching},
      {"fits", mover_fits},
      {"separate", mover_separate},
      {"dropThrough", mover_drop_through},
      {"findLanding", mover_find_landing},
      {"carry", mover_carry},
      {NULL, NULL},
  };
  return methods;
}
