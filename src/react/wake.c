// Decides which subjects the next review must look at: those that changed, and those near something that changed.
#include "react/log.h"

uint64_t log_audience_of(const ContactLog *log, uint64_t layers) {
  uint64_t audience = 0;
  for (int layer = 0; layers != 0; layer++, layers >>= 1) audience |= layers & 1 ? log->audience[layer] : 0;
  return audience;
}

// Bounds are solid outside their rect, so they are near whatever reaches its edge.
static bool subject_is_near(const Body *body, Box box) {
  if (body->flags & BODY_BOUNDS) return !box_holds(box_grow(body_outline(body), -FLUSH), box);
  return box_meets(body_box(body), box);
}

// Something on `layers` has changed within the box. Wakes the bodies of `audience` there that have a rule about those
// layers, or a contact that may have ended. `cause` is the body that changed, if it is one.
static void wake_in_box(ContactLog *log, const Body *cause, Box box, uint64_t audience, uint64_t layers) {
  World *world = log->world;
  ProxyList *candidates = &world->candidates;
  size_t first = candidates->count;
  bool ok = tree_collect(world_body_tree(world), &world->memory, box, vec(0, 0), audience, candidates);
  for (size_t i = first; ok && i < candidates->count; i++) {
    if (!(audience & layer_bit(candidates->items[i]->group))) continue;
    Body *body = body_of_proxy(candidates->items[i]);
    Tracker *tracker = log_find_tracker(log, body);
    if ((tracker && tracker->changed_layers) || (body->flags & BODY_REMOVED) || !subject_is_near(body, box)) continue;
    if (!(log_interest(log, body).any & layers) && !(tracker && tracker->contacts.count > 0)) continue;
    tracker = log_track(log, body);
    ok = tracker != NULL;
    if (!ok) break;
    tracker->surroundings_changed = true;
    tracker_suspect(log, tracker, cause);
    log_wake(log, tracker);
  }
  candidates->count = first;
  if (!ok) log->layers_to_wake |= audience;
}

static void wake_around(ContactLog *log, const Body *cause, Box box, uint64_t layers) {
  uint64_t audience = log_audience_of(log, layers) & ~log->layers_to_wake;
  if (audience != 0) wake_in_box(log, cause, box_grow(box, FLUSH_MARGIN), audience, layers);
}

// Wakes the subjects near where a changed body was and where it is.
static void wake_around_tracker(ContactLog *log, const Tracker *tracker) {
  Box box = body_box(tracker->body);
  if (box_meets(box, tracker->old_box)) {
    wake_around(log, tracker->body, box_union(box, tracker->old_box), tracker->changed_layers);
  } else {
    wake_around(log, tracker->body, box, tracker->changed_layers);
    wake_around(log, tracker->body, tracker->old_box, tracker->changed_layers);
  }
}

static void note_removal(ContactLog *log, Tracker *tracker) {
  wake_around_tracker(log, tracker);
  log_remove_own_rules(log, tracker);
  if (tracker->contacts.count == 0) log_forget(log, tracker);
}

// A subject gets a tracker at its first change. For any other body, wakes the neighbours at once and returns NULL.
static Tracker *note_untracked(ContactLog *log, const Body *body, Box box) {
  uint64_t layers = body->flags & BODY_TILES ? tilemap_of(body)->layers : target_layer_bit(body, 0);
  if (!(body->flags & (BODY_TILES | BODY_REMOVED)) && log_interest(log, body).any != 0) {
    Tracker *tracker = log_track(log, (Body *)body);
    if (tracker) return tracker;
    log->layers_to_wake |= layers;
  }
  wake_around(log, body, box, layers);
  return NULL;
}

// A body with a tracker wakes its neighbours only at the review, once for all its changes.
void log_note_change(WorldWatcher *watcher, const Body *body, Box box) {
  ContactLog *log = CONTAINER(ContactLog, watcher, watcher);
  // A restore puts the log back too, with all that it knew then.
  if (log->world->archive.is_restoring) return;
  Tracker *tracker = log_find_tracker(log, body);
  if (!tracker) tracker = note_untracked(log, body, box);
  if (!tracker) return;
  tracker_changed(log, tracker);
  uint64_t layer = target_layer_bit(body, 0);
  if (tracker->changed_layers == 0) {
    tracker->old_box = box;
    log_wake(log, tracker);
  }
  if (tracker->rules && tracker->audience_layer != layer) log_join_audience(log, tracker);
  tracker->changed_layers |= layer;
  if (body->flags & BODY_REMOVED) note_removal(log, tracker);
}

bool log_wake_affected(ContactLog *log) {
  // Trackers that this loop wakes join the front of the list, so it does not visit them. They have not changed anyway.
  for (const Tracker *tracker = log->awake; tracker; tracker = tracker->next_awake) {
    if (tracker->changed_layers && !(tracker->body->flags & BODY_REMOVED)) wake_around_tracker(log, tracker);
  }
  uint64_t layers = log->layers_to_wake;
  log->layers_to_wake = 0;
  if (layers != 0) wake_in_box(log, NULL, (Box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}}, layers, ALL_LAYERS);
  return log->layers_to_wake == 0;
}
