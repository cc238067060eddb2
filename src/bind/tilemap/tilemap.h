// The userdata of a tile map.
#ifndef THUD_BIND_TILEMAP_TILEMAP_H
#define THUD_BIND_TILEMAP_TILEMAP_H

#include "bind/tools/handle.h"
#include "world/tilemap.h"

// The map lives in its handle, so the collector sees its size, and a removed one can still be read.
typedef struct TileMapHandle {
  BodyHandle body;
  TileMap map; // its kinds and cells follow
} TileMapHandle;

// Accepts a tile map that has been removed too.
PRIVATE TileMap *check_any_tilemap(lua_State *L, Field field);

#endif
