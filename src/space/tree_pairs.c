// Finds the pairs of proxies that meet. It takes a cell's entries in batches: one search for the box round a batch,
// then each entry found against each of the batch.
#include "space/tree_node.h"

enum { BATCH = 32 };

typedef struct Pairing {
  const Tree *tree;
  Allocator *memory;
  uint64_t first, second;
  ProxyPairList *pairs;
  const TreeCell *cell;   // whose entries are being paired
  TreeEntry batch[BATCH]; // some of those, with their boxes mirrored
  int count;
  TreeBox mirrored; // round the batch
} Pairing;

// A proxy is in its owner's memory, which is slow to reach. So its group is not read when all groups are wanted.
static inline bool entry_is_in(const Tree *tree, const TreeEntry *entry, uint64_t groups) {
  return (tree->groups & ~groups) == 0 || (groups >> entry->proxy->group & 1);
}

// Pairs an entry with the first `count` of the batch. Every pair is written, and only one that meets is kept, which
// spares a branch that cannot be predicted.
HOT bool pair_with_batch(Pairing *pairing, const TreeEntry *entry, int count) {
  ProxyPairList *pairs = pairing->pairs;
  if (!list_reserve(pairing->memory, pairs, BATCH)) return false;
  const TreeEntry other = *entry;
  ProxyPair *next = pairs->items + pairs->count;
  for (const TreeEntry *own = pairing->batch; own < pairing->batch + count; own++) {
    *next = (ProxyPair){own->proxy, other.proxy};
    next += tree_box_at_most(&other.box, &own->box);
  }
  pairs->count = (size_t)(next - pairs->items);
  return true;
}

// Pairs a cell's entries with the batch, from the entry `first` on.
HOT bool pair_entries_with_batch(Pairing *pairing, const TreeCell *cell, size_t first) {
  const TreeEntry *entries = cell->entries;
  size_t count = cell->count;
  for (size_t done = first - first % ENTRY_RUN; done < count; done += ENTRY_RUN) {
    const TreeEntry *run = entries + done;
    unsigned near = entries_meeting(cell, done, &pairing->mirrored);
    if (done < first) near &= ~0U << (first - done);
    for (; near != 0; near &= near - 1) {
      const TreeEntry *entry = &run[lowest_bit(near)];
      if (entry_is_in(pairing->tree, entry, pairing->second) && !pair_with_batch(pairing, entry, pairing->count))
        return false;
    }
  }
  return true;
}

HOT bool pair_with_cell(void *context, const TreeCell *cell) {
  Pairing *pairing = context;

  // Two cells find each other, and only one of them must list their pairs. Which one shows in no result, since the
  // caller sorts the pairs.
  if (pairing->first == pairing->second && (uintptr_t)cell <= (uintptr_t)pairing->cell) return true;
  return pair_entries_with_batch(pairing, cell, 0);
}

// Takes entries from `*next` on, and pairs them with each other when the groups are the same.
static bool fill_batch(Pairing *pairing, size_t *next) {
  const TreeCell *cell = pairing->cell;
  TreeBox bounds = tree_box_empty();
  for (pairing->count = 0; *next < cell->count && pairing->count < BATCH; ++*next) {
    const TreeEntry *entry = &cell->entries[*next];
    if (!entry_is_in(pairing->tree, entry, pairing->first)) continue;
    if (pairing->first == pairing->second && !pair_with_batch(pairing, entry, pairing->count)) return false;
    pairing->batch[pairing->count++] = (TreeEntry){tree_box_mirror(entry->box), entry->proxy};
    bounds = tree_box_union(bounds, entry->box);
  }
  pairing->mirrored = tree_box_mirror(bounds);
  return true;
}

static bool pair_cell(void *context, const TreeCell *cell) {
  Pairing *pairing = context;

  pairing->cell = cell;
  for (size_t next = 0; next < cell->count;) {
    if (!fill_batch(pairing, &next)) return false;
    if (pairing->count == 0) break;
    if (pairing->first == pairing->second && !pair_entries_with_batch(pairing, cell, next)) return false;
    if (!tree_walk(pairing->tree, pairing->mirrored, pairing->second, pair_with_cell, pairing)) return false;
  }
  return true;
}

bool tree_collect_pairs(const Tree *tree, Allocator *memory, uint64_t first, uint64_t second, ProxyPairList *pairs) {
  Pairing pairing = {.tree = tree, .memory = memory, .first = first, .second = second, .pairs = pairs};
  TreeBox everywhere = {{-TREE_LIMIT, -TREE_LIMIT, -TREE_LIMIT, -TREE_LIMIT}};
  pairs->count = 0;
  return tree_walk(tree, tree_box_mirror(everywhere), first, pair_cell, &pairing);
}
