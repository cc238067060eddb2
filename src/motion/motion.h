// All that moves bodies, or asks what a move would do. What fails has changed nothing.
#ifndef THUD_MOTION_MOTION_H
#define THUD_MOTION_MOTION_H

#include "base/trig.h"
#include "world/gather.h"

// The most that one call may turn a body by.
#define MAX_TURN (4 * QUARTER_TURN)

// Decides a mover's response to one body or tile. It may read the world. False makes the move fail.
typedef struct Filter {
  bool (*ask)(struct Filter *filter, const Obstacle *obstacle, Response *response);
} Filter;

// `filter` may be NULL. The hits go to the body's last move.
PRIVATE Status body_move(Body *body, Vec motion, Filter *filter);
PRIVATE Status body_walk(Body *body, Vec motion, Filter *filter);
PRIVATE Status body_turn(Body *body, double angle, Filter *filter);
// Leaves the hits in the world's `hits`.
PRIVATE Status body_check(Body *body, Vec motion, Filter *filter, Vec *position);
// The same for a walk, which starts from `position`.
PRIVATE Status body_check_walk(Body *body, Vec motion, Filter *filter, Vec *position);

// These leave the first hit, or none, in the world's `hits`.
PRIVATE Status world_sweep(World *world, const Selection *selection, const Shape *shape, Vec position, Vec motion);
PRIVATE Status body_touching(Body *body, Side side);
PRIVATE Status body_find_ground(Body *body);

PRIVATE Status body_fits(Body *body, const Shape *shape, Vec position, bool *fits);
PRIVATE Status body_find_landing(Body *body, Vec motion, bool *found, Vec *landing);
// Does nothing unless the body stands on a one-way platform.
PRIVATE Status body_drop_through(Body *body);

// `count` is of the solids that it was in, and of the pairs. A pass that fails keeps the pairs it has done.
PRIVATE Status body_separate(Body *body, size_t *count);
PRIVATE Status world_separate(World *world, Mask mask, size_t *count);

// Leaves the bodies that were crushed in the world's `found`. A tile map can carry, with an `angle` of 0.
PRIVATE Status body_carry(Body *platform, Vec motion, double angle, Mask mask);

#endif
