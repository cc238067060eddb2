// Takes a walker along one facet. A face is one straight leg. An arc is followed along its tangents, which keep just
// outside the obstacle, in pieces so short that the walker meets what it would meet on the arc itself.
#include "motion/walk.h"

// The tangent of the angle of one piece of an arc, whose tangents stray from it by under 1% of its radius. An arc that
// is larger than the walker is cut finer, down to the second figure, so that they stray by under 1% of the walker's.
#define ARC_PIECE 0.25
#define FINEST_ARC_PIECE (1.0 / 256)
// A piece that is blocked above the arc is tried again, to this share of where that happened.
#define ARC_RETRY (15.0 / 16)
enum { MAX_ARC_TRIES = 16 };
// A piece no longer than this is no headway. It is half the least room that a facet can have, to allow for rounding.
#define SHORTEST_ARC_PIECE (ROUNDING_ERROR / 2)

// A gap or depth beyond this is closed on the way, before rounding can add up to more than FLUSH.
#define DRIFT (FLUSH * 3 / 4)

// What rounding leaves of a run is no reason to go on, and a step may take a walker past its goal.
static double run_left_at(const GroundRun *run, Vec position) {
  double left = vec_dot(vec_sub(run->goal, position), run->forward);
  return left > ROUNDING_ERROR ? lesser(left, run->length) : 0;
}

Headway run_straight(GroundRun *run, Vec motion, bool pushes) {
  Mover *mover = run->mover;
  double t = run_t(run, run->left);
  double end_t = run_t(run, run_left_at(run, vec_add(mover->position, motion)));
  bool arrived = mover_advance(mover, motion, t, end_t, pushes);
  // However short the run is, one that is blocked has something left, and goes on to meet its wall.
  if (arrived || run->left > ROUNDING_ERROR) run->left = run_left_at(run, mover->position);
  return arrived ? HEADWAY_CLEAR : HEADWAY_BLOCKED;
}

static Headway run_along_face(GroundRun *run, const Facet *facet, Limits limits) {
  Mover *mover = run->mover;
  Vec normal = facet_normal(facet);
  Vec tangent = vec_scale(vec_turn(normal), sense_sign(run->sense));
  double ahead = vec_dot(tangent, run->forward);
  double rise = vec_dot(tangent, mover->up);
  double length = facet->room[run->sense];
  if (rise != 0) length = lesser(length, (rise > 0 ? limits.up : limits.down) / fabs(rise));
  if (length <= ROUNDING_ERROR) return HEADWAY_NONE;

  Vec motion = vec_scale(tangent, length);
  // Worked out from the run itself, so that the walker ends exactly where it was asked to.
  if (length * ahead >= limits.forward)
    motion = vec_along(vec_scale(run->forward, limits.forward), mover->up, limits.forward * (rise / ahead));
  if (fabs(facet->gap) > DRIFT) {
    // On ground, that takes nothing from the run.
    Vec toward = mover_can_walk_on(mover, normal) ? vec_divide(mover->up, vec_dot(normal, mover->up)) : normal;
    motion = vec_along(motion, toward, -facet->gap);
  }
  Headway headway = run_straight(run, motion, limits.pushes);
  if (headway == HEADWAY_CLEAR)
    mover->position = snap_flush(facet->contact.own, &facet->contact.obstacle, normal, mover->position);
  return headway;
}

// A place on the upper half of an arc is given by its `lean`: how far its normal points forward, from -1 to 1.
static double other_leg(double part) { return sqrt(greater((1 - part) * (1 + part), 0)); }

static double lean_of(const GroundRun *run, Vec normal) {
  return vec_dot(normal, run->mover->up) > 0 ? vec_dot(normal, run->forward) : 1;
}

static Vec normal_at(const GroundRun *run, double lean) {
  return vec_along(vec_scale(run->forward, lean), run->mover->up, other_leg(lean));
}

// Where the next piece of the arc ends.
static double next_lean(const GroundRun *run, const Facet *arc, Limits limits) {
  const Mover *mover = run->mover;
  Vec normal = facet_normal(arc);
  double radius = contact_radius(&arc->contact);
  Vec size = box_size(mover->shape->box);
  double piece = greater(ARC_PIECE * sqrt(lesser(lesser(size.x, size.y) / 2 / radius, 1)), FINEST_ARC_PIECE);
  double lean = lean_of(run, vec_unit(vec_along(normal, vec_turn(normal), sense_sign(run->sense) * piece)));
  if (vec_dot(arc->ends[run->sense], normal) > 0) lean = lesser(lean, lean_of(run, arc->ends[run->sense]));

  double height = vec_dot(normal, mover->up);
  lean = lesser(lean, other_leg(greater(height - greater(limits.down, 0) / radius, 0)));
  if (vec_dot(normal, run->forward) < 0 && height + limits.up / radius < 1)
    lean = lesser(lean, -other_leg(height + limits.up / radius));
  return lean;
}

// Out along the tangent where the mover is, and back along the tangent at `lean`.
static Headway run_along_tangents(GroundRun *run, const Facet *arc, double lean, bool pushes) {
  Mover *mover = run->mover;
  double radius = contact_radius(&arc->contact);
  Vec normal = facet_normal(arc);
  Vec last_normal = normal_at(run, lean);
  Vec end = vec_along(arc->center, last_normal, radius);
  // The tangent of half the angle between the normals.
  double half = vec_cross(normal, last_normal) / (1 + vec_dot(normal, last_normal));
  if (radius * half * half > ROUNDING_ERROR &&
      run_straight(run, vec_scale(vec_turn(normal), radius * half), pushes) == HEADWAY_BLOCKED)
    return HEADWAY_BLOCKED;
  return run_straight(run, vec_sub(end, mover->position), pushes);
}

static Headway run_along_arc(GroundRun *run, const Facet *arc, Limits limits) {
  Mover *mover = run->mover;
  double radius = contact_radius(&arc->contact);
  double first = vec_dot(facet_normal(arc), run->forward);
  double lean = next_lean(run, arc, limits);
  if (lean <= first || vec_length(vec_sub(normal_at(run, lean), facet_normal(arc))) * radius <= SHORTEST_ARC_PIECE)
    return HEADWAY_NONE;
  lean = lesser(lean, (vec_dot(vec_sub(mover->position, arc->center), run->forward) + limits.forward) / radius);

  Checkpoint start = mover_save(mover);
  double left = run->left;
  for (int tries = 1;; tries++) {
    Headway headway = run_along_tangents(run, arc, lean, limits.pushes);
    Vec outward = vec_sub(mover->position, arc->center);
    double distance = vec_length(outward);
    if (headway == HEADWAY_CLEAR || distance - radius <= greater(arc->gap, 0) + HALF_FLUSH || tries == MAX_ARC_TRIES)
      return headway;
    // Stopping here would leave the walker hovering. It closes in on the obstacle in ever shorter pieces.
    lean = first + (vec_dot(outward, run->forward) / distance - first) * ARC_RETRY;
    mover_rewind(mover, &start);
    run->left = left;
  }
}

Headway run_along(GroundRun *run, const Facet *facet, Limits limits) {
  return facet->is_arc ? run_along_arc(run, facet, limits) : run_along_face(run, facet, limits);
}

Headway run_along_ground(GroundRun *run, const Facet *facet) {
  return run_along(run, facet, (Limits){run->left, INFINITY, facet_depth_left(run->mover, facet), true});
}

static bool is_among(const GroundRun *run, const Facet *facet, Choice choice) {
  if (facet->room[run->sense] == 0) return false;
  if (choice == CHOICE_ANY) return vec_dot(facet_normal(facet), run->mover->up) >= -SIDE_TILT;
  return facet->ground && (choice == CHOICE_GROUND || !contact_may_give_way(&facet->contact));
}

const Facet *run_choose_facet(const GroundRun *run, Choice choice) {
  const FacetList *facets = &run->mover->space->facets;
  const Facet *best = NULL;
  double steepest = -INFINITY;
  for (const Facet *facet = facets->items; facet != list_end(facets); facet++) {
    if (!is_among(run, facet, choice)) continue;
    double rise = -vec_dot(facet_normal(facet), run->forward);
    // An arc falls away from a face that starts in the same direction, and from an arc that comes to a face sooner.
    if (facet->is_arc) rise -= TINY * (1 + facet->room[run->sense] / contact_radius(&facet->contact));
    if (rise <= steepest) continue;
    best = facet;
    steepest = rise;
  }
  return best;
}
