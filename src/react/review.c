// Compares what each subject that is awake touches now with what it touched before, and makes events of that.
#include "base/sort.h"
#include "react/log.h"
#include "world/query.h"

// Exits first, and then as things were met.
HOT bool event_before(const Event *a, const Event *b) {
  if ((a->type == EVENT_EXIT) != (b->type == EVENT_EXIT)) return a->type == EVENT_EXIT;
  if (a->move != b->move) return a->move < b->move;
  if (a->hit.t != b->hit.t) return a->hit.t < b->hit.t;
  if (!target_equal(a->hit.target, b->hit.target)) return target_before(a->hit.target, b->hit.target);
  return a->rule->order < b->rule->order;
}

DEFINE_SORT(sort_events, Event, event_before)

HOT_DEFINITION Touch *tracker_find_touch(const Tracker *tracker, const Rule *rule, Target target, int tile) {
  size_t low = 0;
  size_t high = tracker->touches.count;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    Touch *touch = &tracker->touches.items[middle];
    if (touch->rule == rule && rule->group) return touch->entered ? touch : NULL;
    if (touch->rule == rule && target_equal(touch->hit.target, target))
      return touch->entered && touch->hit.tile == tile ? touch : NULL;
    if (touch->rule == rule ? target_before(touch->hit.target, target) : touch->rule->order < rule->order) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return NULL;
}

// One subject's review. Its new touches gather in the log's `touches`, and replace the old only if nothing fails.
typedef struct Review {
  ContactLog *log;
  Tracker *tracker;
  bool restless; // it must be looked at next time too, although nothing may change
} Review;

static void fill_hit_at_rest(Hit *hit, const Body *subject, const Claim *claim, const Touch *old) {
  for (const Obstacle *part = claim->parts; part != claim->end; part++) {
    Hit other = {0};
    hit_at_rest(&other, subject->shape, subject->position, part);
    if (part == claim->parts || other.overlap > hit->overlap) *hit = other;
  }
  // `walk` has its own idea of which slopes are ground.
  if (old && claim->presence == PRESENCE_FLUSH && vec_alike(hit->normal, old->hit.normal)) hit->side = old->hit.side;
}

HOT bool is_on_side(const Rule *rule, const Hit *hit) { return rule->sides & side_bit(hit->side); }

// Finds the hit by which one target's claims count, if they do: as it was met, or else as it lies, or else as it lay.
HOT bool choose_hit(Review *review, const Claim *claim, const Claim *end, const Touch *old, Event *event) {
  const Rule *rule = claim->rule;
  const Sighting *chosen = NULL;
  const Sighting *first = NULL;
  bool met = false;
  for (; claim < end && claim->sighting && !chosen; claim++) {
    const Sighting *sighting = claim->sighting;
    review->restless = true;
    met |= !sighting->from_within;
    if (!is_on_side(rule, &sighting->hit)) continue;
    if (!sighting->from_within) chosen = sighting;
    if (!first) first = sighting;
  }
  if (!chosen && claim < end && (claim->presence == PRESENCE_FLUSH || (claim->presence == PRESENCE_HELD && !met))) {
    fill_hit_at_rest(&event->hit, review->tracker->body, claim, old);
    event->move = AT_REST;
    if (is_on_side(rule, &event->hit)) return true;
  }
  if (!old) chosen = first;
  if (!chosen) return false;
  event->hit = chosen->hit;
  event->move = chosen->move;
  return true;
}

// For the claims of one rule on one target. The log's `touches` and `events` have room.
HOT void review_target(Review *review, const Claim *claim, const Claim *end) {
  ContactLog *log = review->log;
  Rule *rule = claim->rule;
  Touch *old = tracker_find_touch(review->tracker, rule, claim->target, claim->tile);
  Event *event = &log->events.items[log->events.count];
  event->type = old ? EVENT_STAY : EVENT_ENTER;
  bool handled = rule->handles[event->type];
  TouchList *touches = &log->touches;
  bool joins_group = rule->group && touches->count > 0 && touches->items[touches->count - 1].rule == rule;
  if ((joins_group && !handled) || !choose_hit(review, claim, end, old, event)) return;

  if (old) old->lasts = true;
  if (!joins_group) {
    touches->items[touches->count++] =
        (Touch){rule, event->hit, .at_rest = event->move == AT_REST, .entered = old || !handled, .due = handled};
  }
  review->restless |= handled || rule->handles[EVENT_STAY];
  if (!handled) return;
  event->rule = rule;
  event->touch = &touches->items[touches->count - 1];
  log->events.count++;
}

static bool review_claims(Review *review) {
  ContactLog *log = review->log;
  Claim *end = list_end(&log->claims);
  for (Claim *claim = log->claims.items, *rule_end = claim; claim < end;) {
    while (rule_end < end && rule_end->rule == claim->rule) rule_end++;
    if (!log_judge_presence(log, review->tracker, claim, (size_t)(rule_end - claim))) return false;
    for (Claim *target_end = claim; claim < rule_end; claim = target_end) {
      while (target_end < rule_end && target_equal(target_end->target, claim->target)) target_end++;
      review_target(review, claim, target_end);
    }
  }
  return true;
}

// The subject's events are those from `first` on.
static void commit_review(const Review *review, size_t first) {
  ContactLog *log = review->log;
  TouchList *touches = &review->tracker->touches;
  for (size_t i = 0; i < touches->count; i++) {
    const Touch *old = &touches->items[i];
    if (old->lasts || !old->entered || !old->rule->handles[EVENT_EXIT]) continue;
    log->events.items[log->events.count++] =
        (Event){.rule = old->rule, .hit = old->hit, .move = old->at_rest ? AT_REST : 0, .type = EVENT_EXIT};
  }
  for (size_t i = first; i < log->events.count; i++) {
    Event *event = &log->events.items[i];
    if (event->touch) event->touch = touches->items + (event->touch - log->touches.items);
    event->subject = review->tracker->body;
    event->rule->users++;
    body_hold(event->subject);
    body_hold(event->hit.target.body);
  }
  if (log->events.count > first) sort_events(&log->events.items[first], log->events.count - first);

  for (size_t i = 0; i < log->touches.count; i++) {
    log->touches.items[i].rule->users++;
    body_hold(log->touches.items[i].hit.target.body);
  }
  for (size_t i = 0; i < touches->count; i++) {
    log_let_go_of_rule(log, touches->items[i].rule);
    body_let_go(log->world, touches->items[i].hit.target.body);
  }
  for (size_t i = 0; i < log->touches.count; i++) touches->items[i] = log->touches.items[i];
  touches->count = log->touches.count;
}

static bool review_touches(Review *review) {
  ContactLog *log = review->log;
  Allocator *memory = &log->world->memory;
  TouchList *touches = &review->tracker->touches;
  size_t first = log->events.count;
  log->touches.count = 0;
  if (!list_reserve(memory, &log->touches, log->claims.count) ||
      !list_reserve(memory, &log->events, log->claims.count + touches->count)) {
    return false;
  }
  for (size_t i = 0; i < touches->count; i++) touches->items[i].lasts = false;
  if ((log->claims.count > 0 && !review_claims(review)) ||
      (log->touches.count > touches->count && !list_reserve(memory, touches, log->touches.count - touches->count))) {
    log->events.count = first;
    return false;
  }
  commit_review(review, first);
  return true;
}

static bool review_subject(ContactLog *log, Tracker *tracker, Matcher *matcher) {
  Review review = {log, tracker, false};
  if (!log_find_claims(log, tracker, matcher, &review.restless)) return false;
  if (log->claims.count + tracker->touches.count > 0 && !review_touches(&review)) return false;
  tracker_drop_sightings(log->world, tracker, 0);
  tracker->changed_as = 0;
  tracker->disturbed = false;
  if (tracker->body->flags & BODY_REMOVED) {
    log_forget(log, tracker);
  } else if (!review.restless) {
    tracker_sleep(tracker);
  }
  return true;
}

static bool list_subjects(ContactLog *log) {
  FoundList *subjects = &log->subjects;
  subjects->count = 0;
  for (const Tracker *tracker = log->awake; tracker; tracker = tracker->next_awake) {
    if (!found_add(log->world, subjects, tracker->body)) return false;
  }
  // Games tend to move bodies in the order that they added them, and the list has the last first.
  for (size_t i = 0; i < subjects->count / 2; i++) {
    Found last = subjects->items[i];
    subjects->items[i] = subjects->items[subjects->count - 1 - i];
    subjects->items[subjects->count - 1 - i] = last;
  }
  found_sort(log->world, subjects);
  return true;
}

bool reactions_review(World *world, Matcher *matcher) {
  ContactLog *log = world->log;
  // Events point at touches, which a review replaces.
  if (!log || log->next_event < log->events.count) return true;
  log->next_event = log->events.count = 0;
  if (!log_wake_affected(log) || !list_subjects(log)) return false;
  for (size_t i = 0; i < log->subjects.count; i++) {
    if (!review_subject(log, log_find_tracker(log, log->subjects.items[i].body), matcher)) return false;
  }
  return true;
}
