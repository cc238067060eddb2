#ifndef THUD_BIND_TILEMAP_TILEMAP_H
#define THUD_BIND_TILEMAP_TILEMAP_H

#include "bind/tools/handle.h"
#include "world/tilemap.h"

// A removed one too.
PRIVATE TileMap *check_any_tilemap(lua_State *L, Field field);

#endif
