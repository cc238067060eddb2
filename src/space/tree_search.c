#include "space/tree_node.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

HOT bool tree_boxes_meet(const TreeBox *entry, const TreeBox *mirrored) {
#ifdef __SSE2__
  return _mm_movemask_ps(_mm_cmple_ps(_mm_loadu_ps(entry->limits), _mm_loadu_ps(mirrored->limits))) == 15;
#else
  return (entry->limits[0] <= mirrored->limits[0]) & (entry->limits[1] <= mirrored->limits[1]) &
         (entry->limits[2] <= mirrored->limits[2]) & (entry->limits[3] <= mirrored->limits[3]);
#endif
}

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

static bool lane_meets_cell(const Lane *lane, const TreeBranch *branch, int64_t x, int64_t y, int64_t slack) {
  Vec corner = vec((double)((branch->x + x) << branch->shift), (double)((branch->y + y) << branch->shift));
  double side = (double)(((int64_t)1 << branch->shift) + branch->reach);
  Box keys = box_grow((Box){corner, vec_add(corner, vec(side, side))}, (double)slack);
  Box box = {vec_divide(keys.min, KEYS_PER_UNIT), vec_divide(keys.max, KEYS_PER_UNIT)};
  return lane_meets(lane, box_shift(box, vec(-KEY_BIAS, -KEY_BIAS)));
}

HOT bool collect_cell(const TreeCell *cell, const TreeBox *mirrored, const Lane *lane, Allocator *memory,
                      ProxyList *found) {
  if (!list_reserve(memory, found, cell->count)) return false;
  Proxy **next = found->items + found->count;
  for (const TreeEntry *entry = cell->entries, *end = entry + cell->count; entry < end; entry++) {
    const float *limits = entry->box.limits;
    // Written whether it is kept or not, which spares a branch that cannot be predicted.
    *next = entry->proxy;
    next += tree_boxes_meet(&entry->box, mirrored) &&
            (!lane || lane_meets(lane, (Box){{limits[0], limits[1]}, {-limits[2], -limits[3]}}));
  }
  found->count = (size_t)(next - found->items);
  return true;
}

HOT int64_t first_cell(int64_t key, int shift, int64_t origin) {
  int64_t cell = key < 0 ? 0 : (key >> shift) - origin;
  return cell > 0 ? cell : 0;
}

HOT int64_t last_cell(int64_t key, int shift, int64_t origin) {
  int64_t cell = (key >> shift) - origin;
  return cell < 3 ? cell : 3;
}

HOT bool search_tree(const Tree *tree, Allocator *memory, Box box, const Lane *lane, uint64_t groups,
                     ProxyList *found) {
  TreeBox limits = tree_box(box);
  TreeBox mirrored = {{-limits.limits[2], -limits.limits[3], -limits.limits[0], -limits.limits[1]}};
  if (tree->root.count > 0 && !collect_cell(&tree->root, &mirrored, lane, memory, found)) return false;
  if (!tree->root.branch) return true;

  int64_t left = tree_key(limits.limits[0]) - tree->slack;
  int64_t top = tree_key(limits.limits[1]) - tree->slack;
  int64_t right = tree_key(mirrored.limits[0]) + tree->slack;
  int64_t bottom = tree_key(mirrored.limits[1]) + tree->slack;
  const TreeBranch *waiting[16 * TREE_MAX_SHIFT / 2];
  int count = 0;
  waiting[count++] = tree->root.branch;
  while (count > 0) {
    const TreeBranch *branch = waiting[--count];
    if ((branch->groups & groups) == 0) continue;
    int64_t first_x = first_cell(left - branch->reach, branch->shift, branch->x);
    int64_t last_x = last_cell(right, branch->shift, branch->x);
    int64_t last_y = last_cell(bottom, branch->shift, branch->y);
    for (int64_t y = first_cell(top - branch->reach, branch->shift, branch->y); y <= last_y; y++) {
      for (int64_t x = first_x; x <= last_x; x++) {
        const TreeCell *cell = &branch->cells[y * 4 + x];
        if (lane && !lane_meets_cell(lane, branch, x, y, tree->slack)) continue;
        if (cell->count > 0 && !collect_cell(cell, &mirrored, lane, memory, found)) return false;
        if (cell->branch) waiting[count++] = cell->branch;
      }
    }
  }
  return true;
}

static COLD bool collect_along(const Tree *tree, Allocator *memory, Box box, Vec motion, uint64_t groups,
                               ProxyList *found) {
  Lane lane = lane_of(box, motion);
  return search_tree(tree, memory, box_sweep(box, motion), &lane, groups, found);
}

bool tree_collect(const Tree *tree, Allocator *memory, Box box, Vec motion, uint64_t groups, ProxyList *found) {
  if (fabs(motion.x) > FLUSH && fabs(motion.y) > FLUSH) return collect_along(tree, memory, box, motion, groups, found);
  return search_tree(tree, memory, box_sweep(box, motion), NULL, groups, found);
}
