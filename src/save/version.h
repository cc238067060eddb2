// What the files of save/ share: snapshots, versions and backlogs. The rest of thud uses archive.h.
#ifndef THUD_SAVE_VERSION_H
#define THUD_SAVE_VERSION_H

#include "save/archive.h"

// A copy of one record. It is seen by the snapshots from `since` up to, and not with, the `since` of the newer one.
struct Version {
  Link in_snapshot; // of the oldest snapshot that sees it
  Version *older, *newer;
  RecordTable *table;
  uint64_t since;  // the number of the save that made it
  uint64_t digest; // for a collectable record, its share of the checksum at that save
  uint32_t id, size;
  double saved[]; // `size` bytes; the type is only for alignment
};

struct Snapshot {
  Link in_archive;
  Link versions; // those that it sees, and no older snapshot does
  uint64_t number;
  uint64_t collectable_digest_sum, last_serial;
};

// Asks for as much as a body with a hit takes. Accepts NULL, and the addresses may lie past the version.
static inline void prefetch_version(const Version *version) {
  for (uintptr_t offset = 0; offset < 320; offset += 64) {
    PREFETCH((const void *)((uintptr_t)version + offset)); // NOLINT(performance-no-int-to-ptr)
  }
}

// Takes it out of its record's chain and its snapshot's list.
PRIVATE void version_free(Version *version);

static inline RecordTable *table_in_backlog(Link *link, Backlog backlog) {
  return CONTAINER(RecordTable, in_backlog, link - backlog);
}

// Gives each id of the tables in that backlog a slot, which enters it in both backlogs. False when out of memory.
PRIVATE bool archive_fill_backlog(Archive *archive, Backlog backlog);
// Takes the next record out of a backlog that has been filled. NULL when none is left.
PRIVATE RecordTable *archive_take_from_backlog(Archive *archive, Backlog backlog, uint32_t *id);
PRIVATE void records_add_to_backlog(RecordTable *table, uint32_t id, Backlog backlog);

// Brings the record's share of the checksum up to date.
PRIVATE void record_redigest(RecordTable *table, uint32_t id);

#endif
