// Appends "file:line" to a log the first time that a line under lua/ runs. It is in C so that it makes no garbage,
// which specs count, and so that coroutines inherit it.
#include <lauxlib.h>
#include <lua.h>
#include <stdio.h>
#include <string.h>

enum { MAX_FILES = 256, MAX_NAME = 128, MAX_LINES = 4096 };

typedef struct {
  char name[MAX_NAME];
  char seen[MAX_LINES];
} SourceFile;

static SourceFile sources[MAX_FILES];
static FILE *line_log;

static SourceFile *find_source(const char *name) {
  for (SourceFile *file = sources; file < sources + MAX_FILES; file++) {
    if (file->name[0] == '\0') (void)snprintf(file->name, MAX_NAME, "%s", name);
    if (strcmp(file->name, name) == 0) return file;
  }
  return NULL;
}

static void on_line(lua_State *L, lua_Debug *event) {
  lua_getinfo(L, "S", event);
  const char *name = event->source[0] == '@' ? strstr(event->source, "lua/thud/") : NULL;
  SourceFile *file = name ? find_source(name) : NULL;
  if (!file || event->currentline < 0 || event->currentline >= MAX_LINES || file->seen[event->currentline]) return;
  file->seen[event->currentline] = 1;
  (void)fprintf(line_log, "%s:%d\n", name, event->currentline);
  (void)fflush(line_log);
}

int luaopen_hook(lua_State *L);

// Takes the log's path.
int luaopen_hook(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  line_log = fopen(path, "a");
  if (!line_log) return luaL_error(L, "cannot write %s", path);
  lua_sethook(L, on_line, LUA_MASKLINE, 0);
  return 0;
}
