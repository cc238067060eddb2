// Adds, changes, places and removes bodies, and keeps the broad phase and the watchers up to date with each change.
#include "world/body.h"

#include "base/trig.h"
#include "geometry/transform.h"
#include "world/family.h"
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

HOT void place_at_once(Body *body, Vec position) {
  World *world = body_world(body);
  announce_body(body);
  body->position = position;
  tree_move(body_tree(body), &world->memory, &body->proxy, body_extent(body));
  world->version++;
  announce_body(body);
}

static void note_scenery(const Body *body) {
  if (body_is_loose(body) || (body->options->surface.sensor && !(body->flags & BODY_TILES))) return;
  body_world(body)->scenery_layers |=
      body->flags & BODY_TILES ? tilemap_of(body)->layers : layer_bit(body->options->surface.layer);
}

static void release_derived_shape(World *world, DerivedShape *derived) {
  if (derived && --derived->users == 0) memory_free(&world->memory, derived, derived->bytes);
}

// Gives the body a DerivedShape of its own, with room for a shape made from `source`, which the caller must then write.
// On failure the body keeps its shape.
static DerivedShape *own_derived_shape(World *world, Body *body, const Shape *source) {
  DerivedShape *old = body_derived_shape(body);
  size_t bytes =
      offsetof(DerivedShape, shape) + shape_bytes(body->flags & BODY_BOUNDS ? SURROUND_SIZE : shape_size(source));
  DerivedShape *derived = old;
  if (!old || old->bytes != bytes || old->users > 1) {
    derived = memory_new(&world->memory, bytes);
    if (!derived) return NULL;
    derived->swivel = old ? old->swivel : (Swivel){{0, 0}, {0, 0}};
    derived->bytes = bytes;
    derived->users = 1;
    release_derived_shape(world, old);
  }
  derived->source = source;
  body->shape = &derived->shape;
  body->flags |= BODY_DERIVES_SHAPE;
  return derived;
}

static void write_turned_shape(DerivedShape *derived, double angle) {
  derived->angle = angle;
  derived->rotation = direction_of_angle(angle);
  shape_make_turned(&derived->shape, derived->source, derived->rotation);
}

// A body that has been turned keeps its copy when it comes level again, so that one that rocks allocates nothing.
static bool set_body_shape(World *world, Body *body, const Shape *source, double angle) {
  DerivedShape *derived = body_derived_shape(body);
  bool surrounds = body->flags & BODY_BOUNDS;
  if (angle == 0 && !surrounds && !(derived && derived->source == source)) {
    release_derived_shape(world, derived);
    body->shape = source;
    body->flags &= ~(BODY_DERIVES_SHAPE | BODY_SWIVELED);
    return true;
  }
  derived = own_derived_shape(world, body, source);
  if (!derived) return false;
  write_turned_shape(derived, angle);
  if (surrounds) shape_make_surround(&derived->shape, source->box);
  return true;
}

bool body_prepare_to_turn(Body *body) {
  const DerivedShape *old = body_derived_shape(body);
  if (old && old->users == 1) return true;
  double angle = body_angle(body);
  DerivedShape *derived = own_derived_shape(body_world(body), body, body_given_shape(body));
  if (derived) write_turned_shape(derived, angle);
  return derived != NULL;
}

void body_take_angle(Body *body, double angle) {
  if (angle == body_angle(body)) return;
  DerivedShape *derived = body_derived_shape(body);
  ASSERT(derived && derived->users == 1);
  announce_body(body);
  write_turned_shape(derived, angle);
  // It was turned by a tested way, so its own shape now tells which side it is on.
  derived->swivel.position.x = INFINITY;
  body_place_alone(body, body->position);
}

Vec body_proper_core(const Body *body) {
  const Swivel *swivel = body->flags & BODY_SWIVELED ? &body_derived_shape(body)->swivel : NULL;
  return swivel && vec_equal(swivel->position, body->position) ? swivel->core : shape_core(body->shape);
}

void body_set_flags(Body *body, unsigned flags, bool set) {
  body->flags = (uint16_t)(set ? body->flags | flags : body->flags & ~flags);
  note_scenery(body);
}

// Frees what a body needs only while it is in the world.
static void free_belongings(World *world, Body *body) {
  if (body->flags & BODY_TILES) layers_release(&world->layers, tilemap_of(body)->retained);
  release_derived_shape(world, body_derived_shape(body));
  last_move_free(&world->memory, body->last_move);
  options_release(body->options);
  body->flags &= ~(BODY_DERIVES_SHAPE | BODY_SWIVELED);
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
  const Body *parent = body_parent(body);
  double world_angle = parent ? body_angle(parent) + angle : angle;
  bool turns = world_angle != body_angle(body);
  if (turns && (body->flags & BODY_PARENT) && !family_prepare_to_turn(body)) return false;
  Swivel swivel = {turns ? body_proper_core(body) : vec(0, 0), body->position};
  const Options *shared = options_share(options);
  if (!shared) return false;
  announce_body(body);
  if (!set_body_shape(world, body, shape, world_angle)) {
    options_release(shared);
    return false;
  }
  if (parent) {
    family_set_own_angle(body, angle);
  } else if (turns && (body->flags & BODY_DERIVES_SHAPE)) {
    body_derived_shape(body)->swivel = swivel;
    body->flags |= BODY_SWIVELED;
  }
  options_release(body->options);
  body->options = shared;
  if (body->flags & BODY_TILES) tilemap_inherit(tilemap_of(body));
  note_scenery(body);
  tree_regroup(body_tree(body), &body->proxy, shared->surface.layer);
  place_at_once(body, body->position);
  if (turns) family_follow_turn(body);
  return true;
}

HOT_DEFINITION void body_place(Body *body, Vec position) {
  place_at_once(body, position);
  if (body->flags & BODY_PARENT) family_follow_place(body);
}

HOT_DEFINITION void body_place_lazily(Body *body, Vec position) {
  body_place_alone(body, position);
  if (body->flags & BODY_PARENT) family_follow_place(body);
}

HOT_DEFINITION void body_place_alone(Body *body, Vec position) {
  World *world = body_world(body);
  if ((body->flags & BODY_TILES) || !list_reserve(&world->memory, &world->needs_reindex, 1)) {
    place_at_once(body, position);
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
  if (body->flags & BODY_IN_FAMILY) family_remove_from(body);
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
