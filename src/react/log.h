// The contact log. Moves leave sightings with the subjects that they concern, and any change wakes the subjects near
// it. A review looks only at those that are awake, so what rests costs nothing.
#ifndef THUD_REACT_LOG_H
#define THUD_REACT_LOG_H

#include "motion/plan.h"
#include "react/reactions.h"
#include "react/target.h"

// Something that a subject met, or that met it, during a move. It holds the bodies that it names.
typedef struct Sighting {
  Hit hit;
  uint64_t move;
  Body *partner; // for a centre that ran along a joint: what lay on the other side
  uint16_t partner_tile;
  bool of_center;
  bool from_within; // they overlapped from the start of the move
} Sighting;

// For two of one target.
HOT bool sighting_precedes(const Sighting *a, const Sighting *b) {
  if (a->move != b->move) return a->move < b->move;
  if (a->hit.t != b->hit.t) return a->hit.t < b->hit.t;
  return a->from_within != b->from_within ? b->from_within : hit_leads(&a->hit, &b->hit);
}

// A subject and a target, or a whole group, between an enter and its exit. It holds the rule and the target.
struct Touch {
  Rule *rule;
  Hit hit; // the latest
  bool at_rest;
  bool entered; // an enter that was dropped gets no exit
  bool due;     // its event has not been taken. A group has one for each member, of which the first true one counts
  bool lasts;   // during a review
};

typedef LIST(Touch) TouchList;

// What the log knows of a subject, or of a target that moves. It holds the body.
typedef struct Tracker {
  Body *body;
  struct Tracker *next_awake, **awake_link; // the latter is NULL while it sleeps
  uint64_t changed_as;                      // the layers that it has had since the last review, if it changed
  Box was;                                  // then, its box before that
  bool disturbed;                           // something changed near it
  RuleSet *rules;                           // about this one body, or NULL
  uint64_t listens_as;                      // the layer by which those count in the audience
  LIST(Sighting) sightings;
  TouchList touches; // by rule, then target
} Tracker;

typedef enum Presence { PRESENCE_NONE, PRESENCE_FLUSH, PRESENCE_HELD } Presence;

// During a review: a rule speaks of a sighting, or of the parts of a target that lie near the subject.
typedef struct Claim {
  Rule *rule;
  Target target;
  uint16_t tile;
  Presence presence;
  const Sighting *sighting;
  const Obstacle *parts, *end; // none for a sighting
} Claim;

struct ContactLog {
  World *world;
  WorldExtension extension;
  WorldWatcher watcher;
  MoveObserver observer;
  uint64_t moves;

  RuleSet rules[MAX_LAYERS]; // by the subject's layer
  size_t rule_count;         // until they are taken as released
  uint64_t rules_added, newest_since;
  Rule *released;
  // By the target's layer, at least the layers of the subjects that care about it, and of those that do by centre.
  uint64_t audience[MAX_LAYERS], center_audience[MAX_LAYERS];

  LIST(Tracker *) trackers; // by the id of the body's proxy
  Tracker *awake;
  uint64_t waking; // layers whose bodies must all be woken. Also what is left to do when memory runs out

  LIST(Event) events;
  size_t next_event;
  bool delivering;

  // Kept only for their memory.
  FoundList subjects;
  ObstacleList nearby, area;
  GrazeList grazes;
  RuleList found;
  LIST(Claim) claims;
  TouchList touches;
};

HOT Tracker *log_find_tracker(const ContactLog *log, const Body *body) {
  return body->proxy.id < log->trackers.count ? log->trackers.items[body->proxy.id] : NULL;
}

HOT const RuleSet *log_own_rules(const ContactLog *log, const Body *body) {
  const Tracker *tracker = log_find_tracker(log, body);
  return tracker ? tracker->rules : NULL;
}

// Of all the rules about a body that is in the world.
HOT Interest log_interest(const ContactLog *log, const Body *body) {
  Interest interest = log->rules[body->options->surface.layer].interest;
  const RuleSet *own = log_own_rules(log, body);
  if (!own) return interest;
  interest.any |= own->interest.any;
  interest.centered |= own->interest.centered;
  interest.touched |= own->interest.touched;
  for (Side side = SIDE_LEFT; side < SIDE_NONE; side++) interest.touched_on[side] |= own->interest.touched_on[side];
  return interest;
}

HOT void log_wake(ContactLog *log, Tracker *tracker) {
  if (tracker->awake_link) return;
  tracker->next_awake = log->awake;
  tracker->awake_link = &log->awake;
  if (log->awake) log->awake->awake_link = &tracker->next_awake;
  log->awake = tracker;
}

HOT void tracker_sleep(Tracker *tracker) {
  if (!tracker->awake_link) return;
  *tracker->awake_link = tracker->next_awake;
  if (tracker->next_awake) tracker->next_awake->awake_link = tracker->awake_link;
  tracker->awake_link = NULL;
}

// log.c
PRIVATE void log_let_go_of_rule(ContactLog *log, Rule *rule);
PRIVATE void log_remove_own_rules(ContactLog *log, Tracker *tracker);
PRIVATE void log_join_audience(ContactLog *log, Tracker *tracker);

// tracker.c. The body's tracker, which is made if need be; NULL when out of memory.
PRIVATE Tracker *log_track(ContactLog *log, Body *body);
// For one with no touches and no rules.
PRIVATE void log_forget(ContactLog *log, Tracker *tracker);
PRIVATE void tracker_free(Allocator *memory, Tracker *tracker);
PRIVATE void log_note_change(WorldWatcher *watcher, const Body *body, Box box);
// Wakes every subject whose touches may have changed. False when out of memory.
PRIVATE bool log_wake_affected(ContactLog *log);

// sighting.c
PRIVATE bool log_observe(MoveObserver *observer, const Plan *plan);
// Those of that move and later ones.
PRIVATE void tracker_drop_sightings(World *world, Tracker *tracker, uint64_t move);

HOT bool sighting_stands(const Sighting *sighting) {
  return target_stands(sighting->hit.target, sighting->hit.tile) &&
         !(sighting->partner && (sighting->partner->flags & BODY_REMOVED));
}

// presence.c. Sets the presence of one rule's claims, but for sightings. False when out of memory.
PRIVATE bool log_judge_presence(ContactLog *log, const Tracker *tracker, Claim *claims, size_t count);

// claim.c. Fills `claims`, by rule, then target, then time. `restless` is set if they depend on data.
PRIVATE bool log_find_claims(ContactLog *log, const Tracker *tracker, Matcher *matcher, bool *restless);

// review.c. NULL unless it has entered. For a group, the target does not matter.
PRIVATE Touch *tracker_find_touch(const Tracker *tracker, const Rule *rule, Target target, int tile);

#endif
