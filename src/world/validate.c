// Compares the counts that a world keeps with what they count, and its indexes with what they index.
#include "world/validate.h"

#ifdef THUD_DEBUG

#include "world/family.h"
#include "world/last_move.h"
#include "world/saving.h"
#include "world/tilemap.h"

struct Audit {
  uint32_t *holds; // by body id
  size_t bodies, maps, needing_reindex, idle;
};

void audit_hold(Audit *audit, const Body *body) {
  ASSERT(!(body->flags & BODY_RELEASED));
  audit->holds[body->proxy.id]++;
}

static void check_last_move(Audit *audit, const Body *body) {
  const LastMove *last_move = body->last_move;
  ASSERT(last_move || !(body->flags & (BODY_DROPPING | BODY_FALLING | BODY_OWN_UP)));
  if (!last_move) return;
  ASSERT(last_move->count <= last_move->capacity);
  size_t listed = 0;
  for (size_t i = 0; i < last_move->count; i++) {
    audit_hold(audit, last_move->hits[i].target.body);
    listed += last_move->hits[i].listed;
  }
  ASSERT(listed == last_move->listed);
}

static void check_family(const Body *body) {
  if (!(body->flags & BODY_IN_FAMILY)) return;
  const World *world = body_world(body);
  const Kin *kin = body_kin(body);
  ASSERT(!(body->flags & BODY_PARENT) == !kin->first_child && !(body->flags & BODY_CHILD) == !kin->parent);
  ASSERT(!kin->first_child || kin_by_id(world, kin->first_child)->parent == body->proxy.id);
  ASSERT(!kin->next_sibling || kin_by_id(world, kin->next_sibling)->previous_sibling == body->proxy.id);
  const Body *parent = body_parent(body);
  if (!parent) return;
  ASSERT(!(parent->flags & BODY_REMOVED) && kin->root == family_root_id(parent));
  ASSERT(vec_equal(body->position, vec_add(parent->position, kin->arm)));
}

static void check_present_body(Audit *audit, const World *world, const Body *body) {
  const Options *options = body->options;
  ASSERT(options->world == world && options->users > 0 && world->layers.users[options->surface.layer] > 0);
  ASSERT(body->order >= 1 && body->order <= world->added);
  ASSERT(isfinite(body->position.x) && isfinite(body->position.y));
  ASSERT(!(body->flags & BODY_DERIVES_SHAPE) || body_derived_shape(body)->users > 0);
  ASSERT(!(body->flags & BODY_TILES) || tilemap_of(body)->body == body);
  ASSERT(body->proxy.group == options->surface.layer);
  ASSERT((body->flags & BODY_NEEDS_REINDEX) || tree_entry_holds(&body->proxy, body_extent(body)));
  if (body->flags & BODY_TILES) (void)tree_validate(&tilemap_of(body)->sprawling);
  *(body->flags & BODY_TILES ? &audit->maps : &audit->bodies) += 1;
  audit->needing_reindex += (body->flags & BODY_NEEDS_REINDEX) != 0;
  check_last_move(audit, body);
  check_family(body);
}

static void check_body_record(Audit *audit, const World *world, const Body *body) {
  ASSERT(!body->marked && !(body->flags & BODY_HIDDEN));
  ASSERT(body->data == 0 || host_value_is_used(&world->values, body->data));
  ASSERT(body->shape_owner == 0 || host_value_is_used(&world->values, body->shape_owner));
  audit->idle += (body->flags & BODY_RELEASED) != 0;
  if (!(body->flags & BODY_REMOVED)) {
    check_present_body(audit, world, body);
  } else {
    ASSERT(!body->options && !body->last_move && !body->proxy.cell);
    ASSERT((body->flags & BODY_RELEASED) || body->holds > 0);
  }
}

static size_t count_idle_bodies(const BodyStore *store, IdleBodies list) {
  size_t count = 0;
  for (uint32_t id = list; id != 0; id = store_body(store, id)->holds, count++) {
    ASSERT(store_body(store, id)->flags & BODY_RELEASED);
  }
  return count;
}

// Snapshots have holds too, which are not counted here. Any that they lose track of shows once they are all dropped.
static void check_holds(const Audit *audit, const World *world) {
  bool has_snapshots = !link_is_alone(&world->archive.snapshots);
  for (uint32_t id = 1; id <= world->store.count; id++) {
    const Body *body = store_body(&world->store, id);
    if (body->flags & BODY_RELEASED) continue;
    ASSERT(has_snapshots ? body->holds >= audit->holds[id] : body->holds == audit->holds[id]);
  }
}

void world_validate(World *world) {
  const BodyStore *store = &world->store;
  size_t bytes = ((size_t)store->count + 1) * sizeof(uint32_t);
  Audit audit = {.holds = world->movers == 0 ? memory_new(&world->memory, bytes) : NULL};
  if (!audit.holds) return;
  memset(audit.holds, 0, bytes);

  ASSERT(world->candidates.count == 0);
  for (uint32_t id = 1; id <= store->count; id++) {
    ASSERT(store_body(store, id)->proxy.id == id);
    check_body_record(&audit, world, store_body(store, id));
  }
  ASSERT(tree_validate(&world->bodies) == audit.bodies && tree_validate(&world->maps) == audit.maps);
  ASSERT(world->needs_reindex.count == audit.needing_reindex);
  ASSERT(count_idle_bodies(store, store->released) + count_idle_bodies(store, store->vacant) == audit.idle);
  for (WorldExtension *extension = world->extensions; extension; extension = extension->next) {
    if (extension->validate) extension->validate(extension, &audit);
  }
  check_holds(&audit, world);
  world_note_counters(world);
  archive_validate(&world->archive);
  memory_free(&world->memory, audit.holds, bytes);
}

#endif
