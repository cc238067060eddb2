// Finds who rides on a platform: the bodies that stand on it, then those that stand on them. The platform and the
// riders found so far are the load, and are `marked` during the search.
#include "motion/footing.h"
#include "world/query.h"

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

// The body of the load that carries this one, or NULL.
static const Body *find_carrier(const Mover *platform, Body *body, Vec motion) {
  Mover mover;
  if (!mover_begin_rider(&mover, platform, body)) return NULL;
  mover_find_footing(&mover);
  const FacetList *facets = &mover.space->facets;
  const Facet *load = NULL;
  for (const Facet *facet = facets->items; facet != list_end(facets) && !load; facet++) {
    if (facet->supports && is_on_load(facet)) load = facet;
  }
  for (const Facet *facet = facets->items; facet != list_end(facets) && load; facet++) {
    if (facet->supports && !is_on_load(facet) && stays_with(body, facet, load, motion)) load = NULL;
  }
  mover_end(&mover);
  return load ? load->contact.obstacle.target.body : NULL;
}

// A body that stays with a rider yet to be found is looked at again with that rider.
static void add_riders_near(Mover *platform, Box box, Vec motion) {
  const FoundList *found = &platform->world->found;
  mover_find_passengers(platform, box);
  for (size_t i = 0; i < found->count; i++) {
    Body *body = found->items[i].body;
    const Body *carrier = body->marked ? NULL : find_carrier(platform, body, motion);
    if (!carrier) continue;
    Rider *rider = last_move_reserve(body, 1) ? list_add(&platform->world->memory, &platform->space->riders) : NULL;
    mover_need(platform, rider != NULL);
    if (!rider) return;
    *rider = (Rider){body, carrier};
    body->marked = true;
  }
}

void mover_find_riders(Mover *platform, Vec motion) {
  Workspace *space = platform->space;
  space->riders.count = 0;
  platform->body->marked = true;
  add_riders_near(platform, body_box(platform->body), motion);
  for (size_t i = 0; i < space->riders.count; i++)
    add_riders_near(platform, body_box(space->riders.items[i].body), motion);
  for (size_t i = 0; i < space->riders.count; i++) space->riders.items[i].body->marked = false;
  platform->body->marked = false;
}

void mover_remember_riders(const Mover *platform, bool moved) {
  const Workspace *space = platform->space;
  for (const Rider *rider = space->riders.items; rider != list_end(&space->riders); rider++) {
    // A platform at rest lets go of its riders, so that another may take them.
    rider->body->last_move->carrier = moved ? rider->carrier->order : 0;
  }
}
