// Settles one node of a wavefront: improves on the step that reached it, then offers the nodes that lead to it.
#include "nav/wavefront.h"

// A centre that is being settled. Its neighbours are found by their offset in the arrays, which are by rows.
typedef struct Settling {
  const Cell *cell;
  FloodNode *node;
  double *cost;
  ptrdiff_t columns;
} Settling;

// For the square that lies that way. The neighbour on that diagonal must be in the grid.
static bool settling_is_clear_toward(const Settling *at, int across, int down) {
  return at->cell[(across < 0 ? -1 : 0) + (down < 0 ? -at->columns : 0)].clear;
}

// The neighbour, if it is settled and on ground of the same cost.
static const FloodNode *settling_neighbour(const Settling *at, int across, int down) {
  ptrdiff_t offset = across + down * at->columns;
  return (at->node[offset].flags & FLOOD_SETTLED) && at->cell[offset].cost == at->cell->cost ? &at->node[offset] : NULL;
}

static bool settling_has_view_from(const Settling *at, int across, int down) {
  const FloodNode *neighbour = settling_neighbour(at, across, down);
  return neighbour && (neighbour->flags & WAVEFRONT_IN_VIEW);
}

// The source is in view if it is from the neighbours on both sides of the line to it.
static bool wavefront_try_view(const Settling *at, int to_across, int to_down) {
  int across = (to_across > 0) - (to_across < 0), down = (to_down > 0) - (to_down < 0);
  int wide = abs(to_across), tall = abs(to_down);
  if (!settling_has_view_from(at, across, down)) return false;
  if (across == 0 || down == 0) {
    int direction = across != 0 ? 2 - 2 * across : 4 - 2 * down;
    if (!cell_can_step(at->cell, direction)) return false;
  } else if (!settling_is_clear_toward(at, across, down) ||
             (wide != tall && !settling_has_view_from(at, wide > tall ? across : 0, wide > tall ? 0 : down))) {
    return false;
  }
  double scale = (double)WAVEFRONT_CELL / (wide > tall ? wide : tall);
  *at->cost = vec_length(vec(to_across, to_down)) * at->cell->cost;
  at->node->toward[0] = (int8_t)(to_across * scale);
  at->node->toward[1] = (int8_t)(to_down * scale);
  at->node->flags |= WAVEFRONT_IN_VIEW;
  return true;
}

// Tries the way between a straight neighbour and the diagonal one beside it, taking the wave there to be a line.
static void wavefront_try_between(const Settling *at, Place straight, Place diagonal) {
  if (!settling_is_clear_toward(at, diagonal.col, diagonal.row)) return;
  const FloodNode *near = settling_neighbour(at, straight.col, straight.row);
  const FloodNode *far = settling_neighbour(at, diagonal.col, diagonal.row);
  if (!near || !far) return;
  double near_cost = at->cost[near - at->node];
  double sine = (near_cost - at->cost[far - at->node]) / at->cell->cost;
  if (sine <= 0 || sine >= DIAGONAL_LENGTH / 2) return;
  double cosine = sqrt(1 - sine * sine), cost = near_cost + cosine * at->cell->cost;
  if (cost >= *at->cost) return;
  int aside = (int)(sine / cosine * WAVEFRONT_CELL + 0.5);
  *at->cost = cost;
  at->node->toward[0] = (int8_t)(straight.col * WAVEFRONT_CELL + (diagonal.col - straight.col) * aside);
  at->node->toward[1] = (int8_t)(straight.row * WAVEFRONT_CELL + (diagonal.row - straight.row) * aside);
}

static void wavefront_improve(const Flood *flood, const Grid *grid, Spot spot, const Settling *at) {
  if (spot_equal(spot, flood->source)) {
    at->node->flags |= WAVEFRONT_IN_VIEW;
    return;
  }
  if (spot_is_center(flood->source) &&
      wavefront_try_view(at, (flood->source.x - spot.x) / 2, (flood->source.y - spot.y) / 2))
    return;
  Place step = {at->node->toward[0] / WAVEFRONT_CELL, at->node->toward[1] / WAVEFRONT_CELL};
  if (step.col != 0 && step.row != 0) {
    wavefront_try_between(at, (Place){step.col, 0}, step);
    wavefront_try_between(at, (Place){0, step.row}, step);
    return;
  }
  // A half step comes to no cell at all.
  for (int side = -1; side <= 1 && (step.col != 0 || step.row != 0); side += 2) {
    Place diagonal = {step.col + side * step.row, step.row + side * step.col};
    if (grid_holds_spot(grid, (Spot){spot.x + 2 * diagonal.col, spot.y + 2 * diagonal.row}))
      wavefront_try_between(at, step, diagonal);
  }
}

// A step costs the mean of its two cells. Going by the cell entered would make the edge of a swamp as good as the road.
static void wavefront_offer_steps(Flood *flood, const Grid *grid, Spot spot, const Settling *at) {
  for (int heading = 0; heading < DIRECTION_COUNT; heading++) {
    Spot from = spot_toward(spot, heading, -2);
    if (!grid_holds_spot(grid, from)) continue;
    int across = direction_cols(heading), down = direction_rows(heading);
    ptrdiff_t offset = -(across + down * at->columns);
    if (at->node[offset].flags & FLOOD_SETTLED) continue;
    // A grid without diagonal steps still steers any way through open ground.
    if (!cell_can_step(&at->cell[offset], heading) &&
        !(direction_is_diagonal(heading) && settling_is_clear_toward(at, -across, -down)))
      continue;
    double step = direction_length(heading) * (at->cell->cost + at->cell[offset].cost) / 2;
    flood_offer(flood, &at->node[offset], from, *at->cost + step, across * WAVEFRONT_CELL, down * WAVEFRONT_CELL);
  }
}

static void wavefront_offer_half_steps(Flood *flood, Grid *grid, Spot spot, double cost) {
  double ground = grid_spot_cost(grid, spot);
  for (int heading = 0; heading < DIRECTION_COUNT; heading++) {
    Spot from = spot_toward(spot, heading, -1);
    if (!grid_holds_spot(grid, from) || !(grid_half_steps(grid, from) >> heading & 1)) continue;
    double step = direction_length(heading) * (ground + grid_spot_cost(grid, from)) / 4;
    flood_offer(flood, &flood->nodes[grid_node_index(grid, from)], from, cost + step,
                direction_cols(heading) * WAVEFRONT_CELL / 2, direction_rows(heading) * WAVEFRONT_CELL / 2);
  }
}

static void wavefront_expand(Flood *flood, Grid *grid, Spot spot, FloodNode *node) {
  if (spot_is_center(spot)) {
    Settling at = {&grid->cells[grid_index(grid, spot_owner(spot))], node, flood_cost(flood, node),
                   grid->settings.columns};
    node->flags |= at.cell->clear ? WAVEFRONT_CLEAR : 0;
    wavefront_improve(flood, grid, spot, &at);
    wavefront_offer_steps(flood, grid, spot, &at);
    if (!at.cell->by_passage) return;
  }
  wavefront_offer_half_steps(flood, grid, spot, *flood_cost(flood, node));
}

FloodNode *wavefront_settle(Flood *flood, Grid *grid, Spot spot) {
  return flood_settle(flood, grid, spot, wavefront_expand);
}
