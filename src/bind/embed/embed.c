// libthud.a: the C module and the Lua modules behind one public function.
#include "bind/embed/thud.h"

// Declared static first, so that the definition in thud.c stays private.
static int luaopen_thud_core(struct lua_State *L);
#include "thud.c"

#include "bind/tools/version.h"

typedef struct {
  const char *name, *chunk_name;
  const unsigned char *source;
  size_t size;
} EmbeddedModule;

// Written by pack.lua. Defines embedded_modules, which starts with "thud" itself.
#include "modules.inc"

// Runs a module's source, compiled only now since a game uses few of them.
static int run_embedded_module(lua_State *L) {
  const EmbeddedModule *module = &embedded_modules[lua_tointeger(L, lua_upvalueindex(1))];
  if (luaL_loadbuffer(L, (const char *)module->source, module->size, module->chunk_name) != 0) lua_error(L);
  lua_pushstring(L, module->name);
  lua_call(L, 1, 1);
  return 1;
}

static void push_embedded_loader(lua_State *L, size_t index) {
  lua_pushinteger(L, (lua_Integer)index);
  lua_pushcclosure(L, run_embedded_module, 1);
}

static void push_package_table(lua_State *L, const char *field) {
  lua_getglobal(L, "package");
  if (lua_istable(L, -1)) {
    lua_getfield(L, -1, field);
    lua_remove(L, -2);
  }
  if (!lua_istable(L, -1)) luaL_error(L, "thud: there is no package.%s: open Lua's standard libraries first", field);
}

int luaopen_thud(lua_State *L) {
  check_lua_version(L);
  push_package_table(L, "loaded");
  int loaded = lua_gettop(L);
  lua_getfield(L, loaded, "thud");
  if (lua_istable(L, -1)) return 1;

  push_package_table(L, "preload");
  lua_pushcfunction(L, luaopen_thud_core);
  lua_setfield(L, -2, "thud.core");
  for (size_t i = 1; i < sizeof embedded_modules / sizeof *embedded_modules; i++) {
    push_embedded_loader(L, i);
    lua_setfield(L, -2, embedded_modules[i].name);
  }

  push_embedded_loader(L, 0);
  lua_call(L, 0, 1);
  lua_pushvalue(L, -1);
  lua_setfield(L, loaded, "thud");
  return 1;
}
