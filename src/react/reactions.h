// What the binding uses of react/: rules, and the events that they give. A world has a contact log only while it has
// rules. log.h says how it works.
#ifndef THUD_REACT_REACTIONS_H
#define THUD_REACT_REACTIONS_H

#include "react/rule.h"

// A call of a handler that is due. It holds its rule and both bodies.
typedef struct Event {
  Rule *rule;
  Body *subject;
  size_t contact; // its place among the subject's contacts; an exit has none
  Hit hit;
  uint64_t move; // the number of the move that met the target, or AT_REST
  EventType type;
} Event;

// In place of a move's number: the hit is of shapes that overlap or are flush now.
#define AT_REST UINT64_MAX

// False when out of memory, with nothing changed. The subject must not be a tile map.
PRIVATE bool reactions_add_rule(World *world, Rule *rule);
// The rule's contacts get their exits from the next review. A rule about one body is also removed with that body.
PRIVATE void reactions_remove_rule(World *world, Rule *rule);
// Closes the log if its last rule has gone. Call it after anything that may have let go of a rule.
PRIVATE void reactions_tidy(World *world);

// Turns all that happened since the last review into events, unless some still wait. False when out of memory, which
// leaves the rest for the next review.
PRIVATE bool reactions_review(World *world, DataReader *reader);
// The first event that is still true, or NULL. It stays first until it is taken, so a host that fails loses nothing.
PRIVATE const Event *reactions_next_event(World *world, DataReader *reader);
PRIVATE void reactions_take_event(World *world);

#endif
