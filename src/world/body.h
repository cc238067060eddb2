// A body: a shape at a place, with options. The world owns its record (body_store.h), and only the functions here
// change it.
//
// A body is added, later removed, and last released. Between the last two it collides with nothing, but its record
// stays, because a hit, a contact or a snapshot still names it. Each of those has a hold on it.
#ifndef THUD_WORLD_BODY_H
#define THUD_WORLD_BODY_H

#include "geometry/shape.h"
#include "space/tree.h"
#include "world/host_values.h"
#include "world/options.h"

typedef struct LastMove LastMove;

// The bit 64 is left to the host.
enum {
  BODY_TILES = 1,           // its shape is the `area` of a TileMap
  BODY_BOUNDS = 2,          // solid outside its rect
  BODY_DERIVES_SHAPE = 4,   // its shape is in a DerivedShape
  BODY_REMOVED = 8,         // it has no options and no last move, and no shape unless it is a tile map
  BODY_RELEASED = 16,       // removed, and nothing holds it
  BODY_DROPPING = 32,       // through the one-way platforms that it stands on
  BODY_FALLING = 128,       // since it dropped, so its last move has a `drop`
  BODY_NEEDS_REINDEX = 256, // placed, and the tree has yet to hear of it
  BODY_HIDDEN = 512,        // from scans and overlap queries, during one call that runs no code of the host's
  BODY_PARENT = 1024,       // it has children (family.h)
  BODY_CHILD = 2048,        // it has a parent
  BODY_SWIVELED = 4096,     // its angle has been set, so its DerivedShape has a `swivel`
  BODY_OWN_UP = 8192,       // its last move has an `up`, which replaces that of its options
  BODY_SKIMMING = 16384,    // its last walk was a jump that ended flush with ground, and it is still there

  BODY_IN_FAMILY = BODY_PARENT | BODY_CHILD,
  // What is no longer true after a teleport.
  BODY_PLACE_FLAGS = BODY_DROPPING | BODY_SKIMMING | BODY_FALLING | BODY_SWIVELED,
};

// A snapshot copies it whole. A new field or flag also belongs in the digest in body_records.c.
typedef struct Body {
  Proxy proxy;        // its `id` is the body's
  const Shape *shape; // as it collides, so turned by the angle
  Vec position;
  uint64_t order; // from 1, as they were added. Results are sorted by this, and never depend on ids
  const Options *options;
  LastMove *last_move;   // NULL until it first moves
  HostValue data;        // once it is removed, whatever the host wants to remember of it
  HostValue shape_owner; // keeps the memory of the shape that it was given
  uint32_t holds;
  uint16_t flags;
  bool marked; // only while one list of bodies is taken from another
} Body;

// Setting an angle tests nothing, and may leave a body lying across a thin wall. This tells push-out which side of it
// the body came from.
typedef struct Swivel {
  Vec rotation; // the cosine and sine of its angle before
  Vec position; // the body's. Once it is anywhere else, `rotation` says nothing
} Swivel;

// The shape of a body that collides with something else than it was given: a turned copy, or all that is outside it.
typedef struct DerivedShape {
  const Shape *source;
  double angle;
  Vec rotation; // its cosine and sine
  double reach; // of the source, which no turn changes
  Swivel swivel;
  size_t bytes;
  size_t users; // the body, and snapshots. It is rewritten in place only while it has one
  Shape shape;  // its parts follow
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
  return body->flags & BODY_DERIVES_SHAPE ? CONTAINER(DerivedShape, shape, body->shape) : NULL;
}

HOT const Shape *body_given_shape(const Body *body) {
  return body->flags & BODY_DERIVES_SHAPE ? body_derived_shape(body)->source : body->shape;
}

HOT double body_angle(const Body *body) {
  return body->flags & BODY_DERIVES_SHAPE ? body_derived_shape(body)->angle : 0;
}

static inline Vec body_rotation(const Body *body) {
  return body->flags & BODY_DERIVES_SHAPE ? body_derived_shape(body)->rotation : vec(1, 0);
}

// How far its farthest point is from its position.
static inline double body_reach(const Body *body) {
  return body->flags & BODY_DERIVES_SHAPE ? body_derived_shape(body)->reach : shape_reach(body->shape);
}

// The cosine and sine of an angle at which the body is on the side of each wall where it belongs.
PRIVATE Vec body_proper_rotation(const Body *body);

// What a game thinks of as its box: for bounds, the rect inside.
HOT Box body_outline(const Body *body) {
  return box_shift((body->flags & BODY_BOUNDS ? body_given_shape(body) : body->shape)->box, body->position);
}

// Whether it may be pushed, carried and separated.
HOT bool body_is_loose(const Body *body) {
  return !(body->flags & (BODY_TILES | BODY_BOUNDS | BODY_CHILD)) && !body->options->fixed &&
         !body->options->surface.sensor;
}

// Its box in the tree: for a tile map, all that its tiles may reach.
PRIVATE Box body_extent(const Body *body);

// These fail when out of memory, and have then changed nothing. `flags` is 0, BODY_BOUNDS or BODY_TILES.
PRIVATE Body *body_add(unsigned flags, const Shape *shape, Vec position, double angle, const Options *options);
// A child's `angle` counts from its parent's.
PRIVATE bool body_change(Body *body, const Shape *shape, double angle, const Options *options);
// Sets `data` or `shape_owner`, and takes over the caller's use of the value.
PRIVATE void body_set_value(World *world, Body *body, HostValue *field, HostValue value);

// For family.c. A body that is prepared can take any angle with no further memory. Neither of these, nor
// body_place_alone, brings its children along.
PRIVATE bool body_prepare_to_turn(Body *body);
PRIVATE void body_take_angle(Body *body, double angle);
PRIVATE void body_place_alone(Body *body, Vec position);
PRIVATE void body_set_flags(Body *body, unsigned flags, bool set);

// These are for a body that has no parent. Its descendants follow.
PRIVATE void body_place(Body *body, Vec position);
// Puts off updating the tree until it is next searched. Each update waits on memory, and in a batch the waits overlap.
PRIVATE void body_place_lazily(Body *body, Vec position);
// The same, but quicker, for a body that is no tile map and whose options the world does not watch.
PRIVATE void body_place_unwatched(World *world, Body *body, Vec position);

HOT void body_teleport(Body *body, Vec position) {
  body->flags &= ~BODY_PLACE_FLAGS;
  body_place_lazily(body, position);
}

// Its descendants go too.
PRIVATE void body_remove(Body *body);

HOT void body_hold(Body *body) {
  ASSERT(!(body->flags & BODY_RELEASED));
  body->holds++;
}

PRIVATE void body_let_go(World *world, Body *body);
// A removed body that nothing holds any more, or NULL. Its id and flags can be read until the next is added.
PRIVATE const Body *world_take_released_body(World *world);
// For a world that is being freed.
PRIVATE void world_free_bodies(World *world);

#endif
