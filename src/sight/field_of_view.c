// The cells of a grid that are seen from one. An open cell is seen if rays pass between the two centres both ways, so
// that sight is mutual. A closed one is seen if light from the centre touches it anywhere.
//
// One light answers for most cells. Rays are cast only where it cannot tell, as for a line that grazes a corner.
#include "sight/light.h"
#include "world/raycast.h"

// The light reaches this many times as far as the last cell's centre and one cell more, so that the chords of its rim
// stay clear of every cell in range.
#define RIM_CLEARANCE 1.01

typedef struct FieldOfView {
  Grid *grid;
  Light *light;
  Place first, last; // the cells that may be in range
  bool is_mutual;    // the eye's own cell is open
  double doubt;      // the pseudo-angle within which a ray may graze a corner
} FieldOfView;

typedef enum Shade { SHADE_LIT, SHADE_DARK, SHADE_DOUBTFUL } Shade;

static int clamp_to_cells(double cell, int first, int last) { return clamp_cell(floor(cell), first, last); }

static bool *on_outline(const FieldOfView *field, Place place) {
  size_t columns = (size_t)(field->last.col - field->first.col) + 1;
  return &field->light->cells_on_outline
              .items[(size_t)(place.row - field->first.row) * columns + (size_t)(place.col - field->first.col)];
}

// Marks the cells that a line touches, row by row. Its ends and the margin are in cells.
static void mark_cells_on_line(const FieldOfView *field, Vec a, Vec b, Vec margin) {
  Vec top = a.y < b.y ? a : b;
  Vec bottom = a.y < b.y ? b : a;
  int first_row = clamp_to_cells(top.y - margin.y, field->first.row, field->last.row + 1);
  int last_row = clamp_to_cells(bottom.y + margin.y, field->first.row - 1, field->last.row);
  for (int row = first_row; row <= last_row; row++) {
    double above = row - margin.y;
    double below = row + 1 + margin.y;
    double enters = top.y < above ? top.x + (bottom.x - top.x) * (above - top.y) / (bottom.y - top.y) : top.x;
    double leaves = bottom.y > below ? top.x + (bottom.x - top.x) * (below - top.y) / (bottom.y - top.y) : bottom.x;
    int first_col = clamp_to_cells(lesser(enters, leaves) - margin.x, field->first.col, field->last.col + 1);
    int last_col = clamp_to_cells(greater(enters, leaves) + margin.x, field->first.col - 1, field->last.col);
    for (int col = first_col; col <= last_col; col++) *on_outline(field, (Place){col, row}) = true;
  }
}

static bool mark_cells_on_outline(const FieldOfView *field) {
  Light *light = field->light;
  size_t count = (size_t)(field->last.col - field->first.col + 1) * (size_t)(field->last.row - field->first.row + 1);
  if (!list_reserve(&light->world->memory, &light->cells_on_outline, count)) return false;
  memset(light->cells_on_outline.items, 0, count * sizeof(bool));
  Vec size = field->grid->settings.cell_size;
  Vec margin = vec(FLUSH_MARGIN / size.x, FLUSH_MARGIN / size.y);
  const PointList *outline = &light->outline;
  for (size_t i = 0; i < outline->count; i++) {
    mark_cells_on_line(field, grid_to_cells(field->grid, outline->items[i]),
                       grid_to_cells(field->grid, outline->items[(i + 1) % outline->count]), margin);
  }
  return true;
}

// The pseudo-angle that FLUSH takes up at the nearest thing in view, with a margin.
static double angle_of_doubt(const Envelope *envelope) {
  double nearness = 0;
  FOR_PIECES(piece, envelope) {
    const EdgeSpan *span = &envelope->spans.items[piece->span];
    nearness =
        greater(nearness, greater(span_nearness(span, piece->from), span_nearness(span, piece_end(envelope, piece))));
  }
  return PAST_FLUSH * nearness;
}

// What the envelope says of a point, which is relative to the eye. It is in doubt near the surface in its direction,
// and near the direction of a corner, where a ray may slip by.
static Shade shade_at(const FieldOfView *field, Vec point) {
  const Envelope *envelope = &field->light->envelope;
  double angle = pseudo_angle(point);
  if (angle >= PSEUDO_TURN) return SHADE_DOUBTFUL;
  const Piece *piece = &envelope->pieces.items[envelope_find_piece(envelope, angle)];
  if (angle - piece->from <= field->doubt || piece_end(envelope, piece) - angle <= field->doubt) return SHADE_DOUBTFUL;
  const EdgeSpan *span = &envelope->spans.items[piece->span];
  double nearness = nearness_of(point);
  double lead = nearness - span_nearness(span, angle);
  // A step of FLUSH changes the point's own nearness, and its angle and with that the nearness of the edge.
  if (fabs(lead) <= PAST_FLUSH * nearness * (nearness + fabs(span->slope))) return SHADE_DOUBTFUL;
  return lead > 0 ? SHADE_LIT : SHADE_DARK;
}

static bool ray_is_clear(const FieldOfView *field, Vec from, Vec to) {
  World *world = field->light->world;
  if (!world_raycast(world, &field->grid->agent.obstacles, from, to, RAY_NEAREST)) field->light->failed = true;
  return world->hits.count == 0;
}

static bool sees_cell(const FieldOfView *field, Place place) {
  Vec eye = field->light->view.eye;
  Vec center = grid_center(field->grid, place);
  Shade shade = shade_at(field, vec_sub(center, eye));
  bool is_on_outline = *on_outline(field, place);
  if (shade == SHADE_DARK && !is_on_outline) return false;
  if (shade == SHADE_LIT && !field->light->differs_from_rays) return true;
  if (!grid_cell(field->grid, place)->open)
    return is_on_outline || shade == SHADE_LIT || ray_is_clear(field, eye, center);
  return shade != SHADE_DARK && ray_is_clear(field, eye, center) &&
         (!field->is_mutual || ray_is_clear(field, center, eye));
}

const PlaceList *grid_field_of_view(Grid *grid, Place from, double radius) {
  const GridSettings *settings = &grid->settings;
  radius = lesser(radius, settings->columns + settings->rows);
  double reach = (radius + 1) * greater(settings->cell_size.x, settings->cell_size.y) * RIM_CLEARANCE;
  Light *light =
      light_shine(grid->agent.world, &grid->agent.obstacles, (View){.eye = grid_center(grid, from), .radius = reach});
  if (!light) return NULL;
  double cells = floor(radius);
  FieldOfView field = {grid,
                       light,
                       {clamp_to_cells(from.col - cells, 0, from.col), clamp_to_cells(from.row - cells, 0, from.row)},
                       {clamp_to_cells(from.col + cells, 0, settings->columns - 1),
                        clamp_to_cells(from.row + cells, 0, settings->rows - 1)},
                       grid_cell(grid, from)->open,
                       angle_of_doubt(&light->envelope)};
  if (!mark_cells_on_outline(&field)) return NULL;

  light->cells.count = 0;
  for (Place place = field.first; place.row <= field.last.row; place.row++) {
    if (!list_reserve(grid_memory(grid), &light->cells, (size_t)(field.last.col - field.first.col) + 1)) return NULL;
    for (place.col = field.first.col; place.col <= field.last.col; place.col++) {
      Vec offset = vec(place.col - from.col, place.row - from.row);
      if (vec_is_zero(offset) || (vec_dot(offset, offset) <= radius * radius && sees_cell(&field, place)))
        light->cells.items[light->cells.count++] = place;
    }
  }
  return light->failed || grid->agent.status != STATUS_OK ? NULL : &light->cells;
}
