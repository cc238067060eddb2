// world:save, world:restore and world:checksum, and the snapshot as Lua has it.
#include "bind/classes.h"
#include "bind/rule/rule.h"
#include "bind/tools/collector.h"
#include "bind/tools/membership.h"
#include "bind/tools/values.h"
#include "world/saving.h"

// Its user value is its world's anchor, so that it keeps the world alive as a body does.
typedef struct SnapshotHandle {
  const HandleType *type;
  World *world;
  Snapshot *snapshot; // NULL before its first save, and once it has been collected
  bool is_finalized;
} SnapshotHandle;

static const HandleType *snapshot_type(void) {
  static const HandleType type = {"snapshot"};
  return &type;
}

static SnapshotHandle *check_snapshot_of(lua_State *L, Field field, const World *world) {
  SnapshotHandle *handle = test_handle(L, field.index, snapshot_type());
  if (!handle) refuse_field(L, field, "a snapshot");
  if (handle->world != world) refuse_argument(L, field.argument, "%s is a snapshot of another world", field.name);
  return handle;
}

static int world_save_state(lua_State *L) {
  enum { OUT = 2 };
  World *world = check_world(L, SELF);
  lua_settop(L, OUT);
  if (lua_isnil(L, OUT)) {
    SnapshotHandle *handle = push_handle(L, snapshot_type(), "Snapshot", sizeof *handle);
    handle->world = world;
    handle->snapshot = NULL;
    handle->is_finalized = false;
    push_anchor(L, 1);
    lua_setuservalue(L, -2);
    lua_replace(L, OUT);
  }
  SnapshotHandle *handle = check_snapshot_of(L, ARG(OUT, "out"), check_world(L, SELF));
  if (world->movers > 0) raise_error(L, "a filter cannot save the world; do that after the move");
  // A second finalizer would never run, and the snapshot could then not be freed before its world.
  if (handle->is_finalized) refuse_argument(L, OUT, "out is a snapshot that has been collected");
  Snapshot *snapshot = world_save(world, handle->snapshot);
  check_allocated(L, snapshot != NULL);
  handle->snapshot = snapshot;
  take_released(L, world, 1);
  pace_collector(L);
  lua_settop(L, OUT);
  return 1;
}

// The stack of world:restore. REMAINS is a list with a table for each body that departs, or nil while there is none.
enum { RESTORED = 2, REMAINS, RESTORE_ANCHOR };

// Returns how many bodies depart. Making their tables may run a finalizer that changes that, so it plans again after.
static size_t plan_restore(lua_State *L) {
  for (size_t made = 0, departing = 0;;) {
    World *world = check_world(L, SELF);
    check_changeable(L, world);
    const Snapshot *snapshot = check_snapshot_of(L, ARG(RESTORED, "snapshot"), world)->snapshot;
    if (!snapshot) refuse_argument(L, RESTORED, "snapshot has been collected");
    take_released(L, world, 1);
    check_allocated(L, world_plan_restore(world, snapshot, &departing));
    if (departing <= made) return departing;
    if (made == 0) {
      lua_createtable(L, (int)departing, 0);
      lua_replace(L, REMAINS);
    }
    while (made < departing) {
      lua_createtable(L, REMAINS_SIZE, 0);
      lua_rawseti(L, REMAINS, (int)++made);
    }
  }
}

// The handle of a body that came back gets the anchor again, and that of a removed one its remains.
static void mend_handles(lua_State *L, World *world, size_t departing) {
  for (size_t i = 0; i < world->found.count; i++) {
    Body *body = world->found.items[i].body;
    if (i < departing) {
      lua_rawgeti(L, REMAINS, (int)i + 1);
      bequeath_remains(L, world, RESTORE_ANCHOR, body, lua_gettop(L));
    } else {
      push_body_handle(L, RESTORE_ANCHOR, body);
      if (body->flags & BODY_REMOVED) {
        push_value(L, RESTORE_ANCHOR, body->data);
      } else {
        lua_pushvalue(L, RESTORE_ANCHOR);
      }
      lua_setuservalue(L, -2);
    }
    lua_pop(L, 1);
  }
}

static int world_restore_state(lua_State *L) {
  if (is_within_handler(L, check_world(L, SELF))) {
    raise_error(L, "a handler cannot restore the world; do that after the dispatch");
  }
  lua_settop(L, RESTORED);
  reserve_stack(L, 2 * LUA_MINSTACK);
  lua_pushnil(L);
  push_anchor(L, 1);
  size_t departing = plan_restore(L);
  World *world = check_world(L, SELF);
  reserve_values(L, world, RESTORE_ANCHOR, departing);
  for (size_t i = 0; i < departing; i++) {
    lua_rawgeti(L, REMAINS, (int)i + 1);
    fill_remains(L, RESTORE_ANCHOR, world->found.items[i].body, lua_gettop(L));
    lua_pop(L, 1);
  }
  check_allocated(L, world_restore(world, ((const SnapshotHandle *)lua_touserdata(L, RESTORED))->snapshot));
  handle_of_world(world)->has_handed_out_event = false;
  mend_handles(L, world, departing);
  free_released(L, world, RESTORE_ANCHOR);
  pace_collector(L);
  return 0;
}

static int world_checksum_text(lua_State *L) {
  uint64_t checksum = 0;
  check_allocated(L, world_checksum(check_world(L, SELF), &checksum));
  char digits[16];
  for (size_t i = sizeof digits; i-- > 0; checksum >>= 4) digits[i] = "0123456789abcdef"[checksum & 15];
  lua_pushlstring(L, digits, sizeof digits);
  return 1;
}

// Its world may have been finalized first, which has freed the snapshot too.
static int snapshot_collect(lua_State *L) {
  SnapshotHandle *handle = test_handle(L, 1, snapshot_type());
  if (!handle) return 0;
  handle->is_finalized = true;
  if (handle_of_world(handle->world)->freed || !handle->snapshot) return 0;
  archive_drop(&handle->world->archive, handle->snapshot);
  handle->snapshot = NULL;
  take_released(L, handle->world, 1);
  return 0;
}

static int snapshot_to_string(lua_State *L) {
  lua_pushfstring(L, "thud.Snapshot: %p", lua_touserdata(L, 1));
  return 1;
}

const luaL_Reg *snapshot_methods(void) {
  static const luaL_Reg methods[] = {{"__gc", snapshot_collect}, {"__tostring", snapshot_to_string}, {NULL, NULL}};
  return methods;
}

const luaL_Reg *world_snapshot_methods(void) {
  static const luaL_Reg methods[] = {
      {"save", world_save_state},
      {"restore", world_restore_state},
      {"checksum", world_checksum_text},
      {NULL, NULL},
  };
  return methods;
}
