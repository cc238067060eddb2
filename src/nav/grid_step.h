// A body's step from cell to cell, which happens whole or not at all. `step` is to the next cell.
#ifndef THUD_NAV_GRID_STEP_H
#define THUD_NAV_GRID_STEP_H

#include "world/hit.h"

// How many cells the body would go, 0 when blocked. Leaves what it would bump, push or leap in the world's `hits`, and
// all the bodies that it would push in the world's `found`.
PRIVATE Status grid_step_look(Body *body, Vec step, int *cells);

// Each of these two counts as the body's last move, and gives it its hits.
PRIVATE Status grid_step_take(Body *body, Vec step);
// The body stays. It bumps what is in the way or, failing that, `occupant`, which may be NULL. `hit` is the first.
PRIVATE Status grid_step_bump(Body *body, Vec step, Body *occupant, Hit *hit);

#endif
