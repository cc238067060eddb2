// The private userdata that keeps a walker's state for thud.walker.state. Its user value is the world's anchor.
#include "nav/walker.h"
#include "base/hash.h"
#include "bind/classes.h"
#include "bind/tools/values.h"

typedef struct WalkerHandle {
  const HandleType *type;
  Walker walker;
} WalkerHandle;

static const HandleType *walker_record_type(void) {
  static const HandleType type = {"walker's record"};
  return &type;
}

static int new_walker_record(lua_State *L) {
  WalkerHandle *handle = push_handle(L, walker_record_type(), "WalkerRecord", sizeof *handle);
  memset(&handle->walker, 0, sizeof handle->walker);
  const Body *body = check_body(L, ARG(1, "body"));
  push_anchor(L, 1);
  lua_setuservalue(L, -2);
  walker_init(&handle->walker, body_world(body), body);
  return 1;
}

static Walker *check_walker_record(lua_State *L) {
  WalkerHandle *handle = test_handle(L, 1, walker_record_type());
  if (!handle) refuse_field(L, SELF, "a walker's record");
  return &handle->walker;
}

static Walker *check_open_walker_record(lua_State *L) {
  Walker *walker = check_walker_record(L);
  if (!walker->record.archive) raise_error(L, "the walker has been collected, and cannot be used from a finalizer");
  return walker;
}

static int check_number_index(lua_State *L) { return check_whole(L, ARG(2, "index"), 0, WALKER_NUMBERS - 1); }

static int record_get_number(lua_State *L) {
  lua_pushnumber(L, check_walker_record(L)->state.numbers[check_number_index(L)]);
  return 1;
}

static int record_set_number(lua_State *L) {
  Walker *walker = check_walker_record(L);
  int index = check_number_index(L);
  walker_set_number(walker, index, check_between(L, ARG(3, "number"), -INFINITY, INFINITY, "a number"));
  return 0;
}

static int record_get_path(lua_State *L) {
  const Walker *walker = check_walker_record(L);
  push_value(L, push_anchor(L, 1), walker->record.archive ? walker->state.path : 0);
  return 1;
}

// After this, the next setWalkerPath cannot run out of memory.
static int record_reserve_path(lua_State *L) {
  const Walker *walker = check_open_walker_record(L);
  reserve_values(L, walker->world, push_anchor(L, 1), 1);
  return 0;
}

static uint64_t path_digest(lua_State *L, int list) {
  uint64_t hash = 1;
  for (int i = 1; lua_rawgeti(L, list, i), !lua_isnil(L, -1); i++, lua_pop(L, 1))
    hash = hash_mix_number(hash, lua_tonumber(L, -1));
  return hash;
}

// Takes a list of numbers that will never change, or nil.
static int record_set_path(lua_State *L) {
  Walker *walker = check_open_walker_record(L);
  lua_settop(L, 2);
  int anchor = push_anchor(L, 1);
  if (lua_istable(L, 2)) {
    reserve_values(L, walker->world, anchor, 1);
    walker_set_path(walker, keep_value(L, walker->world, anchor, 2), path_digest(L, 2));
  } else {
    walker_set_path(walker, 0, 0);
  }
  take_released(L, walker->world, 1);
  return 0;
}

static int record_may_return(lua_State *L) {
  lua_pushboolean(L, check_walker_record(L)->active_copies > 0);
  return 1;
}

static int record_collect(lua_State *L) {
  WalkerHandle *handle = test_handle(L, 1, walker_record_type());
  if (handle) walker_close(&handle->walker);
  return 0;
}

const luaL_Reg *walker_record_functions(void) {
  static const luaL_Reg functions[] = {
      {"newWalkerRecord", new_walker_record},     {"getWalkerNumber", record_get_number},
      {"setWalkerNumber", record_set_number},     {"getWalkerPath", record_get_path},
      {"reserveWalkerPath", record_reserve_path}, {"setWalkerPath", record_set_path},
      {"mayWalkerReturn", record_may_return},     {NULL, NULL},
  };
  return functions;
}

const luaL_Reg *walker_record_methods(void) {
  static const luaL_Reg methods[] = {{"__gc", record_collect}, {NULL, NULL}};
  return methods;
}
