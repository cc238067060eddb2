// Lists the proxies in a box, or on the way of one that moves.
#include "space/tree_node.h"

typedef struct Collection {
  TreeBox mirrored;
  Allocator *memory;
  ProxyList *found;
} Collection;

HOT bool collect_from_cell(void *context, const TreeCell *cell) {
  const Collection *collection = context;
  ProxyList *found = collection->found;

  if (!list_reserve(collection->memory, found, cell->count)) return false;
  const TreeBox mirrored = collection->mirrored;
  Proxy **next = found->items + found->count;
  for (uint32_t done = 0; done < cell->count; done += ENTRY_RUN) {
    const TreeEntry *run = cell->entries + done;
    for (unsigned left = entries_meeting(cell, done, &mirrored); left != 0; left &= left - 1) {
      Proxy *proxy = run[lowest_bit(left)].proxy;
      // Its owner is about to be read.
      PREFETCH(proxy);
      *next++ = proxy;
    }
  }
  found->count = (size_t)(next - found->items);
  return true;
}

typedef struct CollectingCast {
  TreeCast cast;
  Allocator *memory;
  ProxyList *found;
  bool failed;
} CollectingCast;

static double collect_from_cast(TreeCast *cast, Proxy *proxy) {
  CollectingCast *collecting = CONTAINER(CollectingCast, cast, cast);
  Proxy **place = list_add(collecting->memory, collecting->found);
  if (place) *place = proxy;
  collecting->failed = !place;
  return place ? 1 : -1;
}

HOT_DEFINITION bool tree_collect(const Tree *tree, Allocator *memory, Box box, Vec motion, uint64_t groups,
                                 ProxyList *found) {
  // On a slant, the box round the whole way holds far more than the moving box meets.
  if (tree->root.branch && fabs(motion.x) > FLUSH && fabs(motion.y) > FLUSH) {
    CollectingCast collecting = {{box, motion, groups, collect_from_cast}, memory, found, false};
    tree_cast(tree, &collecting.cast, 1);
    return !collecting.failed;
  }
  Collection collection = {tree_box_mirror(tree_box(box_sweep(box, motion))), memory, found};
  return tree_walk(tree, collection.mirrored, groups, collect_from_cell, &collection);
}

static bool cell_holds_nothing(void *mirrored, const TreeCell *cell) {
  for (uint32_t done = 0; done < cell->count; done += ENTRY_RUN) {
    if (entries_meeting(cell, done, mirrored) != 0) return false;
  }
  return true;
}

bool tree_is_clear(const Tree *tree, Box box, uint64_t groups) {
  TreeBox mirrored = tree_box_mirror(tree_box(box));
  return tree_walk(tree, mirrored, groups, cell_holds_nothing, &mirrored);
}

HOT_DEFINITION Proxy *tree_sole_proxy(const Tree *tree) {
  return tree->root.count == 1 && !tree->root.branch ? tree->root.entries->proxy : NULL;
}
