// The rules that get a chaser to the target however its neighbours press on it. All are for cramped places.
//
// There, pressure can lock chasers in an arch or a wedge. So one that is hindered, and whose way is shorter than that
// of each of its neighbours, leads: it moves as if it were alone, and they must make room. Every jam has such a one,
// and so comes apart from the front. One that is not hindered gets on anyway, unless the slight push that it has would
// make it miss a tight opening, and then it takes no notice of that. And none is pushed to where it has no way on, as
// through a slit.
#include "horde/crowd.h"

// One whose motion is nearer to its wish than this share of that gets on well enough without leading.
#define HINDERED 0.25

// The cosine of the widest angle between two chasers' ways and the line from one to the other at which one plainly
// follows the other. That settles most of a crowd without asking the field.
#define FOLLOWING 0.75

static inline bool jam_heads_along(const Jam *jam, Vec direction) {
  return vec_dot(jam->wish, direction) > FOLLOWING * vec_length(jam->wish);
}

// NULL if neither plainly follows the other.
static Jam *pair_follower(Jam *jams, const Neighbours *pair) {
  Jam *a = &jams[pair->a], *b = &jams[pair->b];
  if (jam_heads_along(a, pair->normal) && jam_heads_along(b, pair->normal)) return a;
  Vec back = vec_negate(pair->normal);
  return jam_heads_along(a, back) && jam_heads_along(b, back) ? b : NULL;
}

static double jam_cost(const Crowd *crowd, Jam *jam) {
  const Chaser *chaser = jam_chaser(crowd, jam);
  if (!jam->has_cost)
    jam->cost = flow_cost_from(crowd->field, chaser_center(crowd, chaser), breed_probe(chaser_breed(crowd, chaser)));
  jam->has_cost = true;
  return jam->cost;
}

static bool jam_is_ahead(const Crowd *crowd, Jam *jam, Jam *other) {
  double cost = jam_cost(crowd, jam), other_cost = jam_cost(crowd, other);
  if (cost != other_cost) return cost < other_cost;
  return jam_chaser(crowd, jam)->body->order < jam_chaser(crowd, other)->body->order;
}

static bool jam_is_hindered(const Jam *jam) {
  Vec astray = vec_sub(jam->motion, jam->wish);
  return vec_dot(astray, astray) > HINDERED * HINDERED * vec_dot(jam->wish, jam->wish);
}

static bool jam_may_lead(const Crowd *crowd, const Jam *jam) {
  return jam->is_cramped && jam_is_hindered(jam) && chaser_breed(crowd, jam_chaser(crowd, jam))->travel > 0;
}

COLD void crowd_choose_leaders(Crowd *crowd) {
  Jam *jams = crowd->jams.items, *end = list_end(&crowd->jams);
  for (Jam *jam = jams; jam != end; jam++) jam->leads = jam->leads || jam_may_lead(crowd, jam);
  for (const Neighbours *pair = crowd->pairs.items; pair != list_end(&crowd->pairs); pair++) {
    Jam *follower = jams[pair->a].leads || jams[pair->b].leads ? pair_follower(jams, pair) : NULL;
    if (follower) follower->leads = false;
  }
  for (const Neighbours *pair = crowd->pairs.items; pair != list_end(&crowd->pairs); pair++) {
    Jam *a = &jams[pair->a], *b = &jams[pair->b];
    if ((a->leads || b->leads) && !pair_follower(jams, pair)) (jam_is_ahead(crowd, a, b) ? b : a)->leads = false;
  }
  for (Jam *jam = jams; jam != end; jam++) jam->leads &= !jam->has_cost || jam->cost < INFINITY;
}

COLD bool chaser_overrules_neighbours(const Crowd *crowd, const Chaser *chaser, Vec position, Vec *motion) {
  const Jam *jam = chaser_jam(crowd, chaser);
  bool is_stopped = !vec_within(position, vec_add(chaser->position, chaser->motion), FLUSH);
  if (is_stopped && !(jam && jam_is_hindered(jam))) {
    *motion = chaser_wish(crowd, *chaser);
    return true;
  }
  const Breed *breed = chaser_breed(crowd, chaser);
  *motion = vec(0, 0);
  return flow_strands(crowd->field, vec_add(position, breed->center), breed_probe(breed)) &&
         !flow_strands(crowd->field, chaser_center(crowd, chaser), breed_probe(breed));
}
