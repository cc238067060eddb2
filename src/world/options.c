#include "world/options.h"

#include "base/hash.h"
#include "world/world.h"

static uint64_t options_layers(const Options *options) {
  return layer_bit(options->surface.layer) | options->mask.named | options->answered;
}

static bool options_equal(const Options *a, const Options *b) {
  return a->surface.cost == b->surface.cost && a->surface.layer == b->surface.layer &&
         a->surface.sides == b->surface.sides && a->surface.ledge == b->surface.ledge &&
         a->surface.sensor == b->surface.sensor && a->mask.layers == b->mask.layers && a->mask.named == b->mask.named &&
         a->mask.ignored == b->mask.ignored && a->bounciness == b->bounciness && a->nudge == b->nudge &&
         a->step_height == b->step_height && a->snap == b->snap && vec_equal(a->max_slope, b->max_slope) &&
         a->answered == b->answered && a->response == b->response && a->fixed == b->fixed &&
         memcmp(a->responses, b->responses, sizeof a->responses) == 0;
}

// Options that fall on the same place only miss being shared.
static Options **recent_place(const Options *options) {
  const Surface *surface = &options->surface;
  const uint64_t fields[] = {surface->layer,    surface->sides,         surface->ledge,       surface->sensor,
                             options->response, options->fixed,         options->mask.layers, options->mask.ignored,
                             options->answered, (uint64_t)surface->cost};
  uint64_t hash = 0;
  for (size_t i = 0; i < sizeof fields / sizeof fields[0]; i++) hash = hash_mix(hash, fields[i]);
  return &options->world->recent_options[(hash >> 32) % RECENT_OPTIONS];
}

const Options *options_share(const Options *wanted) {
  Options **place = recent_place(wanted);
  if (!*place || !options_equal(*place, wanted)) {
    Options *copy = memory_new(&wanted->world->memory, sizeof *copy);
    if (!copy) return NULL;
    *copy = *wanted;
    copy->users = 0;
    layers_retain(&wanted->world->layers, options_layers(copy));
    *place = copy;
  }
  (*place)->users++;
  return *place;
}

void options_release(const Options *options) {
  Options *shared = (Options *)options;
  if (--shared->users > 0) return;
  Options **place = recent_place(shared);
  if (*place == shared) *place = NULL;
  layers_release(&shared->world->layers, options_layers(shared));
  memory_free(&shared->world->memory, shared, sizeof *shared);
}
