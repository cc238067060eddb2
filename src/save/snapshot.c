// Makes snapshots and drops them. A version is freed as soon as no snapshot sees it.
#include "save/version.h"

void archive_init(Archive *archive, Allocator *memory) {
  *archive = (Archive){.memory = memory};
  link_init(&archive->tables);
  link_init(&archive->backlog[UNSAVED]);
  link_init(&archive->backlog[UNDIGESTED]);
  link_init(&archive->snapshots);
}

void archive_free(Archive *archive) {
  while (!link_is_alone(&archive->snapshots)) {
    archive_drop(archive, CONTAINER(Snapshot, in_archive, archive->snapshots.previous));
  }
  while (!link_is_alone(&archive->tables)) {
    RecordTable *table = CONTAINER(RecordTable, in_archive, archive->tables.next);
    table->count = 0; // nobody will ask for their digests
    records_close(table);
  }
  list_free(archive->memory, &archive->reloads);
}

static size_t version_steps(size_t size) { return (sizeof(Version) + size + SPARE_SIZE_STEP - 1) / SPARE_SIZE_STEP; }

static Version *new_version(Archive *archive, size_t size) {
  if (size > UINT32_MAX / 2) return NULL;
  size_t steps = version_steps(size);
  Version *spare = steps < SPARE_SIZES ? archive->spares[steps] : NULL;
  if (!spare) return memory_new(archive->memory, steps * SPARE_SIZE_STEP);
  archive->spares[steps] = spare->older;
  prefetch_version(spare->older);
  return spare;
}

static void free_spares(Archive *archive) {
  for (size_t steps = 0; steps < SPARE_SIZES; steps++) {
    while (archive->spares[steps]) {
      Version *spare = archive->spares[steps];
      archive->spares[steps] = spare->older;
      memory_free(archive->memory, spare, steps * SPARE_SIZE_STEP);
    }
  }
}

HOT_DEFINITION void version_free(Version *version) {
  RecordTable *table = version->table;
  RecordSlot *slot = &table->slots.items[version->id];
  link_remove(&version->in_snapshot);
  if (version->older) version->older->newer = version->newer;
  *(version->newer ? &version->newer->older : &slot->newest) = version->older;
  if (slot->last_used == version) slot->last_used = version->newer ? version->newer : version->older;
  if (version->size > 0 && table->kind->release) table->kind->release(table, version->saved);
  Archive *archive = table->archive;
  size_t steps = version_steps(version->size);
  if (archive->keeps_spares && steps < SPARE_SIZES) {
    version->older = archive->spares[steps];
    archive->spares[steps] = version;
  } else {
    memory_free(archive->memory, version, steps * SPARE_SIZE_STEP);
  }
}

// False when out of memory.
static bool save_record(Snapshot *snapshot, RecordTable *table, uint32_t id) {
  RecordSlot *slot = &table->slots.items[id];
  // The host may close such a table at any time, and a later restore must not need it to put the checksum back.
  if (table->kind->is_collectable && slot->next[UNDIGESTED] != NOT_IN_BACKLOG) record_redigest(table, id);
  size_t size = table->kind->size(table, id);
  if (size == 0 && (!slot->newest || slot->newest->size == 0)) return true;
  Version *version = new_version(table->archive, size);
  if (!version) return false;
  link_before(&snapshot->versions, &version->in_snapshot);
  version->older = slot->newest;
  version->newer = NULL;
  version->table = table;
  version->since = snapshot->number;
  version->digest = slot->digest;
  version->id = id;
  version->size = (uint32_t)size;
  if (slot->newest) slot->newest->newer = version;
  slot->newest = slot->last_used = version;
  if (size > 0) table->kind->save(table, id, version->saved);
  return true;
}

Snapshot *archive_save(Archive *archive, Snapshot *replaced) {
  Snapshot *snapshot = archive_fill_backlog(archive, UNSAVED) ? memory_new(archive->memory, sizeof *snapshot) : NULL;
  if (!snapshot) return NULL;
  link_before(&archive->snapshots, &snapshot->in_archive);
  link_init(&snapshot->versions);
  snapshot->number = archive->unsaved_after = ++archive->saves;
  uint32_t id = 0;
  for (RecordTable *table; (table = archive_take_from_backlog(archive, UNSAVED, &id)) != NULL;) {
    if (save_record(snapshot, table, id)) continue;
    records_add_to_backlog(table, id, UNSAVED);
    archive_drop(archive, snapshot);
    return NULL;
  }
  snapshot->collectable_digest_sum = archive->collectable_digest_sum;
  snapshot->last_serial = archive->last_serial;
  free_spares(archive);
  // A game that reuses snapshots saves about as much in every frame.
  archive->keeps_spares = true;
  if (replaced) archive_drop(archive, replaced);
  archive->keeps_spares = false;
  return snapshot;
}

// No other snapshot sees the versions that the newest one added. Their records must be saved anew next time.
static void drop_newest_versions(Snapshot *snapshot) {
  while (!link_is_alone(&snapshot->versions)) {
    Version *version = CONTAINER(Version, in_snapshot, snapshot->versions.next);
    records_add_to_backlog(version->table, version->id, UNSAVED);
    version_free(version);
  }
}

// The next snapshot inherits the versions that it has not replaced. This goes by the next one's own list, which is
// short, where that of the oldest snapshot has the whole world in it.
static void hand_versions_on(Snapshot *snapshot, Snapshot *next, uint64_t previous_number) {
  FOR_LINKS(link, &next->versions) {
    Version *replaced = CONTAINER(Version, in_snapshot, link)->older;
    if (link->next != &next->versions) prefetch_version(CONTAINER(Version, in_snapshot, link->next)->older);
    if (replaced && replaced->since > previous_number) version_free(replaced);
  }
  link_move_all(&next->versions, &snapshot->versions);
}

void archive_drop(Archive *archive, Snapshot *snapshot) {
  Link *head = &archive->snapshots, *previous = snapshot->in_archive.previous, *next = snapshot->in_archive.next;
  if (next == head) {
    drop_newest_versions(snapshot);
  } else {
    uint64_t previous_number = previous == head ? 0 : CONTAINER(Snapshot, in_archive, previous)->number;
    hand_versions_on(snapshot, CONTAINER(Snapshot, in_archive, next), previous_number);
  }
  link_remove(&snapshot->in_archive);
  memory_free(archive->memory, snapshot, sizeof *snapshot);
  if (link_is_alone(head)) free_spares(archive);
}
