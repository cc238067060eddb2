// Checks all that a world takes for granted. Only debug builds have it; the specs and the fuzzers call it, and so
// does the end of every world.
#ifndef THUD_WORLD_VALIDATE_H
#define THUD_WORLD_VALIDATE_H

#include "world/world.h"

#ifdef THUD_DEBUG

// Asserts, and changes nothing that a game could see. It does nothing during a move, or when out of memory.
PRIVATE void world_validate(World *world);

// An extension's `validate` calls this once for each hold that it has on a body.
PRIVATE void audit_hold(Audit *audit, const Body *body);

#endif
#endif
