// Saves bodies, each as one record under its id, with its last move and its place in a family.
//
// A saved body holds the live one, so its id and its handle stay its own and a restore can bring it back. The copy of a
// body that was removed already has only its last values to give back. It needs no hold while the body still has those
// values, and is forgotten when the body is released.
#include "world/body_upkeep.h"
#include "world/digest.h"
#include "world/family.h"
#include "world/last_move.h"
#include "world/saving.h"
#include "world/tilemap.h"

// A record starts with a copy of the Body. A Kin follows if it is in a family, and then a LastMove if it has one.

// Record 0 has the world's counts. It starts with a Body too, a removed one whose `order` is how many had been added.
typedef struct SavedCounts {
  Body body;
  uint64_t carries;
} SavedCounts;

static size_t kin_bytes(const Body *body) { return body->flags & BODY_IN_FAMILY ? sizeof(Kin) : 0; }
static Kin *saved_kin(const Body *saved) { return (Kin *)(void *)(saved + 1); }

static LastMove *saved_last_move(const Body *saved) {
  return saved->last_move ? (LastMove *)(void *)((char *)saved_kin(saved) + kin_bytes(saved)) : NULL;
}

bool saved_body_is_present(const void *saved) { return saved && !(((const Body *)saved)->flags & BODY_REMOVED); }

static World *world_of_bodies(RecordTable *table) { return CONTAINER(World, body_records, table); }

static size_t body_record_size(RecordTable *table, uint32_t id) {
  if (id == 0) return sizeof(SavedCounts);
  const Body *body = store_body(&world_of_bodies(table)->store, id);
  if (body->flags & BODY_RELEASED) return 0;
  return sizeof(Body) + kin_bytes(body) + (body->last_move ? last_move_bytes(body->last_move->count) : 0);
}

HOT void copy_last_move(LastMove *to, const LastMove *from) {
  *to = *from;
  for (size_t i = 0; i < from->count; i++) {
    to->hits[i] = from->hits[i];
    body_hold(from->hits[i].target.body);
  }
}

static void body_record_save(RecordTable *table, uint32_t id, void *memory) {
  World *world = world_of_bodies(table);
  Body *saved = memory;
  if (id == 0) {
    *(SavedCounts *)memory = (SavedCounts){{.order = world->added, .flags = BODY_REMOVED}, world->carries};
    return;
  }
  Body *body = store_body(&world->store, id);
  *saved = *body;
  saved->holds = !(body->flags & BODY_REMOVED); // in a copy, whether it holds the live body
  host_value_retain(&world->values, body->data);
  if (body->flags & BODY_REMOVED) return;
  body_hold(body);
  host_value_retain(&world->values, body->shape_owner);
  retain_shared_parts(world, body);
  if (body->flags & BODY_IN_FAMILY) *saved_kin(saved) = *body_kin(body);
  if (body->last_move) copy_last_move(saved_last_move(saved), body->last_move);
}

static void body_record_release(RecordTable *table, const void *memory) {
  World *world = world_of_bodies(table);
  const Body *saved = memory;
  host_value_release(&world->values, saved->data);
  if (!(saved->flags & BODY_REMOVED)) {
    host_value_release(&world->values, saved->shape_owner);
    release_shared_parts(world, saved);
    last_move_let_go(world, saved_last_move(saved));
  }
  if (saved->holds) body_let_go(world, store_body(&world->store, saved->proxy.id));
}

// A body that comes back enters its tree now, since that can fail. Loading then moves it to its place.
static bool body_record_prepare(RecordTable *table, uint32_t id, const void *memory) {
  if (!saved_body_is_present(memory)) return true;
  World *world = world_of_bodies(table);
  Body *body = store_body(&world->store, id);
  const Body *saved = memory;
  const LastMove *last_move = saved_last_move(saved);
  if (last_move && (!body->last_move || body->last_move->capacity < last_move->count) &&
      !last_move_resize(world, body, last_move->count)) {
    return false;
  }
  return !(body->flags & BODY_REMOVED) ||
         tree_insert(body_tree(saved), &world->memory, &body->proxy, body_box(saved), saved->options->surface.layer);
}

static void body_record_cancel(RecordTable *table, uint32_t id, const void *saved) {
  if (!saved_body_is_present(saved)) return;
  World *world = world_of_bodies(table);
  Body *body = store_body(&world->store, id);
  if (!(body->flags & BODY_REMOVED)) return;
  if (body->proxy.cell) tree_remove(body_tree(saved), &world->memory, &body->proxy);
  last_move_free(&world->memory, body->last_move);
  body->last_move = NULL;
}

HOT void load_value(World *world, HostValue *field, HostValue saved) {
  if (*field == saved) return;
  host_value_retain(&world->values, saved);
  host_value_release(&world->values, *field);
  *field = saved;
}

static void load_last_move(World *world, Body *body, const LastMove *saved) {
  last_move_let_go(world, body->last_move);
  if (!saved) {
    last_move_free(&world->memory, body->last_move);
    body->last_move = NULL;
    return;
  }
  uint32_t capacity = body->last_move->capacity;
  copy_last_move(body->last_move, saved);
  body->last_move->capacity = capacity;
}

HOT void load_kin(World *world, const Body *body, const Body *saved) {
  bool in_family = saved && (saved->flags & BODY_IN_FAMILY);
  if (in_family || (body->flags & BODY_IN_FAMILY)) {
    *kin_to_change(world, body->proxy.id) = in_family ? *saved_kin(saved) : (Kin){0};
  }
}

// All is taken from the copy but what is not state, so a field that is added later is restored too.
HOT void load_fields(Body *body, const Body *saved) {
  Proxy proxy = body->proxy;
  LastMove *last_move = body->last_move;
  uint32_t holds = body->holds;
  unsigned needs_reindex = body->flags & BODY_NEEDS_REINDEX;
  *body = *saved;
  body->proxy = proxy;
  body->last_move = last_move;
  body->holds = holds;
  body->flags = (uint16_t)((saved->flags & ~BODY_NEEDS_REINDEX) | needs_reindex);
}

// For a body that comes back, or differs in more than where it is.
static void load_changed_body(World *world, Body *body, const Body *saved) {
  bool returns = body->flags & BODY_REMOVED;
  if (!returns) announce_body(body);
  retain_shared_parts(world, saved);
  if (!returns) release_shared_parts(world, body);
  load_fields(body, saved);
  if (body->flags & BODY_TILES) tilemap_inherit(tilemap_of(body));
  if (returns && (body->flags & BODY_TILES)) records_redigest(&tilemap_of(body)->pages);
  note_scenery(body);
  tree_regroup(body_tree(body), &body->proxy, body->options->surface.layer);
  tree_move(body_tree(body), &world->memory, &body->proxy, body_extent(body));
  announce_body(body);
}

static void load_present_body(World *world, Body *body, const Body *saved) {
  load_value(world, &body->data, saved->data);
  load_value(world, &body->shape_owner, saved->shape_owner);
  load_last_move(world, body, saved_last_move(saved));
  load_kin(world, body, saved);
  if (body->options != saved->options || body->shape != saved->shape || ((body->flags ^ saved->flags) & BODY_CHILD)) {
    load_changed_body(world, body, saved);
    return;
  }
  // Grids need not hear of a body that only stood still or pressed on a wall.
  if (!vec_equal(body->position, saved->position)) body_place_alone(body, saved->position);
  load_fields(body, saved);
}

// A body that is newer than the snapshot has no copy. The host then gives it its last values.
static void load_removed_body(World *world, Body *body, const Body *saved) {
  load_value(world, &body->data, saved ? saved->data : 0);
  if (body->flags & BODY_REMOVED) return;
  load_kin(world, body, NULL);
  body->flags &= ~BODY_IN_FAMILY;
  body_leave_world(body);
}

// A body that has come back, or has other last values now, must stay until the copies that could undo that are gone.
static void settle_hold_of_copy(RecordTable *table, void *memory) {
  World *world = world_of_bodies(table);
  Body *saved = memory, *body = store_body(&world->store, saved->proxy.id);
  bool holds = !(saved->flags & BODY_REMOVED) || !(body->flags & BODY_REMOVED) || saved->data != body->data;
  if (holds && !saved->holds) body_hold(body);
  if (!holds && saved->holds) body_let_go(world, body);
  saved->holds = holds;
}

static void body_record_load(RecordTable *table, uint32_t id, const void *memory) {
  World *world = world_of_bodies(table);
  const Body *saved = memory;
  if (id == 0) {
    world->added = saved->order;
    world->carries = ((const SavedCounts *)memory)->carries;
    return;
  }
  Body *body = store_body(&world->store, id);
  if (body->flags & BODY_RELEASED) return;
  bool was_present = !(body->flags & BODY_REMOVED);
  if (was_present && saved_body_is_present(saved)) {
    load_present_body(world, body, saved);
    return;
  }
  body_hold(body);
  if (saved_body_is_present(saved)) {
    load_present_body(world, body, saved);
  } else if (was_present || saved) {
    load_removed_body(world, body, saved);
  }
  record_visit_saved(table, id, settle_hold_of_copy);
  body_let_go(world, body);
}

// A body that has no last move counts as one whose last move is all zeroes.
static uint64_t hash_mix_last_move(uint64_t hash, const Body *body) {
  const LastMove *last_move = body->last_move ? body->last_move : &(LastMove){.count = 0};
  hash = hash_mix(hash_mix(hash, last_move->blocked), last_move->walked);
  const LastCarry *carry = &last_move->carry;
  const Ride *ride = &last_move->ride;
  if (carry->number != 0) hash = hash_mix_vec(hash_mix(hash, carry->number), carry->motion);
  // The leader follows from `began`.
  if ((ride->carried | ride->began) != 0) {
    hash = hash_mix(hash_mix(hash_mix(hash, ride->carried), ride->began), last_move->since_carry);
    hash = hash_mix_vec(hash_mix_vec(hash, ride->start), ride->end);
  }
  if (body->flags & BODY_OWN_UP) hash = hash_mix_vec(hash, last_move->up);
  if (body->flags & BODY_FALLING) {
    const Drop *drop = &last_move->drop;
    hash = hash_mix_vec(hash_mix_vec(hash_mix(hash_mix(hash, drop->order), drop->part), drop->point), drop->normal);
  }
  for (const Hit *hit = last_move->hits; hit < last_move->hits + last_move->count; hit++) {
    hash = hash_mix_number(hash_mix_number(hash_mix_hit(hash, hit), hit->t), hit->overlap);
    hash = hash_mix(hash, (unsigned)hit->turned << 24 | (unsigned)hit->response << 16 | (unsigned)hit->effect << 8 |
                              hit->listed);
  }
  return hash;
}

// A removed body counts only where something still names it, since when it is released depends on snapshots.
static uint64_t body_record_digest(RecordTable *table, uint32_t id) {
  const World *world = world_of_bodies(table);
  if (id == 0) return hash_mix(hash_mix(1, world->added), world->carries);
  const Body *body = store_body(&world->store, id);
  if (body->flags & BODY_REMOVED) return 0;
  unsigned flags = body->flags & ~(unsigned)(BODY_DERIVES_SHAPE | BODY_NEEDS_REINDEX | BODY_HIDDEN | BODY_SWIVELED);
  uint64_t hash = hash_mix_vec(hash_mix(hash_mix(0, body->order), flags), body->position);
  hash = hash_mix_number(hash_mix_shape(hash, body_given_shape(body)), body_angle(body));
  hash = hash_mix_last_move(hash_mix_options(hash, body->options), body);
  if (body->flags & BODY_SWIVELED) hash = hash_mix_vec(hash, body_proper_rotation(body));
  if (body->flags & BODY_TILES) hash = hash_mix_tilemap(hash, tilemap_of(body));
  if (body->flags & BODY_CHILD) {
    const Kin *kin = body_kin(body);
    hash = hash_mix_number(hash_mix_vec(hash_mix(hash, body_parent(body)->order), kin->offset), kin->angle);
  }
  return hash;
}

void world_open_body_records(World *world) {
  static const RecordKind kind = {.size = body_record_size,
                                  .save = body_record_save,
                                  .release = body_record_release,
                                  .prepare = body_record_prepare,
                                  .cancel = body_record_cancel,
                                  .load = body_record_load,
                                  .digest = body_record_digest};
  records_open(&world->body_records, &world->archive, &kind, 1);
}
