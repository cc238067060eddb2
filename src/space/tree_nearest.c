// Searches outward from a point: at each branch the nearest cell first, and no cell beyond the best find so far.
#include "space/tree_node.h"

// The tree's boxes are floats. A distance between two is wrong by less than this share of their coordinates.
#define DISTANCE_ROUNDING 1e-6

typedef struct Outward {
  TreeNearest *nearest;
  float x, y;
  double limit;
  // What the limit leaves to search, in two forms: a box is quick to test, and a disc is tighter.
  TreeBox mirrored;
  float squared_limit;
} Outward;

static void set_limit(Outward *search, double limit) {
  Vec point = search->nearest->point;
  search->limit = limit;
  search->mirrored = tree_box_mirror(tree_box(box_grow(box_of_point(point), limit + FLUSH)));
  double padded = lesser(limit, 2.0 * TREE_LIMIT);
  padded += (padded + fabs(point.x) + fabs(point.y)) * DISTANCE_ROUNDING + FLUSH;
  search->squared_limit = (float)(padded * padded);
}

// `least` and `negated_most` are a box's limits on one axis.
static inline float squared_gap(float least, float negated_most, float place) {
  float before = least - place;
  float after = place + negated_most;
  float gap = before > after ? before : after;
  // Twice the greater of the gap and 0, with no branch.
  gap += gap < -gap ? -gap : gap;
  return gap * gap / 4;
}

static inline float squared_distance(const Outward *search, const TreeBox *box) {
  return squared_gap(box->limits[0], box->limits[2], search->x) +
         squared_gap(box->limits[1], box->limits[3], search->y);
}

static inline void visit_entry(Outward *search, const TreeEntry *entry) {
  TreeNearest *nearest = search->nearest;
  if (squared_distance(search, &entry->box) > search->squared_limit || !(nearest->groups >> entry->proxy->group & 1))
    return;
  double limit = nearest->visit(nearest, entry->proxy);
  if (limit < search->limit) set_limit(search, limit);
}

// The entry whose box is nearest goes first, which as a rule leaves few of the others within the limit.
static void search_entries_outward(Outward *search, const TreeCell *cell) {
  for (uint32_t done = 0; done < cell->count; done += ENTRY_RUN) {
    const TreeEntry *run = cell->entries + done;
    unsigned left = entries_meeting(cell, done, &search->mirrored);
    if (left == 0) continue;
    unsigned best = 0;
    float least = INFINITY;
    for (unsigned bits = left; bits != 0; bits &= bits - 1) {
      float squared = squared_distance(search, &run[lowest_bit(bits)].box);
      best = squared < least ? lowest_bit(bits) : best;
      least = squared < least ? squared : least;
    }
    visit_entry(search, &run[best]);
    left &= ~(1U << best);
    if (left != 0) left &= entries_meeting(cell, done, &search->mirrored);
    for (; left != 0; left &= left - 1) visit_entry(search, &run[lowest_bit(left)]);
  }
}

static inline unsigned least_of_four(const float values[4]) {
  unsigned low = values[1] < values[0];
  unsigned high = 2 + (values[3] < values[2]);
  return values[high] < values[low] ? high : low;
}

static void search_branch_outward(Outward *search, const TreeBranch *branch) {
  if (!(branch->groups & search->nearest->groups)) return;
  float columns[4];
  float rows[4];
  for (int i = 0; i < 4; i++) {
    columns[i] = squared_gap(branch->extents[0][i], branch->extents[2][i], search->x);
    rows[i] = squared_gap(branch->extents[1][i], branch->extents[3][i], search->y);
  }
  unsigned index = least_of_four(rows) * 4 + least_of_four(columns);
  for (unsigned left = branch->filled | branch->split;
       columns[index & 3] + rows[index >> 2] <= search->squared_limit;) {
    const TreeCell *cell = &branch->cells[index];
    if (branch->split >> index & 1) search_branch_outward(search, cell->branch);
    if (branch->filled >> index & 1) search_entries_outward(search, cell);
    left &= ~(1U << index) & cells_meeting(branch, &search->mirrored);
    if (left == 0) return;
    index = lowest_bit(left);
    for (unsigned bits = left & (left - 1); bits != 0; bits &= bits - 1) {
      unsigned other = lowest_bit(bits);
      if (columns[other & 3] + rows[other >> 2] < columns[index & 3] + rows[index >> 2]) index = other;
    }
  }
}

void tree_search_nearest(const Tree *tree, TreeNearest *nearest, double limit) {
  Outward search;
  search.nearest = nearest;
  search.x = (float)nearest->point.x;
  search.y = (float)nearest->point.y;
  set_limit(&search, limit);
  if (tree->root.branch) search_branch_outward(&search, tree->root.branch);
  search_entries_outward(&search, &tree->root);
}
