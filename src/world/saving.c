// The steps of saving and restoring that concern the world as a whole.
#include "world/saving.h"

#include "world/query.h"

void world_note_counters(World *world) {
  record_changed(&world->body_records, 0);
  record_changed(&world->log_records, 0);
}

Snapshot *world_save(World *world, Snapshot *replaced) {
  ASSERT(world->movers == 0);
  world_note_counters(world);
  return archive_save(&world->archive, replaced);
}

static bool list_removed_bodies(World *world, size_t *departing) {
  FoundList *found = &world->found;
  found->count = *departing = 0;
  for (const Reload *reload = world->archive.reloads.items; reload != list_end(&world->archive.reloads); reload++) {
    if (reload->table != &world->body_records || reload->id == 0) continue;
    Body *body = store_body(&world->store, reload->id);
    bool is_present = !(body->flags & BODY_REMOVED);
    if ((body->flags & BODY_RELEASED) || (is_present && saved_body_is_present(reload->saved))) continue;
    if (!found_add(world, found, body)) return false;
    if (!is_present || reload->saved) continue;
    Found last = found->items[found->count - 1];
    found->items[found->count - 1] = found->items[*departing];
    found->items[(*departing)++] = last;
  }
  return true;
}

bool world_plan_restore(World *world, const Snapshot *snapshot, size_t *departing) {
  ASSERT(world->movers == 0);
  world_note_counters(world);
  world->version++;
  return archive_plan_restore(&world->archive, snapshot) && list_removed_bodies(world, departing);
}

bool world_restore(World *world, const Snapshot *snapshot) {
  world->version++;
  return archive_restore(&world->archive, snapshot);
}

bool world_checksum(World *world, uint64_t *checksum) {
  world_note_counters(world);
  return archive_checksum(&world->archive, checksum);
}
