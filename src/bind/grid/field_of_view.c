// grid:fieldOfView.
#include "bind/classes.h"
#include "bind/grid/grid.h"
#include "bind/tools/results.h"
#include "sight/sight.h"

enum { FIELD_OF_VIEW_OUT = 5 };

static int sight_field_of_view(lua_State *L) {
  make_out_list(L, FIELD_OF_VIEW_OUT);
  Grid *grid = check_grid(L, SELF);
  Place from = check_place(L, grid, 2, "col", "row");
  double radius = check_between(L, ARG(4, "radius"), 0, MOST_SIZE, "a number of cells from 0 to 2e8");
  const PlaceList *cells = grid_field_of_view(grid, from, radius);
  check_status(L, grid->agent.status);
  check_allocated(L, cells != NULL);
  for (size_t i = 0; i < cells->count; i++) {
    push_place(L, cells->items[i]);
    set_list_pair(L, FIELD_OF_VIEW_OUT, i);
  }
  return return_list(L, FIELD_OF_VIEW_OUT, 2 * cells->count, cells->count);
}

const luaL_Reg *grid_sight_methods(void) {
  static const luaL_Reg methods[] = {{"fieldOfView", sight_field_of_view}, {NULL, NULL}};
  return methods;
}
