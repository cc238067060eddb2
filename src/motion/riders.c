// Finds who rides on a platform: the bodies that stand on it, then those that stand on them. The platform and the
// riders found so far, with their descendants, are the load, and are `marked` during the search.
#include "motion/carry.h"
#include "motion/footing.h"
#include "world/query.h"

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
  return lift <= FLUSH && body->last_move && body->last_move->carrier == other->contact.obstacle.target.body->order;
}

static inline bool is_on_load(const Facet *facet) { return facet->contact.obstacle.target.body->marked; }

// False unless the load carries the body. If it does, gives the contact by which.
static bool find_carrier(const Mover *platform, Body *body, Vec motion, Contact *contact) {
  Mover mover;
  if (!mover_begin_rider(&mover, platform, body)) return false;
  mover_find_footing(&mover);
  const FacetList *facets = &mover.space->facets;
  const Facet *load = NULL;
  for (const Facet *facet = facets->items; facet != list_end(facets) && !load; facet++) {
    if (facet->supports && is_on_load(facet)) load = facet;
  }
  for (const Facet *facet = facets->items; facet != list_end(facets) && load; facet++) {
    if (facet->supports && !is_on_load(facet) && stays_with(body, facet, load, motion)) load = NULL;
  }
  if (load) *contact = load->contact;
  mover_end(&mover);
  return load != NULL;
}

static void mark_family(Body *top, bool marked) { FOR_FAMILY(member, top) member->marked = marked; }

// The last rider takes its grip on the platform, or follows the leader of the rider that it stands on.
static void find_leader(const Mover *platform, const Contact *contact) {
  Rider *riders = platform->space->riders.items;
  size_t last = platform->space->riders.count - 1;
  uint32_t carrier = family_root_id(riders[last].carrier);
  if (carrier == platform->body->proxy.id) {
    riders[last].leader = last;
    rider_take_grip(&riders[last], platform, contact);
    return;
  }
  size_t beneath = last - 1;
  while (riders[beneath].body->proxy.id != carrier) beneath--;
  riders[last].leader = riders[beneath].leader;
}

// A body that stays with a rider yet to be found is looked at again with that rider.
static void add_riders_near(Mover *platform, Body *carrier, Vec motion, double angle) {
  const FoundList *found = &platform->world->found;
  mover_find_passengers(platform, family_solid_box(carrier));
  for (size_t i = 0; i < found->count; i++) {
    Body *body = found->items[i].body;
    Vec arm = vec_sub(box_center(body_box(body)), platform->position);
    Contact contact;
    if (body->marked || !find_carrier(platform, body, vec_along(motion, vec_turn(arm), angle), &contact)) continue;
    Rider *rider = last_move_reserve(body, 1) ? list_add(&platform->world->memory, &platform->space->riders) : NULL;
    mover_need(platform, rider != NULL);
    if (!rider) return;
    rider->body = body;
    rider->set_down = false;
    rider->carrier = contact.obstacle.target.body;
    if (angle != 0) find_leader(platform, &contact);
    mark_family(body, true);
  }
}

void mover_find_riders(Mover *platform, Vec motion, double angle) {
  Workspace *space = platform->space;
  space->riders.count = 0;
  mark_family(platform->body, true);
  add_riders_near(platform, platform->body, motion, angle);
  for (size_t i = 0; i < space->riders.count; i++)
    add_riders_near(platform, space->riders.items[i].body, motion, angle);
  for (size_t i = 0; i < space->riders.count; i++) mark_family(space->riders.items[i].body, false);
  mark_family(platform->body, false);
}

void mover_remember_riders(const Mover *platform, bool moved) {
  const Workspace *space = platform->space;
  for (const Rider *rider = space->riders.items; rider != list_end(&space->riders); rider++) {
    // A platform at rest lets go of its riders, so that another may take them.
    rider->body->last_move->carrier = moved ? rider->carrier->order : 0;
    rider->body->last_move->set_down = rider->set_down;
  }
}
