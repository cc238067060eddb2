// Raises the errors for wrong arguments, and has the checks that are not inline in check.h.
#include "bind/tools/check.h"

#include <stdarg.h>

// Lua's functions that raise are not declared as never returning.
#ifdef __GNUC__
#define UNREACHABLE __builtin_unreachable()
#else
#define UNREACHABLE (void)0
#endif

COLD void refuse_argument(lua_State *L, int argument, const char *format, ...) {
  va_list values;
  va_start(values, format);
  const char *message = lua_pushvfstring(L, format, values);
  va_end(values);
  luaL_argerror(L, argument, message);
  UNREACHABLE;
}

COLD void raise_error(lua_State *L, const char *format, ...) {
  va_list values;
  va_start(values, format);
  const char *message = lua_pushvfstring(L, format, values);
  va_end(values);
  luaL_error(L, "%s", message);
  UNREACHABLE;
}

static const char *describe_value(lua_State *L, int index) {
  switch (lua_type(L, index)) {
  case LUA_TNONE: return "nil";
  case LUA_TNUMBER:
    if (isnan(lua_tonumber(L, index))) return "NaN";
    lua_pushvalue(L, index);
    return lua_tostring(L, -1);
  case LUA_TSTRING:
    return lua_rawlen(L, index) > 40 ? "a long string" : lua_pushfstring(L, "'%s'", lua_tostring(L, index));
  case LUA_TBOOLEAN: return lua_toboolean(L, index) ? "true" : "false";
  default:
    if (luaL_getmetafield(L, index, "__name") && lua_type(L, -1) == LUA_TSTRING) return lua_tostring(L, -1);
    return luaL_typename(L, index);
  }
}

COLD void refuse_field(lua_State *L, Field field, const char *wanted) {
  const char *value = describe_value(L, field.index);
  // Lua would drop the reason for a method's first argument, and it is usually a dot in place of a colon.
  if (field.index == 1 && strcmp(field.name, "self") == 0) {
    raise_error(L, "self must be %s, got %s (call methods with a colon)", wanted, value);
  }
  refuse_argument(L, field.argument, "%s must be %s, got %s", field.name, wanted, value);
}

COLD void raise_status(lua_State *L, Status status) {
  if (status == STATUS_FILTER_FAILED) lua_error(L);
  if (status == STATUS_TOO_DEEP) raise_error(L, "filters and pushes are nested too deeply");
  if (status == STATUS_OUT_OF_RANGE) raise_error(L, "dx and dy would take a body to a position beyond 1e8");
  if (status == STATUS_TOO_MANY_HITS) raise_error(L, "one update of shots may have at most 4,000,000 hits");
  raise_error(L, "not enough memory");
}

HOT_DEFINITION Box check_box(lua_State *L, int index) {
  Vec corner = check_point(L, index, "x", "y");
  double width = check_size(L, ARG(index + 2, "w"));
  return (Box){corner, vec_add(corner, vec(width, check_size(L, ARG(index + 3, "h"))))};
}

int32_t check_whole(lua_State *L, Field field, int32_t least, int32_t most) {
  double value = lua_type(L, field.index) == LUA_TNUMBER ? lua_tonumber(L, field.index) : NAN;
  if (value >= least && value <= most && value == (int32_t)value) return (int32_t)value;
  // A missing argument has to stay missing under the text that is pushed.
  if (lua_gettop(L) < field.index) lua_settop(L, field.index);
  refuse_field(L, field,
               most == INT32_MAX && least < 0
                   ? "a whole number"
                   : lua_pushfstring(L, "a whole number from %d to %d", (int)least, (int)most));
}

bool check_boolean(lua_State *L, Field field) {
  if (!lua_isboolean(L, field.index)) refuse_field(L, field, "true or false");
  return lua_toboolean(L, field.index);
}

void check_table(lua_State *L, Field field) {
  if (!lua_istable(L, field.index)) refuse_field(L, field, "a table");
}

HOT_DEFINITION Side check_side(lua_State *L, Field field) {
  for (int side = SIDE_BOTTOM; side >= SIDE_LEFT; side--) {
    if (lua_rawequal(L, field.index, lua_upvalueindex(UP_SIDES + side))) return (Side)side;
  }
  refuse_field(L, field, "'left', 'right', 'top' or 'bottom'");
}

const char *direction_name(Side side) {
  static const char names[][6] = {"left", "right", "up", "down"};
  return names[side];
}

Side check_direction(lua_State *L, Field field) {
  for (Side side = SIDE_LEFT; side < SIDE_NONE && lua_type(L, field.index) == LUA_TSTRING; side++) {
    if (strcmp(lua_tostring(L, field.index), direction_name(side)) == 0) return side;
  }
  refuse_field(L, field, "'left', 'right', 'up' or 'down'");
}

Response test_response(lua_State *L, int index) {
  for (int response = RESPONSE_SLIDE; response <= RESPONSE_PUSH; response++) {
    if (lua_rawequal(L, index, lua_upvalueindex(UP_RESPONSES + response))) return (Response)response;
  }
  return RESPONSE_OWN;
}

Response check_response(lua_State *L, Field field) {
  Response response = test_response(L, field.index);
  if (response == RESPONSE_OWN) refuse_field(L, field, "'slide', 'stop', 'bounce', 'cross', 'glide' or 'push'");
  return response;
}

const char *check_option_name(lua_State *L, int argument) {
  Field key = {lua_gettop(L) - 1, argument, "the name of an option"};
  if (lua_type(L, key.index) != LUA_TSTRING) refuse_field(L, key, "a string");
  return lua_tostring(L, key.index);
}

void refuse_option(lua_State *L, int argument, const char *name) {
  refuse_argument(L, argument, "unknown option '%s'", name);
}
