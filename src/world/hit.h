// A hit is what a game is told of a meeting with a body or a tile, by a move, a ray or an overlap test.
#ifndef THUD_WORLD_HIT_H
#define THUD_WORLD_HIT_H

#include "world/body.h"

// A body, or one tile of a tile map.
typedef struct Target {
  Body *body;
  int32_t col, row; // from 1; 0 for what is not a tile
} Target;

// What a hit did to the mover. It differs from the response for a push, which may or may not get anywhere.
typedef enum Effect { EFFECT_NONE, EFFECT_SLIDE, EFFECT_GLIDE, EFFECT_BOUNCE, EFFECT_STOP, EFFECT_GROUND } Effect;

typedef struct Hit {
  Target target;
  double t, overlap;
  Vec normal;
  Vec position;     // of the subject
  Vec point;        // of contact
  Vec box_overlap;  // overlap tests only
  uint16_t tile;    // its palette index
  uint8_t side;     // the subject's
  uint8_t response; // moves only, like `effect`
  uint8_t effect;
  bool turned; // `side` goes by an `up` that is not the world's
  bool listed; // false for a repeat of its target, which is kept for what it did to the mover
} Hit;

typedef LIST(Hit) HitList;

// Makes the hit's side that of a subject with this `up`, whose "bottom" is always its feet.
static inline void hit_take_up(Hit *hit, Vec up) {
  if (is_default_up(up)) return;
  hit->side = side_pushed(in_frame(up, hit->normal));
  hit->turned = true;
}

// The side of the target that was met, which is always the world's.
static inline Side hit_other_side(const Hit *hit) {
  return hit->turned ? side_toward(hit->normal) : side_opposite(hit->side);
}

static inline bool target_equal(Target a, Target b) { return a.body == b.body && a.col == b.col && a.row == b.row; }

static inline bool target_before(Target a, Target b) {
  if (a.body != b.body) return a.body->order < b.body->order;
  return a.row != b.row ? a.row < b.row : a.col < b.col;
}

// Whether two shares of a motion are within FLUSH of each other.
static inline bool same_instant(double t1, double t2, Vec motion) {
  return (t1 - t2) * (t1 - t2) * vec_dot(motion, motion) <= FLUSH * FLUSH;
}

// Which of two hits on one target at one instant is listed for both: the deeper. Ties go by the normal and the point,
// so the choice never depends on which was found first.
PRIVATE bool hit_leads(const Hit *a, const Hit *b);

// Gives the hits of one instant the same `t`, marks repeats, and sorts by `t`, then by target. Returns how many
// are listed.
PRIVATE size_t hits_arrange(Hit *hits, size_t count, Vec motion);
// The same, and drops the repeats.
PRIVATE void hits_arrange_listed(HitList *hits, Vec motion);

#endif
