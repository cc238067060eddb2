// A mover's response, where more than its options have a say.
#include "geometry/pair.h"
#include "motion/carry.h"
#include "world/query.h"

static Response filter_verdict(Mover *mover, const Obstacle *obstacle) {
  Plan *plan = mover->plan;
  Filter *filter = mover->policy.filter;
  const Verdict *known = verdicts_find(&plan->verdicts, obstacle->target);
  if (known) return known->response;
  Response response = RESPONSE_IGNORE;
  if (mover_failed(mover)) return response;
  if (!filter->ask(filter, obstacle, &response)) plan->status = STATUS_FILTER_FAILED;
  if (!mover_failed(mover))
    mover_need(mover, verdicts_add(&plan->verdicts, &mover->world->memory, obstacle->target, response));
  return response;
}

COLD Response mover_overridden_response(Mover *mover, const Obstacle *obstacle) {
  const Policy *policy = &mover->policy;
  if (policy->overrides & OVERRIDE_SHOT) return options_shot_response(mover->options, obstacle->surface);
  Response response = options_response(mover->options, obstacle->surface);
  if (policy->overrides & OVERRIDE_FILTER) {
    Response verdict = filter_verdict(mover, obstacle);
    bool sensed = mover->options->surface.sensor || obstacle->surface->sensor;
    if (verdict == RESPONSE_IGNORE || (verdict != RESPONSE_OWN && !sensed)) response = verdict;
  }
  if (!response_blocks(response)) return response;

  const Body *other = obstacle->target.body;
  if ((policy->overrides & OVERRIDE_CONVOY) && obstacle_has_moved_in_ride(obstacle, mover->body))
    return RESPONSE_IGNORE;
  if (policy->overrides & OVERRIDE_PUSHES)
    response = body_is_loose(other) && mask_holds(*policy->pushes, other) ? RESPONSE_PUSH : RESPONSE_SLIDE;
  if ((policy->overrides & OVERRIDE_SKIP_PUSHABLE) && response == RESPONSE_PUSH && body_is_loose(other))
    return RESPONSE_IGNORE;
  if ((policy->overrides & OVERRIDE_LEAP) && obstacle->surface->ledge == policy->leap) return RESPONSE_IGNORE;

  if (obstacle_is_one_way(obstacle))
    return (policy->overrides & OVERRIDE_DROP) && mover_drops_through(mover, obstacle) ? RESPONSE_IGNORE : response;
  if ((policy->overrides & OVERRIDE_WEDGED) && mover_is_gripped_by(mover, obstacle)) return RESPONSE_IGNORE;
  Vec offset = vec_sub(mover->origin, obstacle->position);
  return (policy->overrides & OVERRIDE_STUCK) && shapes_overlap(mover->shape, obstacle->shape, offset) ? RESPONSE_CROSS
                                                                                                       : response;
}

bool mover_is_inside(Mover *mover, const Obstacle *obstacle, Vec position) {
  return !obstacle_is_one_way(obstacle) &&
         shape_overlaps_part(mover->shape, obstacle->part, vec_sub(position, obstacle->position)) &&
         response_blocks(mover_response(mover, obstacle));
}
