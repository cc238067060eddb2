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

static bool lane_meets(const Lane *lane, Box box) {
  Vec center = box_center(box);
  Vec size = box_size(box);
  double rounding = 1 / KEYS_PER_UNIT + (fabs(center.x) + fabs(center.y) + size.x + size.y) * 2e-7;
  double half_width = (size.x * fabs(lane->across.x) + size.y * fabs(lane->across.y)) / 2;
  return fabs(vec_dot(vec_sub(center, lane->center), lane->across)) <= lane->half_width + half_width + 2 * rounding;
}

static bool lane_meets_cell(const Lane *lane, const TreeBranch *branch, int place, int64_t slack) {
  int64_t x = place % 4;
  int64_t y = place / 4;
  Vec corner = vec((double)((branch->x + x) << branch->shift), (double)((branch->y + y) << branch->shift));
  double side = (double)(((int64_t)1 << branch->shift) + branch->reach);
  Box keys = box_grow((Box){corner, vec_add(corner, vec(side, side))}, (double)slack);
  Box box = {vec_divide(keys.min, KEYS_PER_UNIT), vec_divide(keys.max, KEYS_PER_UNIT)};
  return lane_meets(lane, box_shift(box, vec(-KEY_BIAS, -KEY_BIAS)));
}

typedef struct Collection {
  TreeBox mirrored;
  Allocator *memory;
  ProxyList *found;
  Lane lane;
  int64_t slack;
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
      const float *limits = entry->box.limits;
      if (in_lane && !lane_meets(&collection->lane, (Box){{limits[0], limits[1]}, {-limits[2], -limits[3]}})) continue;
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
    if (!lane_meets_cell(&collection->lane, branch, lowest_bit(left), collection->slack))
      cells &= ~(1U << lowest_bit(left));
  }
  return cells;
}

static COLD bool collect_along(const Tree *tree, Allocator *memory, Box box, Vec motion, uint64_t groups,
                               ProxyList *found) {
  TreeBox swept = tree_box(box_sweep(box, motion));
  Collection collection = {tree_box_mirror(swept), memory, found, lane_of(box, motion), tree->slack};
  return tree_walk(tree, swept, groups, collect_in_lane, cells_in_lane, &collection);
}

static bool collect_in_branches(const Tree *tree, TreeBox box, uint64_t groups, Collection *collection) {
  return tree_walk(tree, box, groups, collect_in_box, NULL, collection);
}

HOT_DEFINITION bool tree_collect(const Tree *tree, Allocator *memory, Box box, Vec motion, uint64_t groups,
                                 ProxyList *found) {
  TreeBox swept = tree_box(box_sweep(box, motion));
  Collection collection;
  collection.mirrored = tree_box_mirror(swept);
  collection.memory = memory;
  collection.found = found;
  if (!tree->root.branch) return tree->root.count == 0 || collect_cell(&collection, &tree->root, false);
  if (fabs(motion.x) > FLUSH && fabs(motion.y) > FLUSH) return collect_along(tree, memory, box, motion, groups, found);
  return collect_in_branches(tree, swept, groups, &collection);
}

HOT_DEFINITION Proxy *tree_sole_proxy(const Tree *tree) {
  return tree->root.count == 1 && !tree->root.branch ? tree->root.entries->proxy : NULL;
}
