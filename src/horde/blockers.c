// Stops chasers at the solids that are not chasers. A quick test shows that most have nothing in their way, and a
// mover takes the rest through the world.
#include "horde/crowd.h"
#include "motion/mover.h"

typedef struct Blocker {
  const Crowd *crowd;
  const Body *body;
  const Part *part;
} Blocker;

static void visit_chaser_near_blocker(void *context, Chaser *chaser) {
  const Blocker *blocker = context;
  const Breed *breed = chaser_breed(blocker->crowd, chaser);
  Vec from = vec_sub(chaser_center(blocker->crowd, chaser), blocker->body->position);
  // One that has a jam may yet be pushed any way.
  const Jam *jam = chaser_jam(blocker->crowd, chaser);
  RoundedBox outline = breed->outline;
  outline.radius += jam ? jam->longest : 0;
  if (part_check_way(outline, blocker->part, from, jam ? vec(0, 0) : chaser->motion) != WAY_CLEAR &&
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

COLD void crowd_look_out(Crowd *crowd) {
  Plan *plan = &crowd->plan;
  plan->world = crowd->world;
  plan->status = STATUS_OK;
  plan->legs.count = plan->encounters.count = 0;
  if (crowd->lists_others) crowd_mark_near_others(crowd);
  // It sees more than any one chaser's mask may hold, which only sends that one to a mover.
  Selection selection = {.layers = crowd_blocking_layers(crowd), .tiles_only = crowd->lists_others};
  lookout_begin(&crowd->lookout, crowd->world, &selection);
}

HOT bool chaser_is_plainly_clear(Crowd *crowd, const Chaser *chaser, Vec motion) {
  const Breed *breed = chaser_breed(crowd, chaser);
  crowd->lookout.selection.self = chaser->body;
  bool is_clear =
      !chaser->may_be_blocked && !breed->shape->has_bare_segment &&
      lookout_check_way(&crowd->lookout, &breed->outline, chaser_center(crowd, chaser), motion) == WAY_CLEAR;
  ASSERT(!is_clear || vec_equal(vec_add(chaser->position, motion), chaser_travel(crowd, chaser->body, motion, false)) ||
         crowd->plan.status != STATUS_OK);
  return is_clear;
}

COLD void crowd_feel_walls(Crowd *crowd) {
  for (Jam *jam = crowd->jams.items; jam != list_end(&crowd->jams); jam++) {
    const Chaser *chaser = jam_chaser(crowd, jam);
    if (chaser_is_plainly_clear(crowd, chaser, jam->motion)) continue;
    Vec went = vec_sub(chaser_travel(crowd, chaser->body, jam->motion, false), chaser->position);
    Vec lost = vec_sub(jam->motion, went);
    if (vec_length(lost) < FLUSH) continue;
    jam->motion = went;
    jam->wall = vec_unit(lost);
    jam->room = greater(vec_dot(went, jam->wall), 0);
  }
}

COLD Status crowd_meet_blockers(Crowd *crowd) {
  Plan *plan = &crowd->plan;
  bool observed = crowd->world->observer != NULL;
  for (Chaser *chaser = crowd->chasers.items, *end = list_end(&crowd->chasers); chaser != end; chaser++) {
    if (end - chaser > CROWD_PREFETCH) lookout_prefetch(&crowd->lookout, chaser[CROWD_PREFETCH].position);
    PlanMark before = plan_mark(plan);
    Vec position = vec_add(chaser->position, chaser->motion);
    if (!chaser_is_plainly_clear(crowd, chaser, chaser->motion))
      position = chaser_travel(crowd, chaser->body, chaser->motion, observed);
    else if (observed)
      crowd_add_leg(crowd, chaser->body, chaser->position, position);
    Vec instead;
    if ((chaser->is_cramped & chaser->is_deflected) && chaser_overrules_neighbours(crowd, chaser, position, &instead)) {
      plan_rewind(plan, before);
      position = chaser_travel(crowd, chaser->body, instead, observed);
    }
    if (!vec_in_range(position)) plan->status = STATUS_OUT_OF_RANGE;
    chaser->position = position;
  }
  if (plan->status == STATUS_OK) plan->status = crowd->field->grid->agent.status;
  return plan_commit(plan);
}
