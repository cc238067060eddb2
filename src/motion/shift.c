// How a turning mover gets off what it meets.
//
// Each near pair must stay apart along one of the axes that separate it now, which is what keeps the mover on its own
// side of everything. Which axis is best for one pair depends on the others: at a seam in a floor, the side of the next
// tile may be the nearest way out of that tile, while its top is the way out of both. So each choice is tried.
#include "base/trig.h"
#include "motion/clearance.h"
#include "motion/turn.h"

enum { MAX_SHIFT_TRIES = 64 };

typedef struct ShiftSearch {
  Mover *mover;
  Vec turn;      // the cosine and sine of the angle
  double travel; // of the mover's farthest point
  double limit;  // on the length of a shift. It falls as shorter ones are found
  int tries_left;
  bool found;
  Vec best;
  Clearance planes[MAX_SHIFT_PLANES];
} ShiftSearch;

int pair_best_axis(const NearPair *pair, Vec shift) {
  int best = 0;
  for (int i = 1; i < pair->parting.count; i++) {
    if (shortfall_along(&pair->clearances[i], shift) < shortfall_along(&pair->clearances[best], shift)) best = i;
  }
  return best;
}

static void measure_clearances(const ShiftSearch *search, NearPair *pair) {
  const Parting *parting = &pair->parting;
  pair->search = search->mover->space->searches;
  for (int i = 0; i < parting->count; i++) {
    pair->clearances[i] = axis_clearance(parting, &parting->axes[i], search->turn);
  }
}

static bool pair_blocks(Mover *mover, NearPair *pair) {
  bool reacts = false;
  for (int i = 0; i < pair->parting.count && !reacts; i++)
    reacts = pair_reacts(mover, pair, pair->parting.axes[i].normal);
  return reacts && response_blocks(pair_response(mover, pair));
}

// NULL when the shift clears them all.
static NearPair *deepest_pair(const ShiftSearch *search, Vec shift) {
  Workspace *space = search->mover->space;
  Box way = box_sweep(box_of_point(vec(0, 0)), shift);
  NearPair *deepest = NULL;
  double depth = TINY;
  double reach = search->travel + fabs(shift.x) + fabs(shift.y) + FLUSH;
  for (NearPair *pair = space->pairs.items; pair != list_end(&space->pairs); pair++) {
    if (!response_blocks(pair->response) || !box_meets(pair->meeting, way)) continue;
    if (pair_parting(search->mover, pair)->axes[0].gap > reach - depth) continue;
    if (pair->search != space->searches) measure_clearances(search, pair);
    double shortfall = shortfall_along(&pair->clearances[pair_best_axis(pair, shift)], shift);
    if (shortfall <= depth || !pair_blocks(search->mover, pair)) continue;
    deepest = pair;
    depth = shortfall;
  }
  return deepest;
}

// `shift` is the shortest that clears the first `count` planes.
static void search_from(ShiftSearch *search, Vec shift, int count) { // NOLINT(misc-no-recursion): `count` bounds it
  NearPair *pair = deepest_pair(search, shift);
  if (!pair) {
    search->found = true;
    search->best = shift;
    search->limit = vec_length(shift) - TINY;
    return;
  }
  pair->pressed = true;
  if (pair->response == RESPONSE_STOP || count == MAX_SHIFT_PLANES) return;
  for (int i = 0; i < pair->parting.count && search->tries_left > 0; i++) {
    search->planes[count] = pair->clearances[i];
    Vec next;
    if (!shift_along_plane(search->planes, count, &next) || vec_length(next) > search->limit) continue;
    if (!pair_reacts(search->mover, pair, pair->parting.axes[i].normal)) continue;
    search->tries_left--;
    search_from(search, next, count + 1);
  }
}

bool mover_find_shift(Mover *mover, double angle, double travel, Vec *shift) {
  Workspace *space = mover->space;
  space->searches++;
  for (NearPair *pair = space->pairs.items; pair != list_end(&space->pairs); pair++) pair->pressed = false;
  ShiftSearch search;
  search.mover = mover;
  search.turn = direction_of_angle(angle);
  search.travel = travel;
  // It may start as deep as FLUSH in what it is shifted off, and have to end a little clear of it.
  search.limit = travel + PAST_FLUSH;
  search.tries_left = MAX_SHIFT_TRIES;
  search.found = false;
  search_from(&search, vec(0, 0), 0);
  if (search.found) *shift = search.best;
  return search.found;
}
