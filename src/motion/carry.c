// Moving platforms. A platform goes its whole way. Its riders move with it as if it were not there, and then every
// passenger that it would have run into is shoved out of its way.
#include "motion/mover.h"
#include "world/query.h"

enum { MAX_SHOVES = 24, MAX_PASSES = 8 };

// A body that gains less than this share of a shove is stuck.
#define LEAST_GAIN 1e-3

static void hide_riders(const Workspace *space, bool hidden) {
  for (size_t i = 0; i < space->riders.count; i++) body_hide(space->riders.items[i].body, hidden);
}

// Moved one by one, riders would jostle. So they first try going as one, which works if nothing else is in the way.
static bool carry_as_one(Mover *platform, Vec motion) {
  const Workspace *space = platform->space;
  Checkpoint before = mover_save(platform);
  int pushes_left = platform->plan->pushes_left;
  hide_riders(space, true);
  bool whole = true;
  for (size_t i = 0; i < space->riders.count && whole; i++) {
    Vec gone = mover_carry_other(platform, space->riders.items[i].body, motion);
    whole = vec_length(vec_sub(gone, motion)) <= ROUNDING_ERROR && platform->plan->pushes_left == pushes_left;
  }
  hide_riders(space, false);
  if (!whole) mover_rewind(platform, &before);
  return whole;
}

static void carry_riders(Mover *platform, Vec motion) {
  const Workspace *space = platform->space;
  if (space->riders.count > 1 && carry_as_one(platform, motion)) return;
  for (size_t i = 0; i < space->riders.count; i++) {
    Body *rider = space->riders.items[i].body;
    // Another rider may have pushed it part of the way.
    Vec gone = vec_sub(plan_position(platform->plan, rider), rider->position);
    mover_carry_other(platform, rider, vec_sub(motion, gone));
  }
}

// The way out of a face that the mover is `depth` behind. A walker does not slip on ground, so that lifts it straight
// up. A steeper slope lifts it by no more than the platform itself rises toward it, and shoves it aside for the rest.
static Vec way_out_of_face(const Mover *mover, Vec normal, double depth, double rise) {
  Vec own = in_frame(mover->up, normal);
  if (!mover->policy.walks || -own.y <= TINY) return vec_scale(normal, depth);
  double lift = depth / -own.y;
  if (mover_can_walk_on(mover, normal) || lift <= rise) return vec_scale(mover->up, lift);
  lift = greater(rise, 0);
  return out_of_frame(mover->up, vec((depth + lift * own.y) / own.x, -lift));
}

// How the body must still move for the platform not to have run into it; zero when it is clear.
static Vec shortfall(const Mover *platform, Body *body, Vec motion) {
  Mover mover;
  if (!mover_begin_against(&mover, platform, body, platform->body)) return vec(0, 0);
  Vec relative = vec_sub(vec_sub(plan_position(platform->plan, body), body->position), motion);
  double share = mover_probe(&mover, relative);
  Vec needed = vec(0, 0);
  // Every contact counts, however small its depth: the body may have begun almost FLUSH deep already.
  double deepest = 0;
  const ContactList *contacts = &mover.space->contacts;
  for (const Contact *contact = contacts->items; contact != list_end(contacts); contact++) {
    double depth = (contact->impact.kind == IMPACT_INSIDE ? contact->depth : 0) -
                   vec_dot(relative, contact->impact.normal) * (1 - share);
    if (depth <= deepest) continue;
    deepest = depth;
    needed = way_out_of_face(&mover, contact->impact.normal, depth, -vec_dot(relative, mover.up));
  }
  mover_end(&mover);
  return needed;
}

static void shove(Mover *platform, Body *body, Vec motion) {
  // Sliding along its own walls, a body gains only a share of each shove, so the next makes up for that.
  double gain = 1;
  for (int shoves = 0; shoves < MAX_SHOVES && gain > LEAST_GAIN && !mover_failed(platform); shoves++) {
    Vec needed = shortfall(platform, body, motion);
    if (vec_is_zero(needed)) return;
    Vec asked = vec_divide(needed, gain);
    Checkpoint before = mover_save(platform);
    double gained = vec_dot(mover_move_other(platform, body, asked), asked) / vec_dot(asked, asked);
    // It came free of what held it back, and the larger shove took it too far.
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
  mover_find_riders(&platform, motion);
  body_hide(body, true);

  carry_riders(&platform, motion);
  FoundList *found = &platform.world->found;
  mover_find_passengers(&platform, box_sweep(body_box(body), motion));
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
  status = plan_commit(platform.plan);
  if (status == STATUS_OK) mover_remember_riders(&platform, !vec_is_zero(motion));
  return status;
}
