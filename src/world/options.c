// The table of options, their defaults, and the sharing of equal ones.
#include "world/options.h"

#include "base/hash.h"
#include "base/trig.h"
#include "world/world.h"

enum { OPTION_PLACES = 4 };

static uint64_t options_layers(const Options *options) {
  return layer_bit(options->surface.layer) | options->mask.named | options->answered;
}

const NumberOption *number_options(void) {
  static const NumberOption rows[] = {
      {"bounciness", offsetof(Options, bounciness), 1, 0, 1, "a number from 0 to 1"},
      {"nudge", offsetof(Options, nudge), 0, 0, MAX_COORDINATE, "a number from 0 to 1e8"},
      {"stepHeight", offsetof(Options, step_height), 0, 0, MAX_COORDINATE, "a number from 0 to 1e8"},
      {"snap", offsetof(Options, snap), 0, 0, MAX_COORDINATE, "a number from 0 to 1e8"},
      {"maxSlope", offsetof(Options, max_slope_angle), QUARTER_TURN * 50 / 90, 0, QUARTER_TURN,
       "an angle in radians, from 0 to pi / 2"},
      {"pace", offsetof(Options, pace), 1, 0, 1e6, "a number from 0 to 1e6"},
      {"weight", offsetof(Options, weight), 1, 1e-6, 1e6, "a number from 1e-6 to 1e6"},
      {NULL, 0, 0, 0, 0, NULL},
  };
  return rows;
}

double options_number(const Options *options, const NumberOption *number) {
  double value = 0;
  memcpy(&value, (const char *)options + number->offset, sizeof value);
  return value;
}

void options_set_number(Options *options, const NumberOption *number, double value) {
  memcpy((char *)options + number->offset, &value, sizeof value);
  // Keeping its speed up a sheer wall would take a walker infinitely high, so 89 degrees is the most that counts.
  if (number->offset == offsetof(Options, max_slope_angle))
    options->max_slope = direction_of_angle(lesser(value, QUARTER_TURN * 89 / 90));
}

Options default_options(World *world) {
  Options options = {.world = world,
                     .surface = {.cost = 1, .sides = ALL_SIDES, .ledge = SIDE_NONE},
                     .mask = FULL_MASK,
                     .up = {0, -1},
                     .response = RESPONSE_SLIDE};
  for (const NumberOption *number = number_options(); number->name; number++) {
    options_set_number(&options, number, number->initial);
  }
  return options;
}

static bool options_equal(const Options *a, const Options *b) {
  for (const NumberOption *number = number_options(); number->name; number++) {
    if (options_number(a, number) != options_number(b, number)) return false;
  }
  return a->surface.cost == b->surface.cost && a->surface.layer == b->surface.layer &&
         a->surface.sides == b->surface.sides && a->surface.ledge == b->surface.ledge &&
         a->surface.sensor == b->surface.sensor && a->mask.layers == b->mask.layers && a->mask.named == b->mask.named &&
         a->mask.ignored == b->mask.ignored && vec_equal(a->up, b->up) && a->answered == b->answered &&
         a->response == b->response && a->fixed == b->fixed &&
         memcmp(a->responses, b->responses, sizeof a->responses) == 0;
}

uint64_t options_digest(uint64_t hash, const Options *options) {
  const Surface *surface = &options->surface;
  for (const NumberOption *number = number_options(); number->name; number++) {
    hash = hash_mix_number(hash, options_number(options, number));
  }
  hash = hash_mix_number(hash_mix_number(hash_mix_number(hash, surface->cost), options->up.x), options->up.y);
  const uint8_t small[] = {surface->sides, surface->ledge, surface->sensor, options->response, options->fixed};
  for (size_t i = 0; i < sizeof small; i++) hash = hash_mix(hash, small[i]);
  return hash;
}

// The first of the places where the world remembers options like these. When more kinds fall there than there are
// places, some only miss being shared.
static Options **recent_places(const Options *options) {
  const Mask *mask = &options->mask;
  const uint64_t layers[] = {options->surface.layer, mask->layers, mask->named, mask->ignored, options->answered};
  uint64_t hash = options_digest(0, options);
  for (size_t i = 0; i < sizeof layers / sizeof layers[0]; i++) hash = hash_mix(hash, layers[i]);
  for (int layer = 0; layer < MAX_LAYERS && options->answered >> layer != 0; layer++) {
    hash = hash_mix(hash, options->responses[layer]);
  }
  return &options->world->recent_options[(hash_mix(hash, 0) >> 32) % (RECENT_OPTIONS - OPTION_PLACES + 1)];
}

// The place that has such options, else a free one, else the first.
static Options **recent_place(const Options *options) {
  Options **places = recent_places(options);
  Options **best = places;
  for (Options **place = places; place < places + OPTION_PLACES; place++) {
    if (*place && options_equal(*place, options)) return place;
    if (!*place) best = place;
  }
  return best;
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
