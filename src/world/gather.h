// The one way from a place to what stands there, for bodies and tiles alike.
#ifndef THUD_WORLD_GATHER_H
#define THUD_WORLD_GATHER_H

#include "world/family.h"
#include "world/shifts.h"

// Which bodies and tiles a search sees. Apart from `layers`, a field that is zero sets no condition.
typedef struct Selection {
  uint64_t layers;
  uint64_t ignored_order;
  const Body *self; // also ignored, with all its family
  Body *only;       // no other body but its descendants is looked at; they may be hidden
  const ShiftList *shifts;
  bool fixed_only, tiles_only;
} Selection;

static inline Selection selection_of(Mask mask) {
  return (Selection){.layers = mask.layers, .ignored_order = mask.ignored};
}

// What a body meets when it moves. It is written in place, since copying a struct that was just written stalls.
static inline void selection_begin_for(Selection *selection, const Body *body, const ShiftList *shifts) {
  selection->layers = body->options->mask.layers;
  selection->ignored_order = body->options->mask.ignored;
  selection->self = body;
  selection->only = NULL;
  selection->shifts = shifts;
  selection->fixed_only = selection->tiles_only = false;
}

// This leaves out the test of the layer, since each tile of a map has its own.
static inline bool selection_holds(const Selection *selection, const Body *body) {
  if (body == selection->self || body->order == selection->ignored_order) return false;
  if ((body->flags & (BODY_HIDDEN | BODY_IN_FAMILY)) &&
      ((body->flags & BODY_HIDDEN) || (selection->self && bodies_are_kin(selection->self, body)))) {
    return false;
  }
  return !selection->fixed_only || body->options->fixed;
}

// A visit to each obstacle on the way of a box. Callers that need more for their visits put this in a struct of their
// own.
typedef struct Scan {
  const Selection *selection;
  Box box;
  Vec motion;
  // A body's parts come one after another. A visit may search the world, but not change it.
  void (*visit)(struct Scan *scan, const Obstacle *obstacle);
  double reach;     // the share of the motion still of interest. A visit may lower it, below 0 to end the scan
  const Body *done; // a visit may set this to skip the rest of a body
} Scan;

static inline Scan scan_of(const Selection *selection, Box box, Vec motion, void (*visit)(Scan *, const Obstacle *)) {
  return (Scan){selection, box, motion, visit, 1, NULL};
}

// These find at least every part that the box touches on its way along the motion, and return false when out of memory.
PRIVATE bool world_scan(World *world, Scan *scan);
PRIVATE bool world_gather(World *world, const Selection *selection, Box box, ObstacleList *obstacles);
PRIVATE bool world_gather_along(World *world, const Selection *selection, Box box, Vec motion, ObstacleList *obstacles);

// The same as world_scan without the tile maps. The selection has no `only` and no `shifts`.
PRIVATE void world_scan_bodies(World *world, Scan *scan);

// Obstacles are gathered in the tree's order. Sort them wherever that order could show in a result.
PRIVATE void obstacles_sort(ObstacleList *obstacles);

#endif
