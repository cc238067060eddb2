// Numbers that stand for values of the host's, such as a body's data. The core counts who refers to each, and tells
// the host when nothing does any more. So a record or a snapshot can keep a value alive without knowing what it is.
#ifndef THUD_WORLD_HOST_VALUES_H
#define THUD_WORLD_HOST_VALUES_H

#include "base/memory.h"

// From 1. The value 0 is none, and retaining or releasing it does nothing.
typedef uint32_t HostValue;

// All zeroes is empty.
typedef struct HostValues {
  // For a value in use, how many refer to it. For any other, HOST_VALUE_IDLE plus the next value on its list.
  LIST(uint32_t) users;
  HostValue released; // the list of those that nothing refers to, and that the host has yet to hear of
  HostValue vacant;   // the list of those that may be given out
  size_t vacant_count;
} HostValues;

#define HOST_VALUE_IDLE 0x80000000U

// Adds one vacant value, which is numbered `users.count` afterwards. False when out of memory.
PRIVATE bool host_values_grow(HostValues *values, Allocator *memory);
// Takes a vacant value, of which there must be one. The caller is its first user.
PRIVATE HostValue host_value_new(HostValues *values);
// A value that has lost its last user, or 0. It is vacant from then on.
PRIVATE HostValue host_values_take_released(HostValues *values);

static inline bool host_value_is_used(const HostValues *values, HostValue value) {
  return value != 0 && values->users.items[value - 1] < HOST_VALUE_IDLE;
}

static inline void host_value_retain(HostValues *values, HostValue value) {
  ASSERT(value == 0 || host_value_is_used(values, value));
  if (value != 0) values->users.items[value - 1]++;
}

static inline void host_value_release(HostValues *values, HostValue value) {
  ASSERT(value == 0 || host_value_is_used(values, value));
  if (value == 0 || --values->users.items[value - 1] > 0) return;
  values->users.items[value - 1] = HOST_VALUE_IDLE + values->released;
  values->released = value;
}

#endif
