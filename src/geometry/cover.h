// Whether parts together hold a point strictly inside. On a joint no one part does, but between them they cover
// every direction round it.
#ifndef THUD_GEOMETRY_COVER_H
#define THUD_GEOMETRY_COVER_H

#include "geometry/part.h"

enum { COVER_MAX_ARCS = 32 };

// The arcs of directions covered so far, as pseudo-angles. Set `count` to 0 to begin.
typedef struct Cover {
  int count;
  struct {
    double from, to;
  } arcs[COVER_MAX_ARCS];
} Cover;

// `point` is relative to the part's position. True once the point is strictly inside the parts added so far.
PRIVATE bool cover_add(Cover *cover, const Part *part, Vec point);

#endif
