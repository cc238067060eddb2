// Matches the ids in a tile map's rows to the keys of its `tiles`. Text has only strings, so "7" must find tiles[7].
#ifndef THUD_BIND_TILEMAP_IDS_H
#define THUD_BIND_TILEMAP_IDS_H

#include "bind/tools/check.h"

// What sorts of key the `tiles` option has. A numeral is a string that spells a whole number, such as "7" or "-1".
typedef struct TileKeys {
  int table; // on the stack; 0 if the option is not a table
  bool has_numbers, has_numerals, has_other_strings;
} TileKeys;

PRIVATE TileKeys survey_tile_keys(lua_State *L, int table);

// Whether every tile is known by a number, so that no character but a digit can be an id.
static inline bool tiles_are_numbered(const TileKeys *keys) {
  return keys->has_numbers && !keys->has_numerals && !keys->has_other_strings;
}

// Whether `tiles` has this one byte as a key. May run finalizers.
PRIVATE bool is_tile_key(lua_State *L, const TileKeys *keys, char byte);

// A quick test that spares most ids the call below.
static inline bool may_need_respelling(const TileKeys *keys, int type) {
  return type == LUA_TNUMBER ? keys->has_numerals : type == LUA_TSTRING && keys->has_numbers;
}

// Turns the id on top of the stack from a numeral into a number, or back, if that is how `tiles` has it. May run
// finalizers.
PRIVATE void respell_id(lua_State *L, const TileKeys *keys);

#endif
