// Hands out the events of a review one at a time, so that the host may change the world between them.
#include "react/log.h"

static RuleContact *contact_of_event(const ContactLog *log, const Event *event) {
  return &log_find_tracker(log, event->subject)->contacts.items[event->contact];
}

// An earlier handler may have removed or changed what an enter or a stay is about. An exit is always delivered.
static bool event_is_true(const ContactLog *log, const Event *event, DataReader *reader) {
  if (event->type == EVENT_EXIT) return true;
  return contact_of_event(log, event)->event_waits && !event->rule->removed &&
         !(event->subject->flags & BODY_REMOVED) && target_remains(event->hit.target, event->hit.tile) &&
         rule_applies(event->rule, reader, event->subject, event->hit.target.body, event->hit.tile);
}

void log_pop_event(ContactLog *log) {
  const Event *event = &log->events.items[log->next_event++];
  log_let_go_of_rule(log, event->rule);
  body_let_go(log->world, event->subject);
  body_let_go(log->world, event->hit.target.body);
}

const Event *reactions_next_event(World *world, DataReader *reader) {
  ContactLog *log = world->log;
  if (!log) return NULL;
  for (; log->next_event < log->events.count; log_pop_event(log)) {
    if (event_is_true(log, &log->events.items[log->next_event], reader)) return &log->events.items[log->next_event];
  }
  return NULL;
}

void reactions_take_event(World *world) {
  ContactLog *log = world->log;
  ASSERT(log->next_event < log->events.count);
  const Event *event = &log->events.items[log->next_event];
  if (event->type != EVENT_EXIT) {
    RuleContact *contact = contact_of_event(log, event);
    tracker_changed(log, log_find_tracker(log, event->subject));
    contact->entered = true;
    contact->event_waits = false;
  }
  log_pop_event(log);
}
