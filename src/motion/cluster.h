// Finds which of a mover's parts are near which of its `nearby` obstacles, without trying each against each.
#ifndef THUD_MOTION_CLUSTER_H
#define THUD_MOTION_CLUSTER_H

#include "motion/mover.h"

// A few obstacles of one body. They lie close together, so one search finds the mover's parts that are near them all.
typedef struct Cluster {
  const Obstacle *first, *end;
  Box box; // round them all, from the mover's position
} Cluster;

static inline Box box_from_mover(const Mover *mover, const Obstacle *obstacle) {
  return box_shift(obstacle->part->box, vec_sub(obstacle->position, mover->position));
}

static inline Cluster cluster_from(const Mover *mover, const Obstacle *first) {
  const Obstacle *end = list_end(&mover->space->nearby);
  Cluster cluster = {first, first + 1, box_from_mover(mover, first)};
  for (; cluster.end != end && cluster.end - first < SHAPE_GROUP && cluster.end->target.body == first->target.body;
       cluster.end++) {
    cluster.box = box_union(cluster.box, box_from_mover(mover, cluster.end));
  }
  return cluster;
}

#endif
