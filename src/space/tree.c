#include "space/tree_node.h"

#include <string.h>

enum {
  LEAF_CROWD = 32,  // entries in a cell before it splits
  BRANCH_CROWD = 4, // the same for one that has a branch already, since every search of that branch reads them
  MAX_CELL_ENTRIES = 1 << 25,
};

typedef struct Placing {
  int64_t x, y, size;
} Placing;

HOT Placing placing_of(TreeBox box) {
  int64_t x = tree_key(box.limits[0]);
  int64_t y = tree_key(box.limits[1]);
  int64_t width = tree_key(-box.limits[2]) - x;
  int64_t height = tree_key(-box.limits[3]) - y;
  return (Placing){x, y, width > height ? width : height};
}

// NULL for the root.
HOT TreeBranch *branch_of_cell(TreeCell *cell) {
  return cell->place == ROOT_PLACE ? NULL : CONTAINER(TreeBranch, cells, cell - (cell->place - 1));
}

// NULL when the branch does not cover that place, or its cells are too small.
static TreeCell *cell_for(TreeBranch *branch, Placing placing) {
  uint64_t x = (uint64_t)((placing.x >> branch->shift) - branch->x);
  uint64_t y = (uint64_t)((placing.y >> branch->shift) - branch->y);
  return x < 4 && y < 4 && placing.size <= (int64_t)1 << branch->shift ? &branch->cells[y * 4 + x] : NULL;
}

static TreeCell *descend(TreeCell *cell, Placing placing, unsigned group) {
  while (cell->branch) {
    TreeBranch *branch = cell->branch;
    TreeCell *deeper = cell_for(branch, placing);
    if (!deeper) break;
    if (placing.size > branch->reach) branch->reach = placing.size;
    branch->groups |= (uint64_t)1 << group;
    cell = deeper;
  }
  return cell;
}

// To follow any change of whether a cell has entries or a branch.
static void mark_cell(TreeCell *cell) {
  TreeBranch *branch = branch_of_cell(cell);
  if (!branch) return;
  unsigned bit = 1U << (cell->place - 1);
  branch->filled = (uint16_t)((branch->filled & ~bit) | (cell->count > 0 ? bit : 0));
  branch->split = (uint16_t)((branch->split & ~bit) | (cell->branch ? bit : 0));
}

static bool resize_cell(Allocator *memory, TreeCell *cell, uint32_t least) {
  uint32_t capacity = (least + ENTRY_BLOCK - 1) / ENTRY_BLOCK * ENTRY_BLOCK;
  TreeEntry *entries =
      memory_resize(memory, cell->entries, cell->capacity * sizeof(TreeEntry), capacity * sizeof(TreeEntry));
  if (!entries) return false;
  if (capacity > cell->capacity) memset(entries + cell->capacity, 0, (capacity - cell->capacity) * sizeof *entries);
  cell->entries = entries;
  cell->capacity = capacity;
  return true;
}

static bool make_room(Allocator *memory, TreeCell *cell) {
  if (cell->count < cell->capacity) return true;
  return cell->count < MAX_CELL_ENTRIES && resize_cell(memory, cell, cell->count + 1 + cell->count / 8);
}

static void attach_entry(TreeCell *cell, TreeEntry entry) {
  entry.proxy->cell = cell;
  entry.proxy->index = cell->count & (2 * MAX_CELL_ENTRIES - 1);
  cell->entries[cell->count++] = entry;
  if (cell->count == 1) mark_cell(cell);
}

static void detach_entry(TreeCell *cell, const Proxy *proxy) {
  TreeEntry last = cell->entries[--cell->count];
  last.proxy->index = proxy->index;
  cell->entries[proxy->index] = last;
  if (cell->spared > cell->count) cell->spared = cell->count;
  if (cell->count == 0) mark_cell(cell);
}

static void free_entries(Allocator *memory, TreeCell *cell) {
  memory_free(memory, cell->entries, cell->capacity * sizeof(TreeEntry));
  cell->entries = NULL;
  cell->capacity = 0;
}

// Gives back the memory that a cell no longer needs, and that of the branches left empty above it.
static void tidy_cell(Allocator *memory, TreeCell *cell) {
  if (cell->capacity > 8 + 4 * cell->count) resize_cell(memory, cell, 2 + cell->count);
  for (TreeBranch *branch = branch_of_cell(cell); branch && cell->count == 0; branch = branch_of_cell(cell)) {
    if (branch->filled != 0 || branch->split != 0) return;
    for (int i = 0; i < 16; i++) free_entries(memory, &branch->cells[i]);
    cell = branch->holder;
    cell->branch = NULL;
    mark_cell(cell);
    memory_free(memory, branch, sizeof *branch);
  }
}

// The smallest branch that covers the cell's present one and the entries that could go deeper; its shift is
// negative when those are too few to be worth it.
static TreeBranch plan_branch(TreeCell *cell) {
  TreeBranch *owner = branch_of_cell(cell);
  int widest = (owner ? owner->shift : TREE_MAX_SHIFT) - 2;
  TreeBranch *old = cell->branch;
  TreeBranch plan = {.holder = cell, .shift = old ? old->shift + 2 : 0};
  Placing anchor = {old ? old->x << old->shift : -1, old ? old->y << old->shift : -1, 0};
  uint32_t movable = 0;
  for (uint32_t i = 0; i < cell->count && widest >= 0; i++) {
    Placing placing = placing_of(cell->entries[i].box);
    if (placing.size > (int64_t)1 << widest || (owner && cell_for(owner, placing) != cell)) continue;
    if (anchor.x < 0) anchor = placing;
    int64_t spread = ((placing.x ^ anchor.x) | (placing.y ^ anchor.y)) >> 2;
    while (spread >> plan.shift != 0 || placing.size > (int64_t)1 << plan.shift) plan.shift += 2;
    movable++;
  }
  if (movable < (old ? BRANCH_CROWD : LEAF_CROWD) / 2 || plan.shift > widest) {
    plan.shift = -1;
    return plan;
  }
  plan.x = (anchor.x >> plan.shift) & ~(int64_t)3;
  plan.y = (anchor.y >> plan.shift) & ~(int64_t)3;
  return plan;
}

static void add_branch(Allocator *memory, TreeCell *cell) {
  TreeBranch plan = plan_branch(cell);
  TreeBranch *branch = plan.shift < 0 ? NULL : memory_new(memory, sizeof *branch);
  if (!branch) return;
  *branch = plan;
  for (int i = 0; i < 16; i++) branch->cells[i].place = (uint8_t)(i + 1);
  TreeBranch *old = cell->branch;
  cell->branch = branch;
  mark_cell(cell);
  if (!old) return;
  old->holder =
      &branch->cells[(((old->y << old->shift) >> plan.shift) & 3) * 4 + (((old->x << old->shift) >> plan.shift) & 3)];
  old->holder->branch = old;
  mark_cell(old->holder);
  branch->reach = old->reach;
  branch->groups = old->groups;
}

// Splitting only saves time, so it does as much as memory allows.
static void split_if_crowded(Allocator *memory, TreeCell *cell) {
  if (cell->count <= 2 * cell->spared + (cell->branch ? BRANCH_CROWD : LEAF_CROWD)) return;
  add_branch(memory, cell);
  for (uint32_t i = cell->count; i-- > 0;) {
    TreeEntry entry = cell->entries[i];
    TreeCell *deeper = descend(cell, placing_of(entry.box), entry.proxy->group);
    if (deeper == cell || !make_room(memory, deeper)) continue;
    detach_entry(cell, entry.proxy);
    attach_entry(deeper, entry);
  }
  cell->spared = cell->count;
  if (cell->count == 0) free_entries(memory, cell);
}

bool tree_insert(Tree *tree, Allocator *memory, Proxy *proxy, Box box, int group) {
  TreeEntry entry = {tree_box(box), proxy};
  proxy->group = (unsigned)group & 63U;
  tree->groups |= (uint64_t)1 << proxy->group;
  TreeCell *cell = descend(&tree->root, placing_of(entry.box), proxy->group);
  if (!make_room(memory, cell)) return false;
  attach_entry(cell, entry);
  split_if_crowded(memory, cell);
  return true;
}

static int64_t key_distance(int64_t a, int64_t b) { return a > b ? a - b : b - a; }

static COLD void relocate(Tree *tree, Allocator *memory, Proxy *proxy, Placing placing) {
  TreeCell *from = proxy->cell;
  TreeCell *to = descend(&tree->root, placing, proxy->group);
  if (to == from) return;
  if (!make_room(memory, to)) {
    const TreeBranch *branch = branch_of_cell(from);
    int64_t astray = key_distance(placing.x, branch->x << branch->shift) +
                     key_distance(placing.y, branch->y << branch->shift) + placing.size + ((int64_t)8 << branch->shift);
    if (astray > tree->slack) tree->slack = astray;
    return;
  }
  TreeEntry entry = from->entries[proxy->index];
  detach_entry(from, proxy);
  attach_entry(to, entry);
  tidy_cell(memory, from);
  split_if_crowded(memory, to);
}

HOT_DEFINITION void tree_move(Tree *tree, Allocator *memory, Proxy *proxy, Box box) {
  TreeCell *cell = proxy->cell;
  TreeBox moved = tree_box(box);
  cell->entries[proxy->index].box = moved;
  const TreeBranch *branch = branch_of_cell(cell);
  if (!branch) return;
  Placing placing = placing_of(moved);
  int place = cell->place - 1;
  if (placing.x >> branch->shift != branch->x + (place & 3) || placing.y >> branch->shift != branch->y + (place >> 2) ||
      placing.size > branch->reach) {
    relocate(tree, memory, proxy, placing);
  }
}

void tree_regroup(Tree *tree, Proxy *proxy, int group) {
  proxy->group = (unsigned)group & 63U;
  uint64_t bit = (uint64_t)1 << proxy->group;
  tree->groups |= bit;
  for (TreeBranch *branch = branch_of_cell(proxy->cell); branch; branch = branch_of_cell(branch->holder)) {
    branch->groups |= bit;
  }
}

void tree_remove(Tree *tree, Allocator *memory, Proxy *proxy) {
  TreeCell *cell = proxy->cell;
  detach_entry(cell, proxy);
  proxy->cell = NULL;
  tidy_cell(memory, cell);
  if (tree->root.count == 0 && !tree->root.branch) {
    tree->groups = 0;
    tree->slack = 0;
  }
}

static void free_cell(Allocator *memory, TreeCell *cell, void (*release)(void *, Proxy *), void *context) {
  for (uint32_t i = 0; i < cell->count; i++) release(context, cell->entries[i].proxy);
  free_entries(memory, cell);
  if (!cell->branch) return;
  for (int i = 0; i < 16; i++) free_cell(memory, &cell->branch->cells[i], release, context);
  memory_free(memory, cell->branch, sizeof(TreeBranch));
}

void tree_free(Tree *tree, Allocator *memory, void (*release)(void *context, Proxy *proxy), void *context) {
  free_cell(memory, &tree->root, release, context);
  memset(tree, 0, sizeof *tree);
}
