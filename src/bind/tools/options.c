// Reads and checks a Lua table of options, for a body or a kind of tile.
#include "bind/tools/options.h"

#include "world/tilemap.h"

#include <float.h>

uint8_t check_sides(lua_State *L, Field field) {
  if (!lua_istable(L, field.index)) refuse_field(L, field, "a list of sides");
  unsigned sides = 0;
  for (lua_pushnil(L); lua_next(L, field.index); lua_pop(L, 1)) {
    sides |= side_bit(check_side(L, top_field(L, field.argument, "each of sides")));
  }
  return (uint8_t)sides;
}

unsigned read_surface_option(lua_State *L, Field field, Naming *naming, Surface *surface) {
  if (is_option(field, "layer")) {
    surface->layer = (uint8_t)check_layer(L, field, naming);
    return OWN_LAYER;
  }
  if (is_option(field, "sensor")) {
    surface->sensor = check_boolean(L, field);
    return OWN_SENSOR;
  }
  if (is_option(field, "sides")) {
    surface->sides = check_sides(L, field);
    return OWN_SIDES;
  }
  if (is_option(field, "ledge")) {
    surface->ledge = lua_toboolean(L, field.index) ? check_direction(L, field) : SIDE_NONE;
    return OWN_LEDGE;
  }
  if (!is_option(field, "cost")) return 0;
  surface->cost = check_cost(L, field);
  return OWN_COST;
}

static void read_responses(lua_State *L, Field field, Naming *naming, Options *options) {
  check_table(L, field);
  options->answered = 0;
  memset(options->responses, 0, sizeof options->responses);
  for (lua_pushnil(L); lua_next(L, field.index); lua_pop(L, 1)) {
    int layer = check_layer(L, (Field){lua_gettop(L) - 1, field.argument, "each key of responses"}, naming);
    options->responses[layer] = check_response(L, top_field(L, field.argument, "each of responses"));
    options->answered |= layer_bit(layer);
  }
}

const NumberOption *find_number_option(const char *name) {
  const NumberOption *number = number_options();
  while (number->name && strcmp(number->name, name) != 0) number++;
  return number->name ? number : NULL;
}

Vec check_up(lua_State *L, Field x, Field y) {
  Vec up = vec(check_coordinate(L, x), 0);
  up.y = check_coordinate(L, y);
  double longer = greater(fabs(up.x), fabs(up.y));
  if (longer == 0) refuse_argument(L, x.argument, "up must be a direction, but x and y are both 0");
  // A direction that getUp gave is taken back bit for bit.
  if (fabs(vec_dot(up, up) - 1) <= 4 * DBL_EPSILON) return up;
  // Dividing by the longer part first keeps the squares of tiny ones from vanishing.
  return vec_unit(vec_divide(up, longer));
}

static Vec read_up(lua_State *L, Field field) {
  if (!lua_istable(L, field.index)) refuse_field(L, field, "a list of x and y");
  lua_rawgeti(L, field.index, 1);
  Field x = top_field(L, field.argument, "the x of up");
  lua_rawgeti(L, field.index, 2);
  Vec up = check_up(L, x, top_field(L, field.argument, "the y of up"));
  lua_pop(L, 2);
  return up;
}

bool read_mover_option(lua_State *L, Field field, Naming *naming, Options *options) {
  if (is_option(field, "mask")) {
    options->mask = check_kept_mask(L, field, naming);
  } else if (is_option(field, "response")) {
    options->response = check_response(L, field);
  } else if (is_option(field, "responses")) {
    read_responses(L, field, naming, options);
  } else if (is_option(field, "up")) {
    options->up = read_up(L, field);
  } else {
    const NumberOption *number = find_number_option(field.name);
    if (!number) return false;
    options_set_number(options, number, check_between(L, field, number->least, number->most, number->range));
  }
  return true;
}

int read_body_options(lua_State *L, int argument, Naming *naming, unsigned flags, GivenOptions *given) {
  if (lua_isnil(L, argument)) return 0;
  check_table(L, ARG(argument, "options"));
  for (lua_pushnil(L); lua_next(L, argument); lua_pop(L, 1)) {
    Field field = top_field(L, argument, check_option_name(L, argument));
    unsigned surface_option = read_surface_option(L, field, naming, &given->options.surface);
    given->has_layer |= surface_option == OWN_LAYER;
    if (surface_option || is_option(field, "data") || read_mover_option(L, field, naming, &given->options)) continue;
    if (is_option(field, "fixed")) {
      given->options.fixed = check_boolean(L, field);
    } else if (is_option(field, "angle")) {
      given->angle = check_finite(L, field);
      if (given->angle != 0 && (flags & (BODY_TILES | BODY_BOUNDS)))
        refuse_field(L, field, "0 for a tile map or bounds");
    } else {
      refuse_option(L, argument, field.name);
    }
  }
  push_upvalue(L, UP_DATA);
  lua_rawget(L, argument);
  return lua_isnil(L, -1) ? 0 : lua_gettop(L);
}
