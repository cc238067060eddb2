// Walking. A walk alternates between flights and runs. In the air the walker travels like any mover, until it lands.
// On the ground it follows one facet after another, so its path is the same however a game cuts up time, and it is
// never anywhere that the ground does not hold it.
#include "motion/walk.h"

enum {
  MAX_RUN_FACETS = 4096, // after these, the rest of a run is a flight
  RECENT_HITS = 8,       // how far back a run looks for ground that it has listed already
};

typedef struct Walk {
  GroundRun run;
  Vec rest;    // the part of the motion that is still to go
  double t;    // the share of the whole motion that is used
  bool clings; // it keeps to ground that falls away, and takes steps. False while it jumps or is carried
} Walk;

typedef enum RunOutcome {
  RUN_DONE,
  RUN_LEFT_GROUND, // the rest is a flight
  RUN_BOUNCED,     // the rest has a new direction
} RunOutcome;

static inline bool is_rising(const Mover *mover, Vec motion) { return vec_dot(motion, mover->up) > 0; }

static inline bool runs_into(Vec motion, const Facet *facet) { return vec_dot(motion, facet_normal(facet)) < -FLUSH; }

static bool is_listed_as_ground(const Mover *mover, const Facet *facet) {
  const HitList *hits = &mover->space->hits;
  for (size_t back = 1; back <= hits->count && back <= RECENT_HITS; back++) {
    const Hit *hit = &hits->items[hits->count - back];
    if (hit->effect == EFFECT_GROUND && target_equal(hit->target, facet->contact.obstacle.target)) return true;
  }
  return false;
}

// Lists what the walker rests on. A game is told of each body or tile once, so what is listed already is left out.
static void list_ground(Mover *mover, Vec rest, double t) {
  const FacetList *facets = &mover->space->facets;
  for (const Facet *facet = facets->items; facet != list_end(facets); facet++) {
    if (facet->supports && !is_listed_as_ground(mover, facet))
      mover_add_ground_hit(mover, &facet->contact, t, depth_into(&facet->contact, rest));
  }
}

// Lists the ground even if it is listed already. velocity.c can tell that the ground and a wall wedge the walker only
// if it finds hits on both with the same `t`.
static void list_ground_again(Mover *mover, double t) {
  const FacetList *facets = &mover->space->facets;
  for (const Facet *facet = facets->items; facet != list_end(facets); facet++) {
    if (facet->supports) mover_add_ground_hit(mover, &facet->contact, t, 0);
  }
}

// What the walker still wants of its motion. For one that clings, the ground has taken the fall.
static Vec rest_after_run(const Walk *walk) {
  const GroundRun *run = &walk->run;
  if (walk->clings) return vec_scale(run->forward, run->left);
  return run->length > 0 ? vec_scale(walk->rest, run->left / run->length) : walk->rest;
}

static RunOutcome end_run(Walk *walk, Vec rest, RunOutcome outcome) {
  walk->t = run_t(&walk->run, walk->run.left);
  walk->rest = rest;
  return outcome;
}

// Lists the contacts that end the run, and responds to them.
static RunOutcome meet_wall(Walk *walk) {
  GroundRun *run = &walk->run;
  Mover *mover = run->mover;
  double t = run_t(run, run->left);
  Vec rest = rest_after_run(walk);
  bool stops = contacts_have(&mover->space->contacts, RESPONSE_STOP);
  bool bounces = contacts_have(&mover->space->contacts, RESPONSE_BOUNCE);
  Vec deflected = mover_respond(mover, rest, t);
  run->footing = mover_find_footing(mover);
  list_ground_again(mover, t);
  if (stops) return RUN_DONE;
  if (bounces && (is_rising(mover, deflected) || vec_dot(deflected, run->forward) < 0))
    return end_run(walk, deflected, RUN_BOUNCED);
  if (!is_rising(mover, rest)) return RUN_DONE;
  // The wall takes the sideways part of a jump, which goes on upward.
  return end_run(walk, vec_scale(mover->up, vec_dot(rest, mover->up)), RUN_LEFT_GROUND);
}

// Whether something that is not ground rises ahead of the walker.
static bool faces_wall(const GroundRun *run) {
  const FacetList *facets = &run->mover->space->facets;
  for (const Facet *facet = facets->items; facet != list_end(facets); facet++) {
    if (!facet->ground && vec_dot(facet_normal(facet), run->forward) < 0 && facet->room[run->sense] > 0) return true;
  }
  return false;
}

// Goes along the next facet of ground. If that is of a body that the walker can push, it first tries to stay on firm
// ground, which pushes the body. It climbs onto the body only if that gets it nowhere.
static Headway go_forward(Walk *walk) {
  GroundRun *run = &walk->run;
  Vec from = run->mover->position;
  const Facet *highest = run_choose_facet(run, CHOICE_GROUND);
  // In a wedge there is no ground to follow, and yet a wall to meet.
  if (!highest) {
    bool wedged = run->footing.stands && faces_wall(run);
    return wedged ? run_straight(run, vec_scale(run->forward, lesser(run->left, PROBE)), true) : HEADWAY_NONE;
  }
  if (!walk->clings && vec_dot(walk->rest, facet_normal(highest)) >= 0) return HEADWAY_NONE;
  const Facet *firm = contact_may_give_way(&highest->contact) ? run_choose_facet(run, CHOICE_FIRM_GROUND) : NULL;
  if (firm) {
    Headway headway = run_along_ground(run, firm);
    if (!vec_equal(run->mover->position, from)) return headway;
  }
  return run_along_ground(run, highest);
}

// Makes one run: from facet to facet, and up or down steps, until the sideways motion is used up, a wall stops it or
// the ground ends. The run's footing must be that of where the mover is, and is so again when it ends.
static RunOutcome follow_ground(Walk *walk) {
  GroundRun *run = &walk->run;
  Mover *mover = run->mover;
  run_begin(run, walk->rest, walk->t);
  for (int followed = 0; followed < MAX_RUN_FACETS && !mover_failed(mover); followed++) {
    list_ground(mover, followed == 0 ? walk->rest : vec(0, 0), run_t(run, run->left));
    if (run->left == 0 && run->footing.stands) return RUN_DONE;
    Vec from = mover->position;
    Headway headway = run->left > 0 ? go_forward(walk) : HEADWAY_NONE;
    if (headway == HEADWAY_NONE) {
      if (!walk->clings || !run_step_down(run)) break;
      continue;
    }
    if (headway == HEADWAY_BLOCKED && (contacts_have(&mover->space->contacts, RESPONSE_STOP) ||
                                       contacts_have(&mover->space->contacts, RESPONSE_BOUNCE)))
      return meet_wall(walk);
    if (headway == HEADWAY_CLEAR || !vec_equal(mover->position, from)) {
      // What blocked it may be the next piece of ground. If it is a wall, it will be met again at once.
      run->footing = mover_find_footing(mover);
    } else if (!walk->clings || !run_step_up(run)) {
      return meet_wall(walk);
    }
  }
  return end_run(walk, rest_after_run(walk), RUN_LEFT_GROUND);
}

// Ground that the walker would bounce off, stop at or push must be flown into, to get that response. So must ground
// with a sensor flush in it, which is listed with all else that is met at that instant.
static bool starts_with_run(Walk *walk) {
  GroundRun *run = &walk->run;
  const FacetList *facets = &run->mover->space->facets;
  for (const Facet *facet = facets->items; facet != list_end(facets); facet++) {
    Response response = facet->contact.response;
    bool responds = response == RESPONSE_STOP || response == RESPONSE_BOUNCE || contact_may_give_way(&facet->contact);
    if (facet->supports && (responds || run->footing.by_sensor) && runs_into(walk->rest, facet)) return false;
  }
  return run->footing.stands;
}

// Finds the footing before a run. If the walk starts inside something, a move of no length comes first, which
// pushes it out of solids and lists the sensors that it is in.
static void find_first_footing(Walk *walk) {
  Mover *mover = walk->run.mover;
  mover_gather_for(mover, walk->rest);
  walk->run.footing = mover_find_footing(mover);
  if (walk->run.footing.inside && mover->phase != PHASE_UNDER_WAY) {
    mover_travel(mover, vec(0, 0), 0);
    walk->run.footing = mover_find_footing(mover);
  }
  mover->phase = PHASE_UNDER_WAY;
}

// For a flight that began at `from` and met no ground. It may still have ended on some: exactly flush, or in a wedge.
static bool ends_flight_on_ground(Walk *walk, Vec from) {
  Mover *mover = walk->run.mover;
  // A jump that happens to end level with a one-way platform has not landed on it.
  if (is_rising(mover, walk->rest) && vec_dot(vec_sub(mover->position, from), mover->up) > FLUSH) return false;
  if (!mover_find_footing(mover).stands) return false;
  list_ground(mover, vec(0, 0), 1);
  return true;
}

bool mover_walk(Mover *mover, Vec motion, bool clings) {
  mover->policy.walks = true;
  Walk walk;
  walk.run.mover = mover;
  walk.rest = motion;
  walk.t = 0;
  bool must_fly = false;
  for (int rounds = 0; rounds < MAX_ROUNDS && !mover_failed(mover); rounds++) {
    if (!must_fly && clings && !is_rising(mover, walk.rest)) {
      find_first_footing(&walk);
      must_fly = !starts_with_run(&walk);
    } else {
      must_fly = true;
    }
    if (must_fly) {
      Vec from = mover->position;
      if (!mover_fly(mover, &walk.rest, &walk.t)) return clings && ends_flight_on_ground(&walk, from);
      walk.run.footing = mover_find_footing(mover);
    }
    walk.clings = clings && !is_rising(mover, walk.rest);
    RunOutcome outcome = follow_ground(&walk);
    if (outcome == RUN_DONE) return walk.run.footing.stands;
    must_fly = outcome == RUN_LEFT_GROUND;
  }
  return false;
}
