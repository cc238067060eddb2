// Follows a moving box through the tree, from near cells to far ones, and only as far as its visits still want.
#include "space/tree_node.h"

// The tree keeps floats. This is the most that their rounding moves a limit, as a share of its size, with room to
// spare.
#define FLOAT_ROUNDING 2e-7
// It stands in for a motion of 0 on an axis, so that dividing by it gives large numbers and never NaN.
#define LEAST_MOTION 1e-30

// The shares of the motion between which the moving box is level with something, on one axis.
typedef struct Slab {
  double enters, leaves;
} Slab;

typedef struct CastAxis {
  int near_limit;     // the index in a TreeBox of the limit that the moving box comes to first; the far one is 2 away
  double front, back; // the moving box's limits that meet those two, in mirrored form
  double per_unit;    // the share of the motion that one unit takes
} CastAxis;

typedef struct CastWalk {
  TreeCast *cast;
  CastAxis x, y;
  double reach;
  TreeBox mirrored; // round the way, as far as `reach`
} CastWalk;

static inline CastAxis cast_axis(int axis, double least, double most, double motion) {
  double per_unit = 1 / greater(fabs(motion), LEAST_MOTION);
  double rounding = FLUSH + (fabs(least) + fabs(most) + fabs(motion)) * FLOAT_ROUNDING;
  if (motion < 0) return (CastAxis){axis + 2, rounding - least, most + rounding, per_unit};
  return (CastAxis){axis, most + rounding, rounding - least, per_unit};
}

static inline Slab slab_between(const CastAxis *axis, double near_limit, double far_limit) {
  return (Slab){(near_limit - axis->front) * axis->per_unit, (axis->back - far_limit) * axis->per_unit};
}

static inline Slab slab_of_entry(const CastAxis *axis, const TreeEntry *entry) {
  return slab_between(axis, entry->box.limits[axis->near_limit], entry->box.limits[axis->near_limit ^ 2]);
}

// For a column or a row of a branch.
static inline Slab slab_of_line(const CastAxis *axis, const TreeBranch *branch, unsigned line) {
  return slab_between(axis, branch->extents[axis->near_limit][line], branch->extents[axis->near_limit ^ 2][line]);
}

static inline bool cast_meets(const CastWalk *walk, Slab x, Slab y) {
  return greater(greater(x.enters, y.enters), 0) <= lesser(lesser(x.leaves, y.leaves), walk->reach);
}

static inline void set_cast_reach(CastWalk *walk, double reach) {
  walk->reach = reach;
  walk->mirrored = tree_box_mirror(tree_box(box_sweep(walk->cast->box, vec_scale(walk->cast->motion, reach))));
}

static void cast_over_entries(CastWalk *walk, const TreeCell *cell) {
  for (uint32_t done = 0; done < cell->count; done += ENTRY_RUN) {
    for (unsigned left = entries_meeting(cell, done, &walk->mirrored); left != 0; left &= left - 1) {
      const TreeEntry *entry = &cell->entries[done + lowest_bit(left)];
      if (!cast_meets(walk, slab_of_entry(&walk->x, entry), slab_of_entry(&walk->y, entry))) continue;
      double reach = walk->cast->visit(walk->cast, entry->proxy);
      if (reach < walk->reach) set_cast_reach(walk, reach);
    }
  }
}

// Mirrors the bits of a branch's cells in each axis on which the motion runs backward. A straight way then comes to the
// cells in the order of their bits.
static inline unsigned cells_in_cast_order(unsigned cells, unsigned mirroring) {
  if (mirroring & 3U) {
    cells = (cells & 0x5555U) << 1 | (cells >> 1 & 0x5555U);
    cells = (cells & 0x3333U) << 2 | (cells >> 2 & 0x3333U);
  }
  if (mirroring & 12U) {
    cells = (cells & 0x0F0FU) << 4 | (cells >> 4 & 0x0F0FU);
    cells = (cells & 0x00FFU) << 8 | cells >> 8;
  }
  return cells;
}

// `mirroring` has the bits of a cell's index that cells_in_cast_order turns over.
static void cast_over_branch(CastWalk *walk, const TreeBranch *branch, unsigned mirroring) {
  if (!(branch->groups & walk->cast->groups)) return;
  unsigned cells = cells_meeting(branch, &walk->mirrored) & (branch->filled | branch->split);
  for (unsigned left = cells_in_cast_order(cells, mirroring); left != 0;) {
    unsigned index = lowest_bit(left) ^ mirroring;
    left &= left - 1;
    if (!cast_meets(walk, slab_of_line(&walk->x, branch, index & 3), slab_of_line(&walk->y, branch, index >> 2)))
      continue;
    const TreeCell *cell = &branch->cells[index];
    double reach = walk->reach;
    cast_over_entries(walk, cell);
    if (cell->branch) cast_over_branch(walk, cell->branch, mirroring);
    if (walk->reach < reach) left &= cells_in_cast_order(cells_meeting(branch, &walk->mirrored), mirroring);
  }
}

void tree_cast(const Tree *tree, TreeCast *cast, double reach) {
  ASSERT(reach <= 1);
  CastWalk walk;
  walk.cast = cast;
  walk.x = cast_axis(0, cast->box.min.x, cast->box.max.x, cast->motion.x);
  walk.y = cast_axis(1, cast->box.min.y, cast->box.max.y, cast->motion.y);
  set_cast_reach(&walk, reach);
  cast_over_entries(&walk, &tree->root);
  if (tree->root.branch)
    cast_over_branch(&walk, tree->root.branch, (cast->motion.x < 0 ? 3U : 0) | (cast->motion.y < 0 ? 12U : 0));
}
