// The methods that a tile map has beside those of a body.
#include "bind/tilemap/tilemap.h"
#include "bind/classes.h"
#include "bind/tools/collector.h"
#include "bind/tools/values.h"
#include "bind/tilemap/palette.h"

TileMap *check_any_tilemap(lua_State *L, Field field) {
  BodyHandle *handle = test_handle(L, field.index, body_type());
  if (!handle || !(handle->body->flags & BODY_TILES)) refuse_field(L, field, "a tile map");
  check_any_body(L, field);
  return &CONTAINER(TileMapHandle, body, handle)->map;
}

// The map's own `body` is gone once it has been released.
static const Body *body_of_map(const TileMap *map) { return CONTAINER(TileMapHandle, map, map)->body.body; }

// From 0.
static Vec check_cell(lua_State *L) {
  double col = check_whole(L, ARG(2, "col"), -INT32_MAX, INT32_MAX);
  return vec(col - 1, check_whole(L, ARG(3, "row"), -INT32_MAX, INT32_MAX) - 1.0);
}

static Vec check_cell_at(lua_State *L, const TileMap *map) {
  return cell_holding(check_point(L, 2, "x", "y"), body_position_at(L, 1, body_of_map(map)), map->tile);
}

static int index_in_cell(const TileMap *map, Vec cell) {
  if (cell.x < 0 || cell.y < 0 || cell.x >= map->columns || cell.y >= map->rows) return 0;
  return map->cells[(size_t)cell.y * (size_t)map->columns + (size_t)cell.x];
}

static void push_entry_value(lua_State *L, const TileMap *map, int index, int value) {
  push_body_shape(L, 1, body_of_map(map));
  if (index == 0) {
    lua_pushnil(L);
  } else {
    lua_rawgeti(L, -1, entry_index(index, value));
  }
  lua_replace(L, -2);
}

static int map_get(lua_State *L) {
  const TileMap *map = check_any_tilemap(L, SELF);
  push_entry_value(L, map, index_in_cell(map, check_cell(L)), ENTRY_ID);
  return 1;
}

static int map_tile_at(lua_State *L) {
  const TileMap *map = check_any_tilemap(L, SELF);
  int index = index_in_cell(map, check_cell_at(L, map));
  push_entry_value(L, map, index, ENTRY_ID);
  push_entry_value(L, map, (int)(tilemap_kind(map, index) - map->kinds), ENTRY_DATA);
  return 2;
}

static int map_set(lua_State *L) {
  TileMap *map = check_any_tilemap(L, SELF);
  World *world = body_world(check_body(L, SELF));
  check_changeable(L, world);
  int32_t col = check_whole(L, ARG(2, "col"), 1, map->columns);
  int32_t row = check_whole(L, ARG(3, "row"), 1, map->rows);
  lua_settop(L, 4);
  push_body_shape(L, 1, body_of_map(map));
  int index = palette_index(L, open_palette(L), ARG(4, "id"));
  check_allocated(L, tilemap_set_id_digest(map, index, name_digest(L, 4)) && tilemap_set(map, col - 1, row - 1, index));
  pace_collector(L);
  return 0;
}

static int map_get_size(lua_State *L) {
  const TileMap *map = check_any_tilemap(L, SELF);
  lua_pushinteger(L, map->columns);
  lua_pushinteger(L, map->rows);
  return 2;
}

static int map_cell_at(lua_State *L) {
  Vec cell = check_cell_at(L, check_any_tilemap(L, SELF));
  lua_pushinteger(L, (lua_Integer)cell.x + 1);
  lua_pushinteger(L, (lua_Integer)cell.y + 1);
  return 2;
}

static int map_get_cell_bounds(lua_State *L) {
  const TileMap *map = check_any_tilemap(L, SELF);
  Vec cell = check_cell(L);
  push_vec(L, vec_add(body_position_at(L, 1, body_of_map(map)), vec_times(cell, map->tile)));
  push_vec(L, map->tile);
  return 4;
}

const luaL_Reg *tilemap_methods(void) {
  static const luaL_Reg methods[] = {
      {"get", map_get},
      {"set", map_set},
      {"getSize", map_get_size},
      {"cellAt", map_cell_at},
      {"tileAt", map_tile_at},
      {"getCellBounds", map_get_cell_bounds},
      {NULL, NULL},
  };
  return methods;
}
