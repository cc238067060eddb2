// Record tables: which records have changed, and the checksum of them all.
#include "save/version.h"

#include "base/hash.h"

static void enter_archive_backlog(RecordTable *table, Backlog backlog) {
  Link *link = &table->in_backlog[backlog];
  if (link_is_alone(link)) link_before(&table->archive->backlog[backlog], link);
}

void records_open(RecordTable *table, Archive *archive, const RecordKind *kind, uint32_t count) {
  *table = (RecordTable){.kind = kind, .archive = archive, .first = {BACKLOG_END, BACKLOG_END}};
  link_before(&archive->tables, &table->in_archive);
  link_init(&table->in_backlog[UNSAVED]);
  link_init(&table->in_backlog[UNDIGESTED]);
  if (count > 0) records_extend(table, count - 1);
}

void records_extend(RecordTable *table, uint32_t id) {
  ASSERT(id < BACKLOG_END);
  if (id < table->count) return;
  table->count = id + 1;
  enter_archive_backlog(table, UNSAVED);
  enter_archive_backlog(table, UNDIGESTED);
}

HOT_DEFINITION void records_add_to_backlog(RecordTable *table, uint32_t id, Backlog backlog) {
  RecordSlot *slot = &table->slots.items[id];
  if (slot->next[backlog] != NOT_IN_BACKLOG) return;
  if (table->first[backlog] == BACKLOG_END) enter_archive_backlog(table, backlog);
  slot->next[backlog] = table->first[backlog];
  table->first[backlog] = id;
}

// Out of line, so that the moves of a world that is never saved carry only the test in record_changed.
COLD void records_add_to_backlogs(RecordTable *table, uint32_t id) {
  records_add_to_backlog(table, id, UNSAVED);
  records_add_to_backlog(table, id, UNDIGESTED);
}

bool archive_fill_backlog(Archive *archive, Backlog backlog) {
  FOR_LINKS(link, &archive->backlog[backlog]) {
    RecordTable *table = table_in_backlog(link, backlog);
    if (!list_reserve(archive->memory, &table->slots, table->count - table->slots.count)) return false;
    while (table->slots.count < table->count) {
      table->slots.items[table->slots.count] = (RecordSlot){.next = {NOT_IN_BACKLOG, NOT_IN_BACKLOG}};
      records_add_to_backlogs(table, (uint32_t)table->slots.count++);
    }
  }
  return true;
}

HOT_DEFINITION RecordTable *archive_take_from_backlog(Archive *archive, Backlog backlog, uint32_t *id) {
  for (Link *head = &archive->backlog[backlog]; !link_is_alone(head); link_remove(head->next)) {
    RecordTable *table = table_in_backlog(head->next, backlog);
    ASSERT(table->slots.count == table->count);
    *id = table->first[backlog];
    if (*id == BACKLOG_END) continue;
    table->first[backlog] = table->slots.items[*id].next[backlog];
    table->slots.items[*id].next[backlog] = NOT_IN_BACKLOG;
    return table;
  }
  return NULL;
}

static uint64_t *digest_sum_of(const RecordTable *table) {
  return table->kind->is_collectable ? &table->archive->collectable_digest_sum : &table->archive->digest_sum;
}

// Scrambled, since a plain sum would let two small differences cancel out. A digest of 0 stays 0.
static uint64_t record_digest(RecordTable *table, uint32_t id) { return hash_finish(table->kind->digest(table, id)); }

void record_redigest(RecordTable *table, uint32_t id) {
  RecordSlot *slot = &table->slots.items[id];
  uint64_t digest = record_digest(table, id);
  *digest_sum_of(table) += digest - slot->digest;
  slot->digest = digest;
}

bool archive_checksum(Archive *archive, uint64_t *checksum) {
  if (!archive_fill_backlog(archive, UNDIGESTED)) return false;
  uint32_t id = 0;
  for (RecordTable *table; (table = archive_take_from_backlog(archive, UNDIGESTED, &id)) != NULL;) {
    record_redigest(table, id);
  }
  *checksum = archive->digest_sum + archive->collectable_digest_sum;
  return true;
}

void records_redigest(RecordTable *table) {
  for (uint32_t id = 0; id < table->slots.count; id++) records_add_to_backlog(table, id, UNDIGESTED);
}

void record_visit_saved(RecordTable *table, uint32_t id, void (*visit)(RecordTable *table, void *saved)) {
  for (Version *version = table->slots.items[id].newest; version; version = version->older) {
    if (version->size > 0) visit(table, version->saved);
  }
}

void record_forget(RecordTable *table, uint32_t id) {
  if (id >= table->slots.count) return;
  while (table->slots.items[id].newest) version_free(table->slots.items[id].newest);
  record_changed(table, id);
}

// A collectable record leaves its last digest in the checksum, and any other takes its own out.
static void settle_digest(RecordTable *table, uint32_t id) {
  const RecordSlot *slot = id < table->slots.count ? &table->slots.items[id] : NULL;
  if (table->kind->is_collectable && slot && slot->next[UNDIGESTED] == NOT_IN_BACKLOG) return;
  if (table->kind->is_collectable) *digest_sum_of(table) += record_digest(table, id);
  if (slot) *digest_sum_of(table) -= slot->digest;
}

void records_close(RecordTable *table) {
  if (!table->archive) return;
  size_t ids = table->kind->is_collectable ? table->count : table->slots.count;
  for (uint32_t id = 0; id < ids; id++) {
    settle_digest(table, id);
    record_forget(table, id);
  }
  list_free(table->archive->memory, &table->slots);
  link_remove(&table->in_backlog[UNSAVED]);
  link_remove(&table->in_backlog[UNDIGESTED]);
  link_remove(&table->in_archive);
  table->archive = NULL;
}

#ifdef THUD_DEBUG

void archive_validate(Archive *archive) {
  uint64_t sum = 0;
  FOR_LINKS(link, &archive->tables) {
    RecordTable *table = CONTAINER(RecordTable, in_archive, link);
    for (uint32_t id = 0; id < table->slots.count; id++) {
      const RecordSlot *slot = &table->slots.items[id];
      if (!table->kind->is_collectable) sum += slot->digest;
      // A collectable record that is newer than the snapshot last restored counts for nothing until it changes.
      bool counts = !table->kind->is_collectable || slot->digest != 0;
      ASSERT(slot->next[UNDIGESTED] != NOT_IN_BACKLOG || !counts || slot->digest == record_digest(table, id));
      ASSERT(!slot->newest == !slot->last_used);
      ASSERT(!slot->newest || slot->newest->since <= archive->unsaved_after || slot->next[UNSAVED] != NOT_IN_BACKLOG);
      for (const Version *version = slot->newest; version; version = version->older) {
        ASSERT(version->table == table && version->id == id);
        ASSERT(!version->older || (version->older->newer == version && version->older->since < version->since));
      }
    }
  }
  ASSERT(sum == archive->digest_sum);
}

#endif
