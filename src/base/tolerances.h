// The distances below which two things count as the same. All but TINY are in world units, and derive from FLUSH.
#ifndef THUD_BASE_TOLERANCES_H
#define THUD_BASE_TOLERANCES_H

// Shapes that are closer than this touch, and shapes that penetrate by more than this overlap.
#define FLUSH 1e-6

// The margin of a search or a test that must not miss anything flush. A flush shape may be FLUSH away, and rounding may
// put it a little farther.
#define FLUSH_MARGIN (2 * FLUSH)

// A distance that is certainly more than flush: it lies beyond FLUSH_MARGIN, with room for rounding.
#define PAST_FLUSH (4 * FLUSH)

// A depth that is certainly no overlap. A box shrunk by this still meets all that the whole one overlaps.
#define HALF_FLUSH (FLUSH / 2)

// The most that rounding moves a position, even at MAX_COORDINATE. Lengths that differ by less are equal.
#define ROUNDING_ERROR (FLUSH / 8)

// The same for numbers near 1, such as the parts of a unit vector.
#define TINY 1e-9

// Positions stay within this, where a double is still far finer than FLUSH.
#define MAX_COORDINATE 1e8

#endif
