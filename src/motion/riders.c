// Finds who rides on a platform: the bodies that stand on it, then those that stand on them. The platform and the
// riders found so far, with their descendants, are the load, and are `marked` during the search.
#include "motion/carry.h"
#include "motion/footing.h"
#include "world/query.h"

// The earlier platforms of a convoy leave a body within this many of their motions from where it stood. A shove can be
// longer than the motion, since a walker goes straight up or straight aside.
#define CONVOY_REACH 3

Box family_solid_box(Body *top) {
  Box box = body_extent(top);
  FOR_DESCENDANTS(child, top) {
    if (!child->options->surface.sensor) box = box_union(box, body_box(child));
  }
  return box;
}

void mover_find_passengers(Mover *platform, Box box) {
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

// Whether a body that stands on the load stays with this other support. It does when the load drops away and this holds
// it up. It also does when this is what carried it last, unless the load lifts it off. So of two platforms that
// move side by side, one carries it.
static bool stays_with(const Body *body, const Facet *other, const Facet *load, Vec motion) {
  double lift = vec_dot(motion, facet_normal(other));
  if (lift < -FLUSH && vec_dot(motion, facet_normal(load)) < -FLUSH) return true;
  return lift <= FLUSH && body_is_kept_by(body, other->contact.obstacle.target.body);
}

static inline bool is_on_load(const Facet *facet) { return facet->contact.obstacle.target.body->marked; }

typedef enum Seat {
  SEAT_NONE,   // it does not stand on the load
  SEAT_SHARED, // it does, but stays with another support
  SEAT_TAKEN,  // the load carries it
} Seat;

// With SEAT_TAKEN, it gives the contact by which the load carries the body.
static Seat find_seat(const Mover *platform, Body *body, Vec motion, RideStage stage, Contact *contact) {
  Mover mover;
  if (!mover_begin_rider(&mover, platform, body)) return SEAT_NONE;
  if (stage != RIDE_NEW) mover.policy.overrides |= OVERRIDE_CONVOY;
  bool stands = mover_stands(&mover);
  const FacetList *facets = &mover.space->facets;
  const Facet *load = NULL;
  // Beside a seam, a round body is also flush with the corner there, which is not what it stands on.
  for (const Facet *facet = facets->items; stands && facet != list_end(facets); facet++) {
    if (facet->supports && is_on_load(facet) && (!load || (load->is_arc && !facet->is_arc))) load = facet;
  }
  Seat seat = load ? SEAT_TAKEN : SEAT_NONE;
  for (const Facet *facet = facets->items; facet != list_end(facets) && seat == SEAT_TAKEN; facet++) {
    if (facet->supports && !is_on_load(facet) && stays_with(body, facet, load, motion)) seat = SEAT_SHARED;
  }
  if (load) *contact = load->contact;
  mover_end(&mover);
  return seat;
}

static void mark_family(Body *top, bool marked) { FOR_FAMILY(member, top) member->marked = marked; }

// The last rider takes its foothold on the platform, or follows the leader of the rider that it stands on.
static void find_leader(const Mover *platform, const Contact *contact) {
  Rider *riders = platform->space->riders.items;
  size_t last = platform->space->riders.count - 1;
  uint32_t carrier = family_root_id(contact->obstacle.target.body);
  if (carrier == platform->body->proxy.id) {
    riders[last].leader = last;
    rider_take_foothold(&riders[last], platform, contact);
    return;
  }
  size_t beneath = last - 1;
  while (riders[beneath].body->proxy.id != carrier) beneath--;
  riders[last].leader = riders[beneath].leader;
}

// Whether what lies in the box may be what has held a body back on its ride.
static bool may_hold_back(Box box, const Body *body, Vec motion) {
  Box way = box_sweep(box_shift(body->shape->box, body->last_move->ride.start), motion);
  return box_meets(box, box_grow(box_union(way, body_box(body)), -HALF_FLUSH));
}

// One carry's search for its riders.
typedef struct RiderSearch {
  Mover *platform;
  Vec motion, shared; // the second is its convoy_motion
  double angle;
  bool in_convoy; // it has found a body on a ride that the platform joins
} RiderSearch;

static RideStage stage_in(const RiderSearch *search, const Body *body) {
  return search->in_convoy ? ride_stage(body, search->platform->body, search->shared) : RIDE_NEW;
}

// Leaves the bodies that may ride on what is in the box in the world's `found`. Who rides is judged by where all stood
// before their convoy moved, so the plan puts them back there.
static void find_candidates(RiderSearch *search, Box box, bool far) {
  Mover *platform = search->platform;
  const FoundList *found = &platform->world->found;
  double reach = CONVOY_REACH * (fabs(search->shared.x) + fabs(search->shared.y));
  mover_find_passengers(platform, far ? box_grow(box, reach) : box);
  for (size_t i = 0; i < found->count; i++) {
    Body *body = found->items[i].body;
    if (body->marked || ride_stage(body, platform->body, search->shared) == RIDE_NEW) continue;
    plan_shift(platform->plan, body, body->last_move->ride.start);
    search->in_convoy = true;
  }
}

static bool add_rider(Mover *platform, Body *body, RideStage stage) {
  Rider *rider = last_move_reserve(body, 1) ? list_add(&platform->world->memory, &platform->space->riders) : NULL;
  mover_need(platform, rider != NULL);
  if (!rider) return false;
  rider->body = body;
  rider->stage = stage;
  mark_family(body, true);
  return true;
}

static void add_if_seated(const RiderSearch *search, Body *body, RideStage stage) {
  Mover *platform = search->platform;
  Vec arm = vec_sub(box_center(body_box(body)), platform->position);
  Contact contact;
  Seat seat = find_seat(platform, body, vec_along(search->motion, vec_turn(arm), search->angle), stage, &contact);
  // Its ride must begin now, or this platform's next carry could be taken for a part of that ride.
  if (seat == SEAT_SHARED) mover_note_passenger(platform, body, search->shared);
  if (seat == SEAT_TAKEN && add_rider(platform, body, stage) && search->angle != 0) find_leader(platform, &contact);
}

static void add_riders_of_platform(RiderSearch *search) {
  const FoundList *found = &search->platform->world->found;
  Box box = family_solid_box(search->platform->body);
  find_candidates(search, box, true);
  for (size_t i = 0; i < found->count; i++) {
    Body *body = found->items[i].body;
    RideStage stage = body->marked ? RIDE_DONE : stage_in(search, body);
    if (stage == RIDE_HELD && may_hold_back(box, body, search->shared)) add_rider(search->platform, body, stage);
    if (stage == RIDE_SHOVED || (stage == RIDE_NEW && box_meets(box_grow(box, PROBE), body_box(body))))
      add_if_seated(search, body, stage);
  }
}

// A body that stays with a rider yet to be found is looked at again with that rider. Riders get in each other's way
// while some are ahead, so those near it that rode already go again with it.
static void add_riders_of_rider(RiderSearch *search, Body *carrier, RideStage own_stage) {
  const FoundList *found = &search->platform->world->found;
  Box box = family_solid_box(carrier);
  find_candidates(search, box, search->in_convoy);
  for (size_t i = 0; i < found->count; i++) {
    Body *body = found->items[i].body;
    if (body->marked) continue;
    RideStage stage = stage_in(search, body);
    if (stage == RIDE_NEW || stage == RIDE_SHOVED) {
      add_if_seated(search, body, stage);
      // What touches a rider may be pushed by it in one frame and not in the last, so its ride begins now too.
      if (!body->marked && box_meets(box_grow(box, PROBE), body_box(body)))
        mover_note_passenger(search->platform, body, search->shared);
    } else if (stage == RIDE_HELD || own_stage != RIDE_DONE) {
      add_rider(search->platform, body, stage);
    }
  }
}

void mover_find_riders(Mover *platform, Vec motion, double angle) {
  Workspace *space = platform->space;
  RiderSearch search = {platform, motion, convoy_motion(motion, angle), angle, false};
  Checkpoint before = mover_save(platform);
  space->riders.count = 0;
  mark_family(platform->body, true);
  add_riders_of_platform(&search);
  for (size_t i = 0; i < space->riders.count; i++)
    add_riders_of_rider(&search, space->riders.items[i].body, space->riders.items[i].stage);
  for (size_t i = 0; i < space->riders.count; i++) mark_family(space->riders.items[i].body, false);
  mark_family(platform->body, false);
  mover_rewind(platform, &before);
}
