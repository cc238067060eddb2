// Finds a new tile map's size, and reads its cells from strings or from lists of ids.
#include "bind/tilemap/cells.h"

#include "bind/tilemap/lines.h"

Field push_map_option(lua_State *L, const char *name) {
  lua_pushstring(L, name);
  lua_rawget(L, MAP_OPTIONS);
  return top_field(L, MAP_OPTIONS, name);
}

// Pushes a row, counted from 1, and returns how many cells it has.
static size_t push_row(lua_State *L, const CellSource *source, int32_t row) {
  lua_rawgeti(L, source->list, row);
  if (lua_istable(L, -1)) return lua_rawlen(L, -1);
  size_t size = 0;
  const char *text = lua_tolstring(L, -1, &size);
  return count_characters(text, size);
}

CellSource push_cell_source(lua_State *L) {
  Field rows = push_map_option(L, "rows");
  Field cells = push_map_option(L, "cells");
  Field columns = push_map_option(L, "columns");
  bool by_rows = lua_isnil(L, cells.index);
  if (by_rows == lua_isnil(L, rows.index)) refuse_argument(L, MAP_OPTIONS, "give either rows, or columns and cells");
  TileKeys keys = survey_tile_keys(L, push_map_option(L, "tiles").index);
  Field list = by_rows ? push_clean_rows(L, rows, &keys) : cells;
  check_table(L, list);
  CellSource source = {.list = list.index, .by_rows = by_rows, .keys = keys};

  size_t length = lua_rawlen(L, list.index);
  size_t width = by_rows && length > 0 && lua_isnil(L, columns.index) ? push_row(L, &source, 1) : 0;
  if (!by_rows || !lua_isnil(L, columns.index)) width = (size_t)check_whole(L, columns, 1, TILEMAP_MAX_CELLS);
  if (length == 0 || width == 0) refuse_argument(L, MAP_OPTIONS, "%s must hold at least one cell", list.name);
  if (!by_rows && length % width != 0) {
    refuse_argument(L, MAP_OPTIONS, "cells holds %d ids, which do not fill rows of %d columns", (int)length,
                    (int)width);
  }
  size_t height = by_rows ? length : length / width;
  if ((double)width * (double)height > TILEMAP_MAX_CELLS) {
    refuse_argument(L, MAP_OPTIONS, "%s holds more than a tile map's %d cells", list.name, (int)TILEMAP_MAX_CELLS);
  }
  source.columns = (int32_t)width;
  source.rows = (int32_t)height;
  return source;
}

static void read_ids(lua_State *L, const TileKeys *keys, int list, int32_t count, Palette palette, uint16_t *cells) {
  Field id = {lua_gettop(L) + 1, MAP_OPTIONS, "each id in the cells or rows"};
  for (int32_t i = 0; i < count; i++) {
    lua_rawgeti(L, list, i + 1);
    if (may_need_respelling(keys, lua_type(L, -1))) respell_id(L, keys);
    cells[i] = (uint16_t)palette_index(L, palette, id);
    lua_pop(L, 1);
  }
}

// `known` has the index of each byte that has been seen as a character of its own.
static void read_characters(lua_State *L, const TileKeys *keys, Palette palette, uint16_t known[256], uint16_t *cells) {
  size_t size = 0;
  const unsigned char *text = (const unsigned char *)lua_tolstring(L, -1, &size);
  for (size_t at = 0, length = 0; at < size; at += length) {
    length = character_length(text + at, size - at);
    uint16_t index = length == 1 ? known[text[at]] : 0;
    if (index == 0) {
      lua_pushlstring(L, (const char *)text + at, length);
      respell_id(L, keys);
      index = (uint16_t)palette_index(L, palette, top_field(L, MAP_OPTIONS, "rows"));
      lua_pop(L, 1);
      if (length == 1) known[text[at]] = index;
    }
    *cells++ = index;
  }
}

void read_cells(lua_State *L, const CellSource *source, Palette palette, TileMap *map) {
  if (!source->by_rows) {
    read_ids(L, &source->keys, source->list, map->columns * map->rows, palette, map->cells);
    return;
  }
  uint16_t known[256] = {0};
  for (int32_t row = 0; row < map->rows; row++) {
    size_t length = push_row(L, source, row + 1);
    if (length != (size_t)map->columns) {
      refuse_argument(L, MAP_OPTIONS, "rows must be equally long, but row %d has %d cells, not %d", (int)row + 1,
                      (int)length, (int)map->columns);
    }
    uint16_t *cells = map->cells + (size_t)row * length;
    if (lua_istable(L, -1)) {
      read_ids(L, &source->keys, lua_gettop(L), map->columns, palette, cells);
    } else {
      read_characters(L, &source->keys, palette, known, cells);
    }
    lua_pop(L, 1);
  }
}
