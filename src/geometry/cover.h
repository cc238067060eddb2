// Whether parts together hold a point strictly inside. On a joint no one part does, but between them they cover
// every direction round it.
#ifndef THUD_GEOMETRY_COVER_H
#define THUD_GEOMETRY_COVER_H

#include "geometry/part.h"

// POINT_ON_LINE is on a part with no thickness, which covers nothing.
typedef enum PointPlace { POINT_OUTSIDE, POINT_ON_LINE, POINT_ON_SURFACE, POINT_INSIDE } PointPlace;

// The normals of the first and the last face at a point of a part's surface, going clockwise. They differ only at a
// corner. The part covers the directions that lead into both.
typedef struct TouchedFaces {
  Vec arriving, leaving;
  double leeway; // the angle by which it counts as covering more than that at each end
} TouchedFaces;

// `point` is relative to the part's position. Fills in `faces` only for POINT_ON_SURFACE.
PRIVATE PointPlace part_place_point(const Part *part, Vec point, TouchedFaces *faces);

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
