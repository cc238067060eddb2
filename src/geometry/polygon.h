// Checks an outline and cuts it into convex parts.
#ifndef THUD_GEOMETRY_POLYGON_H
#define THUD_GEOMETRY_POLYGON_H

#include "geometry/shape.h"

enum { POLYGON_MAX_POINTS = 4096 };

typedef enum PolygonFault { POLYGON_SOUND, POLYGON_NO_AREA, POLYGON_CROSSES_ITSELF } PolygonFault;

// One direction of an edge of the outline or of a cut, linked round the piece that it bounds.
typedef struct PolygonEdge {
  int from; // the index of a point
  int next, previous;
  double ear; // the squared length of the cut that would clip its first point; infinite when none may
} PolygonEdge;

typedef struct Polygon {
  Vec *points;
  PolygonEdge *edges;
  int count, edge_count;
} Polygon;

// The caller provides this much memory to polygon_begin, then writes the points.
PRIVATE size_t polygon_bytes(int count);
PRIVATE Polygon polygon_begin(void *memory, int count);
PRIVATE PolygonFault polygon_cut(Polygon *polygon);

// For a polygon that was cut without a fault. Making the shape uses it up.
PRIVATE ShapeSize polygon_shape_size(const Polygon *polygon);
PRIVATE Shape *shape_make_polygon(void *memory, Polygon *polygon);

#endif
