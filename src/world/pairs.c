// Finds all pairs of bodies that overlap, and sorts them.
#include "base/sort.h"
#include "geometry/pair.h"
#include "world/query.h"

static inline bool pair_before(const Pair *a, const Pair *b) {
  return a->a.order != b->a.order ? a->a.order < b->a.order : a->b.order < b->b.order;
}

DEFINE_SORT(sort_few_pairs, Pair, pair_before)

// A counting sort by the first body's order, into up to four buckets for each pair. That leaves little to do for the
// sort within the buckets.
static bool sort_pairs(World *world, const PairList *unsorted) {
  size_t count = unsorted->count;
  uint64_t least = UINT64_MAX;
  uint64_t most = 0;
  for (size_t i = 0; i < count; i++) {
    uint64_t order = unsorted->items[i].a.order;
    least = order < least ? order : least;
    most = order > most ? order : most;
  }
  int shift = 0;
  while ((most - least) >> shift >= 4 * count) shift++;
  size_t buckets = (size_t)((most - least) >> shift) + 1;
  if (!list_reserve(&world->memory, &world->pairs, count) ||
      !list_reserve(&world->memory, &world->pair_buckets, buckets))
    return false;

  uint32_t *starts = world->pair_buckets.items;
  memset(starts, 0, buckets * sizeof *starts);
  for (size_t i = 0; i < count; i++) starts[(unsorted->items[i].a.order - least) >> shift]++;
  uint32_t fullest = 0;
  for (size_t i = 0, end = 0; i < buckets; i++) {
    fullest = starts[i] > fullest ? starts[i] : fullest;
    end += starts[i];
    starts[i] = (uint32_t)end;
  }
  Pair *sorted = world->pairs.items;
  for (size_t i = 0; i < count; i++)
    sorted[--starts[(unsorted->items[i].a.order - least) >> shift]] = unsorted->items[i];
  world->pairs.count = count;
  if (fullest <= SORT_BY_INSERTION) {
    sort_few_pairs_by_gap(sorted, count, 1);
    return true;
  }
  for (size_t i = 0; i < buckets; i++)
    sort_few_pairs(sorted + starts[i], (i + 1 < buckets ? starts[i + 1] : count) - starts[i]);
  return true;
}

// Puts the body of the first mask in `*a`. Where either body could be that one, it is the older. False when the pair is
// not to be listed. Which body is older cannot be predicted, so this uses `&`, `|` and an index in place of branches.
static inline bool orient_pair(Body **a, Body **b, Mask first, Mask second) {
  bool fits_as_found = mask_holds(first, *a) && mask_holds(second, *b);
  bool fits_swapped = mask_holds(first, *b) && mask_holds(second, *a);
  bool b_is_older = (*b)->order < (*a)->order;
  bool swaps = fits_swapped & (!fits_as_found | b_is_older);
  Body *both[2] = {*a, *b};
  *a = both[swaps];
  *b = both[!swaps];
  // For masks of different layers, the tree gives a pair both ways round if it fits both, and a body with itself if it
  // is in both. Of the two ways, the one that needs no swap is listed.
  bool is_repeat = swaps & (first.layers != second.layers);
  return (fits_as_found | fits_swapped) & (*a != *b) & !is_repeat;
}

bool world_find_pairs(World *world, Mask first, Mask second) {
  ProxyPairList *near = &world->near_pairs;
  PairList *unsorted = &world->unsorted_pairs;
  world->version++;
  world->pairs.count = unsorted->count = 0;
  if (!tree_collect_pairs(world_body_tree(world), &world->memory, first.layers, second.layers, near)) return false;
  if (near->count > UINT32_MAX || !list_reserve(&world->memory, unsorted, near->count)) return false;
  for (size_t i = 0; i < near->count; i++) {
    if (i + PREFETCH_AHEAD < near->count) {
      body_prefetch(body_of_proxy(near->items[i + PREFETCH_AHEAD].a));
      body_prefetch(body_of_proxy(near->items[i + PREFETCH_AHEAD].b));
    }
    Body *a = body_of_proxy(near->items[i].a);
    Body *b = body_of_proxy(near->items[i].b);
    if (!orient_pair(&a, &b, first, second) || bodies_are_kin(a, b)) continue;
    // The pair is always written, and counted only if it overlaps.
    unsorted->items[unsorted->count] = (Pair){{a->order, a}, {b->order, b}};
    unsorted->count += shapes_overlap(a->shape, b->shape, vec_sub(a->position, b->position));
  }
  return unsorted->count == 0 || sort_pairs(world, unsorted);
}
