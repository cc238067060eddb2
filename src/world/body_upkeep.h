// What the files that change bodies share: body.c, body_shape.c and body_records.c.
#ifndef THUD_WORLD_BODY_UPKEEP_H
#define THUD_WORLD_BODY_UPKEEP_H

#include "world/world.h"

HOT Tree *body_tree(const Body *body) {
  return body->flags & BODY_TILES ? &body_world(body)->maps : &body_world(body)->bodies;
}

// To come both before and after a change to the room that a body takes, or to what it blocks.
HOT void announce_body(const Body *body) {
  if (body_world(body)->watchers) world_announce(body_world(body), body, body_extent(body));
}

// Enters the body's layers in the world's `scenery_layers`, if it is scenery.
PRIVATE void note_scenery(const Body *body);

// False when out of memory, and the body then keeps its shape.
PRIVATE bool set_body_shape(World *world, Body *body, const Shape *source, double angle);
// Accepts NULL.
PRIVATE void release_derived_shape(World *world, DerivedShape *derived);

// What a body in the world shares with its saved copies: its options, its derived shape and its tiles' layers.
PRIVATE void retain_shared_parts(World *world, const Body *body);
PRIVATE void release_shared_parts(World *world, const Body *body);

// Removes one body, whose family is not its concern.
PRIVATE void body_leave_world(Body *body);

#endif
