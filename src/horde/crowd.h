// The chasers of one call to `world:chase`, copied out of their bodies so that each stage reads them in a row.
//
// A round has these stages. chase.c asks the field where each wants to go, and bins.c sorts them by where they are.
// neighbours.c pairs those that may touch, and parts those that only brush. pressure.c makes the rest give way to each
// other, and progress.c sees to it that they cannot stay stuck. blockers.c stops them at everything else. Only then is
// any body moved.
// Nothing here outlasts the call but memory, so a horde has no state to save.
#ifndef THUD_HORDE_CROWD_H
#define THUD_HORDE_CROWD_H

#include "motion/plan.h"
#include "nav/steer.h"

// What chasers with the same shape and options have in common.
typedef struct Breed {
  const Shape *shape;
  const Options *options;
  Vec center; // of its bounds, from its position
  RoundedBox outline;
  double half;   // the longer of half its width and half its height
  double travel; // the most that it goes by its own effort in a round
  double stride; // the same with a jam, where more than `half` would take it through its neighbours
  double weight;
  uint32_t count;
  uint8_t size_class;
  bool is_watched; // some grid or rule must hear of its moves
  bool is_circle;
} Breed;

// Two that both have this many neighbours take no notice of each other. Only a pile has such pairs, and they would
// take memory by the square of its size.
enum { MOST_NEIGHBOURS = 15 };

typedef struct Chaser {
  Vec position; // of its body; after the last stage, the new one
  Vec motion;   // what it wants, until its neighbours have pressed on it
  Body *body;
  uint32_t jam;            // 1 + the index of its Jam, or 0
  uint32_t breed : 25;     // enough for MAX_BODIES
  uint32_t neighbours : 4; // up to MOST_NEIGHBOURS
  uint32_t may_be_blocked : 1;
  uint32_t is_cramped : 1;   // as in its Bearing, if that reaches
  uint32_t is_deflected : 1; // its motion is no longer the field's
} Chaser;

// A chaser that is under pressure, or next to one that is.
typedef struct Jam {
  Vec motion;     // the best so far
  Vec effort;     // what it would do if nothing pushed it
  Vec push;       // the sum, from all its neighbours
  double longest; // that its motion may be
  Vec wall;       // of length 1 toward a solid that it is pressed against, or zero
  double room;    // how far it may go that way

  Vec wish;        // the motion that the field gave it
  double crowding; // its neighbours, each counted by how close it is
  double squeeze;  // by those ahead of it. At 1 it makes no effort
  double held_up;  // by those ahead of it, from 0 to 1
  double cost;     // of its way to the target, if `has_cost`
  uint32_t chaser;
  bool is_cramped; // it is, or a neighbour
  bool is_behind;  // a neighbour, as far as has been asked
  bool has_cost, leads;
} Jam;

// Two chasers that may touch in this round.
typedef struct Neighbours {
  uint32_t a, b; // their indices among the chasers, and from crowd_part_brushing on among the jams
  Vec normal;    // from `a` to `b`
  double gap;    // negative if they overlap
  double share;  // of their parting that falls to `a`
  double gain;   // how much of an overlap one pass may mend
  double parting, last_parting;
} Neighbours;

enum { SIZE_CLASSES = 6, RECENT_BREEDS = 64 };

// A horde does not fit in the processor's nearest caches, so each stage asks for memory this many items ahead.
enum { CROWD_PREFETCH = 16 };

// Chasers of about one size, in square bins as wide as the largest can reach. Bins are numbered along rows, and the
// numbers wrap round, so a table with a bin for each chaser covers any area. Sharing a bin from afar only costs a test.
typedef struct SizeClass {
  uint32_t count;
  uint32_t first_bin, bins, row_step; // `bins` is a power of two
  double reach;                       // the greatest of any of its breeds
  double per_unit;                    // ticks, of which a bin has BIN_TICKS
} SizeClass;

enum { BIN_TICKS = 64 };

// Roughly where a chaser's centre is, in ticks, which wrap round too.
typedef struct Ticks {
  uint16_t x, y;
} Ticks;

typedef struct Binning {
  uint32_t bin;
  Ticks ticks;
} Binning;

// The sorted ticks are read this many at a time, and have room after their end for that.
enum { TICK_LANES = 4 };

typedef struct Crowd {
  World *world;
  FlowField *field;
  Mask mask;
  LIST(Breed) breeds;
  uint32_t
      recent_breeds[RECENT_BREEDS]; // by a hash of shape and options. Two breeds may be alike, which costs only time
  LIST(Chaser) chasers;             // in no order that a result may depend on
  bool is_in_order;                 // they happen to be in the order that their bodies were added
  Box box;                          // of their centres
  bool lists_others;                // or else those are too many, and each chaser searches the tree
  LIST(Body *) others;              // the solid bodies that are not chasers

  // A slot is a place in the order by bin, and within a bin by the order of the bodies.
  SizeClass classes[SIZE_CLASSES];
  LIST(Binning) binnings; // of each chaser
  LIST(uint32_t) starts;  // the first slot of each bin, and one more for the end
  LIST(uint32_t) slots;   // the index of the chaser in each
  LIST(uint32_t) slot_bins;
  LIST(Ticks) slot_ticks;

  LIST(Jam) jams;
  LIST(Neighbours) pairs;
  Lookout lookout; // for the solids that are not chasers
  Plan plan;       // of legs and encounters only, for the world's observer
} Crowd;

// How far the two would overlap after those motions; negative if they would not.
static inline double pair_depth_after(const Neighbours *pair, Vec of_a, Vec of_b) {
  return vec_dot(vec_sub(of_a, of_b), pair->normal) - pair->gap;
}

static inline Vec motion_limit(Vec motion, double longest) {
  return vec_scale(motion, longest / greater(vec_length(motion), greater(longest, TINY)));
}

// How far from its centre another's bounds can matter to it.
static inline double breed_reach(const Breed *breed) { return breed->half + breed->travel; }
// Two with a wider gap than this are not neighbours.
static inline double breeds_widest_gap(const Breed *a, const Breed *b, bool have_jams) {
  return have_jams ? greater(a->stride, b->stride) : greater(a->travel, b->travel);
}
static inline const Breed *chaser_breed(const Crowd *crowd, const Chaser *chaser) {
  return &crowd->breeds.items[chaser->breed];
}
static inline Vec chaser_center(const Crowd *crowd, const Chaser *chaser) {
  return vec_add(chaser->position, chaser_breed(crowd, chaser)->center);
}

static inline Jam *chaser_jam(const Crowd *crowd, const Chaser *chaser) {
  return chaser->jam ? &crowd->jams.items[chaser->jam - 1] : NULL;
}
static inline Chaser *jam_chaser(const Crowd *crowd, const Jam *jam) { return &crowd->chasers.items[jam->chaser]; }
static inline Probe breed_probe(const Breed *breed) { return (Probe){breed->shape, &breed->outline}; }

// chase.c. The motion that the field gives it.
PRIVATE Vec chaser_wish(const Crowd *crowd, Chaser chaser);

// bins.c. Fills in the classes and the slots. False when out of memory.
PRIVATE bool crowd_sort(Crowd *crowd);
typedef void ChaserVisit(void *context, Chaser *chaser);
// Visits at least the chasers of a class whose centres are in a box, each once.
PRIVATE void crowd_visit_box(const Crowd *crowd, const SizeClass *size_class, Box box, ChaserVisit *visit,
                             void *context);

// neighbours.c. Fills in the pairs, and makes jams of those under pressure. False when out of memory.
PRIVATE bool crowd_find_neighbours(Crowd *crowd);
// Settles and drops the pairs in which neither is under pressure.
PRIVATE void crowd_part_brushing(Crowd *crowd);

// pressure.c. Changes the motions of those that have jams.
PRIVATE void crowd_press(Crowd *crowd);

// progress.c. Sets `leads`, by the motions so far.
PRIVATE void crowd_choose_leaders(Crowd *crowd);
// For a cramped chaser that has been deflected, and would end at `position`. True if it must not, with the motion that
// it takes instead.
PRIVATE bool chaser_overrules_neighbours(const Crowd *crowd, const Chaser *chaser, Vec position, Vec *motion);

// blockers.c. Comes before the next two, once each jam has its `longest`.
PRIVATE void crowd_look_out(Crowd *crowd);
// Gives a wall to each jam whose motion so far a solid would stop.
PRIVATE void crowd_feel_walls(Crowd *crowd);
// Takes each position along its motion, and shows the moves to the world's observer.
PRIVATE Status crowd_meet_blockers(Crowd *crowd);

#endif
