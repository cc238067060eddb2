// A body's options. Bodies with the same options share one copy, which keeps each body small.
#ifndef THUD_WORLD_OPTIONS_H
#define THUD_WORLD_OPTIONS_H

#include "geometry/side.h"
#include "world/layers.h"

typedef struct World World;

typedef enum Response {
  RESPONSE_SLIDE,
  RESPONSE_STOP,
  RESPONSE_BOUNCE,
  RESPONSE_CROSS,
  RESPONSE_GLIDE,
  RESPONSE_PUSH,
  RESPONSE_IGNORE, // only a filter gives these two
  RESPONSE_OWN,
} Response;

// What a body or a tile is to those that meet it.
typedef struct Surface {
  double cost;
  uint8_t layer;
  uint8_t sides; // bits of the faces that react
  uint8_t ledge; // the Side toward which it may be jumped, or SIDE_NONE
  bool sensor;
} Surface;

typedef struct Options {
  World *world;
  Surface surface;
  Mask mask;
  double bounciness, nudge, step_height, snap, max_slope_angle, pace, weight; // each has a row in number_options
  Vec max_slope;                                                              // the cosine and sine of that angle
  Vec up;            // as it was configured. Read it through body_up
  uint64_t answered; // the layers that have an entry in `responses`
  uint32_t users;
  uint8_t response;
  bool fixed;
  uint8_t responses[MAX_LAYERS];
} Options;

// An option that is a plain number. Its row is all that it needs to be read, shared, digested and given back.
typedef struct NumberOption {
  const char *name; // NULL after the last row
  size_t offset;    // of its double in Options
  double initial, least, most;
  const char *range; // in words, for an error
} NumberOption;

PRIVATE const NumberOption *number_options(void);
PRIVATE double options_number(const Options *options, const NumberOption *number);
PRIVATE void options_set_number(Options *options, const NumberOption *number, double value);

// With layer 0, which a new body replaces.
PRIVATE Options default_options(World *world);

// Mixes every field that names no layer or body into a hash, the same on every platform.
PRIVATE uint64_t options_digest(uint64_t hash, const Options *options);

// The shared copy, which retains its layers; NULL when out of memory.
PRIVATE const Options *options_share(const Options *wanted);
static inline void options_retain(const Options *options) { ((Options *)options)->users++; }
PRIVATE void options_release(const Options *options);

HOT Response options_response(const Options *options, const Surface *other) {
  if (options->surface.sensor || other->sensor) return RESPONSE_CROSS;
  return options->answered & layer_bit(other->layer) ? options->responses[other->layer] : options->response;
}

#endif
