// Finds the axes that separate a turning part from another, and how long each lasts. swing.h gives the method.
#include "geometry/swing.h"

#include "base/trig.h"
#include "geometry/difference.h"
#include "geometry/quad.h"

// A swing that only grazes takes about twenty looks. One that needs more is stopped where it is known to be clear.
enum { MAX_LOOKS = 64 };

// An axis that is flush, and gives way within this much travel, has been met. Looking again would find no other.
#define NO_PROGRESS (64 * FLUSH)

// Two segments stop HALF_FLUSH apart, and have gone too deep at this gap, before they can come to lie on one line.
#define LEAST_SEGMENT_GAP (HALF_FLUSH / 2)

// The gaps at which two parts are flush, and too deep.
typedef struct Levels {
  double flush, deep;
} Levels;

static inline bool are_both_segments(const Parting *parting) {
  return part_is_bare_segment(parting->a) && part_is_bare_segment(parting->b);
}

// Segments that came to lie on one line could not tell their sides apart. So they stop short, as in a straight sweep.
static Levels levels_of(const Parting *parting) {
  return are_both_segments(parting) ? (Levels){HALF_FLUSH, LEAST_SEGMENT_GAP} : (Levels){0, -FLUSH};
}

static inline const Part *facing_part(const Parting *parting, bool turns) { return turns ? parting->b : parting->a; }
static inline Vec facing_origin(const Parting *parting, bool turns) { return turns ? parting->center : parting->pivot; }

HOT void keep_axis(Parting *parting, const Axis *axis) {
  // Most partings have one axis.
  if (parting->count == 0) {
    parting->axes[parting->count++] = *axis;
    return;
  }
  int place = parting->count;
  while (place > 0 && parting->axes[place - 1].gap < axis->gap) place--;
  if (place == MAX_AXES) return;
  if (parting->count < MAX_AXES) parting->count++;
  for (int i = parting->count - 1; i > place; i--) parting->axes[i] = parting->axes[i - 1];
  parting->axes[place] = *axis;
}

// Gives up once the gap is known to be less than `least`.
HOT double gap_along(const Part *part, Vec origin, Vec facing, double base, double least) {
  if (part->count == 4) {
    Quad quad = quad_of(part, origin);
    return base + quad_lowest(&quad, facing);
  }
  double gap = INFINITY;
  for (int i = 0; i < part->count && gap >= least; i++) {
    gap = lesser(gap, base + vec_dot(facing, vec_sub(part->points[i], origin)));
  }
  return gap;
}

// The axis out of the subject, if it `turns`, or else out of the other part, with its gap yet to be measured. `outward`
// and `outermost`, the point that lies farthest that way, are in the coordinates of that part.
HOT Axis axis_out_of(const Parting *parting, bool turns, Vec outward, Vec outermost) {
  Vec facing = turns ? vec_rotate(outward, parting->rotation) : vec_rotate_back(outward, parting->rotation);
  double base =
      vec_dot(outward, vec_sub(facing_origin(parting, !turns), outermost)) - parting->a->radius - parting->b->radius;
  return (Axis){turns ? vec_negate(facing) : outward, 0, turns, false, outward, facing, base};
}

HOT Axis measure_axis(const Parting *parting, bool turns, Vec outward, Vec outermost, double least) {
  Axis axis = axis_out_of(parting, turns, outward, outermost);
  axis.gap = gap_along(facing_part(parting, turns), facing_origin(parting, turns), axis.facing, axis.base, least);
  return axis;
}

HOT void try_axis(Parting *parting, bool turns, Vec outward, Vec outermost, double least) {
  Axis axis = measure_axis(parting, turns, outward, outermost, least);
  if (axis.gap >= least) keep_axis(parting, &axis);
}

// Whether a point that is flush with the line of a segment's face lies between the segment's ends.
static bool is_flush_between_ends(const Parting *parting, const Axis *face) {
  const Part *segment = facing_part(parting, !face->turns);
  const Part *other = facing_part(parting, face->turns);
  Vec along = vec_turn(segment->normals[0]);
  Vec seen = face->turns ? vec_rotate(along, parting->rotation) : vec_rotate_back(along, parting->rotation);
  Vec origin = facing_origin(parting, !face->turns);
  for (int i = 0; i < other->count; i++) {
    Vec arm = vec_sub(other->points[i], facing_origin(parting, face->turns));
    double place = vec_dot(seen, arm) + vec_dot(along, origin);
    if (face->base + vec_dot(face->facing, arm) <= FLUSH && place > vec_dot(along, segment->points[0]) + FLUSH &&
        place < vec_dot(along, segment->points[1]) - FLUSH) {
      return true;
    }
  }
  return false;
}

// A segment that points at a joint has a solid on each side of its line, and by its faces alone could slip between
// them. So where only its line is flush with something, and not the segment itself, that gap has to open. Of two
// segments, this is asked only of the subject: they may meet end to end, and turn about that point.
static bool could_thread(const Parting *parting, const Axis *face) {
  return face->gap <= FLUSH && face->gap >= -FLUSH_MARGIN && (face->turns || !part_is_bare_segment(parting->a)) &&
         !is_flush_between_ends(parting, face);
}

// A segment's two faces may both seem to separate it from another that is all but in line. Only the wider one does.
// Its ends count as faces too, since nothing else parts it from one that is in line.
static void try_segment(Parting *parting, bool turns, double least) {
  const Part *part = facing_part(parting, !turns);
  Axis front = measure_axis(parting, turns, part->normals[0], part->points[0], least);
  Axis back = measure_axis(parting, turns, part->normals[1], part->points[1], least);
  Axis *face = back.gap > front.gap ? &back : &front;
  for (int end = 0; end < 2; end++)
    try_axis(parting, turns, vec_negate(vec_turn(part->normals[end])), part->points[end], least);
  if (face->gap < least) return;
  face->must_open = could_thread(parting, face);
  keep_axis(parting, face);
}

HOT void try_faces_with_quad(Parting *parting, bool turns, double least) {
  const Part *part = facing_part(parting, !turns);
  Quad quad = quad_of(facing_part(parting, turns), facing_origin(parting, turns));
  for (int i = 0; i < part->count; i++) {
    Axis axis = axis_out_of(parting, turns, part->normals[i], part->points[i]);
    axis.gap = axis.base + quad_lowest(&quad, axis.facing);
    if (axis.gap >= least) keep_axis(parting, &axis);
  }
}

HOT void try_faces(Parting *parting, bool turns, double least) {
  const Part *part = facing_part(parting, !turns);
  if (part_is_bare_segment(part)) {
    try_segment(parting, turns, least);
  } else if (part->count > 1 && facing_part(parting, turns)->count == 4) {
    try_faces_with_quad(parting, turns, least);
  } else if (part->count > 1) {
    for (int i = 0; i < part->count; i++) try_axis(parting, turns, part->normals[i], part->points[i], least);
  }
}

// The usual case is a subject that has yet to turn, beside a tile. Then boxes rule out most faces at a glance: those of
// the tile that the subject's box reaches past, and those of the subject that the tile's box reaches behind.
static void try_faces_with_rect(Parting *parting, double least) {
  const Part *a = parting->a;
  const Part *b = parting->b;
  Vec offset = vec_sub(parting->center, parting->pivot);
  Box own = box_shift(a->box, offset);
  double gaps[4] = {b->box.min.y - own.max.y, own.min.x - b->box.max.x, own.min.y - b->box.max.y,
                    b->box.min.x - own.max.x};
  for (int i = 0; i < 4; i++) {
    if (gaps[i] >= least - FLUSH) try_axis(parting, false, b->normals[i], b->points[i], least);
  }
  Vec middle = vec_sub(box_center(b->box), offset);
  Vec half = vec_scale(box_size(b->box), 0.5);
  for (int i = 0; i < a->count; i++) {
    Vec normal = a->normals[i];
    double gap = vec_dot(normal, vec_sub(middle, a->points[i])) - vec_dot(vec(fabs(normal.x), fabs(normal.y)), half);
    if (gap >= least - FLUSH) try_axis(parting, true, normal, a->points[i], least);
  }
}

// Round parts may be apart only along the line between their nearest points. Which lasts longer, that line or one
// that turns with the subject, depends on which of the points is nearer the pivot, so both are tried.
static void try_nearest_points(Parting *parting, double least) {
  const Part *a = parting->a;
  const Part *b = parting->b;
  Vec nearest = vec(INFINITY, 0);
  for (int i = 0; i < a->count; i++) {
    Vec point = vec_add(parting->center, vec_rotate(vec_sub(a->points[i], parting->pivot), parting->rotation));
    for (int j = 0; j < b->count; j++) {
      Vec apart = vec_sub(point, b->points[j]);
      if (vec_dot(apart, apart) < vec_dot(nearest, nearest)) nearest = apart;
    }
  }
  Vec normal = vec_length(nearest) > 0 ? vec_unit(nearest) : vec(-1, 0);
  try_axis(parting, false, normal, part_outermost_point(b, normal), least);
  Vec outward = vec_rotate_back(vec_negate(normal), parting->rotation);
  try_axis(parting, true, outward, part_outermost_point(a, outward), least);
}

// Segments that are all but flat against each other may seem, within the tolerance, to be apart on both sides. The side
// with the wider gap is the one that they are on.
static void drop_far_side(Parting *parting) {
  const Axis *widest = parting->axes;
  int kept = 1;
  for (int i = 1; i < parting->count; i++) {
    const Axis *axis = &parting->axes[i];
    if (axis->gap >= 0 || vec_dot(axis->normal, widest->normal) > -0.5) parting->axes[kept++] = *axis;
  }
  parting->count = kept;
}

static void find_axes_from(Parting *parting, double least) {
  parting->count = 0;
  if (parting->b->is_rect && parting->a->count > 2 && vec_equal(parting->rotation, vec(1, 0))) {
    try_faces_with_rect(parting, least);
  } else {
    try_faces(parting, false, least);
    try_faces(parting, true, least);
  }
  if (parting->a->radius + parting->b->radius > 0) try_nearest_points(parting, least);
  if (parting->count > 1 && are_both_segments(parting)) drop_far_side(parting);
}

// With no axes yet.
static inline void place_parting(Parting *parting, const Part *a, const Part *b, Vec offset, Vec pivot, Vec rotation) {
  parting->a = a;
  parting->b = b;
  parting->pivot = pivot;
  parting->center = vec_add(offset, pivot);
  parting->rotation = rotation;
  parting->count = 0;
}

void parting_init(Parting *parting, const Part *a, const Part *b, Vec offset, const Swing *swing) {
  place_parting(parting, a, b, offset, swing->pivot, swing->start);
  find_axes_from(parting, -FLUSH);
  parting->overlaps = parting->count == 0;
  if (!parting->overlaps) return;
  find_axes_from(parting, -INFINITY);
  parting->count = 1;
}

// A gap that changes at `rate` now, and whose rate falls by no more than `bend`, all in shares of the swing.
typedef struct Closing {
  double gap, rate, bend;
} Closing;

static inline bool is_opening(Closing closing) {
  return closing.rate > TINY || (closing.rate >= -TINY && closing.bend < 0);
}

// The share for which it surely stays above a level. Rounding is let past the level, so that it stops nothing.
static inline double time_above(Closing closing, double level) {
  double room = greater(closing.gap - level, TINY);
  double square = closing.rate * closing.rate + 2 * closing.bend * room;
  if (closing.rate >= 0) return closing.bend > 0 ? (closing.rate + sqrt(square)) / closing.bend : INFINITY;
  return square < 0 ? INFINITY : 2 * room / (sqrt(square) - closing.rate);
}

// How long an axis lasts, and the point that ends that.
typedef struct AxisSpan {
  double lasts;
  Closing closing;
} AxisSpan;

static inline double vec_extent(Vec a) { return fabs(a.x) + fabs(a.y); }

// `rest` is the share of the swing that is left, and the most that is returned.
HOT AxisSpan axis_span(const Parting *parting, const Axis *axis, const Swing *swing, double deep, double rest) {
  const Part *part = facing_part(parting, axis->turns);
  Vec origin = facing_origin(parting, axis->turns);
  double spin = axis->turns ? -swing->angle : swing->angle;
  double drift = vec_dot(axis->normal, swing->shift);
  // No point strays from where it is by more than this, for each unit of its distance from the pivot.
  double stray = lesser(fabs(spin) * rest, 2);
  double shift_bend = axis->turns ? fabs(spin) * vec_extent(swing->shift) * (2 + fabs(spin)) : 0;
  AxisSpan span = {rest, {0, 0, 0}};
  for (int i = 0; i < part->count; i++) {
    Vec arm = vec_sub(part->points[i], origin);
    double height = vec_dot(axis->facing, arm);
    Closing closing = {axis->base + height, drift + spin * vec_cross(arm, axis->facing),
                       spin * spin * (height + vec_extent(arm) * stray) + shift_bend};
    if (axis->must_open && closing.gap <= FLUSH && !is_opening(closing)) return (AxisSpan){0, closing};
    if (closing.gap + span.lasts * (closing.rate - span.lasts * greater(closing.bend, 0) / 2) > greater(deep, 0) &&
        closing.gap >= deep) {
      continue;
    }
    double lasts = time_above(closing, deep);
    if (lasts < span.lasts) span = (AxisSpan){lasts, closing};
  }
  return span;
}

static const Axis *longest_axis(const Parting *parting, const Swing *swing, double deep, double rest, AxisSpan *span) {
  const Axis *longest = parting->axes;
  *span = (AxisSpan){-1, {0, 0, 0}};
  for (int i = 0; i < parting->count && span->lasts < rest; i++) {
    AxisSpan other = axis_span(parting, &parting->axes[i], swing, deep, rest);
    if (other.lasts <= span->lasts) continue;
    *span = other;
    longest = &parting->axes[i];
  }
  return longest;
}

// At least as far as any point of the subject travels in the whole swing.
static double swing_travel(const Swing *swing, const Part *a) {
  Vec corner = vec_greater(vec_sub(a->box.max, swing->pivot), vec_sub(swing->pivot, a->box.min));
  return vec_extent(corner) * fabs(swing->angle) + vec_extent(swing->shift);
}

bool parting_swing(const Parting *start, const Swing *swing, double *t, Axis *met) {
  double travel = swing_travel(swing, start->a);
  if (start->axes[0].gap > travel + FLUSH) return false;
  Levels levels = levels_of(start);
  const Parting *now = start;
  Parting later;
  double share = 0;
  double flush = 0;
  for (int looks = 0; looks < MAX_LOOKS && now->count > 0; looks++) {
    AxisSpan span;
    const Axis *axis = longest_axis(now, swing, levels.deep, 1 - share, &span);
    if (span.lasts >= 1 - share) return false;
    *met = *axis;
    Closing closing = span.closing;
    if (closing.gap > levels.flush || closing.rate >= 0) {
      flush = share + lesser(time_above(closing, levels.flush), span.lasts);
    } else {
      // It is past flush, by so little that going back at its present rate is exact.
      flush = greater(flush, share + (levels.flush - closing.gap) / closing.rate);
    }
    if (closing.gap <= FLUSH && span.lasts * travel <= NO_PROGRESS) break;
    share += span.lasts;
    if (now == start) later = *start;
    now = &later;
    later.center = vec_along(start->center, swing->shift, share);
    later.rotation = swing_rotation(swing, share);
    find_axes_from(&later, -FLUSH - ROUNDING_ERROR);
  }
  *t = flush;
  return true;
}

bool parts_swing(const Part *a, const Part *b, Vec offset, const Swing *swing, Impact *impact) {
  Parting start;
  parting_init(&start, a, b, offset, swing);
  Axis met = start.axes[0];
  double t = 0;
  if (!start.overlaps && !parting_swing(&start, swing, &t, &met)) return false;
  *impact = (Impact){t, met.normal, met.normal, start.overlaps ? IMPACT_INSIDE : IMPACT_FACE};
  return true;
}

Separation swing_separation(const Part *a, const Part *b, Vec offset, const Swing *swing, double t, const Axis *axis) {
  Parting parting;
  place_parting(&parting, a, b, vec_along(offset, swing->shift, t), swing->pivot, swing_rotation(swing, t));
  Vec outermost = part_outermost_point(axis->turns ? a : b, axis->outward);
  Axis then = measure_axis(&parting, axis->turns, axis->outward, outermost, -INFINITY);
  return (Separation){then.gap, then.normal, false};
}

Clearance axis_clearance(const Parting *parting, const Axis *axis, Vec turn) {
  const Part *part = facing_part(parting, axis->turns);
  Vec origin = facing_origin(parting, axis->turns);
  Vec facing = axis->turns ? vec_rotate(axis->facing, turn) : vec_rotate_back(axis->facing, turn);
  Levels levels = levels_of(parting);
  double harmless = (levels.flush + levels.deep) / 2;
  Clearance clearance = {axis->turns ? vec_negate(facing) : axis->normal, -INFINITY, -INFINITY};
  for (int i = 0; i < part->count; i++) {
    Vec arm = vec_sub(part->points[i], origin);
    double height = vec_dot(facing, arm);
    if (vec_cross(arm, axis->facing) * vec_cross(arm, facing) < 0 && height < 0) height = -vec_length(arm);
    // A point that is already deeper than is harmless may stay so.
    double least = lesser(harmless, axis->base + vec_dot(axis->facing, arm) - TINY);
    clearance.wanted = greater(clearance.wanted, levels.flush - axis->base - height);
    clearance.needed = greater(clearance.needed, least - axis->base - height);
  }
  if (axis->must_open) clearance.needed = clearance.wanted += FLUSH_MARGIN;
  return clearance;
}

Vec swing_rotation(const Swing *swing, double t) {
  return t == 0 ? swing->start : vec_rotate(swing->start, direction_of_angle(swing->angle * t));
}

Vec swing_point(const Swing *swing, Vec point, double t) {
  Vec pivot = vec_along(swing->pivot, swing->shift, t);
  return vec_add(pivot, vec_rotate(vec_sub(point, swing->pivot), swing_rotation(swing, t)));
}

Box swing_box(const Swing *swing, Box box) {
  Vec center = vec_sub(box_center(box), swing->pivot);
  Vec half = vec_scale(box_size(box), 0.5);
  Vec start = vec(fabs(swing->start.x), fabs(swing->start.y));
  Vec reach = vec(vec_dot(start, half), start.y * half.x + start.x * half.y);
  Vec turned = vec_add(swing->pivot, vec_rotate(center, swing->start));
  double travel = (vec_length(center) + vec_length(half)) * lesser(fabs(swing->angle), 2);
  return box_sweep(box_grow((Box){vec_sub(turned, reach), vec_add(turned, reach)}, travel), swing->shift);
}

Box swing_box_back(const Swing *swing, Box box) {
  Swing back = {swing->pivot, {swing->start.x, -swing->start.y}, -swing->angle, {0, 0}};
  return swing_box(&back, box_sweep(box, vec_negate(swing->shift)));
}

Vec swing_contact_point(const Part *a, const Part *b, Vec offset, const Swing *swing, double t, Vec normal) {
  Vec position = vec_add(offset, swing_point(swing, vec(0, 0), t));
  return parts_turned_contact_point(a, swing_rotation(swing, t), b, position, normal);
}
