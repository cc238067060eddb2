// Dropping through one-way platforms. At first the body is DROPPING, and ignores every such platform that it touches.
// Until it lands or jumps it is also FALLING, and ignores the surface that it left, which could otherwise catch it
// again.
#include "geometry/pair.h"
#include "motion/footing.h"

// A platform can be dropped through if it can be jumped through.
static bool may_drop_through(const Mover *mover, const Obstacle *obstacle) {
  return !obstacle_reacts(obstacle, vec_negate(mover->up));
}

static Drop drop_at(const Contact *contact, Vec position) {
  const Obstacle *obstacle = &contact->obstacle;
  Hit hit;
  hit_on(&hit, contact->own, position, obstacle, contact->impact.normal);
  return (Drop){obstacle->tile == 0 ? obstacle->target.body->order : 0,
                (size_t)(obstacle->part - obstacle->shape->parts), hit.point, hit.normal};
}

Status body_drop_through(Body *body) {
  Mover mover;
  Status status = mover_begin_look_as_walker(&mover, body);
  if (status != STATUS_OK) return status;
  const FacetList *facets = &mover.space->facets;
  const Contact *platform = NULL;
  mover_find_footing(&mover);
  for (const Facet *facet = facets->items; facet != list_end(facets) && !platform; facet++) {
    if (facet->supports && may_drop_through(&mover, &facet->contact.obstacle)) platform = &facet->contact;
  }
  if (platform && !mover_failed(&mover)) mover_need(&mover, last_move_reserve(body, 1));
  if (platform && !mover_failed(&mover)) {
    body->last_move->drop = drop_at(platform, body->position);
    body->flags |= BODY_DROPPING | BODY_FALLING;
  }
  return mover_end(&mover);
}

// Whether the obstacle is the part that the body dropped through, wherever that has gone, or carries on in line with
// it.
static bool continues_drop(const Drop *drop, const Obstacle *obstacle) {
  const Part *part = obstacle->part;
  if (obstacle->target.body->order == drop->order && (size_t)(part - obstacle->shape->parts) == drop->part) return true;
  return part_has_face(part, drop->normal) &&
         fabs(parts_reach(point_part(), part, vec_sub(drop->point, obstacle->position), drop->normal)) <= FLUSH_MARGIN;
}

bool mover_drops_through(const Mover *mover, const Obstacle *obstacle) {
  const Body *body = mover->body;
  if (!may_drop_through(mover, obstacle)) return false;
  return continues_drop(&body->last_move->drop, obstacle) ||
         ((body->flags & BODY_DROPPING) &&
          shapes_touch(mover->shape, obstacle->shape, vec_sub(mover->origin, obstacle->position)));
}

void body_update_drop(Body *body, Vec motion) {
  double rise = vec_dot(motion, body_up(body));
  if (fabs(rise) > FLUSH) body->flags &= ~BODY_DROPPING;
  bool landed = !(body->flags & BODY_DROPPING) && (body->last_move->blocked & side_bit(SIDE_BOTTOM));
  if (landed || rise > FLUSH) body->flags &= ~BODY_FALLING;
}
