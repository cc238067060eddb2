// Finds short ways out of solids. Within a short reach only a few pairs of parts matter, and only a few faces of each.
// Those are measured once, and the search then works on planes alone, which is what makes it quick for many parts.
#include "base/sort.h"
#include "geometry/difference.h"
#include "geometry/quad.h"
#include "geometry/separation.h"
#include "motion/cluster.h"
#include "motion/wedge.h"

enum {
  MAX_CLOSE_PAIRS = 512,
  MAX_EXIT_TRIES = 64,
};

// False when the mover is so far in front of the face that no shift within reach can meet the obstacle.
static inline bool add_close_face(ClosePair *pair, Vec normal, double depth, double reach) {
  if (depth > reach && pair->count > 0 && depth >= pair->faces[0].wanted) return true;
  if (depth < -reach) return false;
  int place = pair->count;
  if (place < MAX_CLOSE_FACES) pair->count++;
  for (; place > 0 && depth < pair->faces[place - 1].wanted; place--) {
    if (place < MAX_CLOSE_FACES) pair->faces[place] = pair->faces[place - 1];
  }
  if (place < MAX_CLOSE_FACES) pair->faces[place] = clearance_of_depth(normal, depth);
  return true;
}

// How deep `a` is behind each face of `b`, which are both quads. False when it is out of reach in front of one.
HOT bool measure_quad_depths(const Part *a, const Part *b, Vec offset, double reach, double depths[4]) {
  Quad quad = quad_of(a, vec_negate(offset));
  for (int i = 0; i < 4; i++) {
    depths[i] = quad_depth(&quad, b, i);
    if (depths[i] < -reach) return false;
  }
  return true;
}

// False when the pair is out of reach.
static bool measure_close_faces(ClosePair *pair, Vec offset, double reach) {
  const Part *own = pair->own;
  const Part *other = pair->obstacle->part;
  if (parts_are_sharp_quads(own, other)) {
    double depths[8];
    if (!measure_quad_depths(own, other, offset, reach, depths) ||
        !measure_quad_depths(other, own, vec_negate(offset), reach, depths + 4)) {
      return false;
    }
    for (int i = 0; i < 4; i++) add_close_face(pair, other->normals[i], depths[i], reach);
    for (int i = 0; i < 4; i++) add_close_face(pair, vec_negate(own->normals[i]), depths[4 + i], reach);
    return true;
  }
  double radius = own->radius + other->radius;
  if (radius > 0) {
    // The nearest tangent stands in for a curve.
    Separation nearest = parts_separation(own, other, offset);
    if (!add_close_face(pair, nearest.normal, -nearest.distance, reach)) return false;
  }
  for (Difference edge = difference_of(own, other); difference_next(&edge);) {
    if (!add_close_face(pair, edge.normal, radius - difference_height(&edge, offset), reach)) return false;
  }
  return true;
}

static bool pair_is_solid(Mover *mover, const ClosePair *pair) {
  if (obstacle_is_one_way(pair->obstacle) &&
      (pair->overlaps || !mover_is_met_by_face(mover, pair->obstacle, pair->faces[0].normal))) {
    return false;
  }
  return response_blocks(mover_response(mover, pair->obstacle));
}

static bool add_close_pair(Mover *mover, const Part *own, const Obstacle *obstacle, double reach) {
  Workspace *space = mover->space;
  ClosePair *pair = list_add(&mover->world->memory, &space->close);
  mover_need(mover, pair != NULL);
  if (!pair) return false;
  pair->obstacle = obstacle;
  pair->own = own;
  pair->count = 0;
  bool is_close = measure_close_faces(pair, vec_sub(mover->position, obstacle->position), reach);
  pair->overlaps = pair->faces[0].wanted > FLUSH;
  if (!is_close || !pair_is_solid(mover, pair)) space->close.count--;
  return space->close.count <= MAX_CLOSE_PAIRS;
}

static inline bool close_pair_before(const ClosePair *a, const ClosePair *b) {
  if (!target_equal(a->obstacle->target, b->obstacle->target))
    return target_before(a->obstacle->target, b->obstacle->target);
  return a->own == b->own ? a->obstacle->part < b->obstacle->part : a->own < b->own;
}

DEFINE_SORT(sort_close_pairs, ClosePair, close_pair_before)

// False when there are too many pairs.
static bool add_cluster_pairs(Mover *mover, Cluster cluster, double reach) {
  const Obstacle *obstacles = cluster.first;
  int count = (int)(cluster.end - obstacles);
  Box within_reach[SHAPE_GROUP];
  for (int i = 0; i < count; i++) within_reach[i] = box_grow(box_from_mover(mover, &obstacles[i]), reach);
  Box near = box_grow(cluster.box, reach);
  FOR_PARTS_IN(part, mover->shape, near) {
    const Part *own = &mover->shape->parts[part];
    Box own_box = own->box;
    for (int i = 0; i < count; i++) {
      if (box_meets(own_box, within_reach[i]) && !add_close_pair(mover, own, &obstacles[i], reach)) return false;
    }
  }
  return true;
}

bool mover_find_close_pairs(Mover *mover, double reach) {
  Workspace *space = mover->space;
  space->close.count = 0;
  for (const Obstacle *next = space->nearby.items; next != list_end(&space->nearby);) {
    Cluster cluster = cluster_from(mover, next);
    if (!add_cluster_pairs(mover, cluster, reach)) return false;
    next = cluster.end;
  }
  sort_close_pairs(space->close.items, space->close.count);
  return !mover_failed(mover);
}

const Clearance *pair_best_face(const ClosePair *pair, Vec shift) {
  const Clearance *best = pair->faces;
  for (const Clearance *face = pair->faces + 1; face < pair->faces + pair->count; face++) {
    if (shortfall_along(face, shift) < shortfall_along(best, shift)) best = face;
  }
  return best;
}

typedef struct ExitSearch {
  PairRange pairs;
  Vec goal;
  double limit; // on the distance from the goal. It falls as nearer shifts are found
  int tries_left;
  bool found;
  Vec best;
  Clearance planes[MAX_SHIFT_PLANES]; // measured from the goal
} ExitSearch;

// NULL when the shift parts them all.
static const ClosePair *deepest_close_pair(PairRange pairs, Vec shift) {
  const ClosePair *deepest = NULL;
  double most = 0;
  for (const ClosePair *pair = pairs.first; pair != pairs.end; pair++) {
    double depth = INFINITY;
    for (int i = 0; i < pair->count && depth > most; i++)
      depth = lesser(depth, shortfall_along(&pair->faces[i], shift));
    if (depth <= most) continue;
    deepest = pair;
    most = depth;
  }
  return deepest;
}

// `step` is the shortest from the goal that clears the first `count` planes. The pair that is then deepest must be left
// by one of its faces, so each is tried.
static void search_exits(ExitSearch *search, Vec step, int count) { // NOLINT(misc-no-recursion): `count` bounds it
  Vec shift = vec_add(search->goal, step);
  const ClosePair *pair = deepest_close_pair(search->pairs, shift);
  if (!pair) {
    search->found = true;
    search->best = shift;
    search->limit = vec_length(step) - TINY;
    return;
  }
  for (int i = 0; i < pair->count && count < MAX_SHIFT_PLANES && search->tries_left > 0; i++) {
    const Clearance *face = &pair->faces[i];
    double gained = vec_dot(face->normal, search->goal);
    search->planes[count] = (Clearance){face->normal, face->wanted - gained, face->needed - gained};
    Vec next;
    if (!shift_along_plane(search->planes, count, &next) || vec_length(next) > search->limit) continue;
    search->tries_left--;
    search_exits(search, next, count + 1);
  }
}

bool pairs_find_exit(PairRange pairs, Vec goal, double limit, Vec *shift) {
  ExitSearch search;
  search.pairs = pairs;
  search.goal = goal;
  search.limit = limit;
  search.tries_left = MAX_EXIT_TRIES;
  search.found = false;
  search_exits(&search, vec(0, 0), 0);
  if (search.found) *shift = search.best;
  return search.found;
}
