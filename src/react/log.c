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
  list_free(memory, &log->layer_rules);
  list_free(memory, &log->trackers);
  list_free(memory, &log->events);
  list_free(memory, &log->subjects);
  list_free(memory, &log->nearby);
  list_free(memory, &log->area);
  list_free(memory, &log->grazes);
  list_free(memory, &log->found);
  list_free(memory, &log->matches);
  list_free(memory, &log->contacts);
  list_free(memory, &log->suspects);
  list_free(memory, &log->suspect_contacts);
  list_free(memory, &log->suspect_places);
  memory_free(memory, log, sizeof *log);
}

bool log_open(World *world) {
  ContactLog *log = memory_new(&world->memory, sizeof *log);
  if (!log) return false;
  memset(log, 0, sizeof *log);
  log->world = world;
  log->watcher = (WorldWatcher){world->watchers, log_note_change, NULL};
  log->observer.observe = log_observe;
  world->watchers = &log->watcher;
  world->observer = &log->observer;
  world->log = log;
  world_add_extension(world, &log->extension, free_log);
#ifdef THUD_DEBUG
  log->extension.validate = log_validate;
#endif
  log_open_records(world);
  return true;
}

void log_close(ContactLog *log) {
  while (log->next_event < log->events.count) log_pop_event(log);
  for (size_t i = 0; i < log->trackers.count; i++) {
    if (log->trackers.items[i]) log_forget(log, log->trackers.items[i]);
  }
  log_remove_layer_rules(log);
  ASSERT(log->rule_count == 0);
  world_remove_extension(log->world, &log->extension);
  free_log(&log->extension, log->world);
}

void reactions_tidy(World *world) {
  if (world->log && world->log->rule_count == 0) log_close(world->log);
}

static void widen_audience(ContactLog *log, uint64_t subjects, uint64_t targets, uint64_t centered) {
  record_changed(&log->world->log_records, LOG_RULES_RECORD);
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
  Tracker *tracker = log_track(log, rule->subject);
  if (!tracker || !tracker_reserve_rules(&log->world->memory, tracker, own_rule_count(tracker) + 1)) return false;
  rule_set_add(tracker->rules, rule);
  log_join_audience(log, tracker);
  tracker->surroundings_changed = true;
  tracker_suspect(log, tracker, NULL);
  log_wake(log, tracker);
  return true;
}

void log_file_layer_rule(ContactLog *log, Rule *rule) {
  log->layer_rules.items[log->layer_rules.count++] = rule;
  for (int layer = 0; layer < MAX_LAYERS; layer++) {
    if (rule->subjects.layers & layer_bit(layer)) rule_set_add(&log->rules[layer], rule);
  }
}

static bool add_rule_of_layers(ContactLog *log, Rule *rule) {
  Allocator *memory = &log->world->memory;
  uint64_t layers = rule->subjects.layers;
  for (int layer = 0; layer < MAX_LAYERS; layer++) {
    if ((layers & layer_bit(layer)) && !list_reserve(memory, &log->rules[layer].entries, 1)) return false;
  }
  if (!list_reserve(memory, &log->layer_rules, 1)) return false;
  log_file_layer_rule(log, rule);
  widen_audience(log, layers, rule->targets.layers, rule->when == WHEN_CENTER ? rule->targets.layers : 0);
  log->layers_to_wake |= layers;
  return true;
}

bool reactions_add_rule(World *world, Rule *rule) {
  if (!world->log && !log_open(world)) return false;
  ContactLog *log = world->log;
  if (!(rule->subject ? add_rule_of_body(log, rule) : add_rule_of_layers(log, rule))) {
    reactions_tidy(world);
    return false;
  }
  rule->order = ++log->rules_added;
  rule->moves_before = log->moves_before_newest_rule = log->moves;
  log_enlist_rule(log, rule);
  return true;
}

void log_hold_rule(ContactLog *log, Rule *rule) {
  if (rule->holds++ > 0) return;
  host_value_retain(&log->world->values, rule->owner);
  log->rule_count++;
}

void log_let_go_of_rule(ContactLog *log, Rule *rule) {
  ASSERT(rule->holds > 0);
  if (--rule->holds > 0) return;
  host_value_release(&log->world->values, rule->owner);
  log->rule_count--;
}

void log_enlist_rule(ContactLog *log, Rule *rule) {
  ASSERT(rule->removed);
  rule->removed = false;
  layers_retain(&log->world->layers, rule_layers(rule));
  log_hold_rule(log, rule);
}

void log_retire_rule(ContactLog *log, Rule *rule) {
  ASSERT(!rule->removed);
  rule->removed = true;
  layers_release(&log->world->layers, rule_layers(rule));
  log_let_go_of_rule(log, rule);
}

void log_remove_own_rules(ContactLog *log, Tracker *tracker) {
  RuleSet *own = tracker->rules;
  if (!own) return;
  for (size_t i = 0; i < own->entries.count; i++) log_retire_rule(log, own->entries.items[i].rule);
  rule_set_clear(own);
}

void log_remove_layer_rules(ContactLog *log) {
  record_changed(&log->world->log_records, LOG_RULES_RECORD);
  while (log->layer_rules.count > 0) log_retire_rule(log, log->layer_rules.items[--log->layer_rules.count]);
  for (int layer = 0; layer < MAX_LAYERS; layer++) rule_set_clear(&log->rules[layer]);
}

static void remove_rule_of_layers(ContactLog *log, const Rule *rule) {
  record_changed(&log->world->log_records, LOG_RULES_RECORD);
  size_t kept = 0;
  for (size_t i = 0; i < log->layer_rules.count; i++) {
    if (log->layer_rules.items[i] != rule) log->layer_rules.items[kept++] = log->layer_rules.items[i];
  }
  log->layer_rules.count = kept;
  for (int layer = 0; layer < MAX_LAYERS; layer++) {
    if (rule->subjects.layers & layer_bit(layer)) rule_set_remove(&log->rules[layer], rule);
  }
  // Contacts or events still hold it, and their subjects must be reviewed to get their exits.
  if (rule->holds > 1) log->layers_to_wake |= rule->subjects.layers;
}

void reactions_remove_rule(World *world, Rule *rule) {
  ContactLog *log = world->log;
  if (rule->subject) {
    Tracker *tracker = log_find_tracker(log, rule->subject);
    tracker_changed(log, tracker);
    rule_set_remove(tracker->rules, rule);
    tracker_suspect(log, tracker, NULL);
    log_wake(log, tracker);
  } else {
    remove_rule_of_layers(log, rule);
  }
  log_retire_rule(log, rule);
}
