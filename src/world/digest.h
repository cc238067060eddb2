// Digests of the world's own types, for the checksum. A layer counts by its name, a tile by its id and a body by its
// order, since bits, palette indices and ids differ between worlds that a game cannot tell apart.
#ifndef THUD_WORLD_DIGEST_H
#define THUD_WORLD_DIGEST_H

#include "base/hash.h"
#include "world/world.h"

// Each mixes its value into `hash`, and returns that. The layers must be retained.
PRIVATE uint64_t hash_mix_layers(uint64_t hash, const World *world, uint64_t layers);
PRIVATE uint64_t hash_mix_mask(uint64_t hash, const World *world, Mask mask);
PRIVATE uint64_t hash_mix_surface(uint64_t hash, const World *world, const Surface *surface);
PRIVATE uint64_t hash_mix_options(uint64_t hash, const Options *options);
PRIVATE uint64_t hash_mix_shape(uint64_t hash, const Shape *shape);
// Only the fields that every kind of hit has.
PRIVATE uint64_t hash_mix_hit(uint64_t hash, const Hit *hit);

#endif
