// Finds the pairs of chasers that may touch in this round, from their bins. In a loose horde most of those only brush
// against each other, and one nudge parts them. The rest are left to pressure.c, which takes several times as long.
#include "base/bits.h"
#include "geometry/pair.h"
#include "horde/crowd.h"
#include "motion/scatter.h"

// A chaser is under pressure if it has more neighbours than this, or would overlap one by more than that share of the
// slower one's travel.
enum { MOST_BRUSHED = 3 };
#define DEEPEST_BRUSH 0.3

// Pairs wait in a batch, so that the memory of both chasers can be fetched before it is needed.
enum { PAIR_BATCH = 256 };

// Two that may be within reach of each other, by their indices.
typedef struct ChaserPair {
  uint32_t a, b;
} ChaserPair;

typedef struct PairBatch {
  Crowd *crowd;
  ChaserPair pairs[PAIR_BATCH];
  size_t waiting;
  Chaser *larger; // whose smaller neighbours are being visited
  bool failed;
} PairBatch;

// There must be room for one more.
static inline uint32_t chaser_make_jam(Crowd *crowd, Chaser *chaser) {
  if (chaser->jam == 0) {
    crowd->jams.items[crowd->jams.count++] = (Jam){.chaser = (uint32_t)(chaser - crowd->chasers.items)};
    chaser->jam = (uint32_t)crowd->jams.count;
  }
  return chaser->jam - 1;
}

static inline void chaser_count_neighbour(Crowd *crowd, Chaser *chaser, bool presses) {
  chaser->neighbours += chaser->neighbours < MOST_NEIGHBOURS;
  if (presses || chaser->neighbours > MOST_BRUSHED) chaser_make_jam(crowd, chaser);
}

// The normal points from `a` to `b`, and the distance is infinite if it is not below `reach`.
static Separation chasers_separation(const Crowd *crowd, const Chaser *a, const Chaser *b, Vec offset, double reach) {
  const Breed *breed_a = chaser_breed(crowd, a), *breed_b = chaser_breed(crowd, b);
  double distance = vec_length(offset), halves = breed_a->half + breed_b->half;
  if (distance <= FLUSH) return (Separation){-halves, scatter_direction(a->body->order, b->body->order), false};
  if (breed_a->is_circle && breed_b->is_circle)
    return (Separation){distance - halves, vec_scale(offset, 1 / distance), false};
  ClosestParts closest = shapes_closest_parts(breed_b->shape, breed_a->shape, vec_sub(b->position, a->position), reach);
  return closest.own ? closest.separation : (Separation){INFINITY, {0, 0}, false};
}

// For two that are within `reach` of each other, or may be.
static void batch_measure(PairBatch *batch, Chaser *a, Chaser *b, Vec offset, double reach) {
  Crowd *crowd = batch->crowd;
  if (a->neighbours == MOST_NEIGHBOURS && b->neighbours == MOST_NEIGHBOURS) return;
  Separation apart = chasers_separation(crowd, a, b, offset, reach);
  if (apart.distance >= reach) return;
  batch->failed |= !list_reserve(&crowd->world->memory, &crowd->pairs, 1);
  if (batch->failed) return;
  const Breed *breed_a = chaser_breed(crowd, a), *breed_b = chaser_breed(crowd, b);
  Neighbours *pair = &crowd->pairs.items[crowd->pairs.count++];
  *pair = (Neighbours){.a = (uint32_t)(a - crowd->chasers.items),
                       .b = (uint32_t)(b - crowd->chasers.items),
                       .normal = apart.normal,
                       .gap = apart.distance,
                       .share = breed_b->weight / (breed_a->weight + breed_b->weight)};
  bool presses =
      pair_depth_after(pair, a->motion, b->motion) > DEEPEST_BRUSH * lesser(breed_a->travel, breed_b->travel);
  chaser_count_neighbour(crowd, a, presses);
  chaser_count_neighbour(crowd, b, presses);
}

static inline void batch_try(PairBatch *batch, Chaser *a, Chaser *b) {
  const Breed *breed_a = chaser_breed(batch->crowd, a), *breed_b = chaser_breed(batch->crowd, b);
  Vec offset = vec_sub(vec_add(b->position, breed_b->center), vec_add(a->position, breed_a->center));
  double reach = breeds_widest_gap(breed_a, breed_b, (a->jam != 0) & (b->jam != 0)),
         apart = breed_a->half + breed_b->half + reach;
  bool is_near = breed_a->is_circle && breed_b->is_circle ? vec_dot(offset, offset) < apart * apart
                                                          : vec_below(vec(fabs(offset.x), fabs(offset.y)), apart);
  if (is_near) batch_measure(batch, a, b, offset, reach);
}

// A bit for each of the next TICK_LANES that is within a bin's width of `own`, both ways.
static inline unsigned ticks_near(const Ticks *ticks, Ticks own) {
#ifdef __SSE2__
  uint32_t corner = (uint16_t)(own.x - BIN_TICKS) | (uint32_t)(uint16_t)(own.y - BIN_TICKS) << 16;
  __m128i offsets = _mm_sub_epi16(_mm_loadu_si128((const void *)ticks), _mm_set1_epi32((int32_t)corner));
  __m128i excess = _mm_subs_epu16(offsets, _mm_set1_epi16(2 * BIN_TICKS));
  return (unsigned)_mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(excess, _mm_setzero_si128())));
#else
  unsigned near = 0;
  for (int lane = 0; lane < TICK_LANES; lane++) {
    near |= (unsigned)(((uint16_t)(ticks[lane].x - own.x + BIN_TICKS) <= 2 * BIN_TICKS) &
                       ((uint16_t)(ticks[lane].y - own.y + BIN_TICKS) <= 2 * BIN_TICKS))
            << lane;
  }
  return near;
#endif
}

// The same for the slots from `first` up to `end`, or as many of them as there are lanes.
static inline unsigned slots_near(const Ticks *ticks, Ticks own, uint32_t first, uint32_t end) {
  uint32_t lanes = end - first < TICK_LANES ? end - first : TICK_LANES;
  return ticks_near(ticks + first, own) & ((1U << lanes) - 1);
}

static void batch_flush(PairBatch *batch) {
  Chaser *chasers = batch->crowd->chasers.items;
  for (size_t i = 0; i < batch->waiting; i++)
    batch_try(batch, &chasers[batch->pairs[i].a], &chasers[batch->pairs[i].b]);
  batch->waiting = 0;
}

static inline void chaser_prefetch(const Chaser *chaser) {
  PREFETCH(&chaser->position);
  PREFETCH(&chaser->jam);
}

static inline void batch_queue(PairBatch *batch, uint32_t slot, uint32_t other_slot) {
  const Crowd *crowd = batch->crowd;
  if (batch->waiting == PAIR_BATCH) batch_flush(batch);
  ChaserPair pair = {crowd->slots.items[slot], crowd->slots.items[other_slot]};
  chaser_prefetch(&crowd->chasers.items[pair.a]);
  chaser_prefetch(&crowd->chasers.items[pair.b]);
  batch->pairs[batch->waiting++] = pair;
}

static void batch_run(PairBatch *batch, uint32_t slot, uint32_t first, uint32_t end) {
  const Ticks *ticks = batch->crowd->slot_ticks.items;
  for (; first < end; first += TICK_LANES) {
    for (unsigned near = slots_near(ticks, ticks[slot], first, end); near; near &= near - 1)
      batch_queue(batch, slot, first + lowest_bit(near));
  }
}

// Each pair is met once: from the earlier of the two in a bin, and from the one to the left or above otherwise.
static void batch_within_class(PairBatch *batch, const SizeClass *size_class) {
  const uint32_t *starts = batch->crowd->starts.items + size_class->first_bin,
                 *slot_bins = batch->crowd->slot_bins.items;
  const Ticks *ticks = batch->crowd->slot_ticks.items;
  const uint32_t bins = size_class->bins, first_bin = size_class->first_bin, to_below = size_class->row_step - 1;
  for (uint32_t slot = starts[0], end = starts[bins]; slot < end; slot++) {
    uint32_t bin = slot_bins[slot] - first_bin, below = (bin + to_below) & (bins - 1);
    if (bin + 2 <= bins && below + 3 <= bins) {
      uint32_t right_end = starts[bin + 2], below_first = starts[below], below_end = starts[below + 3];
      if (((right_end - slot - 1) > TICK_LANES) | ((below_end - below_first) > TICK_LANES)) {
        batch_run(batch, slot, slot + 1, right_end);
        batch_run(batch, slot, below_first, below_end);
        continue;
      }
      // The same in one loop, which most chasers never enter.
      unsigned near = slots_near(ticks, ticks[slot], slot + 1, right_end) |
                      slots_near(ticks, ticks[slot], below_first, below_end) << TICK_LANES;
      for (; near; near &= near - 1) {
        unsigned lane = lowest_bit(near);
        batch_queue(batch, slot, lane + (lane < TICK_LANES ? slot + 1 : below_first - TICK_LANES));
      }
      continue;
    }
    batch_run(batch, slot, slot + 1, starts[bin + 1]);
    const uint32_t neighbours[] = {bin + 1, below, below + 1, below + 2};
    for (int i = 0; i < 4; i++)
      batch_run(batch, slot, starts[neighbours[i] & (bins - 1)], starts[(neighbours[i] & (bins - 1)) + 1]);
  }
}

static void visit_smaller_chaser(void *context, Chaser *chaser) {
  PairBatch *batch = context;
  batch_try(batch, batch->larger, chaser);
}

static void batch_across_classes(PairBatch *batch) {
  const Crowd *crowd = batch->crowd;
  for (uint32_t slot = crowd->classes[0].count; slot < crowd->chasers.count; slot++) {
    batch->larger = &crowd->chasers.items[crowd->slots.items[slot]];
    const Breed *breed = chaser_breed(crowd, batch->larger);
    for (const SizeClass *smaller = crowd->classes; smaller < crowd->classes + breed->size_class; smaller++) {
      Box box = box_grow(box_of_point(chaser_center(crowd, batch->larger)), breed_reach(breed) + smaller->reach);
      crowd_visit_box(crowd, smaller, box, visit_smaller_chaser, batch);
    }
  }
}

COLD bool crowd_find_neighbours(Crowd *crowd) {
  PairBatch batch = {.crowd = crowd};
  crowd->pairs.count = crowd->jams.count = 0;
  if (!list_reserve(&crowd->world->memory, &crowd->jams, crowd->chasers.count)) return false;
  for (const SizeClass *size_class = crowd->classes; size_class < crowd->classes + SIZE_CLASSES; size_class++) {
    if (size_class->count > 0) batch_within_class(&batch, size_class);
  }
  batch_flush(&batch);
  batch_across_classes(&batch);
  return !batch.failed;
}

static inline void chaser_nudge(const Crowd *crowd, Chaser *chaser, Vec direction, double length) {
  chaser->motion = motion_limit(vec_along(chaser->motion, direction, length), chaser_breed(crowd, chaser)->travel);
  chaser->is_deflected = true;
}

COLD void crowd_part_brushing(Crowd *crowd) {
  Chaser *chasers = crowd->chasers.items;
  Neighbours *kept = crowd->pairs.items;
  for (const Neighbours *pair = crowd->pairs.items, *end = list_end(&crowd->pairs); pair != end; pair++) {
    if (end - pair > CROWD_PREFETCH) {
      chaser_prefetch(&chasers[pair[CROWD_PREFETCH].a]);
      chaser_prefetch(&chasers[pair[CROWD_PREFETCH].b]);
    }
    Chaser *a = &chasers[pair->a], *b = &chasers[pair->b];
    double depth = pair_depth_after(pair, a->motion, b->motion);
    if (a->jam || b->jam) {
      *kept++ = *pair;
    } else if (depth > 0) {
      chaser_nudge(crowd, a, pair->normal, -depth * pair->share);
      chaser_nudge(crowd, b, pair->normal, depth * (1 - pair->share));
    }
  }
  crowd->pairs.count = (size_t)(kept - crowd->pairs.items);
  for (Neighbours *pair = crowd->pairs.items; pair != kept; pair++) {
    pair->a = chaser_make_jam(crowd, &chasers[pair->a]);
    pair->b = chaser_make_jam(crowd, &chasers[pair->b]);
  }
}
