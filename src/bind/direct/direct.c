// The hottest calls once more, for LuaJIT's FFI, which compiles them into the game's own loops. lua/thud/direct.lua
// holds the other half. They never raise: one that cannot do its work changes nothing and returns DIRECT_REFUSED, and
// the ordinary call is made in its place.
#include "bind/classes.h"
#include "bind/tools/handle.h"
#include "motion/deflect.h"
#include "motion/motion.h"
#include "world/query.h"
#include "world/raycast.h"
#include "world/tilemap.h"

enum { DIRECT_REFUSED = -1 };

typedef struct DirectResult {
  Vec position, normal;
  double t, overlap;
  int32_t side, col, row;
  // Where values are in the anchor or, for a tile, in its palette; 0 for none.
  int32_t other, data, palette, tile;
  int32_t layer; // in the table of layers
  int32_t has_released;
  uint32_t serial; // goes up by one with each call that writes here
  uint32_t room;   // of `found`
  int32_t found[]; // where bodies are in the anchor
} DirectResult;

// Never a negative zero, as in any result.
HOT void set_result_position(DirectResult *result, Vec position) {
  result->position = vec_add(position, vec(0, 0));
  result->serial++;
}

HOT Body *direct_body(BodyHandle *handle, unsigned refused_flags) {
  return handle->body.flags & (BODY_REMOVED | BODY_ORPHANED | refused_flags) ? NULL : &handle->body;
}

HOT int direct_travel(BodyHandle *handle, Vec motion, DirectResult *result, Status (*travel)(Body *, Vec, Filter *)) {
  Body *body = direct_body(handle, BODY_TILES | BODY_BOUNDS);
  if (!body || body_world(body)->movers > 0 || !vec_in_range(vec_scale(motion, 0.5))) return DIRECT_REFUSED;
  if (travel(body, motion, NULL) != STATUS_OK) return DIRECT_REFUSED;
  set_result_position(result, body->position);
  result->has_released = body_world(body)->released != NULL;
  return body->last_move ? (int)body->last_move->listed : 0;
}

static int direct_move(BodyHandle *handle, double dx, double dy, DirectResult *result) {
  return direct_travel(handle, vec(dx, dy), result, body_move);
}

static int direct_walk(BodyHandle *handle, double dx, double dy, DirectResult *result) {
  return direct_travel(handle, vec(dx, dy), result, body_walk);
}

static int direct_set_position(BodyHandle *handle, double x, double y) {
  Body *body = direct_body(handle, 0);
  if (!body || body_world(body)->movers > 0 || !vec_in_range(vec(x, y))) return DIRECT_REFUSED;
  body_teleport(body, vec(x, y));
  return 0;
}

static int direct_get_position(BodyHandle *handle, DirectResult *result) {
  if (handle->body.flags & BODY_ORPHANED) return DIRECT_REFUSED;
  set_result_position(result, handle->body.position);
  return 0;
}

static int direct_is_blocked(BodyHandle *handle, int side) {
  const Body *body = direct_body(handle, 0);
  if (!body) return DIRECT_REFUSED;
  return body->last_move ? body->last_move->blocked >> side & 1 : 0;
}

static int direct_velocity_after(BodyHandle *handle, double vx, double vy, DirectResult *result) {
  const Body *body = direct_body(handle, 0);
  if (!body || !(fabs(vx) + fabs(vy) <= MAX_COORDINATE)) return DIRECT_REFUSED;
  set_result_position(result, body_velocity_after(body, vec(vx, vy)));
  return 0;
}

HOT void describe_hit(const Hit *hit, DirectResult *result) {
  const Body *body = hit->target.body;
  result->normal = vec_add(hit->normal, vec(0, 0));
  result->side = hit->side;
  result->other = slot_index(body, SLOT_BODY);

  result->data = body->flags & BODY_HAS_DATA ? slot_index(body, SLOT_DATA) : 0;
  result->palette = 0;
  if (hit->tile == 0) return;
  const TileMap *map = tilemap_of(body);
  const TileKind *kind = tilemap_kind(map, hit->tile);
  result->col = hit->target.col;
  result->row = hit->target.row;
  result->palette = slot_index(body, SLOT_SHAPE);
  result->tile = entry_index(hit->tile, ENTRY_ID);

  result->data = kind->own & OWN_DATA ? entry_index((int)(kind - map->kinds), ENTRY_DATA) : 0;
}

// The number by which the Lua side finds a world's anchor.
HOT double world_key(const World *world) { return (double)((uintptr_t)world >> 3); }

// Returns the key of its world.
static double direct_get_hit(BodyHandle *handle, double index, DirectResult *result) {
  const Body *body = direct_body(handle, 0);
  const LastMove *last_move = body ? body->last_move : NULL;
  if (!last_move || !(index >= 1 && index <= last_move->listed) || index != (uint32_t)index) return DIRECT_REFUSED;
  const Hit *hit = last_move_listed_hit(last_move, (uint32_t)index - 1);
  result->overlap = hit->overlap + 0.0;
  describe_hit(hit, result);
  result->serial++;
  return world_key(body_world(body));
}

// `layer` counts from 1, and is 0 for all.
HOT Selection direct_selection(int layer) {
  return (Selection){.layers = layer == 0 ? ALL_LAYERS : layer_bit(layer - 1)};
}

HOT bool is_size(double size) { return size >= LEAST_SIZE && size <= MOST_SIZE; }

// Returns how many bodies it found.
static int direct_query_rect(WorldHandle *handle, double x, double y, double w, double h, int layer,
                             DirectResult *result) {
  if (handle->freed || !vec_in_range(vec(x, y)) || !is_size(w) || !is_size(h)) return DIRECT_REFUSED;
  Selection selection = direct_selection(layer);
  SimpleShape rect;
  const FoundList *found = &handle->world.found;
  if (!world_find_overlapping(&handle->world, &selection, shape_make_rect(&rect, (Box){{x, y}, {x + w, y + h}}),
                              vec(0, 0)) ||
      found->count > result->room)
    return DIRECT_REFUSED;
  for (size_t i = 0; i < found->count; i++) result->found[i] = slot_index(found->items[i].body, SLOT_BODY);
  result->serial++;
  return (int)found->count;
}

// Returns 1 for a hit.
static int direct_raycast(WorldHandle *handle, double x1, double y1, double x2, double y2, int layer,
                          DirectResult *result) {
  if (handle->freed || !vec_in_range(vec(x1, y1)) || !vec_in_range(vec(x2, y2))) return DIRECT_REFUSED;
  Selection selection = direct_selection(layer);
  if (!world_raycast(&handle->world, &selection, vec(x1, y1), vec(x2, y2), RAY_NEAREST)) return DIRECT_REFUSED;
  if (handle->world.hits.count == 0) return 0;
  const Hit *hit = handle->world.hits.items;
  const Body *body = hit->target.body;
  set_result_position(result, hit->position);
  result->t = hit->t + 0.0;
  result->layer =
      1 + (hit->tile == 0 ? body->options->surface : tilemap_kind(tilemap_of(body), hit->tile)->surface).layer;
  describe_hit(hit, result);
  return 1;
}

typedef struct DirectCalls {
  int (*move)(BodyHandle *, double, double, DirectResult *);
  int (*walk)(BodyHandle *, double, double, DirectResult *);
  int (*set_position)(BodyHandle *, double, double);
  int (*get_position)(BodyHandle *, DirectResult *);
  int (*is_blocked)(BodyHandle *, int);
  int (*velocity_after)(BodyHandle *, double, double, DirectResult *);
  double (*get_hit)(BodyHandle *, double, DirectResult *);
  int (*raycast)(WorldHandle *, double, double, double, double, int, DirectResult *);
  int (*query_rect)(WorldHandle *, double, double, double, double, int, DirectResult *);
} DirectCalls;

// Returns the calls, the metatables by which to know a body and a world, and where releases are counted.
static int open_direct_calls(lua_State *L) {
  *(DirectCalls *)lua_newuserdata(L, sizeof(DirectCalls)) =
      (DirectCalls){direct_move,           direct_walk,    direct_set_position, direct_get_position, direct_is_blocked,
                    direct_velocity_after, direct_get_hit, direct_raycast,      direct_query_rect};
  lua_getfield(L, lua_upvalueindex(UP_METATABLES), "Body");
  lua_getfield(L, lua_upvalueindex(UP_METATABLES), "World");
  lua_pushlightuserdata(L, &bare_world(L)->releases);
  return 4;
}

// Returns the anchor of a world, or of a body's world, and its table of layers.
static int direct_anchor(lua_State *L) {
  if (!test_handle(L, 1, body_type())) {
    check_world(L, SELF);
  } else {
    check_body(L, SELF);
  }
  lua_rawgeti(L, push_anchor(L, 1), ANCHOR_LAYERS);
  return 2;
}

static int direct_take_released(lua_State *L) {
  take_released(L, body_world(check_body(L, SELF)), 1);
  return 0;
}

const luaL_Reg *direct_functions(void) {
  static const luaL_Reg functions[] = {
      {"directCalls", open_direct_calls},
      {"anchor", direct_anchor},
      {"takeReleased", direct_take_released},
      {NULL, NULL},
  };
  return functions;
}
