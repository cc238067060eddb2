// The inside of the tree, shared by its upkeep and its search.
#ifndef THUD_SPACE_TREE_NODE_H
#define THUD_SPACE_TREE_NODE_H

#include "space/tree.h"

// Cells are ranges of keys: coordinates as positive whole numbers. The bias puts the origin, round which most levels
// lie, away from the border of cells of every size.
#define KEY_BIAS 2863311530.6666665
#define KEYS_PER_UNIT 4096.0
#define KEY_LIMIT 2e9F

enum { ROOT_PLACE = 0, TREE_MAX_SHIFT = 46, ENTRY_BLOCK = 4, ENTRY_RUN = 32 };

// Least x and y, then greatest x and y negated, so that one comparison of four numbers tests two boxes. Rounding
// keeps the order of numbers, so boxes that meet still do as floats.
typedef struct TreeBox {
  float limits[4];
} TreeBox;

struct TreeEntry {
  TreeBox box;
  Proxy *proxy;
};

struct TreeBranch {
  int64_t x, y;           // the keys of its first cell, shifted down by `shift`
  int64_t reach;          // the largest side of a box below it, in keys
  uint64_t groups;        // like `reach`, only ever grows
  TreeCell *holder;       // the cell that it splits
  int shift;              // its cells are 2^shift keys wide
  uint16_t filled, split; // bits of the cells that have entries, and a branch
  TreeCell cells[16];
};

HOT TreeBox tree_box(Box box) {
  TreeBox narrow;
#ifdef __SSE2__
  __m128 limits =
      _mm_movelh_ps(_mm_cvtpd_ps(_mm_set_pd(box.min.y, box.min.x)), _mm_cvtpd_ps(_mm_set_pd(-box.max.y, -box.max.x)));
  _mm_storeu_ps(narrow.limits, _mm_min_ps(_mm_max_ps(limits, _mm_set1_ps(-KEY_LIMIT)), _mm_set1_ps(KEY_LIMIT)));
#else
  const double limits[4] = {box.min.x, box.min.y, -box.max.x, -box.max.y};
  for (int i = 0; i < 4; i++) narrow.limits[i] = (float)lesser(greater(limits[i], -KEY_LIMIT), KEY_LIMIT);
#endif
  return narrow;
}

// The form in which a box is tested against others.
HOT TreeBox tree_box_mirror(TreeBox box) {
#ifdef __SSE2__
  __m128 limits = _mm_loadu_ps(box.limits);
  _mm_storeu_ps(box.limits, _mm_sub_ps(_mm_setzero_ps(), _mm_shuffle_ps(limits, limits, _MM_SHUFFLE(1, 0, 3, 2))));
  return box;
#else
  return (TreeBox){{-box.limits[2], -box.limits[3], -box.limits[0], -box.limits[1]}};
#endif
}

HOT bool tree_boxes_meet(const TreeBox *box, const TreeBox *mirrored) {
#ifdef __SSE2__
  return _mm_movemask_ps(_mm_cmple_ps(_mm_loadu_ps(box->limits), _mm_loadu_ps(mirrored->limits))) == 15;
#else
  return (box->limits[0] <= mirrored->limits[0]) & (box->limits[1] <= mirrored->limits[1]) &
         (box->limits[2] <= mirrored->limits[2]) & (box->limits[3] <= mirrored->limits[3]);
#endif
}

// The bits of the entries, ENTRY_RUN at most, that meet a box. It reads up to the next multiple of ENTRY_BLOCK, which a
// cell's capacity always is.
HOT unsigned entries_meeting(const TreeEntry *entries, unsigned count, const TreeBox *mirrored) {
  unsigned bits = 0;
#ifdef __SSE2__
  __m128 limits = _mm_loadu_ps(mirrored->limits);
  for (unsigned i = 0; i < count; i += ENTRY_BLOCK) {
    __m128i tests[ENTRY_BLOCK];
    tests[0] = _mm_castps_si128(_mm_cmple_ps(_mm_loadu_ps(entries[i].box.limits), limits));
    tests[1] = _mm_castps_si128(_mm_cmple_ps(_mm_loadu_ps(entries[i + 1].box.limits), limits));
    tests[2] = _mm_castps_si128(_mm_cmple_ps(_mm_loadu_ps(entries[i + 2].box.limits), limits));
    tests[3] = _mm_castps_si128(_mm_cmple_ps(_mm_loadu_ps(entries[i + 3].box.limits), limits));
    __m128i packed = _mm_packs_epi16(_mm_packs_epi32(tests[0], tests[1]), _mm_packs_epi32(tests[2], tests[3]));
    bits |= (unsigned)_mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(packed, _mm_set1_epi32(-1)))) << i;
  }
#else
  for (unsigned i = 0; i < count; i++) bits |= (unsigned)tree_boxes_meet(&entries[i].box, mirrored) << i;
#endif
  return bits & (unsigned)(((uint64_t)1 << count) - 1);
}

HOT int64_t tree_key(float coordinate) { return (int64_t)(((double)coordinate + KEY_BIAS) * KEYS_PER_UNIT); }

HOT int lowest_bit(unsigned bits) {
#ifdef __GNUC__
  return __builtin_ctz(bits);
#else
  int index = 0;
  while (!(bits >> index & 1)) index++;
  return index;
#endif
}

// How many of a branch's four columns, or rows, end at or before a key.
HOT unsigned cells_before(int64_t key, int shift, int64_t origin) {
  int64_t past_origin = key - origin * ((int64_t)1 << shift);
  int64_t cells = (past_origin > 0 ? past_origin : 0) >> shift;
  return (unsigned)(cells < 4 ? cells : 4);
}

typedef struct KeyBox {
  int64_t left, top, right, bottom;
} KeyBox;

// The bits of the cells whose boxes could meet those keys.
HOT unsigned cells_within_reach(const TreeBranch *branch, KeyBox keys) {
  int64_t side = (int64_t)1 << branch->shift;
  unsigned first_x = cells_before(keys.left - branch->reach, branch->shift, branch->x);
  unsigned first_y = cells_before(keys.top - branch->reach, branch->shift, branch->y);
  unsigned end_x = cells_before(keys.right + side, branch->shift, branch->x);
  unsigned end_y = cells_before(keys.bottom + side, branch->shift, branch->y);
  return ((1U << end_x) - (1U << first_x)) * 0x1111U & ((1U << 4 * end_y) - (1U << 4 * first_y));
}

// For a cell that has entries. False ends the walk as a failure.
typedef bool CellVisit(void *context, const TreeCell *cell);
// Takes from the bits of a branch's cells those that need not be looked at.
typedef unsigned CellSieve(void *context, const TreeBranch *branch, unsigned cells);

// Visits the cells that may hold boxes of those groups that meet `box`. It is inlined together with its visit and
// its sieve, which may be NULL.
HOT bool tree_walk(const Tree *tree, TreeBox box, uint64_t groups, CellVisit *visit, CellSieve *sieve, void *context) {
  if (tree->root.count > 0 && !visit(context, &tree->root)) return false;
  const TreeBranch *branch = tree->root.branch;
  if (!branch) return true;
  KeyBox keys = {tree_key(box.limits[0]) - tree->slack, tree_key(box.limits[1]) - tree->slack,
                 tree_key(-box.limits[2]) + tree->slack, tree_key(-box.limits[3]) + tree->slack};

  // Near the top a search lies within one cell that only leads on.
  while (branch->groups & groups) {
    uint64_t x = (uint64_t)((keys.right >> branch->shift) - branch->x);
    uint64_t y = (uint64_t)((keys.bottom >> branch->shift) - branch->y);
    uint64_t spread =
        (uint64_t)((keys.left - branch->reach) ^ keys.right) | (uint64_t)((keys.top - branch->reach) ^ keys.bottom);
    if ((spread >> branch->shift | (x | y) >> 2) != 0 ||
        !((unsigned)(branch->split & ~branch->filled) >> (y * 4 + x) & 1))
      break;
    branch = branch->cells[y * 4 + x].branch;
  }

  const TreeBranch *waiting[16 * TREE_MAX_SHIFT / 2];
  for (int count = 0;; branch = waiting[--count]) {
    unsigned cells = branch->groups & groups ? cells_within_reach(branch, keys) : 0;
    if (sieve) cells = sieve(context, branch, cells & (branch->filled | branch->split));
    for (unsigned left = cells & branch->split; left != 0; left &= left - 1)
      waiting[count++] = branch->cells[lowest_bit(left)].branch;
    for (unsigned left = cells & branch->filled; left != 0; left &= left - 1) {
      if (!visit(context, &branch->cells[lowest_bit(left)])) return false;
    }
    if (count == 0) return true;
  }
}

#endif
