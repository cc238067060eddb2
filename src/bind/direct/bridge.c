// Hands the direct calls to Lua, with the calls by which it reads an answer.
#include "bind/direct/bridge.h"

#include "bind/classes.h"
#include "bind/shots/shots.h"

// Both give 0 for an old ticket, so that Lua never takes another call's value for a place in a table.
static double read_number(void *memory, int ticket, int place) {
  const Answer *answer = memory;
  return answer->ticket == ticket ? answer->numbers[place] : 0;
}

static int read_integer(void *memory, int ticket, int place) {
  const Answer *answer = memory;
  return answer->ticket == ticket ? answer->integers[place] : 0;
}

// 1 if no other call has written the answer since the ticket was issued, and no body has left its anchor.
static int answer_stands(void *memory, int ticket) {
  const Answer *answer = memory;
  return answer->ticket == ticket && answer->releases_then == *answer->releases;
}

// The table of exports is on top of the stack.
void export_call(lua_State *L, const char *name, const char *type, AnyFunction function) {
  lua_createtable(L, 0, 2);
  lua_pushstring(L, type);
  lua_setfield(L, -2, "type");
  *(AnyFunction *)lua_newuserdata(L, sizeof function) = function;
  lua_setfield(L, -2, "address");
  lua_setfield(L, -2, name);
}

void export_constant(lua_State *L, const char *name, int value) {
  lua_pushinteger(L, value);
  lua_setfield(L, -2, name);
}

// Returns the calls and constants by their C names, a new answer, and the metatables by class.
static int open_direct_calls(lua_State *L) {
  lua_newtable(L);
  EXPORT_CALL(L, double, read_number, (void *, int, int));
  EXPORT_CALL(L, int, read_integer, (void *, int, int));
  EXPORT_CALL(L, int, answer_stands, (void *, int));
  export_body_calls(L);
  export_hit_calls(L);
  export_query_calls(L);
  export_shots_calls(L);

  Answer *answer = memset(lua_newuserdata(L, sizeof *answer), 0, sizeof *answer);
  answer->releases = &bare_world(L)->releases;
  // Lua keeps only a pointer to it, so it must last as long as the state.
  lua_pushvalue(L, -1);
  lua_pushboolean(L, true);
  lua_rawset(L, LUA_REGISTRYINDEX);
  push_upvalue(L, UP_METATABLES);
  return 3;
}

// Returns the anchor of a world, or of that of a body or shots, its table of layers and the world's key. Nothing for
// any other value, which the ordinary method is left to refuse.
static int direct_anchor(lua_State *L) {
  void *world_handle = test_handle(L, 1, world_type()), *body_handle = test_handle(L, 1, body_type());
  Body *body = body_handle ? direct_body(body_handle) : NULL;
  World *world = world_handle ? direct_world(world_handle) : NULL;
  const ShotsHandle *shots_handle = test_handle(L, 1, shots_type());
  if (body) world = body_world(body);
  if (shots_handle) world = shots_handle->shots.world;
  if (!world) return 0;
  lua_rawgeti(L, push_anchor(L, 1), ANCHOR_LAYERS);
  lua_pushnumber(L, direct_world_key(world));
  return 3;
}

// For a body that has just moved. If a finalizer has removed it since, that has done the work.
static int direct_take_released(lua_State *L) {
  void *self = test_handle(L, 1, body_type());
  Body *body = self ? direct_body(self) : NULL;
  if (body) take_released(L, body_world(body), 1);
  return 0;
}

// Being called is all its work: LuaJIT cannot compile through a call of a lua_CFunction.
static int direct_end_trace(lua_State *L) {
  (void)L;
  return 0;
}

const luaL_Reg *direct_functions(void) {
  static const luaL_Reg functions[] = {
      {"directCalls", open_direct_calls},
      {"anchor", direct_anchor},
      {"endTrace", direct_end_trace},
      {"takeReleased", direct_take_released},
      {NULL, NULL},
  };
  return functions;
}
