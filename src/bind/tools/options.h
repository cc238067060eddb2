// The options of bodies and tiles. Reading them runs no finalizer.
#ifndef THUD_BIND_TOOLS_OPTIONS_H
#define THUD_BIND_TOOLS_OPTIONS_H

#include "bind/tools/layers.h"

typedef struct GivenOptions {
  Options options;
  double angle;
  bool has_layer;
} GivenOptions;

HOT bool is_option(Field field, const char *name) { return strcmp(field.name, name) == 0; }

HOT double check_cost(lua_State *L, Field field) { return check_between(L, field, 1, 1e9, "a number from 1 to 1e9"); }

// A list of sides, as bits.
PRIVATE uint8_t check_sides(lua_State *L, Field field);

// The row of an option that is a plain number, or NULL.
PRIVATE const NumberOption *find_number_option(const char *name);

// A direction of any length but zero, scaled to length 1.
PRIVATE Vec check_up(lua_State *L, Field x, Field y);

// The field's name is that of the option. Returns its OWN_ bit, or 0 for an option that is not of a surface.
PRIVATE unsigned read_surface_option(lua_State *L, Field field, Naming *naming, Surface *surface);

// False for an option that is not about moving.
PRIVATE bool read_mover_option(lua_State *L, Field field, Naming *naming, Options *options);

// Changes what the table at `argument`, if any, sets. Pushes its data, and returns where that is, or 0 for none.
// `flags` are those of the body, for not all options apply to tile maps and bounds.
PRIVATE int read_body_options(lua_State *L, int argument, Naming *naming, unsigned flags, GivenOptions *given);

#endif
