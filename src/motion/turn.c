// Takes a mover through a turn about its position, in short steps. Each step turns it in place up to its first contact,
// or, if it is at one, turns it and shifts it off what it meets.
#include "motion/turn.h"

#include "base/trig.h"
#include "geometry/transform.h"
#include "motion/cluster.h"
#include "world/family.h"

// Of the pairs that are flush, this many have a say in which face a corner was met on.
enum { MAX_WITNESSES = 16 };
// A whole turn takes 64, and each contact on the way adds one or two.
enum { MAX_TURN_STEPS = 512 };
// A body that has all but no room could creep on by a probe in each step. After this many, it counts as having none.
enum { MAX_TIGHT_STEPS = 4 };

// What a mover is this close to, it touches once it has no more room: a probe closes a gap by turning and by shifting.
#define JAM_GAP (2 * PROBE)

// Past this, an angle has too few digits left for the turn that was tested, so it loses its whole turns first.
#define MAX_FINE_ANGLE 1e6

typedef struct Turn {
  Mover *mover;
  double start, angle; // the body's angle before, and how far it is to turn
  double reach;        // from the body's position to its farthest point
  double t;            // the share of the turn that has been made
  double step;         // the share that the present step may take, and then how far the farthest point goes in it
  double travel;
  int tight_steps; // in a row, for which there was room only in part
} Turn;

static double step_angle(const Turn *turn, double share) { return turn->angle * turn->step * share; }

static void add_pair(Turn *turn, const Obstacle *obstacle, const Part *own, Box meeting) {
  Mover *mover = turn->mover;
  NearPair *pair = list_add(&mover->world->memory, &mover->space->pairs);
  mover_need(mover, pair != NULL);
  if (!pair) return;
  pair->obstacle = obstacle;
  pair->own = own;
  pair->meeting = meeting;
  pair->response = mover->policy.overrides ? RESPONSE_OWN : mover_response(mover, obstacle);
  pair->examined = pair->listed = pair->pressed = false;
  pair->t = UNBLOCKED;
  pair->search = mover->space->searches;
}

// Holds all that a box covers as it turns by a small angle. Each point sets off at right angles to the pivot, and
// strays from that line by no more than `stray`.
static inline Box box_turning(Box box, double angle, double stray) {
  Vec a = vec_scale(vec_turn(box.min), angle);
  Vec b = vec_scale(vec_turn(box.max), angle);
  Box moved = {vec_add(box.min, vec_lesser(a, b)), vec_add(box.max, vec_greater(a, b))};
  return box_grow(box_union(box, moved), stray);
}

// A point is shifted no farther than `travel`.
static void find_pairs(Turn *turn) {
  Mover *mover = turn->mover;
  Workspace *space = mover->space;
  double angle = step_angle(turn, 1);
  double stray = turn->travel * fabs(angle) / 2 + FLUSH_MARGIN;
  Box shifts = box_grow(box_of_point(vec(0, 0)), turn->travel + FLUSH);
  mover->covered = box_shift(box_turning(mover->shape->box, angle, stray + shifts.max.x), mover->position);
  mover_need(mover, world_gather(mover->world, &mover->selection, mover->covered, &space->nearby));
  if (space->nearby.count > 1) obstacles_sort(&space->nearby);
  space->pairs.count = 0;
  for (const Obstacle *next = space->nearby.items; next != list_end(&space->nearby);) {
    // A mover of one part has no parts to search among, so that one is offered all the obstacles at once.
    Cluster cluster = mover->shape->count == 1 ? (Cluster){next, list_end(&space->nearby), mover->shape->box}
                                               : cluster_from(mover, next);
    Box near = box_grow(cluster.box, 2 * turn->travel + PAST_FLUSH);
    FOR_PARTS_IN(i, mover->shape, near) {
      const Part *own = &mover->shape->parts[i];
      Box swept = box_turning(own->box, angle, stray);
      for (const Obstacle *obstacle = cluster.first; obstacle != cluster.end; obstacle++) {
        Box other = box_from_mover(mover, obstacle);
        Box meeting = {vec_sub(other.min, swept.max), vec_sub(other.max, swept.min)};
        if (box_meets(meeting, shifts)) add_pair(turn, obstacle, own, meeting);
      }
    }
    next = cluster.end;
  }
}

static bool is_at_once(const Turn *turn, double share) { return share * turn->travel <= FLUSH; }

// Sets the pair's `t` and `normal`, if it is met in that swing.
static void swing_pair(const Turn *turn, NearPair *pair, const Swing *swing) {
  Mover *mover = turn->mover;
  const Parting *parting = pair_parting(mover, pair);
  pair->t = UNBLOCKED;
  if (parting->overlaps) {
    if (obstacle_is_one_way(pair->obstacle)) return;
    bool blocks = response_blocks(pair_response(mover, pair));
    if (mover->phase == PHASE_STARTING) {
      mover->embedded |= blocks;
      pair->t = 0;
      pair->normal = parting->axes[0].normal;
    }
    // Later on, only rounding can have put it in a solid, which is then as good as flush.
    if (mover->phase == PHASE_STARTING || !blocks) return;
  }
  double t = 0;
  Axis met;
  if (!parting_swing(parting, swing, &t, &met) || !mover_is_met_by_face(mover, pair->obstacle, met.normal)) return;
  // A one-way face that is met later is judged in full by the step that starts there.
  if (is_at_once(turn, t) && !pair_reacts(mover, pair, met.normal)) return;
  if (pair_response(mover, pair) == RESPONSE_IGNORE) return;
  pair->t = t;
  pair->normal = met.normal;
}

// Whether the pair is solid, and too far apart to be met by that share of the step.
static bool blocks_only_after(const Turn *turn, NearPair *pair, double share) {
  return pair->response != RESPONSE_OWN && response_blocks(pair->response) &&
         pair_parting(turn->mover, pair)->axes[0].gap > share * turn->travel + PAST_FLUSH;
}

// The share of the step at which something blocks a turn in place.
static double find_turn_contacts(Turn *turn) {
  Workspace *space = turn->mover->space;
  Swing swing = swing_in_place(step_angle(turn, 1));
  double first = UNBLOCKED;
  for (NearPair *pair = space->pairs.items; pair != list_end(&space->pairs); pair++) {
    if (!box_meets(pair->meeting, box_of_point(vec(0, 0))) || blocks_only_after(turn, pair, lesser(first, 1))) continue;
    swing_pair(turn, pair, &swing);
    if (is_blocked(pair->t) && response_blocks(pair->response)) first = lesser(first, pair->t);
  }
  return first;
}

static bool has_axis(const NearPair *pair, Vec normal) {
  for (int i = 0; i < pair->parting.count; i++) {
    if (vec_alike(pair->parting.axes[i].normal, normal)) return true;
  }
  return false;
}

// `swing` takes `span` of the step, and the pair is met at `share` of that swing.
static void list_pair(Turn *turn, NearPair *pair, const Swing *swing, double span, double share, Vec normal) {
  Mover *mover = turn->mover;
  const Obstacle *obstacle = pair->obstacle;
  double t = turn->t + turn->step * span * share;
  Contact contact = pair_contact(pair, normal);
  // A turn neither bounces nor pushes, so those slide.
  if (response_blocks(contact.response) && contact.response != RESPONSE_STOP) contact.response = RESPONSE_SLIDE;
  Hit *hit = mover_add_hit(mover, &contact, vec_along(mover->position, swing->shift, share), t, 0);
  pair->listed = true;
  if (!hit) return;
  if (share > 0 || !has_axis(pair, normal)) {
    Vec offset = vec_sub(mover->position, obstacle->position);
    hit->point =
        vec_add(obstacle->position, swing_contact_point(pair->own, obstacle->part, offset, swing, share, normal));
  }
  double closing = -vec_cross(vec_sub(hit->point, hit->position), normal) * turn->angle * (1 - t);
  hit->overlap = pair->parting.overlaps ? -pair->parting.axes[0].gap : greater(closing, 0);
}

// A corner that is flush with a seam touches the side of each tile as well as the top of both. The face that it met
// is the one that most of its neighbours share.
static Vec shared_normal(const Turn *turn, const NearPair *pair, Vec normal) {
  const Workspace *space = turn->mover->space;
  int most = 0;
  for (int i = 0; i < pair->parting.count && pair->parting.count > 1; i++) {
    Vec offered = pair->parting.axes[i].normal;
    if (!mover_is_met_by_face(turn->mover, pair->obstacle, offered)) continue;
    int votes = vec_alike(offered, normal);
    int witnesses = 0;
    for (const NearPair *other = space->pairs.items; other != list_end(&space->pairs); other++) {
      if (!other->examined || !response_blocks(other->response) || other->parting.axes[0].gap > JAM_GAP) continue;
      votes += 2 * has_axis(other, offered);
      if (++witnesses == MAX_WITNESSES) break;
    }
    if (votes <= most) continue;
    most = votes;
    normal = offered;
  }
  return normal;
}

// Lists what blocks the mover where it is. False when one of those ends the turn.
static bool list_turn_contacts(Turn *turn) {
  Workspace *space = turn->mover->space;
  Swing swing = swing_in_place(0);
  bool goes_on = true;
  for (NearPair *pair = space->pairs.items; pair != list_end(&space->pairs); pair++) {
    if (!is_blocked(pair->t) || !is_at_once(turn, pair->t) || !response_blocks(pair->response)) continue;
    list_pair(turn, pair, &swing, 0, 0, shared_normal(turn, pair, pair->normal));
    goes_on &= pair->response != RESPONSE_STOP;
  }
  return goes_on;
}

// Lists what left the mover no room.
static void list_jam(Turn *turn) {
  Workspace *space = turn->mover->space;
  Swing swing = swing_in_place(0);
  for (NearPair *pair = space->pairs.items; pair != list_end(&space->pairs); pair++) {
    if (pair->pressed && !pair->listed && pair->parting.axes[0].gap <= JAM_GAP)
      list_pair(turn, pair, &swing, 0, 0, shared_normal(turn, pair, pair->parting.axes[0].normal));
  }
}

// Lists what the mover came up against while it was being shifted. The gap is taken to close at an even rate.
static void list_supports(Turn *turn, const Swing *swing, double span) {
  Workspace *space = turn->mover->space;
  for (NearPair *pair = space->pairs.items; pair != list_end(&space->pairs); pair++) {
    if (!pair->pressed || pair->listed) continue;
    int axis = pair_best_axis(pair, swing->shift);
    const Clearance *clearance = &pair->clearances[axis];
    if (vec_dot(clearance->normal, swing->shift) > clearance->wanted + FLUSH) continue;
    double gap = greater(pair->parting.axes[axis].gap, 0);
    list_pair(turn, pair, swing, span, clearance->wanted > 0 ? gap / (gap + clearance->wanted) : 1, clearance->normal);
  }
}

// Turns the mover by `span` of the step, and lists what it crosses on the way.
static void swing_mover(Turn *turn, double span, Vec shift) {
  Mover *mover = turn->mover;
  Workspace *space = mover->space;
  Swing swing = {{0, 0}, {1, 0}, step_angle(turn, span), shift};
  bool as_found = span == 1 && vec_is_zero(shift);
  Box way = box_sweep(box_of_point(vec(0, 0)), shift);
  for (NearPair *pair = space->pairs.items; pair != list_end(&space->pairs); pair++) {
    if ((pair->response != RESPONSE_CROSS && pair->response != RESPONSE_OWN) || !box_meets(pair->meeting, way))
      continue;
    if (!as_found) swing_pair(turn, pair, &swing);
    if (is_blocked(pair->t) && pair->response == RESPONSE_CROSS)
      list_pair(turn, pair, &swing, span, pair->t, pair->normal);
  }
  if (mover->world->observer) {
    swing.start = direction_of_angle(turn->angle * turn->t);
    plan_add_arc(mover->plan, (Arc){mover->body, mover->position, swing, turn->t, turn->step * span, false});
  }
  mover->origin = mover->position = vec_add(mover->position, shift);
  mover->phase = PHASE_UNDER_WAY;
  turn->t = span == 1 && turn->step == 1 - turn->t ? 1 : turn->t + turn->step * span;
}

static bool finds_shift(const Turn *turn, double span, Vec *shift) {
  return mover_find_shift(turn->mover, step_angle(turn, span), turn->travel * span, shift);
}

// The share of the step for which there is room, to within less than a probe.
static double find_room(Turn *turn, Vec *shift) {
  bool has_room = finds_shift(turn, 1, shift);
  turn->tight_steps = has_room ? 0 : turn->tight_steps + 1;
  if (has_room) return 1;
  if (turn->tight_steps > MAX_TIGHT_STEPS) return 0;
  double room = PROBE / turn->travel;
  if (room >= 1 || !finds_shift(turn, room, shift)) return 0;
  for (double too_far = 1; (too_far - room) * turn->travel > PROBE / 2 && !mover_failed(turn->mover);) {
    double middle = (room + too_far) / 2;
    *(finds_shift(turn, middle, shift) ? &room : &too_far) = middle;
  }
  // The pairs must tell of the search that is used.
  finds_shift(turn, room, shift);
  return room;
}

// False when the turn ends here.
static bool turn_at_contact(Turn *turn) {
  Vec shift = vec(0, 0);
  bool goes_on = list_turn_contacts(turn);
  double span = goes_on ? find_room(turn, &shift) : 0;
  if (span > 0) {
    list_supports(turn, &(Swing){{0, 0}, {1, 0}, step_angle(turn, span), shift}, span);
  } else if (goes_on) {
    list_jam(turn);
  }
  swing_mover(turn, span, shift);
  return span > 0;
}

static bool turn_one_step(Turn *turn) {
  Mover *mover = turn->mover;
  double rest = 1 - turn->t;
  turn->step = fabs(turn->angle) * rest > MAX_SWING ? MAX_SWING / fabs(turn->angle) : rest;
  turn->travel = fabs(step_angle(turn, 1)) * turn->reach;
  find_pairs(turn);
  double first = find_turn_contacts(turn);
  if (mover->embedded) {
    // A move of no length pushes it out.
    mover_travel(mover, vec(0, 0), 0);
    mover->embedded = false;
    return true;
  }
  if (is_blocked(first) && is_at_once(turn, first)) return turn_at_contact(turn);
  swing_mover(turn, lesser(first, 1), vec(0, 0));
  return true;
}

static double turn_angle_now(const Turn *turn) { return turn->start + turn->angle * turn->t; }

// Gives the mover the shape that its body would have at this point of the turn.
static void pose_mover(const Turn *turn) {
  Mover *mover = turn->mover;
  const Shape *source = body_given_shape(mover->body);
  size_t room = shape_bytes(shape_size(source)) / sizeof(double) + 1;
  mover_need(mover, list_reserve(&mover->world->memory, &mover->space->turned, room));
  if (mover_failed(mover)) return;
  mover->shape = shape_make_turned(mover->space->turned.items, source, direction_of_angle(turn_angle_now(turn)));
}

double body_angle_to_turn_from(const Body *body) {
  double angle = body_angle(body);
  return fabs(angle) > MAX_FINE_ANGLE ? fmod(angle, 4 * QUARTER_TURN) : angle;
}

Status body_turn(Body *body, double angle, Filter *filter) {
  if (angle != 0 && !family_prepare_to_turn(body)) return STATUS_NO_MEMORY;
  Mover mover;
  Status status = mover_begin(&mover, body, filter);
  if (status != STATUS_OK) return status;
  // A turn is no move, so a walker remains one.
  mover.policy.walks = body_walks(body);
  Turn turn = {&mover, body_angle_to_turn_from(body), angle, body_reach(body), 0, 0, 0, 0};
  for (int steps = 1; turn_one_step(&turn) && turn.t < 1 && steps < MAX_TURN_STEPS; steps++) {
    if (turn.t > 0) pose_mover(&turn);
    if (mover_failed(&mover)) break;
  }
  status = mover_commit(&mover, vec(turn.reach * fabs(angle), 0));
  if (status == STATUS_OK && angle * turn.t != 0) family_turn(body, turn_angle_now(&turn));
  return status;
}
