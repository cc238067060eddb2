// The userdata of a grid, and the argument checks that its methods and those of its fields share.
#ifndef THUD_BIND_GRID_GRID_H
#define THUD_BIND_GRID_GRID_H

#include "bind/tools/handle.h"
#include "nav/grid.h"

typedef struct GridHandle {
  const HandleType *type;
  bool alive;
  Grid grid;
} GridHandle;

// The user value of a grid is a table of these.
enum { GRID_WORLD = 1, GRID_AGENT };

PRIVATE const HandleType *grid_type(void);

// Both clear the last call's failure. A finalizer may free a grid, so ask again after one could have run.
PRIVATE Grid *check_grid(lua_State *L, Field field);
PRIVATE Grid *check_grid_alive(lua_State *L, GridHandle *handle);

// A col and a row that lie in the grid.
PRIVATE Place check_place(lua_State *L, const Grid *grid, int index, const char *col_name, const char *row_name);
PRIVATE Vec check_point_in_grid(lua_State *L, const Grid *grid, int index, const char *x_name, const char *y_name);

static inline int push_place(lua_State *L, Place place) {
  lua_pushinteger(L, place.col + 1);
  lua_pushinteger(L, place.row + 1);
  return 2;
}

#endif
