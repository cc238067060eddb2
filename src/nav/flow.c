// Keeps a field's two floods aimed at its goal, and answers for its cells.
#include "nav/flow.h"

#include "base/hash.h"
#include "nav/leap.h"

static FlowField *field_of_record(RecordTable *table) { return CONTAINER(FlowField, record, table); }

static size_t goal_size(RecordTable *table, uint32_t id) {
  (void)table, (void)id;
  return sizeof(FlowGoal);
}

static void goal_save(RecordTable *table, uint32_t id, void *saved) {
  (void)id;
  *(FlowGoal *)saved = field_of_record(table)->goal;
}

// A field that is newer than the snapshot keeps its goal.
static void goal_load(RecordTable *table, uint32_t id, const void *saved) {
  (void)id;
  if (saved) flow_set_goal(field_of_record(table), *(const FlowGoal *)saved);
}

static uint64_t goal_digest(RecordTable *table, uint32_t id) {
  (void)id;
  const FlowField *field = field_of_record(table);
  return hash_mix(hash_mix_vec(hash_mix(0, field->serial), field->goal.point), 1 + field->goal.is_cell);
}

void flow_init(FlowField *field, Grid *grid, FlowGoal goal) {
  static const RecordKind kind = {
      .size = goal_size, .save = goal_save, .load = goal_load, .digest = goal_digest, .is_collectable = true};
  Archive *archive = &grid->agent.world->archive;
  *field = (FlowField){.grid = grid, .goal = goal, .serial = archive_take_serial(archive)};
  records_open(&field->record, archive, &kind, 1);
}

void flow_free(FlowField *field) {
  records_close(&field->record);
  flood_free(&field->steps, field->grid);
  flood_free(&field->wavefront, field->grid);
}

// A flood goes on as it is if the new goal has the same source.
void flow_set_goal(FlowField *field, FlowGoal goal) {
  ASSERT(grid_holds_point(field->grid, goal.point));
  if (vec_equal(field->goal.point, goal.point) && field->goal.is_cell == goal.is_cell) return;
  record_changed(&field->record, 0);
  field->goal = goal;
  field->cell_is_known = field->access_is_known = false;
}

static void flow_follow_edits(FlowField *field) {
  if (field->edits != field->grid->edits) field->cell_is_known = field->access_is_known = false;
  field->edits = field->grid->edits;
}

// A player who is smaller than the agent can stand where that does not fit, and is still to be chased.
static unsigned flow_access_use(bool fits) { return ACCESS_ARRIVING | (fits ? 0 : ACCESS_BY_SIGHT); }

Place flow_goal_cell(FlowField *field) {
  Grid *grid = field->grid;
  flow_follow_edits(field);
  if (field->cell_is_known) return field->cell;
  Vec point = field->goal.point;
  Access access = {.found = field->goal.is_cell, .node = spot_of_place(grid_place_at(grid, point))};
  if (!access.found)
    access = grid_access(grid, point, flow_access_use(agent_fits(&grid->agent, point)) | ACCESS_CENTERS_ONLY);
  field->cell = access.found ? spot_owner(access.node) : grid_place_at(grid, point);
  flood_set_source(&field->steps, access.found ? &access.node : NULL);
  field->cell_is_known = grid->agent.status == STATUS_OK;
  return field->cell;
}

static void flow_offer(Flood *flood, const Grid *grid, Place from, Place to, double cost) {
  flood_offer(flood, &flood->nodes[grid_index(grid, from)], spot_of_place(from), cost, to.col - from.col,
              to.row - from.row);
}

// Offers every cell from which one step or leap leads to this one.
static void flow_expand(Flood *flood, Grid *grid, Spot spot, FloodNode *node) {
  Place to = spot_owner(spot);
  double ground = grid->cells[grid_index(grid, to)].cost, cost = *flood_cost(flood, node);
  for (int heading = 0; heading < DIRECTION_COUNT; heading += grid->settings.diagonal ? 1 : 2) {
    Place from = place_toward(to, heading, -1);
    if (grid_holds(grid, from) && cell_can_step(&grid->cells[grid_index(grid, from)], heading))
      flow_offer(flood, grid, from, to, cost + direction_length(heading) * ground);
  }
  for (int length = 1; grid->has_ledges && length <= MAX_LEAP; length++) {
    for (int heading = 0; heading < DIRECTION_COUNT; heading += 2) {
      Place from = place_toward(to, heading, -length);
      if (grid_holds(grid, from) && cell_leap(&grid->cells[grid_index(grid, from)], heading) == length)
        flow_offer(flood, grid, from, to, cost + leap_cost(length));
    }
  }
}

bool flow_step(FlowField *field, Place place, FlowStep *step) {
  flow_goal_cell(field);
  flood_follow_edits(&field->steps, field->grid);
  const FloodNode *node = flood_settle(&field->steps, field->grid, spot_of_place(place), flow_expand);
  if (node)
    *step = (FlowStep){{place.col + node->toward[0], place.row + node->toward[1]}, *flood_cost(&field->steps, node)};
  return node != NULL;
}

void flow_prepare_steering(FlowField *field) {
  Grid *grid = field->grid;
  flow_follow_edits(field);
  if (!field->access_is_known) {
    field->fits = agent_fits(&grid->agent, field->goal.point);
    field->access = grid_access(grid, field->goal.point, flow_access_use(field->fits));
    flood_set_source(&field->wavefront, field->access.found ? &field->access.node : NULL);
    field->access_is_known = grid->agent.status == STATUS_OK;
  }
  flood_follow_edits(&field->wavefront, grid);
  agent_look_out(&grid->agent);
}
