// The userdata of shapes, worlds and bodies, and where the Lua values that belong to them are kept.
//
// A world and its bodies share one table, the anchor, as their user value. It keeps the bodies' handles alive, and
// since no value is in the registry, a dropped world is collected whatever its bodies' data points at. A removed body
// has a table of its last values instead, its remains, so that it does not keep the world alive.
#ifndef THUD_BIND_TOOLS_HANDLE_H
#define THUD_BIND_TOOLS_HANDLE_H

#include "bind/tools/check.h"
#include "world/world.h"

typedef struct ShapeHandle {
  const HandleType *type;
  Shape shape; // its parts follow
} ShapeHandle;

enum { RECENT_VALUES = 64 };

typedef struct WorldHandle {
  const HandleType *type;
  bool freed;
  bool has_handed_out_event; // and its dispatch has not come back for the next
  size_t total, paced;       // the bare world's: all worlds' native memory, and how much the collector knows of
  int filters;               // the bare world's: how many are running, one within another
  uint32_t releases;         // the bare world's: goes up when a body or a value of any world leaves its anchor
  World world;
  HostValue recent_values[RECENT_VALUES]; // by a hash of the Lua value, so that bodies with one shape share its number
} WorldHandle;

// Once the record is gone, `body` points at a stand-in that has only flags.
typedef struct BodyHandle {
  const HandleType *type;
  Body *body;
} BodyHandle;

// The flag of a stand-in for a body whose world was freed with the body in it.
enum { BODY_ORPHANED = 64 };

// After these, the anchor has each body's handle by its id, and `false` for a vacant id, which keeps it an array. Its
// table of values has the Lua value of each HostValue, in the same way.
enum { ANCHOR_WORLD = 1, ANCHOR_LAYERS, ANCHOR_ATTACHMENTS, ANCHOR_VALUES, ANCHOR_SIZE = ANCHOR_VALUES };
// The remains of a removed body.
enum {
  REMAINS_LAYER = 1,
  REMAINS_POSITION,
  REMAINS_ANGLE = REMAINS_POSITION + 2,
  REMAINS_BOUNDS,
  REMAINS_SHAPE = REMAINS_BOUNDS + 4,
  REMAINS_DATA,
  REMAINS_SIZE = REMAINS_DATA,
};
// In place of a shape, a tile map has its palette: these, then three values for each index from 1.
enum { PALETTE_SHAPE = 1, PALETTE_INDICES, PALETTE_TILE_SHAPES };
enum { ENTRY_ID = 1, ENTRY_DATA, ENTRY_LAYER, ENTRY_SIZE = ENTRY_LAYER };

PRIVATE const HandleType *shape_type(void);
PRIVATE const HandleType *world_type(void);
PRIVATE const HandleType *body_type(void);

HOT WorldHandle *handle_of_world(World *world) { return CONTAINER(WorldHandle, world, world); }
HOT WorldHandle *bare_world(lua_State *L) { return lua_touserdata(L, lua_upvalueindex(UP_BARE_WORLD)); }
HOT int anchor_index(const Body *body) { return (int)body->proxy.id + ANCHOR_SIZE; }
HOT int entry_index(int index, int value) { return index * ENTRY_SIZE + value; }

// Pushes the anchor of the world or unremoved body at `index`, and returns where it is.
HOT int push_anchor(lua_State *L, int index) {
  lua_getuservalue(L, index);
  return lua_gettop(L);
}

HOT const Shape *check_shape(lua_State *L, Field field) {
  ShapeHandle *handle = test_handle(L, field.index, shape_type());
  if (!handle) refuse_field(L, field, "a shape");
  return &handle->shape;
}

// Pushes a shape's userdata, and returns the memory in which to make it.
PRIVATE void *push_shape_memory(lua_State *L, ShapeSize size);

NO_RETURN PRIVATE void refuse_freed_world(lua_State *L);
NO_RETURN PRIVATE void refuse_body(lua_State *L, Field field);
NO_RETURN PRIVATE void refuse_change(lua_State *L);

HOT World *check_world(lua_State *L, Field field) {
  WorldHandle *handle = test_handle(L, field.index, world_type());
  if (!handle) refuse_field(L, field, "a world");
  if (handle->freed) refuse_freed_world(L);
  return &handle->world;
}

// One that is in a world.
HOT Body *check_body(lua_State *L, Field field) {
  BodyHandle *handle = test_handle(L, field.index, body_type());
  if (!handle || (handle->body->flags & (BODY_REMOVED | BODY_ORPHANED))) refuse_body(L, field);
  return handle->body;
}

// A removed one too, of which only the flags may be read.
HOT Body *check_any_body(lua_State *L, Field field) {
  BodyHandle *handle = test_handle(L, field.index, body_type());
  if (!handle || (handle->body->flags & BODY_ORPHANED)) refuse_body(L, field);
  return handle->body;
}

PRIVATE Body *check_body_in(lua_State *L, Field field, const World *world);

// Lua runs during a move only in its filter.
HOT void check_changeable(lua_State *L, const World *world) {
  if (world->movers > 0) refuse_change(L);
}

#define SELF ARG(1, "self")

HOT void push_body_handle(lua_State *L, int anchor, const Body *body) { lua_plaingeti(L, anchor, anchor_index(body)); }

PRIVATE World *push_world(lua_State *L);
PRIVATE int free_world(lua_State *L);

// Pushes a handle of that size for a body that is not in a world yet. It may run finalizers, so it comes before any
// look at the world.
PRIVATE BodyHandle *push_body(lua_State *L, const char *class_name, size_t size);

// Lets Lua have the handles and values that the core no longer refers to.
PRIVATE void free_released(lua_State *L, World *world, int anchor);
// To follow whatever may have let go of a removed body or a value. The world or an unremoved body is at `index`.
HOT void take_released(lua_State *L, World *world, int index) {
  if (!world_has_released(world)) return;
  free_released(L, world, push_anchor(L, index));
  lua_pop(L, 1);
}

#endif
