// Sorts a crowd into bins, afresh in every round. For thousands that all move, that is far quicker than the tree.
#include "horde/crowd.h"

// Each class takes chasers up to this many times as large as the one before, so one giant does not widen every bin.
#define CLASS_RATIO 3
// These keep a count of ticks positive and within 64 bits, with its fraction nearly exact, anywhere in the world.
#define LEAST_BIN_WIDTH 1e-3
#define TICK_BIAS 35184372088832.0
// Room for that rounding, so that two chasers within reach of each other are never more than a bin's ticks apart.
#define BIN_MARGIN 1.001
// With rows this share of the table apart, the golden section, no compact area wraps round onto itself.
#define ROW_SHARE 0.381966

enum { FEWEST_BINS = 32 };

static inline uint64_t ticks_along(const SizeClass *size_class, double coordinate) {
  return (uint64_t)(int64_t)(coordinate * size_class->per_unit + TICK_BIAS);
}

static inline uint64_t bin_along(const SizeClass *size_class, double coordinate) {
  return ticks_along(size_class, coordinate) / BIN_TICKS;
}

static inline uint32_t bin_at(const SizeClass *size_class, uint64_t col, uint64_t row) {
  return size_class->first_bin + ((uint32_t)(row * size_class->row_step + col) & (size_class->bins - 1));
}

// Returns how many bins they have in all.
static uint32_t crowd_make_classes(Crowd *crowd) {
  Breed *breeds = crowd->breeds.items, *end = list_end(&crowd->breeds);
  double least = INFINITY;
  for (const Breed *breed = breeds; breed != end; breed++) least = lesser(least, breed_reach(breed));
  memset(crowd->classes, 0, sizeof crowd->classes);
  for (Breed *breed = breeds; breed != end; breed++) {
    double limit = CLASS_RATIO * least;
    for (breed->size_class = 0; breed_reach(breed) > limit && breed->size_class < SIZE_CLASSES - 1; breed->size_class++)
      limit *= CLASS_RATIO;
    SizeClass *size_class = &crowd->classes[breed->size_class];
    size_class->count += breed->count;
    size_class->reach = greater(size_class->reach, breed_reach(breed));
  }

  uint32_t total = 0;
  for (SizeClass *size_class = crowd->classes; size_class < crowd->classes + SIZE_CLASSES; size_class++) {
    if (size_class->count == 0) continue;
    size_class->first_bin = total;
    for (size_class->bins = FEWEST_BINS; size_class->bins < size_class->count;) size_class->bins *= 2;
    size_class->row_step = (uint32_t)(size_class->bins * ROW_SHARE) | 1;
    size_class->per_unit = BIN_TICKS / greater(2 * BIN_MARGIN * size_class->reach, LEAST_BIN_WIDTH);
    total += size_class->bins;
  }
  return total;
}

// Pushes are summed in the order of the slots, so that must not depend on how the bodies were found.
static void crowd_order_within_bins(Crowd *crowd) {
  const Chaser *chasers = crowd->chasers.items;
  const Binning *binnings = crowd->binnings.items;
  uint32_t *slots = crowd->slots.items;
  for (uint32_t slot = 1; slot < crowd->chasers.count; slot++) {
    uint32_t index = slots[slot], place = slot, first = crowd->starts.items[binnings[index].bin];
    for (; place > first && chasers[index].body->order < chasers[slots[place - 1]].body->order; place--)
      slots[place] = slots[place - 1];
    slots[place] = index;
  }
}

COLD bool crowd_sort(Crowd *crowd) {
  Allocator *memory = &crowd->world->memory;
  size_t count = crowd->chasers.count, bins = crowd_make_classes(crowd);
  if (!list_reserve(memory, &crowd->binnings, count) || !list_reserve(memory, &crowd->starts, bins + 1) ||
      !list_reserve(memory, &crowd->slots, count) || !list_reserve(memory, &crowd->slot_bins, count) ||
      !list_reserve(memory, &crowd->slot_ticks, count + TICK_LANES))
    return false;

  Binning *binnings = crowd->binnings.items;
  uint32_t *starts = crowd->starts.items, *slots = crowd->slots.items;
  memset(starts, 0, (bins + 1) * sizeof *starts);
  Box box = box_of_point(chaser_center(crowd, crowd->chasers.items));
  for (size_t i = 0; i < count; i++) {
    const Chaser *chaser = &crowd->chasers.items[i];
    const SizeClass *size_class = &crowd->classes[chaser_breed(crowd, chaser)->size_class];
    Vec center = chaser_center(crowd, chaser);
    box = box_union(box, box_of_point(center));
    uint64_t x = ticks_along(size_class, center.x), y = ticks_along(size_class, center.y);
    uint32_t bin = bin_at(size_class, x / BIN_TICKS, y / BIN_TICKS);
    binnings[i] = (Binning){bin, {(uint16_t)x, (uint16_t)y}};
    starts[bin]++;
  }
  crowd->box = box;
  for (uint32_t bin = 0, end = 0; bin <= bins; bin++) starts[bin] = end += starts[bin];
  for (size_t i = count; i-- > 0;) slots[--starts[binnings[i].bin]] = (uint32_t)i;
  if (!crowd->is_in_order) crowd_order_within_bins(crowd);
  for (size_t slot = 0; slot < count; slot++) {
    crowd->slot_bins.items[slot] = binnings[slots[slot]].bin;
    crowd->slot_ticks.items[slot] = binnings[slots[slot]].ticks;
  }
  memset(crowd->slot_ticks.items + count, 0, TICK_LANES * sizeof(Ticks));
  return true;
}

void crowd_visit_box(const Crowd *crowd, const SizeClass *size_class, Box box, ChaserVisit *visit, void *context) {
  if (size_class->count == 0 || !box_meets(box, crowd->box)) return;
  box = (Box){vec_greater(box.min, crowd->box.min), vec_lesser(box.max, crowd->box.max)};
  uint64_t first_col = bin_along(size_class, box.min.x), cols = bin_along(size_class, box.max.x) - first_col + 1;
  uint64_t first_row = bin_along(size_class, box.min.y), rows = bin_along(size_class, box.max.y) - first_row + 1;
  const uint32_t *starts = crowd->starts.items + size_class->first_bin, *slots = crowd->slots.items;
  if ((double)cols * (double)rows >= size_class->count) {
    for (uint32_t slot = starts[0]; slot < starts[size_class->bins]; slot++) {
      Chaser *chaser = &crowd->chasers.items[slots[slot]];
      if (box_holds(box, box_of_point(chaser_center(crowd, chaser)))) visit(context, chaser);
    }
    return;
  }
  for (uint64_t row = first_row; row < first_row + rows; row++) {
    // The bins of a row may wrap round the end of the table, and so its slots round the end of the class.
    uint32_t first = bin_at(size_class, first_col, row) - size_class->first_bin, end = first + (uint32_t)cols;
    uint32_t end_slot = end <= size_class->bins ? starts[end] : starts[end - size_class->bins] + size_class->count;
    for (uint32_t counted = starts[first]; counted < end_slot; counted++) {
      uint32_t slot = counted < starts[size_class->bins] ? counted : counted - size_class->count;
      if (crowd->slot_ticks.items[slot].y / BIN_TICKS != (uint16_t)(row * BIN_TICKS) / BIN_TICKS) continue;
      // Two rows of the box may share bins, and each must visit only its own chasers.
      Chaser *chaser = &crowd->chasers.items[slots[slot]];
      if (bin_along(size_class, chaser_center(crowd, chaser).y) == row) visit(context, chaser);
    }
  }
}
