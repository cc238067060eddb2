// Questions that a mover answers without going anywhere.
#include "motion/footing.h"

Status mover_report(Mover *mover, Vec motion) {
  // Swapping the two lists spares a copy.
  World *world = mover->world;
  HitList hits = mover->space->hits;
  mover->space->hits = world->hits;
  world->hits = hits;
  world->version++;
  hits_arrange_listed(&world->hits, motion);
  return mover_end(mover);
}

Status world_sweep(World *world, const Selection *selection, const Shape *shape, Vec position, Vec motion) {
  Mover mover;
  Status status = mover_begin_shape_sweep(&mover, world, selection, shape, position);
  if (status != STATUS_OK) return status;
  double share = mover_probe(&mover, motion);
  mover_follow_probe(&mover, motion, share, 0);
  const ContactList *contacts = &mover.space->contacts;
  for (const Contact *contact = contacts->items; contact != list_end(contacts); contact++) {
    bool inside = contact->impact.kind == IMPACT_INSIDE;
    double overlap = inside ? contact->depth : -vec_dot(motion, contact->impact.normal) * (1 - share);
    mover_add_hit(&mover, contact, mover.position, share, overlap);
  }
  return mover_report(&mover, motion);
}

Status body_find_ground(Body *body) {
  Mover mover;
  Status status = mover_begin_look_as_walker(&mover, body);
  if (status != STATUS_OK) return status;
  if (mover_stands(&mover)) mover_add_ground_hit(&mover, &mover_main_support(&mover)->contact, 0, 0);
  return mover_report(&mover, vec(0, 0));
}

// A steep corner that a walker can climb is ground, and so on none of its other sides.
static bool is_with_ground(const Mover *mover, const Contact *contact) {
  const FacetList *facets = &mover->space->facets;
  for (const Facet *facet = facets->items; facet != list_end(facets); facet++) {
    if (facet->ground && facet->supports && contacts_are_of_one_pair(contact, &facet->contact)) return true;
  }
  return false;
}

Status body_touching(Body *body, Side side) {
  bool walks = body_walks(body);
  if (walks && side == SIDE_BOTTOM) return body_find_ground(body);
  Mover mover;
  Status status = walks ? mover_begin_look_as_walker(&mover, body) : mover_begin_look(&mover, body);
  if (status != STATUS_OK) return status;
  if (walks) mover_find_footing(&mover);
  Vec motion = vec_scale(out_of_frame(mover.up, side_direction(side)), PROBE);
  double share = mover_probe(&mover, motion);
  const ContactList *contacts = &mover.space->contacts;
  for (const Contact *contact = contacts->items; contact != list_end(contacts); contact++) {
    if (-vec_dot(motion, contact->impact.normal) * share > FLUSH || (walks && is_with_ground(&mover, contact)))
      continue;
    const Hit *hit = mover_add_hit(&mover, contact, mover.position, 0, 0);
    if (hit && hit->side != side) mover.space->hits.count--;
  }
  return mover_report(&mover, motion);
}

bool mover_is_clear_at(Mover *mover, Vec position) {
  ObstacleList *probed = &mover->space->probed;
  Box box = box_shift(mover->shape->box, position);
  mover_need(mover, world_gather(mover->world, &mover->selection, box, probed));
  unsigned overrides = mover->policy.overrides;
  mover->policy.overrides &= ~(unsigned)(OVERRIDE_STUCK | OVERRIDE_WEDGED);
  bool clear = true;
  for (size_t i = 0; i < probed->count && clear; i++) clear = !mover_is_inside(mover, &probed->items[i], position);
  mover->policy.overrides = overrides;
  return clear;
}

Status body_fits(Body *body, const Shape *shape, Vec position, bool *fits) {
  Mover mover;
  Status status = mover_begin_sweep(&mover, body);
  if (status != STATUS_OK) return status;
  mover.shape = shape;
  *fits = mover_is_clear_at(&mover, position);
  return mover_end(&mover);
}

Status body_find_landing(Body *body, Vec motion, bool *found, Vec *landing) {
  Mover mover;
  Status status = mover_begin_sweep(&mover, body);
  if (status != STATUS_OK) return status;
  double length = vec_length(motion);
  double first = length > FLUSH ? mover_find_contacts(&mover, motion) : UNBLOCKED;
  *found = false;
  if (!is_blocked(first)) return mover_end(&mover);

  Vec direction = vec_divide(motion, length);
  // From just inside what it met, it looks for the first free place. The way there must be barred by nothing but
  // ledges of this direction.
  double inside = first * length + PROBE;
  double distance = mover_march(&mover, direction, inside, length + FLUSH, NULL);
  if (distance > inside && distance < INFINITY) {
    *landing = vec_along(mover.position, direction, distance);
    mover_allow_leap(&mover, side_toward(direction));
    *found = !is_blocked(mover_find_contacts(&mover, vec_scale(direction, distance))) && vec_in_range(*landing);
  }
  return mover_end(&mover);
}
