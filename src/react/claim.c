// Pairs what a subject has met, and what lies near it, with the rules that speak of those.
#include "base/sort.h"
#include "react/log.h"

HOT bool claim_before(const Claim *a, const Claim *b) {
  if (a->rule != b->rule) return a->rule->order < b->rule->order;
  if (!target_equal(a->target, b->target)) return target_before(a->target, b->target);
  const Sighting *first = a->sighting;
  const Sighting *second = b->sighting;
  if (!first || !second) return first != NULL;
  return sighting_precedes(first, second);
}

DEFINE_SORT(sort_claims, Claim, claim_before)

typedef struct Claiming {
  ContactLog *log;
  const Tracker *tracker;
  RuleSearch search;
} Claiming;

HOT bool counts_sighting(const Rule *rule, const RuleSearch *search, const Sighting *sighting) {
  return rule->when == (sighting->of_center ? WHEN_CENTER : WHEN_TOUCH) && sighting->move > rule->since &&
         (!sighting->partner ||
          rule_applies(rule, search->matcher, search->subject, sighting->partner, sighting->partner_tile));
}

HOT bool add_claims(Claiming *claiming, Claim claim) {
  ContactLog *log = claiming->log;
  Allocator *memory = &log->world->memory;
  RuleSearch *search = &claiming->search;
  search->other = claim.target.body;
  search->tile = claim.tile;
  search->found.count = 0;
  if (!rule_set_search(&log->rules[search->subject->options->surface.layer], memory, search) ||
      (claiming->tracker->rules && !rule_set_search(claiming->tracker->rules, memory, search)) ||
      !list_reserve(memory, &log->claims, search->found.count)) {
    return false;
  }
  for (size_t i = 0; i < search->found.count; i++) {
    claim.rule = search->found.items[i];
    if (!claim.sighting || counts_sighting(claim.rule, search, claim.sighting))
      log->claims.items[log->claims.count++] = claim;
  }
  return true;
}

static bool claim_sightings(Claiming *claiming) {
  for (size_t i = 0; i < claiming->tracker->sightings.count; i++) {
    const Sighting *sighting = &claiming->tracker->sightings.items[i];
    Claim claim = {.target = sighting->hit.target, .tile = sighting->hit.tile, .sighting = sighting};
    if (sighting_stands(sighting) && !add_claims(claiming, claim)) return false;
  }
  return true;
}

// Whether the boxes meet. What is only flush begins nothing, so it matters only to a subject with touches.
HOT bool may_be_present(const Tracker *tracker, Box box, const Obstacle *obstacle) {
  Vec overlap = box_overlap(box, box_shift(obstacle->shape->box, obstacle->position));
  return lesser(overlap.x, overlap.y) > (tracker->touches.count > 0 ? -FLUSH_MARGIN : 0);
}

// The box of bounds holds the whole world, so each of their four walls looks for itself.
static COLD bool gather_outside_bounds(ContactLog *log, const Selection *selection, const Body *bounds) {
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

static bool claim_nearby(Claiming *claiming) {
  ContactLog *log = claiming->log;
  const Body *body = claiming->tracker->body;
  Selection selection = {.layers = log_interest(log, body).any, .self = body};
  if (selection.layers == 0) return true;
  Box box = body_box(body);
  bool gathered = body->flags & BODY_BOUNDS ? gather_outside_bounds(log, &selection, body)
                                            : world_gather(log->world, &selection, box, &log->nearby);
  if (!gathered) return false;
  const Obstacle *end = list_end(&log->nearby);
  for (const Obstacle *first = log->nearby.items, *next = first; first < end; first = next) {
    while (next < end && target_equal(next->target, first->target)) next++;
    Claim claim = {.target = first->target, .tile = first->tile, .parts = first, .end = next};
    if (may_be_present(claiming->tracker, box, first) && !add_claims(claiming, claim)) return false;
  }
  return true;
}

bool log_find_claims(ContactLog *log, const Tracker *tracker, Matcher *matcher, bool *restless) {
  log->claims.count = 0;
  if (tracker->body->flags & BODY_REMOVED) return true;
  Claiming claiming = {log, tracker, {.matcher = matcher, .subject = tracker->body, .found = log->found}};
  bool ok = claim_sightings(&claiming) && claim_nearby(&claiming);
  log->found = claiming.search.found;
  *restless |= claiming.search.read_data;
  sort_claims(log->claims.items, log->claims.count);
  return ok;
}
