// Puts a body in a world and takes it out, keeping its handle, its values and the core's record in step.
#ifndef THUD_BIND_TOOLS_MEMBERSHIP_H
#define THUD_BIND_TOOLS_MEMBERSHIP_H

#include "bind/tools/handle.h"

typedef struct NewBody {
  int handle, data, shape; // where these are on the stack; `data` is 0 for none
  unsigned flags;
  const Shape *geometry;
  Vec position;
  double angle;
} NewBody;

// For a handle from push_body. Runs no finalizer.
PRIVATE void admit_body(lua_State *L, int anchor, const NewBody *new_body, const Options *options);
// For the body at `index`, which may be removed already.
PRIVATE void remove_body(lua_State *L, int index);

// Writes the last values of a body that is still in its world into the table at `remains`, which has room for them.
PRIVATE void fill_remains(lua_State *L, int anchor, const Body *body, int remains);
// Gives those to the handle and the record of a body that has left. There must be room for one value.
PRIVATE void bequeath_remains(lua_State *L, World *world, int anchor, Body *body, int remains);

#endif
