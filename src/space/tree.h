// The broad phase: a loose tree of square cells, each of which may split into four by four. A box lives in one cell,
// the one that holds its top left corner, at a depth that suits its size and the crowd round it. Levels that would
// hold a single branch are skipped. So there is nothing to tune, and most moves only overwrite one entry.
#ifndef THUD_SPACE_TREE_H
#define THUD_SPACE_TREE_H

#include "base/memory.h"
#include "base/vec.h"

typedef struct TreeBranch TreeBranch;
typedef struct TreeEntry TreeEntry;

typedef struct TreeCell {
  TreeEntry *entries;
  TreeBranch *branch;
  uint32_t count, capacity;
  uint32_t unsplit; // how many entries the last split had to leave here
  uint8_t place;    // 1 + its index in its branch, or 0 for the root
} TreeCell;

enum { TREE_GROUPS = 64 };

// What an owner embeds to be in a tree. It must not move in memory while it is.
typedef struct Proxy {
  TreeCell *cell;
  unsigned index : 26; // of its entry in that cell
  unsigned group : 6;  // searches name the groups that they want
  uint32_t id;         // for the owner's use
} Proxy;

typedef LIST(Proxy *) ProxyList;

typedef struct ProxyPair {
  Proxy *a, *b;
} ProxyPair;

typedef LIST(ProxyPair) ProxyPairList;

// A tree of all zeroes is empty. It must not move in memory once used.
typedef struct Tree {
  TreeCell root;
  uint64_t groups; // a bit for each group that has members
  uint32_t members[TREE_GROUPS];
} Tree;

// False when out of memory.
PRIVATE bool tree_insert(Tree *tree, Allocator *memory, Proxy *proxy, Box box, int group);
// Cannot fail, so a move that has been solved can always be committed.
PRIVATE void tree_move(Tree *tree, Allocator *memory, Proxy *proxy, Box box);
PRIVATE void tree_prefetch_entry(const Proxy *proxy);
PRIVATE void tree_regroup(Tree *tree, Proxy *proxy, int group);
PRIVATE void tree_remove(Tree *tree, Allocator *memory, Proxy *proxy);

// Empties the tree, handing each proxy to `release`, which may free it.
PRIVATE void tree_free(Tree *tree, Allocator *memory, void (*release)(void *context, Proxy *proxy), void *context);

// NULL unless the tree has one proxy, at its top.
PRIVATE Proxy *tree_sole_proxy(const Tree *tree);

// Appends, in no particular order, at least all proxies of those groups that `box` meets on its way along `motion`.
// False when out of memory.
PRIVATE bool tree_collect(const Tree *tree, Allocator *memory, Box box, Vec motion, uint64_t groups, ProxyList *found);

// True only if no proxy of those groups meets the box. One of another group may make it false too.
PRIVATE bool tree_is_clear(const Tree *tree, Box box, uint64_t groups);

// A box that moves through a tree. Callers that need more for their visits put this in a struct of their own.
typedef struct TreeCast {
  Box box;
  Vec motion;
  uint64_t groups;
  // Returns the share of the motion that is still of interest, or less than 0 to end the cast. It may search the tree,
  // but not change it.
  double (*visit)(struct TreeCast *cast, Proxy *proxy);
} TreeCast;

// Visits at least all proxies of those groups that the box meets within the share `reach` of its motion. Near cells
// come before far ones, so a visit that lowers the reach spares most of what lies behind.
PRIVATE void tree_cast(const Tree *tree, TreeCast *cast, double reach);

// A search outward from a point. Callers that need more for their visits put this in a struct of their own.
typedef struct TreeNearest {
  Vec point;
  uint64_t groups;
  // Returns the distance that is still of interest. It may search the tree, but not change it.
  double (*visit)(struct TreeNearest *nearest, Proxy *proxy);
} TreeNearest;

// Visits only proxies of those groups, and at least all whose boxes are within the limit, which may be infinite. Near
// ones tend to come first.
PRIVATE void tree_search_nearest(const Tree *tree, TreeNearest *nearest, double limit);

// Lists at least all pairs of proxies that meet, with `a` in one of the first groups and `b` in one of the second.
// When those are the same groups, a pair comes one way round only. False when out of memory.
PRIVATE bool tree_collect_pairs(const Tree *tree, Allocator *memory, uint64_t first, uint64_t second,
                                ProxyPairList *pairs);

#ifdef THUD_DEBUG
// Asserts that the tree is sound, and returns how many proxies it has.
PRIVATE size_t tree_validate(const Tree *tree);
// Whether searches find the proxy everywhere in that box.
PRIVATE bool tree_entry_holds(const Proxy *proxy, Box box);
#endif

#endif
