// What becomes of a motion among the planes met at one spot. Taking them together, not one after another, is what
// keeps a body still in a wedge.
#ifndef THUD_MOTION_DEFLECT_H
#define THUD_MOTION_DEFLECT_H

#include "world/last_move.h"

enum { MAX_PLANES = 16 };

typedef struct Plane {
  Vec normal, second_normal; // they differ for a sharp corner, which may be passed along either face
  Effect effect;
  bool corner_support; // a step's corner, on which a round walker can stand although it is steep
} Plane;

typedef struct Planes {
  const Options *options;
  bool walking;
  int count;
  Plane items[MAX_PLANES];
} Planes;

typedef struct Deflection {
  Vec motion;
  Vec facing; // the normal that it runs along or, when it is stopped, the sum of all
} Deflection;

HOT void planes_begin(Planes *planes, const Options *options, bool walking) {
  planes->options = options;
  planes->walking = walking;
  planes->count = 0;
}

HOT bool is_walkable(const Options *options, Vec normal) { return -normal.y >= options->max_slope.x - TINY; }

// False when the plane adds nothing, or there is no room.
PRIVATE bool planes_add(Planes *planes, Plane plane);
PRIVATE Deflection planes_deflect(const Planes *planes, Vec motion);
// Which of its two faces a corner was met on.
PRIVATE Vec deflection_face(Deflection deflection, Vec normal, Vec second_normal);

// The velocity after the responses of a move's hits, which are in order of time. Not for a walk.
PRIVATE Vec velocity_after_hits(const Options *options, const Hit *hits, size_t count, Vec velocity);
// The velocity after the responses of the body's last move.
PRIVATE Vec body_velocity_after(const Body *body, Vec velocity);

#endif
