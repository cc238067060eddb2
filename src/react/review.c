// The last step of a review: compares a subject's matches with its contacts from before, and queues the enters, stays
// and exits. Also runs the review over all the subjects that are awake.
#include "base/sort.h"
#include "react/log.h"
#include "world/last_move.h"
#include "world/query.h"

// Exits come first, and then events in the order that their targets were met.
static bool event_before(const Event *a, const Event *b) {
  if ((a->type == EVENT_EXIT) != (b->type == EVENT_EXIT)) return a->type == EVENT_EXIT;
  if (a->move != b->move) return a->move < b->move;
  if (a->hit.t != b->hit.t) return a->hit.t < b->hit.t;
  if (!target_equal(a->hit.target, b->hit.target)) return target_before(a->hit.target, b->hit.target);
  return a->rule->order < b->rule->order;
}

DEFINE_SORT(sort_events, Event, event_before)

RuleContact *tracker_find_contact(const Tracker *tracker, const Rule *rule, Target target, int tile) {
  size_t low = 0;
  size_t high = tracker->contacts.count;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    RuleContact *contact = &tracker->contacts.items[middle];
    if (contact->rule == rule && rule->group) return contact->entered ? contact : NULL;
    if (contact->rule == rule && target_equal(contact->hit.target, target))
      return contact->entered && contact->hit.tile == tile ? contact : NULL;
    if (contact->rule == rule ? target_before(contact->hit.target, target) : contact->rule->order < rule->order) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return NULL;
}

// One subject's review. Its new contacts gather in the log's `contacts`, and replace the old only if nothing fails.
typedef struct Review {
  ContactLog *log;
  Tracker *tracker;
  bool stays_awake; // the next review must look at it even if nothing changes, as for a stay or an exit that is due
} Review;

// The hit of an overlap test with the deepest of the match's parts.
static void fill_hit_at_rest(Hit *hit, const Body *subject, const RuleMatch *match, const RuleContact *old) {
  for (const Obstacle *part = match->parts; part != match->end; part++) {
    Hit other = {0};
    hit_at_rest(&other, subject->shape, subject->position, part);
    if (part == match->parts || other.overlap > hit->overlap) *hit = other;
  }
  hit_take_up(hit, body_up(subject));
  // `walk` may have called a steep slope ground. A body that rests on there keeps that side.
  if (old && match->presence == PRESENCE_FLUSH && vec_alike(hit->normal, old->hit.normal)) hit->side = old->hit.side;
}

static bool is_on_side(const Rule *rule, const Hit *hit) { return rule->sides & side_bit(hit->side); }

// Decides whether one target's matches make a contact, and if so gives the event its hit. That is the first of these to
// be on one of the rule's sides: a hit by which a move met the target; the present overlap, unless a move began it on
// another side; or, for a new contact, the hit of a move that began inside the target.
static bool choose_hit(Review *review, const RuleMatch *match, const RuleMatch *end, const RuleContact *old,
                       Event *event) {
  const Rule *rule = match->rule;
  const LoggedHit *chosen = NULL;
  const LoggedHit *first = NULL; // on the rule's sides, even if it began inside
  bool met = false;              // a move entered or hit the target, on any side
  for (; match < end && match->logged && !chosen; match++) {
    const LoggedHit *logged = match->logged;
    review->stays_awake = true; // the subject may have left the target again, and then an exit is due next time
    met |= !logged->began_inside;
    if (!is_on_side(rule, &logged->hit)) continue;
    if (!logged->began_inside) chosen = logged;
    if (!first) first = logged;
  }
  if (!chosen && match < end && (match->presence == PRESENCE_FLUSH || (match->presence == PRESENCE_WITHIN && !met))) {
    fill_hit_at_rest(&event->hit, review->tracker->body, match, old);
    event->move = AT_REST;
    if (is_on_side(rule, &event->hit)) return true;
  }
  if (!old) chosen = first;
  if (!chosen) return false;
  event->hit = chosen->hit;
  event->move = chosen->move;
  return true;
}

// Makes the contact and the event for one rule's matches on one target, if they count. The log's `contacts` and
// `events` have room.
static void review_target(Review *review, const RuleMatch *match, const RuleMatch *end) {
  ContactLog *log = review->log;
  Rule *rule = match->rule;
  RuleContact *old = tracker_find_contact(review->tracker, rule, match->target, match->tile);
  Event *event = &log->events.items[log->events.count];
  event->type = old ? EVENT_STAY : EVENT_ENTER;
  bool handled = rule->handles[event->type];
  RuleContactList *contacts = &log->contacts;
  bool joins_group = rule->group && contacts->count > 0 && contacts->items[contacts->count - 1].rule == rule;
  if ((joins_group && !handled) || !choose_hit(review, match, end, old, event)) return;

  if (old) old->continues = true;
  if (!joins_group) {
    contacts->items[contacts->count++] = (RuleContact){rule, event->hit, .at_rest = event->move == AT_REST,
                                                       .entered = old || !handled, .event_waits = handled};
  }
  review->stays_awake |= handled || rule->handles[EVENT_STAY];
  if (!handled) return;
  event->rule = rule;
  event->contact = contacts->count - 1;
  log->events.count++;
}

// Takes the matches rule by rule, and within a rule target by target.
static bool review_matches(Review *review) {
  ContactLog *log = review->log;
  RuleMatch *end = list_end(&log->matches);
  for (RuleMatch *match = log->matches.items, *rule_end = match; match < end;) {
    while (rule_end < end && rule_end->rule == match->rule) rule_end++;
    if (!log_judge_presence(log, review->tracker, match, (size_t)(rule_end - match))) return false;
    for (RuleMatch *target_end = match; match < rule_end; match = target_end) {
      while (target_end < rule_end && target_equal(target_end->target, match->target)) target_end++;
      review_target(review, match, target_end);
    }
  }
  return true;
}

// Adds the exits, takes the holds and replaces the subject's contacts. It cannot fail. The subject's enters and stays
// are in the log's `events` from `first` on.
static void commit_review(const Review *review, size_t first) {
  ContactLog *log = review->log;
  RuleContactList *contacts = &review->tracker->contacts;
  for (size_t i = 0; i < contacts->count; i++) {
    const RuleContact *old = &contacts->items[i];
    if (old->continues || !old->entered || !old->rule->handles[EVENT_EXIT]) continue;
    log->events.items[log->events.count++] =
        (Event){.rule = old->rule, .hit = old->hit, .move = old->at_rest ? AT_REST : 0, .type = EVENT_EXIT};
  }
  for (size_t i = first; i < log->events.count; i++) {
    Event *event = &log->events.items[i];
    event->subject = review->tracker->body;
    log_hold_rule(log, event->rule);
    body_hold(event->subject);
    body_hold(event->hit.target.body);
  }
  if (log->events.count > first) sort_events(&log->events.items[first], log->events.count - first);

  for (size_t i = 0; i < log->contacts.count; i++) {
    log_hold_rule(log, log->contacts.items[i].rule);
    body_hold(log->contacts.items[i].hit.target.body);
  }
  for (size_t i = 0; i < contacts->count; i++) {
    log_let_go_of_rule(log, contacts->items[i].rule);
    body_let_go(log->world, contacts->items[i].hit.target.body);
  }
  for (size_t i = 0; i < log->contacts.count; i++) contacts->items[i] = log->contacts.items[i];
  contacts->count = log->contacts.count;
}

static bool review_contacts_of_subject(Review *review) {
  ContactLog *log = review->log;
  Allocator *memory = &log->world->memory;
  RuleContactList *contacts = &review->tracker->contacts;
  size_t first = log->events.count;
  log->contacts.count = 0;
  if (!list_reserve(memory, &log->contacts, log->matches.count) ||
      !list_reserve(memory, &log->events, log->matches.count + contacts->count)) {
    return false;
  }
  for (size_t i = 0; i < contacts->count; i++) contacts->items[i].continues = false;
  if ((log->matches.count > 0 && !review_matches(review)) ||
      (log->contacts.count > contacts->count &&
       !list_reserve(memory, contacts, log->contacts.count - contacts->count))) {
    log->events.count = first;
    return false;
  }
  commit_review(review, first);
  return true;
}

// Reviews a stand-in for the subject, which has only its contacts with the suspects.
static COLD bool review_suspects(Review *review) {
  ContactLog *log = review->log;
  Tracker *tracker = review->tracker;
  size_t first = log->events.count;
  if (!log_copy_suspect_contacts(log, tracker, &log->suspect_contacts) ||
      !list_reserve(&log->world->memory, &tracker->contacts, log->matches.count)) {
    return false;
  }
  Tracker stand_in = {.body = tracker->body, .contacts = log->suspect_contacts};
  review->tracker = &stand_in;
  bool ok = review_contacts_of_subject(review);
  review->tracker = tracker;
  log->suspect_contacts = stand_in.contacts;
  if (ok) log_splice_contacts(log, tracker, &stand_in.contacts, first);
  return ok;
}

static bool review_subject(ContactLog *log, Tracker *tracker, DataReader *reader) {
  Review review = {log, tracker, false};
  tracker_changed(log, tracker);
  bool read_data = false;
  bool only_suspects = tracker->has_suspects && !tracker->changed_layers && log_list_suspects(log, tracker);
  if (only_suspects && !log_find_matches(log, tracker, reader, true, &read_data)) return false;
  if (only_suspects && !log_matches_need_all_targets(log)) {
    if (!review_suspects(&review)) return false;
  } else {
    if (!log_find_matches(log, tracker, reader, false, &read_data)) return false;
    if (log->matches.count + tracker->contacts.count > 0 && !review_contacts_of_subject(&review)) return false;
  }
  review.stays_awake |= read_data;
  tracker_begin_suspects(log, tracker, read_data);
  tracker_drop_hits(log->world, tracker, 0);
  tracker->changed_layers = 0;
  tracker->surroundings_changed = false;
  if (tracker->body->flags & BODY_REMOVED) {
    log_forget(log, tracker);
  } else if (!review.stays_awake) {
    tracker_sleep(tracker);
  }
  return true;
}

// Fills the log's `subjects` with the bodies that are awake, in the order that they were added.
static bool list_subjects(ContactLog *log) {
  FoundList *subjects = &log->subjects;
  subjects->count = 0;
  for (const Tracker *tracker = log->awake; tracker; tracker = tracker->next_awake) {
    if (!found_add(log->world, subjects, tracker->body)) return false;
  }
  // The list has the last woken first, and games tend to move bodies in order. Reversed, it is nearly sorted.
  for (size_t i = 0; i < subjects->count / 2; i++) {
    Found last = subjects->items[i];
    subjects->items[i] = subjects->items[subjects->count - 1 - i];
    subjects->items[subjects->count - 1 - i] = last;
  }
  found_sort(log->world, subjects);
  return true;
}

bool reactions_review(World *world, DataReader *reader) {
  ContactLog *log = world->log;
  // Events that wait refer to contacts, which a review would replace.
  if (!log || log->next_event < log->events.count) return true;
  log->next_event = log->events.count = 0;
  if (!log_wake_affected(log) || !list_subjects(log)) return false;
  for (size_t i = 0; i < log->subjects.count; i++) {
    if (!review_subject(log, log_find_tracker(log, log->subjects.items[i].body), reader)) return false;
  }
  return true;
}
