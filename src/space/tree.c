// The upkeep of the tree: proxies come, move and go, crowded cells split, and empty branches are freed.
#include "space/tree_node.h"

enum {
  LEAF_CROWD = 32,  // entries in a cell before it splits
  BRANCH_CROWD = 4, // the same for one that has a branch already, since every search of that branch reads them
  MAX_CELL_ENTRIES = 1 << 25,
};

// Cells are ranges of keys: coordinates as positive whole numbers. Most levels start at the origin, so the bias puts
// that just inside the corner of the larger cells, and a level takes no more depths than its size needs.
#define KEY_BIAS (2147483648.0 + 128.0 / 3)
#define KEYS_PER_UNIT 4096.0

static inline int64_t tree_key(float coordinate) { return (int64_t)(((double)coordinate + KEY_BIAS) * KEYS_PER_UNIT); }

// Where a box belongs: the keys of its top left corner, and its longer side.
typedef struct KeySquare {
  int64_t x, y, size;
} KeySquare;

static inline KeySquare key_square_of(TreeBox box) {
  int64_t x = tree_key(box.limits[0]);
  int64_t y = tree_key(box.limits[1]);
  int64_t width = tree_key(-box.limits[2]) - x;
  int64_t height = tree_key(-box.limits[3]) - y;
  return (KeySquare){x, y, width > height ? width : height};
}

// NULL when the branch does not cover that place, or its cells are too small.
static TreeCell *cell_for(TreeBranch *branch, KeySquare square) {
  uint64_t x = (uint64_t)((square.x >> branch->shift) - branch->x);
  uint64_t y = (uint64_t)((square.y >> branch->shift) - branch->y);
  return x < 4 && y < 4 && square.size <= (int64_t)1 << branch->shift ? &branch->cells[y * 4 + x] : NULL;
}

// The deepest cell for a box, from this one down.
static TreeCell *descend(TreeCell *cell, TreeBox box) {
  KeySquare square = key_square_of(box);
  while (cell->branch) {
    TreeCell *deeper = cell_for(cell->branch, square);
    if (!deeper) break;
    cell = deeper;
  }
  return cell;
}

// Grows the extents of the branches above a cell, so that searches find their way to a box in or below it.
static void extend_above(TreeCell *cell, TreeBox box, uint64_t groups) {
  for (TreeBranch *branch = branch_of_cell(cell); branch; cell = branch->parent, branch = branch_of_cell(cell)) {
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

// Must follow any change of whether a cell has entries or a branch.
static void update_cell_bits(TreeCell *cell) {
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
  ASSERT(cell->count < cell->capacity);
  entry.proxy->cell = cell;
  entry.proxy->index = cell->count & (2 * MAX_CELL_ENTRIES - 1);
  cell->entries[cell->count++] = entry;
  if (cell->count == 1) update_cell_bits(cell);
  extend_above_proxy(entry.proxy);
}

static void detach_entry(TreeCell *cell, const Proxy *proxy) {
  ASSERT(proxy->index < cell->count && cell->entries[proxy->index].proxy == proxy);
  TreeEntry last = cell->entries[--cell->count];
  last.proxy->index = proxy->index;
  cell->entries[proxy->index] = last;
  cell->entries[cell->count].box = tree_box_empty();
  if (cell->unsplit > cell->count) cell->unsplit = cell->count;
  if (cell->count == 0) update_cell_bits(cell);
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
    cell = branch->parent;
    cell->branch = NULL;
    update_cell_bits(cell);
    memory_free(memory, branch, sizeof *branch);
  }
}

// The smallest branch that covers the cell's present one, if it has one, and the entries that could go deeper. Its
// shift is negative when those entries are too few to be worth a branch.
static TreeBranch lay_out_branch(TreeCell *cell) {
  TreeBranch *owner = branch_of_cell(cell);
  int widest = (owner ? owner->shift : TREE_MAX_SHIFT) - 2;
  TreeBranch *old = cell->branch;
  TreeBranch layout = {.parent = cell, .shift = old ? old->shift + 2 : 0};
  KeySquare first = {old ? old->x << old->shift : -1, old ? old->y << old->shift : -1, 0};
  uint32_t movable = 0;
  for (uint32_t i = 0; i < cell->count && widest >= 0; i++) {
    KeySquare square = key_square_of(cell->entries[i].box);
    if (square.size > (int64_t)1 << widest || (owner && cell_for(owner, square) != cell)) continue;
    if (first.x < 0) first = square;
    // Two keys are in one branch when they differ only in the bits within a cell, and the two that pick the cell.
    int64_t spread = ((square.x ^ first.x) | (square.y ^ first.y)) >> 2;
    while (spread >> layout.shift != 0 || square.size > (int64_t)1 << layout.shift) layout.shift += 2;
    movable++;
  }
  if (movable < (old ? BRANCH_CROWD : LEAF_CROWD) / 2 || layout.shift > widest) {
    layout.shift = -1;
    return layout;
  }
  layout.x = (first.x >> layout.shift) & ~(int64_t)3;
  layout.y = (first.y >> layout.shift) & ~(int64_t)3;
  return layout;
}

static void add_branch(Allocator *memory, TreeCell *cell) {
  TreeBranch layout = lay_out_branch(cell);
  TreeBranch *branch = layout.shift < 0 ? NULL : memory_new(memory, sizeof *branch);
  if (!branch) return;
  *branch = layout;
  for (int i = 0; i < 16; i++) {
    branch->cells[i].place = (uint8_t)(i + 1);
    branch->extents[i / 4][i % 4] = INFINITY;
  }
  TreeBranch *old = cell->branch;
  cell->branch = branch;
  update_cell_bits(cell);
  if (!old) return;
  // The old branch now hangs from the cell of the new one that covers it.
  old->parent =
      &branch
           ->cells[(((old->y << old->shift) >> layout.shift) & 3) * 4 + (((old->x << old->shift) >> layout.shift) & 3)];
  old->parent->branch = old;
  update_cell_bits(old->parent);
  // The four cells on its diagonal have the extents of every column and every row.
  for (unsigned i = 0; i < 16; i += 5) extend_above(old->parent, cell_extent(old, i), old->groups);
}

// Splitting only saves time, so it does as much as memory allows.
static void split_if_crowded(Allocator *memory, TreeCell *cell) {
  if (cell->count <= 2 * cell->unsplit + (cell->branch ? BRANCH_CROWD : LEAF_CROWD)) return;
  add_branch(memory, cell);
  for (uint32_t i = cell->count; i-- > 0;) {
    TreeEntry entry = cell->entries[i];
    TreeCell *deeper = descend(cell, entry.box);
    if (deeper == cell || !make_room(memory, deeper)) continue;
    detach_entry(cell, entry.proxy);
    attach_entry(deeper, entry);
  }
  cell->unsplit = cell->count;
  if (cell->count == 0) free_entries(memory, cell);
}

static void join_group(Tree *tree, Proxy *proxy, int group) {
  ASSERT(group >= 0 && group < TREE_GROUPS);
  proxy->group = (unsigned)group % TREE_GROUPS;
  tree->members[proxy->group]++;
  tree->groups |= (uint64_t)1 << proxy->group;
}

static void leave_group(Tree *tree, const Proxy *proxy) {
  ASSERT(tree->members[proxy->group] > 0);
  if (--tree->members[proxy->group] == 0) tree->groups &= ~((uint64_t)1 << proxy->group);
}

bool tree_insert(Tree *tree, Allocator *memory, Proxy *proxy, Box box, int group) {
  TreeEntry entry = {tree_box(box), proxy};
  TreeCell *cell = descend(&tree->root, entry.box);
  if (!make_room(memory, cell)) return false;
  join_group(tree, proxy, group);
  attach_entry(cell, entry);
  split_if_crowded(memory, cell);
  return true;
}

// Takes an entry to the cell for its new box. Short of memory, it stays where it is, and only searches are slower.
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
  ASSERT(cell && cell->entries[proxy->index].proxy == proxy);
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
  leave_group(tree, proxy);
  join_group(tree, proxy, group);
  extend_above_proxy(proxy);
}

void tree_remove(Tree *tree, Allocator *memory, Proxy *proxy) {
  TreeCell *cell = proxy->cell;
  detach_entry(cell, proxy);
  proxy->cell = NULL;
  tidy_cell(memory, cell);
  leave_group(tree, proxy);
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
