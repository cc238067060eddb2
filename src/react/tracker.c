// Makes and frees trackers, and keeps the list of those that are awake.
#include "react/log.h"

static Tracker *new_tracker(ContactLog *log, Body *body) {
  Allocator *memory = &log->world->memory;
  size_t id = body->proxy.id;
  if (id >= log->trackers.count && !list_reserve(memory, &log->trackers, id + 1 - log->trackers.count)) return NULL;
  while (log->trackers.count <= id) log->trackers.items[log->trackers.count++] = NULL;
  Tracker *tracker = memory_new(memory, sizeof *tracker);
  if (!tracker) return NULL;
  memset(tracker, 0, sizeof *tracker);
  tracker->body = body;
  body_hold(body);
  log->trackers.items[id] = tracker;
  records_extend(&log->world->tracker_records, body->proxy.id);
  return tracker;
}

Tracker *log_track(ContactLog *log, Body *body) {
  Tracker *tracker = log_find_tracker(log, body);
  record_changed(&log->world->tracker_records, body->proxy.id);
  return tracker ? tracker : new_tracker(log, body);
}

bool tracker_reserve_rules(Allocator *memory, Tracker *tracker, size_t count) {
  if (!tracker->rules) {
    tracker->rules = memory_new(memory, sizeof *tracker->rules);
    if (!tracker->rules) return false;
    memset(tracker->rules, 0, sizeof *tracker->rules);
  }
  return list_reserve_total(memory, &tracker->rules->entries, count);
}

void tracker_free(Allocator *memory, Tracker *tracker) {
  if (!tracker) return;
  if (tracker->rules) list_free(memory, &tracker->rules->entries);
  memory_free(memory, tracker->rules, sizeof *tracker->rules);
  list_free(memory, &tracker->hits);
  list_free(memory, &tracker->suspects);
  list_free(memory, &tracker->contacts);
  memory_free(memory, tracker, sizeof *tracker);
}

void log_wake(ContactLog *log, Tracker *tracker) {
  if (tracker->awake_link) return;
  tracker->next_awake = log->awake;
  tracker->awake_link = &log->awake;
  if (log->awake) log->awake->awake_link = &tracker->next_awake;
  log->awake = tracker;
}

void tracker_sleep(Tracker *tracker) {
  if (!tracker->awake_link) return;
  *tracker->awake_link = tracker->next_awake;
  if (tracker->next_awake) tracker->next_awake->awake_link = tracker->awake_link;
  tracker->awake_link = NULL;
}

void log_empty_tracker(ContactLog *log, Tracker *tracker) {
  tracker_changed(log, tracker);
  tracker_sleep(tracker);
  tracker_drop_hits(log->world, tracker, 0);
  log_remove_own_rules(log, tracker);
  while (tracker->contacts.count > 0) {
    const RuleContact *contact = &tracker->contacts.items[--tracker->contacts.count];
    log_let_go_of_rule(log, contact->rule);
    body_let_go(log->world, contact->hit.target.body);
  }
}

void log_forget(ContactLog *log, Tracker *tracker) {
  log_empty_tracker(log, tracker);
  log->trackers.items[tracker->body->proxy.id] = NULL;
  body_let_go(log->world, tracker->body);
  tracker_free(&log->world->memory, tracker);
}
