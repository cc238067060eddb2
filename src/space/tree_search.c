#include "space/tree_node.h"

// The band that a box covers along its motion. On a long diagonal it is far less than the box round the whole way.
typedef struct Lane {
  Vec center, across;
  double half_width;
} Lane;

static Lane lane_of(Box box, Vec motion) {
  Vec across = vec_turn(vec_unit(motion));
  Vec size = box_size(box);
  return (Lane){box_center(box), across, (size.x * fabs(across.x) + size.y * fabs(across.y)) / 2};
}

static bool lane_meets(const Lane *lane, TreeBox rounded) {
  Box box = {{rounded.limits[0], rounded.limits[1]}, {-rounded.limits[2], -rounded.limits[3]}};
  Vec center = box_center(box);
  Vec size = box_size(box);
  double rounding = FLUSH + (fabs(center.x) + fabs(center.y) + size.x + size.y) * 2e-7;
  double half_width = (size.x * fabs(lane->across.x) + size.y * fabs(lane->across.y)) / 2;
  return fabs(vec_dot(vec_sub(center, lane->center), lane->across)) <= lane->half_width + half_width + 2 * rounding;
}

typedef struct Collection {
  TreeBox mirrored;
  Allocator *memory;
  ProxyList *found;
  Lane lane;
} Collection;

HOT bool collect_cell(const Collection *collection, const TreeCell *cell, bool in_lane) {
  ProxyList *found = collection->found;

  if (!list_reserve(collection->memory, found, cell->count)) return false;
  const TreeBox mirrored = collection->mirrored;
  Proxy **next = found->items + found->count;
  for (uint32_t done = 0; done < cell->count; done += ENTRY_RUN) {
    const TreeEntry *run = cell->entries + done;
    unsigned count = cell->count - done < ENTRY_RUN ? cell->count - done : ENTRY_RUN;
    for (unsigned left = entries_meeting(run, count, &mirrored); left != 0; left &= left - 1) {
      const TreeEntry *entry = &run[lowest_bit(left)];
      if (in_lane && !lane_meets(&collection->lane, entry->box)) continue;
      // Its owner is about to be read.
      PREFETCH(entry->proxy);
      *next++ = entry->proxy;
    }
  }
  found->count = (size_t)(next - found->items);
  return true;
}

HOT bool collect_in_box(void *collection, const TreeCell *cell) { return collect_cell(collection, cell, false); }
HOT bool collect_in_lane(void *collection, const TreeCell *cell) { return collect_cell(collection, cell, true); }

static unsigned cells_in_lane(void *context, const TreeBranch *branch, unsigned cells) {
  const Collection *collection = context;
  for (unsigned left = cells; left != 0; left &= left - 1) {
    if (!lane_meets(&collection->lane, cell_extent(branch, lowest_bit(left)))) cells &= ~(1U << lowest_bit(left));
  }
  return cells;
}

static COLD bool collect_along(const Tree *tree, Allocator *memory, Box box, Vec motion, uint64_t groups,
                               ProxyList *found) {
  TreeBox swept = tree_box(box_sweep(box, motion));
  Collection collection = {tree_box_mirror(swept), memory, found, lane_of(box, motion)};
  return tree_walk(tree, collection.mirrored, groups, collect_in_lane, cells_in_lane, &collection);
}

HOT bool collect_meeting(const Tree *tree, const TreeBox *mirrored, uint64_t groups, Allocator *memory,
                         ProxyList *found) {
  Collection collection;
  collection.mirrored = *mirrored;
  collection.memory = memory;
  collection.found = found;
  return tree_walk(tree, *mirrored, groups, collect_in_box, NULL, &collection);
}

HOT_DEFINITION bool tree_collect(const Tree *tree, Allocator *memory, Box box, Vec motion, uint64_t groups,
                                 ProxyList *found) {
  if (tree->root.branch && fabs(motion.x) > FLUSH && fabs(motion.y) > FLUSH)
    return collect_along(tree, memory, box, motion, groups, found);
  TreeBox mirrored = tree_box_mirror(tree_box(box_sweep(box, motion)));
  return collect_meeting(tree, &mirrored, groups, memory, found);
}

HOT_DEFINITION Proxy *tree_sole_proxy(const Tree *tree) {
  return tree->root.count == 1 && !tree->root.branch ? tree->root.entries->proxy : NULL;
}
