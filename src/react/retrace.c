// Sweeps along one leg of a move or one arc of a turn again, for what rules need and the mover's own hits do not tell:
// what it passed without noticing it, what its centre passed through, and whose centre it passed over.
#include "geometry/pair.h"
#include "geometry/sweep.h"
#include "react/log.h"
#include "world/last_move.h"

typedef struct Retrace {
  Scan scan;
  ContactLog *log;
  const Plan *plan;
  Stretch stretch;    // the leg or the arc that is retraced
  Body *body;         // the mover, or a descendant of it
  Vec from;           // where the swing begins
  Swing swing;        // of that body, which on a leg only shifts it
  Interest interest;  // that body's
  uint64_t unnoticed; // the layers on which the move itself listed no hits
  Ray center;         // the path of its centre, of length 0 if that stays where it is
  bool failed;
} Retrace;

// The `t` of the hit, later than `least`, that deflected the body at that position; `otherwise` if there is none.
// Legs have no times of their own, so this is how one is placed within the whole move.
static double share_at_deflection(const Plan *plan, const Body *body, Vec position, double least, double otherwise) {
  for (size_t i = 0; i < plan->encounters.count; i++) {
    const Encounter *met = &plan->encounters.items[i];
    if (met->subject == body && met->hit.effect != EFFECT_NONE && met->hit.t > least &&
        vec_equal(met->hit.position, position)) {
      return met->hit.t;
    }
  }
  return otherwise;
}

// The share of the whole move or turn, at a share of the stretch.
static double time_in_move(const Retrace *retrace, double share) {
  const Arc *arc = retrace->stretch.arc;
  if (arc) return arc->t + arc->span * share;
  const Leg *leg = retrace->stretch.leg;
  double starts = share_at_deflection(retrace->plan, leg->body, leg->from, 0, 0);
  return starts + (share_at_deflection(retrace->plan, leg->body, leg->to, starts, 1) - starts) * share;
}

static Vec position_at(const Retrace *retrace, double share) {
  if (!retrace->stretch.arc) return vec_along(retrace->from, retrace->swing.shift, share);
  return vec_add(retrace->from, swing_point(&retrace->swing, vec(0, 0), share));
}

// A crossing at that share of the stretch. A negative share means that it began inside the obstacle.
static LoggedHit hit_on_stretch(const Retrace *retrace, const Part *own, const Obstacle *obstacle, double share,
                                Vec normal) {
  const Swing *swing = &retrace->swing;
  LoggedHit logged = {.move = retrace->log->moves, .began_inside = share < 0};
  share = greater(share, 0);
  hit_on(&logged.hit, own, position_at(retrace, share), obstacle, normal);
  hit_take_up(&logged.hit, body_up(retrace->body));
  Vec velocity = swing->shift;
  if (retrace->stretch.arc) {
    Vec offset = vec_sub(retrace->from, obstacle->position);
    Vec point = swing_contact_point(own, obstacle->part, offset, swing, share, normal);
    Vec arm = vec_sub(point, vec_along(vec_add(offset, swing->pivot), swing->shift, share));
    velocity = vec_along(velocity, vec_turn(arm), swing->angle);
    logged.hit.point = vec_add(obstacle->position, point);
  }
  logged.hit.t = time_in_move(retrace, share);
  logged.hit.overlap = greater(-vec_dot(velocity, normal) * (1 - share), 0);
  logged.hit.response = RESPONSE_CROSS;
  return logged;
}

// NULL unless the same plan moves the obstacle too, and the retrace has not allowed for that.
static const Shift *shift_of_obstacle(const Retrace *retrace, const Obstacle *obstacle) {
  return retrace->scan.selection->only ? NULL : shifts_find(&retrace->plan->shifts, obstacle->target.body);
}

// Whether the same plan moves the obstacle out of the way, as a push or a carry does. The scan finds it where it stood,
// but the mover met it only if the two end up touching.
static bool stays_clear(const Retrace *retrace, const Part *own, const Obstacle *obstacle) {
  const Shift *shift = shift_of_obstacle(retrace, obstacle);
  if (!shift) return false;
  // A tile map that moves is retraced from its own side.
  if (shift->body->flags & BODY_TILES) return true;
  Vec offset = vec_sub(position_at(retrace, 1), shift->position);
  if (!retrace->stretch.arc) return !shapes_touch(retrace->body->shape, shift->body->shape, offset);
  Parting parting;
  parting_init(&parting, own, obstacle->part, offset, &(Swing){.start = swing_rotation(&retrace->swing, 1)});
  return parting.axes[0].gap > FLUSH;
}

// Where the body's parts must lie to meet what is in a box of the world.
static Box own_parts_on_way_to(const Retrace *retrace, Box box) {
  box = box_grow(box_shift(box, vec_negate(retrace->from)), FLUSH_MARGIN);
  return retrace->stretch.arc ? swing_box_back(&retrace->swing, box) : box_sweep(box, vec_negate(retrace->swing.shift));
}

// What it is inside at the start of a later arc, it met on an earlier one.
static bool meets_on_arc(const Retrace *retrace, const Part *own, const Part *part, Vec offset, Impact *impact) {
  return parts_swing(own, part, offset, &retrace->swing, impact) &&
         (impact->kind != IMPACT_INSIDE || retrace->stretch.arc->t == 0);
}

static bool meets_on_stretch(const Retrace *retrace, const Part *own, const Obstacle *obstacle, Impact *impact) {
  Vec offset = vec_sub(retrace->from, obstacle->position);
  if (retrace->stretch.arc) return meets_on_arc(retrace, own, obstacle->part, offset, impact);
  if (!parts_sweep(own, obstacle->part, offset, retrace->swing.shift, impact)) return false;
  if (impact->kind == IMPACT_INSIDE) {
    impact->t = 0;
    impact->normal = parts_separation(own, obstacle->part, offset).normal;
  }
  return true;
}

static bool retrace_touch(Retrace *retrace, const Obstacle *obstacle) {
  const Shape *shape = retrace->body->shape;
  Box near = own_parts_on_way_to(retrace, box_shift(obstacle->part->box, obstacle->position));
  FOR_PARTS_IN(i, shape, near) {
    const Part *own = &shape->parts[i];
    Impact impact = {0};
    if (!meets_on_stretch(retrace, own, obstacle, &impact)) continue;
    if (!obstacle_reacts(obstacle, impact.normal) || stays_clear(retrace, own, obstacle)) continue;
    LoggedHit logged = hit_on_stretch(retrace, own, obstacle, impact.t, impact.normal);
    if (!log_add_touch(retrace->log, retrace->body, &retrace->interest, &logged.hit)) return false;
  }
  return true;
}

// `enters` is the share of the stretch at which the centre enters. One that starts on the surface enters at 0.
static LoggedHit hit_of_center(const Retrace *retrace, const Obstacle *obstacle, double enters, Vec normal) {
  double share = enters * retrace->center.length < -FLUSH ? enters : greater(enters, 0);
  LoggedHit logged = hit_on_stretch(retrace, retrace->body->shape->parts, obstacle, share, normal);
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
    if (!log_add_hit(log, retrace->body, &logged)) return false;
  }
  Graze *kept = list_add(&log->world->memory, &log->grazes);
  if (kept) *kept = *graze;
  return kept != NULL;
}

static bool retrace_center(Retrace *retrace, const Obstacle *obstacle) {
  if (retrace->center.length == 0 || shift_of_obstacle(retrace, obstacle)) return true;
  RaySpan crossing = ray_cross_part(&retrace->center, obstacle->part, obstacle->position);
  if (crossing.passage == PASSAGE_CLEAR) return true;
  if (crossing.passage != PASSAGE_THROUGH)
    return retrace_joints(retrace, &(Graze){.obstacle = *obstacle, .crossing = crossing});
  LoggedHit logged = hit_of_center(retrace, obstacle, crossing.enters, crossing.normal);
  return log_add_hit(retrace->log, retrace->body, &logged);
}

// Seen from a body on a leg, a point that stands still is a ray in the opposite direction.
static bool passes_over(const Retrace *retrace, const Part *own, Vec point, Impact *impact) {
  if (retrace->stretch.arc) return meets_on_arc(retrace, own, point_part(), vec_sub(retrace->from, point), impact);
  Ray ray = ray_from(point, vec_negate(retrace->swing.shift));
  RaySpan crossing = ray_cross_part(&ray, own, retrace->from);
  impact->t = crossing.enters;
  impact->normal = vec_negate(crossing.normal);
  impact->kind = crossing.enters * ray.length < -FLUSH ? IMPACT_INSIDE : IMPACT_FACE;
  return crossing.passage == PASSAGE_THROUGH;
}

// The mover passes over the other body's centre.
static bool retrace_others_center(Retrace *retrace, const Obstacle *obstacle) {
  const Shape *shape = retrace->body->shape;
  Vec center = box_center(body_outline(obstacle->target.body));
  Box near = own_parts_on_way_to(retrace, box_of_point(center));
  FOR_PARTS_IN(i, shape, near) {
    const Part *own = &shape->parts[i];
    Impact impact = {0};
    if (!passes_over(retrace, own, center, &impact) || stays_clear(retrace, own, obstacle)) continue;
    double share = impact.kind == IMPACT_INSIDE ? -1 : greater(impact.t, 0);
    LoggedHit logged = hit_on_stretch(retrace, own, obstacle, share, impact.normal);
    logged.hit.point = center;
    logged.of_center = true;
    if (!log_add_mirrored_hit(retrace->log, retrace->body, logged)) return false;
  }
  return true;
}

// Whether a body has a rule about its own centre being in the mover.
static bool minds_center_in(const ContactLog *log, const Body *body, const Body *mover) {
  return !(body->flags & BODY_TILES) && (log_interest(log, body).centered & target_layer_bit(mover, 0));
}

static void visit_for_retrace(Scan *scan, const Obstacle *obstacle) {
  Retrace *retrace = CONTAINER(Retrace, scan, scan);
  const Body *mover = retrace->body;
  const Body *other = obstacle->target.body;
  // A search for only a tile map finds its children too, but those have retraces of their own.
  if (scan->selection->only && other != scan->selection->only) return;
  uint64_t layer = layer_bit(obstacle->surface->layer);
  bool wants_touch = (retrace->unnoticed & layer) &&
                     ((retrace->interest.touched & layer) || log_minds_touch(retrace->log, other, mover));
  if ((wants_touch && !retrace_touch(retrace, obstacle)) ||
      ((retrace->interest.centered & layer) && !retrace_center(retrace, obstacle)) ||
      (minds_center_in(retrace->log, other, mover) && !retrace_others_center(retrace, obstacle))) {
    retrace->failed = true;
    scan->reach = -1;
  }
}

// A centre is the middle of the body's box, which changes as it turns. An arc is short, so its chord stands for it.
static Vec center_on_arc(const Retrace *retrace, double share) {
  Box box = shape_turned_box(retrace->body->shape, swing_rotation(&retrace->swing, share));
  return vec_add(position_at(retrace, share), box_center(box));
}

static bool run_retrace(Retrace *retrace, const Selection *selection) {
  const Swing *swing = &retrace->swing;
  Box own = retrace->body->shape->box;
  Box box = box_shift(own, retrace->from);
  retrace->interest = log_interest(retrace->log, retrace->body);
  if (retrace->stretch.arc) {
    Swing in_place = {swing->pivot, swing->start, swing->angle, {0, 0}};
    box = box_shift(swing_box(&in_place, own), retrace->from);
    Vec from = center_on_arc(retrace, 0);
    Vec motion = vec_sub(center_on_arc(retrace, 1), from);
    if (vec_length(motion) > FLUSH) retrace->center = ray_from(from, motion);
  } else if (vec_length(swing->shift) > FLUSH) {
    retrace->center = ray_from(box_center(box), swing->shift);
  } else {
    return true;
  }
  retrace->scan = scan_of(selection, box, swing->shift, visit_for_retrace);
  retrace->log->grazes.count = 0;
  return world_scan(retrace->log->world, &retrace->scan) && !retrace->failed;
}

bool log_retrace(ContactLog *log, const Plan *plan, const Stretch *stretch, Body *body, uint64_t layers,
                 uint64_t unnoticed) {
  const Leg *leg = stretch->leg;
  const Arc *arc = stretch->arc;
  Vec offset = vec_sub(body->position, (arc ? arc->body : leg->body)->position);
  Retrace retrace = {.log = log,
                     .plan = plan,
                     .stretch = *stretch,
                     .body = body,
                     .from = vec_add(arc ? arc->from : leg->from, offset),
                     .swing = arc ? arc->swing : (Swing){.shift = vec_sub(leg->to, leg->from)},
                     .unnoticed = unnoticed};
  retrace.swing.pivot = vec_negate(offset);
  return run_retrace(&retrace, &(Selection){.layers = layers, .self = body});
}

// A tile map has too many parts to sweep. Seen from the map, it is each subject near it that moves.
bool log_retrace_map(ContactLog *log, const Plan *plan, const Leg *leg) {
  World *world = log->world;
  Vec motion = vec_sub(leg->to, leg->from);
  uint64_t layers = tilemap_of(leg->body)->layers;
  ProxyList *candidates = &world->candidates;
  size_t first = candidates->count;
  bool ok = tree_collect(world_body_tree(world), &world->memory, box_grow(body_extent(leg->body), FLUSH_MARGIN), motion,
                         log_audience_of(log, layers), candidates);
  for (size_t i = first; ok && i < candidates->count; i++) {
    Body *body = body_of_proxy(candidates->items[i]);
    if (!(log_interest(log, body).any & layers) || bodies_are_kin(body, leg->body)) continue;
    Vec relative = vec_sub(vec_sub(plan_position(plan, body), body->position), motion);
    // One that the map has shoved ends flush with it, and has met it all the same.
    if (shifts_find(&plan->shifts, body) && vec_length(relative) > FLUSH)
      relative = vec_along(relative, vec_unit(relative), PAST_FLUSH);
    Retrace retrace = {.log = log,
                       .plan = plan,
                       .stretch = {leg, NULL},
                       .body = body,
                       .from = body->position,
                       .swing = {.shift = relative},
                       .unnoticed = ALL_LAYERS};
    ok = run_retrace(&retrace, &(Selection){.layers = layers, .only = leg->body});
  }
  candidates->count = first;
  return ok;
}
