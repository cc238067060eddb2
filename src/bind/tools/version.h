// Refuses a Lua other than the one the module was compiled for. Most of Lua's C interface changes between versions,
// down to the registry's index, so this uses only the few calls that mean the same in all of them.
#ifndef THUD_BIND_TOOLS_VERSION_H
#define THUD_BIND_TOOLS_VERSION_H

#include <lauxlib.h>
#include <lua.h>
#include <stddef.h>

#ifdef FOR_LOVE_JS

// love.js lacks the calls to ask with, and its Lua is recognised before the module is added to a site.
static inline int running_lua_version(lua_State *L) {
  (void)L;
  return 501;
}

#else

// The start of compiled code: "\033Lua" and a version byte such as 0x54, or "\033LJ" from LuaJIT.
typedef struct {
  unsigned char bytes[5];
  size_t length;
} ChunkSignature;

static inline int collect_chunk_signature(lua_State *L, const void *data, size_t size, void *context) {
  ChunkSignature *signature = context;
  (void)L;
  for (size_t i = 0; i < size && signature->length < sizeof signature->bytes; i++)
    signature->bytes[signature->length++] = ((const unsigned char *)data)[i];
  return 0;
}

// The running Lua's version in the form of LUA_VERSION_NUM. Unlike _VERSION, a sandbox cannot hide or change it.
static inline int running_lua_version(lua_State *L) {
  ChunkSignature signature = {{0}, 0};
  if (luaL_loadstring(L, "") != 0) lua_error(L);
#if LUA_VERSION_NUM >= 503
  lua_dump(L, collect_chunk_signature, &signature, 1);
#else
  lua_dump(L, collect_chunk_signature, &signature);
#endif
  lua_pop(L, 1);
  if (signature.bytes[2] == 'J') return 501;
  return (signature.bytes[4] >> 4) * 100 + (signature.bytes[4] & 15);
}

#endif

// Must be the first thing that a luaopen function does.
static inline void check_lua_version(lua_State *L) {
  int running = running_lua_version(L);
  if (running != LUA_VERSION_NUM)
    luaL_error(L, "thud: this binary was built for a different Lua: it is for Lua %d.%d, but this is Lua %d.%d%s",
               LUA_VERSION_NUM / 100, LUA_VERSION_NUM % 100, running / 100, running % 100,
               running == 501 ? " or LuaJIT" : "");
}

#endif
