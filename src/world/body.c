// Adds, changes, places and removes bodies, and keeps the broad phase and the watchers up to date with each change.
#include "world/body.h"

#include "world/body_upkeep.h"
#include "world/family.h"
#include "world/tilemap.h"
#include "world/last_move.h"

HOT_DEFINITION Box body_extent(const Body *body) {
  return body->flags & BODY_TILES ? tilemap_extent(tilemap_of(body)) : body_box(body);
}

HOT void place_at_once(Body *body, Vec position) {
  World *world = body_world(body);
  announce_body(body);
  body->position = position;
  body_changed(body);
  tree_move(body_tree(body), &world->memory, &body->proxy, body_extent(body));
  world->version++;
  announce_body(body);
}

void note_scenery(const Body *body) {
  if (body_is_loose(body) || (body->options->surface.sensor && !(body->flags & BODY_TILES))) return;
  body_world(body)->scenery_layers |=
      body->flags & BODY_TILES ? tilemap_of(body)->layers : layer_bit(body->options->surface.layer);
}

void body_set_flags(Body *body, unsigned flags, bool set) {
  body->flags = (uint16_t)(set ? body->flags | flags : body->flags & ~flags);
  body_changed(body);
  note_scenery(body);
}

void retain_shared_parts(World *world, const Body *body) {
  if (body->flags & BODY_TILES) layers_retain(&world->layers, tilemap_of(body)->retained);
  if (body->flags & BODY_DERIVES_SHAPE) body_derived_shape(body)->users++;
  options_retain(body->options);
}

void release_shared_parts(World *world, const Body *body) {
  if (body->flags & BODY_TILES) layers_release(&world->layers, tilemap_of(body)->retained);
  release_derived_shape(world, body_derived_shape(body));
  options_release(body->options);
}

// Frees what a body needs only while it is in the world.
static void free_belongings(World *world, Body *body) {
  release_shared_parts(world, body);
  last_move_free(&world->memory, body->last_move);
  body->flags &= ~(BODY_DERIVES_SHAPE | BODY_SWIVELED);
  if (!(body->flags & BODY_TILES)) body->shape = NULL;
  body->options = NULL;
  body->last_move = NULL;
}

// Frees the rest, and offers the record to the next body.
static void vacate_body(World *world, Body *body) {
  if (body->flags & BODY_TILES) tilemap_close(tilemap_of(body));
  record_forget(&world->body_records, body->proxy.id);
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
  records_extend(&world->body_records, body->proxy.id);
  body_changed(body);
  note_scenery(body);
  world->version++;
  announce_body(body);
  return body;
}

void body_set_value(World *world, Body *body, HostValue *field, HostValue value) {
  ASSERT(field == &body->data || field == &body->shape_owner);
  host_value_release(&world->values, *field);
  *field = value;
  record_changed(&world->body_records, body->proxy.id);
}

bool body_change(Body *body, const Shape *shape, double angle, const Options *options) {
  World *world = body_world(body);
  const Body *parent = body_parent(body);
  double world_angle = parent ? body_angle(parent) + angle : angle;
  bool turns = world_angle != body_angle(body);
  if (turns && (body->flags & BODY_PARENT) && !family_prepare_to_turn(body)) return false;
  Swivel swivel = {body_proper_rotation(body), body->position};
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

// There must be room in the list.
HOT void place_for_later(World *world, Body *body, Vec position) {
  if (!(body->flags & BODY_NEEDS_REINDEX)) world->needs_reindex.items[world->needs_reindex.count++] = body;
  body->flags |= BODY_NEEDS_REINDEX;
  body->position = position;
  body_changed(body);
  world->version++;
}

HOT_DEFINITION void body_place_alone(Body *body, Vec position) {
  World *world = body_world(body);
  if ((body->flags & BODY_TILES) || !list_reserve(&world->memory, &world->needs_reindex, 1)) {
    place_at_once(body, position);
    return;
  }
  announce_body(body);
  place_for_later(world, body, position);
  announce_body(body);
}

HOT_DEFINITION void body_place_unwatched(World *world, Body *body, Vec position) {
  ASSERT(!(body->flags & BODY_TILES) && !world_watches(world, body->options));
  if ((body->flags & BODY_PARENT) || world->needs_reindex.count == world->needs_reindex.capacity)
    body_place_lazily(body, position);
  else
    place_for_later(world, body, position);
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
  if (body->flags & BODY_IN_FAMILY) family_remove_from(body);
  body_leave_world(body);
}

void body_leave_world(Body *body) {
  World *world = body_world(body);
  if (body->flags & BODY_NEEDS_REINDEX) world_reindex_bodies(world);
  body_changed(body);
  if (body->flags & BODY_TILES) records_redigest(&tilemap_of(body)->pages);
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
    if ((body->flags & BODY_TILES) && body->shape) tilemap_close(tilemap_of(body));
  }
  store_free(&world->store, &world->memory);
}
