// Notes what each move meets, for the mover and for those that it meets, while everything is still where it was.
#include "base/sort.h"
#include "geometry/pair.h"
#include "geometry/sweep.h"
#include "react/log.h"

// Past this many, repeats are dropped before a list may grow, so that moves with no review take bounded memory.
enum { FEW_SIGHTINGS = 32 };

static void let_go_of_sighting(World *world, const Sighting *sighting) {
  body_let_go(world, sighting->hit.target.body);
  if (sighting->partner) body_let_go(world, sighting->partner);
}

HOT_DEFINITION void tracker_drop_sightings(World *world, Tracker *tracker, uint64_t move) {
  size_t kept = 0;
  for (size_t i = 0; i < tracker->sightings.count; i++) {
    if (tracker->sightings.items[i].move >= move) {
      let_go_of_sighting(world, &tracker->sightings.items[i]);
    } else {
      tracker->sightings.items[kept++] = tracker->sightings.items[i];
    }
  }
  tracker->sightings.count = kept;
}

// Equal for sightings of one target that no rule tells apart.
HOT uint64_t sighting_manner(const Sighting *sighting) {
  return (uint64_t)sighting->hit.tile << 32 | (uint64_t)sighting->partner_tile << 16 |
         (unsigned)sighting->hit.side << 2 | (unsigned)sighting->of_center << 1 | sighting->from_within;
}

HOT bool sighting_before(const Sighting *a, const Sighting *b) {
  if (!target_equal(a->hit.target, b->hit.target)) return target_before(a->hit.target, b->hit.target);
  if (sighting_manner(a) != sighting_manner(b)) return sighting_manner(a) < sighting_manner(b);
  if (a->partner != b->partner) return b->partner && (!a->partner || a->partner->order < b->partner->order);
  return sighting_precedes(a, b);
}

DEFINE_SORT(sort_sightings, Sighting, sighting_before)

static bool repeats_sighting(const ContactLog *log, const Sighting *sighting, const Sighting *earlier) {
  return target_equal(sighting->hit.target, earlier->hit.target) && sighting->partner == earlier->partner &&
         sighting_manner(sighting) == sighting_manner(earlier) &&
         (sighting->move > log->newest_since) == (earlier->move > log->newest_since);
}

static COLD bool make_room_for_sighting(ContactLog *log, Tracker *tracker) {
  Sighting *sightings = tracker->sightings.items;
  if (tracker->sightings.count >= FEW_SIGHTINGS) {
    sort_sightings(sightings, tracker->sightings.count);
    size_t kept = 0;
    for (size_t i = 0; i < tracker->sightings.count; i++) {
      if (!sighting_stands(&sightings[i]) || (kept > 0 && repeats_sighting(log, &sightings[i], &sightings[kept - 1]))) {
        let_go_of_sighting(log->world, &sightings[i]);
      } else {
        sightings[kept++] = sightings[i];
      }
    }
    tracker->sightings.count = kept;
  }
  return list_reserve(&log->world->memory, &tracker->sightings, tracker->sightings.count / 2 + 1);
}

// False when the last review saw them as they are, and so has dealt with their overlap.
static bool changed_since_review(const ContactLog *log, const Body *subject, const Body *other) {
  const Tracker *own = log_find_tracker(log, subject);
  const Tracker *others = log_find_tracker(log, other);
  return (own && (own->changed_as || own->disturbed)) || (others && others->changed_as) ||
         (log->waking & target_layer_bit(subject, 0));
}

static bool add_sighting(ContactLog *log, Body *subject, const Sighting *sighting) {
  if (sighting->from_within && !changed_since_review(log, subject, sighting->hit.target.body)) return true;
  Tracker *tracker = log_track(log, subject);
  if (!tracker) return false;
  if (tracker->sightings.count == tracker->sightings.capacity && !make_room_for_sighting(log, tracker)) return false;
  tracker->sightings.items[tracker->sightings.count++] = *sighting;
  body_hold(sighting->hit.target.body);
  if (sighting->partner) body_hold(sighting->partner);
  log_wake(log, tracker);
  return true;
}

// Gives a mover's sighting to its target, as that would have seen it.
static bool add_mirrored_sighting(ContactLog *log, Body *mover, Sighting sighting) {
  Body *subject = sighting.hit.target.body;
  sighting.hit.target = (Target){mover, 0, 0};
  sighting.hit.position = subject->position;
  sighting.hit.normal = vec_negate(sighting.hit.normal);
  sighting.hit.side = side_opposite(sighting.hit.side);
  return add_sighting(log, subject, &sighting);
}

// Whether a body has a rule about touching the mover, and one about its centre in the mover.
HOT bool minds_touch_of(const ContactLog *log, const Body *body, const Body *mover) {
  return !(body->flags & BODY_TILES) && (log_interest(log, body).touched & target_layer_bit(mover, 0));
}

HOT bool minds_center_in(const ContactLog *log, const Body *body, const Body *mover) {
  return !(body->flags & BODY_TILES) && (log_interest(log, body).centered & target_layer_bit(mover, 0));
}

static bool starts_within(const Body *mover, const Hit *hit) {
  if (hit->effect != EFFECT_NONE) return false;
  Obstacle other = target_obstacle(hit->target, hit->tile);
  // The two differ for a mover that was first pushed out of a solid, and so into the target.
  return shapes_overlap(mover->shape, other.shape, vec_sub(hit->position, other.position)) &&
         (vec_equal(hit->position, mover->position) ||
          shapes_overlap(mover->shape, other.shape, vec_sub(mover->position, other.position)));
}

HOT bool note_touch(ContactLog *log, Body *mover, const Interest *interest, const Hit *hit) {
  // A crossing on another side matters too: it says that the overlap which follows did not begin on the rule's.
  uint64_t wanted = hit->effect == EFFECT_NONE ? interest->touched : interest->touched_on[hit->side];
  bool for_mover = wanted & target_layer_bit(hit->target.body, hit->tile);
  bool for_other = minds_touch_of(log, hit->target.body, mover);
  if (!for_mover && !for_other) return true;
  Sighting sighting = {.hit = *hit, .move = log->moves, .from_within = starts_within(mover, hit)};
  return (!for_mover || add_sighting(log, mover, &sighting)) &&
         (!for_other || add_mirrored_sighting(log, mover, sighting));
}

// A second look along one leg, for what its hits do not tell: centres, and what the mover does not notice.
typedef struct Retrace {
  Scan scan;
  ContactLog *log;
  const Plan *plan;
  const Leg *leg;
  Interest interest;
  uint64_t unnoticed;
  Ray center; // of the mover
  bool failed;
} Retrace;

// The share of the body's whole move at which it turned at that place.
static double share_at_turn(const Plan *plan, const Body *body, Vec position, double least, double otherwise) {
  for (size_t i = 0; i < plan->encounters.count; i++) {
    const Encounter *met = &plan->encounters.items[i];
    if (met->subject == body && met->hit.effect != EFFECT_NONE && met->hit.t > least &&
        vec_equal(met->hit.position, position)) {
      return met->hit.t;
    }
  }
  return otherwise;
}

static Sighting sighting_on_leg(const Retrace *retrace, const Part *own, const Obstacle *obstacle, double share,
                                Vec normal) {
  const Leg *leg = retrace->leg;
  Vec motion = retrace->scan.motion;
  Sighting sighting = {.move = retrace->log->moves, .from_within = share < 0};
  share = greater(share, 0);
  hit_on(&sighting.hit, own, vec_along(leg->from, motion, share), obstacle, normal);
  double starts = share_at_turn(retrace->plan, leg->body, leg->from, 0, 0);
  sighting.hit.t = starts + (share_at_turn(retrace->plan, leg->body, leg->to, starts, 1) - starts) * share;
  sighting.hit.overlap = greater(-vec_dot(motion, normal) * (1 - share), 0);
  sighting.hit.response = RESPONSE_CROSS;
  return sighting;
}

// What the same plan moves out of the way was met only if it ends up against the mover.
static bool stays_clear(const Retrace *retrace, const Body *other) {
  const Shift *shift = shifts_find(&retrace->plan->shifts, other);
  return shift && !shapes_touch(retrace->leg->body->shape, other->shape, vec_sub(retrace->leg->to, shift->position));
}

static bool retrace_touch(Retrace *retrace, const Obstacle *obstacle) {
  Body *mover = retrace->leg->body;
  Vec motion = retrace->scan.motion;
  Vec offset = vec_sub(retrace->leg->from, obstacle->position);
  Box near = box_grow(box_sweep(box_shift(obstacle->part->box, vec_negate(offset)), vec_negate(motion)), FLUSH_MARGIN);
  FOR_PARTS_IN(i, mover->shape, near) {
    const Part *own = &mover->shape->parts[i];
    Impact impact = {0};
    if (!parts_sweep(own, obstacle->part, offset, motion, &impact)) continue;
    if (impact.kind == IMPACT_INSIDE) {
      impact.t = 0;
      impact.normal = parts_separation(own, obstacle->part, offset).normal;
    }
    if (!obstacle_reacts(obstacle, impact.normal) || stays_clear(retrace, obstacle->target.body)) continue;
    Sighting sighting = sighting_on_leg(retrace, own, obstacle, impact.t, impact.normal);
    if (!note_touch(retrace->log, mover, &retrace->interest, &sighting.hit)) return false;
  }
  return true;
}

static Sighting sighting_of_center(const Retrace *retrace, const Obstacle *obstacle, double enters, Vec normal) {
  double share = enters * retrace->center.length < -FLUSH ? enters : greater(enters, 0);
  Sighting sighting = sighting_on_leg(retrace, retrace->leg->body->shape->parts, obstacle, share, normal);
  sighting.hit.point = vec_along(retrace->center.origin, retrace->center.motion, greater(share, 0));
  sighting.of_center = true;
  return sighting;
}

// A centre that has something on both sides of it runs along a joint, and is in the first of the two.
static bool retrace_joints(Retrace *retrace, const Graze *graze) {
  ContactLog *log = retrace->log;
  for (size_t i = 0; i < log->grazes.count; i++) {
    const Graze *earlier = &log->grazes.items[i];
    if (earlier->crossing.passage == graze->crossing.passage) continue;
    const RaySpan *later = earlier->crossing.enters > graze->crossing.enters ? &earlier->crossing : &graze->crossing;
    double leaves = lesser(earlier->crossing.leaves, graze->crossing.leaves);
    if ((leaves - greater(later->enters, 0)) * retrace->center.length <= FLUSH) continue;
    bool leads = target_before(graze->obstacle.target, earlier->obstacle.target);
    const Obstacle *partner = leads ? &earlier->obstacle : &graze->obstacle;
    Sighting sighting =
        sighting_of_center(retrace, leads ? &graze->obstacle : &earlier->obstacle, later->enters, later->normal);
    sighting.partner = partner->target.body;
    sighting.partner_tile = partner->tile;
    if (!add_sighting(log, retrace->leg->body, &sighting)) return false;
  }
  Graze *kept = list_add(&log->world->memory, &log->grazes);
  if (kept) *kept = *graze;
  return kept != NULL;
}

static bool retrace_center(Retrace *retrace, const Obstacle *obstacle) {
  RaySpan crossing = ray_cross_part(&retrace->center, obstacle->part, obstacle->position);
  if (crossing.passage == PASSAGE_CLEAR) return true;
  if (crossing.passage != PASSAGE_THROUGH)
    return retrace_joints(retrace, &(Graze){.obstacle = *obstacle, .crossing = crossing});
  Sighting sighting = sighting_of_center(retrace, obstacle, crossing.enters, crossing.normal);
  return add_sighting(retrace->log, retrace->leg->body, &sighting);
}

// The mover passes under the other's centre.
static bool retrace_others_center(Retrace *retrace, const Obstacle *obstacle) {
  const Leg *leg = retrace->leg;
  Ray ray = ray_from(box_center(body_outline(obstacle->target.body)), vec_negate(retrace->scan.motion));
  Box near = box_sweep(box_of_point(vec_sub(ray.origin, leg->from)), ray.motion);
  FOR_PARTS_IN(i, leg->body->shape, near) {
    RaySpan crossing = ray_cross_part(&ray, &leg->body->shape->parts[i], leg->from);
    if (crossing.passage != PASSAGE_THROUGH || stays_clear(retrace, obstacle->target.body)) continue;
    Sighting sighting = sighting_of_center(retrace, obstacle, crossing.enters, vec_negate(crossing.normal));
    sighting.hit.point = ray.origin;
    if (!add_mirrored_sighting(retrace->log, leg->body, sighting)) return false;
  }
  return true;
}

static void visit_for_retrace(Scan *scan, const Obstacle *obstacle) {
  Retrace *retrace = CONTAINER(Retrace, scan, scan);
  const Body *mover = retrace->leg->body;
  const Body *other = obstacle->target.body;
  uint64_t layer = layer_bit(obstacle->surface->layer);
  bool touches = (retrace->unnoticed & layer) &&
                 ((retrace->interest.touched & layer) || minds_touch_of(retrace->log, other, mover));
  if ((touches && !retrace_touch(retrace, obstacle)) ||
      ((retrace->interest.centered & layer) && !retrace_center(retrace, obstacle)) ||
      (minds_center_in(retrace->log, other, mover) && !retrace_others_center(retrace, obstacle))) {
    retrace->failed = true;
    scan->reach = -1;
  }
}

static COLD bool retrace_layers(Retrace *retrace, uint64_t layers) {
  const Leg *leg = retrace->leg;
  Vec motion = vec_sub(leg->to, leg->from);
  if (vec_length(motion) <= FLUSH) return true;
  retrace->interest = log_interest(retrace->log, leg->body);
  Box box = box_shift(leg->body->shape->box, leg->from);
  Selection selection = {.layers = layers, .self = leg->body};
  retrace->scan = scan_of(&selection, box, motion, visit_for_retrace);
  retrace->center = ray_from(box_center(box), motion);
  retrace->failed = false;
  retrace->log->grazes.count = 0;
  return world_scan(retrace->log->world, &retrace->scan) && !retrace->failed;
}

HOT bool note_leg(ContactLog *log, const Plan *plan, const Leg *leg) {
  const Options *options = leg->body->options;
  uint64_t audience = log->audience[options->surface.layer];
  // As a target, it will then wake its neighbours once for all its moves.
  if (audience != 0 && !log_track(log, leg->body)) return false;
  uint64_t unnoticed = leg->blind ? ALL_LAYERS : ~options->mask.layers;
  Interest interest = log_interest(log, leg->body);
  uint64_t layers =
      ((interest.touched | audience) & unnoticed) | interest.centered | log->center_audience[options->surface.layer];
  if (layers == 0) return true;
  Retrace retrace;
  retrace.log = log;
  retrace.plan = plan;
  retrace.leg = leg;
  retrace.unnoticed = unnoticed;
  return retrace_layers(&retrace, layers);
}

bool log_observe(MoveObserver *observer, const Plan *plan) {
  ContactLog *log = CONTAINER(ContactLog, observer, observer);
  log->moves++;
  bool ok = true;
  for (size_t i = 0; ok && i < plan->encounters.count; i++) {
    const Encounter *met = &plan->encounters.items[i];
    Interest interest = log_interest(log, met->subject);
    ok = note_touch(log, met->subject, &interest, &met->hit);
  }
  for (size_t i = 0; ok && i < plan->legs.count; i++) ok = note_leg(log, plan, &plan->legs.items[i]);
  // The move will not happen, so it has met nothing.
  for (Tracker *tracker = log->awake; !ok && tracker; tracker = tracker->next_awake) {
    tracker_drop_sightings(log->world, tracker, log->moves);
  }
  return ok;
}
