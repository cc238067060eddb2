// The inner loop of thud.bump: how a moving rect meets others by bump.lua's rules, which are not thud's. A game that
// switches must get the numbers it was tuned to, so the order of each sum matters. Lua has checked the arguments.
#include "bind/classes.h"
#include "bind/tools/results.h"
#include "world/query.h"

// bump.lua's own tolerance: an overlap or a share of a move below this counts as none.
#define BUMP_EPSILON 1e-10
// thud ignores overlaps of up to 1e-6 and bump.lua does not, so every search is this much wider.
#define BUMP_MARGIN (1.0 / 1024)
// thud's range is limited and bump.lua's is not: an item may fall for ever. An item that is further out has its body
// placed at this edge. Searches are clamped to the edge too, so they still find it.
#define BUMP_EDGE 4e7

typedef struct BumpRect {
  double x, y, w, h;
} BumpRect;

// A part of the line t * motion, with the normals of the faces that end it.
typedef struct BumpSpan {
  double enter, leave;
  Vec enter_normal, leave_normal;
} BumpSpan;

typedef struct BumpCollision {
  double ti; // the share of the move before the touch; for an overlap, minus its area
  Vec normal, touch;
  bool overlaps;
} BumpCollision;

static bool bump_clip_axis(BumpSpan *span, double low, double high, double motion, Vec axis) {
  if (motion == 0) return low < 0 && high > 0;
  double enter = (motion > 0 ? low : high) / motion, leave = (motion > 0 ? high : low) / motion;
  double ahead = motion > 0 ? 1 : -1;
  if (enter > span->enter) {
    span->enter = enter;
    span->enter_normal = vec_scale(axis, -ahead);
  }
  if (leave < span->leave) {
    span->leave = leave;
    span->leave_normal = vec_scale(axis, ahead);
  }
  return span->enter <= span->leave;
}

// Narrows the span to its part in the box, and says whether any is left. At a corner, x wins.
static bool bump_clip(BumpSpan *span, Box box, Vec motion) {
  return bump_clip_axis(span, box.min.x, box.max.x, motion.x, vec(1, 0)) &&
         bump_clip_axis(span, box.min.y, box.max.y, motion.y, vec(0, 1));
}

static bool bump_meet(BumpRect mover, Vec motion, BumpRect other, BumpCollision *collision) {
  // The moves that would end in an overlap form this box.
  Vec corner = vec(other.x - mover.x - mover.w, other.y - mover.y - mover.h);
  Box box = {corner, {corner.x + (mover.w + other.w), corner.y + (mover.h + other.h)}};
  BumpSpan span = {.enter = -HUGE_VAL, .leave = HUGE_VAL};
  if (!bump_clip(&span, box, motion)) return false;

  Vec out = vec(-box.min.x < box.max.x ? box.min.x : box.max.x, -box.min.y < box.max.y ? box.min.y : box.max.y);
  Vec depth = vec(fabs(out.x), fabs(out.y));
  bool inside = box.min.x < 0 && box.min.y < 0 && box.max.x > 0 && box.max.y > 0;
  *collision = (BumpCollision){span.enter, span.enter_normal, vec_scale(motion, span.enter),
                               inside && depth.x > BUMP_EPSILON && depth.y > BUMP_EPSILON};
  if (collision->overlaps) {
    collision->ti = -lesser(mover.w, depth.x) * lesser(mover.h, depth.y);
    // A rect that moves backs out along its motion. One at rest takes the shortest way out.
    if (motion.x == 0 && motion.y == 0) {
      collision->touch = depth.x < depth.y ? vec(out.x, 0) : vec(0, out.y);
      collision->normal = depth.x < depth.y ? vec(out.x < 0 ? -1 : 1, 0) : vec(0, out.y < 0 ? -1 : 1);
    }
  }
  collision->touch = vec(mover.x + collision->touch.x, mover.y + collision->touch.y);
  return collision->overlaps ||
         (span.enter > -BUMP_EPSILON && span.enter < 1 && span.leave - span.enter >= BUMP_EPSILON);
}

static Vec bump_vec_at(lua_State *L, int index) { return vec(lua_tonumber(L, index), lua_tonumber(L, index + 1)); }

static BumpRect bump_rect_at(lua_State *L, int index) {
  Vec corner = bump_vec_at(L, index), size = bump_vec_at(L, index + 2);
  return (BumpRect){corner.x, corner.y, size.x, size.y};
}

static void bump_push_normal(lua_State *L, Vec normal) {
  lua_pushinteger(L, (lua_Integer)normal.x);
  lua_pushinteger(L, (lua_Integer)normal.y);
}

// (left, top, right, bottom, dx, dy, from, to) -> enter, leave and their normals, or nil
static int bump_clip_line(lua_State *L) {
  BumpSpan span = {.enter = luaL_checknumber(L, 7), .leave = luaL_checknumber(L, 8)};
  if (!bump_clip(&span, (Box){bump_vec_at(L, 1), bump_vec_at(L, 3)}, bump_vec_at(L, 5))) {
    lua_pushnil(L);
    return 1;
  }
  push_vec(L, vec(span.enter, span.leave));
  bump_push_normal(L, span.enter_normal);
  bump_push_normal(L, span.leave_normal);
  return 6;
}

// (x, y, w, h, dx, dy, otherX, otherY, otherW, otherH) -> ti, nx, ny, touchX, touchY, overlaps; or nothing
static int bump_meet_rect(lua_State *L) {
  BumpCollision collision;
  if (!bump_meet(bump_rect_at(L, 1), bump_vec_at(L, 5), bump_rect_at(L, 7), &collision)) return 0;
  lua_pushnumber(L, collision.ti);
  bump_push_normal(L, collision.normal);
  lua_pushnumber(L, collision.touch.x);
  lua_pushnumber(L, collision.touch.y);
  lua_pushboolean(L, collision.overlaps);
  return 6;
}

// The rect of a body's item. A body that is very small or far out had to be resized or moved to fit thud's limits, so
// then the rect is read from the item's entry.
static BumpRect bump_rect_of(lua_State *L, int anchor, int entries, const Body *body) {
  Vec size = box_size(body->shape->box);
  BumpRect rect = {body->position.x, body->position.y, size.x, size.y};
  bool far_out = fabs(rect.x) + fabs(rect.y) + rect.w + rect.h > BUMP_EDGE / 2;
  if (!far_out && rect.w > BUMP_MARGIN && rect.h > BUMP_MARGIN) return rect;

  push_body_handle(L, anchor, body);
  lua_rawget(L, entries);
  int entry = lua_gettop(L);
  lua_getfield(L, entry, "x");
  lua_getfield(L, entry, "y");
  lua_getfield(L, entry, "w");
  lua_getfield(L, entry, "h");
  rect = bump_rect_at(L, entry + 1);
  lua_settop(L, entry - 1);
  return rect;
}

// NaN ends up at an edge too.
static double bump_within_edge(double value) {
  return value > -BUMP_EDGE ? (value < BUMP_EDGE ? value : BUMP_EDGE) : -BUMP_EDGE;
}

static Box bump_search_box(BumpRect mover, Vec motion) {
  double left = mover.x + (motion.x < 0 ? motion.x : 0), right = mover.x + mover.w + (motion.x > 0 ? motion.x : 0);
  double top = mover.y + (motion.y < 0 ? motion.y : 0), bottom = mover.y + mover.h + (motion.y > 0 ? motion.y : 0);
  return (Box){{bump_within_edge(left) - BUMP_MARGIN, bump_within_edge(top) - BUMP_MARGIN},
               {bump_within_edge(right) + BUMP_MARGIN, bump_within_edge(bottom) + BUMP_MARGIN}};
}

// (world, entryOf, out, skipped body or nil, x, y, w, h, dx, dy) -> n
// For each item met, oldest first, `out` gets its body, its ti, and the square of the distance between the centres.
static int bump_meet_all(lua_State *L) {
  enum { ENTRIES = 2, OUT, SKIPPED, MOVER, MOTION = MOVER + 4 };
  World *world = check_world(L, SELF);
  check_table(L, ARG(ENTRIES, "entryOf"));
  check_table(L, ARG(OUT, "out"));
  BumpRect mover = bump_rect_at(L, MOVER);
  Vec motion = bump_vec_at(L, MOTION);
  Selection selection = selection_of(FULL_MASK);
  if (!lua_isnil(L, SKIPPED)) selection.self = check_body(L, ARG(SKIPPED, "skipped"));

  SimpleShape area;
  const Shape *way = shape_make_rect(&area, bump_search_box(mover, motion));
  check_allocated(L, world_find_overlapping(world, &selection, way, vec(0, 0)));

  // Nothing here runs a finalizer, so the world's list stays as it is.
  int anchor = push_anchor(L, 1), count = 0;
  for (size_t i = 0; i < world->found.count; i++) {
    const Body *body = world->found.items[i].body;
    BumpRect other = bump_rect_of(L, anchor, ENTRIES, body);
    BumpCollision collision;
    if (!bump_meet(mover, motion, other, &collision)) continue;
    double across = mover.x - other.x + (mover.w - other.w) / 2, down = mover.y - other.y + (mover.h - other.h) / 2;
    push_body_handle(L, anchor, body);
    lua_rawseti(L, OUT, 3 * count + 1);
    lua_pushnumber(L, collision.ti);
    lua_rawseti(L, OUT, 3 * count + 2);
    lua_pushnumber(L, across * across + down * down);
    lua_rawseti(L, OUT, 3 * count + 3);
    count++;
  }
  lua_pushinteger(L, count);
  return 1;
}

static int bump_limits(lua_State *L) { return push_vec(L, vec(BUMP_MARGIN, BUMP_EDGE)); }

const luaL_Reg *bump_functions(void) {
  static const luaL_Reg functions[] = {
      {"bumpClip", bump_clip_line},
      {"bumpMeet", bump_meet_rect},
      {"bumpMeetAll", bump_meet_all},
      {"bumpLimits", bump_limits},
      {NULL, NULL},
  };
  return functions;
}
