// Saves the cells of a tile map, in pages, so that an edit costs a snapshot one page and not the map.
#include "world/digest.h"
#include "world/tilemap.h"

static TileMap *map_of_pages(RecordTable *table) { return CONTAINER(TileMap, pages, table); }

static uint32_t cells_in_page(const TileMap *map, uint32_t page) {
  uint32_t left = tilemap_cell_count(map) - page * CELLS_IN_PAGE;
  return left < CELLS_IN_PAGE ? left : CELLS_IN_PAGE;
}

static size_t page_size(RecordTable *table, uint32_t page) {
  return cells_in_page(map_of_pages(table), page) * sizeof(uint16_t);
}

static void page_save(RecordTable *table, uint32_t page, void *saved) {
  memcpy(saved, &map_of_pages(table)->cells[(size_t)page * CELLS_IN_PAGE], page_size(table, page));
}

static bool page_prepare(RecordTable *table, uint32_t page, const void *saved) {
  TileMap *map = map_of_pages(table);
  const uint16_t *indices = saved;
  for (uint32_t i = 0; saved && i < cells_in_page(map, page); i++) {
    uint32_t cell = page * CELLS_IN_PAGE + i;
    if (indices[i] != map->cells[cell] && !tilemap_prepare_cell(map, cell, indices[i])) return false;
  }
  return true;
}

// A map that is newer than the snapshot keeps its cells, as any removed map does.
static void page_load(RecordTable *table, uint32_t page, const void *saved) {
  TileMap *map = map_of_pages(table);
  const uint16_t *indices = saved;
  for (uint32_t i = 0; saved && i < cells_in_page(map, page); i++) {
    uint32_t cell = page * CELLS_IN_PAGE + i;
    if (indices[i] != map->cells[cell]) tilemap_write_cell(map, cell, indices[i]);
  }
}

static uint64_t page_digest(RecordTable *table, uint32_t page) {
  const TileMap *map = map_of_pages(table);
  if (map->body->flags & BODY_REMOVED) return 0;
  uint64_t hash = hash_mix(hash_mix(0, map->body->order), page);
  const uint16_t *indices = &map->cells[(size_t)page * CELLS_IN_PAGE];
  for (uint32_t i = 0, count = cells_in_page(map, page); i < count; i++) {
    hash = hash_mix(hash, map->id_digests.items[indices[i]]);
  }
  return hash;
}

void tilemap_open_records(TileMap *map) {
  static const RecordKind pages = {
      .size = page_size, .save = page_save, .prepare = page_prepare, .load = page_load, .digest = page_digest};
  records_open(&map->pages, &map->world->archive, &pages, (tilemap_cell_count(map) - 1) / CELLS_IN_PAGE + 1);
}

static uint64_t kind_digest(const TileMap *map, const TileKind *kind, uint64_t id_digest) {
  uint64_t hash = hash_mix(id_digest, kind->own);
  if (kind->shape) hash = hash_mix_surface(hash_mix_shape(hash, kind->shape), map->world, &kind->surface);
  return hash_finish(hash);
}

uint64_t hash_mix_tilemap(uint64_t hash, TileMap *map) {
  if (map->kinds_digest == 0) {
    // A sum, because the order of the kinds is that of a Lua table. The last has no id of its own.
    map->kinds_digest = kind_digest(map, &map->kinds[map->last_kind], 1);
    for (int i = 1; i < map->last_kind; i++)
      map->kinds_digest += kind_digest(map, &map->kinds[i], map->id_digests.items[i]);
  }
  hash = hash_mix(hash_mix(hash, (uint64_t)map->columns), map->outside != NULL);
  return hash_mix(hash_mix_vec(hash, map->tile), map->kinds_digest);
}
