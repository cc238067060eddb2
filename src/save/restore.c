// Puts the records back as a snapshot saw them. All that can fail is done first, so a restore is whole or not at all.
#include "save/version.h"

// NULL if the record is newer than the snapshot.
static const Version *version_seen_by(const Snapshot *snapshot, RecordSlot *slot) {
  Version *version = slot->last_used;
  if (!version) return NULL;
  while (version->newer && version->since < snapshot->number) version = version->newer;
  while (version->older && version->since > snapshot->number) version = version->older;
  slot->last_used = version;
  return version->since <= snapshot->number ? version : NULL;
}

static bool plan_reload(Archive *archive, const Snapshot *snapshot, RecordTable *table, uint32_t id) {
  Reload *reload = list_add(archive->memory, &archive->reloads);
  if (!reload) return false;
  const Version *version = version_seen_by(snapshot, &table->slots.items[id]);
  *reload = (Reload){table, id, version, version && version->size > 0 ? version->saved : NULL};
  return true;
}

// A rewind restores one snapshot after another, so this skips those that an earlier restore has been through.
static void unsave_later_versions(Archive *archive, const Snapshot *snapshot) {
  const Snapshot *later = snapshot;
  while (later->number < archive->unsaved_after && later->in_archive.next != &archive->snapshots) {
    later = CONTAINER(Snapshot, in_archive, later->in_archive.next);
    FOR_LINKS(link, &later->versions) {
      const Version *version = CONTAINER(Version, in_snapshot, link);
      records_add_to_backlog(version->table, version->id, UNSAVED);
    }
  }
  if (snapshot->number < archive->unsaved_after) archive->unsaved_after = snapshot->number;
}

bool archive_plan_restore(Archive *archive, const Snapshot *snapshot) {
  archive->reloads.count = 0;
  // What differs from the snapshot is what later ones saved, and what has changed since the last of those.
  unsave_later_versions(archive, snapshot);
  if (!archive_fill_backlog(archive, UNSAVED)) return false;
  FOR_LINKS(link, &archive->backlog[UNSAVED]) {
    RecordTable *table = table_in_backlog(link, UNSAVED);
    for (uint32_t id = table->first[UNSAVED]; id != BACKLOG_END; id = table->slots.items[id].next[UNSAVED]) {
      if (!plan_reload(archive, snapshot, table, id)) return false;
    }
  }
  return true;
}

static bool prepare_reloads(const Reload *reloads, size_t count) {
  for (size_t i = 0; i < count; i++) {
    const RecordKind *kind = reloads[i].table->kind;
    if (i + PREFETCH_AHEAD < count) prefetch_version(reloads[i + PREFETCH_AHEAD].version);
    if (!kind->prepare || kind->prepare(reloads[i].table, reloads[i].id, reloads[i].saved)) continue;
    for (const Reload *undone = reloads; undone <= &reloads[i]; undone++) {
      if (undone->table->kind->cancel) undone->table->kind->cancel(undone->table, undone->id, undone->saved);
    }
    return false;
  }
  return true;
}

// The snapshot has the sum of the collectable digests, so their records take their old shares and leave the backlog.
// Any other that waits there has not changed since it was saved, which brought its digest up to date.
static void restore_digest(const Reload *reload) {
  RecordTable *table = reload->table;
  if (!table->kind->is_collectable) {
    records_add_to_backlog(table, reload->id, UNDIGESTED);
    return;
  }
  table->slots.items[reload->id].digest = reload->version ? reload->version->digest : 0;
  while (table->first[UNDIGESTED] != BACKLOG_END) {
    RecordSlot *slot = &table->slots.items[table->first[UNDIGESTED]];
    table->first[UNDIGESTED] = slot->next[UNDIGESTED];
    slot->next[UNDIGESTED] = NOT_IN_BACKLOG;
  }
}

// Records that the newest snapshot has just put back need no new version. One that it did not have may still exist.
static void count_as_saved(Archive *archive) {
  uint32_t id = 0;
  size_t taken = 0;
  while (archive_take_from_backlog(archive, UNSAVED, &id)) taken++;
  ASSERT(taken == archive->reloads.count);
  archive->unsaved_after = archive->saves;
  for (const Reload *reload = archive->reloads.items; reload != list_end(&archive->reloads); reload++) {
    if (!reload->saved) records_add_to_backlog(reload->table, reload->id, UNSAVED);
  }
}

bool archive_restore(Archive *archive, const Snapshot *snapshot) {
  const Reload *reloads = archive->reloads.items;
  size_t count = archive->reloads.count;
  if (!prepare_reloads(reloads, count)) return false;
  archive->is_restoring = true;
  for (size_t i = 0; i < count; i++) {
    if (i + PREFETCH_AHEAD < count) prefetch_version(reloads[i + PREFETCH_AHEAD].version);
    reloads[i].table->kind->load(reloads[i].table, reloads[i].id, reloads[i].saved);
  }
  archive->is_restoring = false;

  for (size_t i = 0; i < count; i++) restore_digest(&reloads[i]);
  // After an older snapshot, the records differ from their newest versions, and so stay unsaved.
  if (snapshot->in_archive.next == &archive->snapshots) count_as_saved(archive);
  archive->collectable_digest_sum = snapshot->collectable_digest_sum;
  archive->last_serial = snapshot->last_serial;
  return true;
}
