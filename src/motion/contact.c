// Finds what a mover meets first along one straight motion.
#include "base/sort.h"
#include "geometry/separation.h"
#include "motion/wedge.h"

// For a motion up to this many times the mover's size, all that is near is gathered once, and later rounds use it
// again. A longer motion searches the world along its way, and only as far as the first thing that blocks it.
enum { SHORT_MOTION = 4 };

typedef struct Sweep {
  Scan scan;
  Mover *mover;
  Vec motion;
  double first; // the earliest share at which something blocks, so far
} Sweep;

// Whether nothing found so far blocks the mover before that share.
static inline bool comes_in_time(const Sweep *sweep, double t) {
  return t <= sweep->first || same_instant(t, sweep->first, sweep->motion);
}

// For an obstacle that the mover overlaps before it moves. Its Phase says what that means. False when it is no contact.
static COLD bool start_inside(Sweep *sweep, Contact *contact) {
  Mover *mover = sweep->mover;
  const Obstacle *obstacle = &contact->obstacle;
  if (obstacle_is_one_way(obstacle)) return false;
  contact->response = mover_response(mover, obstacle);
  if (contact->response == RESPONSE_IGNORE) return false;
  bool blocks = contact->response != RESPONSE_CROSS;
  if (blocks && mover->phase == PHASE_STARTING) {
    mover->embedded = true;
    return false;
  }
  if (!blocks && mover->phase == PHASE_UNDER_WAY) return false;

  Separation separation = parts_separation(contact->own, obstacle->part, vec_sub(mover->position, obstacle->position));
  contact->impact = (Impact){0, separation.normal, separation.normal, IMPACT_INSIDE};
  contact->depth = -separation.distance;
  if (!blocks || mover->phase == PHASE_SWEEPING) return true;
  // Only rounding can have put it here, so it is as good as flush.
  contact->impact.kind = IMPACT_CURVE;
  return vec_dot(separation.normal, sweep->motion) < -TINY;
}

// A one-way face does not stop one part of a mover when another part has already passed it.
static bool is_wholly_outside(const Mover *mover, const Contact *contact, Vec motion) {
  const Shape *shape = mover->shape;
  Vec position = vec_along(mover->position, motion, contact->impact.t);
  Vec offset = vec_sub(position, contact->obstacle.position);
  for (const Part *own = shape->parts; own < shape->parts + shape->count; own++) {
    if (own != contact->own && parts_reach(own, contact->obstacle.part, offset, contact->impact.normal) > FLUSH_MARGIN)
      return false;
  }
  return true;
}

COLD bool mover_meets_reacting_face(Mover *mover, Contact *contact, Vec motion) {
  Impact *impact = &contact->impact;
  if (!mover_is_met_by_face(mover, &contact->obstacle, impact->normal)) impact->normal = impact->second_normal;
  if (!mover_is_met_by_face(mover, &contact->obstacle, impact->second_normal)) impact->second_normal = impact->normal;
  return mover_is_met_by_face(mover, &contact->obstacle, impact->normal) && is_wholly_outside(mover, contact, motion) &&
         !mover_passes_joint(mover, contact, motion);
}

HOT void add_contact(Sweep *sweep, const Part *own, const Obstacle *obstacle, const Impact *impact) {
  Mover *mover = sweep->mover;
  if (impact->kind != IMPACT_INSIDE && !comes_in_time(sweep, impact->t)) return;
  ContactList *contacts = &mover->space->contacts;
  if (!list_reserve(&mover->world->memory, contacts, 1)) {
    mover_need(mover, false);
    return;
  }
  Contact *contact = &contacts->items[contacts->count];
  contact->obstacle = *obstacle;
  contact->own = own;
  contact->impact = (Impact){impact->t, impact->normal, impact->second_normal, impact->kind};
  if (impact->kind == IMPACT_INSIDE) {
    if (!start_inside(sweep, contact)) return;
  } else {
    if (obstacle_is_one_way(obstacle) && !mover_meets_reacting_face(mover, contact, sweep->motion)) return;
    contact->response = mover_response(mover, obstacle);
  }
  if (response_blocks(contact->response)) {
    sweep->first = lesser(sweep->first, contact->impact.t);
  } else if (contact->response == RESPONSE_IGNORE || mover->policy.trial) {
    return;
  }
  contacts->count++;
}

static void add_zero_width_contact(void *sweep, const Part *own, const Obstacle *obstacle, const Impact *impact) {
  add_contact(sweep, own, obstacle, impact);
}

static COLD void sweep_parts(Sweep *sweep, const Obstacle *obstacle) {
  Mover *mover = sweep->mover;
  Vec offset = vec_sub(mover->position, obstacle->position);
  // What lies past the first block is of no interest, and in a crowd that is nearly all of the motion.
  Vec way_back = vec_scale(sweep->motion, -lesser(sweep->first, 1));
  Box near = box_sweep(box_shift(obstacle->part->box, vec_negate(offset)), way_back);
  near = box_grow(near, FLUSH_MARGIN);
  FOR_PARTS_IN(i, mover->shape, near) {
    const Part *own = &mover->shape->parts[i];
    Impact impact = {0};
    if (parts_sweep(own, obstacle->part, offset, sweep->motion, &impact)) {
      add_contact(sweep, own, obstacle, &impact);
    } else if (part_is_bare_segment(own) || part_is_bare_segment(obstacle->part)) {
      mover_sweep_zero_width(mover, own, obstacle, sweep->motion, add_zero_width_contact, sweep);
    }
  }
}

HOT void sweep_obstacles(Sweep *sweep, const Obstacle *obstacles, size_t count) {
  const Shape *shape = sweep->mover->shape;
  if (shape_is_point(shape)) {
    for (size_t i = 0; i < count; i++)
      mover_sweep_point(sweep->mover, &obstacles[i], sweep->motion, add_zero_width_contact, sweep);
    return;
  }
  if (shape->count > 1 || shape->has_bare_segment) {
    // An embedded mover looks again once it has been pushed out.
    for (size_t i = 0; i < count && !sweep->mover->embedded; i++) sweep_parts(sweep, &obstacles[i]);
    return;
  }
  const Part *own = shape->parts;
  Vec position = sweep->mover->position;
  Vec motion = sweep->motion;
  // Most of what was gathered is only near, and one look at the whole way's box says so.
  Box way = box_grow(box_sweep(box_shift(own->box, position), motion), -HALF_FLUSH);
  for (size_t i = 0; i < count; i++) {
    const Obstacle *obstacle = &obstacles[i];
    if (!box_meets(way, box_shift(obstacle->part->box, obstacle->position))) continue;
    Impact impact = {0};
    if (parts_sweep(own, obstacle->part, vec_sub(position, obstacle->position), motion, &impact))
      add_contact(sweep, own, obstacle, &impact);
  }
}

static void visit_for_sweep(Scan *scan, const Obstacle *obstacle) {
  Sweep *sweep = CONTAINER(Sweep, scan, scan);
  sweep_obstacles(sweep, obstacle, 1);
  scan->reach = mover_failed(sweep->mover) ? -1 : lesser(sweep->first, 1);
}

static COLD void sweep_far(Sweep *sweep) {
  Mover *mover = sweep->mover;
  sweep->scan = scan_of(&mover->selection, mover_box(mover), sweep->motion, visit_for_sweep);
  mover_need(mover, world_scan(mover->world, &sweep->scan));
}

static COLD void sweep_grips(Sweep *sweep) {
  Mover *mover = sweep->mover;
  const GripList *grips = mover->policy.grips;
  for (const Grip *grip = grips->items; grip != list_end(grips); grip++) {
    Contact met;
    if (!grip_sweep(mover, grip, sweep->motion, &met) || !comes_in_time(sweep, met.impact.t)) continue;
    Contact *contact = list_add(&mover->world->memory, &mover->space->contacts);
    mover_need(mover, contact != NULL);
    if (!contact) return;
    *contact = met;
    sweep->first = lesser(sweep->first, met.impact.t);
  }
}

DEFINE_SORT(sort_contacts, Contact, contact_before)

// Drops the contacts that were found before something earlier blocked the way, and sorts the rest.
static inline void keep_timely_contacts(const Sweep *sweep, ContactList *contacts) {
  size_t kept = 0;
  for (size_t i = 0; i < contacts->count; i++) {
    if (!comes_in_time(sweep, contacts->items[i].impact.t)) continue;
    if (kept != i) contacts->items[kept] = contacts->items[i];
    kept++;
  }
  contacts->count = kept;
  sort_contacts(contacts->items, kept);
}

HOT_DEFINITION void mover_gather(Mover *mover, Box box) {
  mover->covered = box;
  mover_need(mover, world_gather(mover->world, &mover->selection, box, &mover->space->nearby));
}

// Makes `nearby` hold all that the motion can meet. False when the motion is too long for that.
HOT bool gather_along(Mover *mover, Vec motion) {
  Box swept = box_sweep(mover_box(mover), motion);
  if (box_holds(mover->covered, swept)) return true;
  Vec size = box_size(mover->shape->box);
  if (fabs(motion.x) + fabs(motion.y) > SHORT_MOTION * (size.x + size.y)) return false;
  // A walker will also look for its footing, and may go up or down a slope.
  mover_gather(mover, box_grow(swept, mover->policy.walks ? fabs(vec_cross(motion, mover->up)) + PROBE : FLUSH));
  return true;
}

HOT_DEFINITION void mover_gather_for(Mover *mover, Vec motion) { gather_along(mover, motion); }

double mover_find_contacts(Mover *mover, Vec given) {
  Vec motion = vec_received(given);
  Workspace *space = mover->space;
  Sweep sweep;
  sweep.mover = mover;
  sweep.motion = motion;
  sweep.first = UNBLOCKED;
  space->contacts.count = 0;
  grazes_clear(&space->grazes);

  if (mover->policy.overrides & OVERRIDE_WEDGED) sweep_grips(&sweep);
  if (gather_along(mover, motion)) {
    sweep_obstacles(&sweep, space->nearby.items, space->nearby.count);
  } else {
    sweep_far(&sweep);
  }
  if (space->contacts.count > 1) keep_timely_contacts(&sweep, &space->contacts);
  return sweep.first;
}
