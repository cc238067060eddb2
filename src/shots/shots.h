// Shots: many small, fast, round things that hit bodies and are hit by nothing. A group of them shares one radius and
// one set of options, and one call moves them all. They are in no tree, and nothing else in the world knows of them.
#ifndef THUD_SHOTS_SHOTS_H
#define THUD_SHOTS_SHOTS_H

#include "shots/obstacle_grid.h"

enum { MAX_SHOTS = 2000000, MAX_SHOT_HITS = 4000000 };

// A shot's data is 0 for none, a HostValue, or SHOT_NUMBER plus a whole number below that. Games often give an index
// or a damage, and such a number costs the host nothing to keep.
typedef uint32_t ShotData;
#define SHOT_NUMBER 0x80000000U

static inline HostValue shot_data_value(ShotData data) { return data < SHOT_NUMBER ? data : 0; }

typedef struct Shot {
  Vec position, velocity;
  double life; // the seconds that it has left, which may be infinite
  ShotData data;
  uint32_t first_pierced; // 1 + the index of its first entry in `pierced`, or 0 for none
} Shot;

// A body or tile that a shot has crossed into and is still in, and so must not list again.
typedef struct Pierced {
  uint64_t order; // of the body
  int32_t col, row;
  bool is_last; // of its shot's entries
} Pierced;

// A Hit without what follows from the rest, since a frame may have thousands. It holds its target's body and its data.
typedef struct ShotHit {
  Target target;
  Vec position, normal;
  double t, overlap;
  ShotData data;
  uint16_t tile;
  uint8_t response;
  bool is_inside; // the shot is `overlap` deep in the target, and not on its surface
} ShotHit;

// What an update has found to become of a shot that does not simply fly on.
typedef struct Outcome {
  uint32_t shot;    // its index
  uint32_t changed; // 1 + the index in `changed` of what it becomes, or 0 if it ends
} Outcome;

typedef LIST(Shot) ShotList;
typedef LIST(Pierced) PiercedList;
typedef LIST(ShotHit) ShotHitList;

// The host provides its memory, which must not move.
typedef struct Shots {
  WorldExtension extension;
  RecordTable records;
  World *world; // NULL once the group or its world has been freed
  const Options *options;
  Vec acceleration;
  SimpleShape shape; // a circle, or a point
  // The same for a start inside solids, where a point gets just enough size to overlap both sides of a seam.
  SimpleShape buried_shape;
  bool takes_general_way; // for the specs that compare the fast paths with it

  // The state.
  ShotList list; // oldest first, with the gap that is described below
  PiercedList pierced;
  ShotHitList hits; // of the last update
  // Removing a shot leaves a gap in the list, which moves to the next one that is removed. So a loop that removes many
  // takes one pass over the list, and not one for each.
  size_t gap_start, gap_size;

  // Scratch of an update.
  ObstacleGrid grid;
  LIST(Outcome) outcomes;
  ShotList changed;
  PiercedList next_pierced;
  ShotHitList next_hits;
} Shots;

// The options' mask, responses and bounciness count. False when out of memory.
PRIVATE bool shots_init(Shots *shots, const Options *options, double radius, Vec acceleration);
// Does nothing if they have been freed already, as they are with their world.
PRIVATE void shots_free(Shots *shots);

// The group of a world that was made before this one, or with NULL the newest. NULL when there is none.
PRIVATE Shots *world_older_shots(const World *world, const Shots *shots);

static inline double shots_radius(const Shots *shots) { return shots->shape.part.radius; }
static inline size_t shots_count(const Shots *shots) { return shots->list.count - shots->gap_size; }

// From 0, oldest first.
static inline const Shot *shots_get(const Shots *shots, size_t index) {
  ASSERT(index < shots_count(shots));
  return &shots->list.items[index < shots->gap_start ? index : index + shots->gap_size];
}

// Makes room for one more shot, of which there must be fewer than MAX_SHOTS. False when out of memory.
PRIVATE bool shots_reserve(Shots *shots);
// Takes over the caller's use of the data.
PRIVATE void shots_add(Shots *shots, Vec position, Vec velocity, double life, ShotData data);
PRIVATE void shots_set(Shots *shots, size_t index, Vec position, Vec velocity);
PRIVATE void shots_remove(Shots *shots, size_t index);
// Returns how many overlapped the shape.
PRIVATE size_t shots_remove_in(Shots *shots, const Shape *shape, Vec position);
// The hits of the last update stay.
PRIVATE void shots_clear(Shots *shots);
// Makes `list` plain, with no gap. It changes nothing that can be asked.
PRIVATE void shots_close_gap(Shots *shots);

// Moves them all, and replaces `hits`. What fails has changed nothing.
PRIVATE Status shots_update(Shots *shots, double dt);
PRIVATE Hit shot_hit_in_full(const Shots *shots, const ShotHit *hit);

// For the files of this folder.
PRIVATE void shots_open_records(Shots *shots);
PRIVATE void shot_hits_hold(World *world, const ShotHit *hits, size_t count);
PRIVATE void shot_hits_let_go(World *world, const ShotHit *hits, size_t count);
// Makes `next_hits`, which must be held already, and `next_pierced` the present ones.
PRIVATE void shots_take_next_lists(Shots *shots);

// To go with every change of the state.
static inline void shots_changed(Shots *shots) {
  shots->world->version++;
  record_changed(&shots->records, 0);
}

#endif
