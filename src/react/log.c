// Opens and closes a world's contact log, and adds and removes its rules.
#include "react/log.h"

static void free_log(WorldExtension *extension, World *world) {
  ContactLog *log = CONTAINER(ContactLog, extension, extension);
  WorldWatcher **link = &world->watchers;
  while (*link != &log->watcher) link = &(*link)->next;
  *link = log->watcher.next;
  world->observer = NULL;
  world->log = NULL;

  Allocator *memory = &world->memory;
  for (size_t i = 0; i < log->trackers.count; i++) tracker_free(memory, log->trackers.items[i]);
  for (int layer = 0; layer < MAX_LAYERS; layer++) list_free(memory, &log->rules[layer].entries);
  list_free(memory, &log->trackers);
  list_free(memory, &log->events);
  list_free(memory, &log->subjects);
  list_free(memory, &log->nearby);
  list_free(memory, &log->area);
  list_free(memory, &log->grazes);
  list_free(memory, &log->found);
  list_free(memory, &log->matches);
  list_free(memory, &log->contacts);
  memory_free(memory, log, sizeof *log);
}

static bool open_log(World *world) {
  ContactLog *log = memory_new(&world->memory, sizeof *log);
  if (!log) return false;
  memset(log, 0, sizeof *log);
  log->world = world;
  log->watcher = (WorldWatcher){world->watchers, log_note_change};
  log->observer.observe = log_observe;
  world->watchers = &log->watcher;
  world->observer = &log->observer;
  world->log = log;
  world_add_extension(world, &log->extension, free_log);
  return true;
}

static void close_log_if_unused(ContactLog *log) {
  if (log->rule_count > 0) return;
  for (size_t i = 0; i < log->trackers.count; i++) {
    if (log->trackers.items[i]) log_forget(log, log->trackers.items[i]);
  }
  world_remove_extension(log->world, &log->extension);
  free_log(&log->extension, log->world);
}

static void widen_audience(ContactLog *log, uint64_t subjects, uint64_t targets, uint64_t centered) {
  for (int layer = 0; targets != 0; layer++, targets >>= 1, centered >>= 1) {
    if (targets & 1) log->audience[layer] |= subjects;
    if (centered & 1) log->center_audience[layer] |= subjects;
  }
}

void log_join_audience(ContactLog *log, Tracker *tracker) {
  tracker->audience_layer = target_layer_bit(tracker->body, 0);
  widen_audience(log, tracker->audience_layer, tracker->rules->interest.any, tracker->rules->interest.centered);
}

static bool add_rule_of_body(ContactLog *log, Rule *rule) {
  Allocator *memory = &log->world->memory;
  Tracker *tracker = log_track(log, rule->subject);
  if (!tracker) return false;
  if (!tracker->rules) {
    tracker->rules = memory_new(memory, sizeof *tracker->rules);
    if (!tracker->rules) return false;
    memset(tracker->rules, 0, sizeof *tracker->rules);
  }
  if (!list_reserve(memory, &tracker->rules->entries, 1)) return false;
  rule_set_add(tracker->rules, rule);
  log_join_audience(log, tracker);
  tracker->surroundings_changed = true;
  log_wake(log, tracker);
  return true;
}

static bool add_rule_of_layers(ContactLog *log, Rule *rule) {
  uint64_t layers = rule->subjects.layers;
  for (int layer = 0; layer < MAX_LAYERS; layer++) {
    if ((layers & layer_bit(layer)) && !list_reserve(&log->world->memory, &log->rules[layer].entries, 1)) return false;
  }
  for (int layer = 0; layer < MAX_LAYERS; layer++) {
    if (layers & layer_bit(layer)) rule_set_add(&log->rules[layer], rule);
  }
  widen_audience(log, layers, rule->targets.layers, rule->when == WHEN_CENTER ? rule->targets.layers : 0);
  log->layers_to_wake |= layers;
  return true;
}

bool reactions_add_rule(World *world, Rule *rule) {
  if (!world->log && !open_log(world)) return false;
  ContactLog *log = world->log;
  if (!(rule->subject ? add_rule_of_body(log, rule) : add_rule_of_layers(log, rule))) {
    close_log_if_unused(log);
    return false;
  }
  layers_retain(&world->layers, rule->subjects.named | rule->targets.named);
  rule->removed = false;
  rule->order = ++log->rules_added;
  rule->moves_before = log->moves_before_newest_rule = log->moves;
  rule->holds = 1;
  log->rule_count++;
  return true;
}

void log_let_go_of_rule(ContactLog *log, Rule *rule) {
  ASSERT(rule->holds > 0);
  if (--rule->holds > 0) return;
  rule->next_released = log->released;
  log->released = rule;
}

// Marks a rule as removed. It is released once its last contact has had its exit.
static void retire_rule(ContactLog *log, Rule *rule) {
  ASSERT(!rule->removed);
  rule->removed = true;
  layers_release(&log->world->layers, rule->subjects.named | rule->targets.named);
  log_let_go_of_rule(log, rule);
}

void log_remove_own_rules(ContactLog *log, Tracker *tracker) {
  RuleSet *own = tracker->rules;
  if (!own) return;
  for (size_t i = 0; i < own->entries.count; i++) retire_rule(log, own->entries.items[i].rule);
  own->entries.count = 0;
  own->interest = (Interest){0};
}

void reactions_remove_rule(World *world, Rule *rule) {
  ContactLog *log = world->log;
  if (rule->subject) {
    Tracker *tracker = log_find_tracker(log, rule->subject);
    rule_set_remove(tracker->rules, rule);
    log_wake(log, tracker);
  } else {
    for (int layer = 0; layer < MAX_LAYERS; layer++) {
      if (rule->subjects.layers & layer_bit(layer)) rule_set_remove(&log->rules[layer], rule);
    }
    // Contacts or events still hold it, and their subjects must be reviewed to get their exits.
    if (rule->holds > 1) log->layers_to_wake |= rule->subjects.layers;
  }
  retire_rule(log, rule);
}

Rule *reactions_take_released(World *world) {
  ContactLog *log = world->log;
  Rule *rule = log ? log->released : NULL;
  if (!rule) return NULL;
  log->released = rule->next_released;
  log->rule_count--;
  close_log_if_unused(log);
  return rule;
}
