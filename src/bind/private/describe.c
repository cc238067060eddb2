// Private functions that describe shapes, bodies and tiles as Lua tables, for drawing, and a few more that thud's own
// Lua modules, specs and benchmarks need. None of it is for games.
#include "base/trig.h"
#include "bind/classes.h"
#include "bind/tools/layers.h"
#include "bind/tools/values.h"
#include "bind/tilemap/tilemap.h"
#include "geometry/transform.h"
#include "world/validate.h"

static void set_number_field(lua_State *L, const char *key, double value) {
  push_number(L, value);
  lua_setfield(L, -2, key);
}

static void set_flag_field(lua_State *L, const char *key, bool value) {
  lua_pushboolean(L, value);
  lua_setfield(L, -2, key);
}

// Returns a list of the shape's parts, each a flat list of its points with a `radius`.
static int describe_shape(lua_State *L) {
  const Shape *shape = check_shape(L, ARG(1, "shape"));
  lua_createtable(L, shape->count, 0);
  for (int i = 0; i < shape->count; i++) {
    const Part *part = &shape->parts[i];
    lua_createtable(L, 2 * part->count, 1);
    set_number_field(L, "radius", part->radius);
    for (int j = 0; j < part->count; j++) {
      push_vec(L, part->points[j]);
      lua_rawseti(L, -3, 2 * j + 2);
      lua_rawseti(L, -2, 2 * j + 1);
    }
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

// Pushes a table with the surface's fields. The layer's name is read first, before anything can run a finalizer.
static void push_surface(lua_State *L, Surface surface) {
  push_layer_name(L, push_anchor(L, 1), surface.layer);
  lua_createtable(L, 0, 8);
  lua_insert(L, -2);
  lua_setfield(L, -2, "layer");
  set_flag_field(L, "sensor", surface.sensor);
  if (surface.ledge != SIDE_NONE) {
    lua_pushstring(L, direction_name(surface.ledge));
    lua_setfield(L, -2, "ledge");
  }
  lua_createtable(L, 4, 0);
  for (int side = SIDE_LEFT, count = 0; side < SIDE_NONE; side++) {
    if (!(surface.sides & side_bit(side))) continue;
    push_upvalue(L, UP_SIDES + side);
    lua_rawseti(L, -2, ++count);
  }
  lua_setfield(L, -2, "sides");
}

static void set_shape_field(lua_State *L, const Shape *source, double angle) {
  Transform turn = {{1, 1}, direction_of_angle(angle), {0, 0}};
  shape_make_transformed(push_shape_memory(L, shape_size(source)), source, turn);
  lua_setfield(L, -2, "shape");
}

// Making the table may run a finalizer that changes the body, so all is read from a copy made before that.
static int describe_body(lua_State *L) {
  const Body *body = check_body(L, ARG(1, "body"));
  Body seen = *body;
  bool fixed = body->options->fixed;
  double angle = body_angle(body);
  const Shape *shape = body_given_shape(body);
  // On the stack, the shape stays alive whatever happens to the body.
  push_body_shape(L, 1, body);
  push_surface(L, body->options->surface);
  set_number_field(L, "x", seen.position.x);
  set_number_field(L, "y", seen.position.y);
  set_flag_field(L, "fixed", fixed);
  if (seen.flags & BODY_BOUNDS) set_flag_field(L, "bounds", true);
  if (!(seen.flags & BODY_TILES)) {
    set_shape_field(L, shape, angle);
    return 1;
  }
  const TileMap *map = tilemap_of(&seen);
  lua_pushinteger(L, map->columns);
  lua_setfield(L, -2, "columns");
  lua_pushinteger(L, map->rows);
  lua_setfield(L, -2, "rows");
  set_number_field(L, "tileWidth", map->tile.x);
  set_number_field(L, "tileHeight", map->tile.y);
  set_flag_field(L, "outside", map->outside != NULL);
  return 1;
}

// Returns the surface and shape of a map's cell, or nil for an empty one.
static int describe_tile(lua_State *L) {
  const TileMap *map = check_any_tilemap(L, ARG(1, "map"));
  check_body(L, ARG(1, "map"));
  size_t col = (size_t)check_whole(L, ARG(2, "col"), 1, map->columns);
  size_t row = (size_t)check_whole(L, ARG(3, "row"), 1, map->rows);
  const TileKind *kind = tilemap_kind(map, map->cells[(row - 1) * (size_t)map->columns + col - 1]);
  if (!kind->shape) {
    lua_pushnil(L);
    return 1;
  }
  push_surface(L, kind->surface);
  set_shape_field(L, kind->shape, 0);
  return 1;
}

// A rect that the fast path for rects does not recognise, so that specs can compare the two paths.
static int general_rect(lua_State *L) {
  Box box = check_box(L, 1);
  Shape *shape = shape_make_rect(push_shape_memory(L, (ShapeSize){1, 4}), box);
  shape->is_rect = shape->parts->is_rect = false;
  return 1;
}

// The memory that the core has allocated for a world.
static int native_bytes(lua_State *L) {
  lua_pushnumber(L, (double)check_world(L, ARG(1, "world"))->memory.bytes);
  return 1;
}

// Asserts that the world is sound, in a debug build. Returns whether this is one.
static int validate_world(lua_State *L) {
  World *world = check_world(L, ARG(1, "world"));
#ifdef THUD_DEBUG
  world_validate(world);
  lua_pushboolean(L, true);
#else
  (void)world;
  lua_pushboolean(L, false);
#endif
  return 1;
}

// A table that lives as long as the world, for the Lua modules' own values.
static int world_attachments(lua_State *L) {
  check_world(L, SELF);
  lua_rawgeti(L, push_anchor(L, 1), ANCHOR_ATTACHMENTS);
  return 1;
}

const luaL_Reg *private_functions(void) {
  static const luaL_Reg functions[] = {
      {"describeShape", describe_shape},  {"describeBody", describe_body},
      {"describeTile", describe_tile},    {"generalRect", general_rect},
      {"nativeBytes", native_bytes},      {"validate", validate_world},
      {"attachments", world_attachments}, {NULL, NULL},
  };
  return functions;
}
