// A segment that moves along its own line has no width, so it overlaps nothing and could slip into the joint between
// two solids. So could a segment of the world slip between two parts of the mover. Either is cast as a ray from its
// tail, and like a ray is stopped where solids graze it on both sides at once.
#include "motion/mover.h"

typedef struct ZeroWidthSweep {
  Ray ray;
  double length; // of the segment
  double travel; // of the motion
  bool is_own;   // the segment is a part of the mover, not of the obstacle
  ContactHandler *met;
  void *context;
} ZeroWidthSweep;

// Solids close in on the ray at its share `t`. That is a contact if it is ahead of the segment's tip.
static void report_pinch(void *context, const Graze *graze, double t, Vec normal) {
  const ZeroWidthSweep *segment = context;
  double ahead = t * segment->ray.length - segment->length;
  if (ahead < -FLUSH_MARGIN) return;
  if (!segment->is_own) normal = vec_negate(normal);
  Impact impact = {greater(ahead, 0) / segment->travel, normal, normal, IMPACT_FACE};
  segment->met(segment->context, graze->own, &graze->obstacle, &impact);
}

// False unless the part is a segment that lies along the motion.
static bool aim_segment(ZeroWidthSweep *segment, const Part *part, Vec position, Vec motion) {
  if (!part_is_bare_segment(part)) return false;
  Vec span = vec_sub(part->points[1], part->points[0]);
  Vec direction = vec_divide(motion, segment->travel);
  if (fabs(vec_cross(span, direction)) > FLUSH_MARGIN) return false;
  segment->length = fabs(vec_dot(span, direction));
  Vec tail = vec_add(position, part->points[vec_dot(span, direction) < 0]);
  segment->ray = ray_from(tail, vec_along(motion, direction, segment->length));
  return true;
}

void mover_sweep_zero_width(Mover *mover, const Part *own, const Obstacle *obstacle, Vec motion, ContactHandler *met,
                            void *context) {
  ZeroWidthSweep segment = {.travel = vec_length(motion), .met = met, .context = context};
  if (segment.travel <= FLUSH) return;
  segment.is_own = aim_segment(&segment, own, mover->position, motion);
  if (!segment.is_own && !aim_segment(&segment, obstacle->part, obstacle->position, vec_negate(motion))) return;

  RaySpan crossing = segment.is_own ? ray_cross_part(&segment.ray, obstacle->part, obstacle->position)
                                    : ray_cross_part(&segment.ray, own, mover->position);
  if (crossing.passage == PASSAGE_CLEAR || crossing.passage == PASSAGE_THROUGH) return;
  bool from_outside = crossing.enters * segment.ray.length >= segment.length - FLUSH_MARGIN;
  Vec normal = segment.is_own ? crossing.normal : vec_negate(crossing.normal);
  if (obstacle_is_one_way(obstacle) && !(from_outside && obstacle_reacts(obstacle, normal))) return;
  if (!response_blocks(mover_response(mover, obstacle))) return;
  Graze graze = {*obstacle, crossing, own, segment.ray, true};
  mover_need(mover, grazes_add(&mover->space->grazes, &mover->world->memory, &graze, report_pinch, &segment));
}
