// Adds, changes, places and removes bodies, and keeps the broad phase and the watchers up to date with each change.
#include "world/body.h"

#include "base/trig.h"
#include "geometry/transform.h"
#include "world/tilemap.h"
#include "world/last_move.h"
#include "world/world.h"

HOT Tree *body_tree(const Body *body) {
  return body->flags & BODY_TILES ? &body_world(body)->maps : &body_world(body)->bodies;
}

HOT_DEFINITION Box body_extent(const Body *body) {
  return body->flags & BODY_TILES ? tilemap_extent(tilemap_of(body)) : body_box(body);
}

HOT void announce_body(const Body *body) {
  if (body_world(body)->watchers) world_announce(body_world(body), body, body_extent(body));
}

static void note_scenery(const Body *body) {
  if (body_is_loose(body) || (body->options->surface.sensor && !(body->flags & BODY_TILES))) return;
  body_world(body)->scenery_layers |=
      body->flags & BODY_TILES ? tilemap_of(body)->layers : layer_bit(body->options->surface.layer);
}

static void release_derived_shape(World *world, DerivedShape *derived) {
  if (derived && --derived->users == 0) memory_free(&world->memory, derived, derived->bytes);
}

// Turning a body again and again reuses its copy. On failure the body keeps its shape.
static bool set_body_shape(World *world, Body *body, const Shape *source, double angle) {
  DerivedShape *derived = body_derived_shape(body);
  bool surrounds = body->flags & BODY_BOUNDS;
  if (angle == 0 && !surrounds) {
    release_derived_shape(world, derived);
    body->shape = source;
    body->flags &= ~BODY_DERIVES_SHAPE;
    return true;
  }
  size_t bytes = offsetof(DerivedShape, shape) + shape_bytes(surrounds ? SURROUND_SIZE : shape_size(source));
  if (!derived || derived->bytes != bytes || derived->users > 1) {
    DerivedShape *fresh = memory_new(&world->memory, bytes);
    if (!fresh) return false;
    release_derived_shape(world, derived);
    derived = fresh;
    derived->users = 1;
  }
  derived->source = source;
  derived->angle = angle;
  derived->bytes = bytes;
  Transform turn = {{1, 1}, direction_of_angle(angle), {0, 0}};
  body->shape = surrounds ? shape_make_surround(&derived->shape, source->box)
                          : shape_make_transformed(&derived->shape, source, turn);
  body->flags |= BODY_DERIVES_SHAPE;
  return true;
}

// Frees what a body needs only while it is in the world.
static void free_belongings(World *world, Body *body) {
  if (body->flags & BODY_TILES) layers_release(&world->layers, tilemap_of(body)->retained);
  release_derived_shape(world, body_derived_shape(body));
  last_move_free(&world->memory, body->last_move);
  options_release(body->options);
  body->flags &= ~BODY_DERIVES_SHAPE;
  if (!(body->flags & BODY_TILES)) body->shape = NULL;
  body->options = NULL;
  body->last_move = NULL;
}

// Frees the rest, and offers the record to the next body.
static void vacate_body(World *world, Body *body) {
  if (body->flags & BODY_TILES) tilemap_close(tilemap_of(body), world);
  host_value_release(&world->values, body->data);
  host_value_release(&world->values, body->shape_owner);
  *body = (Body){.proxy.id = body->proxy.id, .flags = body->flags};
  store_push(&world->store.vacant, body);
}

static bool enter_world(Body *body, const Shape *shape, double angle) {
  World *world = body_world(body);
  return set_body_shape(world, body, shape, angle) &&
         (!(body->flags & BODY_TILES) || tilemap_open(tilemap_of(body), body)) &&
         tree_insert(body_tree(body), &world->memory, &body->proxy, body_extent(body), body->options->surface.layer);
}

Body *body_add(unsigned flags, const Shape *shape, Vec position, double angle, const Options *options) {
  World *world = options->world;
  const Options *shared = options_share(options);
  if (!shared) return NULL;
  Body *body = store_new_body(&world->store, &world->memory);
  if (!body) {
    options_release(shared);
    return NULL;
  }
  body->position = position;
  body->flags = (uint16_t)flags;
  body->options = shared;
  if (!enter_world(body, shape, angle)) {
    free_belongings(world, body);
    vacate_body(world, body);
    return NULL;
  }
  body->order = ++world->added;
  note_scenery(body);
  world->version++;
  announce_body(body);
  return body;
}

void body_set_value(World *world, Body *body, HostValue *field, HostValue value) {
  ASSERT(field == &body->data || field == &body->shape_owner);
  host_value_release(&world->values, *field);
  *field = value;
}

bool body_change(Body *body, const Shape *shape, double angle, const Options *options) {
  World *world = body_world(body);
  const Options *shared = options_share(options);
  if (!shared) return false;
  announce_body(body);
  if (!set_body_shape(world, body, shape, angle)) {
    options_release(shared);
    return false;
  }
  options_release(body->options);
  body->options = shared;
  if (body->flags & BODY_TILES) tilemap_inherit(tilemap_of(body));
  note_scenery(body);
  tree_regroup(body_tree(body), &body->proxy, shared->surface.layer);
  body_place(body, body->position);
  return true;
}

HOT_DEFINITION void body_place(Body *body, Vec position) {
  World *world = body_world(body);
  announce_body(body);
  body->position = position;
  tree_move(body_tree(body), &world->memory, &body->proxy, body_extent(body));
  world->version++;
  announce_body(body);
}

HOT_DEFINITION void body_place_lazily(Body *body, Vec position) {
  World *world = body_world(body);
  if ((body->flags & BODY_TILES) || !list_reserve(&world->memory, &world->needs_reindex, 1)) {
    body_place(body, position);
    return;
  }
  announce_body(body);
  if (!(body->flags & BODY_NEEDS_REINDEX)) world->needs_reindex.items[world->needs_reindex.count++] = body;
  body->flags |= BODY_NEEDS_REINDEX;
  body->position = position;
  world->version++;
  announce_body(body);
}

COLD void world_reindex_bodies(World *world) {
  Body **bodies = world->needs_reindex.items;
  size_t count = world->needs_reindex.count;
  // The body leads to its cell, and that to its entry.
  for (size_t i = 0; i < count; i++) {
    if (i + (size_t)3 * PREFETCH_AHEAD < count) {
      body_prefetch(bodies[i + (size_t)3 * PREFETCH_AHEAD]);
      PREFETCH(bodies[i + (size_t)2 * PREFETCH_AHEAD]->proxy.cell);
      tree_prefetch_entry(&bodies[i + PREFETCH_AHEAD]->proxy);
    }
    bodies[i]->flags &= ~BODY_NEEDS_REINDEX;
    tree_move(&world->bodies, &world->memory, &bodies[i]->proxy, body_box(bodies[i]));
  }
  world->needs_reindex.count = 0;
}

HOT_DEFINITION void body_let_go(World *world, Body *body) {
  ASSERT(body->holds > 0 && !(body->flags & BODY_RELEASED));
  if (--body->holds == 0 && (body->flags & BODY_REMOVED)) store_push(&world->store.released, body);
}

void body_remove(Body *body) {
  World *world = body_world(body);
  if (body->flags & BODY_NEEDS_REINDEX) world_reindex_bodies(world);
  body_hold(body);
  body->flags |= BODY_REMOVED;
  announce_body(body);
  tree_remove(body_tree(body), &world->memory, &body->proxy);
  last_move_let_go(world, body->last_move);
  free_belongings(world, body);
  body_let_go(world, body);
  world->version++;
}

const Body *world_take_released_body(World *world) {
  Body *body = store_pop(&world->store, &world->store.released);
  if (body) vacate_body(world, body);
  return body;
}

void world_free_bodies(World *world) {
  for (uint32_t id = 1; id <= world->store.count; id++) {
    Body *body = store_body(&world->store, id);
    if (body->options) free_belongings(world, body);
    if ((body->flags & BODY_TILES) && body->shape) tilemap_close(tilemap_of(body), world);
  }
  store_free(&world->store, &world->memory);
}
