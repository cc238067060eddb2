// thud.overlaps and its kin: two shapes with no world.
#include "geometry/pair.h"
#include "bind/classes.h"
#include "bind/tools/results.h"
#include "motion/motion.h"
#include "world/query.h"

typedef struct Placed {
  const Shape *shape;
  Vec position;
} Placed;

static Placed check_first(lua_State *L) {
  const Shape *shape = check_shape(L, ARG(1, "a"));
  return (Placed){shape, check_point(L, 2, "ax", "ay")};
}

static Placed check_second(lua_State *L, int index) {
  const Shape *shape = check_shape(L, ARG(index, "b"));
  return (Placed){shape, check_point(L, index + 1, "bx", "by")};
}

static int return_test(lua_State *L, bool (*test)(const Shape *, const Shape *, Vec)) {
  Placed a = check_first(L);
  Placed b = check_second(L, 4);
  lua_pushboolean(L, test(a.shape, b.shape, vec_sub(a.position, b.position)));
  return 1;
}

static int pair_overlaps(lua_State *L) { return return_test(L, shapes_overlap); }
static int pair_touches(lua_State *L) { return return_test(L, shapes_touch); }

static int pair_distance(lua_State *L) {
  Placed a = check_first(L);
  Placed b = check_second(L, 4);
  Vec offset = vec_sub(a.position, b.position);
  ClosestParts nearest = shapes_closest_parts(a.shape, b.shape, offset, 100 * MAX_COORDINATE);
  double gap = greater(nearest.separation.distance, 0);
  Vec on_b = vec_add(b.position, parts_contact_point(nearest.own, nearest.other, offset, nearest.separation.normal));
  push_number(L, gap);
  push_vec(L, vec_along(on_b, nearest.separation.normal, gap));
  push_vec(L, on_b);
  return 5;
}

// The second shape stands in as the only body of the bare world, so that all answers come from one mechanism.
typedef struct StandIn {
  World *world;
  Body body;
  Selection selection;
} StandIn;

static void begin_stand_in(lua_State *L, StandIn *stand_in, Placed b) {
  World *world = check_world(L, ARG(lua_upvalueindex(UP_BARE_WORLD), "thud"));
  stand_in->world = world;
  stand_in->body = (Body){.shape = b.shape, .position = b.position, .order = 1, .options = &world->defaults};
  stand_in->selection = (Selection){.layers = ALL_LAYERS, .only = &stand_in->body};
}

// The deepest, if there are several at once.
static int return_bare_hit(lua_State *L, const World *world, int out, HitKind kind) {
  if (world->hits.count == 0) {
    lua_pushnil(L);
    return 1;
  }
  Hit hit = world->hits.items[0];
  hit.target.body = NULL;
  ensure_hit_table(L, out);
  fill_hit(L, out, 0, &hit, kind);
  return 1;
}

static int pair_collide(lua_State *L) {
  Placed a = check_first(L);
  StandIn b;
  begin_stand_in(L, &b, check_second(L, 4));
  check_out(L, 7);
  check_allocated(L, world_collide(b.world, &b.selection, a.shape, a.position));
  return return_bare_hit(L, b.world, 7, HIT_OF_OVERLAP);
}

static int pair_sweep(lua_State *L) {
  Placed a = check_first(L);
  Vec motion = check_motion(L, 4);
  StandIn b;
  begin_stand_in(L, &b, check_second(L, 6));
  check_out(L, 9);
  check_status(L, world_sweep(b.world, &b.selection, a.shape, a.position, motion));
  return return_bare_hit(L, b.world, 9, HIT_OF_SWEEP);
}

const luaL_Reg *pair_functions(void) {
  static const luaL_Reg functions[] = {
      {"overlaps", pair_overlaps}, {"touches", pair_touches}, {"collide", pair_collide},
      {"distance", pair_distance}, {"sweep", pair_sweep},     {NULL, NULL},
  };
  return functions;
}
