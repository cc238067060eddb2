// The rounds of a chase: finds the chasers, steers them, and at last moves their bodies. crowd.h lists the stages.
#include "horde/chase.h"

#include "base/hash.h"
#include "world/query.h"

enum {
  // A chase is cut into rounds so that no chaser goes past a turning, or through a neighbour, in one go.
  MOST_ROUNDS = 8,
  // If at least one body in this many is on the mask's layers, all bodies are looked at and the tree is not.
  MANY_CHASERS = 4,
};

void crowd_free(Crowd *crowd, Allocator *memory) {
  list_free(memory, &crowd->breeds);
  list_free(memory, &crowd->chasers);
  list_free(memory, &crowd->others);
  list_free(memory, &crowd->binnings);
  list_free(memory, &crowd->starts);
  list_free(memory, &crowd->slots);
  list_free(memory, &crowd->slot_bins);
  list_free(memory, &crowd->slot_ticks);
  list_free(memory, &crowd->jams);
  list_free(memory, &crowd->pairs);
  list_free(memory, &crowd->plan.legs);
  list_free(memory, &crowd->plan.encounters);
}

// As body_is_loose, but sensors chase too.
static inline bool may_chase(const Body *body) {
  return !(body->flags & (BODY_BOUNDS | BODY_CHILD)) && !body->options->fixed;
}

static COLD bool crowd_add_breed(Crowd *crowd, const Body *body) {
  Breed *breed = list_add(&crowd->world->memory, &crowd->breeds);
  if (!breed) return false;
  const Shape *shape = body->shape;
  Vec size = box_size(shape->box);
  *breed = (Breed){.shape = shape,
                   .options = body->options,
                   .center = box_center(shape->box),
                   .outline = shape_rounded_box(shape),
                   .half = greater(size.x, size.y) / 2,
                   .weight = body->options->weight,
                   .is_watched = world_watches(crowd->world, body->options),
                   .is_circle = shape->point_count == 1};
  return true;
}

// The lists of chasers and of others must have room. `newest` is the order of the last chaser.
HOT bool crowd_enlist_body(Crowd *crowd, Body *body, uint64_t *newest) {
  if (body->flags & (BODY_REMOVED | BODY_TILES)) return true;
  if (!mask_holds(crowd->mask, body) || !may_chase(body)) {
    if (crowd->lists_others && !body->options->surface.sensor) crowd->others.items[crowd->others.count++] = body;
    return true;
  }
  uint64_t hash = hash_mix(0, (uintptr_t)body->shape + (uintptr_t)body->options);
  uint32_t *recent = &crowd->recent_breeds[(hash >> 32) % RECENT_BREEDS];
  if (*recent >= crowd->breeds.count || crowd->breeds.items[*recent].shape != body->shape ||
      crowd->breeds.items[*recent].options != body->options) {
    *recent = (uint32_t)crowd->breeds.count;
    if (!crowd_add_breed(crowd, body)) return false;
  }
  crowd->breeds.items[*recent].count++;
  crowd->chasers.items[crowd->chasers.count++] =
      (Chaser){.position = body->position, .body = body, .breed = *recent & (MAX_BODIES - 1)};
  crowd->is_in_order &= body->order > *newest;
  *newest = body->order;
  return true;
}

static COLD bool crowd_enlist(Crowd *crowd) {
  World *world = crowd->world;
  size_t on_layers = 0, bodies = world->store.count;
  for (int layer = 0; layer < MAX_LAYERS; layer++)
    on_layers += crowd->mask.layers >> layer & 1 ? world->bodies.members[layer] : 0;
  crowd->lists_others = on_layers * MANY_CHASERS >= bodies;
  crowd->is_in_order = true;
  crowd->breeds.count = crowd->chasers.count = crowd->others.count = 0;
  uint64_t newest = 0;
  bool ok = list_reserve(&world->memory, &crowd->chasers, on_layers);
  if (crowd->lists_others) {
    ok = ok && list_reserve(&world->memory, &crowd->others, bodies);
    for (uint32_t id = 1; ok && id <= bodies; id++) {
      if (id + CROWD_PREFETCH <= bodies) body_prefetch(store_body(&world->store, id + CROWD_PREFETCH));
      ok = crowd_enlist_body(crowd, store_body(&world->store, id), &newest);
    }
  } else {
    ok = ok && world_find_all(world, crowd->mask);
    for (size_t i = 0; ok && i < world->found.count; i++)
      ok = crowd_enlist_body(crowd, world->found.items[i].body, &newest);
  }
  return ok;
}

// Sets how far each breed goes in a round, and returns how many rounds there are.
static int crowd_share_distance(Crowd *crowd, const Grid *grid, double distance) {
  double half_cell = lesser(grid->settings.cell_size.x, grid->settings.cell_size.y) / 2;
  int rounds = 1;
  for (const Breed *breed = crowd->breeds.items; breed != list_end(&crowd->breeds); breed++) {
    while (distance * breed->options->pace > rounds * lesser(half_cell, breed->half) && rounds < MOST_ROUNDS) rounds++;
  }
  for (Breed *breed = crowd->breeds.items; breed != list_end(&crowd->breeds); breed++) {
    breed->travel = lesser(distance * breed->options->pace / rounds, MAX_COORDINATE);
    breed->stride = lesser(breed->travel, breed->half);
  }
  return rounds;
}

static void crowd_steer_batch(const Crowd *crowd, Chaser *chasers, size_t count) {
  FlowField *field = crowd->field;
  Bearing bearings[BEARING_BATCH];
  for (size_t i = 0; i < count; i++) {
    const Breed *breed = chaser_breed(crowd, &chasers[i]);
    bearings[i].center = chaser_center(crowd, &chasers[i]);
    bearings[i].body = breed_probe(breed);
    bearings[i].travel = breed->travel;
  }
  flow_steer(field, bearings, count);
  for (size_t i = 0; i < count; i++) {
    Bearing *bearing = &bearings[i];
    if (!bearing->reaches) bearing->way = flow_steer_stray(field, bearing->center);
    double length = vec_length(bearing->way);
    chasers[i].motion = vec_scale(bearing->way, length > ROUNDING_ERROR ? lesser(bearing->travel / length, 1) : 0);
    chasers[i].is_cramped = bearing->is_cramped & bearing->reaches;
    chasers[i].neighbours = chasers[i].jam = chasers[i].may_be_blocked = chasers[i].is_deflected = 0;
  }
}

Vec chaser_wish(const Crowd *crowd, Chaser chaser) {
  crowd_steer_batch(crowd, &chaser, 1);
  return chaser.motion;
}

static COLD bool crowd_steer(Crowd *crowd) {
  flow_prepare_steering(crowd->field);
  for (size_t first = 0; first < crowd->chasers.count; first += BEARING_BATCH) {
    size_t left = crowd->chasers.count - first;
    crowd_steer_batch(crowd, crowd->chasers.items + first, left < BEARING_BATCH ? left : BEARING_BATCH);
  }
  return crowd->field->grid->agent.status == STATUS_OK;
}

static COLD void crowd_place_bodies(const Crowd *crowd) {
  for (const Chaser *chaser = crowd->chasers.items, *end = list_end(&crowd->chasers); chaser != end; chaser++) {
    if (end - chaser > CROWD_PREFETCH) body_prefetch(chaser[CROWD_PREFETCH].body);
    if (vec_equal(chaser->position, chaser->body->position)) continue;
    if (chaser_breed(crowd, chaser)->is_watched)
      body_place_lazily(chaser->body, chaser->position);
    else
      body_place_unwatched(crowd->world, chaser->body, chaser->position);
  }
}

Status world_chase(Crowd *crowd, FlowField *field, Mask mask, double distance, size_t *count) {
  crowd->world = field->grid->agent.world;
  crowd->field = field;
  crowd->mask = mask;
  if (!crowd_enlist(crowd)) return STATUS_NO_MEMORY;
  *count = crowd->chasers.count;
  for (int rounds = crowd_share_distance(crowd, field->grid, distance); rounds > 0 && *count > 0; rounds--) {
    if (!crowd_steer(crowd) || !crowd_sort(crowd) || !crowd_find_neighbours(crowd)) return STATUS_NO_MEMORY;
    crowd_part_brushing(crowd);
    crowd_press(crowd);
    Status status = crowd_meet_blockers(crowd);
    if (status != STATUS_OK) return status;
    crowd_place_bodies(crowd);
  }
  return STATUS_OK;
}
