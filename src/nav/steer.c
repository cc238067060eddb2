// Turns a wavefront, which has a way for each node, into a way for each point.
#include "nav/steer.h"

#include "nav/wavefront.h"

// What steering does in a square. It is kept in the flags of the node at its top left, above the flood's own.
typedef enum SquareKind {
  SQUARE_UNJUDGED,
  SQUARE_IN_VIEW,  // goes straight to the goal
  SQUARE_SMOOTH,   // blends the ways of its corners
  SQUARE_CORNERED, // a closed cell or the like is near, but its open corners are all one: tries the way of the nearest
  SQUARE_AWKWARD,  // looks at each of its nodes
} SquareKind;

enum { SQUARE_KIND_SHIFT = 2 };

// Within this many half cells of the wavefront's source, an agent looks whether it can go straight to the goal.
enum { HOMING_RANGE = 4 };

static Vec node_toward(const FloodNode *node) { return vec(node->toward[0], node->toward[1]); }

static Vec steer_to_world(const Grid *grid, Vec toward) {
  return vec_times(toward, vec_scale(grid->settings.cell_size, 1.0 / WAVEFRONT_CELL));
}

static bool steer_is_homing(const FlowField *field, Spot corner) {
  Spot source = field->access.node;
  return abs(corner.x + 1 - source.x) <= HOMING_RANGE && abs(corner.y + 1 - source.y) <= HOMING_RANGE;
}

// Behind an obstacle two streams part, and a blend of their ways would lead straight into it.
static bool ways_agree(const FloodNode *a, const FloodNode *b) {
  Vec first = node_toward(a), second = node_toward(b);
  return vec_dot(first, second) > fabs(vec_cross(first, second)) / 2;
}

// Whether each side of a square is an open step both ways, or has a closed cell at an end, and they leave no open cell
// cut off from the others.
static bool square_is_one_piece(Grid *grid, Place square) {
  int open = 0, steps = 0;
  Place place = square;
  for (int direction = DIRECTION_RIGHT; direction < DIRECTION_COUNT; direction += 2) {
    const Cell *cell = grid_cell(grid, place);
    place = place_toward(place, direction, 1);
    const Cell *next = grid_cell(grid, place);
    bool joined = cell_can_step(cell, direction) && cell_can_step(next, direction_turn(direction, 4));
    if (cell->by_passage || (cell->open && next->open && !joined)) return false;
    open += cell->open;
    steps += joined;
  }
  return open > 1 && steps >= open - 1;
}

static SquareKind steer_judge_settled_square(const FlowField *field, const FloodNode *top, bool clear) {
  const FloodNode *bottom = top + field->grid->settings.columns;
  if (!clear) return SQUARE_CORNERED;
  if (top[0].flags & top[1].flags & bottom[0].flags & bottom[1].flags & WAVEFRONT_IN_VIEW) return SQUARE_IN_VIEW;
  return ways_agree(top, bottom + 1) && ways_agree(top + 1, bottom) ? SQUARE_SMOOTH : SQUARE_CORNERED;
}

static COLD SquareKind steer_judge_square(FlowField *field, Place square) {
  Grid *grid = field->grid;
  Spot corner = spot_of_place(square);
  bool clear = grid_cell(grid, square)->clear;
  bool is_simple = !steer_is_homing(field, corner) && (clear || square_is_one_piece(grid, square));
  for (int i = 0; i < 4 && is_simple; i++) {
    Spot spot = {corner.x + i % 2 * 2, corner.y + i / 2 * 2};
    is_simple = wavefront_settle(&field->wavefront, grid, spot) || !grid_has_node(grid, spot);
  }
  FloodNode *top = flood_center(&field->wavefront, grid, square);
  if (!top || grid->agent.status != STATUS_OK) return SQUARE_AWKWARD;
  SquareKind kind = is_simple ? steer_judge_settled_square(field, top, clear) : SQUARE_AWKWARD;
  top->flags |= (uint8_t)(kind << SQUARE_KIND_SHIFT);
  return kind;
}

// An agent near an obstacle or the goal.
typedef struct Steering {
  FlowField *field;
  Grid *grid;
  Vec center;
  double travel;
  bool by_sight; // the agent does not fit here, so it must be a smaller body that asks
} Steering;

static bool steering_can_go(const Steering *steering, Vec to) {
  return agent_can_go(&steering->grid->agent, steering->center, to, steering->by_sight);
}

// The way on by a node that the agent can go to. Its lane is the line from the node to where that points.
static Vec steering_by_node(const Steering *steering, Vec point, const FloodNode *node) {
  Vec lane = steer_to_world(steering->grid, node_toward(node)), way = vec_sub(point, steering->center);
  if (vec_is_zero(lane)) return way;
  if (steering_can_go(steering, vec_add(point, lane))) return vec_add(way, lane);
  // In a tight door only the lane itself is free, and heading for the node would overshoot it back and forth. So once
  // the lane is within one move, the agent heads for the farthest point of it that is.
  double length = vec_length(lane), aside = vec_cross(way, lane) / length;
  double spare = steering->travel * steering->travel - aside * aside;
  double along = spare < 0 ? 0 : (sqrt(spare) - vec_dot(way, lane) / length) / length;
  return vec_along(way, lane, lesser(greater(along, 0), 1));
}

typedef struct Waypost {
  Vec point;
  FloodNode node;
  double rank; // the lowest is tried first
} Waypost;

// Lists the nodes of a square that lead to the goal. One that the agent cannot go to may be left out: it may be far
// round a wall, and must not make the search go there. Sets `dead_end` if the agent can go to one that leads nowhere.
static int steering_list_nodes(const Steering *steering, Spot corner, Waypost posts[9], bool *dead_end) {
  Grid *grid = steering->grid;
  Flood *flood = &steering->field->wavefront;
  bool has_square = corner.x >= 0 && corner.y >= 0;
  int spacing = !has_square || grid_cell(grid, spot_owner(corner))->by_passage ? 1 : 2, count = 0;
  double ground = grid_cell(grid, grid_place_at(grid, steering->center))->cost;
  Vec per_cell = vec(ground / grid->settings.cell_size.x, ground / grid->settings.cell_size.y);
  for (Spot spot = corner; spot.y <= corner.y + 2; spot.y += spacing) {
    for (spot.x = corner.x; spot.x <= corner.x + 2; spot.x += spacing) {
      if (!grid_holds_spot(grid, spot) || !grid_has_node(grid, spot)) continue;
      Vec point = grid_spot_point(grid, spot);
      const FloodNode *node = flood_peek(flood, grid, spot);
      if (!node && steering_can_go(steering, point)) {
        node = wavefront_settle(flood, grid, spot);
        *dead_end |= !node;
      }
      if (!node) continue;
      // A line of sight may pass through a slit, so only the nearest node is trusted.
      double rank =
          vec_length(vec_times(vec_sub(point, steering->center), per_cell)) + (steering->by_sight ? 0 : node->cost);
      posts[count++] = (Waypost){point, *node, rank};
    }
  }
  return count;
}

// For an agent that can go to no node of its own square.
static COLD bool steering_from_afar(const Steering *steering, Vec *way) {
  Access access =
      grid_access(steering->grid, steering->center, ACCESS_LEAVING | (steering->by_sight ? ACCESS_BY_SIGHT : 0));
  *way = vec_sub(access.bend, steering->center);
  return access.found && wavefront_settle(&steering->field->wavefront, steering->grid, access.node);
}

static bool steering_by_square(const Steering *steering, Spot corner, Vec *way) {
  Waypost posts[9];
  bool dead_end = false;
  for (int count = steering_list_nodes(steering, corner, posts, &dead_end); count > 0; count--) {
    int best = 0;
    for (int i = 1; i < count; i++) best = posts[i].rank < posts[best].rank ? i : best;
    if (steering_can_go(steering, posts[best].point)) {
      *way = steering_by_node(steering, posts[best].point, &posts[best].node);
      return true;
    }
    // The rest keep their order, so that a tie goes the same way whichever of them were listed.
    memmove(posts + best, posts + best + 1, (size_t)(count - best - 1) * sizeof *posts);
  }
  return !dead_end && steering_from_afar(steering, way);
}

static bool steering_home(const Steering *steering, Vec *way) {
  const FlowField *field = steering->field;
  Agent *agent = &steering->grid->agent;
  bool by_sight = steering->by_sight || !field->fits;
  Vec aim = field->goal.point;
  if (!agent_can_go(agent, steering->center, aim, by_sight)) {
    aim = field->access.bend;
    if (vec_equal(aim, grid_spot_point(steering->grid, field->access.node)) || !steering_can_go(steering, aim))
      return false;
  }
  *way = vec_sub(aim, steering->center);
  return true;
}

static COLD bool steer_with_care(FlowField *field, Vec center, Place square, double travel, Vec *way) {
  Grid *grid = field->grid;
  Spot corner = spot_of_place(square);
  bool homing = steer_is_homing(field, corner);
  Steering steering = {field, grid, center, travel, !agent_fits_quickly(&grid->agent, center)};
  return (homing && steering_home(&steering, way)) || steering_by_square(&steering, corner, way);
}

// In squares from the centre of the first cell.
static inline Vec steer_to_squares(const Grid *grid, Vec point) {
  return vec_sub(vec_times(vec_sub(point, grid->settings.origin), grid->cells_per_unit), vec(0.5, 0.5));
}

static inline bool steer_holds_square(const Grid *grid, Vec squares) {
  return squares.x >= 0 && squares.y >= 0 && squares.x < grid->settings.columns - 1 &&
         squares.y < grid->settings.rows - 1;
}

HOT_DEFINITION void flow_prefetch(const FlowField *field, Vec point) {
  Vec squares = steer_to_squares(field->grid, point);
  if (!field->wavefront.has_begun || !steer_holds_square(field->grid, squares)) return;
  const FloodNode *top = &field->wavefront.nodes[grid_index(field->grid, (Place){(int)squares.x, (int)squares.y})];
  PREFETCH(top);
  PREFETCH(top + 1);
  PREFETCH(top + field->grid->settings.columns);
  PREFETCH(top + field->grid->settings.columns + 1);
  lookout_prefetch(&field->grid->agent.lookout, point);
}

HOT_DEFINITION bool flow_steer(FlowField *field, Vec center, double travel, Vec *way) {
  Grid *grid = field->grid;
  ASSERT(field->access_is_known || grid->agent.status != STATUS_OK);
  if (!field->access.found) return false;
  Vec squares = steer_to_squares(grid, center);
  if (!steer_holds_square(grid, squares)) {
    return grid_holds_point(grid, center) &&
           steer_with_care(field, center, (Place){(int)floor(squares.x), (int)floor(squares.y)}, travel, way);
  }
  Place square = {(int)squares.x, (int)squares.y};
  const FloodNode *top = flood_center(&field->wavefront, grid, square);
  SquareKind kind = top ? top->flags >> SQUARE_KIND_SHIFT : SQUARE_UNJUDGED;
  if (kind == SQUARE_UNJUDGED) {
    kind = steer_judge_square(field, square);
    top = flood_center(&field->wavefront, grid, square);
  }
  double right = squares.x - square.col, down = squares.y - square.row;
  if (kind == SQUARE_SMOOTH) {
    const FloodNode *bottom = top + grid->settings.columns;
    Vec upper = vec_along(vec_scale(node_toward(top), 1 - right), node_toward(top + 1), right);
    Vec lower = vec_along(vec_scale(node_toward(bottom), 1 - right), node_toward(bottom + 1), right);
    *way = steer_to_world(grid, vec_along(vec_scale(upper, 1 - down), lower, down));
    return true;
  }
  if (kind == SQUARE_IN_VIEW) {
    *way = vec_sub(field->goal.point, center);
    return true;
  }
  if (kind == SQUARE_CORNERED) {
    Place nearest = {square.col + (right >= 0.5), square.row + (down >= 0.5)};
    const FloodNode *node = &field->wavefront.nodes[grid_index(grid, nearest)];
    Vec aim = vec_add(grid_center(grid, nearest), steer_to_world(grid, node_toward(node)));
    *way = vec_sub(aim, center);
    if ((node->flags & FLOOD_SETTLED) && agent_can_go(&grid->agent, center, aim, false)) return true;
  }
  return steer_with_care(field, center, square, travel, way);
}
