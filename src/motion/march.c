// How far a mover must go in a straight line to be clear of the solids that it is in.
#include "motion/escape.h"

// How far the mover must go for all its parts that are in the solid to have left it.
static double distance_out(const Mover *mover, const Obstacle *solid, Vec position, Vec direction) {
  Vec offset = vec_sub(position, solid->position);
  Box near = own_parts_near(solid, position);
  double distance = 0;
  FOR_PARTS_IN(i, mover->shape, near) {
    const Part *own = &mover->shape->parts[i];
    mover->space->tests++;
    if (parts_overlap(own, solid->part, offset))
      distance = greater(distance, parts_exit_distance(own, solid->part, offset, direction));
  }
  return distance;
}

// Each round leaves all that the mover is in at that distance, which may put it in something else.
double mover_march(Mover *mover, Vec direction, double distance, double limit, Passable *passable) {
  ObstacleList *probed = &mover->space->probed;
  while (distance <= limit && !mover_failed(mover) && !tests_are_spent(mover)) {
    Vec position = vec_along(mover->position, direction, distance);
    Box box = box_shift(mover->shape->box, position);
    mover_need(mover, world_gather(mover->world, &mover->selection, box, probed));
    mover->space->tests += probed->count;
    double further = 0;
    for (const Obstacle *obstacle = probed->items; obstacle != list_end(probed); obstacle++) {
      if (!mover_is_inside(mover, obstacle, position) || (passable && !passable(mover, obstacle))) continue;
      further = greater(further, distance_out(mover, obstacle, position, direction));
    }
    if (further <= HALF_FLUSH) return distance;
    distance += further;
  }
  return INFINITY;
}
