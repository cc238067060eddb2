#ifndef THUD_BASE_HASH_H
#define THUD_BASE_HASH_H

#include "base/private.h"

// Start from 0, mix in each value, and use the upper half.
HOT uint64_t hash_mix(uint64_t hash, uint64_t value) { return (hash ^ (hash >> 29) ^ value) * 0x9E3779B97F4A7C15U; }

// Zero and negative zero count as one number.
static inline uint64_t hash_mix_number(uint64_t hash, double value) {
  uint64_t bits = 0;
  value += 0.0;
  memcpy(&bits, &value, sizeof bits);
  return hash_mix(hash, bits);
}

#endif
