// The nearest of many edges in each direction from an eye: their lower envelope.
//
// A direction is given by its pseudo-angle (base/trig.h), and a distance by its nearness, which is 1 / (|x| + |y|).
// Within a quarter of the turn, the nearness of a straight edge is a linear function of the pseudo-angle. So edges are
// compared and crossed as lines on a graph, with no special case for one that is seen end on.
#ifndef THUD_SIGHT_ENVELOPE_H
#define THUD_SIGHT_ENVELOPE_H

#include "base/memory.h"
#include "base/trig.h"

// The turn is cut into this many sectors, so that a direction's piece is found without a long search.
enum { ENVELOPE_SECTORS = 64 };

// The nearness of what is at the eye itself.
#define AT_EYE (1 / TINY)

// The part of an edge that lies in one quarter of the turn.
typedef struct EdgeSpan {
  double from, to;        // pseudo-angles
  double nearness, slope; // at `from`, and its growth with the pseudo-angle
  uint32_t edge;          // the caller's number for it
} EdgeSpan;

// The directions in which one span is the nearest: from its own `from` to that of the next piece.
typedef struct Piece {
  double from;
  uint32_t span, next;
} Piece;

// The pieces are a linked list, clockwise from pseudo-angle 0 to `end`. The first `sectors` items of `pieces` each
// begin a sector, and the item after those marks the end. All zeroes is ready to begin.
typedef struct Envelope {
  LIST(EdgeSpan) spans;
  LIST(Piece) pieces;
  uint32_t sectors;
  double end;
} Envelope;

// Begins with the rim of a circle, as a chord for each sector. Those all have the number `rim_edge`. `end` is above 0.
// The functions that return a bool return false when out of memory.
PRIVATE bool envelope_begin(Envelope *envelope, Allocator *memory, double radius, double end, uint32_t rim_edge);
// Adds an edge that runs clockwise from `a` to `b`, which are relative to the eye. One seen from behind adds nothing.
PRIVATE bool envelope_add_edge(Envelope *envelope, Allocator *memory, Vec a, Vec b, uint32_t edge);
// Blocks, at the eye itself, the directions clockwise from `a` to `b`: at most half a turn.
PRIVATE bool envelope_add_wedge(Envelope *envelope, Allocator *memory, Vec a, Vec b, uint32_t edge);
PRIVATE void envelope_free(Envelope *envelope, Allocator *memory);

static inline double nearness_of(Vec point) { return 1 / (fabs(point.x) + fabs(point.y)); }

static inline double span_nearness(const EdgeSpan *span, double angle) {
  return span->nearness + span->slope * (angle - span->from);
}

// The index of the piece that holds a pseudo-angle, from 0 up to but not including `end`.
static inline uint32_t envelope_find_piece(const Envelope *envelope, double angle) {
  ASSERT(angle >= 0 && angle < envelope->end);
  const Piece *pieces = envelope->pieces.items;
  uint32_t index = (uint32_t)(angle * (ENVELOPE_SECTORS / PSEUDO_TURN));
  while (pieces[pieces[index].next].from <= angle) index = pieces[index].next;
  return index;
}

// NOLINTBEGIN(bugprone-macro-parentheses): it declares `piece`
#define FOR_PIECES(piece, envelope)                                                                                    \
  for (const Piece *piece = (envelope)->pieces.items; piece->from < (envelope)->end;                                   \
       piece = &(envelope)->pieces.items[piece->next])
// NOLINTEND(bugprone-macro-parentheses)

static inline double piece_end(const Envelope *envelope, const Piece *piece) {
  return envelope->pieces.items[piece->next].from;
}

#endif
