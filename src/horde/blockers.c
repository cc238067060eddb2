// Stops chasers at the solids that are not chasers. A quick test shows that most have nothing in their way, and a
// mover takes the rest through the world.
#include "horde/crowd.h"
#include "motion/mover.h"

// A chaser is pinned if a solid stops it, and less than this share of its effort comes to anything.
#define PINNED 0.25

typedef struct Blocker {
  const Crowd *crowd;
  const Body *body;
  const Part *part;
} Blocker;

static void visit_chaser_near_blocker(void *context, Chaser *chaser) {
  const Blocker *blocker = context;
  const Breed *breed = chaser_breed(blocker->crowd, chaser);
  Vec from = vec_sub(chaser_center(blocker->crowd, chaser), blocker->body->position);
  if (part_check_way(breed->outline, blocker->part, from, chaser->motion) != WAY_CLEAR &&
      (breed->options->mask.layers & layer_bit(blocker->body->options->surface.layer)))
    chaser->may_be_blocked = true;
}

// Where most bodies are chasers, it is quicker for each of the others to look for chasers than the other way round.
static void crowd_mark_near_others(Crowd *crowd) {
  for (Body **other = crowd->others.items; other != list_end(&crowd->others); other++) {
    const Shape *shape = (*other)->shape;
    for (const Part *part = shape->parts; part < shape->parts + shape->count; part++) {
      Blocker blocker = {crowd, *other, part};
      for (const SizeClass *size_class = crowd->classes; size_class < crowd->classes + SIZE_CLASSES; size_class++) {
        if (size_class->count == 0) continue;
        Box box = box_grow(box_shift(part->box, (*other)->position), 2 * size_class->reach + FLUSH_MARGIN);
        crowd_visit_box(crowd, size_class, box, visit_chaser_near_blocker, &blocker);
      }
    }
  }
}

// Leaving out the layers that hold only chasers spares each a look at all its neighbours.
static uint64_t crowd_blocking_layers(const Crowd *crowd) {
  return crowd->mask.ignored ? ALL_LAYERS : ~crowd->mask.layers | crowd->world->scenery_layers;
}

// The legs are blind: the observer looks along them for what the chaser crossed, if any rule cares.
static void crowd_add_leg(Crowd *crowd, Body *body, Vec from, Vec to) {
  if (!vec_equal(from, to)) plan_add_leg(&crowd->plan, (Leg){body, from, to, true});
}

static void crowd_add_travel(Crowd *crowd, const Mover *mover, Vec motion) {
  HitList *hits = &mover->space->hits;
  Vec from = mover->origin;
  for (const Hit *hit = hits->items; hit != list_end(hits); hit++) {
    crowd_add_leg(crowd, mover->body, from, hit->position);
    from = hit->position;
  }
  crowd_add_leg(crowd, mover->body, from, mover->position);
  hits_arrange(hits->items, hits->count, motion);
  plan_add_encounters(&crowd->plan, mover->body, hits);
}

static Vec chaser_travel(Crowd *crowd, Body *body, Vec motion, bool observed) {
  Mover mover;
  Status status = mover_begin_in_crowd(&mover, body, &crowd->mask, crowd_blocking_layers(crowd));
  if (status == STATUS_OK) {
    mover_travel(&mover, motion, 0);
    if (observed) crowd_add_travel(crowd, &mover, motion);
    status = mover_end(&mover);
  }
  if (status != STATUS_OK) crowd->plan.status = status;
  return status == STATUS_OK ? mover.position : body->position;
}

// One that its neighbours pin against a corner would never slide round it, so it then goes by its own effort alone.
static Vec chaser_meet_blockers(Crowd *crowd, const Chaser *chaser, bool observed) {
  PlanMark before = plan_mark(&crowd->plan);
  Vec position = chaser_travel(crowd, chaser->body, chaser->motion, observed);
  const Jam *jam = chaser->jam ? &crowd->jams.items[chaser->jam - 1] : NULL;
  if (!jam || jam->overlaps == 0 || vec_equal(position, vec_add(chaser->position, chaser->motion))) return position;
  double headway = vec_dot(vec_sub(position, chaser->position), jam->effort);
  if (headway >= PINNED * vec_dot(jam->effort, jam->effort)) return position;
  plan_rewind(&crowd->plan, before);
  return chaser_travel(crowd, chaser->body, jam->effort, observed);
}

COLD Status crowd_meet_blockers(Crowd *crowd) {
  Plan *plan = &crowd->plan;
  plan->world = crowd->world;
  plan->status = STATUS_OK;
  plan->legs.count = plan->encounters.count = 0;
  bool observed = crowd->world->observer != NULL;
  if (crowd->lists_others) crowd_mark_near_others(crowd);
  // It sees more than any one chaser's mask may hold, which only sends that one to a mover.
  Selection selection = {.layers = crowd_blocking_layers(crowd), .tiles_only = crowd->lists_others};
  Lookout lookout;
  lookout_begin(&lookout, crowd->world, &selection);
  for (Chaser *chaser = crowd->chasers.items, *end = list_end(&crowd->chasers); chaser != end; chaser++) {
    if (end - chaser > CROWD_PREFETCH) lookout_prefetch(&lookout, chaser[CROWD_PREFETCH].position);
    const Breed *breed = chaser_breed(crowd, chaser);
    Vec position = vec_add(chaser->position, chaser->motion);
    lookout.selection.self = chaser->body;
    if (chaser->may_be_blocked || breed->shape->has_bare_segment ||
        lookout_check_way(&lookout, &breed->outline, chaser_center(crowd, chaser), chaser->motion) != WAY_CLEAR) {
      position = chaser_meet_blockers(crowd, chaser, observed);
    } else {
      ASSERT(vec_equal(position, chaser_travel(crowd, chaser->body, chaser->motion, false)) ||
             plan->status != STATUS_OK);
      if (observed) crowd_add_leg(crowd, chaser->body, chaser->position, position);
    }
    if (!vec_in_range(position)) plan->status = STATUS_OUT_OF_RANGE;
    chaser->position = position;
  }
  return plan_commit(plan);
}
