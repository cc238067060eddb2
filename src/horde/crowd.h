// The chasers of one call to `world:chase`, copied out of their bodies so that each stage reads them in a row.
//
// A round has four stages. chase.c asks the field where each wants to go. bins.c sorts them by where they are, jostle.c
// makes them give way to each other, and blockers.c stops them at everything else. Only then is any body moved.
// Nothing here outlasts the call but memory, so a horde has no state to save.
#ifndef THUD_HORDE_CROWD_H
#define THUD_HORDE_CROWD_H

#include "motion/plan.h"
#include "world/lookout.h"

// What chasers with the same shape and options have in common.
typedef struct Breed {
  const Shape *shape;
  const Options *options;
  Vec center; // of its bounds, from its position
  RoundedBox outline;
  double half;   // the longer of half its width and half its height
  double travel; // the most that it goes by its own effort in a round
  double weight;
  uint32_t count;
  uint8_t size_class;
  bool is_watched; // some grid or rule must hear of its moves
  bool is_circle;
} Breed;

typedef struct Chaser {
  Vec position; // of its body; after the last stage, the new one
  Vec motion;   // what it wants, until it has been jostled
  Body *body;
  uint32_t breed;
  uint32_t jam : 29; // 1 + the index of its Jam, or 0 if it has no neighbour in reach
  uint32_t may_be_blocked : 1;
  uint32_t lines_up : 1;    // as in its Bearing
  uint32_t turns_right : 1; // when it is held up
} Chaser;

// What its neighbours do to a chaser.
typedef struct Jam {
  Vec push;   // the sum, from those that it overlaps
  Vec effort; // its motion without that
  uint32_t chaser;
  uint32_t last_limit; // 1 + the index of the newest of its limits, or 0
  uint32_t overlaps, limits;
} Jam;

// A neighbour that a chaser must not walk into.
typedef struct Limit {
  Vec toward;       // of length 1
  double room;      // how far it may go that way
  uint32_t earlier; // as `last_limit`
} Limit;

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
  Vec target;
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
  LIST(Limit) limits;
  Plan plan; // of legs and encounters only, for the world's observer
} Crowd;

// How far from its centre another's bounds can matter to it.
static inline double breed_reach(const Breed *breed) { return breed->half + breed->travel; }
static inline const Breed *chaser_breed(const Crowd *crowd, const Chaser *chaser) {
  return &crowd->breeds.items[chaser->breed];
}
static inline Vec chaser_center(const Crowd *crowd, const Chaser *chaser) {
  return vec_add(chaser->position, chaser_breed(crowd, chaser)->center);
}

// bins.c. Fills in the classes and the slots. False when out of memory.
PRIVATE bool crowd_sort(Crowd *crowd);
typedef void ChaserVisit(void *context, Chaser *chaser);
// Visits at least the chasers of a class whose centres are in a box, each once.
PRIVATE void crowd_visit_box(const Crowd *crowd, const SizeClass *size_class, Box box, ChaserVisit *visit,
                             void *context);

// jostle.c. Changes motions, and leaves none longer than its chaser's reach. False when out of memory.
PRIVATE bool crowd_jostle(Crowd *crowd);

// blockers.c. Takes each position along its motion, and shows the moves to the world's observer.
PRIVATE Status crowd_meet_blockers(Crowd *crowd);

#endif
