#ifndef THUD_BASE_SORT_H
#define THUD_BASE_SORT_H

#include "base/private.h"

// Defines `void name(Type *items, size_t count)`, which sorts by `before(const Type *, const Type *)`. It is Shell's
// sort: plain insertion for the few items that are usual, with no allocation, and the same order on every platform.
#define DEFINE_SORT(name, Type, before)                                                                                \
  static inline void name(Type items[], size_t count) {                                                                \
    size_t gap = 1;                                                                                                    \
    while (gap < count / 24) gap = gap * 3 + 1;                                                                        \
    for (; gap > 0; gap /= 3) {                                                                                        \
      for (size_t i = gap; i < count; i++) {                                                                           \
        if (!before(&items[i], &items[i - gap])) continue;                                                             \
        Type item = items[i];                                                                                          \
        size_t place = i;                                                                                              \
        do {                                                                                                           \
          items[place] = items[place - gap];                                                                           \
          place -= gap;                                                                                                \
        } while (place >= gap && before(&item, &items[place - gap]));                                                  \
        items[place] = item;                                                                                           \
      }                                                                                                                \
    }                                                                                                                  \
  }

#endif
