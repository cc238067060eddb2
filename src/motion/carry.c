// Moving platforms. A platform goes its whole way. Its riders move with it as if it were not there, and then every
// passenger that it would have run into is shoved out of its way. Its descendants are part of it.
#include "motion/carry.h"

#include "world/query.h"

enum { MAX_SHOVES = 24, MAX_PASSES = 8 };

// A body that gains less than this share of a shove is stuck.
#define LEAST_GAIN 1e-3

static void hide_family(Body *top, bool hidden) { FOR_FAMILY(member, top) body_hide(member, hidden); }

static void hide_riders(const Workspace *space, bool hidden) {
  for (size_t i = 0; i < space->riders.count; i++) hide_family(space->riders.items[i].body, hidden);
}

static Vec position_before_step(const CarryStep *step, const Body *body) {
  const ShiftList *shifts = &step->platform->plan->shifts;
  const Shift *shift = step->shifts > 0 ? shifts_find(shifts, body) : NULL;
  while (shift && shift >= shifts->items + step->shifts)
    shift = shift->replaces ? &shifts->items[shift->replaces - 1] : NULL;
  return shift ? shift->position : body->position;
}

static Vec motion_in_step(const CarryStep *step, const Body *body) {
  return vec_sub(plan_position(step->platform->plan, body), position_before_step(step, body));
}

// Whether any rider has been brought into another. A turn gives each its own motion, so those side by side may be.
static bool riders_collide(Mover *platform) {
  const Workspace *space = platform->space;
  bool clear = true;
  for (size_t i = 0; i < space->riders.count && clear; i++) {
    Mover rider;
    if (!mover_begin_within(&rider, platform, space->riders.items[i].body)) break;
    clear = mover_is_clear_at(&rider, rider.position);
    mover_end(&rider);
  }
  return !clear;
}

// Moved one by one, riders would jostle. So they first try going as one, which works if nothing else is in the way.
static bool carry_as_one(const CarryStep *step) {
  Mover *platform = step->platform;
  const Workspace *space = platform->space;
  Checkpoint before = mover_save(platform);
  int pushes_left = platform->plan->pushes_left;
  hide_riders(space, true);
  bool whole = true;
  for (const Rider *rider = space->riders.items; rider != list_end(&space->riders) && whole; rider++) {
    Vec gone = mover_carry_other(platform, rider->body, rider->motion);
    whole = vec_length(vec_sub(gone, rider->motion)) <= ROUNDING_ERROR && platform->plan->pushes_left == pushes_left;
  }
  hide_riders(space, false);
  if (whole && step->swing.angle != 0) whole = !riders_collide(platform);
  if (!whole) mover_rewind(platform, &before);
  return whole;
}

// Of two platforms that sink side by side, the first may set a rider down on the second. It has then gone sideways
// already.
static Vec motion_of_rider(const Body *body, Vec motion) {
  double rise = vec_dot(motion, body_up(body));
  return body->last_move->set_down && rise < 0 ? vec_scale(body_up(body), rise) : motion;
}

static bool is_set_down(const CarryStep *step, const Body *body) {
  Vec shortfall = in_frame(body_up(body), vec_sub(step->swing.shift, motion_in_step(step, body)));
  return step->swing.angle == 0 && fabs(shortfall.x) <= FLUSH && shortfall.y > FLUSH &&
         vec_dot(step->swing.shift, body_up(body)) < 0;
}

static void carry_riders(const CarryStep *step) {
  const Workspace *space = step->platform->space;
  Rider *riders = space->riders.items;
  for (size_t i = 0; i < space->riders.count; i++) {
    if (step->swing.angle == 0) {
      riders[i].motion = motion_of_rider(riders[i].body, step->swing.shift);
    } else {
      riders[i].motion =
          riders[i].leader == i ? rider_motion_in_turn(&riders[i], step) : riders[riders[i].leader].motion;
    }
  }
  if (space->riders.count > 1 && carry_as_one(step)) return;
  for (size_t i = 0; i < space->riders.count; i++) {
    push_budget_renew(&step->platform->plan->budget);
    // Another rider may have pushed it part of the way.
    mover_carry_other(step->platform, riders[i].body, vec_sub(riders[i].motion, motion_in_step(step, riders[i].body)));
    riders[i].set_down = is_set_down(step, riders[i].body);
  }
}

// The way out of a face that the mover is `depth` behind. A walker neither slips on ground nor is lifted by a wall, so
// its way is straight up or straight aside.
static Vec way_out_of_face(const Mover *mover, Vec normal, double depth) {
  Vec own = in_frame(mover->up, normal);
  if (!mover->policy.walks || -own.y <= TINY) return vec_scale(normal, depth);
  return out_of_frame(mover->up, mover_can_walk_on(mover, normal) ? vec(0, depth / own.y) : vec(depth / own.x, 0));
}

// For a platform that does not turn, the passenger is swept against it.
static Intrusion intrusion_in_move(const CarryStep *step, Mover *passenger, Vec motion) {
  Vec relative = vec_sub(motion, step->swing.shift);
  double share = mover_probe(passenger, relative);
  Intrusion intrusion = {.velocity = vec_negate(relative)};
  // Every contact counts, however small its depth: the body may have begun almost FLUSH deep already.
  const ContactList *contacts = &passenger->space->contacts;
  for (const Contact *contact = contacts->items; contact != list_end(contacts); contact++) {
    double depth = (contact->impact.kind == IMPACT_INSIDE ? contact->depth : 0) -
                   vec_dot(relative, contact->impact.normal) * (1 - share);
    if (depth <= intrusion.depth) continue;
    intrusion.depth = depth;
    intrusion.normal = contact->impact.normal;
  }
  return intrusion;
}

// How a body must still move for the platform not to have run into it.
typedef struct Shortfall {
  Vec way_out; // zero when it is clear
  Vec along;   // for a walker that is met from below: the platform's own motion from then on. Otherwise zero
} Shortfall;

static Shortfall find_shortfall(const CarryStep *step, Body *body) {
  Shortfall shortfall = {{0, 0}, {0, 0}};
  Mover mover;
  if (!mover_begin_against(&mover, step->platform, body, step->platform->body)) return shortfall;
  mover_place(&mover, position_before_step(step, body));
  Intrusion intrusion =
      (step->swing.angle != 0 ? intrusion_in_turn : intrusion_in_move)(step, &mover, motion_in_step(step, body));
  mover_end(&mover);
  if (intrusion.depth == 0) return shortfall;
  shortfall.way_out = way_out_of_face(&mover, intrusion.normal, intrusion.depth);
  double approach = vec_dot(intrusion.velocity, intrusion.normal);
  // One that another platform has set down on this one has gone sideways already.
  if (mover.policy.walks && !body->last_move->set_down && vec_dot(intrusion.normal, mover.up) > TINY &&
      approach > greater(intrusion.depth - FLUSH, FLUSH))
    shortfall.along = vec_scale(intrusion.velocity, intrusion.depth / approach);
  return shortfall;
}

static void shove(const CarryStep *step, Body *body) {
  Mover *platform = step->platform;
  Shortfall shortfall = find_shortfall(step, body);
  // A walker that the platform picks up rides from that instant. It is shoved only if something holds it back.
  if (!vec_is_zero(shortfall.along)) {
    mover_carry_other(platform, body, shortfall.along);
    shortfall = find_shortfall(step, body);
  }
  // Sliding along its own walls, a body gains only a share of each shove, so the next makes up for that.
  double gain = 1;
  for (int shoves = 0; shoves < MAX_SHOVES && gain > LEAST_GAIN && !mover_failed(platform); shoves++) {
    Vec needed = shoves == 0 ? shortfall.way_out : find_shortfall(step, body).way_out;
    if (vec_is_zero(needed)) return;
    push_budget_renew(&platform->plan->budget);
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
    if (!shift->replaced && !shift->body->marked && body_is_loose(shift->body))
      mover_need(platform, found_add(platform->world, found, shift->body));
  }
  for (size_t i = 0; i < known; i++) found->items[i].body->marked = false;
  if (found->count > known) found_sort(platform->world, found);
}

// One body's shove may push another back into the platform.
static void shove_all(const CarryStep *step, FoundList *found) {
  Mover *platform = step->platform;
  const ShiftList *shifts = &platform->plan->shifts;
  add_shifted_passengers(platform, found);
  bool jostled = true;
  for (int pass = 0; pass < MAX_PASSES && jostled; pass++) {
    jostled = false;
    for (size_t i = 0; i < found->count; i++) {
      size_t first = shifts->count;
      shove(step, found->items[i].body);
      for (size_t j = first; j < shifts->count; j++)
        jostled |= family_root_id(shifts->items[j].body) != found->items[i].body->proxy.id;
    }
    if (jostled) add_shifted_passengers(platform, found);
  }
}

// `box` holds the platform as it stood, from its position.
static void take_carry_step(const CarryStep *step, Box box) {
  Mover *platform = step->platform;
  carry_riders(step);
  FoundList *found = &platform->world->found;
  mover_find_passengers(platform, box_shift(swing_box(&step->swing, box), step->from));
  shove_all(step, found);
  for (size_t i = 0; i < found->count; i++) {
    if (!vec_is_zero(find_shortfall(step, found->items[i].body).way_out))
      mover_need(platform, found_add(platform->world, &platform->space->crushed, found->items[i].body));
  }
}

static void take_carry_steps(Mover *platform, Vec motion, double angle) {
  Body *body = platform->body;
  Plan *plan = platform->plan;
  Box box = box_shift(family_solid_box(body), vec_negate(body->position));
  int steps = (int)greater(ceil(fabs(angle) / MAX_SWING), 1);
  for (int i = 0; i < steps && !mover_failed(platform); i++) {
    double t = (double)i / steps;
    Swing swing = {{0, 0}, direction_of_angle(angle * t), angle / steps, vec_divide(motion, steps)};
    CarryStep step = {platform, vec_along(body->position, motion, t), swing, plan->shifts.count};
    take_carry_step(&step, box);
    if (platform->world->observer && angle != 0)
      plan_add_arc(plan, (Arc){body, step.from, swing, t, 1.0 / steps, true});
  }
  Vec goal = vec_add(body->position, motion);
  plan_shift(plan, body, goal);
  if (platform->world->observer && angle == 0) plan_add_leg(plan, (Leg){body, body->position, goal, true});
}

// Leaves them in the world's `found`, each once.
static void report_crushed(Mover *platform) {
  FoundList *crushed = &platform->space->crushed;
  FoundList *found = &platform->world->found;
  found_sort(platform->world, crushed);
  found->count = 0;
  for (size_t i = 0; i < crushed->count; i++) {
    if (i == 0 || crushed->items[i].body != crushed->items[i - 1].body)
      mover_need(platform, found_add(platform->world, found, crushed->items[i].body));
  }
}

Status body_carry(Body *body, Vec motion, double angle, Mask mask) {
  ASSERT(angle == 0 || !(body->flags & BODY_TILES));
  if (angle != 0 && !family_prepare_to_turn(body)) return STATUS_NO_MEMORY;
  Mover platform;
  Status status = mover_begin_platform(&platform, body, &mask);
  if (status != STATUS_OK) return status;
  platform.space->crushed.count = 0;
  mover_find_riders(&platform, motion, angle);
  hide_family(body, true);
  take_carry_steps(&platform, motion, angle);
  hide_family(body, false);
  report_crushed(&platform);
  mover_end(&platform);

  status = plan_commit(platform.plan);
  if (status != STATUS_OK) return status;
  if (angle != 0) family_turn(body, body_angle_to_turn_from(body) + angle);
  mover_remember_riders(&platform, !vec_is_zero(motion) || angle != 0);
  return STATUS_OK;
}
