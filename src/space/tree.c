#include "space/tree_node.h"

#include <string.h>

enum {
  LEAF_CROWD = 32,  // entries in a cell before it splits
  BRANCH_CROWD = 4, // the same for one that has a branch already, since every search of that branch reads them
  MAX_CELL_ENTRIES = 1 << 25,
};

// Cells are ranges of keys: coordinates as positive whole numbers. Most levels start at the origin, so the bias puts
// that just inside the corner of the larger cells, and a level takes no more depths than its size needs.
#define KEY_BIAS (2147483648.0 + 128.0 / 3)
#define KEYS_PER_UNIT 4096.0

HOT int64_t tree_key(float coordinate) { return (int64_t)(((double)coordinate + KEY_BIAS) * KEYS_PER_UNIT); }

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

static TreeCell *descend(TreeCell *cell, TreeBox box) {
  Placing placing = placing_of(box);
  while (cell->branch) {
    TreeCell *deeper = cell_for(cell->branch, placing);
    if (!deeper) break;
    cell = deeper;
  }
  return cell;
}

// Lets searches find their way to a box in or below a cell.
static void extend_above(TreeCell *cell, TreeBox box, uint64_t groups) {
  for (TreeBranch *branch = branch_of_cell(cell); branch; cell = branch->holder, branch = branch_of_cell(cell)) {
    unsigned index = cell->place - 1U;
    TreeBox extent = cell_extent(branch, index);
    if (tree_box_at_most(&extent, &box) && (groups & ~branch->groups) == 0) return;
    extent = tree_box_union(extent, box);
    for (int i = 0; i < 4; i++) branch->extents[i][i % 2 == 0 ? index & 3 : index >> 2] = extent.limits[i];
    branch->groups |= groups;
  }
}

static void extend_above_proxy(const Proxy *proxy) {
  extend_above(proxy->cell, proxy->cell->entries[proxy->index].box, (uint64_t)1 << proxy->group);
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
  for (uint32_t i = cell->capacity; i < capacity; i++) entries[i] = (TreeEntry){tree_box_empty(), NULL};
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
  extend_above_proxy(entry.proxy);
}

static void detach_entry(TreeCell *cell, const Proxy *proxy) {
  TreeEntry last = cell->entries[--cell->count];
  last.proxy->index = proxy->index;
  cell->entries[proxy->index] = last;
  cell->entries[cell->count].box = tree_box_empty();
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
  for (int i = 0; i < 16; i++) {
    branch->cells[i].place = (uint8_t)(i + 1);
    branch->extents[i / 4][i % 4] = INFINITY;
  }
  TreeBranch *old = cell->branch;
  cell->branch = branch;
  mark_cell(cell);
  if (!old) return;
  old->holder =
      &branch->cells[(((old->y << old->shift) >> plan.shift) & 3) * 4 + (((old->x << old->shift) >> plan.shift) & 3)];
  old->holder->branch = old;
  mark_cell(old->holder);
  // The diagonal has every column and every row.
  for (unsigned i = 0; i < 16; i += 5) extend_above(old->holder, cell_extent(old, i), old->groups);
}

// Splitting only saves time, so it does as much as memory allows.
static void split_if_crowded(Allocator *memory, TreeCell *cell) {
  if (cell->count <= 2 * cell->spared + (cell->branch ? BRANCH_CROWD : LEAF_CROWD)) return;
  add_branch(memory, cell);
  for (uint32_t i = cell->count; i-- > 0;) {
    TreeEntry entry = cell->entries[i];
    TreeCell *deeper = descend(cell, entry.box);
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
  TreeCell *cell = descend(&tree->root, entry.box);
  if (!make_room(memory, cell)) return false;
  attach_entry(cell, entry);
  split_if_crowded(memory, cell);
  return true;
}

// Short of memory, it stays where it is, and only searches are slower.
static COLD void relocate(Tree *tree, Allocator *memory, Proxy *proxy) {
  TreeCell *from = proxy->cell;
  TreeEntry entry = from->entries[proxy->index];
  TreeCell *to = descend(&tree->root, entry.box);
  if (to == from || !make_room(memory, to)) {
    extend_above_proxy(proxy);
    return;
  }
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
  unsigned index = cell->place - 1U;
  TreeBox extent = cell_extent(branch, index);
  if (!tree_box_at_most(&extent, &moved) || tree_key(moved.limits[0]) >> branch->shift != branch->x + (index & 3) ||
      tree_key(moved.limits[1]) >> branch->shift != branch->y + (index >> 2))
    relocate(tree, memory, proxy);
}

HOT_DEFINITION void tree_prefetch_entry(const Proxy *proxy) { PREFETCH(&proxy->cell->entries[proxy->index]); }

void tree_regroup(Tree *tree, Proxy *proxy, int group) {
  proxy->group = (unsigned)group & 63U;
  tree->groups |= (uint64_t)1 << proxy->group;
  extend_above_proxy(proxy);
}

void tree_remove(Tree *tree, Allocator *memory, Proxy *proxy) {
  TreeCell *cell = proxy->cell;
  detach_entry(cell, proxy);
  proxy->cell = NULL;
  tidy_cell(memory, cell);
  if (tree->root.count == 0 && !tree->root.branch) tree->groups = 0;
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
