// The methods that attach one body to another.
#include "world/family.h"
#include "bind/body/mover.h"
#include "bind/classes.h"
#include "bind/tools/collector.h"

void refuse_child(lua_State *L) {
  raise_error(L, "the body is attached to a parent; move that, attach it anew, or detach it first");
}

static int family_attach(lua_State *L) {
  Body *child = check_body(L, SELF);
  World *world = body_world(child);
  check_changeable(L, world);
  if (child->flags & (BODY_TILES | BODY_BOUNDS)) raise_error(L, "a tile map or bounds cannot be attached to a parent");
  Body *parent = check_body_in(L, ARG(2, "parent"), world);
  Vec offset = check_point(L, 3, "x", "y");
  if (body_descends_from(parent, child))
    refuse_argument(L, 2, "parent is this body, or is attached to it, which would make a cycle");
  Status status = body_attach(child, parent, offset);
  if (status == STATUS_OUT_OF_RANGE)
    refuse_argument(L, 3, "x and y would take a child to a position, or a distance from its root, beyond 1e8");
  check_status(L, status);
  pace_collector(L);
  return 0;
}

static int family_detach(lua_State *L) {
  Body *child = check_body(L, SELF);
  check_changeable(L, body_world(child));
  body_detach(child);
  return 0;
}

static int family_get_parent(lua_State *L) {
  const Body *parent = body_parent(check_any_body(L, SELF));
  if (parent) {
    push_body_handle(L, push_anchor(L, 1), parent);
  } else {
    lua_pushnil(L);
  }
  return 1;
}

const luaL_Reg *family_methods(void) {
  static const luaL_Reg methods[] = {
      {"attach", family_attach},
      {"detach", family_detach},
      {"getParent", family_get_parent},
      {NULL, NULL},
  };
  return methods;
}
