// The host provides a body's memory, and keeps it and its shape alive until the world releases the body.
#ifndef THUD_WORLD_BODY_H
#define THUD_WORLD_BODY_H

#include "geometry/shape.h"
#include "space/tree.h"
#include "world/options.h"

typedef struct LastMove LastMove;

enum {
  BODY_TILES = 1,      // it is the start of a TileMap
  BODY_BOUNDS = 2,     // solid outside its rect
  BODY_OWNS_SHAPE = 4, // its shape is in a DerivedShape
  BODY_REMOVED = 8,
  BODY_ORPHANED = 16, // its world was freed
  BODY_DROPPING = 32, // through the one-way platforms that it stands on
  BODY_HOST_FLAG = 64,
  BODY_FALLING = 128,       // since it dropped, so its last move has a `drop`
  BODY_NEEDS_REINDEX = 256, // placed, and the tree has yet to hear of it
  BODY_HIDDEN = 512,        // from scans and overlap queries, during one call that runs no code of the host's
};

typedef struct Body {
  Proxy proxy;        // the host sets its `id`: small, and unique until the body is released
  const Shape *shape; // as it collides, so turned by the angle
  Vec position;
  uint64_t order; // from 1, as they were added
  const Options *options;
  LastMove *last_move; // NULL until it first moves
  struct Body *next_released;
  uint32_t holds; // by hits and contacts that name it
  uint16_t flags;
  bool marked; // only while one list of bodies is taken from another
} Body;

// The shape of a body that collides with something else than it was given.
typedef struct DerivedShape {
  const Shape *source;
  double angle;
  size_t bytes;
  Shape shape; // its parts follow
} DerivedShape;

HOT Body *body_of_proxy(Proxy *proxy) { return CONTAINER(Body, proxy, proxy); }
HOT World *body_world(const Body *body) { return body->options->world; }
HOT void body_prefetch(const Body *body) {
  PREFETCH(&body->proxy);
  PREFETCH(&body->flags);
}

HOT void body_hide(Body *body, bool hidden) {
  body->flags = (uint16_t)(hidden ? body->flags | BODY_HIDDEN : body->flags & ~BODY_HIDDEN);
}

HOT Box body_box(const Body *body) { return box_shift(body->shape->box, body->position); }

HOT DerivedShape *body_derived_shape(const Body *body) {
  return body->flags & BODY_OWNS_SHAPE ? CONTAINER(DerivedShape, shape, body->shape) : NULL;
}

HOT const Shape *body_given_shape(const Body *body) {
  return body->flags & BODY_OWNS_SHAPE ? body_derived_shape(body)->source : body->shape;
}

HOT double body_angle(const Body *body) { return body->flags & BODY_OWNS_SHAPE ? body_derived_shape(body)->angle : 0; }

// What a game thinks of as its box: for bounds, the rect inside.
HOT Box body_outline(const Body *body) {
  return box_shift((body->flags & BODY_BOUNDS ? body_given_shape(body) : body->shape)->box, body->position);
}

// Whether it may be pushed, carried and separated.
HOT bool body_is_loose(const Body *body) {
  return !(body->flags & (BODY_TILES | BODY_BOUNDS)) && !body->options->fixed && !body->options->surface.sensor;
}

// Its box in the tree: for a tile map, all that its tiles may reach.
PRIVATE Box body_extent(const Body *body);

// These return false when out of memory, and have then changed nothing. `flags` is 0, BODY_BOUNDS or BODY_TILES.
PRIVATE bool body_add(Body *body, unsigned flags, const Shape *shape, Vec position, double angle,
                      const Options *options);
PRIVATE bool body_change(Body *body, const Shape *shape, double angle, const Options *options);

PRIVATE void body_place(Body *body, Vec position);
// Leaves the tree to be told when it is next searched. Each entry means a wait on memory, and together those overlap.
PRIVATE void body_place_lazily(Body *body, Vec position);

HOT void body_teleport(Body *body, Vec position) {
  body->flags &= ~(BODY_DROPPING | BODY_FALLING);
  body_place_lazily(body, position);
}

PRIVATE void body_remove(Body *body);
// Frees what the body owns, as its world is freed.
PRIVATE void body_orphan(Body *body);

// A removed body is released to the host only when nothing holds it any more.
HOT void body_hold(Body *body) { body->holds++; }
PRIVATE void body_let_go(World *world, Body *body);

#endif
