// A C program with Lua and thud linked in. It runs the script it is given, or a small one of its own.
//
//   make lib
//   cc examples/host.c -Ibuild/lua5.4/include build/lua5.4/libthud.a $(pkg-config --cflags --libs lua5.4) -lm
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdio.h>
#include <thud.h>

static const char script[] = "local thud = require 'thud'\n"
                             "local world = thud.newWorld()\n"
                             "world:add(thud.rect(96, 16), 0, 32)\n"
                             "local x, y = world:add(thud.rect(12, 12), 20, 0):move(3, 40)\n"
                             "print(('landed at %g, %g'):format(x, y))\n";

int main(int argc, char **argv) {
  lua_State *L = luaL_newstate();
  if (!L) return 1;
  luaL_openlibs(L);

  lua_pushcfunction(L, luaopen_thud);
  int failed = lua_pcall(L, 0, 0, 0) || (argc > 1 ? luaL_dofile(L, argv[1]) : luaL_dostring(L, script));
  if (failed) (void)fprintf(stderr, "%s\n", lua_isstring(L, -1) ? lua_tostring(L, -1) : "error");

  lua_close(L);
  return failed;
}
