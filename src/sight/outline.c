// Traces an envelope as a polygon: closes the slivers of light that rounding leaves at seams, and keeps only the points
// at which the outline turns.
#include "sight/light.h"

// A gap is measured as if it were at least this far away. At the eye itself, any angle would have no width.
#define LEAST_GAP_DEPTH 0.01

// What lies outside a cone is a stretch at the eye.
static const EdgeSpan outside_cone = {0, PSEUDO_TURN, AT_EYE, 0, EYE_EDGE};

// Joins the pieces of each edge. The chords of the rim have one number, but stay apart.
static void list_stretches(Light *light) {
  const Envelope *envelope = &light->envelope;
  OutlineStretch *stretches = light->stretches.items;
  size_t count = 0;
  if (light->view.is_cone) stretches[count++] = (OutlineStretch){envelope->end, 0, &outside_cone, &outside_cone};
  FOR_PIECES(piece, envelope) {
    const EdgeSpan *span = &envelope->spans.items[piece->span];
    bool joins = count > 0 && span->edge != RIM_EDGE && stretches[count - 1].last->edge == span->edge;
    if (!joins) stretches[count++] = (OutlineStretch){piece->from, 0, span, NULL};
    stretches[count - 1].to = piece_end(envelope, piece);
    stretches[count - 1].last = span;
  }
  light->stretches.count = count;
}

// The pseudo-angle from the end of one stretch to the start of a later one.
static double angle_between(const Light *light, const OutlineStretch *before, const OutlineStretch *after) {
  return after->from - before->to + (after <= before && !light->view.is_cone ? PSEUDO_TURN : 0);
}

// The stretch that the outline goes on with. It passes over those that show only through a gap too narrow for a ray,
// such as a seam, but never over `last`.
static const OutlineStretch *next_stretch(const Light *light, const OutlineStretch *stretch,
                                          const OutlineStretch *last) {
  const OutlineStretch *end = list_end(&light->stretches);
  const OutlineStretch *next = stretch + 1 < end ? stretch + 1 : light->stretches.items;
  double nearness = lesser(span_nearness(stretch->last, stretch->to), 1 / LEAST_GAP_DEPTH);
  for (const OutlineStretch *later = next; later != last;) {
    later = later + 1 < end ? later + 1 : light->stretches.items;
    double angle = angle_between(light, stretch, later);
    if (later == stretch || angle > FLUSH_MARGIN * nearness) break;
    if (angle <= FLUSH_MARGIN * span_nearness(later->first, later->from)) next = later;
  }
  return next;
}

// Takes the rounding out of a point that lies on an edge: at one of its ends, or along an axis.
static Vec snap_to_edge(const Light *light, const EdgeSpan *span, Vec point) {
  if (span->edge == RIM_EDGE) return point;
  const ShadowEdge *edge = &light->edges.items[span->edge];
  if (span->edge == EYE_EDGE || vec_within(point, edge->from, ROUNDING_ERROR)) return edge->from;
  if (vec_within(point, edge->to, ROUNDING_ERROR)) return edge->to;
  return vec(edge->from.x == edge->to.x ? edge->from.x : point.x, edge->from.y == edge->to.y ? edge->from.y : point.y);
}

// Whether `b` lies on the way from `a` to `c`.
static bool is_on_the_way(Vec a, Vec b, Vec c) {
  Vec way = vec_sub(c, a);
  double aside = vec_cross(way, vec_sub(b, a));
  return aside * aside <= ROUNDING_ERROR * ROUNDING_ERROR * vec_dot(way, way) &&
         vec_dot(vec_sub(b, a), vec_sub(c, b)) >= 0;
}

// There must be room for it.
static inline void add_outline_point(PointList *outline, Vec point) {
  Vec *points = outline->items;
  if (outline->count > 0 && vec_within(point, points[outline->count - 1], FLUSH_MARGIN)) return;
  if (outline->count > 1 && is_on_the_way(points[outline->count - 2], points[outline->count - 1], point))
    outline->count--;
  points[outline->count++] = point;
}

// Adds the end of one stretch and the start of the next. Those are one point unless a shadow's edge lies between them.
static void add_junction(Light *light, const OutlineStretch *before, const OutlineStretch *after) {
  Vec end = snap_to_edge(light, before->last, light_point_at(light, before->last, before->to));
  if (before->last->edge == RIM_EDGE && after->first == before->last + 1 && after->first->edge == RIM_EDGE) {
    add_outline_point(&light->outline, end);
    return;
  }
  Vec start = snap_to_edge(light, after->first, light_point_at(light, after->first, after->from));
  if (vec_within(start, end, FLUSH_MARGIN) && before->last->edge != EYE_EDGE)
    end = snap_to_edge(light, after->first, end);
  add_outline_point(&light->outline, end);
  add_outline_point(&light->outline, start);
}

// Drops needless points where the outline closes. A cone keeps its first point, the eye.
static void close_outline(PointList *outline, bool is_cone) {
  Vec *points = outline->items;
  if (outline->count > 1 && vec_within(points[0], points[outline->count - 1], FLUSH_MARGIN)) outline->count--;
  if (outline->count > 2 && is_on_the_way(points[outline->count - 2], points[outline->count - 1], points[0]))
    outline->count--;
  if (outline->count > 2 && !is_cone && is_on_the_way(points[outline->count - 1], points[0], points[1]))
    points[0] = points[--outline->count];
  if (outline->count < 3) outline->count = 0;
}

void light_trace_outline(Light *light) {
  Allocator *memory = &light->world->memory;
  size_t most = light->envelope.pieces.count;
  light->stretches.count = 0;
  if (!list_reserve(memory, &light->stretches, most) || !list_reserve(memory, &light->outline, 2 * most)) {
    light->failed = true;
    return;
  }
  list_stretches(light);
  // It begins with a stretch that is no sliver: the outside of a cone, or else the widest.
  const OutlineStretch *first = light->stretches.items;
  for (const OutlineStretch *other = first; !light->view.is_cone && other != list_end(&light->stretches); other++) {
    if (other->to - other->from > first->to - first->from) first = other;
  }
  const OutlineStretch *stretch = first;
  do {
    const OutlineStretch *next = next_stretch(light, stretch, first);
    add_junction(light, stretch, next);
    stretch = next;
  } while (stretch != first);
  close_outline(&light->outline, light->view.is_cone);
}
