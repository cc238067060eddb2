// Leaps over ledges, by whole cells. Paths and walkers share this rule, so a walker can follow any path.
#ifndef THUD_NAV_LEAP_H
#define THUD_NAV_LEAP_H

#include "motion/mover.h"

enum { MAX_LEAP = 8 }; // cells

// When a ledge of its direction blocks a straight step: how many such steps take a trial mover just past it.
// 0 when there is no such ledge, the mover does not fit there, or anything else is in the way.
PRIVATE int mover_leap_length(Mover *mover, Vec step);

#endif
