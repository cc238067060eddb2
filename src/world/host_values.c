// Gives out the numbers of host values, and takes them back.
#include "world/host_values.h"

static void vacate_host_value(HostValues *values, HostValue value) {
  values->users.items[value - 1] = HOST_VALUE_IDLE + values->vacant;
  values->vacant = value;
  values->vacant_count++;
}

bool host_values_grow(HostValues *values, Allocator *memory) {
  if (values->users.count + 1 >= HOST_VALUE_IDLE || !list_reserve(memory, &values->users, 1)) return false;
  vacate_host_value(values, (HostValue)++values->users.count);
  return true;
}

HostValue host_value_new(HostValues *values) {
  HostValue value = values->vacant;
  ASSERT(value != 0);
  values->vacant = values->users.items[value - 1] - HOST_VALUE_IDLE;
  values->vacant_count--;
  values->users.items[value - 1] = 1;
  return value;
}

HostValue host_values_take_released(HostValues *values) {
  HostValue value = values->released;
  if (value == 0) return 0;
  values->released = values->users.items[value - 1] - HOST_VALUE_IDLE;
  vacate_host_value(values, value);
  return value;
}
