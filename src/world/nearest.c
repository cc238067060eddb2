// Finds the nearest body by a search of the tree outward from the point, and the nearest tile by scans of growing
// boxes.
#include "world/nearest.h"

#include "geometry/pair.h"
#include "world/tilemap.h"

typedef struct NearestSearch {
  TreeNearest tree;
  Scan scan;
  World *world;
  const Selection *selection;
  Nearest *best; // its distance starts as the range
  bool failed;
} NearestSearch;

// The way from a point to the nearest of a shape, both relative to the shape's position, and its length. The length is
// at least `limit` if there is nothing nearer.
static inline double measure_to_shape(const Shape *shape, Vec from, double limit, Vec *way) {
  if (shape->is_rect) {
    *way = vec_sub(box_clamp(shape->box, from), from);
    return vec_length(*way);
  }
  Separation separation = shape->count == 1
                              ? parts_separation(shape->parts, point_part(), vec_negate(from))
                              : shape_closest_part(shape, point_part(), vec_negate(from), limit).separation;
  double distance = greater(separation.distance, 0);
  *way = vec_scale(separation.normal, distance);
  return distance;
}

static inline void consider_shape(NearestSearch *search, const Shape *shape, Vec position, Target target) {
  Nearest *best = search->best;
  Vec point = search->tree.point;
  Vec way;
  double distance = measure_to_shape(shape, vec_sub(point, position), best->distance + FLUSH, &way);
  if (distance > best->distance) return;
  if (distance == best->distance && best->target.body && !target_before(target, best->target)) return;
  best->target = target;
  best->distance = distance;
  best->point = shape->is_rect ? box_clamp(box_shift(shape->box, position), point) : vec_add(point, way);
}

static double visit_nearest_body(TreeNearest *tree, Proxy *proxy) {
  NearestSearch *search = CONTAINER(NearestSearch, tree, tree);
  Body *body = body_of_proxy(proxy);
  if (selection_holds(search->selection, body))
    consider_shape(search, body->shape, body->position, (Target){body, 0, 0});
  return search->best->distance;
}

static void visit_nearest_tile(Scan *scan, const Obstacle *obstacle) {
  consider_shape(CONTAINER(NearestSearch, scan, scan), obstacle->shape, obstacle->position, obstacle->target);
}

// A box that holds all of a map that is within `reach` of a point. `gap` is the way from the point to the map: the
// farther off that is on one axis, the less of the reach is left for the other.
static Box box_within_reach(Vec point, Vec gap, double reach) {
  Vec half = vec(sqrt(greater(reach * reach - gap.y * gap.y, 0)), sqrt(greater(reach * reach - gap.x * gap.x, 0)));
  return (Box){vec_sub(point, half), vec_add(point, half)};
}

// Scans boxes round the point, each reaching twice as far into the map, until one holds the best find or the whole map.
static double visit_nearest_map(TreeNearest *tree, Proxy *proxy) {
  NearestSearch *search = CONTAINER(NearestSearch, tree, tree);
  const Body *body = body_of_proxy(proxy);
  const TileMap *map = tilemap_of(body);
  if (!selection_holds(search->selection, body) || !(map->layers & search->selection->layers))
    return search->best->distance;
  Selection tiles = *search->selection;
  tiles.tiles_only = true;
  Box cells = body_box(body);
  Box tiles_reach = {vec_add(cells.min, map->sprawl.min), vec_add(cells.max, map->sprawl.max)};
  Vec gap = vec_sub(box_clamp(body_extent(body), tree->point), tree->point);
  double to_map = vec_length(gap);
  double depth = lesser(map->tile.x, map->tile.y);
  while (!search->failed) {
    Box box = box_within_reach(tree->point, gap, lesser(to_map + depth, search->best->distance) + PAST_FLUSH);
    search->scan = scan_of(&tiles, box, vec(0, 0), visit_nearest_tile);
    search->failed = !world_scan(search->world, &search->scan);
    if (search->best->distance <= to_map + depth || box_holds(box, tiles_reach)) break;
    depth *= 2;
  }
  search->scan.selection = NULL;
  return search->best->distance;
}

bool world_find_nearest(World *world, const Selection *selection, Vec point, double range, Nearest *nearest) {
  nearest->target.body = NULL;
  nearest->distance = range;
  NearestSearch search;
  search.tree = (TreeNearest){point, selection->layers, visit_nearest_body};
  search.world = world;
  search.selection = selection;
  search.best = nearest;
  search.failed = false;
  if (world->bodies.groups & selection->layers) tree_search_nearest(world_body_tree(world), &search.tree, range);
  if (world->maps.groups != 0) {
    // A map's tiles may be on any layers.
    search.tree = (TreeNearest){point, ALL_LAYERS, visit_nearest_map};
    tree_search_nearest(&world->maps, &search.tree, nearest->distance);
  }
  return !search.failed;
}
