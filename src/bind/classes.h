// The functions of the module and the methods of its classes. Each list ends with a null entry.
#ifndef THUD_BIND_CLASSES_H
#define THUD_BIND_CLASSES_H

#include "bind/tools/upvalues.h"

PRIVATE const luaL_Reg *shape_functions(void);
PRIVATE const luaL_Reg *pair_functions(void);
PRIVATE const luaL_Reg *world_functions(void);
// For thud's own Lua modules, specs and benchmarks.
PRIVATE const luaL_Reg *private_functions(void);
PRIVATE const luaL_Reg *direct_functions(void);
PRIVATE const luaL_Reg *shots_functions(void);
PRIVATE const luaL_Reg *dispatch_functions(void);
PRIVATE const luaL_Reg *step_functions(void);
PRIVATE const luaL_Reg *walker_record_functions(void);
PRIVATE const luaL_Reg *walker_record_methods(void);
PRIVATE const luaL_Reg *bump_functions(void);

// A name that starts with two underscores goes into the metatable.
PRIVATE const luaL_Reg *shape_methods(void);
PRIVATE const luaL_Reg *world_methods(void);
PRIVATE const luaL_Reg *query_methods(void);
PRIVATE const luaL_Reg *world_sight_methods(void);
PRIVATE const luaL_Reg *body_methods(void);
PRIVATE const luaL_Reg *mover_methods(void);
PRIVATE const luaL_Reg *family_methods(void);
PRIVATE const luaL_Reg *option_methods(void);
PRIVATE const luaL_Reg *tilemap_methods(void);
PRIVATE const luaL_Reg *rule_methods(void);
PRIVATE const luaL_Reg *snapshot_methods(void);
PRIVATE const luaL_Reg *grid_methods(void);
PRIVATE const luaL_Reg *path_methods(void);
PRIVATE const luaL_Reg *grid_sight_methods(void);
PRIVATE const luaL_Reg *flow_methods(void);
PRIVATE const luaL_Reg *shots_methods(void);

// What a class adds to an earlier one, so that the earlier need not know of it.
PRIVATE const luaL_Reg *world_tilemap_methods(void);
PRIVATE const luaL_Reg *world_rule_methods(void);
PRIVATE const luaL_Reg *world_snapshot_methods(void);
PRIVATE const luaL_Reg *world_grid_methods(void);
PRIVATE const luaL_Reg *world_horde_methods(void);
PRIVATE const luaL_Reg *world_shots_methods(void);
PRIVATE const luaL_Reg *tilemap_grid_methods(void);
PRIVATE const luaL_Reg *grid_flow_methods(void);

#endif
