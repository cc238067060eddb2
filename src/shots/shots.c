// A group's list of shots: adding, changing and removing them between updates.
#include "shots/shots.h"

#include "geometry/pair.h"
#include "world/validate.h"

void shot_hits_hold(World *world, const ShotHit *hits, size_t count) {
  for (size_t i = 0; i < count; i++) {
    body_hold(hits[i].target.body);
    host_value_retain(&world->values, shot_data_value(hits[i].data));
  }
}

void shot_hits_let_go(World *world, const ShotHit *hits, size_t count) {
  for (size_t i = 0; i < count; i++) {
    body_let_go(world, hits[i].target.body);
    host_value_release(&world->values, shot_data_value(hits[i].data));
  }
}

void shots_take_next_lists(Shots *shots) {
  shot_hits_let_go(shots->world, shots->hits.items, shots->hits.count);
  ShotHitList hits = shots->hits;
  shots->hits = shots->next_hits;
  shots->next_hits = hits;
  PiercedList pierced = shots->pierced;
  shots->pierced = shots->next_pierced;
  shots->next_pierced = pierced;
  shots_changed(shots);
}

#ifdef THUD_DEBUG
static void validate_shots(WorldExtension *extension, Audit *audit) {
  const Shots *shots = CONTAINER(Shots, extension, extension);
  ASSERT(shots->gap_start + shots->gap_size <= shots->list.count);
  ASSERT(shots->pierced.count == 0 || shots->pierced.items[shots->pierced.count - 1].is_last);
  for (size_t i = 0; i < shots_count(shots); i++) {
    const Shot *shot = shots_get(shots, i);
    ASSERT(vec_in_range(shot->position) && shot->life >= 0 && shot->first_pierced <= shots->pierced.count);
    ASSERT(shot_data_value(shot->data) == 0 || host_value_is_used(&shots->world->values, shot->data));
  }
  for (size_t i = 0; i < shots->hits.count; i++) audit_hold(audit, shots->hits.items[i].target.body);
}
#endif

static void free_shots(WorldExtension *extension, World *world) {
  Shots *shots = CONTAINER(Shots, extension, extension);
  Allocator *memory = &world->memory;
  records_close(&shots->records);
  shots_clear(shots);
  shot_hits_let_go(world, shots->hits.items, shots->hits.count);
  options_release(shots->options);
  list_free(memory, &shots->list);
  list_free(memory, &shots->pierced);
  list_free(memory, &shots->hits);
  obstacle_grid_free(&shots->grid, memory);
  list_free(memory, &shots->outcomes);
  list_free(memory, &shots->changed);
  list_free(memory, &shots->next_pierced);
  list_free(memory, &shots->next_hits);
  shots->world = NULL;
}

bool shots_init(Shots *shots, const Options *options, double radius, Vec acceleration) {
  memset(shots, 0, sizeof *shots);
  shots->options = options_share(options);
  if (!shots->options) return false;
  shots->world = options->world;
  shots->acceleration = acceleration;
  if (radius > FLUSH) {
    shape_make_circle(&shots->shape, vec(0, 0), radius);
  } else {
    shape_make_point(&shots->shape);
  }
  shape_make_circle(&shots->buried_shape, vec(0, 0), radius > FLUSH ? radius : PAST_FLUSH);
  world_add_extension(shots->world, &shots->extension, free_shots);
#ifdef THUD_DEBUG
  shots->extension.validate = validate_shots;
#endif
  shots_open_records(shots);
  return true;
}

void shots_free(Shots *shots) {
  if (!shots->world) return;
  world_remove_extension(shots->world, &shots->extension);
  free_shots(&shots->extension, shots->world);
}

Shots *world_older_shots(const World *world, const Shots *shots) {
  WorldExtension *extension = shots ? shots->extension.next : world->extensions;
  while (extension && extension->free != free_shots) extension = extension->next;
  return extension ? CONTAINER(Shots, extension, extension) : NULL;
}

// Afterwards the gap lies just before the shot of that index.
static void move_gap(Shots *shots, size_t index) {
  Shot *items = shots->list.items;
  size_t start = shots->gap_start;
  size_t size = shots->gap_size;
  if (size > 0 && index < start) memmove(items + index + size, items + index, (start - index) * sizeof *items);
  if (size > 0 && index > start) memmove(items + start, items + start + size, (index - start) * sizeof *items);
  shots->gap_start = index;
}

void shots_close_gap(Shots *shots) {
  move_gap(shots, shots_count(shots));
  shots->list.count -= shots->gap_size;
  shots->gap_start = shots->gap_size = 0;
}

HOT_DEFINITION bool shots_reserve(Shots *shots) {
  ASSERT(shots_count(shots) < MAX_SHOTS);
  // Closing a small gap would cost a pass over the list for only a few more shots.
  if (shots->list.count == shots->list.capacity && shots->gap_size > shots->list.count / 16) shots_close_gap(shots);
  return list_reserve_tightly(&shots->world->memory, &shots->list, 1);
}

HOT_DEFINITION void shots_add(Shots *shots, Vec position, Vec velocity, double life, ShotData data) {
  ASSERT(shots->list.count < shots->list.capacity);
  shots->list.items[shots->list.count++] = (Shot){position, velocity, life, data, 0};
  shots_changed(shots);
}

void shots_set(Shots *shots, size_t index, Vec position, Vec velocity) {
  Shot *shot = &shots->list.items[shots_get(shots, index) - shots->list.items];
  shot->position = position;
  shot->velocity = velocity;
  shots_changed(shots);
}

void shots_remove(Shots *shots, size_t index) {
  host_value_release(&shots->world->values, shot_data_value(shots_get(shots, index)->data));
  move_gap(shots, index);
  shots->gap_size++;
  shots_changed(shots);
}

static bool shot_is_in(const Shots *shots, const Shape *shape, Vec offset) {
  if (shots_radius(shots) == 0) return shape_contains(shape, offset);
  return shapes_overlap(&shots->shape.shape, shape, offset);
}

size_t shots_remove_in(Shots *shots, const Shape *shape, Vec position) {
  shots_close_gap(shots);
  Box near = box_grow(box_shift(shape->box, position), shots_radius(shots) + FLUSH);
  size_t count = shots->list.count;
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    const Shot *shot = &shots->list.items[i];
    if (box_meets(near, box_of_point(shot->position)) && shot_is_in(shots, shape, vec_sub(shot->position, position))) {
      host_value_release(&shots->world->values, shot_data_value(shot->data));
    } else if (kept++ != i) {
      shots->list.items[kept - 1] = *shot;
    }
  }
  shots->list.count = kept;
  shots_changed(shots);
  return count - kept;
}

void shots_clear(Shots *shots) {
  for (size_t i = 0; i < shots_count(shots); i++)
    host_value_release(&shots->world->values, shot_data_value(shots_get(shots, i)->data));
  shots->list.count = shots->gap_start = shots->gap_size = shots->pierced.count = 0;
  shots_changed(shots);
}

Hit shot_hit_in_full(const Shots *shots, const ShotHit *hit) {
  double to_surface = (hit->is_inside ? hit->overlap : 0) - shots_radius(shots);
  return (Hit){.target = hit->target,
               .t = hit->t,
               .overlap = hit->overlap,
               .normal = hit->normal,
               .position = hit->position,
               .point = vec_along(hit->position, hit->normal, to_surface),
               .tile = hit->tile,
               .side = side_pushed(hit->normal),
               .response = hit->response,
               .listed = true};
}
