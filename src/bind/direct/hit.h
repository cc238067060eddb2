// A hit as the answer to a direct call.
#ifndef THUD_BIND_DIRECT_HIT_H
#define THUD_BIND_DIRECT_HIT_H

#include "bind/direct/bridge.h"

// Places among the answer's numbers. HIT_WORLD is the key by which Lua finds the world's anchor.
enum { HIT_NX, HIT_NY, HIT_OVERLAP, HIT_WORLD, HIT_X, HIT_Y, HIT_T };
// Places among its integers. HIT_OTHER tells where that body is in the anchor. HIT_PALETTE and HIT_DATA are places in
// its table of values, but a tile has HIT_DATA and HIT_TILE in its palette. Each is 0 for none. HIT_LAYER counts
// from 1.
enum { HIT_SIDE, HIT_OTHER, HIT_PALETTE, HIT_DATA, HIT_TILE, HIT_COL, HIT_ROW, HIT_LAYER };

// Writes the normal, and all integers but the layer.
PRIVATE void answer_hit(Answer *answer, const Hit *hit);

#endif
