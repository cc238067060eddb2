// Gives a tile map's ids their palette indices.
#include "bind/tilemap/palette.h"

#include "bind/tools/values.h"

Palette open_palette(lua_State *L) {
  int entries = lua_gettop(L);
  lua_rawgeti(L, entries, PALETTE_INDICES);
  return (Palette){entries, entries + 1};
}

Palette push_new_palette(lua_State *L, Vec map_size) {
  lua_createtable(L, 4 * ENTRY_SIZE, 0);
  shape_make_rect(push_shape_memory(L, (ShapeSize){1, 4}), (Box){{0, 0}, map_size});
  lua_rawseti(L, -2, PALETTE_SHAPE);
  lua_newtable(L);
  lua_rawseti(L, -2, PALETTE_INDICES);
  lua_newtable(L);
  lua_rawseti(L, -2, PALETTE_TILE_SHAPES);
  return open_palette(L);
}

static int palette_size(lua_State *L, Palette palette) {
  lua_pushboolean(L, true);
  lua_rawget(L, palette.indices);
  int size = (int)lua_tointeger(L, -1);
  lua_pop(L, 1);
  return size;
}

void lend_id_digests(lua_State *L, Palette palette, TileMap *map) {
  int count = palette_size(L, palette) + 1;
  uint64_t *digests = lua_newuserdata(L, (size_t)count * sizeof *digests);
  digests[0] = 0;
  for (int index = 1; index < count; index++) {
    lua_rawgeti(L, palette.entries, entry_index(index, ENTRY_ID));
    digests[index] = name_digest(L, -1);
    lua_pop(L, 1);
  }
  map->id_digests.items = digests;
  map->id_digests.count = (size_t)count;
}

static int next_palette_index(lua_State *L, Palette palette, int argument) {
  int index = palette_size(L, palette) + 1;
  if (index > TILEMAP_MAX_PALETTE)
    refuse_argument(L, argument, "a tile map holds at most %d different ids", (int)TILEMAP_MAX_PALETTE);
  lua_pushboolean(L, true);
  lua_pushinteger(L, index);
  lua_rawset(L, palette.indices);
  return index;
}

int palette_index(lua_State *L, Palette palette, Field id) {
  int type = lua_type(L, id.index);
  if (type != LUA_TSTRING && (type != LUA_TNUMBER || !isfinite(lua_tonumber(L, id.index)))) {
    if (!lua_toboolean(L, id.index)) return 0;
    refuse_field(L, id, "a string, a finite number, or false or nil for none");
  }
  lua_pushvalue(L, id.index);
  lua_rawget(L, palette.indices);
  int index = (int)lua_tointeger(L, -1);
  lua_pop(L, 1);
  if (index != 0) return index;

  index = next_palette_index(L, palette, id.argument);
  lua_pushvalue(L, id.index);
  lua_rawseti(L, palette.entries, entry_index(index, ENTRY_ID));
  lua_pushvalue(L, id.index);
  lua_pushinteger(L, index);
  lua_rawset(L, palette.indices);
  return index;
}
