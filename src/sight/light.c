// Gathers the obstacles round an eye, the near ones first, and only as far as light still reaches.
#include "sight/light.h"

#include "world/raycast.h"

// The squares that are searched double in size up to the radius, from one that reaches no farther than this. It bears
// only on speed: a smaller one stops sooner in a small room, and takes more rounds in the open.
#define FIRST_SEARCH_REACH 128.0

static void free_light(WorldExtension *extension, World *world) {
  Light *light = CONTAINER(Light, extension, extension);
  Allocator *memory = &world->memory;
  list_free(memory, &light->obstacles);
  list_free(memory, &light->edges);
  envelope_free(&light->envelope, memory);
  list_free(memory, &light->stretches);
  list_free(memory, &light->outline);
  list_free(memory, &light->cells_on_outline);
  list_free(memory, &light->cells);
  memory_free(memory, light, sizeof *light);
}

// NULL when out of memory.
static Light *light_of_world(World *world) {
  for (WorldExtension *extension = world->extensions; extension; extension = extension->next) {
    if (extension->free == free_light) return CONTAINER(Light, extension, extension);
  }
  Light *light = memory_new(&world->memory, sizeof *light);
  if (!light) return NULL;
  memset(light, 0, sizeof *light);
  light->world = world;
  world_add_extension(world, &light->extension, free_light);
  return light;
}

// The pseudo-angle at which the view ends.
static double view_end(View view) {
  if (!view.is_cone) return PSEUDO_TURN;
  double end = pseudo_angle(direction_of_angle(view.arc));
  return end == 0 && view.arc > QUARTER_TURN ? PSEUDO_TURN : end;
}

// The box round all that is lit so far.
static Box lit_box(const Light *light) {
  const Envelope *envelope = &light->envelope;
  Box box = box_of_point(light->view.eye);
  FOR_PIECES(piece, envelope) {
    const EdgeSpan *span = &envelope->spans.items[piece->span];
    box = box_union(box, box_of_point(light_point_at(light, span, piece->from)));
    box = box_union(box, box_of_point(light_point_at(light, span, piece_end(envelope, piece))));
  }
  return box;
}

// Casts the shadows of the obstacles that meet a box, but for those that meet one already searched.
static void cast_shadows_in(Light *light, const Selection *selection, Box box, const Box *searched) {
  ObstacleList *obstacles = &light->obstacles;
  if (!world_gather(light->world, selection, box, obstacles)) {
    light->failed = true;
    return;
  }
  // Which obstacles come, and in what order, must not depend on the tree, for it shows in the last bits of the outline.
  size_t kept = 0;
  for (size_t i = 0; i < obstacles->count; i++) {
    const Obstacle *obstacle = &obstacles->items[i];
    Box own = box_grow(box_shift(obstacle->part->box, obstacle->position), FLUSH);
    if (!obstacle->surface->sensor && box_meets(own, box) && !(searched && box_meets(own, *searched)))
      obstacles->items[kept++] = *obstacle;
  }
  obstacles->count = kept;
  obstacles_sort(obstacles);

  bool passed = false;
  for (size_t i = 0; i < kept && !light->failed; i++) {
    const Obstacle *obstacle = &obstacles->items[i];
    if (i == 0 || obstacle[-1].target.body != obstacle->target.body) passed = ray_ignores_at(obstacle, light->view.eye);
    light->differs_from_rays |= passed || obstacle_is_one_way(obstacle) || obstacle->part->radius > 0;
    if (!passed) light_cast_shadow(light, obstacle);
  }
}

static void cast_all_shadows(Light *light, const Selection *selection) {
  const View view = light->view;
  double reach = view.radius;
  while (reach > FIRST_SEARCH_REACH) reach /= 2;
  Box lit = view.is_cone ? lit_box(light) : box_grow(box_of_point(view.eye), view.radius);
  Box searched = lit;
  for (bool is_first = true; !light->failed; is_first = false) {
    Box square = box_grow(box_of_point(view.eye), reach);
    Box box = {vec_greater(square.min, lit.min), vec_lesser(square.max, lit.max)};
    size_t spans = light->envelope.spans.count;
    cast_shadows_in(light, selection, box, is_first ? NULL : &searched);
    if (reach >= view.radius) return;
    if (light->envelope.spans.count > spans) lit = lit_box(light);
    if (box_holds(square, lit)) return;
    searched = box;
    reach *= 2;
  }
}

Light *light_shine(World *world, const Selection *selection, View view) {
  world->version++;
  Light *light = light_of_world(world);
  if (!light) return NULL;
  light->view = view;
  light->axis = view.is_cone ? direction_of_angle(view.angle - view.arc / 2) : vec(1, 0);
  light->differs_from_rays = light->failed = false;
  light->edges.count = light->outline.count = 0;
  double end = view_end(view);
  if (end == 0 || view.radius <= FLUSH) return light;

  if (!list_reserve(&world->memory, &light->edges, FIRST_SHADOW_EDGE) ||
      !envelope_begin(&light->envelope, &world->memory, view.radius, end, RIM_EDGE)) {
    return NULL;
  }
  while (light->edges.count < FIRST_SHADOW_EDGE)
    light->edges.items[light->edges.count++] = (ShadowEdge){view.eye, view.eye};
  cast_all_shadows(light, selection);
  if (!light->failed) light_trace_outline(light);
  return light->failed ? NULL : light;
}

const PointList *world_visibility(World *world, const Selection *selection, View view) {
  const Light *light = light_shine(world, selection, view);
  return light ? &light->outline : NULL;
}
