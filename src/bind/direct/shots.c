// The direct calls that fire and steer shots, and that read them and their hits.
#include "bind/shots/shots.h"
#include "bind/direct/hit.h"

// Places among the answer's numbers, after those of a hit. SHOT_NUMBER_DATA is below 0 unless the data is a number.
enum { SHOT_VX = HIT_T + 1, SHOT_VY, SHOT_NUMBER_DATA };
// Among its integers: the place of any other data in the table of values, or 0.
enum { SHOT_VALUE = HIT_ROW + 1 };

// NULL once they have been collected.
static inline Shots *direct_shots(void *self) {
  Shots *shots = &((ShotsHandle *)self)->shots;
  return shots->world ? shots : NULL;
}

static inline Shots *direct_changeable_shots(void *self) {
  Shots *shots = direct_shots(self);
  return shots && shots->world->movers == 0 ? shots : NULL;
}

static inline bool is_shot_motion(Vec position, Vec velocity) {
  return vec_in_range(position) && fabs(velocity.x) <= MOST_SPEED && fabs(velocity.y) <= MOST_SPEED;
}

static inline bool is_index_within(double index, size_t count) {
  return index >= 1 && index <= (double)count && index == (uint32_t)index;
}

// Bits that say which of the optional arguments of `add` were given.
enum { GIVEN_LIFE = 1, GIVEN_DATA = 2 };

// A list that must grow is left to the ordinary method, which also tells the collector.
static int direct_add_shot(void *self, double x, double y, double vx, double vy, double life, double data, int given) {
  Shots *shots = direct_changeable_shots(self);
  if (!shots || !is_shot_motion(vec(x, y), vec(vx, vy)) || !(life >= 0 && life <= MOST_SECONDS) ||
      !number_fits_shot_data(data) || shots->list.count == shots->list.capacity || shots_count(shots) == MAX_SHOTS)
    return DIRECT_REFUSED;
  shots_add(shots, vec(x, y), vec(vx, vy), given & GIVEN_LIFE ? life : INFINITY,
            given & GIVEN_DATA ? SHOT_NUMBER + (ShotData)data : 0);
  return 0;
}

static int direct_set_shot(void *self, double index, double x, double y, double vx, double vy) {
  Shots *shots = direct_changeable_shots(self);
  if (!shots || !is_index_within(index, shots_count(shots)) || !is_shot_motion(vec(x, y), vec(vx, vy)))
    return DIRECT_REFUSED;
  shots_set(shots, (uint32_t)index - 1, vec(x, y), vec(vx, vy));
  return 0;
}

static inline int answer_shot(Answer *answer, const Shots *shots, Vec position, ShotData data) {
  answer_number(answer, HIT_X, position.x);
  answer_number(answer, HIT_Y, position.y);
  answer_number(answer, HIT_WORLD, direct_world_key(shots->world));
  answer_number(answer, SHOT_NUMBER_DATA, (double)data - SHOT_NUMBER);
  answer->integers[SHOT_VALUE] = (int32_t)shot_data_value(data);
  return issue_ticket(answer);
}

static int direct_get_shot(void *self, double index, void *answer) {
  const Shots *shots = direct_shots(self);
  if (!shots || !is_index_within(index, shots_count(shots))) return DIRECT_REFUSED;
  const Shot *shot = shots_get(shots, (uint32_t)index - 1);
  answer_number(answer, SHOT_VX, shot->velocity.x);
  answer_number(answer, SHOT_VY, shot->velocity.y);
  return answer_shot(answer, shots, shot->position, shot->data);
}

static int direct_get_shot_hit(void *self, double index, void *answer) {
  const Shots *shots = direct_shots(self);
  if (!shots || !is_index_within(index, shots->hits.count)) return DIRECT_REFUSED;
  const ShotHit *hit = &shots->hits.items[(uint32_t)index - 1];
  if (hit->target.body->flags & BODY_REMOVED) return DIRECT_REFUSED;
  answer_hit(answer, &(Hit){.target = hit->target, .normal = hit->normal, .tile = hit->tile});
  return answer_shot(answer, shots, hit->position, hit->data);
}

void export_shots_calls(lua_State *L) {
  EXPORT_CALL(L, int, direct_add_shot, (void *, double, double, double, double, double, double, int));
  EXPORT_CALL(L, int, direct_set_shot, (void *, double, double, double, double, double));
  EXPORT_CALL(L, int, direct_get_shot, (void *, double, void *));
  EXPORT_CALL(L, int, direct_get_shot_hit, (void *, double, void *));
  EXPORT_CONSTANT(L, GIVEN_LIFE);
  EXPORT_CONSTANT(L, GIVEN_DATA);
  EXPORT_CONSTANT(L, SHOT_VX);
  EXPORT_CONSTANT(L, SHOT_VY);
  EXPORT_CONSTANT(L, SHOT_NUMBER_DATA);
  EXPORT_CONSTANT(L, SHOT_VALUE);
}
