// A tile map's ids, and the palette indices that its cells hold in their place.
#ifndef THUD_BIND_TILEMAP_PALETTE_H
#define THUD_BIND_TILEMAP_PALETTE_H

#include "bind/tools/handle.h"
#include "world/tilemap.h"

// The palette and its table of indices by id, on the stack. The latter has how many there are under `true`.
typedef struct Palette {
  int entries, indices;
} Palette;

// With the palette on top of the stack.
PRIVATE Palette open_palette(lua_State *L);
PRIVATE Palette push_new_palette(lua_State *L, Vec map_size);

// The index of an id, which is added if it is new; 0 for nil and false. Runs no finalizer.
PRIVATE int palette_index(lua_State *L, Palette palette, Field id);

// For a map that is about to be added. The digests are in a value that this pushes.
PRIVATE void lend_id_digests(lua_State *L, Palette palette, TileMap *map);

#endif
