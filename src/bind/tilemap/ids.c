// Finds the key of `tiles` that an id stands for, whether either is a number or a numeral.
#include "bind/tilemap/ids.h"

// Enough for any gid of Tiled's, and few enough for a double to hold exactly.
enum { MOST_DIGITS = 15 };

static bool read_numeral(lua_State *L, int index, double *value) {
  if (lua_type(L, index) != LUA_TSTRING) return false;
  size_t size = 0;
  const char *text = lua_tolstring(L, index, &size);
  size_t first = text[0] == '-';
  if (size == first || size - first > MOST_DIGITS) return false;
  double number = 0;
  for (size_t at = first; at < size; at++) {
    if (text[at] < '0' || text[at] > '9') return false;
    number = number * 10 + (text[at] - '0');
  }
  *value = first ? 0 - number : number;
  return true;
}

TileKeys survey_tile_keys(lua_State *L, int table) {
  TileKeys keys = {0};
  if (!lua_istable(L, table)) return keys;
  keys.table = table;
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
    double value = 0;
    if (lua_type(L, -2) == LUA_TNUMBER) {
      keys.has_numbers = true;
    } else if (read_numeral(L, -2, &value)) {
      keys.has_numerals = true;
    } else {
      keys.has_other_strings = true;
    }
  }
  return keys;
}

// Whether `tiles` has the value on top of the stack as a key.
static bool is_listed_tile(lua_State *L, const TileKeys *keys) {
  if (keys->table == 0) return false;
  lua_pushvalue(L, -1);
  lua_rawget(L, keys->table);
  bool listed = !lua_isnil(L, -1);
  lua_pop(L, 1);
  return listed;
}

bool is_tile_key(lua_State *L, const TileKeys *keys, char byte) {
  lua_pushlstring(L, &byte, 1);
  bool listed = is_listed_tile(L, keys);
  lua_pop(L, 1);
  return listed;
}

static bool fits_int(double value) { return fabs(value) <= INT32_MAX && value == floor(value); }

// Pushes the number for a numeral, or the numeral for a number, unless `tiles` has no key of that sort.
static bool push_other_spelling(lua_State *L, const TileKeys *keys) {
  double value = 0;
  if (keys->has_numbers && read_numeral(L, -1, &value)) {
    // Where Lua has integers, `map:get` should give 7 and not 7.0. lua_Integer may have only 32 bits.
    if (fits_int(value) || sizeof(lua_Integer) >= sizeof(int64_t)) {
      lua_pushinteger(L, (lua_Integer)value);
    } else {
      lua_pushnumber(L, value);
    }
    return true;
  }
  if (!keys->has_numerals || lua_type(L, -1) != LUA_TNUMBER || !fits_int(lua_tonumber(L, -1))) return false;
  lua_pushfstring(L, "%d", (int)lua_tonumber(L, -1));
  return true;
}

void respell_id(lua_State *L, const TileKeys *keys) {
  if (is_listed_tile(L, keys) || !push_other_spelling(L, keys)) return;
  // With numbered tiles, a "0" that is not listed becomes 0 too, as it would be in a list of numbers.
  if (is_listed_tile(L, keys) || tiles_are_numbered(keys)) {
    lua_replace(L, -2);
  } else {
    lua_pop(L, 1);
  }
}
