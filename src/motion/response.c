// A mover's response, where more than its options have a say.
#include "geometry/pair.h"
#include "motion/mover.h"
#include "world/query.h"

static Response filter_verdict(Mover *mover, const Obstacle *obstacle) {
  Plan *plan = mover->plan;
  const Verdict *known = verdicts_find(&plan->verdicts, obstacle->target);
  if (known) return known->response;
  Response response = RESPONSE_IGNORE;
  if (mover_failed(mover)) return response;
  if (!mover->filter->ask(mover->filter, obstacle, &response)) plan->status = STATUS_FILTER_FAILED;
  if (!mover_failed(mover))
    mover_need(mover, verdicts_add(&plan->verdicts, &mover->world->memory, obstacle->target, response));
  return response;
}

COLD Response mover_special_response(Mover *mover, const Obstacle *obstacle) {
  Response response = options_response(mover->options, obstacle->surface);
  if (mover->filter) {
    Response verdict = filter_verdict(mover, obstacle);
    bool sensed = mover->options->surface.sensor || obstacle->surface->sensor;
    if (verdict == RESPONSE_IGNORE || (verdict != RESPONSE_OWN && !sensed)) response = verdict;
  }
  if (!response_blocks(response)) return response;

  const Body *other = obstacle->target.body;
  if (mover->shoves)
    response = body_is_loose(other) && mask_holds(*mover->shoves, other) ? RESPONSE_PUSH : RESPONSE_SLIDE;
  if (mover->skips_pushable && response == RESPONSE_PUSH && body_is_loose(other)) return RESPONSE_IGNORE;
  if (mover->leap != SIDE_NONE && obstacle->surface->ledge == mover->leap) return RESPONSE_IGNORE;

  if (obstacle_is_one_way(obstacle))
    return mover->dropping && mover_drops_through(mover, obstacle) ? RESPONSE_IGNORE : response;
  Vec offset = vec_sub(mover->origin, obstacle->position);
  return mover->stuck && shapes_overlap(mover->shape, obstacle->shape, offset) ? RESPONSE_CROSS : response;
}

bool mover_held_by(Mover *mover, const Obstacle *obstacle, Vec position) {
  return !obstacle_is_one_way(obstacle) &&
         shape_overlaps_part(mover->shape, obstacle->part, vec_sub(position, obstacle->position)) &&
         response_blocks(mover_response(mover, obstacle));
}
