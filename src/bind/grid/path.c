// grid:findPath and grid:findRoute.
#include "bind/classes.h"
#include "bind/grid/grid.h"
#include "bind/tools/options.h"
#include "bind/tools/results.h"
#include "nav/route.h"

enum { PATH_OPTIONS = 6, PATH_OUT };

static void read_ignored(lua_State *L, Field field, Grid *grid) {
  if (!lua_istable(L, field.index)) refuse_field(L, field, "a list of bodies");
  for (lua_pushnil(L); lua_next(L, field.index); lua_pop(L, 1)) {
    Body *body = check_body_in(L, top_field(L, field.argument, "each of ignore"), grid->agent.world);
    check_allocated(L, list_reserve(grid_memory(grid), &grid->ignored, 1));
    grid->ignored.items[grid->ignored.count++] = body;
  }
}

// The bodies to ignore are left in the grid.
static PathOptions read_path_options(lua_State *L, Grid *grid) {
  PathOptions options = {.max_cost = INFINITY};
  grid->ignored.count = 0;
  check_out(L, PATH_OUT);
  if (lua_isnil(L, PATH_OPTIONS)) return options;
  check_table(L, ARG(PATH_OPTIONS, "options"));
  for (lua_pushnil(L); lua_next(L, PATH_OPTIONS); lua_pop(L, 1)) {
    Field field = top_field(L, PATH_OPTIONS, check_option_name(L, PATH_OPTIONS));
    if (is_option(field, "nearest")) {
      options.nearest = check_boolean(L, field);
    } else if (is_option(field, "maxCost")) {
      options.max_cost = check_between(L, field, 0, 1e300, "a finite number, 0 or more");
    } else if (is_option(field, "ignore")) {
      read_ignored(L, field, grid);
    } else {
      refuse_option(L, PATH_OPTIONS, field.name);
    }
  }
  return options;
}

static int return_no_path(lua_State *L, SearchResult result) {
  lua_pushnil(L);
  lua_pushstring(L, result == SEARCH_TOO_FAR ? "too far" : "unreachable");
  return 2;
}

// False when a finalizer has searched this grid or freed it, and so the result is gone.
static bool ensure_path_list(lua_State *L, const Grid *grid, size_t length) {
  if (!lua_isnil(L, PATH_OUT)) return true;
  uint64_t search = grid->frontier.search;
  lua_createtable(L, (int)length, 0);
  lua_replace(L, PATH_OUT);
  return CONTAINER(GridHandle, grid, grid)->alive && search == grid->frontier.search;
}

// Pushes the two numbers of one point of the result.
typedef void PushPoint(lua_State *L, const Grid *grid, size_t index);

static void push_path_cell(lua_State *L, const Grid *grid, size_t index) {
  push_place(L, spot_owner(grid->path.items[index].spot));
}

static void push_waypoint(lua_State *L, const Grid *grid, size_t index) { push_vec(L, grid->route.items[index].point); }

// Ends a search that found this many points. `search_again` is called if a finalizer has overwritten them.
static int return_search(lua_State *L, Grid *grid, SearchResult result, size_t count, PushPoint *push_point,
                         lua_CFunction search_again) {
  grid_set_ignoring(grid, false);
  check_status(L, grid->agent.status);
  if (result != SEARCH_FOUND) return return_no_path(L, result);

  if (!ensure_path_list(L, grid, 2 * count)) return search_again(L);
  for (size_t i = 0; i < count; i++) {
    push_point(L, grid, i);
    set_list_pair(L, PATH_OUT, i);
  }
  shorten_list(L, PATH_OUT, 2 * count);
  push_number(L, grid->path_cost);
  return 2;
}

static int grid_find_path(lua_State *L) {
  Grid *grid = check_grid(L, SELF);
  Place start = check_place(L, grid, 2, "col1", "row1");
  Place goal = check_place(L, grid, 4, "col2", "row2");
  PathOptions options = read_path_options(L, grid);
  grid_set_ignoring(grid, true);
  SearchResult result = path_find(grid, spot_of_place(start), spot_of_place(goal), options);
  return return_search(L, grid, result, grid->path.count, push_path_cell, grid_find_path);
}

static int grid_find_route(lua_State *L) {
  Grid *grid = check_grid(L, SELF);
  Vec from = check_point_in_grid(L, grid, 2, "x1", "y1");
  Vec to = check_point_in_grid(L, grid, 4, "x2", "y2");
  PathOptions options = read_path_options(L, grid);
  grid_set_ignoring(grid, true);
  SearchResult result = route_find(grid, from, to, options);
  return return_search(L, grid, result, grid->route.count, push_waypoint, grid_find_route);
}

const luaL_Reg *path_methods(void) {
  static const luaL_Reg methods[] = {{"findPath", grid_find_path}, {"findRoute", grid_find_route}, {NULL, NULL}};
  return methods;
}
