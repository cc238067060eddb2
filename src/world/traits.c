#include "world/traits.h"

#include "base/hash.h"
#include "world/world.h"

#include <string.h>

static uint64_t traits_layers(const Traits *traits) {
  return layer_bit(traits->surface.layer) | traits->mask.named | traits->answered;
}

static bool traits_equal(const Traits *a, const Traits *b) {
  return a->surface.cost == b->surface.cost && a->surface.layer == b->surface.layer &&
         a->surface.sides == b->surface.sides && a->surface.ledge == b->surface.ledge &&
         a->surface.sensor == b->surface.sensor && a->mask.layers == b->mask.layers && a->mask.named == b->mask.named &&
         a->mask.ignored == b->mask.ignored && a->bounciness == b->bounciness && a->nudge == b->nudge &&
         a->step_height == b->step_height && a->snap == b->snap && vec_equal(a->max_slope, b->max_slope) &&
         a->answered == b->answered && a->response == b->response && a->fixed == b->fixed &&
         memcmp(a->responses, b->responses, sizeof a->responses) == 0;
}

// Traits that fall on the same place only miss being shared.
static Traits **recent_place(const Traits *traits) {
  const Surface *surface = &traits->surface;
  const uint64_t fields[] = {surface->layer,   surface->sides,         surface->ledge,      surface->sensor,
                             traits->response, traits->fixed,          traits->mask.layers, traits->mask.ignored,
                             traits->answered, (uint64_t)surface->cost};
  uint64_t hash = 0;
  for (size_t i = 0; i < sizeof fields / sizeof fields[0]; i++) hash = hash_mix(hash, fields[i]);
  return &traits->world->recent_traits[(hash >> 32) % RECENT_TRAITS];
}

const Traits *traits_share(const Traits *wanted) {
  Traits **place = recent_place(wanted);
  if (!*place || !traits_equal(*place, wanted)) {
    Traits *copy = memory_new(&wanted->world->memory, sizeof *copy);
    if (!copy) return NULL;
    *copy = *wanted;
    copy->users = 0;
    layers_retain(&wanted->world->layers, traits_layers(copy));
    *place = copy;
  }
  (*place)->users++;
  return *place;
}

void traits_release(const Traits *traits) {
  Traits *shared = (Traits *)traits;
  if (--shared->users > 0) return;
  Traits **place = recent_place(shared);
  if (*place == shared) *place = NULL;
  layers_release(&shared->world->layers, traits_layers(shared));
  memory_free(&shared->world->memory, shared, sizeof *shared);
}
