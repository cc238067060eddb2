// The inside of a scan, shared by its search of the bodies (gather.c) and of a tile map (gather_tiles.c).
#ifndef THUD_WORLD_SEARCH_H
#define THUD_WORLD_SEARCH_H

#include "world/gather.h"
#include "world/tilemap.h"

// A scan on its way. With a list, obstacles are written straight into it and not visited.
typedef struct Search {
  World *world;
  Scan *scan;
  ObstacleList *list;
  Box box;   // the scan's, widened to find what is only flush
  Box swept; // over the whole motion
  bool failed;
} Search;

// False once a visit has ended the scan, or has had enough of this body.
static inline bool search_goes_on(const Search *search, const Body *body) {
  return search->list || (search->scan->reach >= 0 && search->scan->done != body);
}

// Hands an obstacle to the list or to the visit.
HOT void emit_part(Search *search, const Part *part, const Shape *shape, const Surface *surface, Vec position,
                   Target target, int tile) {
  Obstacle visited;
  Obstacle *obstacle = search->list ? list_add(&search->world->memory, search->list) : &visited;
  if (!obstacle) {
    search->failed = true;
    return;
  }
  obstacle->part = part;
  obstacle->shape = shape;
  obstacle->surface = surface;
  obstacle->position = position;
  obstacle->target.body = target.body;
  obstacle->target.col = target.col;
  obstacle->target.row = target.row;
  obstacle->tile = (uint16_t)tile;
  if (!search->list) search->scan->visit(search->scan, obstacle);
}

// For a shape of several parts.
PRIVATE void emit_parts(Search *search, const Shape *shape, const Surface *surface, Vec position, Target target,
                        int tile);

HOT void emit_shape(Search *search, const Shape *shape, const Surface *surface, Vec position, Target target, int tile) {
  if (!(search->scan->selection->layers & layer_bit(surface->layer))) return;
  if (shape->count == 1) {
    emit_part(search, shape->parts, shape, surface, position, target, tile);
  } else {
    emit_parts(search, shape, surface, position, target, tile);
  }
}

// Pushes candidates on the world's stack, from which the caller pops them.
HOT void collect_candidates(Search *search, const Tree *tree, Box box, uint64_t groups) {
  World *world = search->world;
  if (!tree_collect(tree, &world->memory, box, search->scan->motion, groups, &world->candidates)) search->failed = true;
}

PRIVATE void search_tilemap(Search *search, TileMap *map);

#endif
