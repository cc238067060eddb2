// Makes chasers give way to each other, as the drops of a liquid do.
//
// Each presses on, and a few passes over the pairs look for the nearest motions that leave no overlap. That carries
// pressure through a crowd, which is what widens a stream round the end of a wall. The passes leave some overlap, the
// more the higher the pressure, and a chaser makes less effort the more it overlaps those ahead. So no horde is heavy
// enough to crush its front.
//
// All of this changes smoothly with the chasers' positions, and a pass reads only what the pass before it left. A rule
// that flips, or an order that changes as they move, would keep a crowd from coming to rest.
#include "horde/crowd.h"

// Walls are felt for once, when pressure has had time to show which way it goes. Sooner, a crowd shivers beside them.
enum { PASSES = 10, PASSES_BEFORE_WALLS = 4 };

// Each pass goes on by this share of what the last one changed (Nesterov's method), so that pressure spreads through
// about as many chasers as there are passes, and not their square root.
#define MOMENTUM 0.8

// A pair mends its overlap more gently by this much for each neighbour, since all of those push at the same time.
#define CAUTION 0.5

// The overlap at which a chaser gives up pressing: this share of a round's travel, so that a crowd flows alike at any
// frame rate, but no more than that share of the smaller one's radius.
#define GIVE_BY_TRAVEL 1.2
#define GIVE_BY_SIZE 0.5

// However heavy it is, a chaser gives up at least this readily, or it would sink into the lighter without parting them.
#define LEAST_YIELDING 0.15

// A chaser that is held up turns aside by up to this share of its motion, always to the same side. That takes it round
// one that is dead ahead. Much more, and it would circle the crowd for ever.
#define SIDESTEP 0.3

// One that heads straight for the target has no wall to get round, and gives up this many times as soon. So a crowd
// that has arrived is squeezed less.
#define IMPATIENCE 2.5
// A motion within this angle of the line to the target is straight at it, but for rounding.
#define STRAIGHT_AT 1e-6

// What one of a pair makes of the other.
typedef struct Nearness {
  Vec toward;
  double closeness; // 0 when just in reach, and 1 from when they touch
  double depth, give;
  double share; // of their parting that falls to this one
} Nearness;

static inline void jam_add_neighbour(Jam *jam, const Breed *breed, Nearness near) {
  jam->crowding += near.closeness;
  // Only an overlap that pressing cannot have made moves it faster than its pace.
  jam->longest = greater(jam->longest, lesser((near.depth - near.give) * near.share, breed->half));
  double ahead = vec_dot(jam->wish, near.toward);
  if (ahead <= 0) return;
  ahead /= breed->stride;
  jam->held_up = greater(jam->held_up, ahead * near.closeness);
  // The heavier presses on for longer, and so wades through the lighter. Between equals this last factor is 1.
  jam->squeeze += ahead * near.depth / near.give * lesser(0.5 + near.share, greater(3 * near.share, LEAST_YIELDING));
}

static void crowd_weigh_pair(const Crowd *crowd, const Neighbours *pair) {
  Jam *a = &crowd->jams.items[pair->a], *b = &crowd->jams.items[pair->b];
  const Chaser *chaser_a = jam_chaser(crowd, a), *chaser_b = jam_chaser(crowd, b);
  const Breed *breed_a = chaser_breed(crowd, chaser_a), *breed_b = chaser_breed(crowd, chaser_b);
  if (chaser_a->is_cramped || chaser_b->is_cramped) a->is_cramped = b->is_cramped = true;
  double reach = breeds_widest_gap(breed_a, breed_b, true);
  Nearness near = {
      .toward = pair->normal,
      .closeness = greater(1 - greater(pair->gap, 0) / (reach + TINY), 0),
      .depth = greater(-pair->gap, 0),
      .give = lesser(GIVE_BY_TRAVEL * reach, GIVE_BY_SIZE * lesser(breed_a->half, breed_b->half)) + TINY,
      .share = pair->share,
  };
  jam_add_neighbour(a, breed_a, near);
  near.toward = vec_negate(near.toward);
  near.share = 1 - near.share;
  jam_add_neighbour(b, breed_b, near);
}

static Vec jam_effort(const Crowd *crowd, const Jam *jam) {
  const Chaser *chaser = jam_chaser(crowd, jam);
  Vec to_target = vec_sub(crowd->field->goal.point, chaser_center(crowd, chaser));
  bool is_straight = fabs(vec_cross(jam->wish, to_target)) <= STRAIGHT_AT * vec_dot(jam->wish, to_target);
  double aside = jam->held_up * (chaser->body->order & 1 ? SIDESTEP : -SIDESTEP);
  Vec turned = vec_rotate(jam->wish, vec(sqrt(1 - aside * aside), aside));
  return vec_scale(turned, greater(1 - jam->squeeze * (is_straight ? IMPATIENCE : 1), 0));
}

static void crowd_begin_pressing(Crowd *crowd) {
  Jam *jams = crowd->jams.items;
  for (Jam *jam = jams; jam != list_end(&crowd->jams); jam++) {
    PREFETCH(&jam_chaser(crowd, jam)->body->order);
    jam->longest = chaser_breed(crowd, jam_chaser(crowd, jam))->stride;
    jam->wish = motion_limit(jam_chaser(crowd, jam)->motion, jam->longest);
  }
  for (const Neighbours *pair = crowd->pairs.items; pair != list_end(&crowd->pairs); pair++)
    crowd_weigh_pair(crowd, pair);
  for (Jam *jam = jams; jam != list_end(&crowd->jams); jam++) jam->motion = jam->effort = jam_effort(crowd, jam);
  for (Neighbours *pair = crowd->pairs.items; pair != list_end(&crowd->pairs); pair++) {
    double crowding = jams[pair->a].crowding * pair->share + jams[pair->b].crowding * (1 - pair->share);
    pair->gain = 1 / greater(CAUTION * crowding, 1);
  }
}

static void crowd_push_pairs(Crowd *crowd, double momentum) {
  Jam *jams = crowd->jams.items;
  for (Neighbours *pair = crowd->pairs.items, *end = list_end(&crowd->pairs); pair != end; pair++) {
    Jam *a = &jams[pair->a], *b = &jams[pair->b];
    double parting = greater(pair->parting + pair->gain * pair_depth_after(pair, a->motion, b->motion), 0);
    pair->parting = parting + momentum * (parting - pair->last_parting);
    pair->last_parting = parting;
    Vec whole = vec_scale(pair->normal, pair->parting), of_a = vec_scale(whole, pair->share);
    a->push = vec_sub(a->push, of_a);
    b->push = vec_add(b->push, vec_sub(whole, of_a));
  }
}

static void crowd_take_pushes(Crowd *crowd) {
  for (Jam *jam = crowd->jams.items, *end = list_end(&crowd->jams); jam != end; jam++) {
    Vec motion = jam->leads ? jam->wish : vec_add(jam->effort, jam->push);
    motion = vec_along(motion, jam->wall, -greater(vec_dot(motion, jam->wall) - jam->room, 0));
    jam->motion = motion_limit(motion, jam->longest);
    jam->push = vec(0, 0);
  }
}

COLD void crowd_press(Crowd *crowd) {
  crowd_begin_pressing(crowd);
  crowd_look_out(crowd);
  for (int pass = 0; pass < PASSES; pass++) {
    if (pass == PASSES_BEFORE_WALLS) {
      crowd_feel_walls(crowd);
      crowd_choose_leaders(crowd);
    }
    // With none at the end, two that are alone part by exactly their overlap.
    crowd_push_pairs(crowd, pass == 0 || pass == PASSES - 1 ? 0 : MOMENTUM);
    crowd_take_pushes(crowd);
  }
  // Those chosen early stand firm in the later passes. This catches the ones that only those passes hindered.
  crowd_choose_leaders(crowd);
  for (const Jam *jam = crowd->jams.items; jam != list_end(&crowd->jams); jam++) {
    jam_chaser(crowd, jam)->motion = jam->leads ? jam->wish : jam->motion;
    jam_chaser(crowd, jam)->is_deflected |= !jam->leads;
  }
}
