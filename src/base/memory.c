// Allocates through the host, counts the bytes in use, and grows lists.
#include "base/memory.h"

void *memory_resize(Allocator *memory, void *block, size_t old_size, size_t new_size) {
  void *resized = memory->resize(memory->context, block, old_size, new_size);
  if (!resized) return NULL;
  memory->bytes += new_size - old_size;
  *memory->total += new_size - old_size;
  return resized;
}

void *memory_new(Allocator *memory, size_t size) { return memory_resize(memory, NULL, 0, size); }

void memory_free(Allocator *memory, void *block, size_t size) {
  if (!block) return;
  memory->resize(memory->context, block, size, 0);
  memory->bytes -= size;
  *memory->total -= size;
}

COLD bool list_grow(Allocator *memory, void *items_field, size_t *capacity, size_t needed, size_t item_size,
                    size_t spare_divisor) {
  if (needed > SIZE_MAX / 2 / item_size) return false;
  size_t grown = needed < 8 && item_size <= 64 ? 8 : needed + needed / spare_divisor;
  // Copied, since the field is a pointer of another type.
  void *items = NULL;
  memcpy(&items, items_field, sizeof items);
  items = memory_resize(memory, items, *capacity * item_size, grown * item_size);
  if (!items) return false;
  memcpy(items_field, &items, sizeof items);
  *capacity = grown;
  return true;
}
