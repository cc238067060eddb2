// The cells of a grid and the eight directions between them.
#ifndef THUD_NAV_CELL_H
#define THUD_NAV_CELL_H

#include "base/private.h"

// Clockwise from right, so that even directions are straight and odd ones diagonal.
enum { DIRECTION_RIGHT = 0, DIRECTION_DOWN = 2, DIRECTION_LEFT = 4, DIRECTION_UP = 6 };
enum { DIRECTION_COUNT = 8, STRAIGHT_COUNT = 4, NO_DIRECTION = 8, DIAGONAL_STEPS = 0xaa };

#define DIAGONAL_LENGTH 1.4142135623730951

// Sums of the same steps in another order differ in their last bits. Costs that differ by less than this share are
// equal.
#define COST_TOLERANCE 1e-9

// Where a cell is in its grid, counted from 0.
typedef struct Place {
  int col, row;
} Place;

// How a straight scan for jump points ends.
typedef enum RunEnd { RUN_DEAD_END, RUN_JUMP_POINT, RUN_NEXT_CHUNK } RunEnd;

// A straight scan: how many cells it goes, with a RunEnd in the two low bits.
typedef uint8_t Run;

static inline Run run_of(int length, RunEnd end) { return (Run)(length << 2 | end); }
static inline int run_length(Run run) { return run >> 2; }
static inline RunEnd run_end(Run run) { return (RunEnd)(run & 3); }

typedef struct Cell {
  double cost;              // of entering it
  Run runs[STRAIGHT_COUNT]; // where a scan that enters it gets to, within its chunk
  uint16_t leaps;           // for each straight direction, four bits: the cells spanned by a leap over a ledge, or 0
  uint8_t steps;            // a bit for each direction that is open
  bool open : 1;            // the agent fits
  bool uniform : 1;         // it and its neighbours cost the same, and only closed cells stop steps between them
  bool clear : 1; // nothing is in the agent's way anywhere in the square of four centres that has this at its top left
  bool by_passage : 1; // it is a corner of a passage
} Cell;

static inline int direction_turn(int direction, int eighths) { return (direction + eighths) & 7; }
static inline bool direction_is_diagonal(int direction) { return direction & 1; }
static inline double direction_length(int direction) { return direction_is_diagonal(direction) ? DIAGONAL_LENGTH : 1; }

static inline int direction_cols(int direction) {
  static const int cols[DIRECTION_COUNT] = {1, 1, 0, -1, -1, -1, 0, 1};
  return cols[direction];
}

static inline int direction_rows(int direction) { return direction_cols(direction_turn(direction, -2)); }

static inline bool place_equal(Place a, Place b) { return a.col == b.col && a.row == b.row; }

static inline Place place_toward(Place from, int direction, int count) {
  return (Place){from.col + direction_cols(direction) * count, from.row + direction_rows(direction) * count};
}

static inline bool cell_can_step(const Cell *cell, int direction) { return cell->steps >> direction & 1; }
static inline int cell_leap(const Cell *cell, int straight) { return cell->leaps >> 2 * straight & 15; }

// A leap never costs less than its length, or the search's estimate of the cost could be too high.
static inline double leap_cost(int length) { return length < 2 ? 2 : length; }

// Whether a path that enters a uniform cell heading straight may have to turn there, by -2 or 2 eighths: the way to
// that side is open, and could not have been taken by a diagonal from the cell before.
static inline bool cell_forces_turn(const Cell *cell, int heading, int turn) {
  return cell_can_step(cell, direction_turn(heading, turn)) &&
         !cell_can_step(cell, direction_turn(heading, turn + turn / 2));
}

#endif
