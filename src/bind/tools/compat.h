// Includes Lua's headers, and evens out the differences between Lua 5.1 to 5.5 and LuaJIT.
#ifndef THUD_BIND_TOOLS_COMPAT_H
#define THUD_BIND_TOOLS_COMPAT_H

#include <lauxlib.h>
#include <lua.h>

#if LUA_VERSION_NUM == 501
#define lua_rawlen lua_objlen
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#endif

// Reads an item of a table that has no metatable. From Lua 5.3 on lua_geti is the faster call, since only it looks in
// the array part without a further call.
#if LUA_VERSION_NUM >= 503
#define lua_plaingeti lua_geti
#else
#define lua_plaingeti lua_rawgeti
#endif

// A call into a shared library goes through a stub of the linker's (the PLT). Hot methods make these calls often
// enough to gain from skipping it.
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
#if LUA_VERSION_NUM >= 504
WITHOUT_STUB(lua_isinteger);
WITHOUT_STUB(lua_getiuservalue);
#endif
#endif

#ifdef __GNUC__
#define NO_RETURN __attribute__((noreturn))
#else
#define NO_RETURN
#endif

#endif
