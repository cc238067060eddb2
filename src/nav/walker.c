// Saves and restores a walker, as a table of one record.
#include "nav/walker.h"

#include "base/hash.h"

static Walker *walker_of_record(RecordTable *table) { return CONTAINER(Walker, record, table); }

static size_t walker_size(RecordTable *table, uint32_t id) {
  (void)table, (void)id;
  return sizeof(WalkerState);
}

static void walker_save(RecordTable *table, uint32_t id, void *saved) {
  (void)id;
  Walker *walker = walker_of_record(table);
  *(WalkerState *)saved = walker->state;
  host_value_retain(&walker->world->values, walker->state.path);
  walker->active_copies += walker->state.numbers[WALKER_IS_ACTIVE] != 0;
}

static void walker_release(RecordTable *table, const void *saved) {
  Walker *walker = walker_of_record(table);
  const WalkerState *state = saved;
  host_value_release(&walker->world->values, state->path);
  walker->active_copies -= state->numbers[WALKER_IS_ACTIVE] != 0;
}

// A walker that is newer than the snapshot goes back to all zeroes, and so counts as removed.
static void walker_load(RecordTable *table, uint32_t id, const void *saved) {
  (void)id;
  Walker *walker = walker_of_record(table);
  WalkerState state = saved ? *(const WalkerState *)saved : (WalkerState){.path = 0};
  host_value_retain(&walker->world->values, state.path);
  host_value_release(&walker->world->values, walker->state.path);
  walker->state = state;
}

static uint64_t walker_digest(RecordTable *table, uint32_t id) {
  (void)id;
  const Walker *walker = walker_of_record(table);
  if (walker->state.numbers[WALKER_IS_ACTIVE] == 0) return 0;
  uint64_t hash = hash_mix(walker->order, walker->state.path_digest);
  for (int i = 0; i < WALKER_NUMBERS; i++) hash = hash_mix_number(hash, walker->state.numbers[i]);
  return hash;
}

void walker_init(Walker *walker, World *world, const Body *body) {
  static const RecordKind kind = {.size = walker_size,
                                  .save = walker_save,
                                  .release = walker_release,
                                  .load = walker_load,
                                  .digest = walker_digest,
                                  .is_collectable = true};
  *walker = (Walker){.world = world, .order = body->order};
  records_open(&walker->record, &world->archive, &kind, 1);
}

void walker_close(Walker *walker) {
  bool has_world = walker->record.archive != NULL;
  records_close(&walker->record);
  if (has_world) host_value_release(&walker->world->values, walker->state.path);
  walker->state.path = 0;
}

void walker_set_number(Walker *walker, int index, double number) {
  ASSERT(index >= 0 && index < WALKER_NUMBERS);
  walker->state.numbers[index] = number;
  record_changed(&walker->record, 0);
}

void walker_set_path(Walker *walker, HostValue path, uint64_t digest) {
  host_value_release(&walker->world->values, walker->state.path);
  walker->state.path = path;
  walker->state.path_digest = digest;
  record_changed(&walker->record, 0);
}
