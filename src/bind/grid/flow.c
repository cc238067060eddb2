// Flow fields, and `world:chase`. A field's user value is a table that holds its grid.
#include "bind/classes.h"
#include "bind/grid/grid.h"
#include "bind/tools/collector.h"
#include "bind/tools/layers.h"
#include "horde/chase.h"
#include "nav/steer.h"

// `direction` cannot know how far its caller goes in a frame, and takes it to be this share of a cell.
#define USUAL_TRAVEL 0.25

typedef struct FlowHandle {
  const HandleType *type;
  bool alive;
  FlowField field;
  Crowd crowd; // the memory of those that chase by it
} FlowHandle;

static const HandleType *flow_type(void) {
  static const HandleType type = {"flow field"};
  return &type;
}

static FlowGoal check_goal_cell(lua_State *L, const Grid *grid) {
  return (FlowGoal){grid_center(grid, check_place(L, grid, 2, "col", "row")), true};
}

static int grid_new_flow_field(lua_State *L) {
  Grid *grid = check_grid(L, SELF);
  FlowGoal goal = check_goal_cell(L, grid);
  pace_collector(L);
  lua_createtable(L, 1, 0);
  lua_pushvalue(L, 1);
  lua_rawseti(L, -2, 1);
  FlowHandle *handle = push_handle(L, flow_type(), "FlowField", sizeof *handle);
  *handle = (FlowHandle){.type = handle->type};
  flow_init(&handle->field, check_grid(L, SELF), goal);
  handle->alive = true;
  lua_insert(L, -2);
  lua_setuservalue(L, -2);
  return 1;
}

static FlowField *check_flow_field(lua_State *L, Field argument) {
  FlowHandle *handle = test_handle(L, argument.index, flow_type());
  if (!handle) refuse_field(L, argument, "a flow field");
  check_grid_alive(L, CONTAINER(GridHandle, grid, handle->field.grid));
  if (!handle->alive) raise_error(L, "the flow field has been collected, and cannot be used from a finalizer");
  return &handle->field;
}

static int return_nil(lua_State *L) {
  lua_pushnil(L);
  return 1;
}

// Reads the cell that is asked about. False where the goal cannot be reached.
static bool check_flow_step(lua_State *L, Place *place, FlowStep *step) {
  FlowField *field = check_flow_field(L, SELF);
  *place = check_place(L, field->grid, 2, "col", "row");
  bool reaches = flow_step(field, *place, step);
  check_status(L, field->grid->agent.status);
  return reaches;
}

static int field_next(lua_State *L) {
  Place place;
  FlowStep step;
  return check_flow_step(L, &place, &step) && !place_equal(step.next, place) ? push_place(L, step.next) : return_nil(L);
}

static int field_cost(lua_State *L) {
  Place place;
  FlowStep step;
  if (!check_flow_step(L, &place, &step)) return return_nil(L);
  push_number(L, step.cost);
  return 1;
}

static int field_direction(lua_State *L) {
  FlowField *field = check_flow_field(L, SELF);
  Vec cell = field->grid->settings.cell_size;
  Bearing bearing = {.center = check_point(L, 2, "x", "y"), .travel = USUAL_TRAVEL * lesser(cell.x, cell.y)};
  flow_prepare_steering(field);
  flow_steer(field, &bearing, 1);
  check_status(L, field->grid->agent.status);
  if (!bearing.reaches) return return_nil(L);
  return push_vec(L, vec_length(bearing.way) > ROUNDING_ERROR ? vec_unit(bearing.way) : vec(0, 0));
}

static int field_set_goal(lua_State *L) {
  FlowField *field = check_flow_field(L, SELF);
  flow_set_goal(field, check_goal_cell(L, field->grid));
  return 0;
}

static int field_get_goal(lua_State *L) {
  FlowField *field = check_flow_field(L, SELF);
  Place cell = flow_goal_cell(field);
  check_status(L, field->grid->agent.status);
  return push_place(L, cell);
}

static int field_set_target(lua_State *L) {
  FlowField *field = check_flow_field(L, SELF);
  flow_set_goal(field, (FlowGoal){check_point_in_grid(L, field->grid, 2, "x", "y"), false});
  return 0;
}

static int field_get_target(lua_State *L) { return push_vec(L, check_flow_field(L, SELF)->goal.point); }

static int field_to_string(lua_State *L) {
  lua_pushfstring(L, "thud.FlowField: %p", lua_touserdata(L, 1));
  return 1;
}

static int field_collect(lua_State *L) {
  FlowHandle *handle = test_handle(L, 1, flow_type());
  if (!handle || !handle->alive) return 0;
  handle->alive = false;
  crowd_free(&handle->crowd, grid_memory(handle->field.grid));
  flow_free(&handle->field);
  return 0;
}

static int world_chase_field(lua_State *L) {
  World *world = check_world(L, SELF);
  check_changeable(L, world);
  Mask mask = check_mask(L, 2, world);
  FlowField *field = check_flow_field(L, ARG(3, "field"));
  if (field->grid->agent.world != world) refuse_argument(L, 3, "field is a flow field of another world");
  double distance = check_between(L, ARG(4, "distance"), 0, MAX_COORDINATE, "a number from 0 to 1e8");
  size_t count = 0;
  check_status(L, world_chase(&CONTAINER(FlowHandle, field, field)->crowd, field, mask, distance, &count));
  lua_pushinteger(L, (lua_Integer)count);
  return 1;
}

const luaL_Reg *flow_methods(void) {
  static const luaL_Reg methods[] = {
      {"next", field_next},
      {"cost", field_cost},
      {"direction", field_direction},
      {"setGoal", field_set_goal},
      {"getGoal", field_get_goal},
      {"setTarget", field_set_target},
      {"getTarget", field_get_target},
      {"__tostring", field_to_string},
      {"__gc", field_collect},
      {NULL, NULL},
  };
  return methods;
}

const luaL_Reg *grid_flow_methods(void) {
  static const luaL_Reg methods[] = {{"newFlowField", grid_new_flow_field}, {NULL, NULL}};
  return methods;
}

const luaL_Reg *world_horde_methods(void) {
  static const luaL_Reg methods[] = {{"chase", world_chase_field}, {NULL, NULL}};
  return methods;
}
