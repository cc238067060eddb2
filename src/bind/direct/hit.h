// A hit as the answer to a direct call.
#ifndef THUD_BIND_DIRECT_HIT_H
#define THUD_BIND_DIRECT_HIT_H

#include "bind/direct/bridge.h"

// Places among the answer's numbers. HIT_WORLD is the key by which Lua finds the world's anchor.
enum { HIT_NX, HIT_NY, HIT_OVERLAP, HIT_WORLD, HIT_X, HIT_Y, HIT_T };
// Places among its integers. HIT_OTHER tells where that body is in the anchor. HIT_PALETTE and HIT_DATA are places in
// the anchor's table of values, but a tile has its data in its palette.
enum { HIT_SUMMARY, HIT_OTHER, HIT_PALETTE, HIT_DATA, HIT_COL, HIT_ROW };

// Each fetch is a call, so a hit's small values share one integer, its summary. From the lowest bit up it has the Side,
// two flags that tell Lua whether to fetch the normal and the data, the layer counted from 1, and the place of a
// tile's id in its palette, or 0 for a body.
enum { SUMMARY_SLANTED = 4, SUMMARY_HAS_DATA = 8, SUMMARY_LAYER_SHIFT = 4, SUMMARY_TILE_SHIFT = 12 };

// Writes the normal and the integers.
PRIVATE void answer_hit(Answer *answer, const Hit *hit);

#endif
