// Parts bodies that overlap: one body from the solids that it is in, or each pair of a crowd.
#include "geometry/pair.h"
#include "motion/mover.h"
#include "motion/scatter.h"
#include "world/query.h"

// In a pile, two bodies count as being on one spot when their centres are closer than this share of the smaller.
#define ONE_SPOT 0.25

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

static bool pair_can_part(const Pair *pair) {
  return (body_is_loose(pair->a.body) || body_is_loose(pair->b.body)) && is_solid_all_round(pair->a.body) &&
         is_solid_all_round(pair->b.body);
}

// Notes for each pair whether it is part of a pile: whether either body is in an earlier pair too.
static bool find_piles(World *world) {
  const PairList *pairs = &world->pairs;
  if (!list_reserve(&world->memory, &world->pair_buckets, pairs->count)) return false;
  for (size_t i = 0; i < pairs->count; i++) {
    Body *a = pairs->items[i].a.body, *b = pairs->items[i].b.body;
    world->pair_buckets.items[i] = a->marked || b->marked;
    if (pair_can_part(&pairs->items[i])) a->marked = b->marked = true;
  }
  for (size_t i = 0; i < pairs->count; i++) pairs->items[i].a.body->marked = pairs->items[i].b.body->marked = false;
  return true;
}

static double least_side(const Body *body) {
  Vec size = box_size(body->shape->box);
  return lesser(size.x, size.y);
}

// How far `a` must move from `b` to clear it. That is the shortest way, unless they are on one spot: a pile that parted
// by the shortest ways would all go along the line of its first pair.
static Vec way_apart(const Body *a, const Body *b, bool in_pile) {
  Vec offset = vec_sub(a->position, b->position);
  ClosestParts closest = shapes_closest_parts(a->shape, b->shape, offset, -FLUSH);
  if (!closest.own) return vec(0, 0);
  Vec centers = vec_sub(box_center(body_box(a)), box_center(body_box(b)));
  double spot = in_pile ? ONE_SPOT * lesser(least_side(a), least_side(b)) : FLUSH;
  if (!body_is_loose(a) || !body_is_loose(b) || vec_length(centers) >= spot)
    return vec_scale(closest.separation.normal, -closest.separation.distance);
  Vec direction = scatter_direction(a->order, b->order);
  return vec_scale(
      direction, lesser(parts_reach(closest.own, closest.other, offset, direction), -2 * closest.separation.distance));
}

// The share of the way apart that falls to `a`.
static double share_of_way(const Body *a, const Body *b) {
  if (!body_is_loose(a) || !body_is_loose(b)) return body_is_loose(a);
  return b->options->weight / (a->options->weight + b->options->weight);
}

Status world_separate(World *world, Mask mask, size_t *count) {
  *count = 0;
  if (!world_find_pairs(world, mask, mask) || !find_piles(world)) return STATUS_NO_MEMORY;
  // Leaving out the layers that hold only the crowd spares each member a look at all its neighbours.
  uint64_t blocking = mask.ignored ? ALL_LAYERS : ~mask.layers | world->scenery_layers;
  Status status = STATUS_OK;
  for (size_t i = 0; i < world->pairs.count && status == STATUS_OK; i++) {
    if (!pair_can_part(&world->pairs.items[i])) continue;
    ++*count;
    Body *a = world->pairs.items[i].a.body, *b = world->pairs.items[i].b.body;
    Vec way = way_apart(a, b, world->pair_buckets.items[i]);
    status = ease_away(a, vec_scale(way, share_of_way(a, b)), &mask, blocking);
    if (status == STATUS_OK) status = ease_away(b, vec_scale(way, -share_of_way(b, a)), &mask, blocking);
  }
  return status;
}
