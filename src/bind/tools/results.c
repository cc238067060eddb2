// Writes hits and lists of bodies into Lua tables, reusing those of `out`.
#include "bind/tools/results.h"

#include "bind/tools/layers.h"
#include "bind/tools/values.h"
#include "world/tilemap.h"

enum { HIT_FIELDS = UPVALUE_COUNT - UP_OTHER + 1 };

// Pushes a value of the palette's entry for the kind of a tile.
static void push_kind_value(lua_State *L, int anchor, const Body *body, int tile, int value) {
  const TileMap *map = tilemap_of(body);
  push_value(L, anchor, body->shape_owner);
  lua_rawgeti(L, -1, entry_index(value == ENTRY_ID ? tile : (int)(tilemap_kind(map, tile) - map->kinds), value));
  lua_replace(L, -2);
}

HOT_DEFINITION void push_target_data(lua_State *L, int anchor, const Body *body, int tile) {
  if (tile != 0 && (tilemap_kind(tilemap_of(body), tile)->own & OWN_DATA)) {
    push_kind_value(L, anchor, body, tile, ENTRY_DATA);
  } else if (tile != 0) {
    lua_pushnil(L);
  } else if (body->flags & BODY_REMOVED) {
    push_body_handle(L, anchor, body);
    push_body_data(L, -1, body);
    lua_replace(L, -2);
  } else {
    push_value(L, anchor, body->data);
  }
}

void push_body_layer(lua_State *L, int index, const Body *body) {
  if (body->flags & BODY_REMOVED) {
    push_remains(L, index, REMAINS_LAYER, 1);
    return;
  }
  int anchor = push_anchor(L, index);
  push_layer_name(L, anchor, body->options->surface.layer);
  lua_replace(L, anchor);
}

static void push_target_layer(lua_State *L, int anchor, const Body *body, int tile) {
  if (tile != 0 && (tilemap_kind(tilemap_of(body), tile)->own & OWN_LAYER)) {
    push_kind_value(L, anchor, body, tile, ENTRY_LAYER);
  } else if (body->flags & BODY_REMOVED) {
    push_body_handle(L, anchor, body);
    push_body_layer(L, -1, body);
    lua_replace(L, -2);
  } else {
    push_layer_name(L, anchor, body->options->surface.layer);
  }
}

// Storing nil under a new key would make some Luas grow the table.
static void clear_field(lua_State *L, int table, Upvalue key) {
  push_upvalue(L, key);
  lua_rawget(L, table);
  bool present = !lua_isnil(L, -1);
  lua_pop(L, 1);
  if (!present) return;
  push_upvalue(L, key);
  lua_pushnil(L);
  lua_rawset(L, table);
}

HOT void set_number(lua_State *L, int table, Upvalue key, bool applies, double value) {
  if (!applies) {
    clear_field(L, table, key);
    return;
  }
  push_upvalue(L, key);
  push_number(L, value);
  lua_rawset(L, table);
}

HOT void set_name(lua_State *L, int table, Upvalue key, int name) {
  push_upvalue(L, key);
  push_upvalue(L, name);
  lua_rawset(L, table);
}

static void fill_tile(lua_State *L, int table, int anchor, const Hit *hit) {
  push_upvalue(L, UP_COL);
  lua_pushinteger(L, hit->target.col);
  lua_rawset(L, table);
  push_upvalue(L, UP_ROW);
  lua_pushinteger(L, hit->target.row);
  lua_rawset(L, table);
  push_upvalue(L, UP_TILE);
  push_kind_value(L, anchor, hit->target.body, hit->tile, ENTRY_ID);
  lua_rawset(L, table);
}

static void fill_target(lua_State *L, int table, int anchor, const Hit *hit) {
  const Body *body = hit->target.body;
  push_upvalue(L, UP_OTHER);
  push_body_handle(L, anchor, body);
  lua_rawset(L, table);
  push_upvalue(L, UP_LAYER);
  push_target_layer(L, anchor, body, hit->tile);
  lua_rawset(L, table);
  push_upvalue(L, UP_DATA);
  push_target_data(L, anchor, body, hit->tile);
  if (lua_isnil(L, -1)) {
    lua_pop(L, 2);
    clear_field(L, table, UP_DATA);
  } else {
    lua_rawset(L, table);
  }
}

void fill_hit(lua_State *L, int table, int anchor, const Hit *hit, HitKind kind) {
  if (hit->target.body) fill_target(L, table, anchor, hit);
  if (hit->target.body && hit->tile != 0) fill_tile(L, table, anchor, hit);
  for (int key = hit->target.body ? UP_COL : UP_OTHER; key <= UP_TILE && hit->tile == 0; key++)
    clear_field(L, table, key);
  set_name(L, table, UP_SIDE, UP_SIDES + hit->side);
  set_name(L, table, UP_OTHER_SIDE, UP_SIDES + (int)hit_other_side(hit));
  set_number(L, table, UP_NX, true, hit->normal.x);
  set_number(L, table, UP_NY, true, hit->normal.y);
  set_number(L, table, UP_OVERLAP, kind != HIT_OF_RAY, hit->overlap);
  set_number(L, table, UP_OVERLAP_X, kind == HIT_OF_OVERLAP, kind == HIT_OF_OVERLAP ? hit->box_overlap.x : 0);
  set_number(L, table, UP_OVERLAP_Y, kind == HIT_OF_OVERLAP, kind == HIT_OF_OVERLAP ? hit->box_overlap.y : 0);
  set_number(L, table, UP_T, kind != HIT_OF_OVERLAP, hit->t);
  set_number(L, table, UP_X, true, hit->position.x);
  set_number(L, table, UP_Y, true, hit->position.y);
  set_number(L, table, UP_PX, true, hit->point.x);
  set_number(L, table, UP_PY, true, hit->point.y);
  if (kind == HIT_OF_MOVE) {
    set_name(L, table, UP_RESPONSE, UP_RESPONSES + hit->response);
  } else {
    clear_field(L, table, UP_RESPONSE);
  }
}

// The table has room for 16 fields. Only a move's hit on a tile with data has more.
static void push_hit_table(lua_State *L) { lua_createtable(L, 0, HIT_FIELDS - 3); }

void ensure_hit_table(lua_State *L, int out) {
  if (!lua_isnil(L, out)) return;
  push_hit_table(L);
  lua_replace(L, out);
}

// False when a finalizer has used the world.
HOT bool ensure_list(lua_State *L, const World *world, int out, size_t count) {
  if (!lua_isnil(L, out)) return true;
  if (count > INT32_MAX) raise_status(L, STATUS_NO_MEMORY);
  uint64_t version = world->version;
  lua_createtable(L, (int)count, 0);
  lua_replace(L, out);
  return version == world->version;
}

static int run_again(lua_State *L, int out, lua_CFunction again) {
  lua_settop(L, out);
  return again(L);
}

HOT_DEFINITION int return_found_in(lua_State *L, const World *world, int out) {
  size_t count = world->found.count;
  if (count > 0) lua_getuservalue(L, 1);
  const Found *found = world->found.items;
  for (size_t i = 0; i < count; i++) {
    push_body_handle(L, -1, found[i].body);
    lua_rawseti(L, out, (int)i + 1);
  }
  return return_list(L, out, count, count);
}

int return_found(lua_State *L, World *world, int out, lua_CFunction again) {
  return ensure_list(L, world, out, world->found.count) ? return_found_in(L, world, out) : run_again(L, out, again);
}

int return_pairs(lua_State *L, World *world, int out, lua_CFunction again) {
  size_t count = world->pairs.count;
  if (count > INT32_MAX / 2) raise_status(L, STATUS_NO_MEMORY);
  if (!ensure_list(L, world, out, 2 * count)) return run_again(L, out, again);
  int anchor = push_anchor(L, 1);
  for (size_t i = 0; i < count; i++) {
    if (i + PREFETCH_AHEAD < count) {
      PREFETCH(world->pairs.items[i + PREFETCH_AHEAD].a.body);
      PREFETCH(world->pairs.items[i + PREFETCH_AHEAD].b.body);
    }
    push_body_handle(L, anchor, world->pairs.items[i].a.body);
    lua_rawseti(L, out, 2 * (int)i + 1);
    push_body_handle(L, anchor, world->pairs.items[i].b.body);
    lua_rawseti(L, out, 2 * (int)i + 2);
  }
  return return_list(L, out, 2 * count, count);
}

// Pushes the list's spare hit tables, or nil.
static void push_spares(lua_State *L, int out) {
  lua_pushvalue(L, out);
  lua_rawget(L, lua_upvalueindex(UP_SPARE_HITS));
}

static void push_spare_or_new_hit(lua_State *L, int out) {
  push_spares(L, out);
  int count = lua_istable(L, -1) ? (int)lua_rawlen(L, -1) : 0;
  if (count == 0) {
    push_hit_table(L);
  } else {
    lua_rawgeti(L, -1, count);
    lua_pushnil(L);
    lua_rawseti(L, -3, count);
  }
  lua_replace(L, -2);
}

// Takes the table on top. It must hold on to nothing, or the list's spares would keep a world alive.
static void keep_spare(lua_State *L, int out) {
  int hit = lua_gettop(L);
  clear_field(L, hit, UP_OTHER);
  clear_field(L, hit, UP_DATA);
  clear_field(L, hit, UP_SHOT);
  push_spares(L, out);
  if (lua_isnil(L, -1)) {
    lua_newtable(L);
    lua_pushvalue(L, out);
    lua_pushvalue(L, -2);
    lua_rawset(L, lua_upvalueindex(UP_SPARE_HITS));
  }
  lua_pushvalue(L, hit);
  lua_rawseti(L, -2, (int)lua_rawlen(L, -2) + 1);
  lua_settop(L, hit - 1);
}

HOT bool is_reusable_hit(lua_State *L, int out) { return lua_istable(L, -1) && !lua_rawequal(L, -1, out); }

static void shorten_hit_list(lua_State *L, int out, int length) {
  for (int i = (int)lua_rawlen(L, out); i > length; i--) {
    lua_rawgeti(L, out, i);
    lua_pushnil(L);
    lua_rawseti(L, out, i);
    if (is_reusable_hit(L, out)) {
      keep_spare(L, out);
    } else {
      lua_pop(L, 1);
    }
  }
}

bool put_hits(lua_State *L, World *world, int out, const Hit *hits, size_t count, HitKind kind) {
  uint64_t version = world->version;
  int length = 0;
  for (size_t i = 0; i < count; i++) length += hits[i].listed;
  int anchor = push_anchor(L, 1);
  ensure_list(L, world, out, (size_t)length);
  // If a finalizer uses the world, the hits are stale. All the tables are still made, so that the next try makes none.
  const Hit *hit = hits;
  for (int place = 1; place <= length; place++) {
    lua_rawgeti(L, out, place);
    if (!is_reusable_hit(L, out)) {
      push_spare_or_new_hit(L, out);
      lua_pushvalue(L, -1);
      lua_rawseti(L, out, place);
    }
    if (version == world->version) {
      while (!hit->listed) hit++;
      fill_hit(L, lua_gettop(L), anchor, hit++, kind);
      clear_field(L, lua_gettop(L), UP_SHOT);
    }
    lua_settop(L, anchor);
  }
  bool stands = version == world->version;
  if (stands) shorten_hit_list(L, out, length);
  lua_settop(L, out);
  return stands;
}

int return_hits(lua_State *L, World *world, int out, HitKind kind, lua_CFunction again) {
  size_t count = world->hits.count;
  if (!put_hits(L, world, out, world->hits.items, count, kind)) return again(L);
  lua_pushinteger(L, (lua_Integer)count);
  return 2;
}

int return_first_hit(lua_State *L, World *world, int out, HitKind kind, lua_CFunction again) {
  if (world->hits.count == 0) {
    lua_pushnil(L);
    return 1;
  }
  Hit hit = world->hits.items[0];
  uint64_t version = world->version;
  ensure_hit_table(L, out);
  if (version != world->version) return run_again(L, out, again);
  fill_hit(L, out, push_anchor(L, 1), &hit, kind);
  lua_pushvalue(L, out);
  return 1;
}
