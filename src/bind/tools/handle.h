// The userdata of shapes, worlds and bodies, and the Lua values that hang off them.
//
// A world and its bodies share one table, the anchor, as their user value. It keeps the bodies alive, and since no
// value is in the registry, a dropped world is collected whatever its bodies' data points at. A removed body has a
// table of its last values instead.
#ifndef THUD_BIND_TOOLS_HANDLE_H
#define THUD_BIND_TOOLS_HANDLE_H

#include "bind/tools/check.h"
#include "world/world.h"

typedef struct ShapeHandle {
  const HandleType *type;
  Shape shape; // its parts follow
} ShapeHandle;

typedef struct WorldHandle {
  const HandleType *type;
  bool freed;
  uint32_t slots, free_slot; // of the anchor; each free one holds the number of the next, or 0
  size_t total, paced;       // the bare world's: all worlds' native memory, and how much the collector knows of
  uint64_t rules_made;
  int filters;       // the bare world's: how many are running, one within another
  uint32_t releases; // the bare world's: goes up when a body of any world leaves its anchor
  World world;
} WorldHandle;

typedef struct BodyHandle {
  const HandleType *type;
  Body body; // for a tile map, the rest of it follows
} BodyHandle;

// The anchor has three values for each slot, from 1, and `false` for none, which keeps it an array.
enum { ANCHOR_WORLD = 1, ANCHOR_LAYERS, ANCHOR_ATTACHMENTS };
enum { SLOT_BODY = 1, SLOT_DATA, SLOT_SHAPE, SLOT_SIZE = SLOT_SHAPE };
// The last values of a removed body; its data and shape are where slot 0 would have them.
enum { LAST_LAYER = 1, LAST_ANGLE = SLOT_SIZE + 1, LAST_BOUNDS, LAST_SIZE = LAST_BOUNDS + 3 };
// In place of a shape, a tile map has its palette: these, then three values for each index from 1.
enum { PALETTE_SHAPE = 1, PALETTE_INDICES, PALETTE_TILE_SHAPES };
enum { ENTRY_ID = 1, ENTRY_DATA, ENTRY_LAYER, ENTRY_SIZE = ENTRY_LAYER };

#define BODY_HAS_DATA BODY_HOST_FLAG

PRIVATE const HandleType *shape_type(void);
PRIVATE const HandleType *world_type(void);
PRIVATE const HandleType *body_type(void);

HOT WorldHandle *handle_of_world(World *world) { return CONTAINER(WorldHandle, world, world); }
HOT WorldHandle *bare_world(lua_State *L) { return lua_touserdata(L, lua_upvalueindex(UP_BARE_WORLD)); }
HOT int slot_index(const Body *body, int value) { return (int)body->proxy.id * SLOT_SIZE + value; }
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
  if (!handle || (handle->body.flags & (BODY_REMOVED | BODY_ORPHANED))) refuse_body(L, field);
  return &handle->body;
}

// A removed one too.
HOT Body *check_any_body(lua_State *L, Field field) {
  BodyHandle *handle = test_handle(L, field.index, body_type());
  if (!handle || (handle->body.flags & BODY_ORPHANED)) refuse_body(L, field);
  return &handle->body;
}

PRIVATE Body *check_body_in(lua_State *L, Field field, const World *world);

// Lua runs during a move only in its filter.
HOT void check_changeable(lua_State *L, const World *world) {
  if (world->movers > 0) refuse_change(L);
}

#define SELF ARG(1, "self")

PRIVATE World *push_world(lua_State *L);
PRIVATE int free_world(lua_State *L);

// A body is made in two steps. The first may run finalizers, so it comes before any look at the world.
PRIVATE Body *push_body(lua_State *L, const char *class_name, size_t size);
typedef struct NewBody {
  int handle, data, shape; // where these are on the stack; `data` is 0 for none
  unsigned flags;
  const Shape *geometry;
  Vec position;
  double angle;
} NewBody;
PRIVATE void admit_body(lua_State *L, int anchor, const NewBody *new_body, const Options *options);
// For the body at `index`, which may be removed already.
PRIVATE void remove_body(lua_State *L, int index);

// Pushes SLOT_DATA or SLOT_SHAPE of the body at `index`, removed or not.
PRIVATE void push_own_value(lua_State *L, int index, const Body *body, int value);

PRIVATE void free_released_slots(lua_State *L, World *world, int anchor);
// To follow whatever may have let go of a removed body. The world or an unremoved body is at `index`.
HOT void take_released(lua_State *L, World *world, int index) {
  if (!world->released) return;
  free_released_slots(L, world, push_anchor(L, index));
  lua_pop(L, 1);
}

#endif
