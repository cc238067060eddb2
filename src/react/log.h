// The contact log: what the files of react/ share. The rest of thud uses reactions.h.
//
// A rule's subject is the body that it is about, and its target is what that body may meet. Between two dispatches the
// log only takes notes: a move leaves its hits with the subjects that care (observe.c), and any change wakes the
// subjects near it (wake.c). A dispatch then reviews each subject that is awake, in three steps:
//   1. match.c pairs its logged hits, and the obstacles near it, with the rules about those;
//   2. presence.c judges whether it touches, or is in, each of those obstacles now;
//   3. review.c compares the outcome with its contacts from the last review, and queues the events.
// A subject that sleeps costs nothing, and one with many contacts looks only at those that may have changed
// (suspects.c).
//
// To "hold" a body or a rule is to keep it from being released after its removal, since a record still names it.
#ifndef THUD_REACT_LOG_H
#define THUD_REACT_LOG_H

#include "motion/plan.h"
#include "react/reactions.h"
#include "react/target.h"

// A hit between a subject and a target during a move of either, kept until the next review. It is from the subject's
// point of view, and holds the bodies that it names.
typedef struct LoggedHit {
  Hit hit;
  uint64_t move;      // the number of that move, from 1
  Body *across_joint; // for a centre that ran along a joint, the target on the joint's other side; otherwise NULL
  uint16_t across_joint_tile;
  bool of_center;    // it was the subject's centre that entered the target, and not its shape
  bool began_inside; // the two overlapped when the move began
} LoggedHit;

// Which of two hits on one target came first.
static inline bool logged_hit_precedes(const LoggedHit *a, const LoggedHit *b) {
  if (a->move != b->move) return a->move < b->move;
  if (a->hit.t != b->hit.t) return a->hit.t < b->hit.t;
  return a->began_inside != b->began_inside ? b->began_inside : hit_leads(&a->hit, &b->hit);
}

// False once something that the hit names has been removed.
static inline bool logged_hit_remains(const LoggedHit *logged) {
  return target_remains(logged->hit.target, logged->hit.tile) &&
         !(logged->across_joint && (logged->across_joint->flags & BODY_REMOVED));
}

// What the manual calls a contact: a subject and a target under one rule, from the enter to the exit. A rule with
// `group` has one for all its targets. It holds the rule and the target.
typedef struct RuleContact {
  Rule *rule;
  Hit hit;      // the latest
  bool at_rest; // that hit is of an overlap test, and not of a move
  bool entered; // false while its enter waits, and if that was dropped: then it gets no exit
  // Its enter or stay has not been taken. A group queues one for each member, and only the first that is taken counts.
  bool event_waits;
  bool continues; // scratch: the review under way has found it again
} RuleContact;

typedef LIST(RuleContact) RuleContactList;
typedef LIST(Body *) SuspectList;

// What the log keeps for one body: for a subject, and for a target that moves. It holds the body.
typedef struct Tracker {
  Body *body;
  struct Tracker *next_awake;
  struct Tracker **awake_link; // what points to it in the log's `awake` list; NULL while it sleeps

  // What has happened since its last review.
  uint64_t changed_layers;   // every layer that the body has had since then; 0 if the body has not changed
  Box old_box;               // the body's box before the first of those changes
  bool surroundings_changed; // something near it changed, or it got a rule
  LIST(LoggedHit) hits;
  size_t hits_limit; // how many there may be before their repeats are dropped
  // With `has_suspects`, only its contacts with those bodies can have changed. They are neither held nor saved.
  bool has_suspects;
  SuspectList suspects;

  RuleContactList contacts; // sorted by rule, then by target
  RuleSet *rules;           // those about this one body, or NULL
  uint64_t audience_layer;  // the bit of the layer under which those rules were entered in the log's `audience`
  bool is_provisional;      // made for a restore that may yet fail
} Tracker;

// How a subject stands to a target now. WITHIN is whatever the rule's `when` asks for: an overlap, the centre inside,
// or all of it inside. FLUSH keeps a contact, but begins none.
typedef enum Presence { PRESENCE_APART, PRESENCE_FLUSH, PRESENCE_WITHIN } Presence;

// A reason to think, during a review, that the subject has a contact with a target under a rule. It is either a logged
// hit or the target's parts that lie near the subject.
typedef struct RuleMatch {
  Rule *rule;
  Target target;
  uint16_t tile;
  const LoggedHit *logged;     // NULL for parts
  const Obstacle *parts, *end; // both NULL for a logged hit
  Presence presence;           // in those parts
} RuleMatch;

struct ContactLog {
  World *world;
  WorldExtension extension;
  WorldWatcher watcher;
  MoveObserver observer;
  uint64_t moves; // how many it has observed

  RuleSet rules[MAX_LAYERS]; // by the subject's layer. Rules about one body are in its tracker
  RuleList layer_rules;      // each rule of those sets once, and those whose mask of subjects is empty
  size_t rule_count;         // those that have a hold, so removed ones too until their last exit
  uint64_t rules_added;
  uint64_t moves_before_newest_rule;
  // For each layer of targets, the layers of the subjects that have a rule about it: any rule, and one by centre. They
  // never shrink, since a layer too many only costs a needless search.
  uint64_t audience[MAX_LAYERS], center_audience[MAX_LAYERS];

  LIST(Tracker *) trackers; // by body id, with NULL for a body that has none
  Tracker *awake;           // the list of those that the next review looks at
  // The next review wakes every body of these layers. That follows a change of rules, and stands in for any waking
  // that ran out of memory.
  uint64_t layers_to_wake;

  LIST(Event) events; // those from `next_event` on still wait
  size_t next_event;

  // Scratch, kept so that a steady frame allocates nothing.
  FoundList subjects;
  ObstacleList nearby, area;
  GrazeList grazes;
  RuleList found;
  LIST(RuleMatch) matches;
  RuleContactList contacts;
  FoundList suspects; // of the subject under review, in order and each once
  RuleContactList suspect_contacts;
  LIST(size_t) suspect_places; // of those among the subject's contacts
};

// The ids of the world's `log_records`. The first, which changes with nearly every call, is saved every time.
enum { LOG_PROGRESS_RECORD, LOG_RULES_RECORD, LOG_RECORDS };

static inline size_t own_rule_count(const Tracker *tracker) {
  return tracker->rules ? tracker->rules->entries.count : 0;
}

// To go with every change of a tracker.
static inline void tracker_changed(ContactLog *log, const Tracker *tracker) {
  record_changed(&log->world->tracker_records, tracker->body->proxy.id);
}

static inline Tracker *log_find_tracker(const ContactLog *log, const Body *body) {
  return body->proxy.id < log->trackers.count ? log->trackers.items[body->proxy.id] : NULL;
}

// The layers that a body's rules are about: the rules of its layer and its own. The body must be in the world.
HOT Interest log_interest(const ContactLog *log, const Body *body) {
  Interest interest = log->rules[body->options->surface.layer].interest;
  const Tracker *tracker = log_find_tracker(log, body);
  const RuleSet *own = tracker ? tracker->rules : NULL;
  if (!own) return interest;
  interest.any |= own->interest.any;
  interest.centered |= own->interest.centered;
  interest.touched |= own->interest.touched;
  for (Side side = SIDE_LEFT; side < SIDE_NONE; side++) interest.touched_on[side] |= own->interest.touched_on[side];
  return interest;
}

// Whether a body has a rule about touching the mover.
static inline bool log_minds_touch(const ContactLog *log, const Body *body, const Body *mover) {
  return !(body->flags & BODY_TILES) && (log_interest(log, body).touched & target_layer_bit(mover, 0));
}

// Each function below that returns a bool returns false when out of memory.

// log.c
PRIVATE bool log_open(World *world);
// Removes all rules and drops all contacts and events, with no exits.
PRIVATE void log_close(ContactLog *log);
PRIVATE void log_hold_rule(ContactLog *log, Rule *rule);
PRIVATE void log_let_go_of_rule(ContactLog *log, Rule *rule);
// A rule that is not removed has a hold of its own, and retains its layers.
PRIVATE void log_enlist_rule(ContactLog *log, Rule *rule);
PRIVATE void log_retire_rule(ContactLog *log, Rule *rule);
// Adds a rule to `layer_rules` and to the sets of its subjects' layers, all of which have room.
PRIVATE void log_file_layer_rule(ContactLog *log, Rule *rule);
PRIVATE void log_remove_layer_rules(ContactLog *log);
PRIVATE void log_remove_own_rules(ContactLog *log, Tracker *tracker);
// Enters the tracker's own rules in `audience`, under the layer that its body has now.
PRIVATE void log_join_audience(ContactLog *log, Tracker *tracker);

// tracker.c
// The body's tracker, for a change to it. It is made if need be; NULL when out of memory.
PRIVATE Tracker *log_track(ContactLog *log, Body *body);
// Removes its own rules, and lets go of its hits and contacts.
PRIVATE void log_empty_tracker(ContactLog *log, Tracker *tracker);
// The same, and frees it.
PRIVATE void log_forget(ContactLog *log, Tracker *tracker);
// Makes room for that many rules of its own, in all.
PRIVATE bool tracker_reserve_rules(Allocator *memory, Tracker *tracker, size_t count);
// Frees only its memory. Accepts NULL.
PRIVATE void tracker_free(Allocator *memory, Tracker *tracker);
PRIVATE void log_wake(ContactLog *log, Tracker *tracker);
PRIVATE void tracker_sleep(Tracker *tracker);

// event.c
// Takes the first event off the queue, and lets go of what it holds.
PRIVATE void log_pop_event(ContactLog *log);

// records.c, tracker_records.c
PRIVATE void log_open_records(World *world);
PRIVATE void log_open_tracker_records(World *world);
// Closes a log that was opened for a restore which then failed.
PRIVATE void log_close_if_provisional(World *world);
// What a snapshot needs of a rule: its memory, and its layers unless it was removed.
PRIVATE void rule_retain_for_snapshot(World *world, const Rule *rule, bool with_layers);
PRIVATE void rule_release_for_snapshot(World *world, const Rule *rule, bool with_layers);
PRIVATE uint64_t hash_mix_rule(uint64_t hash, const World *world, const Rule *rule);

#ifdef THUD_DEBUG
// validate.c
PRIVATE void log_validate(WorldExtension *extension, Audit *audit);
#endif

// wake.c
// The layers of the subjects that have a rule about any of those layers.
PRIVATE uint64_t log_audience_of(const ContactLog *log, uint64_t layers);
PRIVATE void log_note_change(WorldWatcher *watcher, const Body *body, Box box);
// Wakes every subject whose contacts may have changed since the last review.
PRIVATE bool log_wake_affected(ContactLog *log);

// logged_hits.c
PRIVATE void hold_logged_hit(const LoggedHit *logged);
PRIVATE void let_go_of_logged_hit(World *world, const LoggedHit *logged);
PRIVATE bool log_add_hit(ContactLog *log, Body *subject, const LoggedHit *logged);
// Logs a mover's hit for the body that it hit, turned round to that body's point of view.
PRIVATE bool log_add_mirrored_hit(ContactLog *log, Body *mover, LoggedHit logged);
// Logs a hit of a mover's shape for whichever of the two has a rule about it. `interest` is the mover's.
PRIVATE bool log_add_touch(ContactLog *log, Body *mover, const Interest *interest, const Hit *hit);
// Drops the hits of that move and of later ones. Moves count from 1, so 0 drops all.
PRIVATE void tracker_drop_hits(World *world, Tracker *tracker, uint64_t move);

// observe.c
PRIVATE bool log_observe(MoveObserver *observer, const Plan *plan);

// retrace.c
// A leg or an arc of a plan. The other is NULL.
typedef struct Stretch {
  const Leg *leg;
  const Arc *arc;
} Stretch;

// Logs what the body that made the stretch, or a descendant of it, met on those layers. Touches count only on the
// layers that are `unnoticed`: those on which the move itself listed no hits.
PRIVATE bool log_retrace(ContactLog *log, const Plan *plan, const Stretch *stretch, Body *body, uint64_t layers,
                         uint64_t unnoticed);
// For a leg of a tile map. Logs the tiles that passed each subject.
PRIVATE bool log_retrace_map(ContactLog *log, const Plan *plan, const Leg *leg);

// match.c
// Fills the log's `matches`, sorted by rule and then by target. A target's logged hits come first, oldest first, and
// then its parts. Sets `read_data` if a rule read a target's data, which can change without the world knowing. With
// `only_suspects`, the log's `suspects` stand in for all that is near.
PRIVATE bool log_find_matches(ContactLog *log, const Tracker *tracker, DataReader *reader, bool only_suspects,
                              bool *read_data);

// suspects.c
// Notes that the subject's contacts with that body may have changed; with NULL, that any may have.
PRIVATE void tracker_suspect(ContactLog *log, Tracker *tracker, const Body *body);
// Starts the list afresh after a review, whose matches and logged hits are still in place.
PRIVATE void tracker_begin_suspects(ContactLog *log, Tracker *tracker, bool read_data);
// Fills the log's `suspects`. False when the review must be a full one.
PRIVATE bool log_list_suspects(ContactLog *log, Tracker *tracker);
PRIVATE bool log_matches_need_all_targets(const ContactLog *log);
// Copies the subject's contacts with those, and fills `suspect_places`.
PRIVATE bool log_copy_suspect_contacts(ContactLog *log, const Tracker *tracker, RuleContactList *copies);
// Puts what a review has made of the copies in their place, and points the review's events there. There must be room.
PRIVATE void log_splice_contacts(ContactLog *log, Tracker *tracker, const RuleContactList *renewed, size_t first_event);

// presence.c
// Sets `presence` in all the matches of one rule.
PRIVATE bool log_judge_presence(ContactLog *log, const Tracker *tracker, RuleMatch *matches, size_t count);

// review.c
// The contact under that rule with that target, or NULL if none has entered. For a group, any target finds it.
PRIVATE RuleContact *tracker_find_contact(const Tracker *tracker, const Rule *rule, Target target, int tile);

#endif
