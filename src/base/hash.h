// Hashes of 64 bits that are the same on every platform: for tables, and for the digests that make up a checksum.
#ifndef THUD_BASE_HASH_H
#define THUD_BASE_HASH_H

#include "base/vec.h"

// Start from any constant, and mix in each value. Never start from a value: 1 and 2 would then hash as 2 and 1 do.
// Use the upper half of the result, or hash_finish for all of it.
HOT uint64_t hash_mix(uint64_t hash, uint64_t value) { return (hash ^ (hash >> 29) ^ value) * 0x9E3779B97F4A7C15U; }

// Lets every bit depend on every other, as hashes must that will be added up. It leaves 0 as 0.
static inline uint64_t hash_finish(uint64_t hash) {
  hash = hash_mix(hash_mix(hash, 0), 0);
  return hash ^ (hash >> 32);
}

// The two zeroes hash alike, since `-x` gives a negative one on some Luas and not on others.
static inline uint64_t hash_mix_number(uint64_t hash, double value) {
  uint64_t bits = 0;
  value += 0.0;
  memcpy(&bits, &value, sizeof bits);
  // A product carries changes only upward, so the sign and the exponent are also brought down.
  return hash_mix(hash, bits ^ (bits >> 32));
}

static inline uint64_t hash_mix_vec(uint64_t hash, Vec value) {
  return hash_mix_number(hash_mix_number(hash, value.x), value.y);
}

static inline uint64_t hash_mix_text(uint64_t hash, const char *text, size_t length) {
  for (size_t i = 0; i < length; i++) hash = hash_mix(hash, (unsigned char)text[i]);
  return hash_mix(hash, length);
}

#endif
