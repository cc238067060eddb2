// The inside of the tree, shared by its upkeep and its search.
#ifndef THUD_SPACE_TREE_NODE_H
#define THUD_SPACE_TREE_NODE_H

#include "space/tree.h"



// Cells are ranges of keys: coordinates as positive whole numbers. The bias puts the origin, round which most levels
// lie, away from the border of cells of every size.
#define KEY_BIAS 2863311530.6666665
#define KEYS_PER_UNIT 4096.0
#define KEY_LIMIT 2e9F

enum { ROOT_PLACE = 0, TREE_MAX_SHIFT = 46 };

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
  int64_t x, y;     // the keys of its first cell, shifted down by `shift`
  int64_t reach;    // the largest side of a box below it, in keys
  uint64_t groups;  // like `reach`, only ever grows
  TreeCell *holder; // the cell that it splits
  int shift;        // its cells are 2^shift keys wide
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

HOT int64_t tree_key(float coordinate) { return (int64_t)(((double)coordinate + KEY_BIAS) * KEYS_PER_UNIT); }

HOT int64_t first_cell(int64_t key, int shift, int64_t origin) {
  int64_t past_origin = key - (origin << shift);
  return (past_origin > 0 ? past_origin : 0) >> shift;
}

HOT int64_t last_cell(int64_t key, int shift, int64_t origin) {
  int64_t cell = (key >> shift) - origin;
  return cell < 3 ? cell : 3;
}

// What a walk does with a cell: CELL_PASS leaves out the branch below it.
typedef enum CellVerdict { CELL_ENTER, CELL_PASS, CELL_FAIL } CellVerdict;
// The branch is NULL for the root.
typedef CellVerdict CellVisit(void *context, const TreeCell *cell, const TreeBranch *branch);

// Visits the cells that may hold boxes of those groups that meet `box`. It is inlined together with its visit.
HOT bool tree_walk(const Tree *tree, TreeBox box, uint64_t groups, CellVisit *visit, void *context) {
  if (visit(context, &tree->root, NULL) == CELL_FAIL) return false;
  if (!tree->root.branch) return true;
  int64_t left = tree_key(box.limits[0]) - tree->slack;
  int64_t top = tree_key(box.limits[1]) - tree->slack;
  int64_t right = tree_key(-box.limits[2]) + tree->slack;
  int64_t bottom = tree_key(-box.limits[3]) + tree->slack;

  // Near the top a search lies within one cell, and needs neither loops nor a stack.
  const TreeBranch *branch = tree->root.branch;
  while (branch->groups & groups) {
    uint64_t x = (uint64_t)((right >> branch->shift) - branch->x);
    uint64_t y = (uint64_t)((bottom >> branch->shift) - branch->y);
    uint64_t spread = (uint64_t)((left - branch->reach) ^ right) | (uint64_t)((top - branch->reach) ^ bottom);
    if (spread >> branch->shift != 0 || (x | y) > 3) break;
    const TreeCell *cell = &branch->cells[y * 4 + x];
    CellVerdict verdict = visit(context, cell, branch);
    if (verdict != CELL_ENTER || !cell->branch) return verdict != CELL_FAIL;
    branch = cell->branch;
  }

  const TreeBranch *waiting[16 * TREE_MAX_SHIFT / 2];
  int count = 0;
  waiting[count++] = branch;
  while (count > 0) {
    branch = waiting[--count];
    if ((branch->groups & groups) == 0) continue;
    int64_t first_x = first_cell(left - branch->reach, branch->shift, branch->x);
    int64_t last_x = last_cell(right, branch->shift, branch->x);
    int64_t last_y = last_cell(bottom, branch->shift, branch->y);
    for (int64_t y = first_cell(top - branch->reach, branch->shift, branch->y); y <= last_y; y++) {
      for (int64_t x = first_x; x <= last_x; x++) {
        const TreeCell *cell = &branch->cells[y * 4 + x];
        CellVerdict verdict = visit(context, cell, branch);
        if (verdict == CELL_FAIL) return false;
        waiting[count] = cell->branch;
        count += cell->branch && verdict == CELL_ENTER;
      }
    }
  }
  return true;
}

#endif
