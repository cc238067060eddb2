// Links and unlinks the members of families, and keeps each child where its parent puts it.
#include "world/family.h"

#include "base/trig.h"

Kin *kin_to_change(World *world, uint32_t id) {
  record_changed(&world->body_records, id);
  return (Kin *)kin_by_id(world, id);
}

static bool reserve_kin(World *world, const Body *body) {
  size_t page = (body->proxy.id - 1) / BODIES_IN_PAGE;
  if (page >= world->kin_pages.count &&
      !list_reserve(&world->memory, &world->kin_pages, page + 1 - world->kin_pages.count))
    return false;
  while (world->kin_pages.count <= page) world->kin_pages.items[world->kin_pages.count++] = NULL;
  Kin **kin = &world->kin_pages.items[page];
  if (*kin) return true;
  *kin = memory_new(&world->memory, BODIES_IN_PAGE * sizeof(Kin));
  if (*kin) memset(*kin, 0, BODIES_IN_PAGE * sizeof(Kin));
  return *kin != NULL;
}

void world_free_families(World *world) {
  for (size_t page = 0; page < world->kin_pages.count; page++) {
    if (world->kin_pages.items[page])
      memory_free(&world->memory, world->kin_pages.items[page], BODIES_IN_PAGE * sizeof(Kin));
  }
  list_free(&world->memory, &world->kin_pages);
}

Body *family_after(const Body *top, const Body *member) {
  const World *world = body_world(top);
  uint32_t id = member->proxy.id;
  uint32_t next = kin_by_id(world, id)->first_child;
  for (; !next && id != top->proxy.id; id = kin_by_id(world, id)->parent) next = kin_by_id(world, id)->next_sibling;
  return next ? store_body(&world->store, next) : NULL;
}

bool body_descends_from(const Body *body, const Body *ancestor) {
  if (!bodies_are_kin(body, ancestor)) return body == ancestor;
  while (body && body != ancestor) body = body_parent(body);
  return body != NULL;
}

static Vec place_from_parent(const Body *child) { return vec_add(body_parent(child)->position, body_kin(child)->arm); }

void family_follow_place(Body *top) { FOR_DESCENDANTS(child, top) body_place_alone(child, place_from_parent(child)); }

static Vec arm_from(const Body *parent, Vec offset) { return vec_rotate(offset, body_rotation(parent)); }

static void follow_parent(Body *child) {
  const Body *parent = body_parent(child);
  Kin *kin = kin_to_change(body_world(child), child->proxy.id);
  kin->arm = arm_from(parent, kin->offset);
  kin->root = family_root_id(parent);
  body_take_angle(child, body_angle(parent) + kin->angle);
  body_place_alone(child, place_from_parent(child));
}

void family_follow_turn(Body *top) { FOR_DESCENDANTS(child, top) follow_parent(child); }

bool family_prepare_to_turn(Body *top) {
  FOR_FAMILY(member, top) {
    if (!body_prepare_to_turn(member)) return false;
  }
  return true;
}

void family_turn(Body *root, double angle) {
  body_take_angle(root, angle);
  family_follow_turn(root);
}

void family_set_own_angle(Body *child, double angle) {
  kin_to_change(body_world(child), child->proxy.id)->angle = angle;
}

static void link_child(World *world, Body *child, Body *parent) {
  Kin *above = kin_to_change(world, parent->proxy.id);
  Kin *kin = kin_to_change(world, child->proxy.id);
  kin->parent = parent->proxy.id;
  kin->next_sibling = above->first_child;
  if (kin->next_sibling) kin_to_change(world, kin->next_sibling)->previous_sibling = child->proxy.id;
  above->first_child = child->proxy.id;
  body_set_flags(parent, BODY_PARENT, true);
  body_set_flags(child, BODY_CHILD, true);
}

// Its descendants still name the old root.
static void unlink_child(World *world, Body *child) {
  Body *parent = body_parent(child);
  Kin *kin = kin_to_change(world, child->proxy.id);
  if (kin->next_sibling) kin_to_change(world, kin->next_sibling)->previous_sibling = kin->previous_sibling;
  if (kin->previous_sibling) {
    kin_to_change(world, kin->previous_sibling)->next_sibling = kin->next_sibling;
  } else {
    kin_to_change(world, kin->parent)->first_child = kin->next_sibling;
  }
  *kin = (Kin){.first_child = kin->first_child};
  body_set_flags(parent, BODY_PARENT, body_kin(parent)->first_child != 0);
  body_set_flags(child, BODY_CHILD, false);
}

static double span_above(const Body *body) {
  double span = 0;
  for (; body->flags & BODY_CHILD; body = body_parent(body)) span += vec_length(body_kin(body)->offset);
  return span;
}

// The most that the offsets from a body to one of its descendants add up to.
static double span_below(Body *top) {
  double most = 0;
  double span = 0;
  const Body *last = top;
  FOR_DESCENDANTS(child, top) {
    for (; last != body_parent(child); last = body_parent(last)) span -= vec_length(body_kin(last)->offset);
    span += vec_length(body_kin(child)->offset);
    most = greater(most, span);
    last = child;
  }
  return most;
}

Status body_attach(Body *child, Body *parent, Vec offset) {
  ASSERT(!(child->flags & (BODY_TILES | BODY_BOUNDS)) && !body_descends_from(parent, child));
  World *world = body_world(child);
  if (!vec_in_range(vec_add(parent->position, arm_from(parent, offset))) ||
      span_above(parent) + vec_length(offset) + span_below(child) > MAX_COORDINATE) {
    return STATUS_OUT_OF_RANGE;
  }
  double angle = body_own_angle(child);
  bool turns = body_angle(parent) + angle != body_angle(child);
  if (!reserve_kin(world, child) || !reserve_kin(world, parent) || (turns && !family_prepare_to_turn(child)))
    return STATUS_NO_MEMORY;

  if (child->flags & BODY_CHILD) unlink_child(world, child);
  link_child(world, child, parent);
  body_set_flags(child, BODY_PLACE_FLAGS, false);
  Kin *kin = kin_to_change(world, child->proxy.id);
  kin->offset = offset;
  kin->angle = angle;
  FOR_FAMILY(member, child) follow_parent(member);
  return STATUS_OK;
}

void body_detach(Body *child) {
  if (!(child->flags & BODY_CHILD)) return;
  unlink_child(body_world(child), child);
  // Nothing moves, but watchers must hear of those that may now meet their old family.
  body_place_alone(child, child->position);
  family_follow_turn(child);
}

void family_remove_from(Body *top) {
  World *world = body_world(top);
  for (Body *member = top; top->flags & BODY_PARENT;) {
    while (member->flags & BODY_PARENT) member = store_body(&world->store, body_kin(member)->first_child);
    Body *leaf = member;
    member = body_parent(leaf);
    body_remove(leaf);
  }
  if (top->flags & BODY_CHILD) unlink_child(world, top);
}
