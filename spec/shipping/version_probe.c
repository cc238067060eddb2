// A module that does nothing but check the Lua version.
#include "bind/tools/version.h"

int luaopen_probe(lua_State *L);

int luaopen_probe(lua_State *L) {
  check_lua_version(L);
  return 0;
}
