// Mixes layers, masks, options, shapes and hits into a hash.
#include "world/digest.h"

#include "world/tilemap.h"

// A sum, since which bit a name has is a matter of chance.
uint64_t hash_mix_layers(uint64_t hash, const World *world, uint64_t layers) {
  uint64_t sum = 0;
  for (int layer = 0; layers != 0; layer++, layers >>= 1) sum += layers & 1 ? world->layers.name_digests[layer] : 0;
  return hash_mix(hash, sum);
}

// A mask takes in either all the layers that it does not name, or none of them.
uint64_t hash_mix_mask(uint64_t hash, const World *world, Mask mask) {
  hash = hash_mix(hash_mix(hash, mask.ignored), (mask.layers & ~mask.named) != 0);
  return hash_mix_layers(hash_mix_layers(hash, world, mask.named & mask.layers), world, mask.named & ~mask.layers);
}

uint64_t hash_mix_surface(uint64_t hash, const World *world, const Surface *surface) {
  hash = hash_mix_number(hash_mix(hash, world->layers.name_digests[surface->layer]), surface->cost);
  return hash_mix(hash, (unsigned)surface->sides << 16 | (unsigned)surface->ledge << 8 | surface->sensor);
}

uint64_t hash_mix_options(uint64_t hash, const Options *options) {
  const World *world = options->world;
  uint64_t responses = 0;
  for (int layer = 0; layer < MAX_LAYERS && options->answered >> layer != 0; layer++) {
    if (!(options->answered & layer_bit(layer))) continue;
    responses += hash_finish(hash_mix(world->layers.name_digests[layer], options->responses[layer]));
  }
  hash = hash_mix(options_digest(hash, options), world->layers.name_digests[options->surface.layer]);
  return hash_mix(hash_mix_mask(hash, world, options->mask), responses);
}

uint64_t hash_mix_shape(uint64_t hash, const Shape *shape) {
  hash = hash_mix(hash, shape->type);
  for (const Part *part = shape->parts; part < shape->parts + shape->count; part++) {
    hash = hash_mix_number(hash_mix(hash, (uint64_t)part->count), part->radius);
    for (int i = 0; i < part->count; i++) hash = hash_mix_vec(hash, part->points[i]);
  }
  return hash;
}

uint64_t hash_mix_hit(uint64_t hash, const Hit *hit) {
  const Target *target = &hit->target;
  hash = hash_mix(hash_mix(hash_mix(hash, target->body->order), (uint64_t)target->col), (uint64_t)target->row);
  if (hit->tile != 0) hash = hash_mix(hash, tilemap_of(target->body)->id_digests.items[hit->tile]);
  return hash_mix_vec(hash_mix_vec(hash_mix_vec(hash_mix(hash, hit->side), hit->normal), hit->position), hit->point);
}
