// Which subjects a change concerns.
#include "react/log.h"

#include <string.h>

static COLD Tracker *new_tracker(ContactLog *log, Body *body) {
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

HOT_DEFINITION Tracker *log_track(ContactLog *log, Body *body) {
  Tracker *tracker = log_find_tracker(log, body);
  return tracker ? tracker : new_tracker(log, body);
}

void tracker_free(Allocator *memory, Tracker *tracker) {
  if (!tracker) return;
  if (tracker->rules) list_free(memory, &tracker->rules->entries);
  memory_free(memory, tracker->rules, sizeof *tracker->rules);
  list_free(memory, &tracker->sightings);
  list_free(memory, &tracker->touches);
  memory_free(memory, tracker, sizeof *tracker);
}

void log_forget(ContactLog *log, Tracker *tracker) {
  tracker_sleep(tracker);
  tracker_drop_sightings(log->world, tracker, 0);
  log->trackers.items[tracker->body->proxy.id] = NULL;
  body_let_go(log->world, tracker->body);
  tracker_free(&log->world->memory, tracker);
}

// The layers of the subjects that care about any of those layers.
HOT uint64_t audience_of(const ContactLog *log, uint64_t layers) {
  uint64_t audience = 0;
  for (int layer = 0; layers != 0; layer++, layers >>= 1) audience |= layers & 1 ? log->audience[layer] : 0;
  return audience;
}

HOT bool subject_is_near(const Body *body, Box box) {
  if (body->flags & BODY_BOUNDS) return !box_holds(box_grow(body_outline(body), -FLUSH), box);
  return box_meets(body_box(body), box);
}

// Wakes the subjects of an audience that are in a box and care about those layers, or have touches that may end.
static void wake_in_box(ContactLog *log, Box box, uint64_t audience, uint64_t layers) {
  World *world = log->world;
  ProxyList *candidates = &world->candidates;
  size_t first = candidates->count;
  bool ok = tree_collect(world_body_tree(world), &world->memory, box, vec(0, 0), audience, candidates);
  for (size_t i = first; ok && i < candidates->count; i++) {
    if (!(audience & layer_bit(candidates->items[i]->group))) continue;
    Body *body = body_of_proxy(candidates->items[i]);
    Tracker *tracker = log_find_tracker(log, body);
    if ((tracker && tracker->changed_as) || (body->flags & BODY_REMOVED) || !subject_is_near(body, box)) continue;
    if (!(log_interest(log, body).any & layers) && !(tracker && tracker->touches.count > 0)) continue;
    tracker = log_track(log, body);
    ok = tracker != NULL;
    if (!ok) break;
    tracker->disturbed = true;
    log_wake(log, tracker);
  }
  candidates->count = first;
  if (!ok) log->waking |= audience;
}

HOT void wake_around(ContactLog *log, Box box, uint64_t layers) {
  uint64_t audience = audience_of(log, layers) & ~log->waking;
  if (audience != 0) wake_in_box(log, box_grow(box, FLUSH_MARGIN), audience, layers);
}

HOT void wake_around_tracker(ContactLog *log, const Tracker *tracker) {
  Box box = body_box(tracker->body);
  if (box_meets(box, tracker->was)) {
    wake_around(log, box_union(box, tracker->was), tracker->changed_as);
  } else {
    wake_around(log, box, tracker->changed_as);
    wake_around(log, tracker->was, tracker->changed_as);
  }
}

static COLD void note_removal(ContactLog *log, Tracker *tracker) {
  wake_around_tracker(log, tracker);
  log_remove_own_rules(log, tracker);
  if (tracker->touches.count == 0) log_forget(log, tracker);
}

static COLD Tracker *note_untracked(ContactLog *log, const Body *body, Box box) {
  uint64_t layers = body->flags & BODY_TILES ? tilemap_of(body)->layers : target_layer_bit(body, 0);
  if (!(body->flags & (BODY_TILES | BODY_REMOVED)) && log_interest(log, body).any != 0) {
    Tracker *tracker = log_track(log, (Body *)body);
    if (tracker) return tracker;
    log->waking |= layers;
  }
  wake_around(log, box, layers);
  return NULL;
}

// A tracked body wakes its neighbours only at the review, once for all its moves. Anything else does so at once.
void log_note_change(WorldWatcher *watcher, const Body *body, Box box) {
  ContactLog *log = CONTAINER(ContactLog, watcher, watcher);
  Tracker *tracker = log_find_tracker(log, body);
  if (!tracker) tracker = note_untracked(log, body, box);
  if (!tracker) return;
  uint64_t layer = target_layer_bit(body, 0);
  if (tracker->changed_as == 0) {
    tracker->was = box;
    log_wake(log, tracker);
  }
  if (tracker->rules && tracker->listens_as != layer) log_join_audience(log, tracker);
  tracker->changed_as |= layer;
  if (body->flags & BODY_REMOVED) note_removal(log, tracker);
}

bool log_wake_affected(ContactLog *log) {
  // Those that this wakes join the front of the list, and have not changed themselves.
  for (const Tracker *tracker = log->awake; tracker; tracker = tracker->next_awake) {
    if (tracker->changed_as && !(tracker->body->flags & BODY_REMOVED)) wake_around_tracker(log, tracker);
  }
  uint64_t layers = log->waking;
  log->waking = 0;
  if (layers != 0) wake_in_box(log, (Box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}}, layers, ALL_LAYERS);
  return log->waking == 0;
}
