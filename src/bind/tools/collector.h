// Lua's collector does not see the memory that the core allocates, so it is told.
#ifndef THUD_BIND_TOOLS_COLLECTOR_H
#define THUD_BIND_TOOLS_COLLECTOR_H

#include "bind/tools/upvalues.h"

// Tells the collector of the native memory that worlds have taken since last time, so that dropped ones do not pile
// up. Call it after making something new. It may run finalizers.
PRIVATE void pace_collector(lua_State *L);
// Pushes the function that belongs in UP_STEP_COLLECTOR.
PRIVATE void push_collector_step(lua_State *L);

#endif
