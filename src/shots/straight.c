// The fast path of a shot. It sweeps the few obstacles near the way with the same arithmetic as the mover, and decides
// only where the mover's rules for joints, ties, one-way faces and starting inside would have nothing to say.
#include "shots/flight.h"

#include "geometry/separation.h"
#include "motion/mover.h"

enum { MAX_NEAR = 12, MAX_NEAR_CELLS = 64 };

// Two things that are met farther apart than this are certainly not met at one instant.
#define CLEARLY_APART (4 * PAST_FLUSH)

// The obstacles whose boxes touch that of the whole way. Once there are too many, `count` is past MAX_NEAR.
typedef struct Near {
  Box way;
  int count;
  const Obstacle *obstacles[MAX_NEAR + 1];
  Obstacle copies[MAX_NEAR + 1]; // of those that are not in the grid's list
} Near;

static inline bool near_touches(const Near *near, const Obstacle *obstacle) {
  return box_meets(near->way, box_shift(obstacle->part->box, obstacle->position));
}

// False when the chain is too crowded.
static bool add_chain_to_near(Near *near, const ObstacleGrid *grid, size_t cell) {
  uint32_t next = *obstacle_grid_chain(grid, cell);
  for (int links = 0; next != 0 && near->count <= MAX_NEAR; links++) {
    if (links == CROWDED_CHAIN) return false;
    const GridLink *link = &grid->links.items[next - 1];
    const Obstacle *obstacle = &grid->obstacles.items[link->obstacle];
    bool is_new = near_touches(near, obstacle);
    for (int i = 0; i < near->count; i++) is_new &= near->obstacles[i] != obstacle;
    near->obstacles[near->count] = obstacle;
    near->count += is_new;
    next = link->next;
  }
  return true;
}

// False when the tile has too many parts.
HOT bool add_tile_to_near(Near *near, const TileMap *map, const Selection *selection, int32_t col, int32_t row) {
  if ((uint32_t)col >= (uint32_t)map->columns || (uint32_t)row >= (uint32_t)map->rows) return true;
  uint16_t index = map->cells[(size_t)row * (size_t)map->columns + (size_t)col];
  const TileKind *kind = tilemap_kind(map, index);
  if (!kind->shape || !(selection->layers & layer_bit(kind->surface.layer))) return true;
  if (near->count + kind->shape->count > MAX_NEAR) return false;
  Vec corner = tilemap_cell_corner(map, col, row);
  for (int i = 0; i < kind->shape->count; i++) {
    Obstacle *copy = &near->copies[near->count];
    *copy =
        (Obstacle){&kind->shape->parts[i], kind->shape, &kind->surface, corner, {map->body, col + 1, row + 1}, index};
    near->obstacles[near->count] = copy;
    near->count += near_touches(near, copy);
  }
  return true;
}

HOT bool add_cell_to_near(Near *near, const ObstacleGrid *grid, const Selection *selection, int32_t col, int32_t row) {
  size_t cell = (size_t)row * (size_t)grid->columns + (size_t)col;
  if ((grid->blocks.items[cell] & BLOCK_CHAINED) && !add_chain_to_near(near, grid, cell)) return false;
  return !grid->map || add_tile_to_near(near, grid->map, selection, col + grid->map_col, row + grid->map_row);
}

// For a way that one look does not take in.
static COLD bool find_near_in_cells(Near *near, const ObstacleGrid *grid, const Selection *selection) {
  Box box = box_grow(near->way, GRID_INSET);
  if (!grid->is_laid || !box_holds(grid->region, box)) return false;
  GridCells range = obstacle_grid_cells(grid, box);
  if ((range.last_col - range.first_col + 1) * (range.last_row - range.first_row + 1) > MAX_NEAR_CELLS) return false;
  for (int32_t row = range.first_row; row <= range.last_row; row++) {
    const uint8_t *blocks = grid->blocks.items + (size_t)row * (size_t)grid->columns;
    for (int32_t col = range.first_col; col <= range.last_col; col++) {
      if ((blocks[col] & BLOCK_TOP_LEFT) && !add_cell_to_near(near, grid, selection, col, row)) return false;
    }
  }
  return true;
}

// False when the grid does not cover the way, or is of no help there.
HOT bool find_near_in_grid(Near *near, const ObstacleGrid *grid, const Selection *selection, Glance glance) {
  if (glance.found & BLOCK_UNKNOWN) return find_near_in_cells(near, grid, selection);
  for (; glance.found != 0; glance.found &= glance.found - 1) {
    int32_t corner = (int32_t)lowest_bit(glance.found);
    if (!add_cell_to_near(near, grid, selection, glance.col + (corner & 1), glance.row + (corner >> 1))) return false;
  }
  return true;
}

typedef struct NearScan {
  Scan scan;
  Near *near;
} NearScan;

static void visit_for_near(Scan *scan, const Obstacle *obstacle) {
  Near *near = CONTAINER(NearScan, scan, scan)->near;
  if (near->count > MAX_NEAR || !near_touches(near, obstacle)) return;
  near->copies[near->count] = *obstacle;
  near->obstacles[near->count] = &near->copies[near->count];
  if (++near->count > MAX_NEAR) scan->reach = -1;
}

// Whether a point may be pinched between two of the obstacles that it misses, as in a seam.
static bool may_be_pinched(const Near *near, unsigned missed, Vec position, Vec motion) {
  if (vec_length(motion) <= CLEARLY_APART) return true;
  Ray ray = ray_from(position, motion);
  for (int i = 0; i < near->count; i++) {
    const Obstacle *obstacle = near->obstacles[i];
    if ((missed >> i & 1) && ray_cross_part(&ray, obstacle->part, obstacle->position).passage != PASSAGE_CLEAR)
      return true;
  }
  return false;
}

// At a rounded corner, the mover asks whatever else is flush there whether it hides that corner.
static bool has_flush_neighbour(const Near *near, const Part *own, Vec position, const Obstacle *met) {
  for (int i = 0; i < near->count; i++) {
    const Obstacle *other = near->obstacles[i];
    if (other != met && parts_separation(own, other->part, vec_sub(position, other->position)).distance <= PAST_FLUSH)
      return true;
  }
  return false;
}

static inline bool stops_from_all_sides(const Shots *shots, const Obstacle *obstacle) {
  return !obstacle_is_one_way(obstacle) && options_shot_response(shots->options, obstacle->surface) == RESPONSE_STOP;
}

static inline void begin_stop(ShotHit *hit, const Obstacle *obstacle, Vec position, Vec normal) {
  hit->target = obstacle->target;
  hit->position = position;
  hit->normal = normal;
  hit->tile = obstacle->tile;
  hit->response = RESPONSE_STOP;
}

// For a shot that is inside the only obstacle near it, as when that has moved onto it.
static Straight start_within(const Shots *shots, const Obstacle *obstacle, Vec position, ShotHit *hit) {
  if (!stops_from_all_sides(shots, obstacle)) return STRAIGHT_UNDECIDED;
  Separation way_out =
      parts_separation(&shots->buried_shape.part, obstacle->part, vec_sub(position, obstacle->position));
  if (way_out.distance > -CLEARLY_APART) return STRAIGHT_UNDECIDED;
  begin_stop(hit, obstacle, position, way_out.normal);
  hit->t = 0;
  hit->overlap = shot_depth(shots, -way_out.distance);
  hit->is_inside = true;
  return STRAIGHT_STOPPED;
}

// A sweep of a circle or a point against an upright rect, for when it enters a face well away from the corners. It has
// the arithmetic of parts_sweep for that case. False in any other. Which face that is cannot be predicted, so both axes
// are tried at once, and no more than one can pass.
HOT bool enters_face_of_rect(Box rect, double radius, Vec offset, Vec motion, Impact *impact) {
  const Vec margin = {CLEARLY_APART, CLEARLY_APART};
  Vec signs = vec_signs(motion);
  Vec speed = vec_times(motion, signs);
  Vec to_min = vec_times(vec_sub(rect.min, offset), signs);
  Vec to_max = vec_times(vec_sub(rect.max, offset), signs);
  // How far the centre has to go to the faces that are turned to it, and to the opposite ones.
  Vec front = vec_lesser(to_min, to_max);
  Vec back = vec_greater(to_min, to_max);
  Vec gap = vec_sub(front, vec(radius, radius));
  Vec across = vec_swap(speed);
  // Multiplying, not dividing, keeps a speed of 0 harmless.
  unsigned gets_deep = axes_below(margin, vec_lesser(gap, vec_sub(speed, gap)));
  unsigned is_past_front = axes_below(vec_times(vec_swap(vec_add(front, margin)), speed), vec_times(across, gap));
  unsigned is_short_of_back =
      axes_below(vec_times(across, vec_add(gap, margin)), vec_times(vec_swap(vec_sub(back, margin)), speed));
  unsigned axes = gets_deep & is_past_front & is_short_of_back;
  if (axes == 0) return false;
  static const Vec units[2] = {{1, 0}, {0, 1}};
  Vec unit = units[axes >> 1];
  impact->t = vec_dot(gap, unit) / vec_dot(speed, unit);
  impact->normal = vec_times(unit, vec_negate(signs));
  impact->kind = IMPACT_FACE;
  return true;
}

static COLD bool sweep_any_part(const Part *own, const Part *other, Vec offset, Vec motion, Impact *impact) {
  return own->radius == 0 ? point_sweep(own, other, offset, motion, impact)
                          : parts_sweep(own, other, offset, motion, impact);
}

// Whether the line of the motion passes a box at more than that distance.
static inline bool passes_box(Box box, double distance, Vec offset, Vec motion) {
  Vec half = vec_scale(box_size(box_grow(box, distance)), 0.5);
  return fabs(vec_cross(motion, vec_sub(box_center(box), offset))) > half.x * fabs(motion.y) + half.y * fabs(motion.x);
}

// Whether it is inside something simple that it has listed before, so that there is nothing new to list.
static bool goes_on_piercing(const Shots *shots, const Shot *shot, const Obstacle *obstacle) {
  return obstacle->shape->count == 1 && !obstacle_is_one_way(obstacle) &&
         shot_was_piercing(shots, shot, obstacle->target) &&
         options_shot_response(shots->options, obstacle->surface) == RESPONSE_CROSS;
}

// `pierced` has a bit for each of the near obstacles that it goes on piercing.
static Straight keep_piercing(Shots *shots, const Near *near, unsigned pierced, Vec end) {
  if (!list_reserve(&shots->world->memory, &shots->next_pierced, MAX_NEAR)) return STRAIGHT_UNDECIDED;
  for (; pierced != 0; pierced &= pierced - 1) {
    const Obstacle *obstacle = near->obstacles[lowest_bit(pierced)];
    shot_note_piercing(shots, obstacle->target, obstacle->shape, vec_sub(end, obstacle->position));
  }
  return STRAIGHT_PIERCING;
}

HOT Straight sweep_near(Shots *shots, const Shot *shot, const Near *near, Vec motion, ShotHit *hit) {
  Vec position = shot->position;
  const Part *own = &shots->shape.part;
  bool is_point = own->radius == 0;
  const Obstacle *met = NULL;
  Impact first = {.t = INFINITY};
  double second = INFINITY;
  unsigned missed = 0;
  unsigned pierced = 0;
  for (int i = 0; i < near->count; i++) {
    const Obstacle *obstacle = near->obstacles[i];
    Vec offset = vec_sub(position, obstacle->position);
    const Part *part = obstacle->part;
    Impact impact = {0};
    if (!(part->is_rect && enters_face_of_rect(part->box, own->radius, offset, motion, &impact))) {
      if (passes_box(part->box, own->radius + CLEARLY_APART, offset, motion)) continue;
      Impact swept = {0};
      bool meets = sweep_any_part(own, part, offset, motion, &swept);
      missed |= (unsigned)!meets << i;
      if (!meets) continue;
      impact = swept;
    }
    if (impact.kind == IMPACT_INSIDE && goes_on_piercing(shots, shot, obstacle)) {
      pierced |= 1U << i;
      continue;
    }
    if (impact.kind == IMPACT_INSIDE)
      return near->count == 1 ? start_within(shots, obstacle, position, hit) : STRAIGHT_UNDECIDED;
    second = lesser(second, greater(first.t, impact.t));
    if (impact.t >= first.t) continue;
    first = impact;
    met = obstacle;
  }
  if (is_point && (missed & (missed - 1)) != 0 && may_be_pinched(near, missed, position, motion))
    return STRAIGHT_UNDECIDED;
  if (!met) return pierced != 0 ? keep_piercing(shots, near, pierced, vec_add(position, motion)) : STRAIGHT_CLEAR;

  double apart = lesser(first.t, second - first.t);
  if (apart * apart * vec_dot(motion, motion) <= CLEARLY_APART * CLEARLY_APART || first.kind == IMPACT_CORNER ||
      !stops_from_all_sides(shots, met))
    return STRAIGHT_UNDECIDED;
  Vec end = snap_flush(own, met, first.normal, vec_along(position, motion, first.t));
  if (first.kind == IMPACT_CURVE && has_flush_neighbour(near, own, end, met)) return STRAIGHT_UNDECIDED;
  begin_stop(hit, met, end, first.normal);
  hit->t = first.t;
  hit->overlap = greater(-vec_dot(vec_sub(vec_add(position, motion), end), first.normal), 0);
  hit->is_inside = false;
  return STRAIGHT_STOPPED;
}

HOT_DEFINITION Straight shot_fly_straight(Shots *shots, const Selection *selection, Glance glance, const Shot *shot,
                                          Vec motion, ShotHit *hit) {
  Box box = box_shift(shots->buried_shape.part.box, shot->position);
  Near near;
  near.way = box_grow(box_sweep(box, motion), FLUSH_MARGIN);
  near.count = 0;
  if (!find_near_in_grid(&near, &shots->grid, selection, glance)) {
    NearScan search = {scan_of(selection, box, motion, visit_for_near), &near};
    near.count = 0;
    if (!world_scan(shots->world, &search.scan)) return STRAIGHT_UNDECIDED;
  }
  return near.count > MAX_NEAR ? STRAIGHT_UNDECIDED : sweep_near(shots, shot, &near, motion, hit);
}
