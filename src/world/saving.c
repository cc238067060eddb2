// The steps of saving and restoring that concern the world as a whole.
#include "world/saving.h"

#include "world/query.h"

void world_note_counters(World *world) {
  record_changed(&world->body_records, 0);
  record_changed(&world->log_records, 0);
}

Snapshot *world_save(World *world) {
  ASSERT(world->movers == 0);
  world_note_counters(world);
  return archive_save(&world->archive);
}

// Lists those that depart, or else the others that are removed before or after.
static bool list_removed_bodies(World *world, bool departing) {
  const Archive *archive = &world->archive;
  for (const Reload *reload = archive->reloads.items; reload != list_end(&archive->reloads); reload++) {
    if (reload->table != &world->body_records || reload->id == 0) continue;
    Body *body = store_body(&world->store, reload->id);
    bool is_present = !(body->flags & BODY_REMOVED);
    if ((body->flags & BODY_RELEASED) || (is_present && saved_body_is_present(reload->saved))) continue;
    if (departing == (is_present && !reload->saved) && !found_add(world, &world->found, body)) return false;
  }
  return true;
}

bool world_plan_restore(World *world, const Snapshot *snapshot, size_t *departing) {
  ASSERT(world->movers == 0);
  world_note_counters(world);
  world->version++;
  world->found.count = 0;
  if (!archive_plan_restore(&world->archive, snapshot) || !list_removed_bodies(world, true)) return false;
  *departing = world->found.count;
  return list_removed_bodies(world, false);
}

bool world_restore(World *world, const Snapshot *snapshot) {
  world_reindex_bodies(world);
  world->version++;
  return archive_restore(&world->archive, snapshot);
}

bool world_checksum(World *world, uint64_t *checksum) {
  world_note_counters(world);
  return archive_checksum(&world->archive, checksum);
}
