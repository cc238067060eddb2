// The inside of the tree, shared by its upkeep and its searches.
#ifndef THUD_SPACE_TREE_NODE_H
#define THUD_SPACE_TREE_NODE_H

#include "base/bits.h"
#include "space/tree.h"

// Boxes are cut off here, which is far past any position, so that their keys (see tree.c) cannot overflow.
#define TREE_LIMIT 2e9F

enum {
  ROOT_PLACE = 0,
  TREE_MAX_SHIFT = 46, // no branch has this `shift` or more, and each has at least 2 less than the one above it
  ENTRY_BLOCK = 4,     // entries that are tested at once. A cell has room for a whole number of blocks
  ENTRY_RUN = 32,      // entries whose answers fit the bits of one word
};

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
  // The limits of all that is in or below its cells: those in x for each column, and those in y for each row.
  // Like `groups`, they only ever grow.
  float extents[4][4];
  uint64_t groups;
  uint16_t filled, split; // bits of the cells that have entries, and a branch
  int shift;              // its cells are 2^shift keys wide
  int64_t x, y;           // the keys of its first cell, shifted down by `shift`
  TreeCell *parent;       // the cell that it splits
  TreeCell cells[16];
};

// This box meets nothing. Entries with it fill the rest of a cell's room, so that a search may read whole blocks.
static inline TreeBox tree_box_empty(void) { return (TreeBox){{INFINITY, INFINITY, INFINITY, INFINITY}}; }

// NULL for the root.
static inline TreeBranch *branch_of_cell(TreeCell *cell) {
  return cell->place == ROOT_PLACE ? NULL : CONTAINER(TreeBranch, cells, cell - (cell->place - 1));
}

static inline TreeBox cell_extent(const TreeBranch *branch, unsigned index) {
  unsigned column = index & 3;
  unsigned row = index >> 2;
  return (TreeBox){
      {branch->extents[0][column], branch->extents[1][row], branch->extents[2][column], branch->extents[3][row]}};
}

static inline TreeBox tree_box(Box box) {
  TreeBox narrow;
#ifdef __SSE2__
  __m128 limits =
      _mm_movelh_ps(_mm_cvtpd_ps(_mm_set_pd(box.min.y, box.min.x)), _mm_cvtpd_ps(_mm_set_pd(-box.max.y, -box.max.x)));
  _mm_storeu_ps(narrow.limits, _mm_min_ps(_mm_max_ps(limits, _mm_set1_ps(-TREE_LIMIT)), _mm_set1_ps(TREE_LIMIT)));
#else
  const double limits[4] = {box.min.x, box.min.y, -box.max.x, -box.max.y};
  for (int i = 0; i < 4; i++) narrow.limits[i] = (float)lesser(greater(limits[i], -TREE_LIMIT), TREE_LIMIT);
#endif
  return narrow;
}

// Greatest x and y, then least x and y negated. A box meets this one when each of its limits is at most the mirror's.
static inline TreeBox tree_box_mirror(TreeBox box) {
#ifdef __SSE2__
  __m128 limits = _mm_loadu_ps(box.limits);
  _mm_storeu_ps(box.limits, _mm_sub_ps(_mm_setzero_ps(), _mm_shuffle_ps(limits, limits, _MM_SHUFFLE(1, 0, 3, 2))));
  return box;
#else
  return (TreeBox){{-box.limits[2], -box.limits[3], -box.limits[0], -box.limits[1]}};
#endif
}

// With a mirrored box second, whether the two meet; with a plain one, whether the first holds it.
static inline bool tree_box_at_most(const TreeBox *a, const TreeBox *b) {
#ifdef __SSE2__
  return _mm_movemask_ps(_mm_cmple_ps(_mm_loadu_ps(a->limits), _mm_loadu_ps(b->limits))) == 15;
#else
  return (a->limits[0] <= b->limits[0]) & (a->limits[1] <= b->limits[1]) & (a->limits[2] <= b->limits[2]) &
         (a->limits[3] <= b->limits[3]);
#endif
}

static inline TreeBox tree_box_union(TreeBox a, TreeBox b) {
  for (int i = 0; i < 4; i++) a.limits[i] = a.limits[i] < b.limits[i] ? a.limits[i] : b.limits[i];
  return a;
}

// A bit for each entry that meets a box, in the run that starts at the entry `first` of a cell.
HOT unsigned entries_meeting(const TreeCell *cell, size_t first, const TreeBox *mirrored) {
  const TreeEntry *entries = cell->entries + first;
  unsigned count = cell->count - first < ENTRY_RUN ? (unsigned)(cell->count - first) : ENTRY_RUN;
  unsigned bits = 0;
#ifdef __SSE2__
  __m128 limits = _mm_loadu_ps(mirrored->limits);
  for (unsigned i = 0; i < count; i += ENTRY_BLOCK) {
    __m128i tests[ENTRY_BLOCK];
    tests[0] = _mm_castps_si128(_mm_cmple_ps(_mm_loadu_ps(entries[i].box.limits), limits));
    tests[1] = _mm_castps_si128(_mm_cmple_ps(_mm_loadu_ps(entries[i + 1].box.limits), limits));
    tests[2] = _mm_castps_si128(_mm_cmple_ps(_mm_loadu_ps(entries[i + 2].box.limits), limits));
    tests[3] = _mm_castps_si128(_mm_cmple_ps(_mm_loadu_ps(entries[i + 3].box.limits), limits));
    // Each entry's four answers become four bytes of one lane, which is all ones when the entry meets the box.
    __m128i packed = _mm_packs_epi16(_mm_packs_epi32(tests[0], tests[1]), _mm_packs_epi32(tests[2], tests[3]));
    bits |= (unsigned)_mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(packed, _mm_set1_epi32(-1)))) << i;
  }
#else
  for (unsigned i = 0; i < count; i++) bits |= (unsigned)tree_box_at_most(&entries[i].box, mirrored) << i;
#endif
  return bits;
}

// The bits of the cells whose extents meet a box.
HOT unsigned cells_meeting(const TreeBranch *branch, const TreeBox *mirrored) {
#ifdef __SSE2__
  __m128 tests[4];
  tests[0] = _mm_cmple_ps(_mm_loadu_ps(branch->extents[0]), _mm_set1_ps(mirrored->limits[0]));
  tests[1] = _mm_cmple_ps(_mm_loadu_ps(branch->extents[1]), _mm_set1_ps(mirrored->limits[1]));
  tests[2] = _mm_cmple_ps(_mm_loadu_ps(branch->extents[2]), _mm_set1_ps(mirrored->limits[2]));
  tests[3] = _mm_cmple_ps(_mm_loadu_ps(branch->extents[3]), _mm_set1_ps(mirrored->limits[3]));
  // With a byte for each cell, a row's answer already fills its four, and the columns' are packed into every four.
  __m128i rows = _mm_castps_si128(_mm_and_ps(tests[1], tests[3]));
  __m128i columns = _mm_castps_si128(_mm_and_ps(tests[0], tests[2]));
  columns = _mm_packs_epi32(columns, columns);
  return (unsigned)_mm_movemask_epi8(_mm_and_si128(rows, _mm_packs_epi16(columns, columns)));
#else
  unsigned columns = 0;
  unsigned rows = 0;
  for (int i = 0; i < 4; i++) {
    columns |=
        (unsigned)((branch->extents[0][i] <= mirrored->limits[0]) & (branch->extents[2][i] <= mirrored->limits[2]))
        << i;
    rows |= (unsigned)((branch->extents[1][i] <= mirrored->limits[1]) & (branch->extents[3][i] <= mirrored->limits[3]))
            << 4 * i;
  }
  // The product repeats the four bits of the columns in every row that is met.
  return columns * rows;
#endif
}

// For a cell that has entries. False ends the walk as a failure.
typedef bool CellVisit(void *context, const TreeCell *cell);

// Visits the cells that may hold boxes of those groups that meet a box. It is inlined together with its visit.
HOT bool tree_walk(const Tree *tree, TreeBox mirrored, uint64_t groups, CellVisit *visit, void *context) {
  if (tree->root.count > 0 && !visit(context, &tree->root)) return false;
  const TreeBranch *waiting[16 * TREE_MAX_SHIFT / 2];
  size_t count = 0;
  for (const TreeBranch *branch = tree->root.branch; branch;) {
    unsigned cells = branch->groups & groups ? cells_meeting(branch, &mirrored) : 0;
    for (unsigned left = cells & branch->filled; left != 0; left &= left - 1) {
      if (!visit(context, &branch->cells[lowest_bit(left)])) return false;
    }
    unsigned deeper = cells & branch->split;
    if (deeper == 0) {
      if (count == 0) break;
      branch = waiting[--count];
      continue;
    }
    for (unsigned left = deeper & (deeper - 1); left != 0; left &= left - 1)
      waiting[count++] = branch->cells[lowest_bit(left)].branch;
    branch = branch->cells[lowest_bit(deeper)].branch;
  }
  return true;
}

#endif
