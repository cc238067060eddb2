// Adds edges to an envelope one at a time. Each takes over the directions in which it is nearer than what is there.
#include "sight/envelope.h"

// Nearnesses that differ by less than this share are equal but for rounding, as where two edges share a corner.
#define SAME_NEARNESS 1e-13

static double sector_start(uint32_t sector) { return sector * (PSEUDO_TURN / ENVELOPE_SECTORS); }

static EdgeSpan span_between(double from, double to, double nearness_from, double nearness_to, uint32_t edge) {
  return (EdgeSpan){from, to, nearness_from, (nearness_to - nearness_from) / (to - from), edge};
}

// A direction of pseudo_angle_direction has a nearness of 1.
static double rim_nearness(double angle, double radius) { return vec_length(pseudo_angle_direction(angle)) / radius; }

bool envelope_begin(Envelope *envelope, Allocator *memory, double radius, double end, uint32_t rim_edge) {
  ASSERT(end > 0 && end <= PSEUDO_TURN);
  envelope->spans.count = envelope->pieces.count = 0;
  if (!list_reserve(memory, &envelope->spans, ENVELOPE_SECTORS) ||
      !list_reserve(memory, &envelope->pieces, ENVELOPE_SECTORS + 1)) {
    return false;
  }
  uint32_t sector = 0;
  for (double nearness = rim_nearness(0, radius); sector_start(sector) < end; sector++) {
    double to = lesser(sector_start(sector + 1), end);
    double next_nearness = rim_nearness(to, radius);
    envelope->spans.items[sector] = span_between(sector_start(sector), to, nearness, next_nearness, rim_edge);
    envelope->pieces.items[sector] = (Piece){sector_start(sector), sector, sector + 1};
    nearness = next_nearness;
  }
  envelope->pieces.items[sector] = (Piece){end, 0, 0};
  envelope->sectors = sector;
  envelope->end = end;
  envelope->spans.count = sector;
  envelope->pieces.count = sector + 1;
  return true;
}

// How much nearer a span is than an old one in some direction; 0 if they are as near.
static inline double span_lead(const EdgeSpan *span, const EdgeSpan *old, double angle) {
  double nearness = span_nearness(span, angle);
  double lead = nearness - span_nearness(old, angle);
  return fabs(lead) > nearness * SAME_NEARNESS ? lead : 0;
}

// Cuts a piece in two, and returns the second. There must be room for it.
static uint32_t split_piece(Envelope *envelope, uint32_t index, double angle) {
  Piece *piece = &envelope->pieces.items[index];
  uint32_t added = (uint32_t)envelope->pieces.count++;
  envelope->pieces.items[added] = (Piece){angle, piece->span, piece->next};
  piece->next = added;
  return added;
}

// Gives the directions from `from` to `to` within a piece to a span, and returns the piece that has them now.
// `previous` is the piece that the same span took last, if any, which grows if the two adjoin within a sector.
static uint32_t take_directions(Envelope *envelope, uint32_t index, double from, double to, uint32_t span,
                                uint32_t previous) {
  Piece *pieces = envelope->pieces.items;
  if (from > pieces[index].from) index = split_piece(envelope, index, from);
  if (to < piece_end(envelope, &pieces[index])) split_piece(envelope, index, to);
  if (index > envelope->sectors && pieces[previous].next == index && pieces[previous].span == span) {
    pieces[previous].next = pieces[index].next;
    return previous;
  }
  pieces[index].span = span;
  return index;
}

static bool add_span(Envelope *envelope, Allocator *memory, EdgeSpan span) {
  if (span.from >= envelope->end) return true;
  double end = lesser(span.to, envelope->end);
  uint32_t number = (uint32_t)envelope->spans.count;
  uint32_t taken = envelope->sectors;
  for (uint32_t index = envelope_find_piece(envelope, span.from); envelope->pieces.items[index].from < end;) {
    const Piece piece = envelope->pieces.items[index];
    const EdgeSpan *old = &envelope->spans.items[piece.span];
    double from = greater(piece.from, span.from);
    double to = lesser(piece_end(envelope, &piece), end);
    double lead_from = span_lead(&span, old, from);
    double lead_to = span_lead(&span, old, to);
    if (lead_from < 0 && lead_to > 0) from += (to - from) * lead_from / (lead_from - lead_to);
    if (lead_from > 0 && lead_to < 0) to -= (to - from) * lead_to / (lead_to - lead_from);
    if (greater(lead_from, lead_to) > 0 && from < to) {
      if (!list_reserve(memory, &envelope->pieces, 2) || !list_reserve(memory, &envelope->spans, 1)) return false;
      if (envelope->spans.count == number) envelope->spans.items[envelope->spans.count++] = span;
      taken = take_directions(envelope, index, from, to, number, taken);
    }
    index = piece.next;
  }
  return true;
}

// The nearness at which an edge crosses an axis, given by its pseudo-angle. Its ends lie on either side of that.
static double nearness_on_axis(Vec a, Vec b, double axis) {
  Vec direction = pseudo_angle_direction(axis);
  double before = fabs(vec_cross(a, direction));
  double after = fabs(vec_cross(direction, b));
  return 1 / greater((vec_dot(a, direction) * after + vec_dot(b, direction) * before) / (before + after), TINY);
}

// Adds a span for each quarter of the turn between two directions.
static inline bool add_quarters(Envelope *envelope, Allocator *memory, Vec a, Vec b, uint32_t edge, bool at_eye) {
  double from = pseudo_angle(a);
  double to = pseudo_angle(b);
  // An edge takes up less than half the turn. One that seems to take nearly all is seen end on, or from behind.
  double width = to >= from ? to - from : to - from + PSEUDO_TURN;
  if (width == 0 || width > 0.75 * PSEUDO_TURN) return true;
  if (to == 0) to = PSEUDO_TURN;
  for (double nearness = at_eye ? AT_EYE : nearness_of(a);;) {
    if (from == PSEUDO_TURN) from = 0;
    double axis = (int)from + 1;
    bool is_last = to > from && to <= axis;
    double next = at_eye ? AT_EYE : is_last ? nearness_of(b) : nearness_on_axis(a, b, axis);
    if (!add_span(envelope, memory, span_between(from, is_last ? to : axis, nearness, next, edge))) return false;
    if (is_last) return true;
    from = axis;
    nearness = next;
  }
}

bool envelope_add_edge(Envelope *envelope, Allocator *memory, Vec a, Vec b, uint32_t edge) {
  return add_quarters(envelope, memory, a, b, edge, false);
}

bool envelope_add_wedge(Envelope *envelope, Allocator *memory, Vec a, Vec b, uint32_t edge) {
  return add_quarters(envelope, memory, a, b, edge, true);
}

void envelope_free(Envelope *envelope, Allocator *memory) {
  list_free(memory, &envelope->spans);
  list_free(memory, &envelope->pieces);
}
