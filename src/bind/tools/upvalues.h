// What every function of the binding has as upvalues, which are faster to reach than the registry and keep all state
// out of C.
//
// Making a table, string or userdata may run a finalizer, and that may use the same world. So a function either makes
// what it needs before it looks at the world, or afterwards checks the world's `version` and starts again.
#ifndef THUD_BIND_TOOLS_UPVALUES_H
#define THUD_BIND_TOOLS_UPVALUES_H

#include "base/private.h"
#include "bind/tools/compat.h"

typedef enum Upvalue {
  UP_METATABLES = 1, // by the name of the type
  UP_SPARE_HITS,     // by the list that they were taken from
  UP_BARE_WORLD,     // lends its memory to what needs no world
  UP_STEP_COLLECTOR,
  UP_DEFAULT_LAYER,
  UP_INDEX,
  UP_SHOT,                     // the key that only the hits of shots have
  UP_SIDES,                    // four names, in the order of Side
  UP_RESPONSES = UP_SIDES + 4, // six, in the order of Response
  UP_OTHER = UP_RESPONSES + 6, // the keys of a hit
  UP_DATA,
  UP_LAYER,
  UP_COL,
  UP_ROW,
  UP_TILE,
  UP_SIDE,
  UP_OTHER_SIDE,
  UP_NX,
  UP_NY,
  UP_OVERLAP,
  UP_OVERLAP_X,
  UP_OVERLAP_Y,
  UP_T,
  UP_X,
  UP_Y,
  UP_PX,
  UP_PY,
  UP_RESPONSE,
  UPVALUE_COUNT = UP_RESPONSE,
} Upvalue;

HOT void push_upvalue(lua_State *L, int upvalue) { lua_pushvalue(L, lua_upvalueindex(upvalue)); }

// Every userdata of ours starts with the address of its type, which is quicker to check than a metatable.
typedef struct HandleType {
  const char *name;
} HandleType;

HOT void *test_handle(lua_State *L, int index, const HandleType *type) {
  const HandleType *const *handle = lua_touserdata(L, index);
  return handle && lua_rawlen(L, index) >= sizeof(void *) && *handle == type ? (void *)handle : NULL;
}

// Pushes a userdata of that size, with its first field set and the metatable of that class.
PRIVATE void *push_handle(lua_State *L, const HandleType *type, const char *class_name, size_t size);

// Results are doubles, and never a negative zero.
HOT void push_number(lua_State *L, double value) { lua_pushnumber(L, value + 0.0); }

#endif
