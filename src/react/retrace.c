// Sweeps along one leg of a move again, for what rules need and the move's own hits do not tell: what the mover passed
// without noticing it, what its centre passed through, and whose centre it passed over.
#include "geometry/pair.h"
#include "geometry/sweep.h"
#include "react/log.h"

typedef struct Retrace {
  Scan scan;
  ContactLog *log;
  const Plan *plan;
  const Leg *leg;
  Interest interest; // the mover's
  uint64_t unnoticed;
  Ray center; // the path of the mover's centre
  bool failed;
} Retrace;

// The `t` of the hit, later than `least`, that turned the body at that position; `otherwise` if there is none. Legs
// have no times of their own, so this is how one is placed within the whole move.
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

// A crossing at that share of the leg. A negative share means that the leg began inside the obstacle.
static LoggedHit hit_on_leg(const Retrace *retrace, const Part *own, const Obstacle *obstacle, double share,
                            Vec normal) {
  const Leg *leg = retrace->leg;
  Vec motion = retrace->scan.motion;
  LoggedHit logged = {.move = retrace->log->moves, .began_inside = share < 0};
  share = greater(share, 0);
  hit_on(&logged.hit, own, vec_along(leg->from, motion, share), obstacle, normal);
  double starts = share_at_turn(retrace->plan, leg->body, leg->from, 0, 0);
  logged.hit.t = starts + (share_at_turn(retrace->plan, leg->body, leg->to, starts, 1) - starts) * share;
  logged.hit.overlap = greater(-vec_dot(motion, normal) * (1 - share), 0);
  logged.hit.response = RESPONSE_CROSS;
  return logged;
}

// Whether the same plan moves the other body out of the way, as a push or a carry does. The scan finds it where it
// stood, but the mover met it only if the two end up touching.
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
    LoggedHit logged = hit_on_leg(retrace, own, obstacle, impact.t, impact.normal);
    if (!log_add_touch(retrace->log, mover, &retrace->interest, &logged.hit)) return false;
  }
  return true;
}

// `enters` is the share of the leg at which the centre enters. One that starts on the surface enters at 0.
static LoggedHit hit_of_center(const Retrace *retrace, const Obstacle *obstacle, double enters, Vec normal) {
  double share = enters * retrace->center.length < -FLUSH ? enters : greater(enters, 0);
  LoggedHit logged = hit_on_leg(retrace, retrace->leg->body->shape->parts, obstacle, share, normal);
  logged.hit.point = vec_along(retrace->center.origin, retrace->center.motion, greater(share, 0));
  logged.of_center = true;
  return logged;
}

// A centre that grazes one obstacle on its left and another on its right is running along the joint between them. It
// counts as being in whichever target comes first in order.
static bool retrace_joints(Retrace *retrace, const Graze *graze) {
  ContactLog *log = retrace->log;
  for (size_t i = 0; i < log->grazes.count; i++) {
    const Graze *earlier = &log->grazes.items[i];
    if (earlier->crossing.passage == graze->crossing.passage) continue;
    const RaySpan *later = earlier->crossing.enters > graze->crossing.enters ? &earlier->crossing : &graze->crossing;
    double leaves = lesser(earlier->crossing.leaves, graze->crossing.leaves);
    if ((leaves - greater(later->enters, 0)) * retrace->center.length <= FLUSH) continue;
    bool leads = target_before(graze->obstacle.target, earlier->obstacle.target);
    const Obstacle *across_joint = leads ? &earlier->obstacle : &graze->obstacle;
    LoggedHit logged =
        hit_of_center(retrace, leads ? &graze->obstacle : &earlier->obstacle, later->enters, later->normal);
    logged.across_joint = across_joint->target.body;
    logged.across_joint_tile = across_joint->tile;
    if (!log_add_hit(log, retrace->leg->body, &logged)) return false;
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
  LoggedHit logged = hit_of_center(retrace, obstacle, crossing.enters, crossing.normal);
  return log_add_hit(retrace->log, retrace->leg->body, &logged);
}

// The mover passes over the other body's centre. Seen from the mover, that centre is a ray in the opposite direction.
static bool retrace_others_center(Retrace *retrace, const Obstacle *obstacle) {
  const Leg *leg = retrace->leg;
  Ray ray = ray_from(box_center(body_outline(obstacle->target.body)), vec_negate(retrace->scan.motion));
  Box near = box_sweep(box_of_point(vec_sub(ray.origin, leg->from)), ray.motion);
  FOR_PARTS_IN(i, leg->body->shape, near) {
    RaySpan crossing = ray_cross_part(&ray, &leg->body->shape->parts[i], leg->from);
    if (crossing.passage != PASSAGE_THROUGH || stays_clear(retrace, obstacle->target.body)) continue;
    LoggedHit logged = hit_of_center(retrace, obstacle, crossing.enters, vec_negate(crossing.normal));
    logged.hit.point = ray.origin;
    if (!log_add_mirrored_hit(retrace->log, leg->body, logged)) return false;
  }
  return true;
}

// Whether a body has a rule about its own centre being in the mover.
static bool minds_center_in(const ContactLog *log, const Body *body, const Body *mover) {
  return !(body->flags & BODY_TILES) && (log_interest(log, body).centered & target_layer_bit(mover, 0));
}

static void visit_for_retrace(Scan *scan, const Obstacle *obstacle) {
  Retrace *retrace = CONTAINER(Retrace, scan, scan);
  const Body *mover = retrace->leg->body;
  const Body *other = obstacle->target.body;
  uint64_t layer = layer_bit(obstacle->surface->layer);
  bool contacts = (retrace->unnoticed & layer) &&
                  ((retrace->interest.touched & layer) || log_minds_touch(retrace->log, other, mover));
  if ((contacts && !retrace_touch(retrace, obstacle)) ||
      ((retrace->interest.centered & layer) && !retrace_center(retrace, obstacle)) ||
      (minds_center_in(retrace->log, other, mover) && !retrace_others_center(retrace, obstacle))) {
    retrace->failed = true;
    scan->reach = -1;
  }
}

bool log_retrace_leg(ContactLog *log, const Plan *plan, const Leg *leg, uint64_t layers, uint64_t unnoticed) {
  Vec motion = vec_sub(leg->to, leg->from);
  if (vec_length(motion) <= FLUSH) return true;
  Box box = box_shift(leg->body->shape->box, leg->from);
  Selection selection = {.layers = layers, .self = leg->body};
  Retrace retrace = {.scan = scan_of(&selection, box, motion, visit_for_retrace),
                     .log = log,
                     .plan = plan,
                     .leg = leg,
                     .interest = log_interest(log, leg->body),
                     .unnoticed = unnoticed,
                     .center = ray_from(box_center(box), motion)};
  log->grazes.count = 0;
  return world_scan(log->world, &retrace.scan) && !retrace.failed;
}
