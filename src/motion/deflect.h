// What becomes of a motion among the planes met at one spot. Taking them together, not one after another, is what
// keeps a body still in a wedge.
#ifndef THUD_MOTION_DEFLECT_H
#define THUD_MOTION_DEFLECT_H

#include "world/last_move.h"

enum { MAX_PLANES = 16 };

typedef struct Plane {
  Vec normal, second_normal; // they differ for a sharp corner, which may be passed along either face
  Effect effect;
} Plane;

typedef struct Planes {
  const Options *options;
  const Vec *walker_up; // NULL unless the mover walks
  int count;
  Plane items[MAX_PLANES];
} Planes;

typedef struct Deflection {
  Vec motion;
  Vec facing; // the normal that it runs along or, when it is stopped, the sum of all
} Deflection;

static inline void planes_begin(Planes *planes, const Options *options, const Vec *walker_up) {
  planes->options = options;
  planes->walker_up = walker_up;
  planes->count = 0;
}

// "push" gives a slide, since only a body that could not be pushed is still there to deflect the mover.
static inline Effect effect_of(Response response) {
  static const uint8_t effects[] = {
      [RESPONSE_SLIDE] = EFFECT_SLIDE, [RESPONSE_STOP] = EFFECT_STOP,   [RESPONSE_BOUNCE] = EFFECT_BOUNCE,
      [RESPONSE_CROSS] = EFFECT_NONE,  [RESPONSE_GLIDE] = EFFECT_GLIDE, [RESPONSE_PUSH] = EFFECT_SLIDE};
  return effects[response];
}

// Whether a surface is no steeper than `maxSlope`.
static inline bool is_walkable(const Options *options, Vec up, Vec normal) {
  return vec_dot(normal, up) >= options->max_slope.x - TINY;
}

// Whether a motion runs into a face by more than rounding.
static inline bool enters_face(Vec motion, Vec normal) {
  return vec_dot(motion, normal) < -TINY * (fabs(motion.x) + fabs(motion.y));
}

// False when the plane adds nothing, or there is no room.
PRIVATE bool planes_add(Planes *planes, Plane plane);
PRIVATE Deflection planes_deflect(const Planes *planes, Vec motion);
// Which of its two faces a corner was met on.
PRIVATE Vec deflection_face(Deflection deflection, Vec normal, Vec second_normal);

// velocity.c. The velocity after the responses of a move's hits, which are in order of time. Not for a walk.
PRIVATE Vec velocity_after_hits(const Options *options, const Hit *hits, size_t count, Vec velocity);
// The velocity after the responses of the body's last move.
PRIVATE Vec body_velocity_after(const Body *body, Vec velocity);

#endif
