// Saves, restores and sums up a whole world. save/archive.h says how.
#ifndef THUD_WORLD_SAVING_H
#define THUD_WORLD_SAVING_H

#include "world/world.h"

// All of these fail when out of memory, and have then changed nothing. Only the checksum may be taken during a move.

// It drops `replaced`, unless that is NULL.
PRIVATE Snapshot *world_save(World *world, Snapshot *replaced);

// The first step of a restore. It lists in the world's `found` the bodies that are removed before or after it. The
// first `departing` of them are in the world now and newer than the snapshot, and will be left with no `data`.
PRIVATE bool world_plan_restore(World *world, const Snapshot *snapshot, size_t *departing);
PRIVATE bool world_restore(World *world, const Snapshot *snapshot);

PRIVATE bool world_checksum(World *world, uint64_t *checksum);

// Marks the records that hold counters as changed. Those change too often to be worth announcing each time.
PRIVATE void world_note_counters(World *world);

// body_records.c
PRIVATE void world_open_body_records(World *world);
// Whether a saved record of `body_records`, which may be NULL, is of a body that was in the world.
PRIVATE bool saved_body_is_present(const void *saved);

#endif
