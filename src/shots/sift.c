// Lays the obstacle grid where the shots are, and looks up the way of each shot in it.
#include "shots/sift.h"

#include "base/sort.h"

enum {
  LEAST_FOR_GRID = 128, // with fewer shots, each is looked up in the world
  SAMPLES = 64,         // shots that decide where the grid lies
  STRAYS = 2,           // of those at each end that the grid leaves out, so that a few far shots do not stretch it
};

static inline bool number_before(const double *a, const double *b) { return *a < *b; }

DEFINE_SORT(sort_numbers, double, number_before)

COLD void lay_grid_over_shots(Shots *shots, const Selection *selection, Vec gain, double dt) {
  size_t count = shots->list.count;
  shots->grid.is_laid = false;
  if (count < LEAST_FOR_GRID || shots->takes_general_way) return;
  double xs[SAMPLES];
  double ys[SAMPLES];
  double steps[SAMPLES];
  for (size_t i = 0; i < SAMPLES; i++) {
    // Games fire in patterns, so an even spacing could fall on one gun or one direction every time.
    const Shot *shot = &shots->list.items[(size_t)((uint64_t)(uint32_t)((i + 1) * 0x9E3779B9U) * count >> 32)];
    Vec motion = vec_scale(vec_add(shot->velocity, gain), dt);
    xs[i] = shot->position.x;
    ys[i] = shot->position.y;
    steps[i] = lesser(greater(fabs(motion.x), fabs(motion.y)), MAX_COORDINATE);
  }
  sort_numbers(xs, SAMPLES);
  sort_numbers(ys, SAMPLES);
  sort_numbers(steps, SAMPLES);
  const int last = SAMPLES - 1 - STRAYS;
  double way = steps[last] + 2 * shots_radius(shots);
  Vec margin = vec((xs[last] - xs[STRAYS]) / 8 + way, (ys[last] - ys[STRAYS]) / 8 + way);
  Box region = {vec_sub(vec(xs[STRAYS], ys[STRAYS]), margin), vec_add(vec(xs[last], ys[last]), margin)};
  obstacle_grid_lay(&shots->grid, shots->world, selection, &(GridRequest){region, way, count});
}

// For each of some shots, the cell at the top left of its way, and the bits of the block there that count for it. A way
// that does not fit in one block is given cell 0, which is in the ring.
typedef struct Ways {
  uint32_t cells[SIFTED_AT_ONCE];
  uint32_t places[SIFTED_AT_ONCE]; // the cell's column in the lower half, and its row in the upper
  uint32_t covered[SIFTED_AT_ONCE];
} Ways;

enum { ALWAYS_COVERED = BLOCK_UNKNOWN | BLOCK_TOP_LEFT };

// How far from its centre a shot looks.
static inline double shot_reach(const Shots *shots) {
  return shots->buried_shape.part.radius + FLUSH_MARGIN + GRID_INSET;
}

static void find_way(const Shots *shots, const Shot *shot, Vec motion, Ways *ways, size_t index) {
  const ObstacleGrid *grid = &shots->grid;
  Box way = box_grow(box_sweep(box_of_point(shot->position), motion), shot_reach(shots));
  GridCells range = obstacle_grid_cells(grid, way);
  uint32_t across = (uint32_t)(range.last_col - range.first_col);
  uint32_t down = (uint32_t)(range.last_row - range.first_row);
  ways->cells[index] = (across | down) > 1 ? 0 : (uint32_t)(range.first_row * grid->columns + range.first_col);
  ways->places[index] = (uint32_t)(range.first_col | range.first_row << 16);
  ways->covered[index] = ALWAYS_COVERED | (across & 1) * BLOCK_TOP_RIGHT | (down & 1) * BLOCK_BOTTOM_LEFT |
                         (across & down & 1) * BLOCK_BOTTOM_RIGHT;
}

#ifdef __SSE2__
// The processor takes more whole numbers at once, so here a way is measured in slices, of which a cell has 4,096. Its
// start and its length are each rounded, and so it is widened by a few. A number that is too large becomes the least
// there is, which leaves one end of the way outside the grid.
enum { SLICE_BITS = 12, ROUNDING_SLICES = 3 };

HOT __m128i whole_pairs(__m128d a, __m128d b) { return _mm_unpacklo_epi64(_mm_cvttpd_epi32(a), _mm_cvttpd_epi32(b)); }

// The copies are for the compiler to keep in registers.
typedef struct Sieve {
  __m128d origin, gain, per_unit, per_speed;
  __m128i reach;
} Sieve;

// The column and row of the first cell on the ways of two shots, and of the last.
HOT void find_two_spans(const Sieve *sieve, const Shot two[], __m128i *first, __m128i *last) {
  __m128i start = whole_pairs((vec_load(two[0].position) - sieve->origin) * sieve->per_unit,
                              (vec_load(two[1].position) - sieve->origin) * sieve->per_unit);
  __m128i motion = whole_pairs((vec_load(two[0].velocity) + sieve->gain) * sieve->per_speed,
                               (vec_load(two[1].velocity) + sieve->gain) * sieve->per_speed);
  __m128i goes_back = _mm_srai_epi32(motion, 31);
  __m128i least = _mm_add_epi32(start, _mm_and_si128(goes_back, motion));
  __m128i most = _mm_add_epi32(start, _mm_andnot_si128(goes_back, motion));
  *first = _mm_srai_epi32(_mm_sub_epi32(least, sieve->reach), SLICE_BITS);
  *last = _mm_srai_epi32(_mm_add_epi32(most, sieve->reach), SLICE_BITS);
}

// As find_way, for four shots at a time. Returns how many it has done.
static size_t find_ways_by_four(const Shots *shots, Vec gain, double dt, const Shot *shot, size_t count, Ways *ways) {
  const ObstacleGrid *grid = &shots->grid;
  __m128d per_unit = vec_load(vec_scale(grid->per_unit, 1 << SLICE_BITS));
  __m128d reach = per_unit * shot_reach(shots) + ROUNDING_SLICES;
  const Sieve sieve = {vec_load(grid->origin), vec_load(gain), per_unit, per_unit * dt, whole_pairs(reach, reach)};
  // From here on a shot has 32 bits: a column in the lower half, and a row in the upper.
  const __m128i zero = _mm_setzero_si128();
  const __m128i last_cell = _mm_set1_epi32((grid->columns - 1) | (grid->rows - 1) << 16);
  const __m128i strides = _mm_set1_epi32(1 | grid->columns << 16);
  size_t done = 0;
  for (; done + 4 <= count; done += 4, shot += 4) {
    prefetch_later_shot(shot);
    prefetch_later_shot(shot + 1);
    prefetch_later_shot(shot + 2);
    prefetch_later_shot(shot + 3);
    __m128i firsts[2];
    __m128i lasts[2];
    find_two_spans(&sieve, shot, &firsts[0], &lasts[0]);
    find_two_spans(&sieve, shot + 2, &firsts[1], &lasts[1]);
    __m128i first = _mm_min_epi16(_mm_max_epi16(_mm_packs_epi32(firsts[0], firsts[1]), zero), last_cell);
    __m128i more = _mm_sub_epi16(_mm_packs_epi32(lasts[0], lasts[1]), first);
    __m128i fits = _mm_cmpeq_epi32(_mm_andnot_si128(_mm_set1_epi16(1), more), zero);
    // The bit of a cell to the right is one place up, and those of the row below are two.
    __m128i top = _mm_or_si128(_mm_slli_epi16(more, 1), _mm_set1_epi32(ALWAYS_COVERED));
    __m128i bottom = _mm_and_si128(_mm_slli_epi32(top, 2), _mm_srai_epi32(_mm_slli_epi32(more, 15), 31));
    _mm_storeu_si128((void *)&ways->cells[done], _mm_and_si128(_mm_madd_epi16(first, strides), fits));
    _mm_storeu_si128((void *)&ways->places[done], first);
    _mm_storeu_si128((void *)&ways->covered[done], _mm_or_si128(top, bottom));
  }
  return done;
}
#endif

static inline Glance glance_at_way(const uint8_t *blocks, const Ways *ways, size_t index) {
  uint32_t place = ways->places[index];
  return (Glance){(uint16_t)place, (uint16_t)(place >> 16), blocks[ways->cells[index]] & ways->covered[index]};
}

// Asks for the memory of the first thing that a glance has found. That of many shots then arrives at once, and not each
// in its turn. GCC drops a call that only prefetches, unless it is inlined.
HOT void prefetch_suspected(const ObstacleGrid *grid, Glance glance) {
  unsigned corner = lowest_bit(glance.found);
  int32_t col = glance.col + (int32_t)(corner & 1);
  int32_t row = glance.row + (int32_t)(corner >> 1 & 1);
  if (grid->map) {
    ptrdiff_t tile = (ptrdiff_t)(row + grid->map_row) * grid->map->columns + col + grid->map_col;
    prefetch_item(grid->map->cells, tile, sizeof *grid->map->cells);
    return;
  }
  uint32_t link = *obstacle_grid_chain(grid, (size_t)row * (size_t)grid->columns + (size_t)col);
  if (link == 0) return;
  const Obstacle *obstacle = &grid->obstacles.items[grid->links.items[link - 1].obstacle];
  PREFETCH(&obstacle->part);
  PREFETCH(&obstacle->tile);
}

COLD size_t sift_shots(const Shots *shots, Vec gain, double dt, uint32_t first, Suspect suspects[SIFTED_AT_ONCE]) {
  const Shot *items = shots->list.items + first;
  size_t total = shots->list.count - first < SIFTED_AT_ONCE ? shots->list.count - first : SIFTED_AT_ONCE;
  if (!shots->grid.is_laid) {
    for (uint32_t i = 0; i < total; i++) suspects[i] = (Suspect){first + i, {0, 0, BLOCK_UNKNOWN}};
    return total;
  }
  Ways ways;
  size_t done = 0;
#ifdef __SSE2__
  done = find_ways_by_four(shots, gain, dt, items, total, &ways);
#endif
  for (; done < total; done++)
    find_way(shots, &items[done], vec_scale(vec_add(items[done].velocity, gain), dt), &ways, done);

  // Which are suspects cannot be predicted, so each shot first gives a bit, with no branch.
  const uint8_t *blocks = shots->grid.blocks.items;
  size_t count = 0;
  for (uint32_t start = 0; start < total; start += 32) {
    uint32_t bits = 0;
    for (size_t i = total - start < 32 ? total : start + 32; i-- > start;)
      bits = 2 * bits + (glance_at_way(blocks, &ways, i).found != 0);
    for (; bits != 0; bits &= bits - 1) {
      uint32_t i = start + lowest_bit(bits);
      suspects[count] = (Suspect){first + i, glance_at_way(blocks, &ways, i)};
      prefetch_suspected(&shots->grid, suspects[count++].glance);
    }
  }
  return count;
}
