// Layers are bits. The host keeps their names, and may give a bit a new name once nothing uses it.
#ifndef THUD_WORLD_LAYERS_H
#define THUD_WORLD_LAYERS_H

#include "base/private.h"

enum { MAX_LAYERS = 64 };

#define ALL_LAYERS (~(uint64_t)0)

typedef struct Layers {
  uint32_t users[MAX_LAYERS];
  uint64_t name_digests[MAX_LAYERS]; // set by the host with each name, for the checksum
} Layers;

typedef struct Mask {
  uint64_t layers;
  uint64_t named;   // the layers that it speaks of, which whoever keeps the mask must retain
  uint64_t ignored; // the order of a body, or 0
} Mask;

#define FULL_MASK ((Mask){ALL_LAYERS, 0, 0})

HOT uint64_t layer_bit(int layer) { return (uint64_t)1 << layer; }

static inline void layers_retain(Layers *layers, uint64_t bits) {
  for (int layer = 0; bits != 0; layer++, bits >>= 1) layers->users[layer] += bits & 1;
}

static inline void layers_release(Layers *layers, uint64_t bits) {
  for (int layer = 0; bits != 0; layer++, bits >>= 1) layers->users[layer] -= bits & 1;
}

// A layer that nothing uses and that is not among `reserved`, or -1.
static inline int layers_find_unused(const Layers *layers, uint64_t reserved) {
  for (int layer = 0; layer < MAX_LAYERS; layer++) {
    if (layers->users[layer] == 0 && !(reserved & layer_bit(layer))) return layer;
  }
  return -1;
}

#endif
