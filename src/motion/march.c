// How far a mover must go in a straight line to be clear of the solids that it is in.
#include "motion/escape.h"

Exit mover_exit_from(const Mover *mover, const Obstacle *solid, Vec position, Vec direction) {
  Vec offset = vec_sub(position, solid->position);
  Box near = own_parts_near(solid, position);
  Exit last = {0, NULL, solid};
  FOR_PARTS_IN(i, mover->shape, near) {
    const Part *own = &mover->shape->parts[i];
    mover->space->tests++;
    if (mover->shape->count > 1 && !parts_overlap(own, solid->part, offset)) continue;
    double distance = parts_exit_distance(own, solid->part, offset, direction);
    if (distance > last.distance) last = (Exit){distance, own, solid};
  }
  return last;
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
      further = greater(further, mover_exit_from(mover, obstacle, position, direction).distance);
    }
    if (further <= HALF_FLUSH) return distance;
    distance += further;
  }
  return INFINITY;
}
