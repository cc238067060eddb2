// Saves a group of shots as one record, since an update changes them all: the shots, what they are piercing, and the
// hits of the last update.
#include "shots/shots.h"

#include "world/digest.h"

// The three lists follow it, in this order.
typedef struct SavedShots {
  uint64_t shots, hits, pierced;
} SavedShots;

static Shots *shots_of_records(RecordTable *table) { return CONTAINER(Shots, records, table); }
static Shot *saved_shots(const SavedShots *saved) { return (Shot *)(saved + 1); }
static ShotHit *saved_shot_hits(const SavedShots *saved) { return (ShotHit *)(saved_shots(saved) + saved->shots); }
static Pierced *saved_pierced(const SavedShots *saved) { return (Pierced *)(saved_shot_hits(saved) + saved->hits); }

// An empty group counts for nothing, as one that does not exist yet.
static bool shots_are_empty(const Shots *shots) { return shots_count(shots) == 0 && shots->hits.count == 0; }

static size_t shots_record_size(RecordTable *table, uint32_t id) {
  const Shots *shots = shots_of_records(table);
  (void)id;
  if (shots_are_empty(shots)) return 0;
  return sizeof(SavedShots) + shots_count(shots) * sizeof(Shot) + shots->hits.count * sizeof(ShotHit) +
         shots->pierced.count * sizeof(Pierced);
}

// An empty list may have no items, and memcpy takes no NULL.
static void copy_items(void *to, const void *from, size_t bytes) {
  if (bytes > 0) memcpy(to, from, bytes);
}

static void retain_saved_shots(World *world, const SavedShots *saved) {
  const Shot *shots = saved_shots(saved);
  for (size_t i = 0; i < saved->shots; i++) host_value_retain(&world->values, shot_data_value(shots[i].data));
  shot_hits_hold(world, saved_shot_hits(saved), (size_t)saved->hits);
}

static void shots_record_save(RecordTable *table, uint32_t id, void *memory) {
  Shots *shots = shots_of_records(table);
  SavedShots *saved = memory;
  (void)id;
  shots_close_gap(shots);
  *saved = (SavedShots){shots->list.count, shots->hits.count, shots->pierced.count};
  copy_items(saved_shots(saved), shots->list.items, shots->list.count * sizeof(Shot));
  copy_items(saved_shot_hits(saved), shots->hits.items, shots->hits.count * sizeof(ShotHit));
  copy_items(saved_pierced(saved), shots->pierced.items, shots->pierced.count * sizeof(Pierced));
  retain_saved_shots(shots->world, saved);
}

static void shots_record_release(RecordTable *table, const void *memory) {
  World *world = shots_of_records(table)->world;
  const SavedShots *saved = memory;
  const Shot *shots = saved_shots(saved);
  for (size_t i = 0; i < saved->shots; i++) host_value_release(&world->values, shot_data_value(shots[i].data));
  shot_hits_let_go(world, saved_shot_hits(saved), (size_t)saved->hits);
}

// A list never shrinks, so it still has room for all that it ever held. The two lists of hits trade places, though, and
// so do those of what is pierced.
static bool shots_record_prepare(RecordTable *table, uint32_t id, const void *memory) {
  Shots *shots = shots_of_records(table);
  const SavedShots *saved = memory;
  (void)id;
  shots->next_hits.count = shots->next_pierced.count = 0;
  return !saved || (list_reserve_tightly(&shots->world->memory, &shots->next_hits, (size_t)saved->hits) &&
                    list_reserve(&shots->world->memory, &shots->next_pierced, (size_t)saved->pierced));
}

static void shots_record_load(RecordTable *table, uint32_t id, const void *memory) {
  static const SavedShots none = {0, 0, 0};
  Shots *shots = shots_of_records(table);
  const SavedShots *saved = memory ? memory : &none;
  (void)id;
  ASSERT(saved->shots <= shots->list.capacity);
  retain_saved_shots(shots->world, saved);
  shots_clear(shots);
  shots->list.count = (size_t)saved->shots;
  shots->next_hits.count = (size_t)saved->hits;
  shots->next_pierced.count = (size_t)saved->pierced;
  copy_items(shots->list.items, saved_shots(saved), shots->list.count * sizeof(Shot));
  copy_items(shots->next_hits.items, saved_shot_hits(saved), shots->next_hits.count * sizeof(ShotHit));
  copy_items(shots->next_pierced.items, saved_pierced(saved), shots->next_pierced.count * sizeof(Pierced));
  shots_take_next_lists(shots);
}

// Each shot is hashed on its own first, so that the processor can work on several at once.
static uint64_t shot_digest(const Shots *shots, const Shot *shot) {
  uint64_t hash = hash_mix_number(hash_mix_vec(hash_mix_vec(1, shot->position), shot->velocity), shot->life);
  for (size_t i = shot->first_pierced; i != 0; i = shots->pierced.items[i - 1].is_last ? 0 : i + 1) {
    const Pierced *pierced = &shots->pierced.items[i - 1];
    // A sum, since their order depends on how they were found.
    hash += hash_finish(hash_mix(hash_mix(pierced->order, (uint64_t)pierced->col), (uint64_t)pierced->row));
  }
  return hash;
}

static uint64_t shots_record_digest(RecordTable *table, uint32_t id) {
  const Shots *shots = shots_of_records(table);
  (void)id;
  if (shots_are_empty(shots)) return 0;
  uint64_t hash = hash_mix_number(hash_mix_options(1, shots->options), shots_radius(shots));
  hash = hash_mix_vec(hash, shots->acceleration);
  for (size_t i = 0; i < shots_count(shots); i++) hash = hash_mix(hash, shot_digest(shots, shots_get(shots, i)));
  for (size_t i = 0; i < shots->hits.count; i++) {
    Hit hit = shot_hit_in_full(shots, &shots->hits.items[i]);
    hash = hash_mix(hash, hash_mix_number(hash_mix_hit(hash_mix(0, hit.response), &hit), hit.t));
  }
  return hash;
}

void shots_open_records(Shots *shots) {
  static const RecordKind kind = {.size = shots_record_size,
                                  .save = shots_record_save,
                                  .release = shots_record_release,
                                  .prepare = shots_record_prepare,
                                  .load = shots_record_load,
                                  .digest = shots_record_digest,
                                  .is_collectable = true};
  records_open(&shots->records, &shots->world->archive, &kind, 1);
}
