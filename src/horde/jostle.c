// Makes chasers give way to each other.
//
// If each walked on and overlaps were pushed apart afterwards, the weight of the whole horde would crush those at the
// front, and it would never be still. So a chaser does not walk into one that is ahead of it: it slides round, or
// waits. Of two that are side by side, the one that heads less squarely at the other goes first, which breaks the arch
// that would form at a door. Pushes only mend the overlaps that are left.
//
// Round obstacles two ways may also run against each other, and then both would wait for ever. So there one of the two
// has right of way, and shoves the other aside.
#include "base/bits.h"
#include "geometry/pair.h"
#include "horde/crowd.h"
#include "motion/scatter.h"

// A chaser with more neighbours in its way than this is hemmed in, and makes no effort of its own.
enum { MOST_LIMITS = 12 };

// A chaser that is held up turns aside by this share of its motion, always to the same side. That takes it round a
// queue, and over the hollows between those who have stopped. Much more, and it would circle the crowd for ever.
#define SIDESTEP 0.375

// A chaser presses into another ever less as they overlap, and not at all at these shares of the smaller's radius: if
// it is far heavier, and if it goes first. Otherwise a mixed crowd that waits at a door is squeezed ever tighter.
#define DEEPEST_WADE 0.6
#define DEEPEST_LEAD 2.0

// A motion within this angle of the line to the target is straight at it, but for rounding.
#define STRAIGHT_AT 1e-6

// Pairs wait in a batch, so that the memory of both chasers can be fetched before it is needed.
enum { PAIR_BATCH = 256 };

// Two that may be within reach of each other, by their indices.
typedef struct ChaserPair {
  uint32_t a, b;
} ChaserPair;

typedef struct Jostle {
  Crowd *crowd;
  ChaserPair batch[PAIR_BATCH];
  size_t waiting;
  Chaser *larger; // whose smaller neighbours are being visited
  bool failed;
} Jostle;

// There must be room for one more.
static inline Jam *chaser_jam(Crowd *crowd, Chaser *chaser) {
  if (chaser->jam == 0) {
    crowd->jams.items[crowd->jams.count++] = (Jam){.chaser = (uint32_t)(chaser - crowd->chasers.items)};
    chaser->jam = (uint32_t)crowd->jams.count & (MAX_BODIES * 2 - 1);
  }
  return &crowd->jams.items[chaser->jam - 1];
}

static inline void chaser_limit(Crowd *crowd, Chaser *chaser, Vec toward, double room) {
  Jam *jam = chaser_jam(crowd, chaser);
  if (jam->limits > MOST_LIMITS) return;
  crowd->limits.items[crowd->limits.count++] = (Limit){toward, room, jam->last_limit};
  jam->last_limit = (uint32_t)crowd->limits.count;
  jam->limits++;
}

static inline void chaser_push(Crowd *crowd, Chaser *chaser, Vec push) {
  Jam *jam = chaser_jam(crowd, chaser);
  jam->push = vec_add(jam->push, push);
  jam->overlaps++;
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

static bool chaser_heads_for_target(const Crowd *crowd, const Chaser *chaser) {
  Vec to_target = vec_sub(crowd->target, chaser_center(crowd, chaser));
  return fabs(vec_cross(chaser->motion, to_target)) <= STRAIGHT_AT * vec_dot(chaser->motion, to_target);
}

// Those who meet across the target have arrived, and are left to rest.
static bool chasers_meet_head_on(const Crowd *crowd, const Chaser *a, const Chaser *b, Vec normal) {
  return vec_dot(a->motion, b->motion) < 0 && vec_dot(a->motion, normal) > 0 && vec_dot(b->motion, normal) < 0 &&
         !(chaser_heads_for_target(crowd, a) && chaser_heads_for_target(crowd, b));
}

// The other takes no notice of it, and so gets by even if this one has its back to a wall.
static void chaser_give_way(Crowd *crowd, Chaser *chaser, Vec toward, double distance) {
  if (distance < -FLUSH) chaser_push(crowd, chaser, vec_scale(toward, distance));
  chaser_limit(crowd, chaser, toward, greater(distance, 0));
}

// For two that are within `reach` of each other, or may be.
static void jostle_pair(Jostle *jostle, Chaser *a, Chaser *b, Vec offset, double reach) {
  Crowd *crowd = jostle->crowd;
  Separation apart = chasers_separation(crowd, a, b, offset, reach);
  if (apart.distance >= reach) return;
  jostle->failed |= !list_reserve(&crowd->world->memory, &crowd->limits, 2);
  if (jostle->failed) return;
  const Breed *breed_a = chaser_breed(crowd, a), *breed_b = chaser_breed(crowd, b);
  if (chasers_meet_head_on(crowd, a, b, apart.normal)) {
    // Right of way does not depend on where they are, or it would pass back and forth as they move.
    bool a_yields =
        breed_a->weight == breed_b->weight ? a->body->order > b->body->order : breed_a->weight < breed_b->weight;
    chaser_give_way(crowd, a_yields ? a : b, a_yields ? apart.normal : vec_negate(apart.normal), apart.distance);
    return;
  }
  double share_a = breed_b->weight / (breed_a->weight + breed_b->weight), share_b = 1 - share_a;
  if (apart.distance < -FLUSH) {
    chaser_push(crowd, a, vec_scale(apart.normal, apart.distance * share_a));
    chaser_push(crowd, b, vec_scale(apart.normal, -apart.distance * share_b));
  }

  // How squarely each heads at the other: the cosine of its angle, times the lengths of both motions and of the offset.
  double length_a = vec_length(a->motion), length_b = vec_length(b->motion);
  double at_b = vec_dot(a->motion, offset) * length_b, at_a = -vec_dot(b->motion, offset) * length_a;
  bool a_leads = at_b == at_a ? a->body->order < b->body->order : at_b < at_a;

  // The one that goes first may press into the other. So may the heavier, the more so the heavier it is.
  double gap = greater(apart.distance, 0), depth = (gap - apart.distance) / lesser(breed_a->half, breed_b->half);
  double lead = length_a > 0 && length_b > 0 ? greater(1 - depth / DEEPEST_LEAD, 0) : 0;
  double edge = copysign(greater(fabs(share_b - share_a) - depth / DEEPEST_WADE, 0), share_b - share_a);
  double room_a = gap + length_a * greater(edge, a_leads && at_b > 0 ? lead : 0);
  double room_b = gap + length_b * greater(-edge, !a_leads && at_a > 0 ? lead : 0);
  if (room_a < length_a) chaser_limit(crowd, a, apart.normal, room_a);
  if (room_b < length_b) chaser_limit(crowd, b, vec_negate(apart.normal), room_b);
}

static inline void jostle_if_near(Jostle *jostle, Chaser *a, Chaser *b) {
  const Breed *breed_a = chaser_breed(jostle->crowd, a), *breed_b = chaser_breed(jostle->crowd, b);
  Vec offset = vec_sub(vec_add(b->position, breed_b->center), vec_add(a->position, breed_a->center));
  double reach = greater(breed_a->travel, breed_b->travel), apart = breed_a->half + breed_b->half + reach;
  bool is_near = breed_a->is_circle && breed_b->is_circle ? vec_dot(offset, offset) < apart * apart
                                                          : vec_below(vec(fabs(offset.x), fabs(offset.y)), apart);
  if (is_near) jostle_pair(jostle, a, b, offset, reach);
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

static void jostle_batch(Jostle *jostle) {
  Chaser *chasers = jostle->crowd->chasers.items;
  for (size_t i = 0; i < jostle->waiting; i++)
    jostle_if_near(jostle, &chasers[jostle->batch[i].a], &chasers[jostle->batch[i].b]);
  jostle->waiting = 0;
}

static inline void chaser_prefetch(const Chaser *chaser) {
  PREFETCH(&chaser->position);
  PREFETCH(&chaser->breed);
}

static inline void jostle_later(Jostle *jostle, uint32_t slot, uint32_t other_slot) {
  const Crowd *crowd = jostle->crowd;
  if (jostle->waiting == PAIR_BATCH) jostle_batch(jostle);
  ChaserPair pair = {crowd->slots.items[slot], crowd->slots.items[other_slot]};
  chaser_prefetch(&crowd->chasers.items[pair.a]);
  chaser_prefetch(&crowd->chasers.items[pair.b]);
  jostle->batch[jostle->waiting++] = pair;
}

static void jostle_run(Jostle *jostle, uint32_t slot, uint32_t first, uint32_t end) {
  const Ticks *ticks = jostle->crowd->slot_ticks.items;
  for (; first < end; first += TICK_LANES) {
    for (unsigned near = slots_near(ticks, ticks[slot], first, end); near; near &= near - 1)
      jostle_later(jostle, slot, first + lowest_bit(near));
  }
}

// Each pair is met once: from the earlier of the two in a bin, and from the one to the left or above otherwise.
static void jostle_within_class(Jostle *jostle, const SizeClass *size_class) {
  const uint32_t *starts = jostle->crowd->starts.items + size_class->first_bin,
                 *slot_bins = jostle->crowd->slot_bins.items;
  const Ticks *ticks = jostle->crowd->slot_ticks.items;
  const uint32_t bins = size_class->bins, first_bin = size_class->first_bin, to_below = size_class->row_step - 1;
  for (uint32_t slot = starts[0], end = starts[bins]; slot < end; slot++) {
    uint32_t bin = slot_bins[slot] - first_bin, below = (bin + to_below) & (bins - 1);
    if (bin + 2 <= bins && below + 3 <= bins) {
      uint32_t right_end = starts[bin + 2], below_first = starts[below], below_end = starts[below + 3];
      if (((right_end - slot - 1) > TICK_LANES) | ((below_end - below_first) > TICK_LANES)) {
        jostle_run(jostle, slot, slot + 1, right_end);
        jostle_run(jostle, slot, below_first, below_end);
        continue;
      }
      // The same in one loop, which most chasers never enter.
      unsigned near = slots_near(ticks, ticks[slot], slot + 1, right_end) |
                      slots_near(ticks, ticks[slot], below_first, below_end) << TICK_LANES;
      for (; near; near &= near - 1) {
        unsigned lane = lowest_bit(near);
        jostle_later(jostle, slot, lane + (lane < TICK_LANES ? slot + 1 : below_first - TICK_LANES));
      }
      continue;
    }
    jostle_run(jostle, slot, slot + 1, starts[bin + 1]);
    const uint32_t neighbours[] = {bin + 1, below, below + 1, below + 2};
    for (int i = 0; i < 4; i++)
      jostle_run(jostle, slot, starts[neighbours[i] & (bins - 1)], starts[(neighbours[i] & (bins - 1)) + 1]);
  }
}

static void visit_smaller_chaser(void *context, Chaser *chaser) {
  Jostle *jostle = context;
  jostle_if_near(jostle, jostle->larger, chaser);
}

static void jostle_across_classes(Jostle *jostle) {
  const Crowd *crowd = jostle->crowd;
  for (uint32_t slot = crowd->classes[0].count; slot < crowd->chasers.count; slot++) {
    jostle->larger = &crowd->chasers.items[crowd->slots.items[slot]];
    const Breed *breed = chaser_breed(crowd, jostle->larger);
    for (const SizeClass *smaller = crowd->classes; smaller < crowd->classes + breed->size_class; smaller++) {
      Box box = box_grow(box_of_point(chaser_center(crowd, jostle->larger)), breed_reach(breed) + smaller->reach);
      crowd_visit_box(crowd, smaller, box, visit_smaller_chaser, jostle);
    }
  }
}

// The motion nearest to a wish that keeps within all limits. Standing still always does, so there is one.
static Vec limits_clip(const Limit *limits, uint32_t last, Vec wish) {
  Vec motion = wish;
  for (uint32_t next = last; next > 0; next = limits[next - 1].earlier) {
    const Limit *limit = &limits[next - 1];
    if (vec_dot(motion, limit->toward) <= limit->room) continue;
    // The answer lies along this limit, in the stretch that those before it leave.
    Vec foot = vec_scale(limit->toward, limit->room), along = vec_turn(limit->toward);
    double share = vec_dot(wish, along);
    for (uint32_t done = last; done != next; done = limits[done - 1].earlier) {
      const Limit *other = &limits[done - 1];
      double slope = vec_dot(along, other->toward), room = other->room - vec_dot(foot, other->toward);
      if (share * slope > room && fabs(slope) > TINY) share = room / slope;
    }
    motion = vec_along(foot, along, share);
  }
  return motion;
}

static Vec jam_motion(const Crowd *crowd, Jam *jam, const Chaser *chaser) {
  // The least nudge would make it miss the opening, and plug that for all.
  if (chaser->lines_up) return jam->effort = chaser->motion;
  Vec motion = jam->limits > MOST_LIMITS ? vec(0, 0) : chaser->motion;
  bool is_held_up = false;
  for (uint32_t next = jam->last_limit; next > 0; next = crowd->limits.items[next - 1].earlier)
    is_held_up |= vec_dot(motion, crowd->limits.items[next - 1].toward) > crowd->limits.items[next - 1].room;
  if (is_held_up) {
    double aside = chaser->turns_right ? SIDESTEP : -SIDESTEP;
    Vec turned = vec_along(vec_scale(motion, sqrt(1 - SIDESTEP * SIDESTEP)), vec_turn(motion), aside);
    motion = limits_clip(crowd->limits.items, jam->last_limit, turned);
  }
  jam->effort = motion;
  if (jam->overlaps == 0) return motion;

  // Pushes from many sides at once overshoot if they are all taken in full.
  const Breed *breed = chaser_breed(crowd, chaser);
  Vec push = vec_scale(jam->push, 2.0 / (1 + (jam->overlaps < 3 ? jam->overlaps : 3)));
  double longest = greater(lesser(vec_length(push), breed->half), breed->travel);
  motion = vec_add(motion, push);
  double length = vec_length(motion);
  return length > longest ? vec_scale(motion, longest / length) : motion;
}

COLD bool crowd_jostle(Crowd *crowd) {
  Jostle jostle = {.crowd = crowd};
  crowd->limits.count = crowd->jams.count = 0;
  if (!list_reserve(&crowd->world->memory, &crowd->jams, crowd->chasers.count)) return false;
  for (const SizeClass *size_class = crowd->classes; size_class < crowd->classes + SIZE_CLASSES; size_class++) {
    if (size_class->count > 0) jostle_within_class(&jostle, size_class);
  }
  jostle_batch(&jostle);
  jostle_across_classes(&jostle);
  for (Jam *jam = crowd->jams.items, *end = list_end(&crowd->jams); jam != end; jam++) {
    if (end - jam > CROWD_PREFETCH) PREFETCH(&crowd->chasers.items[jam[CROWD_PREFETCH].chaser].motion);
    Chaser *chaser = &crowd->chasers.items[jam->chaser];
    chaser->motion = jam_motion(crowd, jam, chaser);
  }
  return !jostle.failed;
}
