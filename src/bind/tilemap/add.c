// world:addTilemap. All that makes Lua values comes first, and the world is looked at only after that.
#include "bind/classes.h"
#include "bind/tools/collector.h"
#include "bind/tilemap/tilemap.h"
#include "bind/tools/membership.h"
#include "bind/tools/options.h"
#include "bind/tilemap/cells.h"

static double check_tile_side(lua_State *L, const char *name) {
  Field side = push_map_option(L, name);
  if (lua_isnil(L, side.index)) {
    lua_pop(L, 1);
    side = push_map_option(L, "tileSize");
    if (lua_isnil(L, side.index)) refuse_argument(L, MAP_OPTIONS, "give either tileSize, or tileWidth and tileHeight");
  }
  double size = check_between(L, side, 1e-3, MAX_COORDINATE, "a number from 0.001 to 1e8");
  lua_pop(L, 1);
  return size;
}

static double check_map_coordinate(lua_State *L, const char *name) {
  Field field = push_map_option(L, name);
  double value = lua_isnil(L, field.index) ? 0 : check_coordinate(L, field);
  lua_pop(L, 1);
  return value;
}

// Gives the listed ids the first indices, and pushes their definitions in that order, followed by the default.
// Returns the index of the default.
static int push_definitions(lua_State *L, Palette palette) {
  lua_newtable(L);
  int definitions = lua_gettop(L);
  int count = 0;
  Field tiles = push_map_option(L, "tiles");
  if (!lua_isnil(L, tiles.index)) {
    check_table(L, tiles);
    // Those that are empty come first, which lets a scan pass them quickly.
    for (int solid = 0; solid < 2; solid++) {
      for (lua_pushnil(L); lua_next(L, tiles.index); lua_pop(L, 1)) {
        Field id = {lua_gettop(L) - 1, MAP_OPTIONS, "each key of tiles"};
        if (lua_isboolean(L, id.index)) refuse_field(L, id, "a string or a number");
        if (lua_toboolean(L, -1) != solid) continue;
        count = palette_index(L, palette, id);
        lua_pushvalue(L, -1);
        lua_rawseti(L, definitions, count);
      }
    }
  }
  push_map_option(L, "default");
  lua_rawseti(L, definitions, count + 1);
  lua_settop(L, definitions);
  return count + 1;
}

// The definition is on top of the stack.
static void read_kind(lua_State *L, Naming *naming, Palette palette, TileMap *map, int index) {
  TileKind *kind = &map->kinds[index];
  Field definition = top_field(L, MAP_OPTIONS, index == map->last_kind ? "default" : "each of tiles");
  if (!lua_toboolean(L, definition.index)) return;
  kind->shape = &map->cell.shape;
  if (lua_isboolean(L, definition.index)) return;
  if (!lua_istable(L, definition.index)) refuse_field(L, definition, "true, false or a table of options");

  for (lua_pushnil(L); lua_next(L, definition.index);) {
    Field field = top_field(L, MAP_OPTIONS, check_option_name(L, MAP_OPTIONS));
    unsigned own = strcmp(field.name, "data") == 0 ? OWN_DATA : read_surface_option(L, field, naming, &kind->surface);
    kind->own |= own;
    if (own == OWN_DATA || own == OWN_LAYER) {
      lua_rawseti(L, palette.entries, entry_index(index, own == OWN_DATA ? ENTRY_DATA : ENTRY_LAYER));
      continue;
    }
    if (own == 0) {
      if (strcmp(field.name, "shape") != 0)
        refuse_argument(L, MAP_OPTIONS, "unknown option '%s' of a tile", field.name);
      kind->shape = check_shape(L, field);
      lua_rawgeti(L, palette.entries, PALETTE_TILE_SHAPES);
      lua_pushvalue(L, field.index);
      lua_rawseti(L, -2, index);
    }
    lua_settop(L, field.index - 1);
  }
}

static bool is_layout_option(const char *name) {
  static const char names[][11] = {"x",     "y",       "tileSize", "tileWidth", "tileHeight", "rows",
                                   "cells", "columns", "tiles",    "default",   "outside",    "data"};
  for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
    if (strcmp(name, names[i]) == 0) return true;
  }
  return false;
}

static Options read_map_options(lua_State *L, Naming *naming) {
  Options options = naming->world->defaults;
  options.fixed = true;
  unsigned given = 0;
  for (lua_pushnil(L); lua_next(L, MAP_OPTIONS); lua_pop(L, 1)) {
    Field field = top_field(L, MAP_OPTIONS, check_option_name(L, MAP_OPTIONS));
    unsigned own = read_surface_option(L, field, naming, &options.surface);
    given |= own;
    if (strcmp(field.name, "fixed") == 0) {
      options.fixed = check_boolean(L, field);
    } else if (own == 0 && !is_layout_option(field.name)) {
      refuse_option(L, MAP_OPTIONS, field.name);
    }
  }
  if (!(given & OWN_LAYER)) options.surface.layer = (uint8_t)default_layer(L, naming);
  return options;
}

static int world_add_tilemap(lua_State *L) {
  check_world(L, SELF);
  check_table(L, ARG(MAP_OPTIONS, "options"));
  lua_settop(L, MAP_OPTIONS);
  reserve_stack(L, 2 * LUA_MINSTACK);
  NewBody body = {.flags = BODY_TILES};
  body.position.x = check_map_coordinate(L, "x");
  body.position.y = check_map_coordinate(L, "y");
  Vec tile = {check_tile_side(L, "tileWidth"), 0};
  tile.y = check_tile_side(L, "tileHeight");
  Field outside = push_map_option(L, "outside");
  bool solid_outside = !lua_isnil(L, outside.index) && check_boolean(L, outside);
  Field data = push_map_option(L, "data");
  body.data = lua_isnil(L, data.index) ? 0 : data.index;

  CellSource source = push_cell_source(L);
  Vec size = vec(source.columns * tile.x, source.rows * tile.y);
  if (!vec_in_range(vec_add(body.position, size)))
    refuse_argument(L, MAP_OPTIONS, "the tile map would reach beyond 1e8");
  Palette palette = push_new_palette(L, size);
  int last_kind = push_definitions(L, palette);
  int definitions = lua_gettop(L);
  size_t bytes = offsetof(TileMapHandle, map) + tilemap_bytes(source.columns, source.rows, last_kind);
  TileMap *map = &CONTAINER(TileMapHandle, body, push_body(L, "Tilemap", bytes))->map;
  tilemap_begin(map, source.columns, source.rows, tile, last_kind, solid_outside);
  body.handle = lua_gettop(L);
  body.shape = palette.entries;
  body.geometry = &map->area.shape;
  read_cells(L, &source, palette, map);
  lend_id_digests(L, palette, map);

  World *world = check_world(L, SELF);
  check_changeable(L, world);
  Naming naming = {world, push_anchor(L, 1), 0};
  Options options = read_map_options(L, &naming);
  for (int index = 1; index <= last_kind; index++) {
    lua_rawgeti(L, definitions, index);
    read_kind(L, &naming, palette, map, index);
    lua_pop(L, 1);
  }
  admit_body(L, naming.anchor, &body, &options);
  pace_collector(L);
  lua_pushvalue(L, body.handle);
  return 1;
}

const luaL_Reg *world_tilemap_methods(void) {
  static const luaL_Reg methods[] = {{"addTilemap", world_add_tilemap}, {NULL, NULL}};
  return methods;
}
