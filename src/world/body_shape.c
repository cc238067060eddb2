// The shape that a body collides with, where that is not the one it was given: a turned copy, or the outside of bounds.
#include "base/trig.h"
#include "geometry/transform.h"
#include "world/body_upkeep.h"

void release_derived_shape(World *world, DerivedShape *derived) {
  if (derived && --derived->users == 0) memory_free(&world->memory, derived, derived->bytes);
}

// Gives the body a DerivedShape of its own, with room for a shape made from `source`, which the caller must then write.
// On failure the body keeps its shape.
static DerivedShape *own_derived_shape(World *world, Body *body, const Shape *source) {
  DerivedShape *old = body_derived_shape(body);
  size_t bytes =
      offsetof(DerivedShape, shape) + shape_bytes(body->flags & BODY_BOUNDS ? SURROUND_SIZE : shape_size(source));
  double reach = old && old->source == source ? old->reach : shape_reach(source);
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
  derived->reach = reach;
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
bool set_body_shape(World *world, Body *body, const Shape *source, double angle) {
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
  // This counts as a turn, and not as setting the angle. So the Swivel is dropped: the new shape tells the body's side.
  derived->swivel.position.x = INFINITY;
  body_place_alone(body, body->position);
}

Vec body_proper_rotation(const Body *body) {
  const Swivel *swivel = body->flags & BODY_SWIVELED ? &body_derived_shape(body)->swivel : NULL;
  return swivel && vec_equal(swivel->position, body->position) ? swivel->rotation : body_rotation(body);
}
