// An obstacle is one convex part of a body or of a tile, where it stands. Once they are gathered, nothing tells the two
// apart.
#ifndef THUD_WORLD_OBSTACLE_H
#define THUD_WORLD_OBSTACLE_H

#include "world/hit.h"

typedef struct Obstacle {
  const Part *part;
  const Shape *shape; // that it is a part of
  const Surface *surface;
  Vec position;
  Target target;
  uint16_t tile; // its palette index; 0 for what is not a tile
} Obstacle;

typedef LIST(Obstacle) ObstacleList;

static inline bool obstacle_before(const Obstacle *a, const Obstacle *b) {
  return target_equal(a->target, b->target) ? a->part < b->part : target_before(a->target, b->target);
}

static inline bool obstacle_is_one_way(const Obstacle *obstacle) { return obstacle->surface->sides != ALL_SIDES; }

// Whether its face with that normal is one of its `sides`.
static inline bool obstacle_reacts(const Obstacle *obstacle, Vec normal) {
  return obstacle->surface->sides & side_bit(side_toward(normal));
}

// Takes the rounding out of a position that is flush along an axis, so that whole numbers stay whole.
HOT Vec snap_flush(const Part *own, const Obstacle *obstacle, Vec normal, Vec position) {
  Box meeting = parts_minkowski_box(own, obstacle->part);
  if (normal.y == 0) {
    double x = obstacle->position.x + (normal.x < 0 ? meeting.min.x : meeting.max.x);
    if (fabs(x - position.x) < ROUNDING_ERROR) position.x = x;
  } else if (normal.x == 0) {
    double y = obstacle->position.y + (normal.y < 0 ? meeting.min.y : meeting.max.y);
    if (fabs(y - position.y) < ROUNDING_ERROR) position.y = y;
  }
  return position;
}

// Fills in all but `t`, `overlap` and what belongs to only one kind of hit.
HOT void hit_on(Hit *hit, const Part *own, Vec position, const Obstacle *obstacle, Vec normal) {
  Vec offset = vec_sub(position, obstacle->position);
  hit->target = obstacle->target;
  hit->normal = normal;
  hit->position = position;
  hit->point = vec_add(obstacle->position, parts_contact_point(own, obstacle->part, offset, normal));
  hit->tile = obstacle->tile;
  hit->side = side_pushed(normal);
  hit->effect = EFFECT_NONE;
  hit->turned = false;
  hit->listed = true;
}

#endif
