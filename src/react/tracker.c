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
  return tracker;
}

Tracker *log_track(ContactLog *log, Body *body) {
  Tracker *tracker = log_find_tracker(log, body);
  return tracker ? tracker : new_tracker(log, body);
}

void tracker_free(Allocator *memory, Tracker *tracker) {
  if (!tracker) return;
  if (tracker->rules) list_free(memory, &tracker->rules->entries);
  memory_free(memory, tracker->rules, sizeof *tracker->rules);
  list_free(memory, &tracker->hits);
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

void log_forget(ContactLog *log, Tracker *tracker) {
  ASSERT(tracker->contacts.count == 0 && (!tracker->rules || tracker->rules->entries.count == 0));
  tracker_sleep(tracker);
  tracker_drop_hits(log->world, tracker, 0);
  log->trackers.items[tracker->body->proxy.id] = NULL;
  body_let_go(log->world, tracker->body);
  tracker_free(&log->world->memory, tracker);
}
