// Moves a whole group of shots. The first pass finds out what becomes of those that are near something, and is all that
// can fail. The second moves them all, and closes up the list over those that end.
#include "shots/flight.h"
#include "shots/sift.h"

// A longer motion takes any shot out of range, so the flight is cut short there to keep the sweep precise.
#define LONGEST_FLIGHT (4 * MAX_COORDINATE)

typedef struct Update {
  Shots *shots;
  Selection selection;
  double dt;
  Vec gain; // of velocity
} Update;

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
  Vec end = vec_add(shot->position, motion);
  if (straight == STRAIGHT_CLEAR && vec_in_range(end)) return STATUS_OK;
  if (straight == STRAIGHT_STOPPED) {
    hit->t *= share;
    hit->data = shot->data;
    shots->next_hits.count++;
    shots->outcomes.items[shots->outcomes.count++] = (Outcome){index, 0};
    return STATUS_OK;
  }
  Flight flight = {shot, shot->position, velocity, time, share, false};
  Status status = STATUS_OK;
  if (straight == STRAIGHT_UNDECIDED) {
    status = shot_fly(shots, &flight);
  } else {
    flight.position = end;
  }
  return status == STATUS_OK ? note_outcome(update, index, &flight, first_pierced) : status;
}

static Status find_outcomes(const Update *update) {
  Shots *shots = update->shots;
  shots->outcomes.count = shots->changed.count = shots->next_pierced.count = shots->next_hits.count = 0;
  lay_grid_over_shots(shots, &update->selection, update->gain, update->dt);
  uint32_t total = (uint32_t)shots->list.count;
  for (uint32_t first = 0; first < total; first += SIFTED_AT_ONCE) {
    Suspect suspects[SIFTED_AT_ONCE];
    size_t count = sift_shots(shots, update->gain, update->dt, first, suspects);
    for (size_t i = 0; i < count; i++) {
      Status status = fly_shot(update, &suspects[i]);
      if (status != STATUS_OK) return status;
      if (shots->next_hits.count > MAX_SHOT_HITS) return STATUS_TOO_MANY_HITS;
    }
  }
  return STATUS_OK;
}

// Moves the shots from `from` up to `end`, which meet nothing, and writes those that have not expired at `to`.
// Returns the place after the last that it wrote.
static inline Shot *advance_shots(const Update *update, const Shot *from, const Shot *end, Shot *to) {
  const Vec gain = update->gain;
  const double dt = update->dt;
  for (; from != end; from++) {
    prefetch_later_shot(from);
    Vec velocity = vec_add(from->velocity, gain);
    double life = from->life - dt;
    if (is_expired(life)) {
      host_value_release(&update->shots->world->values, shot_data_value(from->data));
    } else {
      *to++ = (Shot){vec_along(from->position, velocity, dt), velocity, life, from->data, 0};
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
