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
  Allocator *memory = &body_world(map->body)->memory;
  Proxy *proxy = memory_new(memory, sizeof *proxy);
  if (!proxy) return false;
  proxy->id = cell;
  if (tree_insert(&map->sprawling, memory, proxy, sprawling_box(map, cell, index), 0)) return true;
  memory_free(memory, proxy, sizeof *proxy);
  return false;
}

// NULL when out of memory.
static Proxy *find_sprawling(TileMap *map, uint32_t cell) {
  World *world = body_world(map->body);
  ProxyList *candidates = &world->candidates;
  size_t first = candidates->count;
  Box corner = box_of_point(sprawling_box(map, cell, map->cells[cell]).min);
  Proxy *found = NULL;
  if (tree_collect(&map->sprawling, &world->memory, corner, vec(0, 0), ALL_LAYERS, candidates)) {
    for (size_t i = first; i < candidates->count; i++) {
      if (candidates->items[i]->id == cell) found = candidates->items[i];
    }
  }
  candidates->count = first;
  return found;
}

bool tilemap_open(TileMap *map, Body *body) {
  map->body = body;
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

  for (uint32_t i = 0; any_sprawls && i < (uint32_t)map->columns * (uint32_t)map->rows; i++) {
    if (tilemap_kind(map, map->cells[i])->sprawls && !add_sprawling(map, i, map->cells[i])) return false;
  }
  return true;
}

static void free_sprawling(void *memory, Proxy *proxy) { memory_free(memory, proxy, sizeof *proxy); }

void tilemap_close(TileMap *map, World *world) {
  tree_free(&map->sprawling, &world->memory, free_sprawling, &world->memory);
  map->body = NULL;
}

COLD Box tilemap_extent(const TileMap *map) {
  Box area = {map->sprawl.min, vec_add(map->area.shape.box.max, map->sprawl.max)};
  return box_shift(map->outside ? map->outside->box : area, map->body->position);
}

static void announce_tile(const TileMap *map, int32_t col, int32_t row, int index) {
  const Shape *shape = tilemap_kind(map, index)->shape;
  if (shape)
    world_announce(body_world(map->body), map->body, box_shift(shape->box, tilemap_cell_corner(map, col, row)));
}

bool tilemap_set(TileMap *map, int32_t col, int32_t row, int index) {
  World *world = body_world(map->body);
  uint32_t cell = (uint32_t)row * (uint32_t)map->columns + (uint32_t)col;
  int old = map->cells[cell];
  if (old == index) return true;
  Proxy *stale = NULL;
  if (tilemap_kind(map, old)->sprawls) {
    stale = find_sprawling(map, cell);
    if (!stale) return false;
  }
  if (tilemap_kind(map, index)->sprawls && !add_sprawling(map, cell, index)) return false;
  if (stale) {
    tree_remove(&map->sprawling, &world->memory, stale);
    free_sprawling(&world->memory, stale);
  }
  map->cells[cell] = (uint16_t)index;
  world->version++;
  announce_tile(map, col, row, old);
  announce_tile(map, col, row, index);
  return true;
}
