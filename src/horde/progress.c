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

// One plainly follows another if the cosine of the angle between their wishes is over the first of these, and that of
// the angle from those to the line between them is over the second. That settles most of a crowd without asking the
// field. Two that are abreast must ask: their wishes do not show whose way is the shorter.
#define SAME_WAY 0.75
#define IN_FILE 0.5

// NULL if neither plainly follows the other.
static Jam *jams_follower(const Crowd *crowd, Jam *a, Jam *b) {
  double length_a = vec_length(a->wish), length_b = vec_length(b->wish);
  if (vec_dot(a->wish, b->wish) <= SAME_WAY * length_a * length_b) return NULL;
  Vec way = vec_add(vec_scale(a->wish, length_b), vec_scale(b->wish, length_a));
  Vec offset = vec_sub(chaser_center(crowd, jam_chaser(crowd, b)), chaser_center(crowd, jam_chaser(crowd, a)));
  double along = vec_dot(offset, way);
  if (along * along <= IN_FILE * IN_FILE * vec_dot(offset, offset) * vec_dot(way, way)) return NULL;
  return along > 0 ? a : b;
}

static double jam_cost(const Crowd *crowd, Jam *jam) {
  const Chaser *chaser = jam_chaser(crowd, jam);
  if (!jam->has_cost)
    jam->cost = flow_cost_from(crowd->field, chaser_center(crowd, chaser), breed_probe(chaser_breed(crowd, chaser)));
  jam->has_cost = true;
  return jam->cost;
}

// The one with the longer way, or if they are level, the newer.
static Jam *jams_hindmost(const Crowd *crowd, Jam *a, Jam *b) {
  double cost_a = jam_cost(crowd, a), cost_b = jam_cost(crowd, b);
  if (cost_a != cost_b) return cost_a > cost_b ? a : b;
  return jam_chaser(crowd, a)->body->order > jam_chaser(crowd, b)->body->order ? a : b;
}

static bool jam_is_hindered(const Jam *jam) {
  Vec astray = vec_sub(jam->motion, jam->wish);
  return vec_dot(astray, astray) > HINDERED * HINDERED * vec_dot(jam->wish, jam->wish);
}

static bool jam_may_lead(const Crowd *crowd, const Jam *jam) {
  return jam->is_cramped && !jam->is_behind && jam_is_hindered(jam) &&
         chaser_breed(crowd, jam_chaser(crowd, jam))->travel > 0;
}

COLD void crowd_choose_leaders(Crowd *crowd) {
  Jam *jams = crowd->jams.items, *end = list_end(&crowd->jams);
  for (Jam *jam = jams; jam != end; jam++) jam->leads = jam->leads || jam_may_lead(crowd, jam);
  // The pairs that are cheap to settle go first, and leave few that could still lead.
  for (int asks_field = 0; asks_field < 2; asks_field++) {
    for (const Neighbours *pair = crowd->pairs.items; pair != list_end(&crowd->pairs); pair++) {
      Jam *a = &jams[pair->a], *b = &jams[pair->b];
      if (!a->leads && !b->leads) continue;
      Jam *behind = jams_follower(crowd, a, b);
      if (!behind && asks_field) behind = jams_hindmost(crowd, a, b);
      if (!behind) continue;
      behind->leads = false;
      behind->is_behind = true;
    }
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
