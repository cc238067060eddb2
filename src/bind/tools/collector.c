#include "bind/tools/collector.h"

#include "bind/tools/handle.h"

enum { PACE_BYTES = 64 * 1024 };

// Lua 5.1 cannot be asked whether the game has stopped the collector.
int step_collector(lua_State *L) {
#ifdef LUA_GCISRUNNING
  if (lua_gc(L, LUA_GCISRUNNING, 0) != 1) return 0;
#endif
  lua_gc(L, LUA_GCSTEP, (int)lesser(lua_tonumber(L, 1) / 1024, 1 << 20));
  return 0;
}

// Protected, since an error in somebody's finalizer must not lose the result of a call that has done its work.
void pace_collector(lua_State *L) {
  WorldHandle *bare = bare_world(L);
  if (bare->paced > bare->total) bare->paced = bare->total;
  if (bare->total - bare->paced < PACE_BYTES) return;
  push_upvalue(L, UP_STEP_COLLECTOR);
  lua_pushnumber(L, (double)(bare->total - bare->paced));
  bare->paced = bare->total;
  if (lua_pcall(L, 1, 0, 0) != 0) lua_pop(L, 1);
}
