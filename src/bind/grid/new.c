// world:newGrid and map:newGrid.
#include "bind/classes.h"
#include "bind/tools/collector.h"
#include "bind/grid/grid.h"
#include "bind/tools/options.h"
#include "bind/tilemap/tilemap.h"

enum { GRID_OPTIONS = 2, NEW_GRID, NEW_GRID_VALUES };

// A step must be far longer than FLUSH to be told from none.
static double check_cell_size(lua_State *L, Field field) {
  return check_between(L, field, 0.001, MAX_COORDINATE, "a number from 0.001 to 1e8");
}

static void read_costs(lua_State *L, Field field, Naming *naming, GridSettings *settings) {
  check_table(L, field);
  for (lua_pushnil(L); lua_next(L, field.index); lua_pop(L, 1)) {
    int layer = check_layer(L, (Field){lua_gettop(L) - 1, field.argument, "each key of costs"}, naming);
    settings->costs[layer] = check_cost(L, top_field(L, field.argument, "each of costs"));
    settings->costed |= layer_bit(layer);
  }
}

// What was given of the grid's size; 0 for what was not.
typedef struct GivenSize {
  double cell;
  Vec cell_sides;
  int columns, rows;
} GivenSize;

static bool read_size_option(lua_State *L, Field field, GivenSize *size) {
  if (is_option(field, "cellSize")) {
    size->cell = check_cell_size(L, field);
  } else if (is_option(field, "cellWidth")) {
    size->cell_sides.x = check_cell_size(L, field);
  } else if (is_option(field, "cellHeight")) {
    size->cell_sides.y = check_cell_size(L, field);
  } else if (is_option(field, "columns")) {
    size->columns = check_whole(L, field, 1, GRID_MAX_CELLS);
  } else if (is_option(field, "rows")) {
    size->rows = check_whole(L, field, 1, GRID_MAX_CELLS);
  } else {
    return false;
  }
  return true;
}

static void read_grid_option(lua_State *L, Field field, Naming *naming, GridSettings *settings) {
  if (is_option(field, "x")) {
    settings->origin.x = check_coordinate(L, field);
  } else if (is_option(field, "y")) {
    settings->origin.y = check_coordinate(L, field);
  } else if (is_option(field, "diagonal")) {
    settings->diagonal = check_boolean(L, field);
  } else if (is_option(field, "costs")) {
    read_costs(L, field, naming, settings);
  } else if (is_option(field, "mask")) {
    settings->mask = check_kept_mask(L, field, naming);
    settings->fixed_only = false;
  } else if (is_option(field, "agent")) {
    settings->agent = check_shape(L, field);
    lua_pushvalue(L, field.index);
    lua_rawseti(L, NEW_GRID_VALUES, GRID_AGENT);
  } else {
    refuse_option(L, field.argument, field.name);
  }
}

static double first_given(double a, double b, double c) { return a != 0 ? a : b != 0 ? b : c; }

// Where the options leave something out, the grid has the map's tiles as its cells, and enough to cover it.
static void settle_grid_size(lua_State *L, GivenSize given, const TileMap *map, GridSettings *settings) {
  Vec tile = map ? map->tile : vec(0, 0);
  Vec cell =
      vec(first_given(given.cell_sides.x, given.cell, tile.x), first_given(given.cell_sides.y, given.cell, tile.y));
  if (cell.x == 0 || cell.y == 0)
    refuse_argument(L, GRID_OPTIONS, "cellSize, or cellWidth and cellHeight, must be given");
  Vec area = map ? map->area.shape.box.max : vec(0, 0);
  double columns = given.columns ? given.columns : ceil(area.x / cell.x - FLUSH);
  double rows = given.rows ? given.rows : ceil(area.y / cell.y - FLUSH);
  if (columns < 1 || rows < 1) refuse_argument(L, GRID_OPTIONS, "columns and rows must be given");
  if (columns * rows > GRID_MAX_CELLS) {
    refuse_argument(L, GRID_OPTIONS, "columns and rows make too many cells: a grid has at most %d",
                    (int)GRID_MAX_CELLS);
  }
  if (!vec_in_range(vec_add(settings->origin, vec(columns * cell.x, rows * cell.y)))) {
    refuse_argument(L, GRID_OPTIONS, "columns, rows and cellSize take the grid beyond 1e8");
  }
  settings->cell_size = cell;
  settings->columns = (int)columns;
  settings->rows = (int)rows;
}

// All that may run a finalizer, so it comes before any look at the world.
static GridHandle *push_empty_grid(lua_State *L) {
  lua_settop(L, GRID_OPTIONS);
  // Its finalizer cannot run while it is on the stack.
  GridHandle *handle = push_handle(L, grid_type(), "Grid", sizeof *handle);
  handle->alive = false;
  lua_createtable(L, GRID_AGENT, 0);
  lua_pushvalue(L, -1);
  lua_setuservalue(L, NEW_GRID);
  return handle;
}

static int make_grid(lua_State *L, GridHandle *handle, World *world, const TileMap *map) {
  Naming naming = {world, push_anchor(L, 1), 0};
  lua_rawgeti(L, naming.anchor, ANCHOR_WORLD);
  lua_rawseti(L, NEW_GRID_VALUES, GRID_WORLD);
  GridSettings settings = {.origin = map ? map->body->position : vec(0, 0), .mask = FULL_MASK, .fixed_only = true};
  GivenSize size = {0, {0, 0}, 0, 0};
  if (!map || !lua_isnil(L, GRID_OPTIONS)) {
    check_table(L, ARG(GRID_OPTIONS, "options"));
    for (lua_pushnil(L); lua_next(L, GRID_OPTIONS); lua_pop(L, 1)) {
      Field field = top_field(L, GRID_OPTIONS, check_option_name(L, GRID_OPTIONS));
      if (!read_size_option(L, field, &size)) read_grid_option(L, field, &naming, &settings);
    }
  }
  settle_grid_size(L, size, map, &settings);
  check_allocated(L, grid_init(&handle->grid, world, &settings));
  handle->alive = true;
  pace_collector(L);
  lua_settop(L, NEW_GRID);
  return 1;
}

static int world_new_grid(lua_State *L) {
  GridHandle *handle = push_empty_grid(L);
  return make_grid(L, handle, check_world(L, SELF), NULL);
}

static int map_new_grid(lua_State *L) {
  GridHandle *handle = push_empty_grid(L);
  const TileMap *map = check_any_tilemap(L, SELF);
  return make_grid(L, handle, body_world(check_body(L, SELF)), map);
}

const luaL_Reg *world_grid_methods(void) {
  static const luaL_Reg methods[] = {{"newGrid", world_new_grid}, {NULL, NULL}};
  return methods;
}

const luaL_Reg *tilemap_grid_methods(void) {
  static const luaL_Reg methods[] = {{"newGrid", map_new_grid}, {NULL, NULL}};
  return methods;
}
