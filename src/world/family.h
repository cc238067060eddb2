// Bodies that are attached to one another. A child's position and angle follow from its parent's, and all that hang
// from one root are a family, whose members never meet each other.
//
// Few bodies have a family, so the links are in a table of their own, by body id.
#ifndef THUD_WORLD_FAMILY_H
#define THUD_WORLD_FAMILY_H

#include "world/world.h"

// One body's place in a family. Links are ids, or 0. It is all zeroes unless the body has a flag of BODY_IN_FAMILY.
struct Kin {
  uint32_t parent, first_child, next_sibling, previous_sibling;
  uint32_t root; // 0 for the root itself
  Vec offset;    // in the parent's frame
  double angle;  // from the parent's
  Vec arm;       // the offset, turned by the parent's angle
};

// For a body that is in a family.
static inline const Kin *kin_by_id(const World *world, uint32_t id) {
  return &world->kin_pages.items[(id - 1) / BODIES_IN_PAGE][(id - 1) % BODIES_IN_PAGE];
}
// Every change to a family goes through here. A snapshot saves the links with their body.
PRIVATE Kin *kin_to_change(World *world, uint32_t id);
static inline const Kin *body_kin(const Body *body) { return kin_by_id(body_world(body), body->proxy.id); }

// NULL when it has none.
static inline Body *body_parent(const Body *body) {
  return body->flags & BODY_CHILD ? store_body(&body_world(body)->store, body_kin(body)->parent) : NULL;
}

static inline uint32_t family_root_id(const Body *body) {
  return body->flags & BODY_CHILD ? body_kin(body)->root : body->proxy.id;
}

static inline bool bodies_are_kin(const Body *a, const Body *b) {
  return (a->flags & BODY_IN_FAMILY) && (b->flags & BODY_IN_FAMILY) && family_root_id(a) == family_root_id(b);
}

// What setAngle takes: for a child, the angle from its parent's.
static inline double body_own_angle(const Body *body) {
  return body->flags & BODY_CHILD ? body_kin(body)->angle : body_angle(body);
}

PRIVATE Body *family_after(const Body *top, const Body *member);

// Goes through `top` and all that hang from it, each parent before its children. NULL after the last.
static inline Body *family_next(const Body *top, const Body *member) {
  return top->flags & BODY_PARENT ? family_after(top, member) : NULL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): these declare `member`
#define FOR_FAMILY(member, top) for (Body *member = (top); (member); (member) = family_next(top, member))
#define FOR_DESCENDANTS(member, top)                                                                                   \
  for (Body *member = family_next(top, top); (member); (member) = family_next(top, member))
// NOLINTEND(bugprone-macro-parentheses)

// Whether the body is `ancestor`, or hangs from it.
PRIVATE bool body_descends_from(const Body *body, const Body *ancestor);

// The child is no tile map or bounds, and the parent does not descend from it. It is out of range to put the child
// beyond MAX_COORDINATE, or for the offsets from the root to any member to add up to more than that.
PRIVATE Status body_attach(Body *child, Body *parent, Vec offset);
// Does nothing to a body that has no parent.
PRIVATE void body_detach(Body *child);

// Makes sure that the body and its descendants can be turned with no further memory. False when there is none.
PRIVATE bool family_prepare_to_turn(Body *top);
// Gives a prepared body with no parent a new angle, and takes its descendants round with it.
PRIVATE void family_turn(Body *root, double angle);

// For body.c. These bring the descendants after a body that has been placed, or prepared and turned.
PRIVATE void family_follow_place(Body *top);
PRIVATE void family_follow_turn(Body *top);
PRIVATE void family_set_own_angle(Body *child, double angle);
// Removes the descendants of a body that is about to be removed, and takes it from its parent.
PRIVATE void family_remove_from(Body *top);
PRIVATE void world_free_families(World *world);

#endif
