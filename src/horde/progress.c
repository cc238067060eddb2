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

// Of two whose wishes make an angle with a greater cosine than this, the one that is farther along them is ahead. That
// settles most of a crowd without asking the field.
#define SAME_WAY 0.75

static inline bool jams_go_the_same_way(const Jam *a, const Jam *b) {
  double both = vec_dot(a->wish, b->wish);
  return both > 0 && both * both > SAME_WAY * SAME_WAY * vec_dot(a->wish, a->wish) * vec_dot(b->wish, b->wish);
}

static double jam_cost(const Crowd *crowd, Jam *jam) {
  const Chaser *chaser = jam_chaser(crowd, jam);
  if (!jam->has_cost)
    jam->cost = flow_cost_from(crowd->field, chaser_center(crowd, chaser), breed_probe(chaser_breed(crowd, chaser)));
  jam->has_cost = true;
  return jam->cost;
}

// Leaves the lead to the one that is ahead, or if they are level, to the older.
static void jams_contest_lead(const Crowd *crowd, Jam *a, Jam *b) {
  const Chaser *chaser_a = jam_chaser(crowd, a), *chaser_b = jam_chaser(crowd, b);
  double left_a, left_b;
  if (jams_go_the_same_way(a, b)) {
    Vec way = vec_add(vec_scale(a->wish, vec_length(b->wish)), vec_scale(b->wish, vec_length(a->wish)));
    left_a = vec_dot(vec_sub(chaser_center(crowd, chaser_b), chaser_center(crowd, chaser_a)), way);
    left_b = 0;
  } else {
    left_a = jam_cost(crowd, a);
    left_b = jam_cost(crowd, b);
  }
  bool a_is_ahead = left_a == left_b ? chaser_a->body->order < chaser_b->body->order : left_a < left_b;
  (a_is_ahead ? b : a)->leads = false;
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
  // The pairs that are cheap to settle go first, and leave few that could still lead.
  for (int asks_field = 0; asks_field < 2; asks_field++) {
    for (const Neighbours *pair = crowd->pairs.items; pair != list_end(&crowd->pairs); pair++) {
      Jam *a = &jams[pair->a], *b = &jams[pair->b];
      if ((a->leads || b->leads) && jams_go_the_same_way(a, b) != asks_field) jams_contest_lead(crowd, a, b);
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
