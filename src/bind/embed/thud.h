// thud for a C host that links libthud.a.
#ifndef THUD_H
#define THUD_H

#ifdef __cplusplus
extern "C" {
#endif

struct lua_State;

// A lua_CFunction that returns the thud module, and lets `require` find "thud" and all its submodules with no files.
// Lua's standard libraries must be open. It may raise, so call it through lua_pcall or luaL_requiref.
int luaopen_thud(struct lua_State *L);

#ifdef __cplusplus
}
#endif

#endif
