#include "bind/tools/handle.h"

#include "bind/tools/layers.h"

enum { MAX_SLOTS = 1 << 25 };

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
  if (handle->body.flags & BODY_ORPHANED) refuse_freed_world(L);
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
  handle->type = world_type();
  handle->freed = false;
  handle->slots = handle->free_slot = handle->releases = 0;
  handle->total = handle->paced = 0;
  handle->filters = 0;
  handle->rules_made = 0;
  WorldHandle *bare = bare_world(L);
  Allocator memory = {.total = bare ? &bare->total : &handle->total};
  memory.resize = lua_getallocf(L, &memory.context);
  world_init(&handle->world, memory);
  lua_getfield(L, lua_upvalueindex(UP_METATABLES), "World");
  lua_setmetatable(L, -2);

  lua_createtable(L, SLOT_SIZE, 0);
  lua_pushvalue(L, -2);
  lua_rawseti(L, -2, ANCHOR_WORLD);
  lua_newtable(L);
  lua_rawseti(L, -2, ANCHOR_LAYERS);
  lua_newtable(L);
  lua_rawseti(L, -2, ANCHOR_ATTACHMENTS);
  lua_setuservalue(L, -2);
  return &handle->world;
}

int free_world(lua_State *L) {
  WorldHandle *handle = test_handle(L, 1, world_type());
  if (!handle || handle->freed || handle->world.movers > 0) return 0;
  handle->freed = true;
  world_free(&handle->world);
  return 0;
}

Body *push_body(lua_State *L, const char *class_name, size_t size) {
  BodyHandle *handle = push_handle(L, body_type(), class_name, offsetof(BodyHandle, body) + size);
  handle->body.flags = BODY_ORPHANED;
  return &handle->body;
}

static void set_slot_value(lua_State *L, int anchor, uint32_t slot, int value, int from) {
  if (from) {
    lua_pushvalue(L, from);
  } else {
    lua_pushboolean(L, false);
  }
  lua_rawseti(L, anchor, (int)slot * SLOT_SIZE + value);
}

static void free_slot(lua_State *L, WorldHandle *handle, int anchor, uint32_t slot) {
  lua_pushinteger(L, (lua_Integer)handle->free_slot);
  lua_rawseti(L, anchor, (int)slot * SLOT_SIZE + SLOT_BODY);
  set_slot_value(L, anchor, slot, SLOT_DATA, 0);
  set_slot_value(L, anchor, slot, SLOT_SHAPE, 0);
  handle->free_slot = slot;
}

// Only a new slot can run out of memory, and then nothing is in it yet.
static uint32_t take_slot(lua_State *L, WorldHandle *handle, int anchor) {
  if (handle->free_slot == 0) {
    if (handle->slots == MAX_SLOTS) raise_error(L, "a world holds at most %d bodies", (int)MAX_SLOTS);
    free_slot(L, handle, anchor, handle->slots + 1);
    handle->slots++;
  }
  uint32_t slot = handle->free_slot;
  lua_rawgeti(L, anchor, (int)slot * SLOT_SIZE + SLOT_BODY);
  handle->free_slot = (uint32_t)lua_tointeger(L, -1);
  lua_pop(L, 1);
  return slot;
}

void admit_body(lua_State *L, int anchor, const NewBody *new_body, const Options *options) {
  WorldHandle *handle = handle_of_world(options->world);
  Body *body = &((BodyHandle *)lua_touserdata(L, new_body->handle))->body;
  uint32_t slot = body->proxy.id = take_slot(L, handle, anchor);
  unsigned flags = new_body->flags | (new_body->data ? BODY_HAS_DATA : 0);
  if (!body_add(body, flags, new_body->geometry, new_body->position, new_body->angle, options)) {
    body->flags = BODY_ORPHANED;
    free_slot(L, handle, anchor, slot);
    raise_status(L, STATUS_NO_MEMORY);
  }
  set_slot_value(L, anchor, slot, SLOT_BODY, new_body->handle);
  set_slot_value(L, anchor, slot, SLOT_DATA, new_body->data);
  set_slot_value(L, anchor, slot, SLOT_SHAPE, new_body->shape);
  lua_pushvalue(L, anchor);
  lua_setuservalue(L, new_body->handle);
}

void remove_body(lua_State *L, int index) {
  lua_createtable(L, LAST_SIZE, 0);
  int last = lua_gettop(L);
  Body *body = check_any_body(L, ARG(index, "self"));
  if (!(body->flags & BODY_REMOVED)) {
    World *world = body_world(body);
    check_changeable(L, world);
    int anchor = push_anchor(L, index);
    push_layer_name(L, anchor, body->options->surface.layer);
    lua_rawgeti(L, anchor, slot_index(body, SLOT_DATA));
    lua_rawgeti(L, anchor, slot_index(body, SLOT_SHAPE));
    lua_pushnumber(L, body_angle(body));
    push_box(L, body_outline(body));
    for (int value = LAST_SIZE; value > 0; value--) lua_rawseti(L, last, value);
    lua_pushvalue(L, last);
    lua_setuservalue(L, index);
    body_remove(body);
    free_released_slots(L, world, anchor);
  }
  lua_settop(L, last - 1);
}

void push_own_value(lua_State *L, int index, const Body *body, int value) {
  lua_getuservalue(L, index);
  lua_rawgeti(L, -1, body->flags & BODY_REMOVED ? value : slot_index(body, value));
  lua_replace(L, -2);
}

COLD void free_released_slots(lua_State *L, World *world, int anchor) {
  while (world->released) {
    Body *body = world->released;
    world->released = body->next_released;
    free_slot(L, handle_of_world(world), anchor, body->proxy.id);
    bare_world(L)->releases++;
  }
}
