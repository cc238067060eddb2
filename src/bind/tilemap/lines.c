// Cuts a tile map's text into lines, and makes a list of rows from them.
#include "bind/tilemap/lines.h"

// Some Windows tools end a text file with this character.
#define END_OF_FILE_MARK '\032'

typedef struct Line {
  const char *start, *end;
} Line;

// The list that is being built. A control character that `tiles` has as a key is an id, and keeps no other meaning.
typedef struct RowList {
  Field given;
  const TileKeys *keys;
  bool breaks_at_lf, breaks_at_cr;
  int list; // on the stack
  int count;
  int count_before_blanks; // up to the last row that is not blank
  size_t first_width;      // in cells; 0 if the first row is CSV, where no row can be all spaces
} RowList;

static size_t line_size(Line line) { return (size_t)(line.end - line.start); }

static bool line_starts_with(Line line, const char *mark) {
  return line_size(line) >= strlen(mark) && memcmp(line.start, mark, strlen(mark)) == 0;
}

// By its byte order mark, and the zero byte in a first character that is ASCII.
static bool is_utf16(Line text) {
  bool is_marked = line_starts_with(text, "\xFF\xFE") || line_starts_with(text, "\xFE\xFF");
  return is_marked && line_size(text) > 3 && (text.start[2] == '\0' || text.start[3] == '\0');
}

static Line without_spaces(Line line) {
  while (line.start < line.end && (line.start[0] == ' ' || line.start[0] == '\t')) line.start++;
  while (line.start < line.end && (line.end[-1] == ' ' || line.end[-1] == '\t')) line.end--;
  return line;
}

static const char *find_separator(Line line) {
  while (line.start < line.end && line.start[0] != ',' && line.start[0] != ';') line.start++;
  return line.start;
}

// Pushes the list of ids in a line of CSV. A blank is an empty cell, but for one after the last separator: Tiled ends
// its lines with a comma.
static void push_separated_ids(lua_State *L, Line line) {
  lua_newtable(L);
  for (int count = 1;; count++) {
    const char *separator = find_separator(line);
    Line id = without_spaces((Line){line.start, separator});
    if (line_size(id) > 0) {
      lua_pushlstring(L, id.start, line_size(id));
      lua_rawseti(L, -2, count);
    } else if (separator < line.end) {
      lua_pushboolean(L, false);
      lua_rawseti(L, -2, count);
    }
    if (separator == line.end) return;
    line.start = separator + 1;
  }
}

// Takes the row from the top of the stack.
static void append_row(lua_State *L, RowList *rows, bool is_blank) {
  if (rows->count == INT32_MAX) refuse_argument(L, rows->given.argument, "rows has too many lines");
  lua_rawseti(L, rows->list, ++rows->count);
  if (!is_blank) rows->count_before_blanks = rows->count;
}

// The line is a part of the string on top of the stack.
static void add_line(lua_State *L, RowList *rows, Line line) {
  if (line_starts_with(line, "\xEF\xBB\xBF")) line.start += 3;
  size_t size = line_size(line);
  if (size == 0 && rows->count == 0) return;
  if (tiles_are_numbered(rows->keys) && find_separator(line) < line.end) {
    push_separated_ids(L, line);
    append_row(L, rows, false);
    return;
  }
  if (size == lua_rawlen(L, -1)) {
    lua_pushvalue(L, -1);
  } else {
    lua_pushlstring(L, line.start, size);
  }
  if (rows->count == 0) rows->first_width = count_characters(line.start, size);
  // Spaces are cells if there are as many as a row has. Otherwise they are stray, as before a long string's "]]".
  append_row(L, rows, size == 0 || (size != rows->first_width && line_size(without_spaces(line)) == 0));
}

static bool is_line_break(const RowList *rows, char byte) {
  return (byte == '\n' && rows->breaks_at_lf) || (byte == '\r' && rows->breaks_at_cr);
}

// Adds the lines of the string on top of the stack.
static void add_lines(lua_State *L, RowList *rows) {
  size_t size = 0;
  const char *start = lua_tolstring(L, -1, &size);
  Line text = {start, start + size};
  if (rows->count == 0 && is_utf16(text) && !is_tile_key(L, rows->keys, '\0'))
    refuse_argument(L, rows->given.argument, "rows is UTF-16 text; save it as UTF-8");
  if (size > 0 && text.end[-1] == END_OF_FILE_MARK && !is_tile_key(L, rows->keys, END_OF_FILE_MARK)) text.end--;

  for (const char *at = start; at < text.end; at++) {
    if (!is_line_break(rows, *at)) continue;
    add_line(L, rows, (Line){text.start, at});
    // "\r\n" is one break. So is "\r\r\n", which comes from writing "\r\n" in text mode on Windows.
    if (line_starts_with((Line){at, text.end}, "\r\r\n")) at++;
    if (line_starts_with((Line){at, text.end}, "\r\n")) at++;
    text.start = at + 1;
  }
  if (text.start == start || line_size(text) > 0) add_line(L, rows, text);
}

Field push_clean_rows(lua_State *L, Field given, const TileKeys *keys) {
  bool is_text = lua_type(L, given.index) == LUA_TSTRING;
  if (!is_text && !lua_istable(L, given.index)) refuse_field(L, given, "a list of rows, or a string of lines");
  RowList rows = {.given = given, .keys = keys};
  rows.breaks_at_lf = !is_tile_key(L, keys, '\n');
  rows.breaks_at_cr = !is_tile_key(L, keys, '\r');
  lua_newtable(L);
  rows.list = lua_gettop(L);
  size_t count = is_text ? 1 : lua_rawlen(L, given.index);
  for (size_t i = 1; i <= count; i++) {
    if (is_text) {
      lua_pushvalue(L, given.index);
    } else {
      lua_rawgeti(L, given.index, (int)i);
    }
    if (lua_type(L, -1) == LUA_TSTRING) {
      add_lines(L, &rows);
      lua_pop(L, 1);
    } else if (lua_istable(L, -1)) {
      if (rows.count == 0) rows.first_width = lua_rawlen(L, -1);
      append_row(L, &rows, false);
    } else {
      refuse_field(L, top_field(L, given.argument, "each of rows"), "a string or a list of ids");
    }
  }
  for (; rows.count > rows.count_before_blanks; rows.count--) {
    lua_pushnil(L);
    lua_rawseti(L, rows.list, rows.count);
  }
  return top_field(L, given.argument, given.name);
}
