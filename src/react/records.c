// Saves what the contact log knows apart from its trackers, in two records. Both exist just while the log does.
#include "react/log.h"
#include "world/digest.h"

// The counters, and the events that wait.
typedef struct SavedProgress {
  uint32_t id; // which of the two this is
  uint64_t moves, rules_added, moves_before_newest_rule, layers_to_wake;
  size_t event_count;
  Event events[];
} SavedProgress;

// The rules about layers, and the audiences.
typedef struct SavedRules {
  uint32_t id;
  uint64_t audience[MAX_LAYERS], center_audience[MAX_LAYERS];
  size_t count;
  Rule *rules[];
} SavedRules;

static World *world_of_log_records(RecordTable *table) { return CONTAINER(World, log_records, table); }

void rule_retain_for_snapshot(World *world, const Rule *rule, bool with_layers) {
  host_value_retain(&world->values, rule->owner);
  if (with_layers) layers_retain(&world->layers, rule_layers(rule));
}

void rule_release_for_snapshot(World *world, const Rule *rule, bool with_layers) {
  host_value_release(&world->values, rule->owner);
  if (with_layers) layers_release(&world->layers, rule_layers(rule));
}

// The values that a rule asks for are left out, like a body's data: they may be tables, which have no digest.
uint64_t hash_mix_rule(uint64_t hash, const World *world, const Rule *rule) {
  hash = hash_mix_mask(hash_mix_mask(hash_mix(hash, rule->order), world, rule->subjects), world, rule->targets);
  hash = hash_mix(hash_mix(hash_mix(hash_mix(hash, rule->key != 0), rule->when), rule->sides), rule->group);
  for (int type = 0; type < EVENT_TYPES; type++) hash = hash_mix(hash, rule->handles[type]);
  return hash;
}

// A log that a restore has opened, and not yet loaded, is the only kind that has never had a rule.
void log_close_if_provisional(World *world) {
  if (world->log && world->log->rules_added == 0) log_close(world->log);
}

static size_t log_record_size(RecordTable *table, uint32_t id) {
  const ContactLog *log = world_of_log_records(table)->log;
  if (!log) return 0;
  return id == LOG_RULES_RECORD ? sizeof(SavedRules) + log->layer_rules.count * sizeof(Rule *)
                                : sizeof(SavedProgress) + (log->events.count - log->next_event) * sizeof(Event);
}

static void save_progress(World *world, SavedProgress *saved) {
  const ContactLog *log = world->log;
  *saved = (SavedProgress){LOG_PROGRESS_RECORD,           log->moves,          log->rules_added,
                           log->moves_before_newest_rule, log->layers_to_wake, log->events.count - log->next_event};
  for (size_t i = 0; i < saved->event_count; i++) {
    const Event *event = &log->events.items[log->next_event + i];
    saved->events[i] = *event;
    rule_retain_for_snapshot(world, event->rule, false);
    body_hold(event->subject);
    body_hold(event->hit.target.body);
  }
}

static void save_rules(World *world, SavedRules *saved) {
  const ContactLog *log = world->log;
  saved->id = LOG_RULES_RECORD;
  memcpy(saved->audience, log->audience, sizeof log->audience);
  memcpy(saved->center_audience, log->center_audience, sizeof log->center_audience);
  saved->count = log->layer_rules.count;
  for (size_t i = 0; i < saved->count; i++) {
    saved->rules[i] = log->layer_rules.items[i];
    rule_retain_for_snapshot(world, saved->rules[i], true);
  }
}

static void log_record_save(RecordTable *table, uint32_t id, void *saved) {
  if (id == LOG_RULES_RECORD) {
    save_rules(world_of_log_records(table), saved);
  } else {
    save_progress(world_of_log_records(table), saved);
  }
}

static void log_record_release(RecordTable *table, const void *saved) {
  World *world = world_of_log_records(table);
  if (*(const uint32_t *)saved == LOG_RULES_RECORD) {
    const SavedRules *rules = saved;
    for (size_t i = 0; i < rules->count; i++) rule_release_for_snapshot(world, rules->rules[i], true);
    return;
  }
  const SavedProgress *progress = saved;
  for (const Event *event = progress->events; event < progress->events + progress->event_count; event++) {
    rule_release_for_snapshot(world, event->rule, false);
    body_let_go(world, event->subject);
    body_let_go(world, event->hit.target.body);
  }
}

static bool prepare_rules(ContactLog *log, const SavedRules *saved) {
  Allocator *memory = &log->world->memory;
  for (int layer = 0; layer < MAX_LAYERS; layer++) {
    size_t count = 0;
    for (size_t i = 0; i < saved->count; i++) count += (saved->rules[i]->subjects.layers & layer_bit(layer)) != 0;
    if (!list_reserve_total(memory, &log->rules[layer].entries, count)) return false;
  }
  return list_reserve_total(memory, &log->layer_rules, saved->count);
}

static bool log_record_prepare(RecordTable *table, uint32_t id, const void *saved) {
  World *world = world_of_log_records(table);
  if (!saved) return true;
  if (!world->log && !log_open(world)) return false;
  if (id == LOG_RULES_RECORD) return prepare_rules(world->log, saved);
  return list_reserve_total(&world->memory, &world->log->events, ((const SavedProgress *)saved)->event_count);
}

static void log_record_cancel(RecordTable *table, uint32_t id, const void *saved) {
  (void)id;
  (void)saved;
  log_close_if_provisional(world_of_log_records(table));
}

static void load_progress(ContactLog *log, const SavedProgress *saved) {
  while (log->next_event < log->events.count) log_pop_event(log);
  log->moves = saved->moves;
  log->rules_added = saved->rules_added;
  log->moves_before_newest_rule = saved->moves_before_newest_rule;
  log->layers_to_wake = saved->layers_to_wake;
  log->next_event = 0;
  log->events.count = saved->event_count;
  for (size_t i = 0; i < saved->event_count; i++) {
    const Event *event = &saved->events[i];
    log->events.items[i] = *event;
    log_hold_rule(log, event->rule);
    body_hold(event->subject);
    body_hold(event->hit.target.body);
  }
}

static void load_rules(ContactLog *log, const SavedRules *saved) {
  log_remove_layer_rules(log);
  memcpy(log->audience, saved->audience, sizeof log->audience);
  memcpy(log->center_audience, saved->center_audience, sizeof log->center_audience);
  for (size_t i = 0; i < saved->count; i++) {
    log_file_layer_rule(log, saved->rules[i]);
    log_enlist_rule(log, saved->rules[i]);
  }
}

// Closing the log changes its other records too. But those that exist are all newer than the snapshot, and so are
// being loaded anyway.
static void log_record_load(RecordTable *table, uint32_t id, const void *saved) {
  ContactLog *log = world_of_log_records(table)->log;
  if (!saved) {
    if (log) log_close(log);
  } else if (id == LOG_RULES_RECORD) {
    load_rules(log, saved);
  } else {
    load_progress(log, saved);
  }
}

// The counters and the audiences only serve to order and to find the rest.
static uint64_t log_record_digest(RecordTable *table, uint32_t id) {
  const World *world = world_of_log_records(table);
  const ContactLog *log = world->log;
  uint64_t hash = 0;
  if (log && id == LOG_RULES_RECORD) {
    for (size_t i = 0; i < log->layer_rules.count; i++) hash = hash_mix_rule(hash, world, log->layer_rules.items[i]);
  } else if (log) {
    for (size_t i = log->next_event; i < log->events.count; i++) {
      const Event *event = &log->events.items[i];
      hash = hash_mix(hash_mix(hash_mix(hash, event->rule->order), event->subject->order), event->type);
      hash = hash_mix_hit(hash, &event->hit);
    }
  }
  return hash;
}

// The tables outlive the log, since a snapshot may bring it back.
void log_open_records(World *world) {
  static const RecordKind kind = {.size = log_record_size,
                                  .save = log_record_save,
                                  .release = log_record_release,
                                  .prepare = log_record_prepare,
                                  .cancel = log_record_cancel,
                                  .load = log_record_load,
                                  .digest = log_record_digest};
  if (!world->log_records.archive) {
    records_open(&world->log_records, &world->archive, &kind, LOG_RECORDS);
    log_open_tracker_records(world);
  }
  record_changed(&world->log_records, LOG_RULES_RECORD);
}
