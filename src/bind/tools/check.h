// Argument checks. Each raises an error that names the argument.
#ifndef THUD_BIND_TOOLS_CHECK_H
#define THUD_BIND_TOOLS_CHECK_H

#include "bind/tools/upvalues.h"
#include "world/options.h"

// A value on the stack, and the argument that it came in.
typedef struct Field {
  int index, argument;
  const char *name;
} Field;

#define ARG(index, name) ((Field){index, index, name})

// The value on top of the stack, as an option or item of an argument.
HOT Field top_field(lua_State *L, int argument, const char *name) { return (Field){lua_gettop(L), argument, name}; }

// The format is that of lua_pushfstring.
NO_RETURN PRIVATE void refuse_argument(lua_State *L, int argument, const char *format, ...);
// "<name> must be <wanted>, got <the value>"
NO_RETURN PRIVATE void refuse_field(lua_State *L, Field field, const char *wanted);
NO_RETURN PRIVATE void raise_error(lua_State *L, const char *format, ...);
// For any status but STATUS_OK. The error of a filter is on top of the stack.
NO_RETURN PRIVATE void raise_status(lua_State *L, Status status);

HOT void check_status(lua_State *L, Status status) {
  if (status != STATUS_OK) raise_status(L, status);
}

HOT void check_allocated(lua_State *L, bool allocated) {
  if (!allocated) raise_status(L, STATUS_NO_MEMORY);
}

// Lua's own check would call a lack of memory a stack overflow.
static inline void reserve_stack(lua_State *L, int slots) { check_allocated(L, lua_checkstack(L, slots)); }

// NaN is in no range, and a string is not a number here.
HOT double check_between(lua_State *L, Field field, double least, double most, const char *wanted) {
  if (lua_type(L, field.index) != LUA_TNUMBER) refuse_field(L, field, wanted);
  double value = lua_tonumber(L, field.index);
  if (!(value >= least && value <= most)) refuse_field(L, field, wanted);
  return value;
}

HOT double check_finite(lua_State *L, Field field) { return check_between(L, field, -1e300, 1e300, "a finite number"); }

HOT double check_coordinate(lua_State *L, Field field) {
  return check_between(L, field, -MAX_COORDINATE, MAX_COORDINATE, "a number from -1e8 to 1e8");
}

#define LEAST_SIZE 1e-300
#define MOST_SIZE (2 * MAX_COORDINATE)

HOT double check_size(lua_State *L, Field field) {
  return check_between(L, field, LEAST_SIZE, MOST_SIZE, "a number above 0 and at most 2e8");
}

HOT Vec check_point(lua_State *L, int index, const char *x_name, const char *y_name) {
  double x = check_coordinate(L, ARG(index, x_name));
  return vec(x, check_coordinate(L, ARG(index + 1, y_name)));
}

HOT Vec check_motion(lua_State *L, int index) {
  const char *wanted = "a number from -2e8 to 2e8";
  double dx = check_between(L, ARG(index, "dx"), -2 * MAX_COORDINATE, 2 * MAX_COORDINATE, wanted);
  return vec(dx, check_between(L, ARG(index + 1, "dy"), -2 * MAX_COORDINATE, 2 * MAX_COORDINATE, wanted));
}

// x, y, w, h
PRIVATE Box check_box(lua_State *L, int index);
PRIVATE int32_t check_whole(lua_State *L, Field field, int32_t least, int32_t most);
PRIVATE bool check_boolean(lua_State *L, Field field);
PRIVATE void check_table(lua_State *L, Field field);
PRIVATE Side check_side(lua_State *L, Field field);
// "left", "right", "up" or "down"
PRIVATE Side check_direction(lua_State *L, Field field);
PRIVATE const char *direction_name(Side side);
PRIVATE Response check_response(lua_State *L, Field field);
// RESPONSE_OWN when it is not the name of one.
PRIVATE Response test_response(lua_State *L, int index);

// For a loop over lua_next: the key below the top, which must be a string.
PRIVATE const char *check_option_name(lua_State *L, int argument);
NO_RETURN PRIVATE void refuse_option(lua_State *L, int argument, const char *name);

HOT int push_vec(lua_State *L, Vec value) {
  push_number(L, value.x);
  push_number(L, value.y);
  return 2;
}

HOT int push_box(lua_State *L, Box box) { return push_vec(L, box.min) + push_vec(L, box_size(box)); }

#endif
