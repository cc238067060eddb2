// A body's step from cell to cell, which happens whole or not at all. `step` is to the next cell.
#ifndef THUD_NAV_STRIDE_H
#define THUD_NAV_STRIDE_H

#include "world/hit.h"

// How many cells the body would go, 0 when blocked. Leaves what it would bump, push or jump in the world's `hits`, and
// all the bodies that it would push in the world's `found`.
PRIVATE Status stride_look(Body *body, Vec step, int *cells);

// Both count as the body's move, hits and all.
PRIVATE Status stride_take(Body *body, Vec step);
// The body stays. It bumps what is in the way or, failing that, `holder`, which may be NULL. `hit` is the first.
PRIVATE Status stride_bump(Body *body, Vec step, Body *holder, Hit *hit);

#endif
