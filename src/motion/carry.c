// Moving platforms. A platform goes its whole way. Its riders move with it as if it were not there, and then every
// passenger that it would have run into is shoved out of its way. Its descendants are part of it.
#include "motion/carry.h"

#include "world/query.h"

enum { MAX_SHOVES = 24, MAX_PASSES = 8 };

// A body that gains less than this share of a shove is stuck.
#define LEAST_GAIN 1e-3

static void hide_family(Body *top, bool hidden) { FOR_FAMILY(member, top) body_hide(member, hidden); }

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

// Whether the riders have all ended clear of solids and of each other.
static bool riders_are_clear(Mover *platform, const Rider *first, const Rider *end) {
  bool clear = true;
  for (const Rider *rider = first; rider != end && clear; rider++) {
    Mover mover;
    if (!mover_begin_within(&mover, platform, rider->body)) break;
    clear = mover_is_clear_at(&mover, mover.position);
    mover_end(&mover);
  }
  return clear;
}

// Takes those riders their whole way as one, through each other. One that joins sets out anew from the start of its
// ride, and also goes through what has made that motion already. If anything else is in the way, it moves none of them
// and returns false.
static bool carry_as_one(const CarryStep *step, const Rider *first, const Rider *end) {
  Mover *platform = step->platform;
  Checkpoint before = mover_save(platform);
  int pushes_left = platform->plan->pushes_left;
  bool joins = false;
  for (const Rider *rider = first; rider != end; rider++) {
    hide_family(rider->body, true);
    joins |= rider_joins(rider);
  }
  if (joins) platform->policy.overrides |= OVERRIDE_CONVOY;
  bool whole = true;
  for (const Rider *rider = first; rider != end && whole; rider++) {
    if (rider_joins(rider)) plan_shift(platform->plan, rider->body, rider->body->last_move->ride.start);
    Vec motion = rider_joins(rider) ? step->swing.shift : rider->motion;
    Vec gone = mover_carry_other(platform, rider->body, motion);
    whole = vec_length(vec_sub(gone, motion)) <= ROUNDING_ERROR && platform->plan->pushes_left == pushes_left;
  }
  platform->policy.overrides &= ~(unsigned)OVERRIDE_CONVOY;
  for (const Rider *rider = first; rider != end; rider++) hide_family(rider->body, false);
  // Riders that all have the same motion cannot have been brought into each other.
  if (whole && (joins || step->swing.angle != 0)) whole = riders_are_clear(platform, first, end);
  if (!whole) mover_rewind(platform, &before);
  return whole;
}

// For a platform that does not turn. A rider that another platform has set down on it has gone sideways already.
static Vec motion_of_rider(const CarryStep *step, const Rider *rider) {
  const Body *body = rider->body;
  Vec motion = step->swing.shift;
  if (rider_joins(rider)) return ride_rest(body, motion);
  double rise = vec_dot(motion, body_up(body));
  return rise < 0 && body_is_set_down(body, step->platform->body) ? vec_scale(body_up(body), rise) : motion;
}

static void carry_riders(const CarryStep *step) {
  const Workspace *space = step->platform->space;
  Rider *riders = space->riders.items;
  size_t count = space->riders.count;
  for (size_t i = 0; i < count; i++) {
    if (step->swing.angle == 0) {
      riders[i].motion = motion_of_rider(step, &riders[i]);
    } else {
      riders[i].motion =
          riders[i].leader == i ? rider_motion_in_turn(&riders[i], step) : riders[riders[i].leader].motion;
    }
  }
  // Moved one by one, riders would jostle.
  if (count > 1 && carry_as_one(step, riders, riders + count)) return;
  for (size_t i = 0; i < count; i++) {
    Rider rider = riders[i];
    push_budget_renew(&step->platform->plan->budget);
    // Another rider may have pushed it part of the way.
    rider.motion = vec_sub(rider.motion, motion_in_step(step, rider.body));
    if (!rider_joins(&rider) || !carry_as_one(step, &rider, &rider + 1))
      mover_carry_other(step->platform, rider.body, rider.motion);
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

static Intrusion intrusion_since(const CarryStep *step, Mover *passenger, Vec from) {
  Vec motion = vec_sub(plan_position(step->platform->plan, passenger->body), from);
  mover_place(passenger, from);
  return (step->swing.angle != 0 ? intrusion_in_turn : intrusion_in_move)(step, passenger, motion);
}

static bool joins_ride(const CarryStep *step, const Body *body) {
  return ride_stage(body, step->platform->body, convoy_motion(step->swing.shift, step->swing.angle)) != RIDE_NEW;
}

// A platform does not run into a body that would be clear of it, had their whole convoy moved at once.
static Intrusion find_intrusion(const CarryStep *step, Mover *passenger) {
  const Body *body = passenger->body;
  Intrusion intrusion = intrusion_since(step, passenger, position_before_step(step, body));
  if (intrusion.depth == 0 || !joins_ride(step, body)) return intrusion;
  Intrusion at_once = intrusion_since(step, passenger, body->last_move->ride.start);
  return at_once.depth == 0 ? at_once : intrusion;
}

// How a body must still move for the platform not to have run into it.
typedef struct Shortfall {
  Vec way_out; // zero when it is clear
  Vec along;   // for a walker that is met from below: the platform's own motion from then on. Otherwise zero
} Shortfall;

// Whether another platform has taken the body sideways already.
static bool has_gone_along(const CarryStep *step, const Body *body) {
  return joins_ride(step, body) || body_is_set_down(body, step->platform->body);
}

static Shortfall find_shortfall(const CarryStep *step, Body *body) {
  Shortfall shortfall = {{0, 0}, {0, 0}};
  Mover mover;
  if (!mover_begin_against(&mover, step->platform, body, step->platform->body)) return shortfall;
  Intrusion intrusion = find_intrusion(step, &mover);
  mover_end(&mover);
  if (intrusion.depth == 0) return shortfall;
  shortfall.way_out = way_out_of_face(&mover, intrusion.normal, intrusion.depth);
  double approach = vec_dot(intrusion.velocity, intrusion.normal);
  if (mover.policy.walks && vec_dot(intrusion.normal, mover.up) > TINY &&
      approach > greater(intrusion.depth - FLUSH, FLUSH) && !has_gone_along(step, body))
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

// Two platforms that move alike do not close in on a body, though it may be pinched where the first left it.
static bool is_crushed(const CarryStep *step, Body *body) {
  if (vec_is_zero(find_shortfall(step, body).way_out)) return false;
  if (!joins_ride(step, body)) return true;
  Rider rider = {.body = body, .stage = RIDE_SHOVED};
  return !carry_as_one(step, &rider, &rider + 1) || !vec_is_zero(find_shortfall(step, body).way_out);
}

// `box` holds the platform as it stood, from its position.
static void take_carry_step(const CarryStep *step, Box box) {
  Mover *platform = step->platform;
  carry_riders(step);
  FoundList *found = &platform->world->found;
  mover_find_passengers(platform, box_shift(swing_box(&step->swing, box), step->from));
  size_t shifts = platform->plan->shifts.count;
  shove_all(step, found);
  // Even a shove that gets nowhere is a shift, so with none, all were clear.
  if (platform->plan->shifts.count == shifts) return;
  for (size_t i = 0; i < found->count; i++) {
    if (is_crushed(step, found->items[i].body))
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
  if (!last_move_reserve(body, 1) || (angle != 0 && !family_prepare_to_turn(body))) return STATUS_NO_MEMORY;
  Mover platform;
  Status status = mover_begin_platform(&platform, body, &mask);
  if (status != STATUS_OK) return status;
  platform.space->crushed.count = platform.space->passengers.count = 0;
  mover_find_riders(&platform, motion, angle);
  hide_family(body, true);
  take_carry_steps(&platform, motion, angle);
  hide_family(body, false);
  report_crushed(&platform);
  mover_note_shifted(&platform, convoy_motion(motion, angle));
  mover_end(&platform);

  status = plan_commit(platform.plan);
  if (status != STATUS_OK) return status;
  if (angle != 0) family_turn(body, body_angle_to_turn_from(body) + angle);
  mover_remember_rides(&platform, convoy_motion(motion, angle), vec_is_zero(motion) && angle == 0);
  return STATUS_OK;
}
