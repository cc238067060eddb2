// Runs a script in several Lua states at once, each on a thread of its own, and prints what each returns.
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <pthread.h>
#include <stdio.h>

enum { THREADS = 4 };

int luaopen_thud_core(lua_State *L);

static void *run_script(void *path) {
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  luaL_requiref(L, "thud.core", luaopen_thud_core, 0);
  int failed = luaL_dofile(L, path);
  puts(luaL_tolstring(L, -1, NULL));
  lua_close(L);
  return failed ? path : NULL;
}

int main(int count, char **arguments) {
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) {
    if (count != 2 || pthread_create(&threads[i], NULL, run_script, arguments[1]) != 0) return 2;
  }
  int status = 0;
  for (int i = 0; i < THREADS; i++) {
    void *failed = NULL;
    if (pthread_join(threads[i], &failed) != 0 || failed) status = 1;
  }
  return status;
}
