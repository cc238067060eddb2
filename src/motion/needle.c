// A segment that lies along the motion is as thin as a ray, and like one could slip into a joint: the mover's into a
// joint of the world, or the world's into a joint of the mover. So it is cast as a ray, from its far end.
#include "motion/mover.h"

typedef struct Needle {
  Ray ray;
  double length, travel;
  bool is_own;
  ContactHandler *met;
  void *context;
} Needle;

static void needle_pinched(void *context, const Graze *graze, double t, Vec normal) {
  const Needle *needle = context;
  double ahead = t * needle->ray.length - needle->length;
  if (ahead < -FLUSH_MARGIN) return;
  if (!needle->is_own) normal = vec_negate(normal);
  Impact impact = {greater(ahead, 0) / needle->travel, normal, normal, IMPACT_FACE};
  needle->met(needle->context, graze->own, &graze->obstacle, &impact);
}

// False unless the part is a segment that lies along the motion.
static bool aim_needle(Needle *needle, const Part *part, Vec position, Vec motion) {
  if (!part_is_bare_segment(part)) return false;
  Vec span = vec_sub(part->points[1], part->points[0]);
  Vec direction = vec_divide(motion, needle->travel);
  if (fabs(vec_cross(span, direction)) > FLUSH_MARGIN) return false;
  needle->length = fabs(vec_dot(span, direction));
  Vec tail = vec_add(position, part->points[vec_dot(span, direction) < 0]);
  needle->ray = ray_from(tail, vec_along(motion, direction, needle->length));
  return true;
}

void mover_thread_needles(Mover *mover, const Part *own, const Obstacle *obstacle, Vec motion, ContactHandler *met,
                          void *context) {
  Needle needle = {.travel = vec_length(motion), .met = met, .context = context};
  if (needle.travel <= FLUSH) return;
  needle.is_own = aim_needle(&needle, own, mover->position, motion);
  if (!needle.is_own && !aim_needle(&needle, obstacle->part, obstacle->position, vec_negate(motion))) return;

  RaySpan crossing = needle.is_own ? ray_cross_part(&needle.ray, obstacle->part, obstacle->position)
                                   : ray_cross_part(&needle.ray, own, mover->position);
  if (crossing.passage == PASSAGE_CLEAR || crossing.passage == PASSAGE_THROUGH) return;
  bool from_outside = crossing.enters * needle.ray.length >= needle.length - FLUSH_MARGIN;
  Vec normal = needle.is_own ? crossing.normal : vec_negate(crossing.normal);
  if (obstacle_is_one_way(obstacle) && !(from_outside && obstacle_reacts(obstacle, normal))) return;
  if (!response_blocks(mover_response(mover, obstacle))) return;
  Graze graze = {*obstacle, crossing, own, needle.ray};
  mover_need(mover, grazes_add(&mover->space->grazes, &mover->world->memory, &graze, needle_pinched, &needle));
}
