// Finds the passages of a chunk. passage.h says what they are.
#include "nav/passage.h"

// The spots of a square are numbered by rows, and a set of them is a bit for each.
enum { SQUARE_SPOTS = 9, SQUARE_MIDDLE = 4 };

typedef struct Square {
  Grid *grid;
  Patch *patch;
  Place local; // of its top left cell, in the patch
  unsigned open;
  uint8_t half_steps[SQUARE_SPOTS]; // bits of directions
} Square;

// The sides of a square: the spots of each, and the direction from its first corner to its second.
typedef struct SquareSide {
  uint8_t first, middle, second, direction;
} SquareSide;

static const SquareSide SQUARE_SIDES[4] = {
    {0, 1, 2, DIRECTION_RIGHT}, {0, 3, 6, DIRECTION_DOWN}, {2, 5, 8, DIRECTION_DOWN}, {6, 7, 8, DIRECTION_RIGHT}};

static Spot square_spot(const Square *square, int spot) {
  Spot first = spot_of_place(patch_to_grid(square->patch, square->local));
  return (Spot){first.x + spot % 3, first.y + spot / 3};
}

static Vec square_point(const Square *square, int spot) {
  return grid_spot_point(square->grid, square_spot(square, spot));
}

static Cell *square_corner(const Square *square, int spot) {
  return patch_cell(square->patch, (Place){square->local.col + spot % 3 / 2, square->local.row + spot / 6});
}

static bool square_is_open_at(const Square *square, int spot) { return square->open >> spot & 1; }

static bool square_can_move(const Square *square, int from, int to) {
  return square_is_open_at(square, from) && square_is_open_at(square, to) &&
         agent_can_move(&square->grid->agent, square_point(square, from), square_point(square, to));
}

static void square_try_spot(Square *square, int spot) {
  square->open |= (unsigned)agent_fits(&square->grid->agent, square_point(square, spot)) << spot;
}

// Turns sets of the spots that one step leads to into sets of those that any number do.
static void spread_reach(unsigned reach[SQUARE_SPOTS]) {
  for (int via = 0; via < SQUARE_SPOTS; via++) {
    for (int from = 0; from < SQUARE_SPOTS; from++) reach[from] |= reach[from] >> via & 1 ? reach[via] : 0;
  }
}

// Finds which spots of the rim are open, and where each leads without a passage: along whole steps, and between the
// middle of a side and a corner that the agent can go to and come back from. Such a middle is as good as that corner.
static void square_link_rim(Square *square, unsigned reach[SQUARE_SPOTS]) {
  for (int spot = 0; spot < SQUARE_SPOTS; spot++) reach[spot] = 1U << spot;
  for (const SquareSide *side = SQUARE_SIDES; side < SQUARE_SIDES + 4; side++) {
    const Cell *first = square_corner(square, side->first), *second = square_corner(square, side->second);
    bool forth = cell_can_step(first, side->direction),
         back = cell_can_step(second, direction_turn(side->direction, 4));
    square->open |= (unsigned)first->open << side->first | (unsigned)second->open << side->second;
    reach[side->first] |= (unsigned)forth << side->second;
    reach[side->second] |= (unsigned)back << side->first;
    if (forth && back)
      square->open |= 1U << side->middle;
    else
      square_try_spot(square, side->middle);
    for (int end = 0; end < 2; end++) {
      int corner = end == 0 ? side->first : side->second;
      if (!(forth && back) &&
          !(square_can_move(square, corner, side->middle) && square_can_move(square, side->middle, corner)))
        continue;
      reach[corner] |= 1U << side->middle;
      reach[side->middle] |= 1U << corner;
      break;
    }
  }
  spread_reach(reach);
}

static void square_link_by_half_steps(Square *square, unsigned reach[SQUARE_SPOTS]) {
  square_try_spot(square, SQUARE_MIDDLE);
  for (int from = 0; from < SQUARE_SPOTS; from++) {
    reach[from] = 1U << from;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
      Spot to = spot_toward((Spot){from % 3, from / 3}, direction, 1);
      if (to.x < 0 || to.x > 2 || to.y < 0 || to.y > 2 || !square_can_move(square, from, to.y * 3 + to.x)) continue;
      square->half_steps[from] |= (uint8_t)(1 << direction);
      reach[from] |= 1U << (to.y * 3 + to.x);
    }
  }
  spread_reach(reach);
}

static bool square_is_passage(Square *square) {
  unsigned whole[SQUARE_SPOTS], half[SQUARE_SPOTS];
  square_link_rim(square, whole);
  unsigned rim = square->open, unreached = 0;
  for (int spot = 0; spot < SQUARE_SPOTS; spot++) unreached |= square_is_open_at(square, spot) ? rim & ~whole[spot] : 0;
  if (!unreached) return false;
  square_link_by_half_steps(square, half);
  for (int spot = 0; spot < SQUARE_SPOTS; spot++) {
    if (spot != SQUARE_MIDDLE && (half[spot] & rim & ~whole[spot])) return true;
  }
  return false;
}

static void square_keep_half_steps(const Square *square) {
  Patch *patch = square->patch;
  if (!patch->has_passages) memset(patch->half_steps, 0, sizeof patch->half_steps);
  patch->has_passages = true;
  for (int spot = 0; spot < SQUARE_SPOTS; spot++) {
    Spot in_patch = {2 * square->local.col + spot % 3, 2 * square->local.row + spot / 3};
    if (spot_is_center(in_patch)) square_corner(square, spot)->by_passage = true;
    if (patch_is_inner(spot_owner(in_patch)))
      patch->half_steps[chunk_spot_index(square_spot(square, spot))] |= square->half_steps[spot];
  }
}

void patch_find_passages(Patch *patch, Grid *grid) {
  for (Place local = {0, 0}; local.row <= CHUNK_SIZE; local.row++) {
    for (local.col = 0; local.col <= CHUNK_SIZE; local.col++) {
      if (patch_cell(patch, local)->clear || !grid_holds_square(grid, patch_to_grid(patch, local))) continue;
      Square square = {grid, patch, local, 0, {0}};
      if (square_is_passage(&square)) square_keep_half_steps(&square);
    }
  }
}
