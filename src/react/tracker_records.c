// Saves trackers, each as one record under its body's id.
#include "react/log.h"
#include "world/digest.h"

// Its logged hits follow, then its contacts, then the entries of its own rules. The lists in the copy give only counts.
typedef struct SavedTracker {
  Tracker tracker;
  RuleSet rules;
  LoggedHit hits[];
} SavedTracker;

static const RuleContact *saved_contacts(const SavedTracker *saved) {
  return (const void *)(saved->hits + saved->tracker.hits.count);
}

static const RuleEntry *saved_rule_entries(const SavedTracker *saved) {
  return (const void *)(saved_contacts(saved) + saved->tracker.contacts.count);
}

static World *world_of_trackers(RecordTable *table) { return CONTAINER(World, tracker_records, table); }

static Tracker *tracker_by_id(RecordTable *table, uint32_t id) {
  const ContactLog *log = world_of_trackers(table)->log;
  return log && id < log->trackers.count ? log->trackers.items[id] : NULL;
}

static size_t tracker_size(RecordTable *table, uint32_t id) {
  const Tracker *tracker = tracker_by_id(table, id);
  if (!tracker) return 0;
  return sizeof(SavedTracker) + tracker->hits.count * sizeof(LoggedHit) +
         tracker->contacts.count * sizeof(RuleContact) + own_rule_count(tracker) * sizeof(RuleEntry);
}

static void tracker_save(RecordTable *table, uint32_t id, void *memory) {
  World *world = world_of_trackers(table);
  const Tracker *tracker = tracker_by_id(table, id);
  SavedTracker *saved = memory;
  saved->tracker = *tracker;
  saved->rules = tracker->rules ? *tracker->rules : (RuleSet){0};
  body_hold(tracker->body);
  for (size_t i = 0; i < tracker->hits.count; i++) {
    saved->hits[i] = tracker->hits.items[i];
    hold_logged_hit(&saved->hits[i]);
  }
  RuleContact *contacts = (RuleContact *)saved_contacts(saved);
  for (size_t i = 0; i < tracker->contacts.count; i++) {
    contacts[i] = tracker->contacts.items[i];
    rule_retain_for_snapshot(world, contacts[i].rule, false);
    body_hold(contacts[i].hit.target.body);
  }
  RuleEntry *entries = (RuleEntry *)saved_rule_entries(saved);
  for (size_t i = 0; i < saved->rules.entries.count; i++) {
    entries[i] = saved->rules.entries.items[i];
    rule_retain_for_snapshot(world, entries[i].rule, true);
  }
}

static void tracker_release(RecordTable *table, const void *memory) {
  World *world = world_of_trackers(table);
  const SavedTracker *saved = memory;
  body_let_go(world, saved->tracker.body);
  for (size_t i = 0; i < saved->tracker.hits.count; i++) let_go_of_logged_hit(world, &saved->hits[i]);
  for (size_t i = 0; i < saved->tracker.contacts.count; i++) {
    rule_release_for_snapshot(world, saved_contacts(saved)[i].rule, false);
    body_let_go(world, saved_contacts(saved)[i].hit.target.body);
  }
  for (size_t i = 0; i < saved->rules.entries.count; i++) {
    rule_release_for_snapshot(world, saved_rule_entries(saved)[i].rule, true);
  }
}

static bool tracker_prepare(RecordTable *table, uint32_t id, const void *memory) {
  World *world = world_of_trackers(table);
  const SavedTracker *saved = memory;
  if (!saved) return true;
  if (!world->log && !log_open(world)) return false;
  Tracker *tracker = tracker_by_id(table, id);
  if (!tracker) {
    tracker = log_track(world->log, saved->tracker.body);
    if (!tracker) return false;
    tracker->is_provisional = true;
  }
  size_t rules = saved->rules.entries.count;
  return list_reserve_total(&world->memory, &tracker->hits, saved->tracker.hits.count) &&
         list_reserve_total(&world->memory, &tracker->contacts, saved->tracker.contacts.count) &&
         (rules == 0 || tracker_reserve_rules(&world->memory, tracker, rules));
}

static void tracker_cancel(RecordTable *table, uint32_t id, const void *saved) {
  (void)saved;
  Tracker *tracker = tracker_by_id(table, id);
  if (tracker && tracker->is_provisional) log_forget(world_of_trackers(table)->log, tracker);
  log_close_if_provisional(world_of_trackers(table));
}

static void load_tracker_lists(ContactLog *log, Tracker *tracker, const SavedTracker *saved) {
  for (size_t i = 0; i < tracker->hits.count; i++) {
    tracker->hits.items[i] = saved->hits[i];
    hold_logged_hit(&saved->hits[i]);
  }
  for (size_t i = 0; i < tracker->contacts.count; i++) {
    tracker->contacts.items[i] = saved_contacts(saved)[i];
    log_hold_rule(log, tracker->contacts.items[i].rule);
    body_hold(tracker->contacts.items[i].hit.target.body);
  }
  for (size_t i = 0; i < saved->rules.entries.count; i++) {
    rule_set_add(tracker->rules, saved_rule_entries(saved)[i].rule);
    log_enlist_rule(log, saved_rule_entries(saved)[i].rule);
  }
}

static void tracker_load(RecordTable *table, uint32_t id, const void *memory) {
  ContactLog *log = world_of_trackers(table)->log;
  Tracker *tracker = tracker_by_id(table, id);
  const SavedTracker *saved = memory;
  if (!saved) {
    if (tracker) log_forget(log, tracker);
    return;
  }
  log_empty_tracker(log, tracker);
  // All is taken from the copy but the tracker's own memory, so a field that is added later is restored too.
  Tracker own = *tracker;
  *tracker = saved->tracker;
  tracker->awake_link = NULL;
  tracker->rules = own.rules;
  tracker->has_suspects = false;
  tracker->suspects = own.suspects;
  tracker->hits.items = own.hits.items;
  tracker->hits.capacity = own.hits.capacity;
  tracker->contacts.items = own.contacts.items;
  tracker->contacts.capacity = own.contacts.capacity;
  load_tracker_lists(log, tracker, saved);
  if (saved->tracker.awake_link) log_wake(log, tracker);
}

// What a game can see: the contacts, the hits that the next dispatch will report, and the rules. Whether a tracker
// exists, sleeps, or has logged an overlap that the review would find anyway may differ with no effect on any event.
static uint64_t tracker_digest(RecordTable *table, uint32_t id) {
  const Tracker *tracker = tracker_by_id(table, id);
  if (!tracker) return 0;
  uint64_t subject = hash_mix(0, tracker->body->order), sum = 0;
  for (const LoggedHit *logged = tracker->hits.items; logged != list_end(&tracker->hits); logged++) {
    if (!logged->began_inside) sum += hash_finish(hash_mix_hit(hash_mix(subject, logged->of_center), &logged->hit));
  }
  for (const RuleContact *contact = tracker->contacts.items; contact != list_end(&tracker->contacts); contact++) {
    uint64_t hash = hash_mix(hash_mix(hash_mix(subject, contact->rule->order), contact->entered), contact->event_waits);
    sum += hash_finish(hash_mix_hit(hash, &contact->hit));
  }
  for (size_t i = 0; i < own_rule_count(tracker); i++) {
    sum += hash_finish(hash_mix_rule(subject, world_of_trackers(table), tracker->rules->entries.items[i].rule));
  }
  return sum;
}

void log_open_tracker_records(World *world) {
  static const RecordKind kind = {.size = tracker_size,
                                  .save = tracker_save,
                                  .release = tracker_release,
                                  .prepare = tracker_prepare,
                                  .cancel = tracker_cancel,
                                  .load = tracker_load,
                                  .digest = tracker_digest};
  records_open(&world->tracker_records, &world->archive, &kind, 0);
}
