// The list of shifts, and the index that keeps a platform with thousands of riders from costing their square.
#include "world/shifts.h"

Shift *shifts_find(const ShiftList *shifts, const Body *body) {
  size_t count = shifts ? shifts->count : 0;
  if (count > FEW_SHIFTS) {
    size_t index = body->proxy.id < shifts->latest.count ? shifts->latest.items[body->proxy.id] : count;
    return index < count && shifts->items[index].body == body ? &shifts->items[index] : NULL;
  }
  while (count-- > 0) {
    if (shifts->items[count].body == body) return &shifts->items[count];
  }
  return NULL;
}

static bool index_shift(ShiftList *shifts, Allocator *memory, size_t index) {
  const Shift *shift = &shifts->items[index];
  size_t id = shift->body->proxy.id;
  if (id >= shifts->latest.count && !list_reserve(memory, &shifts->latest, id + 1 - shifts->latest.count)) return false;
  while (id >= shifts->latest.count) shifts->latest.items[shifts->latest.count++] = 0;
  shifts->latest.items[id] = (uint32_t)index;
  Box offset = box_of_point(vec_sub(shift->position, shift->body->position));
  shifts->spread = index == 0 ? offset : box_union(shifts->spread, offset);
  return true;
}

bool shifts_add(ShiftList *shifts, Allocator *memory, Body *body, Vec position) {
  if (!list_reserve(memory, shifts, 1)) return false;
  Shift *earlier = shifts_find(shifts, body);
  size_t last = shifts->count;
  shifts->items[last] = (Shift){body, position, earlier ? (size_t)(earlier - shifts->items) + 1 : 0, false};
  // A short list has no index. The shift that takes it past FEW_SHIFTS enters all the earlier ones too.
  for (size_t i = last == FEW_SHIFTS ? 0 : last; last >= FEW_SHIFTS && i <= last; i++) {
    if (!index_shift(shifts, memory, i)) return false;
  }
  if (earlier) earlier->replaced = true;
  shifts->count++;
  return true;
}

void shifts_truncate(ShiftList *shifts, size_t count) {
  while (shifts->count > count) {
    const Shift *last = &shifts->items[--shifts->count];
    if (last->replaces == 0) continue;
    shifts->items[last->replaces - 1].replaced = false;
    if (shifts->count >= FEW_SHIFTS) shifts->latest.items[last->body->proxy.id] = (uint32_t)last->replaces - 1;
  }
}

void shifts_free(ShiftList *shifts, Allocator *memory) {
  list_free(memory, &shifts->latest);
  list_free(memory, shifts);
}
