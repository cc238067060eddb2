// Allocation through the host's function, and growable lists. Every allocation may fail.
#ifndef THUD_BASE_MEMORY_H
#define THUD_BASE_MEMORY_H

#include "base/private.h"

typedef struct Allocator {
  // Like realloc, but told the old size. A new size of 0 frees.
  void *(*resize)(void *context, void *block, size_t old_size, size_t new_size);
  void *context;
  size_t bytes;  // in use
  size_t *total; // the host's sum of that over its allocators
} Allocator;

// NULL on failure, which leaves the old block as it was.
PRIVATE void *memory_resize(Allocator *memory, void *block, size_t old_size, size_t new_size);
PRIVATE void *memory_new(Allocator *memory, size_t size);
PRIVATE void memory_free(Allocator *memory, void *block, size_t size);

// A list of all zeroes is empty.
#define LIST(Type)                                                                                                     \
  struct {                                                                                                             \
    Type *items;                                                                                                       \
    size_t count, capacity;                                                                                            \
  }

// Makes room for `total` items; false on failure. A list that must grow gets `total / divisor` items to spare.
#define list_make_room(memory, list, total, divisor)                                                                   \
  ((total) <= (list)->capacity ||                                                                                      \
   list_grow(memory, &(list)->items, &(list)->capacity, total, sizeof((list)->items[0]), divisor))

// Room for `total` items in all, or for `extra` more than it has.
#define list_reserve_total(memory, list, total) list_make_room(memory, list, total, 2)
#define list_reserve(memory, list, extra) list_reserve_total(memory, list, (list)->count + (extra))
// For a list that may be very long, and so grows by only a sixteenth.
#define list_reserve_tightly(memory, list, extra) list_make_room(memory, list, (list)->count + (extra), 16)

// For loops by pointer. An empty list may have no items, and C99 forbids adding even 0 to NULL.
#define list_end(list) ((list)->count > 0 ? (list)->items + (list)->count : (list)->items)

// A new last item to fill in, or NULL on failure.
#define list_add(memory, list) (list_reserve(memory, list, 1) ? &(list)->items[(list)->count++] : NULL)

#define list_free(memory, list)                                                                                        \
  (memory_free(memory, (list)->items, (list)->capacity * sizeof((list)->items[0])), (list)->items = NULL,              \
   (list)->count = (list)->capacity = 0)

PRIVATE bool list_grow(Allocator *memory, void *items_field, size_t *capacity, size_t needed, size_t item_size,
                       size_t spare_divisor);

#endif
