// Checks all that the tree's upkeep promises to its searches. Only debug builds have it.
#include "space/tree_node.h"

#ifdef THUD_DEBUG

static void validate_entry(TreeCell *cell, uint32_t index) {
  const TreeEntry *entry = &cell->entries[index];
  ASSERT(entry->proxy->index == index);
  for (const TreeBranch *above = branch_of_cell(cell); above; cell = above->parent, above = branch_of_cell(cell)) {
    TreeBox extent = cell_extent(above, cell->place - 1U);
    ASSERT(tree_box_at_most(&extent, &entry->box));
    ASSERT(above->groups >> entry->proxy->group & 1);
  }
}

// Adds the proxies in and below the cell to `members`. The shift is that of the cell's own branch.
static void validate_cell(const TreeCell *cell, int shift, uint32_t members[TREE_GROUPS]) {
  ASSERT(cell->unsplit <= cell->count && cell->count <= cell->capacity && cell->capacity % ENTRY_BLOCK == 0);
  for (uint32_t i = 0; i < cell->count; i++) {
    Proxy *proxy = cell->entries[i].proxy;
    ASSERT(proxy->cell == cell);
    validate_entry(proxy->cell, i);
    members[proxy->group]++;
  }
  for (uint32_t i = cell->count; i < cell->capacity; i++) ASSERT(cell->entries[i].box.limits[0] == INFINITY);

  const TreeBranch *branch = cell->branch;
  if (!branch) return;
  ASSERT(branch->parent == cell && branch->shift >= 0 && branch->shift <= shift - 2);
  for (unsigned i = 0; i < 16; i++) {
    const TreeCell *child = &branch->cells[i];
    ASSERT(child->place == i + 1);
    ASSERT((branch->filled >> i & 1) == (child->count > 0) && (branch->split >> i & 1) == (child->branch != NULL));
    validate_cell(child, branch->shift, members);
  }
}

size_t tree_validate(const Tree *tree) {
  uint32_t members[TREE_GROUPS] = {0};
  ASSERT(tree->root.place == ROOT_PLACE);
  validate_cell(&tree->root, TREE_MAX_SHIFT, members);
  size_t count = 0;
  for (int group = 0; group < TREE_GROUPS; group++) {
    ASSERT(tree->members[group] == members[group] && (tree->groups >> group & 1) == (members[group] > 0));
    count += members[group];
  }
  return count;
}

bool tree_entry_holds(const Proxy *proxy, Box box) {
  TreeBox narrow = tree_box(box);
  return tree_box_at_most(&proxy->cell->entries[proxy->index].box, &narrow);
}

#endif
