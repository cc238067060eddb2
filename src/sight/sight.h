// What can be seen from a point: as an outline, and as the cells of a grid.
#ifndef THUD_SIGHT_SIGHT_H
#define THUD_SIGHT_SIGHT_H

#include "nav/grid.h"

typedef struct View {
  Vec eye;
  double radius;
  bool is_cone;
  double angle, arc; // of a cone: the direction of its middle, and its width, up to a whole turn
} View;

typedef LIST(Vec) PointList;
typedef LIST(Place) PlaceList;

// Both return a list that stands until the next call of either on that world, or NULL when out of memory.

// The outline of all that a ray from the eye reaches, clockwise. It has no points, or at least three.
PRIVATE const PointList *world_visibility(World *world, const Selection *selection, View view);
// The cells that are seen from one, within `radius` cells of it, by row.
PRIVATE const PlaceList *grid_field_of_view(Grid *grid, Place from, double radius);

#endif
