// Sorts the bodies that a query has found into the order in which they were added.
#include "base/sort.h"
#include "world/query.h"

static inline bool found_before(const Found *a, const Found *b) { return a->order < b->order; }

DEFINE_SORT(sort_any_found, Found, found_before)

enum { RANK_LANES = 8 };

// A query finds a handful of bodies as a rule, and those get a rank sort: the place of each is the number of those
// before it. Counting has no branch to mispredict, and the compiler does four ranks at a time.
HOT_DEFINITION bool found_rank(const World *world, const FoundList *list, int32_t ranks[MOST_RANKED]) {
  size_t count = list->count;
  if (count > MOST_RANKED || world->added > INT32_MAX) return false;
  int32_t orders[MOST_RANKED + RANK_LANES];
  for (size_t i = 0; i < count; i++) orders[i] = (int32_t)list->items[i].order;
  memset(orders + count, 0, RANK_LANES * sizeof *orders);
  for (size_t first = 0; first < count; first += RANK_LANES) {
    int32_t low[4] = {0};
    int32_t high[4] = {0};
    for (size_t i = 0; i < count; i++) {
      for (size_t lane = 0; lane < 4; lane++) low[lane] += orders[i] < orders[first + lane];
      for (size_t lane = 0; lane < 4; lane++) high[lane] += orders[i] < orders[first + 4 + lane];
    }
    memcpy(ranks + first, low, sizeof low);
    memcpy(ranks + first + 4, high, sizeof high);
  }
  return true;
}

HOT_DEFINITION void found_sort(const World *world, FoundList *list) {
  Found *found = list->items;
  size_t count = list->count;
  if (count < 2) return;
  int32_t ranks[MOST_RANKED];
  if (!found_rank(world, list, ranks)) {
    sort_any_found(found, count);
    return;
  }
  Found unsorted[MOST_RANKED];
  memcpy(unsorted, found, count * sizeof *found);
  for (size_t i = 0; i < count; i++) found[ranks[i]] = unsorted[i];
}
