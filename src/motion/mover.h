// The one solver. A mover is a shape on its way through the world; moving, walking, pushing, carrying and sweeping
// are all made of mover_travel and the contacts beneath it.
#ifndef THUD_MOTION_MOVER_H
#define THUD_MOTION_MOVER_H

#include "geometry/sweep.h"
#include "motion/deflect.h"
#include "motion/motion.h"
#include "motion/plan.h"

enum {
  MAX_TURNS = 256,
  MAX_CHAIN = 64,    // bodies that push one another
  MAX_PUSHES = 4096, // in one plan, since a jammed heap could try exponentially many
  MAX_MOVERS = 160,  // at work within one another, by pushes and by filters that call `check`
};

// Long enough to find what is flush, and short enough to find nothing else.
#define PROBE (64 * FLUSH)
// The share that mover_find_contacts gives when nothing blocks.
#define UNBLOCKED 2.0

typedef struct Contact {
  Obstacle obstacle;
  const Part *own;
  Impact impact;
  double depth; // for IMPACT_INSIDE
  Response response;
} Contact;

typedef LIST(Contact) ContactList;
typedef LIST(Body *) BodyList;

// A mover's lists, kept from move to move. Each depth of movers within movers has its own.
struct Workspace {
  WorldExtension extension;
  Workspace *deeper;
  Plan plan;
  ObstacleList nearby, holders, onlookers, probed;
  ContactList contacts, corners;
  HitList hits;

  BodyList bodies; // those that a pusher has pushed as far as they go, or a platform's riders
  Grazes grazes;
  uint64_t tests, last_test; // of two parts, in search of a way out: so far, and when to give up (0 for never)
};

// What a mover makes of the things that it starts inside.
typedef enum Phase {
  PHASE_STARTING, // notes that it is embedded in solids, and lists what it crosses
  PHASE_FREED,    // lists what it crosses
  PHASE_UNDER_WAY,
  PHASE_SWEEPING, // solids block it at once
} Phase;

typedef struct Mover {
  World *world;
  Plan *plan;
  Workspace *space;
  Body *body; // NULL for a bare shape
  const Options *options;
  const Shape *shape;
  Selection selection;
  Vec origin, position;
  Box covered; // `nearby` has all that is in this box
  Phase phase;
  bool embedded, walking;
  size_t stride_hits; // how many hits a walker had before this stride
  bool scouting;      // only looks ahead: it crosses, pushes and is nudged round nothing

  // Whatever makes its responses differ from those of its options sets `special`.
  bool special;
  bool stuck;          // crosses the solids that it overlaps at its origin
  bool dropping;       // ignores the one-way platforms that it is dropping through
  bool skips_pushable; // ignores what it could push
  Side leap;           // ignores ledges of this direction
  Filter *filter;
  const Mask *shoves; // for a platform's passengers: pushes these and slides along the rest

  const struct Mover *pusher;
} Mover;

// A mover that cannot begin has no workspace, and nothing else may be done with it.
PRIVATE Status mover_begin(Mover *mover, Body *body, Filter *filter);
PRIVATE Status mover_begin_shape(Mover *mover, World *world, const Selection *selection, const Shape *shape, Vec at);
// For another body in the same plan, and for a scouting copy. On failure it is the plan's status that says why.
PRIVATE bool mover_begin_within(Mover *mover, const Mover *outer, Body *body);
PRIVATE bool mover_begin_scout(Mover *scout, const Mover *mover);
HOT void mover_end(Mover *mover) { mover->world->movers--; }

HOT bool mover_failed(const Mover *mover) { return mover->plan->status != STATUS_OK; }
HOT void mover_need(Mover *mover, bool allocated) {
  if (!allocated) mover->plan->status = STATUS_NO_MEMORY;
}
HOT void mover_list_body(Mover *mover, Body *body) {
  Body **place = list_add(&mover->world->memory, &mover->space->bodies);
  mover_need(mover, place != NULL);
  if (place) *place = body;
}
HOT void mover_forget_nearby(Mover *mover) { mover->covered.min.x = INFINITY; }
HOT Box mover_box(const Mover *mover) { return box_shift(mover->shape->box, mover->position); }
HOT bool response_blocks(Response response) { return response != RESPONSE_CROSS && response != RESPONSE_IGNORE; }

// response.c
PRIVATE Response mover_special_response(Mover *mover, const Obstacle *obstacle);
HOT Response mover_response(Mover *mover, const Obstacle *obstacle) {
  return mover->special ? mover_special_response(mover, obstacle) : options_response(mover->options, obstacle->surface);
}
// Whether the obstacle is solid to the mover on all sides, and overlaps it at that position.
PRIVATE bool mover_held_by(Mover *mover, const Obstacle *obstacle, Vec position);

// drop.c
PRIVATE bool mover_drops_through(const Mover *mover, const Obstacle *obstacle);
// After a move of its own by a body that is dropping.
PRIVATE void body_update_drop(Body *body, Vec motion);

// contact.c. Fills `contacts` with what blocks first and what is crossed until then. Returns that share of the motion.
PRIVATE double mover_find_contacts(Mover *mover, Vec motion);

// needle.c. For two parts that parts_sweep lets pass, of which one is a bare segment.
typedef void ContactHandler(void *context, const Part *own, const Obstacle *obstacle, const Impact *impact);
PRIVATE void mover_thread_needles(Mover *mover, const Part *own, const Obstacle *obstacle, Vec motion,
                                  ContactHandler *met, void *context);

// joint.c
PRIVATE bool mover_passes_joint(Mover *mover, const Contact *contact, Vec motion);
PRIVATE void mover_hide_corners(Mover *mover, Vec motion);

// travel.c. `t` is the share of the whole move already used.
PRIVATE void mover_travel(Mover *mover, Vec motion, double t);
// Like mover_find_contacts, and settles each contact on one normal, all without moving.
PRIVATE double mover_probe(Mover *mover, Vec motion);
// Goes as far as mover_probe has just found, and lists what it crosses with that `t`.
PRIVATE void mover_follow_probe(Mover *mover, Vec motion, double share, double t);
// NULL when out of memory.
PRIVATE Hit *mover_add_hit(Mover *mover, const Contact *contact, Vec position, double t, double overlap);
// Moves a body as part of the plan, and returns how far it went.
PRIVATE Vec mover_move_other(const Mover *outer, Body *body, Vec motion);

// escape.c. Both return false when there is no way, and leave the solids that it was in in `holders`.
PRIVATE bool mover_escape(Mover *mover);
PRIVATE bool mover_escape_any_depth(Mover *mover);
typedef bool Passable(Mover *mover, const Obstacle *obstacle);
// How far along a unit direction it is first clear of passable solids (with NULL, of all), from `distance` on.
// Infinite past `limit`.
PRIVATE double mover_march(Mover *mover, Vec direction, double distance, double limit, Passable *passable);

// push.c, nudge.c. Each deals with the blocking contacts if it can, so that the motion may be tried again.
PRIVATE bool mover_push(Mover *mover, Vec rest, double t);
PRIVATE bool mover_nudge(Mover *mover, Vec rest, Vec heading, double t);
// How far the mover must go along a unit direction to clear what blocks it.
PRIVATE double mover_clearance(const Mover *mover, Vec direction);

// move.c. Ends the mover, and makes its position and hits those of its body.
PRIVATE Status mover_commit(Mover *mover, Vec motion);

// probe.c. Ends the mover, and leaves its listed hits in the world's `hits`.
PRIVATE Status mover_report(Mover *mover, Vec motion);
// For a question about a body, which moves nothing.
PRIVATE Status mover_begin_looking(Mover *mover, Body *body, Phase phase);
PRIVATE Status mover_end_looking(Mover *mover);
PRIVATE bool mover_is_clear_at(Mover *mover, Vec position);

// walk.c
PRIVATE void mover_walk(Mover *mover, Vec motion);
PRIVATE bool mover_is_perch(const Mover *mover, const Contact *contact, Vec position);
PRIVATE bool mover_is_ground(const Mover *mover, const Contact *contact, Vec position);
// Whether it stands on ground where it is. The contacts are then those beneath it.
PRIVATE bool mover_stands(Mover *mover);

#endif
