// The straight and diagonal scans of jump point search. jump_points.h explains the method.
#include "nav/jump_points.h"

// A scan queues the cell it has got to after this many, so a short path in a vast open grid surveys little of it.
enum { STRAIGHT_SCAN_LIMIT = 64, DIAGONAL_SCAN_LIMIT = 16 };

// The steps from `from` to the goal, if it lies straight ahead, or else 0 or less.
static int scan_goal_ahead(const PathSearch *search, Place from, int heading) {
  int cols = search->goal_cell.col - from.col, rows = search->goal_cell.row - from.row;
  if (direction_cols(heading)) return rows == 0 ? cols * direction_cols(heading) : 0;
  return cols == 0 ? rows * direction_rows(heading) : 0;
}

// The first step must be open. Every cell of a scan costs the same, since all but its last are uniform.
HOT void scan_straight(const PathSearch *search, uint32_t parent, Place from, double cost, int heading) {
  const Cell *cell;
  Run run;
  int length = 1;
  do {
    cell = grid_cell(search->grid, place_toward(from, heading, length));
    run = cell->runs[heading / 2];
    length += run_length(run);
  } while (run_end(run) == RUN_NEXT_CHUNK && length < STRAIGHT_SCAN_LIMIT);

  int to_goal = scan_goal_ahead(search, from, heading);
  if (to_goal > 0 && to_goal <= length)
    length = to_goal;
  else if (run_end(run) == RUN_DEAD_END)
    return;
  Place to = place_toward(from, heading, length);
  search_offer(search, to, cost + length * grid_cell(search->grid, to)->cost, (Arrival){parent, heading, false});
}

HOT void scan_diagonal(const PathSearch *search, uint32_t parent, Place from, double cost, int heading) {
  int left = direction_turn(heading, -1), right = direction_turn(heading, 1);
  for (int length = 1;; length++) {
    Place place = place_toward(from, heading, length);
    const Cell *cell = grid_cell(search->grid, place);
    double reached = cost + length * DIAGONAL_LENGTH * cell->cost;
    if (!cell->uniform || length == DIAGONAL_SCAN_LIMIT || place_equal(place, search->goal_cell)) {
      search_offer(search, place, reached, (Arrival){parent, heading, false});
      return;
    }
    if (cell_can_step(cell, left)) scan_straight(search, parent, place, reached, left);
    if (cell_can_step(cell, right)) scan_straight(search, parent, place, reached, right);
    if (!cell_can_step(cell, heading)) return;
  }
}

static unsigned scan_headings(const Cell *cell, Arrival arrival) {
  int heading = arrival.heading;
  if (!cell->uniform || arrival.leapt || heading == NO_DIRECTION) return cell->steps;
  unsigned headings = 1U << heading;
  for (int side = -1; side <= 1; side += 2) {
    if (direction_is_diagonal(heading))
      headings |= 1U << direction_turn(heading, side);
    else if (cell_forces_turn(cell, heading, 2 * side))
      headings |= 1U << direction_turn(heading, side) | 1U << direction_turn(heading, 2 * side);
  }
  return headings & cell->steps;
}

void search_offer_jump_points(const PathSearch *search, uint32_t index) {
  // A copy, since a survey on the way may move the nodes.
  Node node = search->grid->frontier.nodes[index];
  Place from = grid_place(search->grid, index);
  unsigned headings = scan_headings(&search->grid->cells[index], node.arrival);
  for (int heading = 0; heading < DIRECTION_COUNT; heading += 2) {
    if (headings >> heading & 1) scan_straight(search, index, from, node.cost, heading);
    if (headings >> heading & 2) scan_diagonal(search, index, from, node.cost, heading + 1);
  }
}
