// A grid's methods, apart from its searches.
#include "bind/grid/grid.h"
#include "bind/classes.h"

const HandleType *grid_type(void) {
  static const HandleType type = {"grid"};
  return &type;
}

Grid *check_grid_alive(lua_State *L, GridHandle *handle) {
  if (!handle->alive) raise_error(L, "the grid has been collected, and cannot be used from a finalizer");
  if (handle_of_world(handle->grid.agent.world)->freed) refuse_freed_world(L);
  handle->grid.agent.status = STATUS_OK;
  return &handle->grid;
}

Grid *check_grid(lua_State *L, Field field) {
  GridHandle *handle = test_handle(L, field.index, grid_type());
  if (!handle) refuse_field(L, field, "a grid");
  return check_grid_alive(L, handle);
}

Place check_place(lua_State *L, const Grid *grid, int index, const char *col_name, const char *row_name) {
  int col = check_whole(L, ARG(index, col_name), -INT32_MAX, INT32_MAX);
  int row = check_whole(L, ARG(index + 1, row_name), -INT32_MAX, INT32_MAX);
  Place place = {col - 1, row - 1};
  if (grid_holds(grid, place)) return place;
  bool col_inside = grid_holds(grid, (Place){place.col, 0});
  refuse_argument(L, index + col_inside, "%s, %s is the cell %d, %d, outside the grid of %d columns and %d rows",
                  col_name, row_name, col, row, grid->settings.columns, grid->settings.rows);
}

Vec check_point_in_grid(lua_State *L, const Grid *grid, int index, const char *x_name, const char *y_name) {
  Vec point = check_point(L, index, x_name, y_name);
  if (grid_holds_point(grid, point)) return point;
  bool x_inside = grid_holds_point(grid, vec(point.x, grid->settings.origin.y));
  refuse_argument(L, index + x_inside, "%s, %s is the point %f, %f, outside the grid", x_name, y_name, point.x,
                  point.y);
}

static int grid_is_open(lua_State *L) {
  Grid *grid = check_grid(L, SELF);
  bool open = grid_cell(grid, check_place(L, grid, 2, "col", "row"))->open;
  check_status(L, grid->agent.status);
  lua_pushboolean(L, open);
  return 1;
}

static int grid_cell_at(lua_State *L) {
  const Grid *grid = check_grid(L, SELF);
  Vec cell = grid_cell_holding(grid, check_point(L, 2, "x", "y"));
  lua_pushinteger(L, (lua_Integer)cell.x + 1);
  lua_pushinteger(L, (lua_Integer)cell.y + 1);
  return 2;
}

static int grid_get_cell_center(lua_State *L) {
  const Grid *grid = check_grid(L, SELF);
  return push_vec(L, grid_center(grid, check_place(L, grid, 2, "col", "row")));
}

static int grid_get_cell_bounds(lua_State *L) {
  const Grid *grid = check_grid(L, SELF);
  Place place = check_place(L, grid, 2, "col", "row");
  push_vec(L, grid_from_cells(grid, place.col, place.row));
  push_vec(L, grid->settings.cell_size);
  return 4;
}

static int grid_get_size(lua_State *L) {
  const Grid *grid = check_grid(L, SELF);
  return push_place(L, (Place){grid->settings.columns - 1, grid->settings.rows - 1});
}

static int grid_get_world(lua_State *L) {
  check_grid(L, SELF);
  lua_getuservalue(L, 1);
  lua_rawgeti(L, -1, GRID_WORLD);
  return 1;
}

static int grid_to_string(lua_State *L) {
  lua_pushfstring(L, "thud.Grid: %p", lua_touserdata(L, 1));
  return 1;
}

static int grid_collect(lua_State *L) {
  GridHandle *handle = test_handle(L, 1, grid_type());
  if (!handle || !handle->alive) return 0;
  handle->alive = false;
  grid_free(&handle->grid);
  return 0;
}

const luaL_Reg *grid_methods(void) {
  static const luaL_Reg methods[] = {
      {"isOpen", grid_is_open},
      {"cellAt", grid_cell_at},
      {"getCellCenter", grid_get_cell_center},
      {"getCellBounds", grid_get_cell_bounds},
      {"getSize", grid_get_size},
      {"getWorld", grid_get_world},
      {"__tostring", grid_to_string},
      {"__gc", grid_collect},
      {NULL, NULL},
  };
  return methods;
}
