// Checks what the contact log takes for granted. Only debug builds have it.
#include "react/log.h"
#include "world/validate.h"

#ifdef THUD_DEBUG

typedef struct LogCheck {
  const ContactLog *log;
  Audit *audit;
  // Rules cannot be listed once they are removed, so their holds are checked by a sum. Each hold adds 1 / `holds` of
  // its rule, which makes 1 for every rule whose count is right.
  double rules_held;
} LogCheck;

static void check_rule_hold(LogCheck *check, const Rule *rule) {
  ASSERT(rule->holds > 0 && rule->order <= check->log->rules_added);
  check->rules_held += 1.0 / (double)rule->holds;
}

// `subject` is the body whose own set it is, or NULL for that of a layer. `layer` is the subjects' bit in `audience`.
static void check_rule_set(LogCheck *check, const RuleSet *set, const Body *subject, uint64_t layer) {
  uint64_t targets = 0;
  for (size_t i = 0; i < set->entries.count; i++) {
    const RuleEntry *entry = &set->entries.items[i];
    const Rule *rule = entry->rule;
    ASSERT(!rule->removed && rule->subject == subject);
    ASSERT(i == 0 || entry[-1].key < entry->key || (entry[-1].key == entry->key && entry[-1].digest <= entry->digest));
    targets |= rule->targets.layers;
    if (subject) check_rule_hold(check, rule);
  }
  ASSERT(set->interest.any == targets);
  for (int target = 0; target < MAX_LAYERS; target++)
    ASSERT(!(targets & layer_bit(target)) || (check->log->audience[target] & layer));
}

static void check_tracker(LogCheck *check, const Tracker *tracker) {
  ASSERT(log_find_tracker(check->log, tracker->body) == tracker);
  audit_hold(check->audit, tracker->body);
  bool has_news = tracker->changed_layers || tracker->surroundings_changed || tracker->hits.count > 0;
  ASSERT(tracker->awake_link ? *tracker->awake_link == tracker : !has_news);
  if (tracker->rules) check_rule_set(check, tracker->rules, tracker->body, tracker->audience_layer);

  for (size_t i = 0; i < tracker->hits.count; i++) {
    const LoggedHit *logged = &tracker->hits.items[i];
    ASSERT(logged->move > 0 && logged->move <= check->log->moves);
    audit_hold(check->audit, logged->hit.target.body);
    if (logged->across_joint) audit_hold(check->audit, logged->across_joint);
  }
  for (size_t i = 0; i < tracker->contacts.count; i++) {
    const RuleContact *contact = &tracker->contacts.items[i];
    ASSERT(i == 0 || contact[-1].rule->order < contact->rule->order ||
           (contact[-1].rule == contact->rule && !contact->rule->group &&
            target_before(contact[-1].hit.target, contact->hit.target)));
    check_rule_hold(check, contact->rule);
    audit_hold(check->audit, contact->hit.target.body);
  }
}

static void check_event(LogCheck *check, const Event *event) {
  check_rule_hold(check, event->rule);
  audit_hold(check->audit, event->subject);
  audit_hold(check->audit, event->hit.target.body);
  ASSERT(event->rule->handles[event->type]);
  if (event->type == EVENT_EXIT) return;
  const RuleContactList *contacts = &log_find_tracker(check->log, event->subject)->contacts;
  ASSERT(event->contact < contacts->count && contacts->items[event->contact].rule == event->rule);
}

void log_validate(WorldExtension *extension, Audit *audit) {
  const ContactLog *log = CONTAINER(ContactLog, extension, extension);
  LogCheck check = {log, audit, 0};
  for (size_t i = 0; i < log->layer_rules.count; i++) check_rule_hold(&check, log->layer_rules.items[i]);
  for (int layer = 0; layer < MAX_LAYERS; layer++) check_rule_set(&check, &log->rules[layer], NULL, layer_bit(layer));

  size_t awake = 0;
  for (size_t i = 0; i < log->trackers.count; i++) {
    if (!log->trackers.items[i]) continue;
    check_tracker(&check, log->trackers.items[i]);
    awake += log->trackers.items[i]->awake_link != NULL;
  }
  for (const Tracker *tracker = log->awake; tracker; tracker = tracker->next_awake) awake--;
  ASSERT(awake == 0);

  ASSERT(log->next_event <= log->events.count);
  for (size_t i = log->next_event; i < log->events.count; i++) check_event(&check, &log->events.items[i]);

  ASSERT(fabs((double)log->rule_count - check.rules_held) < TINY);
}

#endif
