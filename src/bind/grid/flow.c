// Flow fields. A field's cells are part of its userdata, and its user value is a table that holds its grid.
#include "nav/flow.h"
#include "bind/classes.h"
#include "bind/grid/grid.h"

typedef struct FlowHandle {
  const HandleType *type;
  GridHandle *grid;
  FlowField field; // its cells follow
} FlowHandle;

static const HandleType *flow_type(void) {
  static const HandleType type = {"flow field"};
  return &type;
}

static int grid_new_flow_field(lua_State *L) {
  Grid *grid = check_grid(L, SELF);
  Place goal = check_place(L, grid, 2, "col", "row");
  lua_createtable(L, 1, 0);
  lua_pushvalue(L, 1);
  lua_rawseti(L, -2, 1);
  FlowHandle *handle = push_handle(L, flow_type(), "FlowField", offsetof(FlowHandle, field) + flow_bytes(grid));
  handle->grid = CONTAINER(GridHandle, grid, grid);
  flow_init(&handle->field, grid, goal);
  lua_insert(L, -2);
  lua_setuservalue(L, -2);
  return 1;
}

static FlowHandle *check_flow_field(lua_State *L) {
  FlowHandle *handle = test_handle(L, 1, flow_type());
  if (!handle) refuse_field(L, SELF, "a flow field");
  check_grid_alive(L, handle->grid);
  return handle;
}

// Brings the field up to date, and returns the index of the cell that is asked about.
static uint32_t check_flow_cell(lua_State *L, FlowHandle *handle) {
  Grid *grid = &handle->grid->grid;
  Place place = check_place(L, grid, 2, "col", "row");
  check_status(L, flow_refresh(&handle->field, grid));
  return grid_index(grid, place);
}

static int field_next(lua_State *L) {
  FlowHandle *handle = check_flow_field(L);
  uint32_t index = check_flow_cell(L, handle);
  uint32_t next = handle->field.next[index];
  if (next != FLOW_NOWHERE && next != index) return push_place(L, grid_place(&handle->grid->grid, next));
  lua_pushnil(L);
  return 1;
}

static int field_cost(lua_State *L) {
  FlowHandle *handle = check_flow_field(L);
  uint32_t index = check_flow_cell(L, handle);
  if (handle->field.next[index] == FLOW_NOWHERE) {
    lua_pushnil(L);
  } else {
    push_number(L, handle->field.costs[index]);
  }
  return 1;
}

static int field_set_goal(lua_State *L) {
  FlowHandle *handle = check_flow_field(L);
  flow_set_goal(&handle->field, check_place(L, &handle->grid->grid, 2, "col", "row"));
  return 0;
}

static int field_get_goal(lua_State *L) { return push_place(L, check_flow_field(L)->field.goal); }

static int field_to_string(lua_State *L) {
  lua_pushfstring(L, "thud.FlowField: %p", lua_touserdata(L, 1));
  return 1;
}

const luaL_Reg *flow_methods(void) {
  static const luaL_Reg methods[] = {
      {"next", field_next},
      {"cost", field_cost},
      {"setGoal", field_set_goal},
      {"getGoal", field_get_goal},
      {"__tostring", field_to_string},
      {NULL, NULL},
  };
  return methods;
}

const luaL_Reg *grid_flow_methods(void) {
  static const luaL_Reg methods[] = {{"newFlowField", grid_new_flow_field}, {NULL, NULL}};
  return methods;
}
