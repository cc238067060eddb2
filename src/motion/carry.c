// A platform goes its whole way. Its passengers move as if it were not there, and are then checked against it.
#include "motion/mover.h"
#include "world/query.h"

enum { MAX_SHOVES = 24, MAX_PASSES = 8 };

static bool stands_on(const Mover *platform, Body *body, Body *carrier) {
  Mover mover;
  if (!mover_begin_against(&mover, platform, body, carrier, PHASE_UNDER_WAY)) return false;
  bool stands = mover_stands(&mover);
  mover_end(&mover);
  return stands;
}

// Leaves the loose bodies of the mask that are near a box in the world's `found`.
static void find_passengers(Mover *platform, Box box) {
  World *world = platform->world;
  Selection selection = selection_of(*platform->policy.pushes);
  SimpleShape area;
  mover_need(platform,
             world_find_overlapping(world, &selection, shape_make_rect(&area, box_grow(box, PROBE)), vec(0, 0)));
  size_t kept = 0;
  for (size_t i = 0; i < world->found.count; i++) {
    if (body_is_loose(world->found.items[i].body)) world->found.items[kept++] = world->found.items[i];
  }
  world->found.count = kept;
}

static void drop_known_riders(FoundList *found, const BodyList *riders) {
  for (size_t i = 0; i < riders->count; i++) riders->items[i]->marked = true;
  size_t kept = 0;
  for (size_t i = 0; i < found->count; i++) {
    if (!found->items[i].body->marked) found->items[kept++] = found->items[i];
  }
  found->count = kept;
  for (size_t i = 0; i < riders->count; i++) riders->items[i]->marked = false;
}

static void add_riders_of(Mover *platform, Body *carrier) {
  FoundList *found = &platform->world->found;
  find_passengers(platform, body_box(carrier));
  drop_known_riders(found, &platform->space->riders);
  for (size_t i = 0; i < found->count; i++) {
    Body *body = found->items[i].body;
    if (stands_on(platform, body, carrier)) mover_list_body(platform, &platform->space->riders, body);
  }
}

// Moved one by one, riders would jostle. So they first try going as one, which works if nothing else is in the way.
static bool carry_as_one(Mover *platform, Vec motion) {
  const BodyList *load = &platform->space->riders;
  Checkpoint before = mover_save(platform);
  for (size_t i = 1; i < load->count; i++) body_hide(load->items[i], true);
  bool whole = true;
  for (size_t i = 1; i < load->count && whole; i++) {
    Vec gone = mover_move_other(platform, load->items[i], motion);
    whole =
        vec_length(vec_sub(gone, motion)) <= ROUNDING_ERROR && platform->plan->shifts.count == before.plan.shifts + i;
  }
  for (size_t i = 1; i < load->count; i++) body_hide(load->items[i], false);
  if (!whole) mover_rewind(platform, &before);
  return whole;
}

// What stands on a rider rides too. The load is the platform, then its riders.
static void carry_riders(Mover *platform, Vec motion) {
  const BodyList *load = &platform->space->riders;
  mover_list_body(platform, &platform->space->riders, platform->body);
  for (size_t i = 0; i < load->count; i++) add_riders_of(platform, load->items[i]);
  if (load->count > 2 && carry_as_one(platform, motion)) return;
  for (size_t i = 1; i < load->count; i++) {
    Body *rider = load->items[i];
    // Another rider may have pushed it part of the way.
    Vec gone = vec_sub(plan_position(platform->plan, rider), rider->position);
    mover_move_other(platform, rider, vec_sub(motion, gone));
  }
}

// How the body must still move for the platform not to have run into it; zero when it is clear.
static Vec shortfall(const Mover *platform, Body *body, Vec motion) {
  Mover mover;
  if (!mover_begin_against(&mover, platform, body, platform->body, PHASE_SWEEPING)) return vec(0, 0);
  Vec relative = vec_sub(vec_sub(plan_position(platform->plan, body), body->position), motion);
  double share = mover_probe(&mover, relative);
  Vec needed = vec(0, 0);
  // A contact means that it ends too deep, though it may have begun all but that deep.
  double deepest = 0;
  const ContactList *contacts = &mover.space->contacts;
  for (const Contact *contact = contacts->items; contact != list_end(contacts); contact++) {
    double depth = (contact->impact.kind == IMPACT_INSIDE ? contact->depth : 0) -
                   vec_dot(relative, contact->impact.normal) * (1 - share);
    if (depth <= deepest) continue;
    deepest = depth;
    needed = vec_scale(contact->impact.normal, depth);
  }
  mover_end(&mover);
  return needed;
}

static void shove(Mover *platform, Body *body, Vec motion) {
  // Sliding along its own walls, a body gains only a share of each shove, so the next makes up for that.
  double gain = 1;
  for (int shoves = 0; shoves < MAX_SHOVES && gain > 1e-3 && !mover_failed(platform); shoves++) {
    Vec needed = shortfall(platform, body, motion);
    if (vec_is_zero(needed)) return;
    Vec asked = vec_divide(needed, gain);
    Checkpoint before = mover_save(platform);
    double gained = vec_dot(mover_move_other(platform, body, asked), asked) / vec_dot(asked, asked);
    if (gained > gain * (1 + FLUSH) && gain < 1) {
      mover_rewind(platform, &before);
      gained = vec_dot(mover_move_other(platform, body, needed), needed) / vec_dot(needed, needed);
    }
    gain = lesser(gained, 1);
  }
}

// A body that was out of the platform's way may be pushed into it.
static void add_shifted_passengers(Mover *platform, FoundList *found) {
  const ShiftList *shifts = &platform->plan->shifts;
  size_t known = found->count;
  for (size_t i = 0; i < known; i++) found->items[i].body->marked = true;
  for (const Shift *shift = shifts->items; shift != list_end(shifts); shift++) {
    if (!shift->replaced && !shift->body->marked) mover_need(platform, found_add(platform->world, found, shift->body));
  }
  for (size_t i = 0; i < known; i++) found->items[i].body->marked = false;
  if (found->count > known) found_sort(platform->world, found);
}

// One body's shove may push another back into the platform.
static void shove_all(Mover *platform, FoundList *found, Vec motion) {
  const ShiftList *shifts = &platform->plan->shifts;
  add_shifted_passengers(platform, found);
  bool jostled = true;
  for (int pass = 0; pass < MAX_PASSES && jostled; pass++) {
    jostled = false;
    for (size_t i = 0; i < found->count; i++) {
      size_t first = shifts->count;
      shove(platform, found->items[i].body, motion);
      for (size_t j = first; j < shifts->count; j++) jostled |= shifts->items[j].body != found->items[i].body;
    }
    if (jostled) add_shifted_passengers(platform, found);
  }
}

Status body_carry(Body *body, Vec motion, Mask mask) {
  Mover platform;
  Status status = mover_begin_platform(&platform, body, &mask);
  if (status != STATUS_OK) return status;
  body_hide(body, true);
  platform.space->riders.count = 0;

  carry_riders(&platform, motion);
  FoundList *found = &platform.world->found;
  find_passengers(&platform, box_sweep(body_box(body), motion));
  shove_all(&platform, found, motion);
  size_t crushed = 0;
  for (size_t i = 0; i < found->count; i++) {
    if (!vec_is_zero(shortfall(&platform, found->items[i].body, motion))) found->items[crushed++] = found->items[i];
  }
  found->count = crushed;
  body_hide(body, false);

  Vec goal = vec_add(body->position, motion);
  plan_shift(platform.plan, body, goal);
  if (platform.world->observer) plan_add_leg(platform.plan, (Leg){body, body->position, goal, true});
  mover_end(&platform);
  return plan_commit(platform.plan);
}
