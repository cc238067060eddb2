// A zone may have thousands of contacts, of which a frame changes a few. So a subject with many keeps a list of
// suspects: the bodies whose contacts with it may have changed. Its review then looks at those alone, with a stand-in
// that has only their contacts, and the outcome is spliced into the subject's own.
//
// That gives the same events as a full review, so giving up is always safe, and is what follows anything unusual.
#include "react/log.h"
#include "world/query.h"

// With fewer contacts than this, a full review is about as quick.
enum { MANY_CONTACTS = 32 };

void tracker_suspect(ContactLog *log, Tracker *tracker, const Body *body) {
  if (!tracker->has_suspects) return;
  SuspectList *suspects = &tracker->suspects;
  if (suspects->count > 0 && suspects->items[suspects->count - 1] == body) return;
  bool is_worth_it = body && !(body->flags & BODY_TILES) && suspects->count < tracker->contacts.count / 2;
  Body **place = is_worth_it ? list_add(&log->world->memory, suspects) : NULL;
  if (place) *place = (Body *)body;
  tracker->has_suspects = place != NULL;
}

static void suspect_logged_hits(ContactLog *log, Tracker *tracker) {
  for (size_t i = 0; i < tracker->hits.count; i++)
    tracker_suspect(log, tracker, tracker->hits.items[i].hit.target.body);
}

// A stay is due for every contact in every review. The other two kinds of rule judge their targets together.
static bool rule_needs_all_targets(const Rule *rule) {
  return rule->handles[EVENT_STAY] || rule->group || rule->when == WHEN_CENTER;
}

bool log_matches_need_all_targets(const ContactLog *log) {
  for (const RuleMatch *match = log->matches.items; match != list_end(&log->matches); match++) {
    if (rule_needs_all_targets(match->rule)) return true;
  }
  return false;
}

void tracker_begin_suspects(ContactLog *log, Tracker *tracker, bool read_data) {
  tracker->suspects.count = 0;
  tracker->has_suspects = tracker->contacts.count >= MANY_CONTACTS && !read_data &&
                          !(tracker->body->flags & BODY_BOUNDS) && !log_matches_need_all_targets(log);
  // What a move met may have been left again, and then an exit is due next time.
  if (tracker->has_suspects) suspect_logged_hits(log, tracker);
}

bool log_list_suspects(ContactLog *log, Tracker *tracker) {
  suspect_logged_hits(log, tracker);
  FoundList *sorted = &log->suspects;
  sorted->count = 0;
  bool ok = tracker->has_suspects;
  for (size_t i = 0; ok && i < tracker->suspects.count; i++) {
    Body *body = tracker->suspects.items[i];
    // A suspect is not held, so its record may be vacant by now, or be that of another body.
    if (body->marked || (body->flags & BODY_RELEASED)) continue;
    ok = body->marked = !(body->flags & BODY_TILES) && found_add(log->world, sorted, body);
  }
  for (size_t i = 0; i < sorted->count; i++) sorted->items[i].body->marked = false;
  found_sort(log->world, sorted);
  return ok;
}

static inline bool contact_comes_before(const RuleContact *contact, const Rule *rule, Target target) {
  return contact->rule == rule ? target_before(contact->hit.target, target) : contact->rule->order < rule->order;
}

// The place of the first contact that does not come before that rule and target.
static size_t contact_place(const RuleContactList *contacts, const Rule *rule, Target target) {
  size_t low = 0;
  for (size_t high = contacts->count; low < high;) {
    size_t middle = low + (high - low) / 2;
    if (contact_comes_before(&contacts->items[middle], rule, target)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

bool log_copy_suspect_contacts(ContactLog *log, const Tracker *tracker, RuleContactList *copies) {
  const RuleContactList *contacts = &tracker->contacts;
  Allocator *memory = &log->world->memory;
  copies->count = log->suspect_places.count = 0;
  for (size_t first = 0; first < contacts->count;) {
    const Rule *rule = contacts->items[first].rule;
    for (const Found *suspect = log->suspects.items; suspect != list_end(&log->suspects); suspect++) {
      size_t place = contact_place(contacts, rule, (Target){suspect->body, 0, 0});
      const RuleContact *contact = contacts->items + place;
      if (place == contacts->count || contact->rule != rule || contact->hit.target.body != suspect->body) continue;
      if (!list_reserve(memory, copies, 1) || !list_reserve(memory, &log->suspect_places, 1)) return false;
      copies->items[copies->count++] = *contact;
      log->suspect_places.items[log->suspect_places.count++] = place;
    }
    // This finds where the contacts of all later rules begin.
    first = contact_place(contacts, &(Rule){.order = rule->order + 1}, contacts->items[first].hit.target);
  }
  return true;
}

// Whether the new contacts are with the same rules and targets as those that they replace.
static bool fit_their_places(const ContactLog *log, const RuleContactList *contacts, const RuleContactList *renewed) {
  if (renewed->count != log->suspect_places.count) return false;
  for (size_t i = 0; i < renewed->count; i++) {
    const RuleContact *old = &contacts->items[log->suspect_places.items[i]];
    if (old->rule != renewed->items[i].rule || old->hit.target.body != renewed->items[i].hit.target.body) return false;
  }
  return true;
}

static void remove_suspect_contacts(const ContactLog *log, RuleContactList *contacts) {
  size_t removed = log->suspect_places.count;
  for (size_t i = 0; i < removed; i++) {
    size_t from = log->suspect_places.items[i] + 1;
    size_t end = i + 1 < removed ? log->suspect_places.items[i + 1] : contacts->count;
    memmove(contacts->items + from - (i + 1), contacts->items + from, (end - from) * sizeof(RuleContact));
  }
  contacts->count -= removed;
}

// From the last to the first, so that each old contact moves once.
static void insert_contacts(RuleContactList *contacts, const RuleContactList *added) {
  RuleContactList unmoved = *contacts;
  for (size_t i = added->count; i-- > 0;) {
    const RuleContact *contact = &added->items[i];
    size_t place = contact_place(&unmoved, contact->rule, contact->hit.target);
    memmove(contacts->items + place + i + 1, contacts->items + place, (unmoved.count - place) * sizeof(RuleContact));
    contacts->items[place + i] = *contact;
    unmoved.count = place;
  }
  contacts->count += added->count;
}

void log_splice_contacts(ContactLog *log, Tracker *tracker, const RuleContactList *renewed, size_t first_event) {
  RuleContactList *contacts = &tracker->contacts;
  if (fit_their_places(log, contacts, renewed)) {
    for (size_t i = 0; i < renewed->count; i++) contacts->items[log->suspect_places.items[i]] = renewed->items[i];
  } else {
    remove_suspect_contacts(log, contacts);
    insert_contacts(contacts, renewed);
  }
  for (size_t i = first_event; i < log->events.count; i++) {
    Event *event = &log->events.items[i];
    if (event->type != EVENT_EXIT) event->contact = contact_place(contacts, event->rule, event->hit.target);
  }
}
