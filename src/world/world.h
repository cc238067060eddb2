// A world: the bodies, the trees that find them, and the memory that searches reuse. It owns all of that.
#ifndef THUD_WORLD_WORLD_H
#define THUD_WORLD_WORLD_H

#include "save/archive.h"
#include "world/body_store.h"
#include "world/graze.h"
#include "world/hit.h"

enum { RECENT_OPTIONS = 128 };

// Told of every change that could alter what blocks whom: of the box that a body leaves and the box that it takes,
// and of the box of an edited tile. A body being removed is already flagged. It may search the world, but not change
// it.
typedef struct WorldWatcher {
  struct WorldWatcher *next;
  void (*changed)(struct WorldWatcher *watcher, const Body *body, Box box);
  // Whether it may care where a body with these options is. NULL for always.
  bool (*cares)(const struct WorldWatcher *watcher, const Options *options);
} WorldWatcher;

// What a later folder keeps in a world, such as the movers' workspaces. The folder that made it frees it, when
// world_free calls for that: the newest first, and before the bodies go.
typedef struct Audit Audit;
typedef struct WorldExtension {
  struct WorldExtension *next;
  void (*free)(struct WorldExtension *extension, World *world);
  void (*validate)(struct WorldExtension *extension, Audit *audit); // for debug builds (validate.h); may be NULL
} WorldExtension;

// The order is repeated so that sorting need not visit the bodies.
typedef struct Found {
  uint64_t order;
  Body *body;
} Found;

typedef struct Pair {
  Found a, b;
} Pair;

typedef LIST(Found) FoundList;
typedef LIST(Pair) PairList;

typedef struct ContactLog ContactLog;
typedef struct Kin Kin;
typedef struct MoveObserver MoveObserver;
typedef struct Workspace Workspace;

// The host provides its memory, which must not move.
struct World {
  Allocator memory;

  // The state: what later results depend on.
  BodyStore store;
  LIST(Kin *) kin_pages; // beside the store's, or NULL where no body has had a family (family.h)
  HostValues values;
  uint64_t added;   // how many bodies have been, and so the order of the newest
  uint64_t carries; // how many have been made, and so the number of the last
  ContactLog *log;  // while there are rules

  // Snapshots of that state. Tile maps, and what later folders add, have tables of their own.
  Archive archive;
  RecordTable body_records;                 // by id, and the two counts as record 0
  RecordTable log_records, tracker_records; // react/ opens them with its first log

  // What could be rebuilt from the state. No result depends on how these came to be as they are.
  Tree bodies, maps; // search the first through world_body_tree
  LIST(Body *) needs_reindex;
  uint64_t scenery_layers; // all that a fixed body, bounds or a tile has ever had

  // Goes up with every change and every use of the results below, so the host can tell whether they still stand.
  uint64_t version;
  WorldExtension *extensions;
  WorldWatcher *watchers;
  MoveObserver *observer;

  // The results of the last search.
  FoundList found;
  PairList pairs;
  HitList hits;

  // Scratch, kept so that a steady frame allocates nothing.
  ProxyList candidates; // a stack, since one search may run inside another
  ProxyPairList near_pairs;
  PairList unsorted_pairs;
  LIST(uint32_t) pair_buckets;
  Grazes grazes;
  Workspace *workspace; // the movers'
  int movers;           // how many are at work, one within another

  Options defaults; // with layer 0, which a new body replaces
  Layers layers;
  Options *recent_options[RECENT_OPTIONS];
};

PRIVATE void world_init(World *world, Allocator memory);
PRIVATE void world_free(World *world);

PRIVATE void world_add_extension(World *world, WorldExtension *extension, void (*free)(WorldExtension *, World *));
// For one that its folder frees early.
PRIVATE void world_remove_extension(World *world, WorldExtension *extension);

// Whether there are bodies or host values that nothing refers to any more, for the host to take.
static inline bool world_has_released(const World *world) {
  return (world->store.released | world->values.released) != 0;
}

// To go with every change to a body or its last move, so that the next snapshot and checksum take it in.
HOT void body_changed(const Body *body) { record_changed(&body_world(body)->body_records, body->proxy.id); }

static inline uint64_t world_count_carry(World *world) {
  record_changed(&world->body_records, 0);
  return ++world->carries;
}

PRIVATE void world_reindex_bodies(World *world);

HOT const Tree *world_body_tree(World *world) {
  if (world->needs_reindex.count > 0) world_reindex_bodies(world);
  return &world->bodies;
}

PRIVATE bool world_watches(const World *world, const Options *options);
PRIVATE void world_announce(World *world, const Body *body, Box box);

#endif
