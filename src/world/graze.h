// A ray passes a solid that it only grazes. But where it grazes solids on both sides at once, as in the seam between
// two tiles, it is pinched, and that is a hit. This keeps what a ray has grazed so far, to find those places.
#ifndef THUD_WORLD_GRAZE_H
#define THUD_WORLD_GRAZE_H

#include "geometry/ray.h"
#include "world/obstacle.h"

typedef struct Graze {
  Obstacle obstacle;
  RaySpan crossing;
  const Part *own; // the mover's part, when the ray stands for a segment
  Ray ray;
  bool blocks; // a solid and something that is only crossed pinch nothing between them
} Graze;

typedef LIST(Graze) GrazeList;

typedef struct Grazes {
  GrazeList sides[2]; // left of the ray, and right of it
} Grazes;

static inline void grazes_clear(Grazes *grazes) { grazes->sides[0].count = grazes->sides[1].count = 0; }

static inline void grazes_free(Grazes *grazes, Allocator *memory) {
  list_free(memory, &grazes->sides[0]);
  list_free(memory, &grazes->sides[1]);
}

typedef void PinchHandler(void *context, const Graze *graze, double t, Vec normal);

// Adds a graze, and reports every place where it and an earlier one pinch the ray. False when out of memory.
PRIVATE bool grazes_add(Grazes *grazes, Allocator *memory, const Graze *graze, PinchHandler *pinched, void *context);

#endif
