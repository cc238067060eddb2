// Places on a grid at half-cell spacing: the centres of cells, the middles of their sides and their corners.
#ifndef THUD_NAV_SPOT_H
#define THUD_NAV_SPOT_H

#include "nav/cell.h"

// In half cells from the centre of the first cell.
typedef struct Spot {
  int x, y;
} Spot;

static inline Spot spot_of_place(Place place) { return (Spot){2 * place.col, 2 * place.row}; }
static inline bool spot_is_center(Spot spot) { return ((spot.x | spot.y) & 1) == 0; }
static inline bool spot_equal(Spot a, Spot b) { return a.x == b.x && a.y == b.y; }

// A cell owns its centre, its right and bottom sides, and the corner between those.
static inline Place spot_owner(Spot spot) {
  ASSERT(spot.x >= 0 && spot.y >= 0);
  return (Place){spot.x >> 1, spot.y >> 1};
}

static inline Spot spot_toward(Spot from, int direction, int half_cells) {
  return (Spot){from.x + direction_cols(direction) * half_cells, from.y + direction_rows(direction) * half_cells};
}

#endif
