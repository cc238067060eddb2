// The argument checks that the methods which move a body share.
#ifndef THUD_BIND_BODY_MOVER_H
#define THUD_BIND_BODY_MOVER_H

#include "bind/tools/handle.h"

// A body with a shape of its own to take through the world.
HOT Body *check_mover(lua_State *L) {
  Body *body = check_body(L, SELF);
  if (body->flags & (BODY_TILES | BODY_BOUNDS))
    raise_error(L, "a tile map or bounds is no mover; place it with setPosition");
  return body;
}

HOT Body *check_changeable_mover(lua_State *L) {
  Body *body = check_mover(L);
  check_changeable(L, body_world(body));
  return body;
}

NO_RETURN PRIVATE void refuse_child(lua_State *L);

// A body that is about to go somewhere by itself.
HOT Body *check_free_mover(lua_State *L) {
  Body *body = check_changeable_mover(L);
  if (body->flags & BODY_CHILD) refuse_child(L);
  return body;
}

#endif
