// Makes clean rows from text as it comes out of a file or a long string: cut at any kind of line break, and without
// byte order marks or blank lines at either end.
#ifndef THUD_BIND_TILEMAP_LINES_H
#define THUD_BIND_TILEMAP_LINES_H

#include "bind/tilemap/ids.h"

// A well-formed UTF-8 sequence is one character, and so is any other byte.
static inline size_t character_length(const unsigned char *text, size_t left) {
  size_t length = text[0] < 0xC2 || text[0] > 0xF4 ? 1 : text[0] < 0xE0 ? 2 : text[0] < 0xF0 ? 3 : 4;
  for (size_t i = 1; i < length; i++) {
    if (i >= left || (text[i] & 0xC0) != 0x80) return 1;
  }
  return length;
}

static inline size_t count_characters(const char *text, size_t size) {
  size_t count = 0;
  for (size_t at = 0; at < size; at += character_length((const unsigned char *)text + at, size - at)) count++;
  return count;
}

// Pushes a new list of rows for the `rows` option, which is a string or a list. Lines of numbers with commas between
// them become lists of ids. A row that is a list already is passed on as it is. May run finalizers.
PRIVATE Field push_clean_rows(lua_State *L, Field rows, const TileKeys *keys);

#endif
