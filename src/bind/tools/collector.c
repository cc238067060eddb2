// Paces Lua's collector by the core's memory. Each Lua has its own rules for a step, in lua_gc of its lapi.c.
#include "bind/tools/collector.h"

#include "bind/tools/handle.h"

// The collector hears of growth only in amounts of at least PACE_BYTES, which keeps the call rare. MOST_PACE_BYTES
// fits in the argument of a step on every Lua.
enum { PACE_BYTES = 64 * 1024, MOST_PACE_BYTES = 1 << 30 };

// LuaJIT has this option, but its rock is built with the headers of Lua 5.1, which lack it. Lua 5.1 itself answers -1,
// so there a step restarts a collector that the game has stopped.
#ifndef LUA_GCISRUNNING
#define LUA_GCISRUNNING 9
#endif

// Has the collector do the work that it would for that many new bytes of its own.
static void step_by_bytes(lua_State *L, size_t bytes) {
#if LUA_VERSION_NUM >= 505
  lua_gc(L, LUA_GCSTEP, bytes);
#else
  lua_gc(L, LUA_GCSTEP, (int)(bytes / 1024));
#endif
}

// From Lua 5.4 on, steps alone may never free a world. In generational mode, which the `lua` program starts in, they
// look only at young objects until Lua's own heap has grown. And Lua 5.5 does one small step however much it is told
// of.
enum { STEPS_MAY_FALL_BEHIND = LUA_VERSION_NUM >= 504 };

// Whether the core's memory has grown by twice all that was in use, which is more than steps that keep up would allow.
// The spare megabytes save a small program from collecting often.
static bool has_fallen_behind(lua_State *L, double least_native, double native) {
  const double spare = 4 << 20;
  return native - least_native > 2 * (least_native + 1024.0 * lua_gc(L, LUA_GCCOUNT, 0)) + spare;
}

// Takes the bare world, the native memory that the collector knew of, and the growth since. The upvalue is the least
// native memory seen since this last made a full collection.
static int step_collector(lua_State *L) {
  const WorldHandle *bare = lua_touserdata(L, 1);
  double known = lua_tonumber(L, 2), least_native = lesser(lua_tonumber(L, lua_upvalueindex(1)), known);
  if (lua_gc(L, LUA_GCISRUNNING, 0) == 0) return 0;
  step_by_bytes(L, (size_t)lesser(lua_tonumber(L, 3), MOST_PACE_BYTES));
  if (STEPS_MAY_FALL_BEHIND && has_fallen_behind(L, least_native, (double)bare->total)) {
    lua_gc(L, LUA_GCCOLLECT, 0);
    least_native = (double)bare->total;
  }
  lua_pushnumber(L, least_native);
  lua_replace(L, lua_upvalueindex(1));
  return 0;
}

void push_collector_step(lua_State *L) {
  lua_pushnumber(L, 0);
  lua_pushcclosure(L, step_collector, 1);
}

// The step is protected, since an error in some finalizer must not lose the result of a call that has done its work.
void pace_collector(lua_State *L) {
  WorldHandle *bare = bare_world(L);
  if (bare->paced > bare->total) bare->paced = bare->total;
  if (bare->total - bare->paced < PACE_BYTES) return;
  push_upvalue(L, UP_STEP_COLLECTOR);
  push_upvalue(L, UP_BARE_WORLD);
  lua_pushnumber(L, (double)bare->paced);
  lua_pushnumber(L, (double)(bare->total - bare->paced));
  bare->paced = bare->total;
  if (lua_pcall(L, 3, 0, 0) != 0) lua_pop(L, 1);
}
