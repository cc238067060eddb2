// A hash table with open addressing. Each move has a number, so that clearing the table costs nothing.
#include "motion/verdicts.h"

#include "base/hash.h"

enum { FEWEST_VERDICT_SLOTS = 16 };

// The slot that has the target, or the free one that it would take.
static Verdict *verdict_slot(const Verdicts *verdicts, Target target) {
  uint64_t cell = (uint64_t)target.row << 32 | (uint32_t)target.col;
  uint64_t hash = hash_mix(hash_mix(0, target.body->order), cell) >> 32;
  for (;; hash++) {
    Verdict *slot = &verdicts->slots[hash & (verdicts->capacity - 1)];
    if (slot->move != verdicts->move || target_equal(slot->target, target)) return slot;
  }
}

const Verdict *verdicts_find(const Verdicts *verdicts, Target target) {
  if (verdicts->count == 0) return NULL;
  const Verdict *slot = verdict_slot(verdicts, target);
  return slot->move == verdicts->move ? slot : NULL;
}

static bool verdicts_grow(Verdicts *verdicts, Allocator *memory) {
  Verdicts grown = *verdicts;
  grown.capacity = verdicts->capacity > 0 ? 2 * verdicts->capacity : FEWEST_VERDICT_SLOTS;
  grown.slots = memory_new(memory, grown.capacity * sizeof(Verdict));
  if (!grown.slots) return false;
  memset(grown.slots, 0, grown.capacity * sizeof(Verdict));
  for (size_t i = 0; i < verdicts->capacity; i++) {
    Verdict verdict = verdicts->slots[i];
    if (verdict.move == verdicts->move) *verdict_slot(&grown, verdict.target) = verdict;
  }
  verdicts_free(verdicts, memory);
  *verdicts = grown;
  return true;
}

bool verdicts_add(Verdicts *verdicts, Allocator *memory, Target target, Response response) {
  if (2 * verdicts->count >= verdicts->capacity && !verdicts_grow(verdicts, memory)) return false;
  *verdict_slot(verdicts, target) = (Verdict){target, verdicts->move, response};
  verdicts->count++;
  return true;
}

void verdicts_free(Verdicts *verdicts, Allocator *memory) {
  memory_free(memory, verdicts->slots, verdicts->capacity * sizeof(Verdict));
}
