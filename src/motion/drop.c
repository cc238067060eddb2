// Falling through one-way platforms.
#include "geometry/pair.h"
#include "motion/mover.h"

static bool may_drop_through(const Obstacle *obstacle) { return !(obstacle->surface->sides & side_bit(SIDE_BOTTOM)); }

static Drop drop_at(const Contact *contact, Vec position) {
  const Obstacle *obstacle = &contact->obstacle;
  Hit hit;
  hit_on(&hit, contact->own, position, obstacle, contact->impact.normal);
  return (Drop){obstacle->tile == 0 ? obstacle->target.body->order : 0,
                (size_t)(obstacle->part - obstacle->shape->parts), hit.point, hit.normal};
}

Status body_drop_through(Body *body) {
  Mover mover;
  Status status = mover_begin_look(&mover, body);
  if (status != STATUS_OK) return status;
  const ContactList *contacts = &mover.space->contacts;
  const Contact *platform = NULL;
  bool stands = mover_stands(&mover);
  for (size_t i = 0; stands && !platform && i < contacts->count; i++) {
    if (may_drop_through(&contacts->items[i].obstacle)) platform = &contacts->items[i];
  }
  if (platform && !mover_failed(&mover)) mover_need(&mover, last_move_reserve(body, 1));
  if (platform && !mover_failed(&mover)) {
    body->last_move->drop = drop_at(platform, body->position);
    body->flags |= BODY_DROPPING | BODY_FALLING;
  }
  return mover_end(&mover);
}

// The same piece, wherever it has gone, or another that carries on in line with it.
static bool continues_drop(const Drop *drop, const Obstacle *obstacle) {
  const Part *part = obstacle->part;
  if (obstacle->target.body->order == drop->order && (size_t)(part - obstacle->shape->parts) == drop->part) return true;
  return part_has_face(part, drop->normal) &&
         fabs(parts_reach(point_part(), part, vec_sub(drop->point, obstacle->position), drop->normal)) <= FLUSH_MARGIN;
}

bool mover_drops_through(const Mover *mover, const Obstacle *obstacle) {
  const Body *body = mover->body;
  if (!may_drop_through(obstacle)) return false;
  return continues_drop(&body->last_move->drop, obstacle) ||
         ((body->flags & BODY_DROPPING) &&
          shapes_touch(mover->shape, obstacle->shape, vec_sub(mover->origin, obstacle->position)));
}

COLD void body_update_drop(Body *body, Vec motion) {
  if (fabs(motion.y) > FLUSH) body->flags &= ~BODY_DROPPING;
  bool landed = !(body->flags & BODY_DROPPING) && (body->last_move->blocked & side_bit(SIDE_BOTTOM));
  if (landed || motion.y < -FLUSH) body->flags &= ~BODY_FALLING;
}
