// The first step of a review: pairs a subject's logged hits, and the obstacles near it, with the rules about those.
#include "base/sort.h"
#include "react/log.h"

static bool match_before(const RuleMatch *a, const RuleMatch *b) {
  if (a->rule != b->rule) return a->rule->order < b->rule->order;
  if (!target_equal(a->target, b->target)) return target_before(a->target, b->target);
  const LoggedHit *first = a->logged;
  const LoggedHit *second = b->logged;
  if (!first || !second) return first != NULL;
  return logged_hit_precedes(first, second);
}

DEFINE_SORT(sort_matches, RuleMatch, match_before)

typedef struct Matching {
  ContactLog *log;
  const Tracker *tracker;
  bool only_suspects;
  RuleSearch search;
} Matching;

// A hit counts if it is of the rule's kind and happened after the rule was made. A centre on a joint counts only if the
// rule is about both sides.
static bool rule_counts_hit(const Rule *rule, const RuleSearch *search, const LoggedHit *logged) {
  return rule->when == (logged->of_center ? WHEN_CENTER : WHEN_TOUCH) && logged->move > rule->moves_before &&
         (!logged->across_joint ||
          rule_applies(rule, search->reader, search->subject, logged->across_joint, logged->across_joint_tile));
}

// Adds a copy of `match` for each of the subject's rules that is about its target.
static bool add_matches(Matching *matching, RuleMatch match) {
  ContactLog *log = matching->log;
  Allocator *memory = &log->world->memory;
  RuleSearch *search = &matching->search;
  search->other = match.target.body;
  search->tile = match.tile;
  search->found.count = 0;
  if (!rule_set_search(&log->rules[search->subject->options->surface.layer], memory, search) ||
      (matching->tracker->rules && !rule_set_search(matching->tracker->rules, memory, search)) ||
      !list_reserve(memory, &log->matches, search->found.count)) {
    return false;
  }
  for (size_t i = 0; i < search->found.count; i++) {
    match.rule = search->found.items[i];
    if (!match.logged || rule_counts_hit(match.rule, search, match.logged))
      log->matches.items[log->matches.count++] = match;
  }
  return true;
}

static bool match_logged_hits(Matching *matching) {
  for (size_t i = 0; i < matching->tracker->hits.count; i++) {
    const LoggedHit *logged = &matching->tracker->hits.items[i];
    RuleMatch match = {.target = logged->hit.target, .tile = logged->hit.tile, .logged = logged};
    if (logged_hit_remains(logged) && !add_matches(matching, match)) return false;
  }
  return true;
}

// A quick test by boxes. Being flush only keeps a contact, so it does not matter to a subject that has none.
static bool may_be_present(const Tracker *tracker, Box box, const Obstacle *obstacle) {
  Vec overlap = box_overlap(box, box_shift(obstacle->shape->box, obstacle->position));
  return lesser(overlap.x, overlap.y) > (tracker->contacts.count > 0 ? -FLUSH_MARGIN : 0);
}

// For a subject that is bounds. Its box holds the whole world, so this searches the boxes of its four walls instead.
static bool gather_outside_bounds(ContactLog *log, const Selection *selection, const Body *bounds) {
  log->nearby.count = 0;
  for (int i = 0; i < bounds->shape->count; i++) {
    Box box = box_shift(bounds->shape->parts[i].box, bounds->position);
    if (!world_gather(log->world, selection, box, &log->area) ||
        !list_reserve(&log->world->memory, &log->nearby, log->area.count)) {
      return false;
    }
    for (size_t j = 0; j < log->area.count; j++) log->nearby.items[log->nearby.count++] = log->area.items[j];
  }
  obstacles_sort(&log->nearby);
  return true;
}

// The same as world_gather would find of the log's `suspects`.
static bool gather_suspects(ContactLog *log, const Selection *selection, Box box) {
  log->nearby.count = 0;
  for (const Found *suspect = log->suspects.items; suspect != list_end(&log->suspects); suspect++) {
    Body *body = suspect->body;
    if ((body->flags & BODY_REMOVED) || !(selection->layers & target_layer_bit(body, 0)) ||
        !selection_holds(selection, body))
      continue;
    Obstacle whole = target_obstacle((Target){body, 0, 0}, 0);
    Box near = box_shift(box_grow(box, FLUSH_MARGIN), vec_negate(body->position));
    FOR_PARTS_IN(i, body->shape, near) {
      Obstacle *obstacle = list_add(&log->world->memory, &log->nearby);
      if (!obstacle) return false;
      *obstacle = whole;
      obstacle->part += i;
    }
  }
  return true;
}

static bool gather_targets(const Matching *matching, const Selection *selection, Box box) {
  ContactLog *log = matching->log;
  const Body *subject = matching->tracker->body;
  if (matching->only_suspects) return gather_suspects(log, selection, box);
  if (subject->flags & BODY_BOUNDS) return gather_outside_bounds(log, selection, subject);
  return world_gather(log->world, selection, box, &log->nearby);
}

static bool match_nearby(Matching *matching) {
  ContactLog *log = matching->log;
  const Body *body = matching->tracker->body;
  Selection selection = {.layers = log_interest(log, body).any, .self = body};
  if (selection.layers == 0) return true;
  Box box = body_box(body);
  if (!gather_targets(matching, &selection, box)) return false;
  const Obstacle *end = list_end(&log->nearby);
  // A target's parts are gathered one after another, and make one match.
  for (const Obstacle *first = log->nearby.items, *next = first; first < end; first = next) {
    while (next < end && target_equal(next->target, first->target)) next++;
    RuleMatch match = {.target = first->target, .tile = first->tile, .parts = first, .end = next};
    if (may_be_present(matching->tracker, box, first) && !add_matches(matching, match)) return false;
  }
  return true;
}

bool log_find_matches(ContactLog *log, const Tracker *tracker, DataReader *reader, bool only_suspects,
                      bool *read_data) {
  log->matches.count = 0;
  if (tracker->body->flags & BODY_REMOVED) return true;
  Matching matching = {log, tracker, only_suspects, {.reader = reader, .subject = tracker->body, .found = log->found}};
  bool ok = match_logged_hits(&matching) && match_nearby(&matching);
  log->found = matching.search.found;
  *read_data |= matching.search.read_data;
  sort_matches(log->matches.items, log->matches.count);
  return ok;
}
