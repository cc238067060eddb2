// Makes handles, refuses wrong ones, and parts a handle from its record when that goes.
#include "bind/tools/handle.h"

const HandleType *shape_type(void) {
  static const HandleType type = {"shape"};
  return &type;
}

const HandleType *world_type(void) {
  static const HandleType type = {"world"};
  return &type;
}

const HandleType *body_type(void) {
  static const HandleType type = {"body"};
  return &type;
}

void *push_handle(lua_State *L, const HandleType *type, const char *class_name, size_t size) {
  const HandleType **handle = lua_newuserdata(L, size);
  *handle = type;
  lua_getfield(L, lua_upvalueindex(UP_METATABLES), class_name);
  lua_setmetatable(L, -2);
  return (void *)handle;
}

void *push_shape_memory(lua_State *L, ShapeSize size) {
  ShapeHandle *handle = push_handle(L, shape_type(), "Shape", offsetof(ShapeHandle, shape) + shape_bytes(size));
  return &handle->shape;
}

COLD void refuse_freed_world(lua_State *L) {
  raise_error(L, "the world has been collected, and cannot be used from a finalizer");
}

COLD void refuse_body(lua_State *L, Field field) {
  const BodyHandle *handle = test_handle(L, field.index, body_type());
  if (!handle) refuse_field(L, field, "a body");
  if (handle->body->flags & BODY_ORPHANED) refuse_freed_world(L);
  if (field.index == 1) raise_error(L, "the body has been removed");
  refuse_argument(L, field.argument, "%s is a body that has been removed", field.name);
}

COLD void refuse_change(lua_State *L) { raise_error(L, "a filter cannot change the world; do that after the move"); }

Body *check_body_in(lua_State *L, Field field, const World *world) {
  Body *body = check_body(L, field);
  if (body_world(body) != world) refuse_argument(L, field.argument, "%s is a body of another world", field.name);
  return body;
}

World *push_world(lua_State *L) {
  WorldHandle *handle = lua_newuserdata(L, sizeof *handle);
  memset(handle, 0, sizeof *handle);
  handle->type = world_type();
  WorldHandle *bare = bare_world(L);
  Allocator memory = {.total = bare ? &bare->total : &handle->total};
  memory.resize = lua_getallocf(L, &memory.context);
  world_init(&handle->world, memory);
  lua_getfield(L, lua_upvalueindex(UP_METATABLES), "World");
  lua_setmetatable(L, -2);

  lua_createtable(L, ANCHOR_SIZE, 0);
  lua_pushvalue(L, -2);
  lua_rawseti(L, -2, ANCHOR_WORLD);
  for (int place = ANCHOR_LAYERS; place <= ANCHOR_VALUES; place++) {
    lua_newtable(L);
    lua_rawseti(L, -2, place);
  }
  lua_setuservalue(L, -2);
  return &handle->world;
}

// Nothing writes to a stand-in, since every call that changes a body refuses these flags.
static Body *stand_in_for(unsigned flags) {
  static const Body stand_ins[2][2] = {{{.flags = BODY_ORPHANED}, {.flags = BODY_ORPHANED | BODY_TILES}},
                                       {{.flags = BODY_REMOVED}, {.flags = BODY_REMOVED | BODY_TILES}}};
  return (Body *)&stand_ins[(flags & BODY_REMOVED) != 0][(flags & BODY_TILES) != 0];
}

static void part_from_handle(lua_State *L, int anchor, const Body *body) {
  push_body_handle(L, anchor, body);
  BodyHandle *handle = lua_touserdata(L, -1);
  if (handle) handle->body = stand_in_for(body->flags);
  lua_pop(L, 1);
}

int free_world(lua_State *L) {
  WorldHandle *handle = test_handle(L, 1, world_type());
  if (!handle || handle->freed || handle->world.movers > 0) return 0;
  handle->freed = true;
  // Another finalizer may still have a body.
  int anchor = push_anchor(L, 1);
  const BodyStore *store = &handle->world.store;
  for (uint32_t id = 1; id <= store->count; id++) part_from_handle(L, anchor, store_body(store, id));
  world_free(&handle->world);
  return 0;
}

BodyHandle *push_body(lua_State *L, const char *class_name, size_t size) {
  BodyHandle *handle = push_handle(L, body_type(), class_name, size);
  handle->body = stand_in_for(0);
  return handle;
}

COLD void free_released(lua_State *L, World *world, int anchor) {
  if (!world_has_released(world)) return;
  bare_world(L)->releases++;
  for (const Body *body = world_take_released_body(world); body; body = world_take_released_body(world)) {
    part_from_handle(L, anchor, body);
    lua_pushboolean(L, false);
    lua_rawseti(L, anchor, anchor_index(body));
  }
  lua_rawgeti(L, anchor, ANCHOR_VALUES);
  while (world->values.released) {
    lua_pushboolean(L, false);
    lua_rawseti(L, -2, (int)host_values_take_released(&world->values));
  }
  lua_pop(L, 1);
}
