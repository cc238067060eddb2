// Turns a wavefront, which has a way for each node, into a way for each point.
#include "nav/steer.h"

#include "nav/wavefront.h"

// What steering does in a square. It is kept in the flags of the node at its top left, above the flood's own.
typedef enum SquareKind {
  SQUARE_UNJUDGED,
  SQUARE_IN_VIEW,  // goes straight to the goal
  SQUARE_SKIRTING, // the same if it can, but an obstacle is close by
  SQUARE_SMOOTH,   // blends the ways of its corners
  SQUARE_CORNERED, // a closed cell or the like is near, but its open corners are all one: tries the way of the nearest
  SQUARE_AWKWARD,  // looks at each of its nodes
} SquareKind;

enum { SQUARE_KIND_SHIFT = 8 };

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

static bool square_is_far_from_walls(Grid *grid, Place square) {
  for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
    Place beside = place_toward(square, direction, 1);
    if (!grid_holds(grid, beside) || !grid_cell(grid, beside)->clear) return false;
  }
  return true;
}

static SquareKind steer_judge_settled_square(const FlowField *field, Place square, const FloodNode *top, bool clear) {
  const FloodNode *bottom = top + field->grid->settings.columns;
  if (!clear) return SQUARE_CORNERED;
  if (top[0].flags & top[1].flags & bottom[0].flags & bottom[1].flags & WAVEFRONT_IN_VIEW)
    return square_is_far_from_walls(field->grid, square) ? SQUARE_IN_VIEW : SQUARE_SKIRTING;
  return ways_agree(top, bottom + 1) && ways_agree(top + 1, bottom) ? SQUARE_SMOOTH : SQUARE_CORNERED;
}

static COLD SquareKind steer_judge_square(FlowField *field, Place square) {
  Grid *grid = field->grid;
  Spot corner = spot_of_place(square);
  // The cells are seldom in the processor's cache, and the nodes are.
  const FloodNode *settled = flood_peek(&field->wavefront, grid, corner);
  bool clear = settled ? settled->flags & WAVEFRONT_CLEAR : grid_cell(grid, square)->clear;
  bool is_simple = !steer_is_homing(field, corner) && (clear || square_is_one_piece(grid, square));
  for (int i = 0; i < 4 && is_simple; i++) {
    Spot spot = {corner.x + i % 2 * 2, corner.y + i / 2 * 2};
    is_simple = flood_peek(&field->wavefront, grid, spot) || wavefront_settle(&field->wavefront, grid, spot) ||
                !grid_has_node(grid, spot);
  }
  FloodNode *top = flood_center(&field->wavefront, grid, square);
  if (!top || grid->agent.status != STATUS_OK) return SQUARE_AWKWARD;
  SquareKind kind = is_simple ? steer_judge_settled_square(field, square, top, clear) : SQUARE_AWKWARD;
  top->flags |= (uint16_t)(kind << SQUARE_KIND_SHIFT);
  return kind;
}

// An agent near an obstacle or the goal.
typedef struct Steering {
  FlowField *field;
  Grid *grid;
  Vec center;
  double travel;
  Vec cost_per_unit;
  bool is_chaser; // it never goes past the end of its way
  bool fits;      // the grid's agent does, at the centre
  Probe probe;    // the agent, or else the smaller body that asks, or else a line of sight
  bool dead_end;  // it can go to a node that leads nowhere
  double cost;    // by the way that was found
} Steering;

static bool steering_is_by(const Steering *steering, Probe probe) { return steering->probe.outline == probe.outline; }

// Between two places where the agent fits, a small body may be able to go to either. It must not give up because the
// nearer is a dead end.
static bool steering_is_by_body(const Steering *steering) {
  const Agent *agent = &steering->grid->agent;
  return !steering_is_by(steering, agent_probe(agent)) && !steering_is_by(steering, agent_sight(agent));
}

static bool steering_can_go(const Steering *steering, Vec to) {
  return agent_can_go(&steering->grid->agent, steering->probe, steering->center, to);
}

// Of a straight way over the ground that the agent is on.
static double steering_cost_of(const Steering *steering, Vec way) {
  return vec_length(vec_times(way, steering->cost_per_unit));
}

// The way on by a node that the agent can go to. Its lane is the line from the node to where that points.
static Vec steering_by_node(Steering *steering, Vec point, const FloodNode *node) {
  Vec lane = steer_to_world(steering->grid, node_toward(node)), way = vec_sub(point, steering->center);
  if (vec_is_zero(lane)) return way;
  if (steering_can_go(steering, vec_add(point, lane))) return vec_add(way, lane);
  // In a tight door only the lane itself is free, and heading for the node would overshoot it back and forth. So once
  // the lane is within one move, the agent heads for the farthest point of it that is.
  double length = vec_length(lane), aside = vec_cross(way, lane) / length;
  double spare = steering->travel * steering->travel - aside * aside;
  double nearest = -vec_dot(way, lane) / length / length;
  double farthest = lesser(greater(nearest + sqrt(greater(spare, 0)) / length, 0), 1);
  // A corner may be in the way of that. One who would overshoot a nearer point does best to slide along the corner.
  if (!steering->is_chaser) return spare > 0 ? vec_along(way, lane, farthest) : way;
  // A chaser need not risk being hooked there. Nor does it go back to the node if it can help it, or a neighbour could
  // push it off the lane at the same place each time.
  if (steering_can_go(steering, vec_along(point, lane, farthest))) return vec_along(way, lane, farthest);
  nearest = lesser(greater(nearest, 0), 1);
  return spare > 0 && steering_can_go(steering, vec_along(point, lane, nearest)) ? vec_along(way, lane, nearest) : way;
}

typedef struct Waypost {
  Vec point;
  FloodNode node;
  double cost;
  double rank; // the lowest is tried first
} Waypost;

// Lists the nodes of a square that lead to the goal. One that the agent cannot go to may be left out: it may be far
// round a wall, and must not make the search go there.
static int steering_list_nodes(Steering *steering, Spot corner, Waypost posts[9]) {
  Grid *grid = steering->grid;
  Flood *flood = &steering->field->wavefront;
  int spacing = !grid_holds_spot(grid, corner) || grid_cell(grid, spot_owner(corner))->by_passage ? 1 : 2, count = 0;
  for (Spot spot = corner; spot.y <= corner.y + 2; spot.y += spacing) {
    for (spot.x = corner.x; spot.x <= corner.x + 2; spot.x += spacing) {
      if (!grid_holds_spot(grid, spot) || !grid_has_node(grid, spot)) continue;
      Vec point = grid_spot_point(grid, spot);
      const FloodNode *node = flood_peek(flood, grid, spot);
      if (!node && steering_can_go(steering, point)) {
        node = wavefront_settle(flood, grid, spot);
        steering->dead_end |= !node;
      }
      if (!node) continue;
      // A line of sight may pass through a slit, so only the nearest node is trusted.
      double rank = steering_cost_of(steering, vec_sub(point, steering->center)) +
                    (steering_is_by(steering, agent_sight(&grid->agent)) ? 0 : *flood_cost(flood, node));
      posts[count++] = (Waypost){point, *node, *flood_cost(flood, node), rank};
    }
  }
  return count;
}

// The agent must be able to go to its node.
static Vec steering_take_post(Steering *steering, const Waypost *post) {
  Vec way = steering_by_node(steering, post->point, &post->node);
  Vec past_node = vec_sub(vec_add(steering->center, way), post->point);
  steering->cost = steering_cost_of(steering, way) + post->cost - steering_cost_of(steering, past_node);
  return way;
}

// For an agent that can go to no node of its own square.
static COLD bool steering_from_afar(Steering *steering, Vec *way) {
  Grid *grid = steering->grid;
  Flood *flood = &steering->field->wavefront;
  Access access = steering_is_by(steering, agent_probe(&grid->agent))
                      ? grid_access(grid, steering->center, ACCESS_LEAVING)
                      : grid_access_for(grid, steering->center, steering->probe.shape,
                                        steering_is_by_body(steering) ? flood : NULL);
  const FloodNode *node = access.found ? wavefront_settle(flood, grid, access.node) : NULL;
  steering->dead_end = access.found && !node;
  if (!node) return false;
  Waypost post = {grid_spot_point(grid, access.node), *node, *flood_cost(flood, node), 0};
  if (vec_equal(access.bend, post.point)) {
    *way = steering_take_post(steering, &post);
  } else {
    *way = vec_sub(access.bend, steering->center);
    steering->cost =
        steering_cost_of(steering, *way) + steering_cost_of(steering, vec_sub(post.point, access.bend)) + post.cost;
  }
  return true;
}

static bool steering_by_square(Steering *steering, Spot corner, Vec *way) {
  Waypost posts[9];
  for (int count = steering_list_nodes(steering, corner, posts); count > 0; count--) {
    int best = 0;
    for (int i = 1; i < count; i++) best = posts[i].rank < posts[best].rank ? i : best;
    if (steering_can_go(steering, posts[best].point)) {
      *way = steering_take_post(steering, &posts[best]);
      return true;
    }
    // The rest keep their order, so that a tie goes the same way whichever of them were listed.
    memmove(posts + best, posts + best + 1, (size_t)(count - best - 1) * sizeof *posts);
  }
  return (!steering->dead_end || steering_is_by_body(steering)) && steering_from_afar(steering, way);
}

static bool steering_home(Steering *steering, Vec *way) {
  const FlowField *field = steering->field;
  Agent *agent = &steering->grid->agent;
  Vec aim = field->goal.point;
  if (!agent_can_go(agent, field->fits ? steering->probe : agent_sight(agent), steering->center, aim)) {
    aim = field->access.bend;
    if (vec_equal(aim, grid_spot_point(steering->grid, field->access.node)) || !steering_can_go(steering, aim))
      return false;
  }
  *way = vec_sub(aim, steering->center);
  // The nodes' costs are to the source, which is not quite the goal. Below zero, this is ahead of all of them.
  steering->cost = -1 / (1 + vec_length(*way) + vec_length(vec_sub(field->goal.point, aim)));
  return true;
}

static bool steering_find_way(Steering *steering, Probe probe, Vec *way) {
  steering->probe = probe;
  steering->dead_end = false;
  Vec cells = grid_to_cells(steering->grid, steering->center);
  Spot corner = spot_of_place((Place){(int)floor(cells.x - 0.5), (int)floor(cells.y - 0.5)});
  return (steer_is_homing(steering->field, corner) && steering_home(steering, way)) ||
         steering_by_square(steering, corner, way);
}

// The centre must be in the grid.
static Steering steering_begin(FlowField *field, Vec center, double travel) {
  Grid *grid = field->grid;
  double ground = grid_cell(grid, grid_place_at(grid, center))->cost;
  return (Steering){.field = field,
                    .grid = grid,
                    .center = center,
                    .travel = travel,
                    .cost_per_unit = vec(ground / grid->settings.cell_size.x, ground / grid->settings.cell_size.y),
                    .fits = agent_fits_quickly(&grid->agent, center)};
}

// A smaller body may be where the agent does not fit, or in a strip from which that can go to no node.
static bool steering_find_sure_way(Steering *steering, Probe body, Vec *way) {
  steering->is_chaser = body.shape != NULL;
  if (steering->fits && steering_find_way(steering, agent_probe(&steering->grid->agent), way)) return true;
  return steering->is_chaser && !steering->dead_end && steering_find_way(steering, body, way);
}

static COLD bool steer_with_care(FlowField *field, Bearing *bearing) {
  if (!grid_holds_point(field->grid, bearing->center)) return false;
  Steering steering = steering_begin(field, bearing->center, bearing->travel);
  if (steering_find_sure_way(&steering, bearing->body, &bearing->way)) return true;
  // A line of sight is the last resort, since it may graze a corner that the body would catch on.
  bearing->by_sight = true;
  return !steering.fits && steering_find_way(&steering, agent_sight(&field->grid->agent), &bearing->way);
}

double flow_cost_from(FlowField *field, Vec center, Probe body) {
  if (!field->access.found || !grid_holds_point(field->grid, center)) return INFINITY;
  Steering steering = steering_begin(field, center, 0);
  Vec way;
  return steering_find_sure_way(&steering, body, &way) ? steering.cost : INFINITY;
}

// A point within its square, in this many parts of a side.
enum { SQUARE_PARTS = 256 };

typedef struct SquarePoint {
  Place square; // its column is -1 in the margin round the outermost centres, and outside the grid
  int right, down;
} SquarePoint;

// Also asks for the memory of its nodes.
HOT SquarePoint steer_locate(const FlowField *field, Vec point) {
  const Grid *grid = field->grid;
  Vec squares = vec_sub(vec_times(vec_sub(point, grid->settings.origin), grid->cells_per_unit), vec(0.5, 0.5));
  if (!box_holds((Box){{0, 0}, vec(grid->settings.columns - 1 - FLUSH, grid->settings.rows - 1 - FLUSH)},
                 box_of_point(squares)))
    return (SquarePoint){{-1, -1}, 0, 0};
  uint64_t x = (uint64_t)(int64_t)(squares.x * SQUARE_PARTS), y = (uint64_t)(int64_t)(squares.y * SQUARE_PARTS);
  SquarePoint at = {
      {(int)(x / SQUARE_PARTS), (int)(y / SQUARE_PARTS)}, (int)(x % SQUARE_PARTS), (int)(y % SQUARE_PARTS)};
  if (field->wavefront.has_begun) {
    const FloodNode *top = &field->wavefront.nodes[grid_index(grid, at.square)], *bottom = top + grid->settings.columns;
    PREFETCH(top);
    PREFETCH(bottom);
  }
  return at;
}

HOT SquareKind steer_square_kind(FlowField *field, Place square) {
  if (square.col < 0) return SQUARE_AWKWARD;
  const FloodNode *top = flood_center(&field->wavefront, field->grid, square);
  SquareKind kind = top ? top->flags >> SQUARE_KIND_SHIFT : SQUARE_UNJUDGED;
  return kind == SQUARE_UNJUDGED ? steer_judge_square(field, square) : kind;
}

HOT Vec steer_blend(const FlowField *field, SquarePoint at) {
  const FloodNode *top = &field->wavefront.nodes[grid_index(field->grid, at.square)],
                  *bottom = top + field->grid->settings.columns;
  int left = SQUARE_PARTS - at.right, up = SQUARE_PARTS - at.down, blend[2];
  for (int axis = 0; axis < 2; axis++) {
    blend[axis] = (top[0].toward[axis] * left + top[1].toward[axis] * at.right) * up +
                  (bottom[0].toward[axis] * left + bottom[1].toward[axis] * at.right) * at.down;
  }
  return vec_times(vec(blend[0], blend[1]),
                   vec_scale(field->grid->settings.cell_size, 1.0 / WAVEFRONT_CELL / SQUARE_PARTS / SQUARE_PARTS));
}

HOT bool steer_by_nearest_corner(FlowField *field, SquarePoint at, Bearing *bearing) {
  Grid *grid = field->grid;
  Place nearest = {at.square.col + at.right / (SQUARE_PARTS / 2), at.square.row + at.down / (SQUARE_PARTS / 2)};
  const FloodNode *node = &field->wavefront.nodes[grid_index(grid, nearest)];
  // A half step ends on the side of the square, and would hold an agent there.
  if (abs(node->toward[0]) < WAVEFRONT_CELL && abs(node->toward[1]) < WAVEFRONT_CELL) return false;
  Vec aim = vec_add(grid_center(grid, nearest), steer_to_world(grid, node_toward(node)));
  bearing->way = vec_sub(aim, bearing->center);
  return (node->flags & FLOOD_SETTLED) && agent_can_go(&grid->agent, agent_probe(&grid->agent), bearing->center, aim);
}

// What is in view is the source, and the line to a goal up to a cell from that may catch on a wall beside the square.
static void steer_past_wall(FlowField *field, SquarePoint at, Bearing *bearing) {
  Grid *grid = field->grid;
  bearing->way = vec_sub(field->goal.point, bearing->center);
  Vec cells = vec_times(bearing->way, grid->cells_per_unit);
  Vec ahead = vec_along(bearing->center, bearing->way, 1 / greater(vec_length(cells), 1));
  if (!agent_can_go(&grid->agent, agent_probe(&grid->agent), bearing->center, ahead))
    bearing->way = steer_blend(field, at);
}

void flow_steer(FlowField *field, Bearing *bearings, size_t count) {
  ASSERT(count <= BEARING_BATCH && (field->access_is_known || field->grid->agent.status != STATUS_OK));
  SquarePoint points[BEARING_BATCH];
  for (size_t i = 0; i < count; i++) {
    points[i] = steer_locate(field, bearings[i].center);
    bearings[i].reaches = field->access.found;
    bearings[i].is_cramped = bearings[i].by_sight = false;
  }
  // Those near obstacles wait until the tiles round them have been fetched.
  uint8_t waiting[BEARING_BATCH], kinds[BEARING_BATCH];
  size_t waiting_count = 0;
  for (size_t i = 0; i < count && field->access.found; i++) {
    SquareKind kind = steer_square_kind(field, points[i].square);
    // A blend cannot tell a point in the first part from one on the side, and a tight door there lets only that in.
    if (kind == SQUARE_SMOOTH && (points[i].right == 0 || points[i].down == 0)) kind = SQUARE_CORNERED;
    if (kind == SQUARE_SMOOTH) {
      bearings[i].way = steer_blend(field, points[i]);
    } else if (kind == SQUARE_IN_VIEW) {
      bearings[i].way = vec_sub(field->goal.point, bearings[i].center);
    } else {
      lookout_prefetch(&field->grid->agent.lookout, bearings[i].center);
      kinds[waiting_count] = (uint8_t)kind;
      waiting[waiting_count++] = (uint8_t)i;
    }
  }
  for (size_t i = 0; i < waiting_count; i++) {
    Bearing *bearing = &bearings[waiting[i]];
    bearing->is_cramped = true;
    if (kinds[i] == SQUARE_SKIRTING)
      steer_past_wall(field, points[waiting[i]], bearing);
    else if (kinds[i] != SQUARE_CORNERED || !steer_by_nearest_corner(field, points[waiting[i]], bearing))
      bearing->reaches = steer_with_care(field, bearing);
  }
}

bool flow_strands(FlowField *field, Vec center, Probe body) {
  if (!grid_holds_point(field->grid, center)) return false;
  Bearing bearing = {.center = center, .body = body};
  flow_steer(field, &bearing, 1);
  return (!bearing.reaches || bearing.by_sight) && agent_can_go(&field->grid->agent, body, center, center);
}

Vec flow_steer_stray(FlowField *field, Vec center) {
  Grid *grid = field->grid;
  // One that spawns outside the grid, or is pushed over its edge, comes straight in.
  Vec straight = vec_sub(field->goal.point, center);
  if (!grid_holds_point(grid, center)) return straight;
  if (agent_can_go(&grid->agent, agent_sight(&grid->agent), center, center)) return vec(0, 0);
  // A crowd presses those that walls do not stop into the sides of a door, where they would plug it.
  Access access = grid_access(grid, center, ACCESS_THROUGH_WALLS);
  return access.found ? vec_sub(access.bend, center) : straight;
}
