// Platforms that move alike, each in a carry of its own, are a convoy, and must move a passenger as one platform would.
// No carry can know that others will follow, so each does what it must, and the passenger keeps a note of its ride:
// where it was before the first of them moved it. The later ones go by that place, and take it to one motion beyond.
//
// thud is not told of frames. A ride lasts until the platform that began it carries again, or something else moves the
// passenger, and each other platform joins it at most once.
#include "motion/carry.h"

static const Body *root_of(const Body *body) { return store_body(&body_world(body)->store, family_root_id(body)); }

// Games often take a platform's motion as the difference of two positions, which rounds differently for each.
static bool motions_are_alike(Vec a, Vec b) { return vec_within(a, b, ROUNDING_ERROR); }

// NULL if that platform has been removed.
static const LastMove *ride_leader(const Body *body) {
  return store_body(&body_world(body)->store, body->last_move->ride.leader)->last_move;
}

// The carry that began the body's ride, or NULL if that is over.
static const LastCarry *ride_first_carry(const Body *body) {
  const Ride *ride = body->last_move ? &body->last_move->ride : NULL;
  if (!ride || ride->began == 0 || !vec_equal(ride->end, body->position)) return NULL;
  const LastMove *leader = ride_leader(body);
  return leader && leader->carry.number == ride->began ? &leader->carry : NULL;
}

// A cart on a ship is in no convoy with that, since their motions add up.
static bool one_rides_other(const LastMove *platform, const LastMove *leader) {
  return platform->ride.carried >= leader->carry.number ||
         (leader->ride.carried != 0 && leader->ride.carried == platform->carry.number);
}

// The first carry of a ride that the platform may still join. NULL if it has carried since the ride began.
static inline const LastCarry *ride_awaiting(const Body *body, const Body *platform) {
  if (!body->last_move || platform->last_move->carry.number >= body->last_move->ride.began) return NULL;
  const LastCarry *first = ride_first_carry(body);
  return first && !one_rides_other(platform->last_move, ride_leader(body)) ? first : NULL;
}

static bool has_ridden(const Ride *ride) { return ride->carried >= ride->began; }

Vec ride_rest(const Body *body, Vec motion) {
  return vec_sub(motion, vec_sub(body->position, body->last_move->ride.start));
}

static bool has_arrived(const Body *body, Vec motion) {
  return vec_within(ride_rest(body, motion), vec(0, 0), HALF_FLUSH);
}

HOT_DEFINITION RideStage ride_stage(const Body *body, const Body *platform, Vec motion) {
  const LastCarry *first = ride_awaiting(body, platform);
  if (!first || vec_is_zero(motion) || !motions_are_alike(first->motion, motion)) return RIDE_NEW;
  if (!has_ridden(&body->last_move->ride)) return RIDE_SHOVED;
  if (!has_arrived(body, motion)) return RIDE_HELD;
  // A move of its own says that a new frame has begun, even if it went nowhere and the platforms change their order.
  return body->last_move->since_carry ? RIDE_NEW : RIDE_DONE;
}

bool body_is_set_down(const Body *body, const Body *platform) {
  const LastCarry *first = ride_awaiting(body, platform);
  if (!first || !has_ridden(&body->last_move->ride)) return false;
  Vec rest = in_frame(body_up(body), ride_rest(body, first->motion));
  return fabs(rest.x) <= FLUSH && rest.y > FLUSH && vec_dot(first->motion, body_up(body)) < 0;
}

bool obstacle_has_moved_in_ride(const Obstacle *obstacle, const Body *passenger) {
  const Body *other = obstacle->target.body;
  const LastCarry *first = ride_first_carry(passenger);
  const Body *root = root_of(other);
  if (!first || !root->last_move) return false;
  const LastCarry *own = &root->last_move->carry;
  if (own->number >= first->number && motions_are_alike(own->motion, first->motion)) return true;
  // It may be another passenger, which the plan may have shifted.
  Vec shift = vec_sub(obstacle->position, other->position);
  return ride_first_carry(root) && has_arrived(root, vec_sub(first->motion, shift));
}

bool body_is_kept_by(const Body *body, const Body *other) {
  uint64_t carried = body->last_move ? body->last_move->ride.carried : 0;
  const LastMove *root = carried != 0 ? root_of(other)->last_move : NULL;
  return root && (root->carry.number == carried || root->ride.carried == carried);
}

void mover_note_passenger(Mover *platform, Body *body, Vec motion) {
  if (vec_is_zero(motion)) return;
  Passenger *passenger =
      last_move_reserve(body, 1) ? list_add(&platform->world->memory, &platform->space->passengers) : NULL;
  mover_need(platform, passenger != NULL);
  if (passenger) *passenger = (Passenger){body, body->position, ride_stage(body, platform->body, motion) == RIDE_NEW};
}

void mover_note_shifted(Mover *platform, Vec motion) {
  const ShiftList *shifts = &platform->plan->shifts;
  for (const Shift *shift = shifts->items; shift != list_end(shifts); shift++) {
    if (!shift->replaced && shift->body != platform->body && !(shift->body->flags & BODY_CHILD))
      mover_note_passenger(platform, shift->body, motion);
  }
}

void mover_remember_rides(const Mover *platform, Vec motion, bool at_rest) {
  const Workspace *space = platform->space;
  uint64_t number = world_count_carry(platform->world);
  platform->body->last_move->carry = (LastCarry){number, motion};
  for (size_t i = 0; i < space->passengers.count; i++) {
    const Passenger *passenger = &space->passengers.items[i];
    Ride *ride = &passenger->body->last_move->ride;
    ride->end = passenger->body->position;
    passenger->body->last_move->since_carry = false;
    if (!passenger->is_new) continue;
    ride->start = passenger->from;
    ride->began = number;
    ride->leader = platform->body->proxy.id;
  }
  // A platform at rest lets go of its riders, so that another may take them. One that only catches up keeps its
  // carrier.
  for (const Rider *rider = space->riders.items; rider != list_end(&space->riders); rider++) {
    if (rider->stage == RIDE_NEW || rider->stage == RIDE_SHOVED)
      rider->body->last_move->ride.carried = at_rest ? 0 : number;
  }
}
