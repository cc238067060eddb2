// Lua's headers, with the few differences between versions evened out.
#ifndef THUD_BIND_TOOLS_COMPAT_H
#define THUD_BIND_TOOLS_COMPAT_H

#include <lauxlib.h>
#include <lua.h>

#if LUA_VERSION_NUM == 501
#define lua_rawlen lua_objlen
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#endif

// For a table with no metatable. From 5.3 on, the call that is not raw is the one with a short cut for arrays.
#if LUA_VERSION_NUM >= 503
#define lua_plaingeti lua_geti
#else
#define lua_plaingeti lua_rawgeti
#endif

// The calls that hot methods are made of go straight to Lua, not through the linker's stubs.
#if defined(__ELF__) && defined(__GNUC__) && __GNUC__ >= 6 && !defined(__clang__)
#define WITHOUT_STUB(function) extern __typeof__(function) function __attribute__((noplt))
WITHOUT_STUB(lua_type);
WITHOUT_STUB(lua_touserdata);
WITHOUT_STUB(lua_rawlen);
WITHOUT_STUB(lua_gettop);
WITHOUT_STUB(lua_settop);
WITHOUT_STUB(lua_pushvalue);
WITHOUT_STUB(lua_pushnil);
WITHOUT_STUB(lua_pushboolean);
WITHOUT_STUB(lua_pushinteger);
WITHOUT_STUB(lua_pushnumber);
WITHOUT_STUB(lua_plaingeti);
WITHOUT_STUB(lua_rawseti);
WITHOUT_STUB(lua_rawset);
#if LUA_VERSION_NUM >= 502
WITHOUT_STUB(lua_tonumberx);
#endif
#endif

#ifdef __GNUC__
#define NO_RETURN __attribute__((noreturn))
#else
#define NO_RETURN
#endif

#endif
