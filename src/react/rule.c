// Keeps a rule set sorted, and searches it. Rules by layer have key 0 and come first, then the rules by value.
#include "react/rule.h"

#include "react/target.h"
#include "world/query.h"

static RuleEntry entry_of_rule(Rule *rule) {
  if (rule->key != 0) return (RuleEntry){rule->key, rule->digest, rule};
  int layer = 0;
  while (layer < MAX_LAYERS && rule->targets.layers != layer_bit(layer)) layer++;
  return (RuleEntry){0, (uint64_t)layer, rule};
}

// The index of the first entry that does not come before that key and digest.
static size_t find_rule_entry(const RuleSet *set, uintptr_t key, uint64_t digest) {
  size_t low = 0;
  size_t high = set->entries.count;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    const RuleEntry *entry = &set->entries.items[middle];
    if (entry->key != key ? entry->key < key : entry->digest < digest) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

static void widen_interest(Interest *interest, const Rule *rule) {
  uint64_t layers = rule->targets.layers;
  interest->any |= layers;
  if (rule->when == WHEN_CENTER) interest->centered |= layers;
  if (rule->when != WHEN_TOUCH) return;
  interest->touched |= layers;
  for (Side side = SIDE_LEFT; side < SIDE_NONE; side++) {
    if (rule->sides & side_bit(side)) interest->touched_on[side] |= layers;
  }
}

void rule_set_add(RuleSet *set, Rule *rule) {
  RuleEntry entry = entry_of_rule(rule);
  size_t place = find_rule_entry(set, entry.key, entry.digest);
  memmove(&set->entries.items[place + 1], &set->entries.items[place], (set->entries.count++ - place) * sizeof entry);
  set->entries.items[place] = entry;
  widen_interest(&set->interest, rule);
}

void rule_set_remove(RuleSet *set, const Rule *rule) {
  size_t kept = 0;
  set->interest = (Interest){0};
  for (size_t i = 0; i < set->entries.count; i++) {
    if (set->entries.items[i].rule == rule) continue;
    widen_interest(&set->interest, set->entries.items[i].rule);
    set->entries.items[kept++] = set->entries.items[i];
  }
  set->entries.count = kept;
}

bool rule_applies(const Rule *rule, DataReader *reader, const Body *subject, const Body *other, int tile) {
  return mask_holds(rule->subjects, subject) && other->order != rule->targets.ignored &&
         (rule->targets.layers & target_layer_bit(other, tile)) &&
         (rule->key == 0 || reader->has_values(reader, rule, other, tile));
}

static bool search_rule_entries(const RuleSet *set, Allocator *memory, RuleSearch *search, uintptr_t key,
                                uint64_t digest) {
  for (size_t i = find_rule_entry(set, key, digest); i < set->entries.count; i++) {
    const RuleEntry *entry = &set->entries.items[i];
    if (entry->key != key || entry->digest != digest) break;
    if (!rule_applies(entry->rule, search->reader, search->subject, search->other, search->tile)) continue;
    if (!list_reserve(memory, &search->found, 1)) return false;
    search->found.items[search->found.count++] = entry->rule;
  }
  return true;
}

bool rule_set_search(const RuleSet *set, Allocator *memory, RuleSearch *search) {
  int layer = target_surface(search->other, search->tile)->layer;
  if (!(set->interest.any & layer_bit(layer))) return true;
  if (!search_rule_entries(set, memory, search, 0, (uint64_t)layer) ||
      !search_rule_entries(set, memory, search, 0, MAX_LAYERS)) {
    return false;
  }
  if (set->entries.items[set->entries.count - 1].key == 0) return true;
  // The rules by value are those with a key of 1 or more. Each key is read once, however many rules ask for it.
  for (size_t i = find_rule_entry(set, 1, 0); i < set->entries.count;) {
    const RuleEntry *entry = &set->entries.items[i];
    uint64_t digest = 0;
    if (!search->reader->read(search->reader, entry->rule, search->other, search->tile, &digest)) break;
    search->read_data = true;
    if (!search_rule_entries(set, memory, search, entry->key, digest)) return false;
    i = find_rule_entry(set, entry->key + 1, 0);
  }
  return true;
}
