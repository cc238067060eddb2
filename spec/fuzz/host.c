// Gives libFuzzer's inputs to a target written in Lua: the module fuzz.$THUD_FUZZ, a function that raises on a fault.
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int luaopen_thud_core(lua_State *L);
int luaopen_thud_zstd(lua_State *L);
int luaopen_meter(lua_State *L);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// libFuzzer is guided by these beside its own counters, which see only C.
__attribute__((section("__libfuzzer_extra_counters"), used)) static uint8_t lua_lines[1 << 15];

__attribute__((no_sanitize("address", "undefined", "coverage"))) static void count_line(lua_State *L,
                                                                                        lua_Debug *place) {
  lua_getinfo(L, "S", place);
  size_t function = (place->srclen * 131 + (size_t)place->linedefined) * 131 + (size_t)place->lastlinedefined;
  lua_lines[(function * 131 + (size_t)place->currentline) % sizeof lua_lines]++;
}

static int follow_lines(lua_State *L) {
  lua_sethook(L, count_line, LUA_MASKLINE, 0);
  return 0;
}

static void call_or_abort(lua_State *L, int results) {
  if (lua_pcall(L, 1, results, 0) == LUA_OK) return;
  (void)fprintf(stderr, "%s\n", luaL_tolstring(L, -1, NULL));
  abort();
}

// Leaves the target on the stack.
static lua_State *open_target(void) {
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  luaL_requiref(L, "meter", luaopen_meter, 0);
  luaL_requiref(L, "thud.core", luaopen_thud_core, 0);
  luaL_requiref(L, "thud.zstd", luaopen_thud_zstd, 0);
  lua_settop(L, 0);
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  lua_pushcfunction(L, follow_lines);
  lua_setfield(L, -2, "fuzz.followLines");
  lua_getglobal(L, "require");
  lua_pushfstring(L, "fuzz.%s", getenv("THUD_FUZZ"));
  call_or_abort(L, 1);
  return L;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static lua_State *L;
  if (!L) L = open_target();
  lua_pushvalue(L, -1);
  lua_pushlstring(L, (const char *)data, size);
  call_or_abort(L, 0);
  return 0;
}
