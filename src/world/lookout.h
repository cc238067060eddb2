// A quick look at whether a shape can go straight along a short motion, for callers that ask thousands of times between
// two changes to the world. What it is unsure of, a mover must decide. Debug builds check its other answers against
// one.
#ifndef THUD_WORLD_LOOKOUT_H
#define THUD_WORLD_LOOKOUT_H

#include "geometry/rounded_box.h"
#include "world/gather.h"
#include "world/tilemap.h"

enum { LOOKOUT_MAPS = 4 };

// A tile map, with what every look needs of it close at hand.
typedef struct LookoutMap {
  const TileMap *map;
  Vec origin, per_unit;
  Box cells; // all of them, less a hair at the far sides so that a point in it rounds down to a cell
} LookoutMap;

// It is good until the world changes.
typedef struct Lookout {
  World *world;
  Selection selection; // with no `only` and no `shifts`
  // The tile maps whose cells are read directly. With more, or one that is unusual, every look is a scan.
  LookoutMap maps[LOOKOUT_MAPS];
  int map_count;
  bool scans;
  bool has_bodies; // of the selection's layers
} Lookout;

PRIVATE void lookout_begin(Lookout *lookout, World *world, const Selection *selection);

// For a shape with no bare segment, whose centre starts at `from`. Sensors never block.
PRIVATE WayCheck lookout_check_way(const Lookout *lookout, const RoundedBox *own, Vec from, Vec motion);
// Asks for the memory that a look near this point will read.
PRIVATE void lookout_prefetch(const Lookout *lookout, Vec point);

#endif
