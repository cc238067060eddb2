// A mover is a shape on its way through the world. Moving, walking, pushing, carrying and sweeping are all made of
// movers, and of the contacts that mover_find_contacts gives them.
#ifndef THUD_MOTION_MOVER_H
#define THUD_MOTION_MOVER_H

#include "geometry/sweep.h"
#include "motion/deflect.h"
#include "motion/motion.h"
#include "motion/plan.h"

enum {
  MAX_ROUNDS = 256,  // of finding contacts and responding to them, in one move
  MAX_CHAIN = 64,    // bodies that push one another
  MAX_PUSHES = 4096, // in one plan, however cheap push_budget.c makes them
  MAX_MOVERS = 160,  // at work within one another, by pushes and by filters that call `check`
};

// Long enough to find what is flush, and short enough to find nothing else.
#define PROBE (64 * FLUSH)
// The most that a body turns in one step, in radians. Over such a step, a point strays from a straight line by less
// than 0.2% of its distance from the pivot.
#define MAX_SWING (QUARTER_TURN / 16)
// The share that mover_find_contacts gives when nothing blocks.
#define UNBLOCKED 2.0

// Whether a share of a motion, as mover_find_contacts gives it, is that of something in the way.
static inline bool is_blocked(double share) { return share <= 1; }

// One part of the mover meeting one obstacle.
typedef struct Contact {
  Obstacle obstacle;
  const Part *own;
  Impact impact;
  double depth; // for IMPACT_INSIDE
  Response response;
} Contact;

typedef struct ClosePair ClosePair;
typedef struct Facet Facet;
typedef struct Grip Grip;
typedef struct NearPair NearPair;
typedef struct Overlap Overlap;
typedef struct Passenger Passenger;
typedef struct Rider Rider;
typedef LIST(Facet) FacetList;
typedef LIST(Grip) GripList;
typedef LIST(Contact) ContactList;
typedef LIST(Body *) BodyList;

// A mover's lists, kept from move to move. Each depth of movers within movers has its own.
struct Workspace {
  WorldExtension extension;
  Workspace *deeper;
  Plan plan;
  ObstacleList nearby;     // all that is in the mover's `covered` box
  ObstacleList probed;     // what is at a position that is being tried
  ObstacleList overlapped; // the solids that push-out must leave
  LIST(Overlap) overlaps;  // each part of the mover that is in one of those
  ContactList contacts;    // what was last found along a motion
  ContactList corners;     // all that was met at the present spot, if a corner is among it
  ContactList set_aside;   // a wall, while a walker tries to step over it
  FacetList facets;        // a walker's footing
  HitList hits;
  BodyList jammed;            // those that the mover has pushed as far as they go
  LIST(Rider) riders;         // of a platform
  LIST(Passenger) passengers; // of that, riders or not
  FoundList crushed;          // by that, in any step so far
  LIST(NearPair) pairs;       // that could meet in this step of a turn
  uint64_t searches;          // for a shift, so far
  LIST(double) turned;        // room for the mover's shape, part way through a turn
  Grazes grazes;
  LIST(ClosePair) close; // that matter to a short way out of solids
  GripList grips;        // the solids that the mover is wedged in
  // Push-out counts its tests of two parts, and gives up once the count is past `last_test`, unless that is 0.
  uint64_t tests, last_test;
};

// What a mover makes of the things that it is already inside.
typedef enum Phase {
  PHASE_STARTING,  // it notes that it is embedded in solids, and lists what it crosses
  PHASE_FREED,     // it has been pushed out of solids, and lists what it crosses
  PHASE_UNDER_WAY, // it has listed them already
  PHASE_SWEEPING,  // solids block it at once
} Phase;

// The ways in which a mover's responses can differ from those of its options. response.c applies them.
typedef enum Override {
  OVERRIDE_FILTER = 1,        // the policy's `filter` decides
  OVERRIDE_PUSHES = 2,        // it pushes the loose bodies of the policy's `pushes`, and slides along all else
  OVERRIDE_SKIP_PUSHABLE = 4, // it ignores what it would push
  OVERRIDE_LEAP = 8,          // it ignores ledges of the direction `leap`
  OVERRIDE_DROP = 16,         // it ignores the one-way platforms that its body is dropping through
  OVERRIDE_STUCK = 32,        // it crosses the solids that it overlaps at its origin
  OVERRIDE_CONVOY = 64,       // it ignores the platforms that have made the motion of its ride already
  OVERRIDE_WEDGED = 256,      // it meets the solids of `grips` only as their planes
  OVERRIDE_SHOT = 1024,       // the responses that its options give by layer hold for sensors too
} Override;

// How a mover treats what it meets. The constructors below set it.
typedef struct Policy {
  unsigned overrides; // bits of Override, each of which says whether its field below is set
  bool walks;         // it follows the rules of walking
  bool trial;         // it only looks ahead, so it lists no crossing, pushes nothing and is never nudged
  Side leap;
  Filter *filter;
  const Mask *pushes;
  const GripList *grips;
} Policy;

// Other folders may read a mover's fields, and change them only through the functions here.
typedef struct Mover {
  World *world;
  Plan *plan;
  Workspace *space; // its scratch lists
  Body *body;       // NULL for a bare shape
  const Options *options;
  const Shape *shape;
  Selection selection;
  Policy policy;
  Vec up;               // of length 1. Its own sides, and all of walking, go by this
  Vec origin, position; // where it set out, once clear of solids, and where it is now
  Box covered;          // `nearby` has all that is in this box
  Phase phase;
  bool embedded;             // it was found inside solids, and has yet to be pushed out
  const struct Mover *outer; // the mover that is moving this one, such as its pusher
} Mover;

// Whether its last move was a walk. It is then carried, shoved and pushed as a walker.
static inline bool body_walks(const Body *body) { return body->last_move && body->last_move->walked; }

// Constructors with a plan of their own. After one that fails, nothing may be done with the mover, not even ending it.
// For a move of the body's own. `filter` may be NULL.
PRIVATE Status mover_begin(Mover *mover, Body *body, Filter *filter);
// For a question about what is round a body. Solids that it is inside are taken as flush.
PRIVATE Status mover_begin_look(Mover *mover, Body *body);
// The same, by the rules of walking.
PRIVATE Status mover_begin_look_as_walker(Mover *mover, Body *body);
// For a question about where a body or a bare shape could go. Solids that it is inside block it at once.
PRIVATE Status mover_begin_sweep(Mover *mover, Body *body);
PRIVATE Status mover_begin_shape_sweep(Mover *mover, World *world, const Selection *selection, const Shape *shape,
                                       Vec position);
// For a platform. The movers within it push the loose bodies of `passengers`, and slide along all else.
PRIVATE Status mover_begin_platform(Mover *mover, Body *body, const Mask *passengers);
// For a member of a crowd, which passes through the loose bodies of `crowd` and looks only at `layers`.
PRIVATE Status mover_begin_in_crowd(Mover *mover, Body *body, const Mask *crowd, uint64_t layers);
// For a step on a grid. Push-out would take the body off the grid, so it crosses the solids that it is in. It is a
// trial until mover_take_grid_step.
PRIVATE Status mover_begin_grid_step(Mover *mover, Body *body);
// For a shot, which has options and no body.
PRIVATE Status mover_begin_shot(Mover *mover, const Options *options, const Shape *shape, Vec position, Phase phase);

// Constructors within the plan of `outer`. They return false on failure, and the plan's status says why.
// For another body, from where the plan has put it.
PRIVATE bool mover_begin_within(Mover *mover, const Mover *outer, Body *body);
PRIVATE bool mover_begin_grid_step_within(Mover *mover, const Mover *outer, Body *body);
// For a trial copy of `outer`.
PRIVATE bool mover_begin_trial(Mover *mover, const Mover *outer);
// For a look at what `body` stands on.
PRIVATE bool mover_begin_rider(Mover *mover, const Mover *outer, Body *body);
// For a sweep of `body` that sees only `other`, with both where they stood before the plan.
PRIVATE bool mover_begin_against(Mover *mover, const Mover *outer, Body *body, Body *other);

// Movers end in the reverse of the order in which they began. Returns the plan's status.
static inline Status mover_end(Mover *mover) {
  mover->world->movers--;
  return mover->plan->status;
}
// Ends a mover within another, and enters its new position and its hits in the plan.
PRIVATE void mover_end_within(Mover *mover);

// All that a mover and its plan can be taken back to, when something that it tried has come to nothing.
typedef struct Checkpoint {
  Vec position;
  Phase phase;
  size_t hits, jammed;
  PlanMark plan;
} Checkpoint;

static inline Checkpoint mover_save(const Mover *mover) {
  const Workspace *space = mover->space;
  return (Checkpoint){mover->position, mover->phase, space->hits.count, space->jammed.count, plan_mark(mover->plan)};
}
PRIVATE void mover_rewind(Mover *mover, const Checkpoint *checkpoint);

// Puts a trial mover somewhere else, without looking at the way there.
static inline void mover_place(Mover *mover, Vec position) { mover->position = position; }
// From now on it ignores the ledges of that direction, or none with SIDE_NONE.
PRIVATE void mover_allow_leap(Mover *mover, Side direction);

static inline bool mover_failed(const Mover *mover) { return mover->plan->status != STATUS_OK; }
// Fails the plan unless an allocation succeeded.
static inline void mover_need(Mover *mover, bool allocated) {
  if (!allocated) mover->plan->status = STATUS_NO_MEMORY;
}
static inline void mover_forget_nearby(Mover *mover) { mover->covered.min.x = INFINITY; }
static inline Box mover_box(const Mover *mover) { return box_shift(mover->shape->box, mover->position); }
static inline bool response_blocks(Response response) {
  return response != RESPONSE_CROSS && response != RESPONSE_IGNORE;
}

static inline bool mover_can_walk_on(const Mover *mover, Vec normal) {
  return is_walkable(mover->options, mover->up, normal);
}

// Whether that face of an obstacle reacts to the mover. One that stops what falls holds a walker on all that is ground
// to it, also where that is steeper than 45 degrees.
static inline bool mover_is_met_by_face(const Mover *mover, const Obstacle *obstacle, Vec normal) {
  return obstacle_reacts(obstacle, normal) ||
         (mover->policy.walks && mover_can_walk_on(mover, normal) && obstacle_reacts(obstacle, mover->up));
}

// The order of contacts, which keeps an outcome from depending on how they were found.
static inline bool contact_before(const Contact *a, const Contact *b) {
  bool same = a->obstacle.part == b->obstacle.part && target_equal(a->obstacle.target, b->obstacle.target);
  return same ? a->own < b->own : obstacle_before(&a->obstacle, &b->obstacle);
}

static inline bool contacts_have(const ContactList *contacts, Response response) {
  for (const Contact *contact = contacts->items; contact != list_end(contacts); contact++) {
    if (contact->response == response) return true;
  }
  return false;
}

// How deep the rest of a motion would have gone.
static inline double depth_into(const Contact *contact, Vec rest) {
  return greater(-vec_dot(rest, contact->impact.normal), 0);
}

// Whether the mover will try to push the obstacle away.
static inline bool contact_may_give_way(const Contact *contact) {
  return contact->response == RESPONSE_PUSH && body_is_loose(contact->obstacle.target.body);
}

// response.c
static inline Response options_shot_response(const Options *options, const Surface *other) {
  if (options->answered & layer_bit(other->layer)) return options->responses[other->layer];
  return other->sensor ? RESPONSE_CROSS : options->response;
}
PRIVATE Response mover_overridden_response(Mover *mover, const Obstacle *obstacle);
static inline Response mover_response(Mover *mover, const Obstacle *obstacle) {
  return mover->policy.overrides ? mover_overridden_response(mover, obstacle)
                                 : options_response(mover->options, obstacle->surface);
}
// Whether the obstacle is solid to the mover on all sides, and overlaps it at that position.
PRIVATE bool mover_is_inside(Mover *mover, const Obstacle *obstacle, Vec position);

// drop.c
PRIVATE bool mover_drops_through(const Mover *mover, const Obstacle *obstacle);
// After a move of its own by a body that is dropping.
PRIVATE void body_update_drop(Body *body, Vec motion);

// contact.c. Fills `contacts` with what blocks first and what is crossed until then. Returns that share of the motion.
PRIVATE double mover_find_contacts(Mover *mover, Vec motion);
// These make `nearby` hold all that is in the box, and all that a motion can meet if it is a short one.
PRIVATE void mover_gather(Mover *mover, Box box);
PRIVATE void mover_gather_for(Mover *mover, Vec motion);
// For a contact with a one-way obstacle: whether it counts. A sharp corner is left with only the faces that react.
PRIVATE bool mover_meets_reacting_face(Mover *mover, Contact *contact, Vec motion);

// zero_width.c. For two parts that parts_sweep lets pass, of which one is a bare segment.
typedef void ContactHandler(void *context, const Part *own, const Obstacle *obstacle, const Impact *impact);
PRIVATE void mover_sweep_zero_width(Mover *mover, const Part *own, const Obstacle *obstacle, Vec motion,
                                    ContactHandler *met, void *context);

// point.c. In place of parts_sweep, for a mover that is a point.
PRIVATE void mover_sweep_point(Mover *mover, const Obstacle *obstacle, Vec motion, ContactHandler *met, void *context);

// joint.c. Whether the contact is with the next piece of a one-way platform that the mover is passing through.
PRIVATE bool mover_passes_joint(Mover *mover, const Contact *contact, Vec motion);
// Takes from `contacts` the corners that lie in joints.
PRIVATE void mover_hide_corners(Mover *mover, Vec motion);
// Whether the obstacle lies wholly behind the plane that has that normal and touches the mover at `position`.
PRIVATE bool contact_lies_behind(const Contact *contact, Vec position, Vec normal);

// travel.c. `t` is the share of the whole move already used.
PRIVATE void mover_travel(Mover *mover, Vec motion, double t);
// For a walker in the air. If it lands, that is where it stops, with what is left of `motion` and the new `t`.
PRIVATE bool mover_fly(Mover *mover, Vec *motion, double *t);
// Goes straight, with `t` running to `end_t`, and lists what it crosses. False when it is blocked: `contacts` then has
// what is in its way, not yet listed.
PRIVATE bool mover_advance(Mover *mover, Vec motion, double t, double end_t, bool pushes);
// Lists those contacts, and returns what their responses make of the rest of a motion.
PRIVATE Vec mover_respond(Mover *mover, Vec rest, double t);
// Like mover_find_contacts, and settles each contact on one normal, all without moving.
PRIVATE double mover_probe(Mover *mover, Vec motion);
// Goes as far as mover_probe has just found, and lists what it crosses with that `t`.
PRIVATE void mover_follow_probe(Mover *mover, Vec motion, double share, double t);
// Ends the trial of a grid step, and goes along a way that it found free, listing what it crosses.
PRIVATE void mover_take_grid_step(Mover *mover, Vec motion);

// hits.c. These return NULL when out of memory. The first gives a hit to fill in.
static inline Hit *mover_new_hit(Mover *mover) {
  Hit *hit = list_add(&mover->world->memory, &mover->space->hits);
  mover_need(mover, hit != NULL);
  return hit;
}
PRIVATE Hit *mover_add_hit(Mover *mover, const Contact *contact, Vec position, double t, double overlap);
// For a solid that push-out has dealt with.
PRIVATE void mover_add_exit_hit(Mover *mover, const Contact *contact, double overlap);
// For what a walker rests on, whatever its slope and its response.
PRIVATE void mover_add_ground_hit(Mover *mover, const Contact *contact, double t, double overlap);

static inline double mover_longest_exit(const Mover *mover) {
  Vec size = box_size(mover->shape->box);
  return greater(size.x, size.y);
}

// escape.c: push-out. Both return false when there is no way, and leave the solids that it was in in `overlapped`.
// This one goes no farther than mover_longest_exit, and through no other solid.
PRIVATE bool mover_escape(Mover *mover);
// This one goes any distance, and through other solids if there is no other way.
PRIVATE bool mover_escape_any_depth(Mover *mover);

// wedge.c. For a move that starts inside solids: it ends free of them, wedged or stuck.
PRIVATE void mover_leave_solids(Mover *mover);
// Whether it is of many parts, and has had its angle set while pressed against others. To leave solids at once then
// spares a slow sweep that would only find it embedded. A wrong guess changes no result.
PRIVATE bool mover_is_likely_embedded(const Mover *mover);
// For a mover that is wedged.
PRIVATE bool mover_is_gripped_by(const Mover *mover, const Obstacle *obstacle);

// march.c
typedef bool Passable(Mover *mover, const Obstacle *obstacle);
// How far along a unit direction it is first clear of passable solids (with NULL, of all), from `distance` on.
// Infinite past `limit`.
PRIVATE double mover_march(Mover *mover, Vec direction, double distance, double limit, Passable *passable);

// swivel.c. False when push-out to that position would take a body whose angle was set to the far side of a wall.
PRIVATE bool mover_keeps_side(Mover *mover, Vec position);

// push.c. Whether the contact is with a loose body that the mover may push: one that is not pushing it in turn.
PRIVATE bool mover_may_push(const Mover *mover, const Contact *contact);
// push.c, nudge.c. Each deals with the blocking contacts if it can, so that the motion may be tried again.
// A nudge may use up some of the rest.
PRIVATE bool mover_push(Mover *mover, Vec rest, double t);
PRIVATE bool mover_nudge(Mover *mover, Vec *rest, Vec heading, double t);

// turn.c. The angle from which a body's turn counts: its own, less whole turns if that has too few digits left.
PRIVATE double body_angle_to_turn_from(const Body *body);

// move.c. Ends the mover, and makes its position and hits those of its body.
PRIVATE Status mover_commit(Mover *mover, Vec motion);
// These move a body as part of the plan, and return how far it went. A body that walks goes by the rules of walking:
// one that is pushed keeps to its ground, and one that is carried leaves it.
PRIVATE Vec mover_move_other(const Mover *outer, Body *body, Vec motion);
PRIVATE Vec mover_carry_other(const Mover *outer, Body *body, Vec motion);

// probe.c. Ends the mover, and leaves its listed hits in the world's `hits`.
PRIVATE Status mover_report(Mover *mover, Vec motion);
// Whether it would overlap no solid there, not even one that it is stuck in.
PRIVATE bool mover_is_clear_at(Mover *mover, Vec position);

// walk.c. Returns whether it ends on ground. With `clings` it keeps to ground that falls away, and takes steps.
// Without, as when a platform carries it, it only gets over ground that is in its way.
PRIVATE bool mover_walk(Mover *mover, Vec motion, bool clings);

#endif
