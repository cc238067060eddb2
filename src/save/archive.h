// Snapshots and the checksum, for any state that is laid out as numbered records.
//
// Each folder keeps its state in record tables, and calls record_changed whenever it changes a record. A save then
// copies only the records that changed since the save before, each as a new version. A snapshot sees, of each record,
// the newest version that is not newer than itself. A restore loads only the records that differ from that, and the
// checksum, a sum of the records' digests, redoes only the digests that changed. So all three cost what changed.
//
// Snapshots form one line, in the order of their saves. A restore does not go back along it: to the archive it is just
// another change to the records that it loads.
#ifndef THUD_SAVE_ARCHIVE_H
#define THUD_SAVE_ARCHIVE_H

#include "base/link.h"
#include "base/memory.h"

typedef struct RecordTable RecordTable;
typedef struct Snapshot Snapshot;
typedef struct Version Version;

// How to save one kind of record. CONTAINER finds what a table is part of. `saved` is aligned for any of our types.
typedef struct RecordKind {
  // The bytes that `save` needs. It is 0 for a record that does not exist, which is then loaded with `saved` NULL.
  size_t (*size)(RecordTable *table, uint32_t id);
  // Copies the record, and retains all that the copy points to: bodies, options, layers, host values.
  void (*save)(RecordTable *table, uint32_t id, void *saved);
  // Releases what `save` retained. May be NULL.
  void (*release)(RecordTable *table, const void *saved);
  // Allocates what `load` will need, and changes nothing that a game could see. False when out of memory. May be NULL.
  bool (*prepare)(RecordTable *table, uint32_t id, const void *saved);
  // Takes back a `prepare`, whole or in part, when the restore has failed. NULL if spare room does no harm.
  void (*cancel)(RecordTable *table, uint32_t id, const void *saved);
  // Makes the record as it was saved. It cannot fail, and must not change other records, which load in any order.
  void (*load)(RecordTable *table, uint32_t id, const void *saved);
  // The same for the same state on every platform, so free of addresses, ids, layer bits and palette indices.
  uint64_t (*digest)(RecordTable *table, uint32_t id);
  // The host may close the table whenever its collector runs. The last digests then stay in the checksum, which would
  // otherwise depend on when that happened.
  bool is_collectable;
} RecordKind;

// The two reasons to remember that a record has changed.
typedef enum Backlog { UNSAVED, UNDIGESTED, BACKLOGS } Backlog;

// In place of the id of the next record in a backlog.
#define BACKLOG_END (UINT32_MAX - 1)
#define NOT_IN_BACKLOG UINT32_MAX

typedef struct RecordSlot {
  Version *newest;
  Version *last_used; // by a save or a restore, and so near the one that a rewind needs next
  uint64_t digest;    // its share of the checksum
  uint32_t next[BACKLOGS];
} RecordSlot;

typedef struct Archive Archive;

// It must not move in memory while it is open.
struct RecordTable {
  // Ids that have no slot yet count as changed, so a world that is never saved has no slots and pays for none.
  LIST(RecordSlot) slots;
  uint32_t count; // ids are below this
  uint32_t first[BACKLOGS];
  const RecordKind *kind;
  Archive *archive;          // NULL once either is closed
  Link in_backlog[BACKLOGS]; // of the archive, while the table has such records
  Link in_archive;
};

// One record that a restore will load.
typedef struct Reload {
  RecordTable *table;
  uint32_t id;
  const Version *version; // NULL if the snapshot has none
  const void *saved;      // NULL if the record did not exist
} Reload;

enum { SPARE_SIZE_STEP = 32, SPARE_SIZES = 32 };

// It must not move in memory.
struct Archive {
  Allocator *memory;
  Link tables, backlog[BACKLOGS];
  Link snapshots; // oldest first
  uint64_t saves;
  uint64_t unsaved_after; // every record with a version from a later save than this is in the UNSAVED backlog
  uint64_t digest_sum, collectable_digest_sum;
  uint64_t last_serial;
  LIST(Reload) reloads; // of the restore that was last planned
  bool is_restoring;
  // The memory of versions that a reused snapshot had, for the next save: a list for each size, in steps.
  Version *spares[SPARE_SIZES];
  bool keeps_spares;
};

PRIVATE void archive_init(Archive *archive, Allocator *memory);
// Drops all snapshots, and closes all tables.
PRIVATE void archive_free(Archive *archive);

// For a digest that has nothing else to tell its record from others of the kind. A replay is given the same numbers.
static inline uint64_t archive_take_serial(Archive *archive) { return ++archive->last_serial; }

PRIVATE void records_open(RecordTable *table, Archive *archive, const RecordKind *kind, uint32_t count);
// Takes its records out of all snapshots. Call it while they can still be read. Harmless for a table of all zeroes,
// and for one that is closed already.
PRIVATE void records_close(RecordTable *table);
// Makes `id` one of the table's.
PRIVATE void records_extend(RecordTable *table, uint32_t id);
PRIVATE void records_add_to_backlogs(RecordTable *table, uint32_t id);

// To go with every change of a record, before or after it. It never allocates.
HOT void record_changed(RecordTable *table, uint32_t id) {
  if (id >= table->slots.count) return;
  const RecordSlot *slot = &table->slots.items[id];
  if (slot->next[UNSAVED] == NOT_IN_BACKLOG || slot->next[UNDIGESTED] == NOT_IN_BACKLOG) {
    records_add_to_backlogs(table, id);
  }
}

// For when every digest of a table has changed, and no record has.
PRIVATE void records_redigest(RecordTable *table);

// Calls `visit` for each saved copy of a record.
PRIVATE void record_visit_saved(RecordTable *table, uint32_t id, void (*visit)(RecordTable *table, void *saved));
// Takes a record out of all snapshots, so that its id can go to another.
PRIVATE void record_forget(RecordTable *table, uint32_t id);

// NULL when out of memory, with nothing changed. Otherwise it drops `replaced`, unless that is NULL.
PRIVATE Snapshot *archive_save(Archive *archive, Snapshot *replaced);
// Frees the snapshot, and the versions that no other sees.
PRIVATE void archive_drop(Archive *archive, Snapshot *snapshot);

// A restore has two steps, so that the host can look at `reloads` in between. Both return false when out of memory,
// with nothing changed. Nothing may use the archive between them.
PRIVATE bool archive_plan_restore(Archive *archive, const Snapshot *snapshot);
PRIVATE bool archive_restore(Archive *archive, const Snapshot *snapshot);

// False when out of memory.
PRIVATE bool archive_checksum(Archive *archive, uint64_t *checksum);

#ifdef THUD_DEBUG
// Asserts that no record has changed unannounced since its digest was taken.
PRIVATE void archive_validate(Archive *archive);
#endif

#endif
