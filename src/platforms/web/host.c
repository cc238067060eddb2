// Fits the module to the Lua 5.1 inside love.js. That was optimised as one whole program, so it has lost the functions,
// arguments and results that LÖVE never uses. love-wasm.mjs lists what is left.
#include "base/libc.h"

#include <lauxlib.h>
#include <lua.h>

const char *love_typename(int type);
void love_pushvfstring(lua_State *L, const char *format, va_list arguments);
void *love_alloc(void *context, void *block, size_t old_size, size_t size);
int love_loadlib(lua_State *L);

const char *lua_typename(lua_State *L, int type) {
  (void)L;
  return love_typename(type);
}

const char *lua_pushvfstring(lua_State *L, const char *format, va_list arguments) {
  love_pushvfstring(L, format, arguments);
  return lua_tostring(L, -1);
}

// Lua's own lies at another place in each version of love.js. This one raises where that would return 0.
int lua_checkstack(lua_State *L, int slots) {
  luaL_checkstack(L, slots, "thud");
  return 1;
}

int lua_isuserdata(lua_State *L, int index) {
  return lua_type(L, index) == LUA_TUSERDATA || lua_type(L, index) == LUA_TLIGHTUSERDATA;
}

// A function of another module has no address in this one.
static void *allocate(void *context, void *block, size_t old_size, size_t size) {
  return love_alloc(context, block, old_size, size);
}

lua_Alloc lua_getallocf(lua_State *L, void **context) {
  (void)L;
  if (context) *context = NULL;
  return allocate;
}

int luaopen_thud_core(lua_State *L);
int thud_loadlib(lua_State *L);

// The page puts this in the place of package.loadlib, which in love.js can load nothing.
__attribute__((visibility("default"))) int thud_loadlib(lua_State *L) {
  if (strcmp(luaL_checkstring(L, 2), "luaopen_thud_core") != 0) return love_loadlib(L);
  lua_pushcfunction(L, luaopen_thud_core);
  return 1;
}
