// A body that setAngle has turned slightly into solids, or that another has been turned into, and that has no way out.
// Were it to cross those solids like any stuck body, a crowd of them would sink into one pile. It is wedged instead:
// it eases to where it is about as deep in each, and they grip it, so that its move takes it no deeper.
#include "motion/wedge.h"

// A body is slightly in a solid if a shift by this share of its thickness would free it. At a half, the shortest way
// out of a thin wall would lead to the far side.
#define SLIGHT_SHARE (1.0 / 3)
// A short way out, and the easing of a wedged body, are at most this share of its thickness. That is more than a brisk
// turn sinks in by in one frame, and still leaves few pairs of parts within reach.
#define SHORT_SHARE (1.0 / 32)

// Among shapes of more parts than this, a full search for a way out takes too long to make in every move.
enum { FEW_PARTS = 8 };
// At the edge of a crowd, a second short search of this many times the reach nearly always spares the full one.
enum { WIDER_REACH = 3 };

static double mover_thickness(const Mover *mover) {
  Vec size = box_size(body_given_shape(mover->body)->box);
  return lesser(size.x, size.y);
}

// A walker's ground must be flush with it, and a bare segment has no thickness to be slightly in anything by.
static bool can_be_wedged(const Mover *mover) {
  return mover->body && !mover->policy.walks && !mover->shape->has_bare_segment;
}

static bool either_is_swiveled(const Mover *mover, const Obstacle *solid) {
  return (mover->body->flags | solid->target.body->flags) & BODY_SWIVELED;
}

static PairRange all_pairs(Workspace *space) { return (PairRange){space->close.items, list_end(&space->close)}; }

// The pairs of one target, from its first.
static PairRange target_pairs(Workspace *space, ClosePair *first) {
  PairRange pairs = {first, first};
  while (pairs.end != list_end(&space->close) && target_equal(pairs.end->obstacle->target, first->obstacle->target))
    pairs.end++;
  return pairs;
}

#define FOR_TARGETS(pairs, space)                                                                                      \
  for (PairRange pairs = target_pairs(space, (space)->close.items); (pairs).first != (pairs).end;                      \
       (pairs) = target_pairs(space, (pairs).end))

static int count_overlaps(PairRange pairs) {
  int count = 0;
  for (const ClosePair *pair = pairs.first; pair != pairs.end; pair++) count += pair->overlaps;
  return count;
}

static bool any_overlap(PairRange pairs) { return count_overlaps(pairs) > 0; }

// Keeps the mover on its side of each target that it is not in, by leaving only the faces that it is in front of.
static void bar_other_targets(Workspace *space) {
  FOR_TARGETS(pairs, space) {
    if (any_overlap(pairs)) continue;
    for (ClosePair *pair = pairs.first; pair != pairs.end; pair++) {
      while (pair->faces[pair->count - 1].wanted > FLUSH) pair->count--;
    }
  }
}

static Contact pair_face_contact(Mover *mover, const ClosePair *pair, Vec normal, double depth) {
  Impact impact = {0, normal, normal, IMPACT_FACE};
  return (Contact){*pair->obstacle, pair->own, impact, depth, mover_response(mover, pair->obstacle)};
}

// The contact with a target that a shift leaves: that of the overlapping pair which is left last.
static Contact last_parting(Mover *mover, PairRange pairs, Vec shift) {
  const ClosePair *last = pairs.first;
  double most = -INFINITY;
  for (const ClosePair *pair = pairs.first; pair != pairs.end; pair++) {
    double shortfall = pair->overlaps ? shortfall_along(pair_best_face(pair, shift), shift) : -INFINITY;
    if (shortfall <= most) continue;
    last = pair;
    most = shortfall;
  }
  Vec normal = pair_best_face(last, shift)->normal;
  return pair_face_contact(mover, last, normal, vec_dot(normal, shift));
}

static bool takes_short_exit(Mover *mover, double reach) {
  Workspace *space = mover->space;
  Vec shift;
  if (!pairs_find_exit(all_pairs(space), vec(0, 0), reach, &shift) ||
      !mover_keeps_side(mover, vec_add(mover->position, shift))) {
    return false;
  }
  mover->position = vec_add(mover->position, shift);
  FOR_TARGETS(pairs, space) {
    if (!any_overlap(pairs)) continue;
    Contact contact = last_parting(mover, pairs, shift);
    mover_add_exit_hit(mover, &contact, contact.depth);
  }
  return true;
}

// The direction in which the mover's overlap with one target shrinks fastest. The shallowest faces of its pairs would
// not do, since many of those lie in the joints between parts.
static Vec grip_normal(const Mover *mover, PairRange pairs) {
  Vec offset = vec_sub(mover->position, pairs.first->obstacle->position);
  Vec sum = vec(0, 0);
  Vec face = vec(0, 0);
  int count = 0;
  for (const ClosePair *pair = pairs.first; pair != pairs.end; pair++) {
    if (!pair->overlaps) continue;
    const Part *other = pair->obstacle->part;
    face = pair->faces[0].normal;
    count++;
    sum = pair->own->count > 2 && other->count > 2 ? vec_add(sum, polygons_buoyancy(pair->own, other, offset))
                                                   : vec_along(sum, face, pair->faces[0].wanted);
  }
  return count == 1 || vec_length(sum) <= FLUSH ? face : vec_unit(sum);
}

// The way out of one target, as a single plane.
static Contact grip_contact(Mover *mover, PairRange pairs) {
  Vec normal = grip_normal(mover, pairs);
  const ClosePair *deepest = pairs.first;
  double most = 0;
  Vec offset = vec_sub(mover->position, deepest->obstacle->position);
  for (const ClosePair *pair = pairs.first; pair != pairs.end; pair++) {
    double depth = pair->overlaps ? parts_reach(pair->own, pair->obstacle->part, offset, normal) : 0;
    if (depth <= most) continue;
    deepest = pair;
    most = depth;
  }
  Contact contact = pair_face_contact(mover, deepest, normal, most);
  // A pushed body would move off, and leave its grip behind.
  if (contact.response == RESPONSE_PUSH) contact.response = RESPONSE_SLIDE;
  return contact;
}

// Deep in a wall, the mover must be able to cross it. A loose body that is being turned is no wall, and grips unless
// the mover is buried in it, as a bullet is that starts from its middle.
static bool takes_grip(const Mover *mover, const Contact *contact) {
  const Body *other = contact->obstacle.target.body;
  bool is_turning = body_is_loose(other) && (other->flags & BODY_SWIVELED);
  return contact->depth <= (is_turning ? mover_longest_exit(mover) : SLIGHT_SHARE * mover_thickness(mover));
}

// Fills `grips`, and leaves in `close` only the pairs of the targets that the mover is not in. False if it is
// too deep in one for a grip.
static bool find_grips(Mover *mover) {
  Workspace *space = mover->space;
  bool all_grip = true;
  size_t kept = 0;
  space->grips.count = 0;
  FOR_TARGETS(pairs, space) {
    if (!any_overlap(pairs)) {
      for (const ClosePair *pair = pairs.first; pair != pairs.end; pair++) space->close.items[kept++] = *pair;
      continue;
    }
    Contact contact = grip_contact(mover, pairs);
    if (!takes_grip(mover, &contact)) {
      all_grip = false;
      continue;
    }
    Grip *grip = list_add(&mover->world->memory, &space->grips);
    mover_need(mover, grip != NULL);
    if (grip) grip->contact = contact;
  }
  space->close.count = kept;
  return all_grip;
}

// For a mover that is too deep in some solid for a grip. It was most likely put there, like each of a fan of bullets,
// and must be able to leave those that were put there with it.
static void drop_loose_grips(GripList *grips) {
  size_t kept = 0;
  for (const Grip *grip = grips->items; grip != list_end(grips); grip++) {
    if (!body_is_loose(grip->contact.obstacle.target.body)) grips->items[kept++] = *grip;
  }
  grips->count = kept;
}

// Toward the mean of the ways out of its grips, as far as other solids allow and by at most `reach`.
static Vec find_easing(Workspace *space, double reach) {
  Vec goal = vec(0, 0);
  bool any_loose = false;
  for (const Grip *grip = space->grips.items; grip != list_end(&space->grips); grip++) {
    goal = vec_along(goal, grip->contact.impact.normal, grip->contact.depth / (double)space->grips.count);
    any_loose |= body_is_loose(grip->contact.obstacle.target.body);
  }
  // Easing passes the pressure on to bodies that can make room. Scenery never will.
  if (!any_loose) return vec(0, 0);
  goal = vec_scale(goal, reach / greater(vec_length(goal), reach));
  Vec shift;
  return pairs_find_exit(all_pairs(space), goal, reach, &shift) && vec_length(shift) <= reach + TINY ? shift
                                                                                                     : vec(0, 0);
}

static void settle_in_grips(Mover *mover, double reach) {
  Workspace *space = mover->space;
  if (space->grips.count == 0) return;
  Vec eased = vec_add(mover->position, find_easing(space, reach));
  if (mover_keeps_side(mover, eased)) mover->position = eased;
  for (Grip *grip = space->grips.items; grip != list_end(&space->grips); grip++) {
    grip->position = mover->position;
    mover_add_exit_hit(mover, &grip->contact, grip->contact.depth);
  }
  mover->policy.overrides |= OVERRIDE_WEDGED;
  mover->policy.grips = &space->grips;
  // The rest of the move ignores the parts of its grips, and need not sweep them to find that out.
  size_t kept = 0;
  for (const Obstacle *other = space->nearby.items; other != list_end(&space->nearby); other++) {
    if (!mover_is_gripped_by(mover, other)) space->nearby.items[kept++] = *other;
  }
  space->nearby.count = kept;
}

// With the margin, the move that follows seldom has to gather again.
static void gather_within(Mover *mover, double reach) { mover_gather(mover, box_grow(mover_box(mover), 2 * reach)); }

static bool finds_pairs(Mover *mover, double reach) {
  if (!mover_find_close_pairs(mover, reach)) return false;
  bar_other_targets(mover->space);
  return true;
}

static bool may_be_of_crowd(const Obstacle *other) {
  return other->shape->count > FEW_PARTS && body_is_loose(other->target.body);
}

// A first look, which spares all other movers the measuring of pairs.
static bool is_near_turning_crowd(const Mover *mover) {
  const ObstacleList *nearby = &mover->space->nearby;
  for (const Obstacle *other = nearby->items; other != list_end(nearby); other++) {
    if (may_be_of_crowd(other) && either_is_swiveled(mover, other)) return true;
  }
  return false;
}

// How many loose bodies of many parts are close, if it has been turned into one and is deep in none; else 0.
static int count_crowd(Mover *mover, double reach) {
  if (mover->shape->count <= FEW_PARTS) return 0;
  gather_within(mover, reach);
  if (!is_near_turning_crowd(mover) || !finds_pairs(mover, reach)) return 0;
  int members = 0;
  bool is_turned_in = false;
  FOR_TARGETS(pairs, mover->space) {
    const Obstacle *other = pairs.first->obstacle;
    int overlaps = count_overlaps(pairs);
    // The parts of a deep overlap may each be only slightly in another, but then there are many such pairs.
    if (overlaps > mover->shape->count && overlaps > other->shape->count) return 0;
    if (!may_be_of_crowd(other)) continue;
    members++;
    is_turned_in |= overlaps > 0 && either_is_swiveled(mover, other);
  }
  return is_turned_in ? members : 0;
}

static bool takes_wider_exit(Mover *mover, double reach) {
  mover_gather(mover, box_grow(mover_box(mover), reach));
  return finds_pairs(mover, reach) && takes_short_exit(mover, reach);
}

static bool is_turned_into_solid(const Mover *mover) {
  const ObstacleList *overlapped = &mover->space->overlapped;
  for (const Obstacle *solid = overlapped->items; solid != list_end(overlapped); solid++) {
    if (either_is_swiveled(mover, solid)) return true;
  }
  return false;
}

static void escape_or_wedge(Mover *mover) {
  double reach = can_be_wedged(mover) ? SHORT_SHARE * mover_thickness(mover) : 0;
  int crowd = reach > 0 ? count_crowd(mover, reach) : 0;
  if (crowd > 0 && takes_short_exit(mover, reach)) return;
  if (crowd == 1 && takes_wider_exit(mover, WIDER_REACH * reach)) return;
  if (crowd > 1 && find_grips(mover)) {
    // A long way out is not worth looking for, since the others make room in their own moves.
    settle_in_grips(mover, reach);
  } else {
    if (mover_escape(mover)) return;
    if (reach > 0 && is_turned_into_solid(mover)) {
      gather_within(mover, reach);
      if (finds_pairs(mover, reach)) {
        if (!find_grips(mover)) drop_loose_grips(&mover->space->grips);
        settle_in_grips(mover, reach);
      }
    }
  }
  mover->policy.overrides |= OVERRIDE_STUCK;
}

void mover_leave_solids(Mover *mover) {
  escape_or_wedge(mover);
  mover->origin = mover->position;
  mover->phase = PHASE_FREED;
  mover->embedded = false;
}

bool mover_is_likely_embedded(const Mover *mover) {
  const Body *body = mover->body;
  if (mover->shape->count <= FEW_PARTS || mover->phase != PHASE_STARTING || !can_be_wedged(mover)) return false;
  bool was_pressed = body->last_move && body->last_move->count > 1 && body->last_move->hits[0].t == 0;
  return was_pressed && !vec_equal(body_proper_rotation(body), body_rotation(body));
}

bool mover_is_gripped_by(const Mover *mover, const Obstacle *obstacle) {
  const GripList *grips = mover->policy.grips;
  for (const Grip *grip = grips->items; grip != list_end(grips); grip++) {
    if (target_equal(grip->contact.obstacle.target, obstacle->target)) return true;
  }
  return false;
}

bool grip_sweep(const Mover *mover, const Grip *grip, Vec motion, Contact *contact) {
  const Obstacle *solid = &grip->contact.obstacle;
  Vec normal = grip->contact.impact.normal;
  double gap = vec_dot(normal, vec_sub(mover->position, grip->position));
  double speed = -vec_dot(normal, motion);
  if (speed <= 0 || gap - speed >= -FLUSH) return false;
  *contact = grip->contact;
  contact->impact.t = greater(gap / speed, 0);
  // The plane goes on past the solid, and stops nothing there.
  Box reached = box_shift(mover_box(mover), vec_scale(motion, contact->impact.t));
  return box_meets(reached, box_shift(solid->shape->box, solid->position));
}
