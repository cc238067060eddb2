// The functions of the module and the methods of its classes. Each list ends with a null entry.
#ifndef THUD_BIND_CLASSES_H
#define THUD_BIND_CLASSES_H

#include "bind/module.h"

PRIVATE const luaL_Reg *shape_functions(void);
PRIVATE const luaL_Reg *pair_functions(void);
PRIVATE const luaL_Reg *world_functions(void);
// For thud's own Lua modules, specs and benchmarks.
PRIVATE const luaL_Reg *private_functions(void);
PRIVATE const luaL_Reg *direct_functions(void);
PRIVATE const luaL_Reg *dispatch_functions(void);
PRIVATE const luaL_Reg *stride_functions(void);
PRIVATE const luaL_Reg *bump_functions(void);

// A name that starts with two underscores goes into the metatable.
PRIVATE const luaL_Reg *shape_methods(void);
PRIVATE const luaL_Reg *world_methods(void);
PRIVATE const luaL_Reg *query_methods(void);
PRIVATE const luaL_Reg *body_methods(void);
PRIVATE const luaL_Reg *mover_methods(void);
PRIVATE const luaL_Reg *tilemap_methods(void);
PRIVATE const luaL_Reg *rule_methods(void);
PRIVATE const luaL_Reg *grid_methods(void);
PRIVATE const luaL_Reg *path_methods(void);
PRIVATE const luaL_Reg *flow_methods(void);

PRIVATE int world_add_tilemap(lua_State *L);
PRIVATE int world_on(lua_State *L);
PRIVATE int world_new_grid(lua_State *L);
PRIVATE int map_new_grid(lua_State *L);
PRIVATE int grid_new_flow_field(lua_State *L);

#endif
