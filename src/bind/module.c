// Opens thud.core: `functions` for games, `methods` by class, to which the Lua modules add, and private functions.
#include "bind/classes.h"
#include "bind/tools/collector.h"
#include "bind/tools/handle.h"
#include "bind/tools/version.h"

// The upvalues are at the bottom of the stack, in order, while the module is made.
static void push_closure(lua_State *L, lua_CFunction function) {
  for (int upvalue = 1; upvalue <= UPVALUE_COUNT; upvalue++) lua_pushvalue(L, upvalue);
  lua_pushcclosure(L, function, UPVALUE_COUNT);
}

// Into the table on top of the stack, or for metamethods the one below it.
static void set_functions(lua_State *L, const luaL_Reg *functions) {
  for (; functions->name; functions++) {
    push_closure(L, functions->func);
    lua_setfield(L, strncmp(functions->name, "__", 2) == 0 ? -3 : -2, functions->name);
  }
}

// The table of all classes' methods is on top of the stack. `lists` ends with NULL.
static void add_class(lua_State *L, const char *name, const luaL_Reg *const *lists) {
  lua_newtable(L);
  lua_pushfstring(L, "thud.%s", name);
  lua_pushvalue(L, -1);
  lua_setfield(L, -3, "__name");
  lua_setfield(L, -2, "__metatable");
  lua_newtable(L);
  for (; *lists; lists++) set_functions(L, *lists);
  lua_pushvalue(L, -1);
  lua_setfield(L, -4, name);
  lua_setfield(L, -2, "__index");
  lua_setfield(L, UP_METATABLES, name);
}

#define ADD_CLASS(L, name, ...) add_class(L, name, (const luaL_Reg *const[]){__VA_ARGS__, NULL})

static int open_bare_world(lua_State *L) {
  push_world(L);
  return 1;
}

static void push_upvalues(lua_State *L) {
  static const char names[UPVALUE_COUNT - UP_DEFAULT_LAYER + 1][10] = {
      "default", "__index", "shot",     "left",     "right", "top", "bottom", "slide", "stop", "bounce",    "cross",
      "glide",   "push",    "other",    "data",     "layer", "col", "row",    "tile",  "side", "otherSide", "nx",
      "ny",      "overlap", "overlapX", "overlapY", "t",     "x",   "y",      "px",    "py",   "response"};
  lua_settop(L, 0);
  reserve_stack(L, 2 * UPVALUE_COUNT + LUA_MINSTACK);
  lua_newtable(L);
  lua_newtable(L);
  lua_createtable(L, 0, 1);
  lua_pushliteral(L, "k");
  lua_setfield(L, -2, "__mode");
  lua_setmetatable(L, UP_SPARE_HITS);
  lua_pushnil(L);
  push_collector_step(L);
  for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) lua_pushstring(L, names[i]);

  // The bare world needs a metatable before the functions that will use it can be made.
  lua_newtable(L);
  lua_pushcfunction(L, free_world);
  lua_setfield(L, -2, "__gc");
  lua_setfield(L, UP_METATABLES, "World");
  push_closure(L, open_bare_world);
  lua_call(L, 0, 1);
  lua_replace(L, UP_BARE_WORLD);
}

int luaopen_thud_core(lua_State *L);

int luaopen_thud_core(lua_State *L) {
  check_lua_version(L);
  push_upvalues(L);
  lua_newtable(L);
  set_functions(L, private_functions());
  set_functions(L, shots_functions());
  set_functions(L, dispatch_functions());
  set_functions(L, direct_functions());
  set_functions(L, step_functions());
  set_functions(L, walker_record_functions());
  set_functions(L, bump_functions());

  lua_newtable(L);
  set_functions(L, shape_functions());
  set_functions(L, pair_functions());
  set_functions(L, world_functions());
  lua_setfield(L, -2, "functions");

  lua_newtable(L);
  ADD_CLASS(L, "Shape", shape_methods());
  ADD_CLASS(L, "World", world_methods(), query_methods(), world_sight_methods(), world_tilemap_methods(),
            world_rule_methods(), world_snapshot_methods(), world_grid_methods(), world_shots_methods(),
            world_horde_methods());
  ADD_CLASS(L, "Body", body_methods(), mover_methods(), family_methods(), option_methods());
  ADD_CLASS(L, "Tilemap", body_methods(), mover_methods(), family_methods(), option_methods(), tilemap_methods(),
            tilemap_grid_methods());
  ADD_CLASS(L, "Rule", rule_methods());
  ADD_CLASS(L, "Snapshot", snapshot_methods());
  ADD_CLASS(L, "Grid", grid_methods(), path_methods(), grid_sight_methods(), grid_flow_methods());
  ADD_CLASS(L, "FlowField", flow_methods());
  ADD_CLASS(L, "WalkerRecord", walker_record_methods());
  ADD_CLASS(L, "Shots", shots_methods());
  lua_setfield(L, -2, "methods");
  return 1;
}
