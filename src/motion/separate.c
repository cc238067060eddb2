// Parts bodies that overlap.
#include "geometry/pair.h"
#include "motion/mover.h"
#include "world/query.h"

Status body_separate(Body *body, size_t *count) {
  *count = 0;
  if (!body_is_loose(body)) return STATUS_OK;
  Mover mover;
  Status status = mover_begin(&mover, body, NULL);
  if (status != STATUS_OK) return status;
  HitList *hits = &mover.space->hits;
  mover_escape_any_depth(&mover);
  *count = hits_arrange(hits->items, hits->count, vec(0, 0));
  plan_shift(mover.plan, body, mover.position);
  mover_end(&mover);
  return plan_commit(mover.plan);
}

static bool is_solid_all_round(const Body *body) {
  return !body->options->surface.sensor && body->options->surface.sides == ALL_SIDES;
}

// The crowd does not block its own members, or a dense one would jam. Everything else does.
static Status ease_away(Body *body, Vec motion, const Mask *crowd, uint64_t blocking_layers) {
  if (vec_is_zero(motion)) return STATUS_OK;
  Mover mover;
  Status status = mover_begin_in_crowd(&mover, body, crowd, blocking_layers);
  if (status != STATUS_OK) return status;
  mover_travel(&mover, motion, 0);
  plan_shift(mover.plan, body, mover.position);
  mover_end(&mover);
  return plan_commit(mover.plan);
}

Status world_separate(World *world, Mask mask, size_t *count) {
  *count = 0;
  if (!world_find_pairs(world, mask, mask)) return STATUS_NO_MEMORY;
  // Leaving out the layers that hold only the crowd spares each member a look at all its neighbours.
  uint64_t blocking = mask.ignored ? ALL_LAYERS : ~mask.layers | world->scenery_layers;
  Status status = STATUS_OK;
  for (size_t i = 0; i < world->pairs.count && status == STATUS_OK; i++) {
    Body *a = world->pairs.items[i].a.body;
    Body *b = world->pairs.items[i].b.body;
    int loose = body_is_loose(a) + body_is_loose(b);
    if (loose == 0 || !is_solid_all_round(a) || !is_solid_all_round(b)) continue;
    ++*count;
    ClosestParts meeting = shapes_closest_parts(a->shape, b->shape, vec_sub(a->position, b->position), -FLUSH);
    if (!meeting.own) continue;
    Vec share = vec_scale(meeting.separation.normal, -meeting.separation.distance / loose);
    status = ease_away(a, vec_scale(share, body_is_loose(a)), &mask, blocking);
    if (status == STATUS_OK) status = ease_away(b, vec_scale(share, -body_is_loose(b)), &mask, blocking);
  }
  return status;
}
