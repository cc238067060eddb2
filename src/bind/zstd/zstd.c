/* The module thud.zstd: as much of libzstd as reading a Tiled layer takes. It is built apart from thud.core, so that
   the core depends on no library. */
#include <lauxlib.h>
#include <lua.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "bind/tools/version.h"

#ifdef _WIN32
#define ZSTD_MODULE __declspec(dllexport)
#else
#define ZSTD_MODULE __attribute__((visibility("default")))
#endif

#define LARGEST_RESULT 1073741824.0

static const char *describe_failure(size_t result) {
  switch (ZSTD_getErrorCode(result)) {
  case ZSTD_error_dstSize_tooSmall: return "it holds more than that";
  case ZSTD_error_srcSize_wrong: return "it is cut short";
  case ZSTD_error_memory_allocation: return "not enough memory";
  default: return "it is damaged";
  }
}

/* decompress(packed, limit): the bytes, at most `limit` of them, or nil and the cause. */
static int decompress(lua_State *L) {
  size_t packed_size;
  const char *packed = luaL_checklstring(L, 1, &packed_size);
  lua_Number limit = luaL_checknumber(L, 2);
  luaL_argcheck(L, limit >= 0 && limit <= LARGEST_RESULT, 2, "limit must be from 0 to 2^30");

  /* A userdata, so that an error while the string is made cannot leak it. */
  char *bytes = lua_newuserdata(L, (size_t)limit);
  size_t result = ZSTD_decompress(bytes, (size_t)limit, packed, packed_size);
  if (ZSTD_isError(result)) {
    lua_pushnil(L);
    lua_pushstring(L, describe_failure(result));
    return 2;
  }
  lua_pushlstring(L, bytes, result);
  return 1;
}

ZSTD_MODULE int luaopen_thud_zstd(lua_State *L);

int luaopen_thud_zstd(lua_State *L) {
  check_lua_version(L);
  lua_newtable(L);
  lua_pushcfunction(L, decompress);
  lua_setfield(L, -2, "decompress");
  return 1;
}
