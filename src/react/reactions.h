// Rules, and the events that they give. A world has a contact log only while it has rules.
#ifndef THUD_REACT_REACTIONS_H
#define THUD_REACT_REACTIONS_H

#include "react/rule.h"

typedef struct Touch Touch;

// It holds its rule and both bodies.
typedef struct Event {
  Rule *rule;
  Body *subject;
  Touch *touch; // NULL for an exit
  Hit hit;
  uint64_t move; // the number of the move that met the target, or AT_REST
  EventType type;
} Event;

// The hit is of shapes that overlap or are flush now.
#define AT_REST UINT64_MAX

// False when out of memory, with nothing changed. The subject is no tile map.
PRIVATE bool reactions_add_rule(World *world, Rule *rule);
// Its exits are still to come. A rule about one body is removed with that body.
PRIVATE void reactions_remove_rule(World *world, Rule *rule);
// A removed rule that nothing needs any more, or NULL.
PRIVATE Rule *reactions_take_released(World *world);

// Turns all that happened since the last review into events, unless some still wait. False when out of memory, which
// leaves the rest for the next review.
PRIVATE bool reactions_review(World *world, Matcher *matcher);
// The first event that is still true, or NULL. It stays first until it is taken, so a host that fails loses nothing.
PRIVATE const Event *reactions_next_event(World *world, Matcher *matcher);
PRIVATE void reactions_take_event(World *world);
// Whether an event has been taken, and the host has not yet come back to find no more.
PRIVATE bool reactions_delivering(const World *world);

#endif
