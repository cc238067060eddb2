// Moves a whole group of shots. The first pass finds out what becomes of those that are near something, and is all that
// can fail. The second moves them all, and closes up the list over those that end.
#include "base/sort.h"
#include "shots/flight.h"

enum {
  LEAST_FOR_GRID = 128, // with fewer shots, each is looked up in the world
  SAMPLES = 64,         // shots that decide where the grid lies
  STRAYS = 2,           // of those at each end that the grid leaves out, so that a few far shots do not stretch it
  SIFTED_AT_ONCE = 512, // few enough to be in the fastest cache still when they are swept
};

// A longer motion takes any shot out of range, so the flight is cut short there to keep the sweep precise.
#define LONGEST_FLIGHT (4 * MAX_COORDINATE)

typedef struct Update {
  Shots *shots;
  Selection selection;
  double dt;
  Vec gain; // of velocity
} Update;

// A shot that may meet something.
typedef struct Suspect {
  uint32_t shot;
  Glance glance;
} Suspect;

static inline bool number_before(const double *a, const double *b) { return *a < *b; }

DEFINE_SORT(sort_numbers, double, number_before)

static COLD void lay_grid_over_shots(const Update *update) {
  Shots *shots = update->shots;
  size_t count = shots->list.count;
  shots->grid.is_laid = false;
  if (count < LEAST_FOR_GRID || shots->takes_general_way) return;
  double xs[SAMPLES];
  double ys[SAMPLES];
  double steps[SAMPLES];
  for (size_t i = 0; i < SAMPLES; i++) {
    // Games fire in patterns, so an even spacing could fall on one gun or one direction every time.
    const Shot *shot = &shots->list.items[(size_t)((uint64_t)(uint32_t)((i + 1) * 0x9E3779B9U) * count >> 32)];
    Vec motion = vec_scale(vec_add(shot->velocity, update->gain), update->dt);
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
  obstacle_grid_lay(&shots->grid, shots->world, &update->selection, &(GridRequest){region, way, count});
}

// The processor's own prefetching stops at each page of memory, which holds fewer than a hundred shots. The address may
// lie past the list, so it is worked out as a number.
static inline void prefetch_later_shot(const Shot *shot) {
  PREFETCH((const void *)((uintptr_t)shot + 64 * sizeof *shot)); // NOLINT(performance-no-int-to-ptr)
}

// The column in the lower half, and the row in the upper. A place that is out of range gives any cell.
static inline uint64_t packed_cell(Vec place) {
#if defined(__SSE2__) && defined(__x86_64__)
  return (uint64_t)_mm_cvtsi128_si64(_mm_cvttpd_epi32(vec_load(place)));
#else
  place = vec_lesser(vec_greater(place, vec(0, 0)), vec(INT32_MAX, INT32_MAX));
  return (uint64_t)(int32_t)place.x | (uint64_t)(int32_t)place.y << 32;
#endif
}

// What it takes to find the cells on a shot's way. They are copies, which the compiler can keep in registers.
typedef struct Sieve {
  Vec gain;
  double dt;
  Vec least_origin, most_origin; // the grid's, shifted so that the way is widened by a shot's size
  Vec per_unit, last_cell;
  const uint8_t *blocks;
  uint32_t columns;
} Sieve;

static Sieve sieve_of(const Update *update) {
  const ObstacleGrid *grid = &update->shots->grid;
  double reach = update->shots->buried_shape.part.radius + FLUSH_MARGIN + GRID_INSET;
  return (Sieve){update->gain,
                 update->dt,
                 vec_add(grid->origin, vec(reach, reach)),
                 vec_sub(grid->origin, vec(reach, reach)),
                 grid->per_unit,
                 vec(grid->columns - 1, grid->rows - 1),
                 grid->blocks.items,
                 (uint32_t)grid->columns};
}

// Looks at the block at the first cell of a shot's way. `beyond` is not 0 if the way leaves that block.
HOT Glance glance_at_way(const Sieve *sieve, const Shot *shot, uint64_t *beyond) {
  static const uint8_t covered[4] = {BLOCK_UNKNOWN | BLOCK_TOP_LEFT, BLOCK_UNKNOWN | BLOCK_TOP_LEFT | BLOCK_TOP_RIGHT,
                                     BLOCK_UNKNOWN | BLOCK_TOP_LEFT | BLOCK_BOTTOM_LEFT, 0xFF};
  Vec from = shot->position;
  Vec to = vec_along(from, vec_add(shot->velocity, sieve->gain), sieve->dt);
  Vec least = vec_times(vec_sub(vec_lesser(from, to), sieve->least_origin), sieve->per_unit);
  Vec most = vec_times(vec_sub(vec_greater(from, to), sieve->most_origin), sieve->per_unit);
  uint64_t first = packed_cell(vec_lesser(vec_greater(least, vec(0, 0)), sieve->last_cell));
  uint32_t cell = (uint32_t)(first >> 32) * sieve->columns + (uint32_t)first;
  // How many more columns and rows it covers. With one of each at most, they pick the cells of the block that count.
  uint64_t more = packed_cell(most) - first;
  *beyond = more & ~(uint64_t)0x100000001;
  return (Glance){cell, sieve->blocks[cell] & covered[(more | more >> 31) & 3]};
}

// Lists the shots, from `first` up to `end`, that may meet something, and returns how many those are.
static COLD size_t sift_shots(const Update *update, uint32_t first, uint32_t end, Suspect suspects[]) {
  const ObstacleGrid *grid = &update->shots->grid;
  const Shot *shots = update->shots->list.items;
  size_t count = 0;
  if (!grid->is_laid) {
    for (uint32_t i = first; i < end; i++) suspects[count++] = (Suspect){i, {0, BLOCK_UNKNOWN}};
    return count;
  }
  const Sieve sieve = sieve_of(update);
  uint64_t beyond = 0;
  // Which they are cannot be predicted, so every shot is written down, and only a suspect is counted.
  const Shot *shot = shots + first;
  for (uint32_t i = first; i < end; i++, shot++) {
    prefetch_later_shot(shot);
    suspects[count].shot = i;
    uint64_t found = glance_at_way(&sieve, shot, &beyond).found;
    count += (found | beyond) != 0;
  }
  // The grid is too large for the fastest caches, and each of its loads leads to the next. Here those of many shots
  // overlap.
  for (Suspect *suspect = suspects; suspect < suspects + count; suspect++) {
    suspect->glance = glance_at_way(&sieve, &shots[suspect->shot], &beyond);
    if (beyond != 0) suspect->glance.found = BLOCK_UNKNOWN;
    uint32_t link = *obstacle_grid_chain(grid, obstacle_grid_found_cell(grid, suspect->glance));
    if (link == 0) continue;
    const Obstacle *obstacle = &grid->obstacles.items[grid->links.items[link - 1].obstacle];
    PREFETCH(&obstacle->part);
    PREFETCH(&obstacle->tile);
  }
  return count;
}

static inline bool is_expired(double life) {
  // Taking many frames from a life leaves a little rounding, which must not give it one frame more.
  return life <= TINY;
}

// Notes what a shot becomes after its flight. What it is now piercing starts at `first_pierced` in `next_pierced`.
static COLD Status note_outcome(const Update *update, uint32_t index, const Flight *flight, size_t first_pierced) {
  Shots *shots = update->shots;
  Outcome *outcome = &shots->outcomes.items[shots->outcomes.count++];
  *outcome = (Outcome){index, 0};
  double life = flight->shot->life - update->dt;
  if (flight->has_ended || is_expired(life) || !vec_in_range(flight->position)) {
    shots->next_pierced.count = first_pierced;
    return STATUS_OK;
  }
  Shot *changed = list_add(&shots->world->memory, &shots->changed);
  if (!changed) return STATUS_NO_MEMORY;
  bool pierces = shots->next_pierced.count > first_pierced;
  if (pierces) shots->next_pierced.items[shots->next_pierced.count - 1].is_last = true;
  *changed =
      (Shot){flight->position, flight->velocity, life, flight->shot->data, pierces ? (uint32_t)first_pierced + 1 : 0};
  outcome->changed = (uint32_t)shots->changed.count;
  return STATUS_OK;
}

static inline Status fly_shot(const Update *update, const Suspect *suspect) {
  uint32_t index = suspect->shot;
  Shots *shots = update->shots;
  Allocator *memory = &shots->world->memory;
  if (!list_reserve(memory, &shots->outcomes, 1) || !list_reserve_tightly(memory, &shots->next_hits, 1))
    return STATUS_NO_MEMORY;
  const Shot *shot = &shots->list.items[index];
  Vec velocity = vec_add(shot->velocity, update->gain);
  double time = lesser(update->dt, shot->life);
  double speed = greater(fabs(velocity.x), fabs(velocity.y));
  if (speed * time > LONGEST_FLIGHT) time = LONGEST_FLIGHT / speed;
  double share = time < update->dt ? time / update->dt : 1;

  ShotHit *hit = &shots->next_hits.items[shots->next_hits.count];
  size_t first_pierced = shots->next_pierced.count;
  Vec motion = vec_scale(velocity, time);
  Straight straight = shots->takes_general_way
                          ? STRAIGHT_UNDECIDED
                          : shot_fly_straight(shots, &update->selection, suspect->glance, shot, motion, hit);
  if (straight == STRAIGHT_CLEAR) return STATUS_OK;
  if (straight == STRAIGHT_STOPPED) {
    hit->t *= share;
    hit->data = shot->data;
    shots->next_hits.count++;
    shots->outcomes.items[shots->outcomes.count++] = (Outcome){index, 0};
    return STATUS_OK;
  }
  Flight flight = {shot, shot->position, velocity, time, share, false};
  Status status = STATUS_OK;
  if (straight == STRAIGHT_PIERCING) {
    flight.position = vec_add(shot->position, motion);
  } else {
    status = shot_fly(shots, &flight);
  }
  return status == STATUS_OK ? note_outcome(update, index, &flight, first_pierced) : status;
}

static Status find_outcomes(const Update *update) {
  Shots *shots = update->shots;
  shots->outcomes.count = shots->changed.count = shots->next_pierced.count = shots->next_hits.count = 0;
  lay_grid_over_shots(update);
  uint32_t total = (uint32_t)shots->list.count;
  for (uint32_t first = 0; first < total; first += SIFTED_AT_ONCE) {
    Suspect suspects[SIFTED_AT_ONCE];
    size_t count = sift_shots(update, first, total - first < SIFTED_AT_ONCE ? total : first + SIFTED_AT_ONCE, suspects);
    for (size_t i = 0; i < count; i++) {
      Status status = fly_shot(update, &suspects[i]);
      if (status != STATUS_OK) return status;
      if (shots->next_hits.count > MAX_SHOT_HITS) return STATUS_TOO_MANY_HITS;
    }
  }
  return STATUS_OK;
}

// Moves the shots from `from` up to `end`, which meet nothing, and writes those that go on at `to`. Returns the place
// after the last that it wrote.
static inline Shot *advance_shots(const Update *update, const Shot *from, const Shot *end, Shot *to) {
  const Box range = {{-MAX_COORDINATE, -MAX_COORDINATE}, {MAX_COORDINATE, MAX_COORDINATE}};
  const Vec gain = update->gain;
  const double dt = update->dt;
  for (; from != end; from++) {
    prefetch_later_shot(from);
    Vec velocity = vec_add(from->velocity, gain);
    Vec position = vec_along(from->position, velocity, dt);
    double life = from->life - dt;
    if (is_expired(life) || !box_holds(range, box_of_point(position))) {
      host_value_release(&update->shots->world->values, shot_data_value(from->data));
    } else {
      *to++ = (Shot){position, velocity, life, from->data, 0};
    }
  }
  return to;
}

static void commit_shots(const Update *update) {
  Shots *shots = update->shots;
  if (shots->list.count == 0) return;
  Shot *items = shots->list.items;
  const Shot *from = items;
  Shot *to = items;
  for (const Outcome *outcome = shots->outcomes.items; outcome != list_end(&shots->outcomes); outcome++) {
    to = advance_shots(update, from, items + outcome->shot, to);
    from = items + outcome->shot + 1;
    if (outcome->changed != 0) {
      *to++ = shots->changed.items[outcome->changed - 1];
    } else {
      host_value_release(&shots->world->values, shot_data_value(items[outcome->shot].data));
    }
  }
  shots->list.count = (size_t)(advance_shots(update, from, items + shots->list.count, to) - items);
}

Status shots_update(Shots *shots, double dt) {
  Update update = {shots, selection_of(shots->options->mask), dt, vec_scale(shots->acceleration, dt)};
  shots_close_gap(shots);
  Status status = find_outcomes(&update);
  if (status != STATUS_OK) return status;
  shot_hits_hold(shots->world, shots->next_hits.items, shots->next_hits.count);
  shots_take_next_lists(shots);
  commit_shots(&update);
  return STATUS_OK;
}
