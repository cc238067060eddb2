// Lays out a tile map, works out what its kinds of tile imply, and edits its cells.
#include "world/tilemap.h"

#include "world/world.h"

size_t tilemap_bytes(int32_t columns, int32_t rows, int last_kind) {
  return sizeof(TileMap) + shape_bytes(SURROUND_SIZE) + ((size_t)last_kind + 1) * sizeof(TileKind) +
         (size_t)columns * (size_t)rows * sizeof(uint16_t);
}

void tilemap_begin(TileMap *map, int32_t columns, int32_t rows, Vec tile, int last_kind, bool solid_outside) {
  memset(map, 0, tilemap_bytes(columns, rows, last_kind));
  char *surround = (char *)map + sizeof *map;
  map->columns = columns;
  map->rows = rows;
  map->tile = tile;
  map->per_unit = vec(1 / tile.x, 1 / tile.y);
  map->kinds = (TileKind *)(void *)(surround + shape_bytes(SURROUND_SIZE));
  map->last_kind = last_kind;
  map->cells = (uint16_t *)(void *)(map->kinds + last_kind + 1);
  Box area = {{0, 0}, {columns * tile.x, rows * tile.y}};
  shape_make_rect(&map->cell, (Box){{0, 0}, tile});
  shape_make_rect(&map->area, area);
  if (solid_outside) map->outside = shape_make_surround(surround, area);
}

void tilemap_inherit(TileMap *map) {
  const Surface *shared = &map->body->options->surface;
  map->layers = map->retained | layer_bit(shared->layer);
  map->kinds_digest = 0;
  for (TileKind *kind = map->kinds; kind <= map->kinds + map->last_kind; kind++) {
    if (!(kind->own & OWN_LAYER)) kind->surface.layer = shared->layer;
    if (!(kind->own & OWN_SIDES)) kind->surface.sides = shared->sides;
    if (!(kind->own & OWN_LEDGE)) kind->surface.ledge = shared->ledge;
    if (!(kind->own & OWN_SENSOR)) kind->surface.sensor = shared->sensor;
    if (!(kind->own & OWN_COST)) kind->surface.cost = shared->cost;
  }
}

static Box sprawling_box(const TileMap *map, uint32_t cell, int index) {
  uint32_t row = cell / (uint32_t)map->columns;
  uint32_t col = cell % (uint32_t)map->columns;
  return box_shift(tilemap_kind(map, index)->shape->box, vec(col * map->tile.x, row * map->tile.y));
}

static bool add_sprawling(TileMap *map, uint32_t cell, int index) {
  Allocator *memory = &map->world->memory;
  SprawlingTile *tile = memory_new(memory, sizeof *tile);
  if (!tile) return false;
  *tile = (SprawlingTile){.proxy.id = cell, .index = (uint16_t)index};
  if (tree_insert(&map->sprawling, memory, &tile->proxy, sprawling_box(map, cell, index), 0)) return true;
  memory_free(memory, tile, sizeof *tile);
  return false;
}

// Gives the entry for that index in that cell, or NULL. False when out of memory.
static bool find_sprawling(TileMap *map, uint32_t cell, int index, Proxy **found) {
  ProxyList *candidates = &map->world->candidates;
  size_t first = candidates->count;
  Box corner = box_of_point(sprawling_box(map, cell, index).min);
  bool ok = tree_collect(&map->sprawling, &map->world->memory, corner, vec(0, 0), ALL_LAYERS, candidates);
  *found = NULL;
  for (size_t i = first; ok && i < candidates->count; i++) {
    Proxy *proxy = candidates->items[i];
    if (proxy->id == cell && CONTAINER(SprawlingTile, proxy, proxy)->index == index) *found = proxy;
  }
  candidates->count = first;
  return ok;
}

static bool copy_id_digests(TileMap *map) {
  const uint64_t *lent = map->id_digests.items;
  size_t count = map->id_digests.count;
  memset(&map->id_digests, 0, sizeof map->id_digests);
  if (!list_reserve(&map->world->memory, &map->id_digests, count)) return false;
  memcpy(map->id_digests.items, lent, count * sizeof *lent);
  map->id_digests.count = count;
  return true;
}

bool tilemap_open(TileMap *map, Body *body) {
  map->body = body;
  map->world = body_world(body);
  if (!copy_id_digests(map)) return false;
  tilemap_open_records(map);
  Box cell = map->cell.shape.box;
  bool any_sprawls = false;
  for (TileKind *kind = map->kinds; kind <= map->kinds + map->last_kind; kind++) {
    if (!kind->shape) continue;
    uint32_t index = (uint32_t)(kind - map->kinds);
    if (map->shaped_count == 0) map->first_shaped = index;
    map->shaped_count = (kind == map->kinds + map->last_kind ? TILEMAP_MAX_PALETTE : index) + 1 - map->first_shaped;
    Box past = box_union(cell, kind->shape->box);
    past.max = vec_sub(past.max, map->tile);
    kind->sprawls = !box_holds((Box){vec_negate(map->tile), map->tile}, past);
    any_sprawls |= kind->sprawls;
    map->sprawl = box_union(map->sprawl, past);
    if (!kind->sprawls) map->overhang = box_union(map->overhang, past);
    if (kind->own & OWN_LAYER) map->retained |= layer_bit(kind->surface.layer);
  }
  map->is_within_cells = vec_is_zero(box_size(map->sprawl));
  layers_retain(&body_world(map->body)->layers, map->retained);
  tilemap_inherit(map);

  for (uint32_t i = 0; any_sprawls && i < tilemap_cell_count(map); i++) {
    if (tilemap_kind(map, map->cells[i])->sprawls && !add_sprawling(map, i, map->cells[i])) return false;
  }
  return true;
}

static void free_sprawling(void *memory, Proxy *proxy) { memory_free(memory, proxy, sizeof(SprawlingTile)); }

void tilemap_close(TileMap *map) {
  Allocator *memory = &map->world->memory;
  records_close(&map->pages);
  tree_free(&map->sprawling, memory, free_sprawling, memory);
  list_free(memory, &map->id_digests);
  map->body = NULL;
}

COLD Box tilemap_extent(const TileMap *map) {
  Box area = {map->sprawl.min, vec_add(map->area.shape.box.max, map->sprawl.max)};
  return box_shift(map->outside ? map->outside->box : area, map->body->position);
}

bool tilemap_set_id_digest(TileMap *map, int index, uint64_t digest) {
  // An index is skipped when the host ran out of memory before it got this far.
  while (map->id_digests.count <= (size_t)index) {
    if (!list_reserve(&map->world->memory, &map->id_digests, 1)) return false;
    map->id_digests.items[map->id_digests.count++] = 0;
  }
  map->id_digests.items[index] = digest;
  return true;
}

static void announce_tile(const TileMap *map, uint32_t cell, int index) {
  const Shape *shape = tilemap_kind(map, index)->shape;
  if (!shape || (map->body->flags & BODY_REMOVED)) return;
  uint32_t row = cell / (uint32_t)map->columns, col = cell % (uint32_t)map->columns;
  world_announce(map->world, map->body, box_shift(shape->box, tilemap_cell_corner(map, col, row)));
}

bool tilemap_prepare_cell(TileMap *map, uint32_t cell, int index) {
  if (!tilemap_kind(map, index)->sprawls) return true;
  Proxy *present = NULL;
  return find_sprawling(map, cell, index, &present) && (present || add_sprawling(map, cell, index));
}

void tilemap_write_cell(TileMap *map, uint32_t cell, int index) {
  int old = map->cells[cell];
  map->cells[cell] = (uint16_t)index;
  record_changed(&map->pages, cell / CELLS_IN_PAGE);
  map->world->version++;
  announce_tile(map, cell, old);
  announce_tile(map, cell, index);
}

bool tilemap_set(TileMap *map, int32_t col, int32_t row, int index) {
  uint32_t cell = (uint32_t)row * (uint32_t)map->columns + (uint32_t)col;
  int old = map->cells[cell];
  if (old == index) return true;
  Proxy *stale = NULL;
  if (tilemap_kind(map, old)->sprawls && !find_sprawling(map, cell, old, &stale)) return false;
  if (!tilemap_prepare_cell(map, cell, index)) return false;
  if (stale) {
    tree_remove(&map->sprawling, &map->world->memory, stale);
    free_sprawling(&map->world->memory, stale);
  }
  tilemap_write_cell(map, cell, index);
  return true;
}
