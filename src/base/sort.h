// A macro that defines a sort for one type and one order.
#ifndef THUD_BASE_SORT_H
#define THUD_BASE_SORT_H

#include "base/private.h"

enum { SORT_BY_INSERTION = 32 };

// Defines `void name(Type *items, size_t count)`, which sorts by `before(const Type *, const Type *)`. It is Shell's
// sort: plain insertion for the few items that are usual, with no allocation, and the same order on every platform.
// `name_by_gap` is one pass of it, and with a gap of 1 sorts what is nearly in order.
#define DEFINE_SORT(name, Type, before)                                                                                \
  static inline void name##_by_gap(Type items[], size_t count, size_t gap) {                                           \
    for (size_t i = gap; i < count; i++) {                                                                             \
      if (!before(&items[i], &items[i - gap])) continue;                                                               \
      Type item = items[i];                                                                                            \
      size_t place = i;                                                                                                \
      do {                                                                                                             \
        items[place] = items[place - gap];                                                                             \
        place -= gap;                                                                                                  \
      } while (place >= gap && before(&item, &items[place - gap]));                                                    \
      items[place] = item;                                                                                             \
    }                                                                                                                  \
  }                                                                                                                    \
  static inline void name(Type items[], size_t count) {                                                                \
    size_t gap = 1;                                                                                                    \
    while (count > SORT_BY_INSERTION && gap < count / 9) gap = gap * 3 + 1;                                            \
    for (; gap > 1; gap /= 3) name##_by_gap(items, count, gap);                                                        \
    name##_by_gap(items, count, 1);                                                                                    \
  }

#endif
