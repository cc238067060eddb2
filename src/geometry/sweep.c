// A sweep of two parts is a ray against their Minkowski difference. That has round corners if either part has a radius,
// and sharp ones otherwise.
#include "geometry/sweep.h"

#include "geometry/difference.h"
#include "geometry/quad.h"
#include "geometry/separation.h"

static Impact impact_on(ImpactKind kind, double t, Vec normal) { return (Impact){t, normal, normal, kind}; }

// Lowers `first` to where the line enters a circle, if that is sooner. It measures from the closest approach, which
// keeps its precision however far away the line starts.
static void enter_circle(Vec from_center, Vec direction, double length, double radius, Impact *first) {
  double beside = vec_cross(direction, from_center);
  if (fabs(beside) >= radius) return;
  double half_chord = sqrt((radius - beside) * (radius + beside));
  double t = (-vec_dot(from_center, direction) - half_chord) / length;
  if (t >= first->t) return;
  Vec outward = vec_along(vec_scale(vec_turn(direction), beside), direction, -half_chord);
  *first = impact_on(IMPACT_CURVE, t, vec_divide(outward, radius));
}

// Where the line enters the difference, grown by `radius`: through a face, or else through the circle at a corner.
static Impact rounded_entry(const Part *a, const Part *b, Vec offset, Vec motion, double radius) {
  for (Difference edge = difference_of(a, b); difference_next(&edge);) {
    double speed = -vec_dot(edge.normal, motion);
    if (speed <= 0) continue;
    double t = (difference_height(&edge, offset) - radius) / speed;
    if (difference_inset(&edge, vec_along(offset, motion, t)) >= -FLUSH) return impact_on(IMPACT_FACE, t, edge.normal);
  }
  Impact first = impact_on(IMPACT_NONE, INFINITY, vec(0, 0));
  double length = vec_length(motion);
  Vec direction = vec_divide(motion, length);
  Difference edge = difference_of(a, b);
  do {
    enter_circle(vec_sub(offset, edge.to), direction, length, radius, &first);
  } while (difference_next(&edge));
  return first;
}

static void rounded_sweep(const Part *a, const Part *b, Vec offset, Vec motion, Impact *impact) {
  Separation start = parts_separation(a, b, offset);
  if (start.distance < -FLUSH) {
    impact->kind = IMPACT_INSIDE;
    return;
  }
  // The difference lies wholly behind the tangent at its nearest point, so a motion that stays in front of that misses.
  if (start.distance + vec_dot(start.normal, motion) >= -FLUSH) return;
  double radius = a->radius + b->radius;
  if (rounded_entry(a, b, offset, motion, radius - FLUSH).t >= 1) return;
  if (start.distance <= 0) {
    *impact = impact_on(start.on_face ? IMPACT_FACE : IMPACT_CURVE, 0, start.normal);
  } else {
    *impact = rounded_entry(a, b, offset, motion, radius);
    impact->t = greater(impact->t, 0);
  }
}

// Adds a face that the impact lies on. Of three or more, it keeps the two whose normals are farthest apart.
static void offer_face(Impact *impact, Vec normal) {
  if (impact->kind == IMPACT_NONE) {
    *impact = impact_on(IMPACT_FACE, impact->t, normal);
    return;
  }
  double spread = vec_dot(impact->normal, impact->second_normal);
  double to_first = vec_dot(normal, impact->normal);
  double to_second = vec_dot(normal, impact->second_normal);
  if (lesser(to_first, to_second) >= spread) return;
  Vec kept = to_first < to_second ? impact->normal : impact->second_normal;
  if (vec_alike(kept, normal)) return;
  bool leads = normal_preferred(normal, kept);
  *impact = (Impact){impact->t, leads ? normal : kept, leads ? kept : normal, IMPACT_CORNER};
}

// A face that the subject starts outside of. As a rule there are few, and keeping them spares a second walk.
typedef struct OuterFace {
  Vec normal;
  double gap;
} OuterFace;

enum { FEW_FACES = 4 };

static inline void offer_if_flush(Impact *impact, OuterFace face, Vec motion) {
  if (face.gap + vec_dot(face.normal, motion) * impact->t >= -FLUSH) offer_face(impact, face.normal);
}

// A motion that is clipped by the faces of the difference. It is deeper than FLUSH from `enters` to `leaves`, and is
// first flush at `flush`.
typedef struct Clip {
  double flush, enters, leaves;
  int outside_count;
  OuterFace *outside; // the first FEW_FACES of those
} Clip;

// False when the whole motion stays outside the face.
HOT bool clip_by_face(Clip *clip, Vec normal, double gap, double speed) {
  bool ends_outside = gap - speed >= -FLUSH;
  if (gap >= -FLUSH) {
    if (ends_outside) return false;
    if (clip->outside_count < FEW_FACES) clip->outside[clip->outside_count] = (OuterFace){normal, gap};
    clip->outside_count++;
    clip->enters = greater(clip->enters, (gap + FLUSH) / speed);
    clip->flush = greater(gap / speed, clip->flush);
  } else if (ends_outside) {
    clip->leaves = lesser(clip->leaves, (gap + FLUSH) / speed);
  }
  return true;
}

HOT bool clip_by_difference(Clip *clip, const Part *a, const Part *b, Vec offset, Vec motion) {
  double radius = a->radius + b->radius;
  for (Difference edge = difference_of(a, b); difference_next(&edge);) {
    if (!clip_by_face(clip, edge.normal, difference_height(&edge, offset) - radius, -vec_dot(edge.normal, motion)))
      return false;
  }
  return true;
}

// The same for a polygon against a rect, such as a turned body against a tile. That needs no walk: four of the faces
// are those of the two boxes, and each of the others touches the rect at its nearest corner.
HOT bool clip_by_rect(Clip *clip, const Part *a, const Part *b, Vec offset, Vec motion) {
  for (int i = 0; i < a->count; i++) {
    Vec normal = vec_negate(a->normals[i]);
    if (normal.x == 0 || normal.y == 0) continue;
    Vec heights = vec_lesser(vec_times(normal, vec_sub(offset, vec_sub(b->box.min, a->points[i]))),
                             vec_times(normal, vec_sub(offset, vec_sub(b->box.max, a->points[i]))));
    if (!clip_by_face(clip, normal, heights.x + heights.y, -vec_dot(normal, motion))) return false;
  }
  Box minkowski = parts_minkowski_box(a, b);
  return clip_by_face(clip, b->normals[0], minkowski.min.y - offset.y, motion.y) &&
         clip_by_face(clip, b->normals[1], offset.x - minkowski.max.x, -motion.x) &&
         clip_by_face(clip, b->normals[2], offset.y - minkowski.max.y, -motion.y) &&
         clip_by_face(clip, b->normals[3], minkowski.min.x - offset.x, motion.x);
}

// Two turned rects whose boxes meet often miss each other, or overlap from the start. True when either is beyond doubt.
HOT bool settles_turned_quads(const Part *a, const Part *b, Vec offset, Vec motion, Impact *impact) {
  if (a->is_rect || !parts_are_sharp_quads(a, b)) return false;
  QuadGaps gaps = quads_gaps(a, b, offset, motion);
  if (gap_is_surely_overlap(gaps.at_start)) impact->kind = IMPACT_INSIDE;
  return gap_is_surely_overlap(gaps.at_start) || gap_is_surely_clear(gaps.throughout);
}

static void sharp_sweep(const Part *a, const Part *b, Vec offset, Vec motion, Impact *impact) {
  if (a->count == 1 && b->count == 1) return;
  double radius = a->radius + b->radius;
  OuterFace outside[FEW_FACES];
  Clip clip = {0, -1, 1, 0, outside};
  if (b->is_rect && a->count > 2 && radius == 0) {
    if (!clip_by_rect(&clip, a, b, offset, motion)) return;
  } else if (settles_turned_quads(a, b, offset, motion, impact) || !clip_by_difference(&clip, a, b, offset, motion)) {
    return;
  }
  if (clip.enters < 0) impact->kind = IMPACT_INSIDE;
  if (clip.enters < 0 || (clip.leaves < 1 && clip.enters >= clip.leaves)) return;

  impact->t = clip.flush;
  if (clip.outside_count <= FEW_FACES) {
    for (int i = 0; i < clip.outside_count; i++) offer_if_flush(impact, outside[i], motion);
    return;
  }
  for (Difference edge = difference_of(a, b); difference_next(&edge);) {
    OuterFace face = {edge.normal, difference_height(&edge, offset) - radius};
    if (face.gap >= -FLUSH) offer_if_flush(impact, face, motion);
  }
}

// Segments with no more slant than this cannot cross by more than FLUSH each way, and so never overlap.
#define PARALLEL_SLANT (FLUSH_MARGIN + ROUNDING_ERROR)

// How much nearer one end of a segment is to the line of another than its other end.
static double slant_toward(const Part *segment, const Part *line) {
  return fabs(vec_dot(line->normals[0], vec_sub(segment->points[1], segment->points[0])));
}

static bool segments_are_parallel(const Part *a, const Part *b) {
  return part_is_bare_segment(a) && part_is_bare_segment(b) &&
         lesser(slant_toward(a, b), slant_toward(b, a)) <= PARALLEL_SLANT;
}

// A point or a parallel segment never overlaps a bare segment, and once it was on that segment's line, nothing could
// tell which side it came from. So it stops just short of the line. False if it does not get that far.
static bool stop_short_of_line(const Part *segment, Vec point, Vec motion, Impact *impact) {
  const double standoff = HALF_FLUSH;
  double height = vec_dot(segment->normals[0], vec_sub(point, segment->points[0]));
  Vec normal = segment->normals[height < 0];
  double gap = fabs(height);
  double speed = -vec_dot(normal, motion);
  if (gap <= TINY || speed <= 0 || gap - speed > standoff / 2) return false;
  *impact = impact_on(IMPACT_FACE, greater((gap - standoff) / speed, 0), normal);
  return true;
}

static void parallel_sweep(const Part *a, const Part *b, Vec offset, Vec motion, Impact *impact) {
  Impact level;
  // The middle of the one with less slant stands for all of it.
  if (slant_toward(a, b) <= PARALLEL_SLANT) {
    if (!stop_short_of_line(b, vec_add(offset, box_center(a->box)), motion, &level)) return;
  } else {
    if (!stop_short_of_line(a, vec_sub(box_center(b->box), offset), vec_negate(motion), &level)) return;
    level = impact_on(IMPACT_FACE, level.t, vec_negate(level.normal));
  }
  Vec met = vec_along(offset, motion, level.t);
  Vec along = vec_turn(level.normal);
  if (parts_reach(a, b, met, along) > FLUSH && parts_reach(a, b, met, vec_negate(along)) > FLUSH) *impact = level;
}

bool point_meets_segment(const Part *segment, Vec offset, Vec motion, Impact *impact) {
  if (!stop_short_of_line(segment, offset, motion, impact)) return false;
  // At a slant, the point may stop beside the segment and yet have been about to cross it. So all of its way from there
  // to the line counts, and the ends of the segment do too: nothing slips between two links of a chain.
  double height = vec_dot(impact->normal, vec_sub(offset, segment->points[0]));
  double crosses = lesser(height / -vec_dot(impact->normal, motion), 1);
  Vec along = vec_turn(segment->normals[0]);
  double length = vec_dot(along, vec_sub(segment->points[1], segment->points[0]));
  double first = vec_dot(along, vec_sub(vec_along(offset, motion, impact->t), segment->points[0]));
  double last = vec_dot(along, vec_sub(vec_along(offset, motion, crosses), segment->points[0]));
  return greater(first, last) >= -FLUSH && lesser(first, last) <= length + FLUSH;
}

COLD void hulls_sweep(const Part *a, const Part *b, Vec offset, Vec motion, Impact *impact) {
  if (radius_is_round(a->radius + b->radius)) {
    rounded_sweep(a, b, offset, motion, impact);
  } else if (segments_are_parallel(a, b)) {
    parallel_sweep(a, b, offset, motion, impact);
  } else {
    sharp_sweep(a, b, offset, motion, impact);
  }
}

static inline double axis_entry(double least, double most, double place, double speed) {
  return speed == 0 ? -INFINITY : (speed > 0 ? least - place : place - most) / fabs(speed);
}

// The same arithmetic as for any hull, for four faces.
HOT Impact rect_line_entry(Box box, Vec offset, Vec motion) {
  double x = axis_entry(box.min.x, box.max.x, offset.x, motion.x);
  double y = axis_entry(box.min.y, box.max.y, offset.y, motion.y);
  if (x >= y - TINY / vec_length(motion)) return impact_on(IMPACT_FACE, x, vec(motion.x > 0 ? -1 : 1, 0));
  return impact_on(IMPACT_FACE, y, vec(0, motion.y > 0 ? -1 : 1));
}

static COLD Impact hulls_line_entry(const Part *a, const Part *b, Vec offset, Vec motion) {
  double radius = a->radius + b->radius;
  if (radius_is_round(radius)) return rounded_entry(a, b, offset, motion, radius);
  Impact last = impact_on(IMPACT_NONE, -INFINITY, vec(0, 0));
  double instant = TINY / vec_length(motion);
  for (Difference edge = difference_of(a, b); difference_next(&edge);) {
    double speed = -vec_dot(edge.normal, motion);
    if (speed <= 0) continue;
    double t = (difference_height(&edge, offset) - radius) / speed;
    if (t > last.t + instant || (t >= last.t - instant && normal_preferred(edge.normal, last.normal))) {
      last = impact_on(IMPACT_FACE, t, edge.normal);
    }
  }
  return last;
}

HOT_DEFINITION Impact parts_line_entry(const Part *a, const Part *b, Vec offset, Vec motion) {
  if (b->is_rect && (a->is_rect || a == point_part()))
    return rect_line_entry(parts_minkowski_box(a, b), offset, motion);
  return hulls_line_entry(a, b, offset, motion);
}
