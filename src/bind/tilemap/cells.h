// Reads the `rows` or `cells` of world:addTilemap, whose options are argument 2.
#ifndef THUD_BIND_TILEMAP_CELLS_H
#define THUD_BIND_TILEMAP_CELLS_H

#include "bind/tilemap/ids.h"
#include "bind/tilemap/palette.h"
#include "world/tilemap.h"

enum { MAP_OPTIONS = 2 };

typedef struct CellSource {
  int list; // on the stack
  bool by_rows;
  TileKeys keys;
  int32_t columns, rows;
} CellSource;

// Pushes an option, which is nil when not given.
PRIVATE Field push_map_option(lua_State *L, const char *name);

// Both may run finalizers.
PRIVATE CellSource push_cell_source(lua_State *L);
PRIVATE void read_cells(lua_State *L, const CellSource *source, Palette palette, TileMap *map);

#endif
