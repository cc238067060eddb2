// The module `meter`, for specs: it stands in front of the state's allocator, which thud's core uses too, to count
// memory and to refuse it. Worlds made before it is loaded pass it by.
#include <lauxlib.h>
#include <lua.h>
#include <math.h>
#include <stdbool.h>

static struct {
  lua_Alloc resize;
  void *context;
  double bytes, peak, cap;
  double requests, first_refused, last_refused, refusals;
  double steps;
} meter = {.cap = INFINITY};

static void *metered_resize(void *context, void *block, size_t old_size, size_t new_size) {
  double growth = (double)new_size - (block ? (double)old_size : 0);
  // Older Luas count on a block always being able to shrink.
  if (growth > 0) {
    meter.requests++;
    bool refused = meter.requests >= meter.first_refused && meter.requests <= meter.last_refused;
    meter.refusals += refused;
    if (refused || meter.bytes + growth > meter.cap) return NULL;
  }
  void *resized = meter.resize(context, block, old_size, new_size);
  if (resized || new_size == 0) meter.bytes += growth;
  if (meter.bytes > meter.peak) meter.peak = meter.bytes;
  return resized;
}

static double collected_bytes(lua_State *L) { return 1024.0 * lua_gc(L, LUA_GCCOUNT, 0) + lua_gc(L, LUA_GCCOUNTB, 0); }

// nativeBytes(): the memory in use that the collector does not know of.
static int native_bytes(lua_State *L) {
  lua_pushnumber(L, meter.bytes - collected_bytes(L));
  return 1;
}

// starve(first, last, call): refuses the first to the last of the allocations that `call` asks for. Returns how many
// were refused, then what pcall would.
static int starve(lua_State *L) {
  meter.first_refused = meter.requests + luaL_checknumber(L, 1);
  meter.last_refused = meter.requests + luaL_checknumber(L, 2);
  meter.refusals = 0;
  int status = lua_pcall(L, lua_gettop(L) - 3, LUA_MULTRET, 0);
  meter.last_refused = 0;
  lua_pushnumber(L, meter.refusals);
  lua_replace(L, 1);
  lua_pushboolean(L, status == 0);
  lua_replace(L, 2);
  return lua_gettop(L);
}

// within(bytes, call): runs `call` with that much memory to spare. Returns the most that it used, and its steps.
static int within(lua_State *L) {
  double bytes = meter.bytes;
  double steps = meter.steps;
  meter.peak = bytes;
  meter.cap = bytes + luaL_checknumber(L, 1);
  int status = lua_pcall(L, lua_gettop(L) - 2, 0, 0);
  meter.cap = INFINITY;
  if (status != 0) return lua_error(L);
  lua_pushnumber(L, meter.peak - bytes);
  lua_pushnumber(L, meter.steps - steps);
  return 2;
}

// steps(): how many basic blocks have run in code built with -fsanitize-coverage=trace-pc.
static int steps(lua_State *L) {
  lua_pushnumber(L, meter.steps);
  return 1;
}

#ifdef METER_STEPS
void __sanitizer_cov_trace_pc(void);
void __sanitizer_cov_trace_pc(void) { meter.steps++; }
#endif

int luaopen_meter(lua_State *L);

int luaopen_meter(lua_State *L) {
  if (!meter.resize) {
    meter.resize = lua_getallocf(L, &meter.context);
    meter.bytes = collected_bytes(L);
    lua_setallocf(L, metered_resize, meter.context);
  }
  static const luaL_Reg functions[] = {
      {"nativeBytes", native_bytes}, {"starve", starve}, {"within", within}, {"steps", steps}};
  lua_newtable(L);
  for (size_t i = 0; i < sizeof functions / sizeof functions[0]; i++) {
    lua_pushcfunction(L, functions[i].func);
    lua_setfield(L, -2, functions[i].name);
  }
  return 1;
}
