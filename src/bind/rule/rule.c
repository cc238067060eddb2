// world:on, and the rule that it returns.
#include "bind/rule/rule.h"

#include "bind/classes.h"
#include "bind/tools/collector.h"
#include "bind/tools/options.h"
#include "bind/tools/values.h"
#include "bind/rule/properties.h"

// The stack of world:on.
enum { ON_SUBJECT = 2, ON_TARGET, ON_OPTIONS, ON_HANDLE, ON_VALUES, ON_PROPERTIES, ON_ANCHOR };

static const HandleType *rule_type(void) {
  static const HandleType type = {"rule"};
  return &type;
}

void push_rule_value(lua_State *L, int anchor, const Rule *rule, int value) {
  push_value(L, anchor, rule->owner);
  lua_rawgeti(L, -1, value);
  lua_replace(L, -2);
}

void tidy_rules(lua_State *L, World *world, int anchor) {
  reactions_tidy(world);
  if (world_has_released(world)) free_released(L, world, anchor);
}

static When check_when(lua_State *L, Field field) {
  static const char names[][7] = {[WHEN_TOUCH] = "touch", [WHEN_CENTER] = "center", [WHEN_INSIDE] = "inside"};
  for (When when = WHEN_TOUCH; when <= WHEN_INSIDE && lua_type(L, field.index) == LUA_TSTRING; when++) {
    if (strcmp(lua_tostring(L, field.index), names[when]) == 0) return when;
  }
  refuse_field(L, field, "'touch', 'center' or 'inside'");
}

static void read_handler(lua_State *L, Field field, Rule *rule) {
  static const char names[][6] = {[EVENT_ENTER] = "enter", [EVENT_STAY] = "stay", [EVENT_EXIT] = "exit"};
  int type = 0;
  while (type < EVENT_TYPES && !is_option(field, names[type])) type++;
  if (type == EVENT_TYPES) refuse_option(L, ON_OPTIONS, field.name);
  if (!lua_isfunction(L, field.index)) refuse_field(L, field, "a function");
  rule->handles[type] = true;
  lua_pushvalue(L, field.index);
  lua_rawseti(L, ON_VALUES, 1 + type);
}

static void read_rule_options(lua_State *L, Rule *rule) {
  check_table(L, ARG(ON_OPTIONS, "options"));
  for (lua_pushnil(L); lua_next(L, ON_OPTIONS); lua_pop(L, 1)) {
    Field field = top_field(L, ON_OPTIONS, check_option_name(L, ON_OPTIONS));
    if (is_option(field, "when")) {
      rule->when = check_when(L, field);
    } else if (is_option(field, "side")) {
      rule->sides = lua_istable(L, field.index) ? check_sides(L, field) : (uint8_t)side_bit(check_side(L, field));
    } else if (is_option(field, "group")) {
      rule->group = check_boolean(L, field);
    } else {
      read_handler(L, field, rule);
    }
  }
}

static void read_subject(lua_State *L, Naming *naming, Rule *rule) {
  Field field = ARG(ON_SUBJECT, "subject");
  int type = lua_type(L, ON_SUBJECT);
  if (test_handle(L, ON_SUBJECT, body_type())) {
    rule->subject = check_body_in(L, field, naming->world);
    if (rule->subject->flags & BODY_TILES)
      refuse_argument(L, ON_SUBJECT, "subject cannot be a tile map; make its tiles the target");
  } else if (type == LUA_TNIL || type == LUA_TSTRING || type == LUA_TTABLE) {
    rule->subjects = check_kept_mask(L, field, naming);
  } else {
    refuse_field(L, field, "a body, nil, the name of a layer or a list of them");
  }
}

static void read_target(lua_State *L, Naming *naming, Rule *rule) {
  Field field = ARG(ON_TARGET, "target");
  int type = lua_type(L, ON_TARGET);
  if (is_properties(L, ON_TARGET)) {
    read_properties(L, field, ON_PROPERTIES, ON_VALUES, rule);
  } else if (type == LUA_TNIL || type == LUA_TSTRING || type == LUA_TTABLE) {
    rule->targets = check_kept_mask(L, field, naming);
  } else {
    refuse_field(L, field, "nil, the name of a layer, a list of them or a table of values for hit.data");
  }
}

static int world_on(lua_State *L) {
  check_world(L, SELF);
  lua_settop(L, ON_OPTIONS);
  RuleHandle *handle = push_handle(L, rule_type(), "Rule", sizeof *handle);
  Rule *rule = &handle->rule;
  *rule = (Rule){.subjects = FULL_MASK, .targets = FULL_MASK, .sides = ALL_SIDES, .removed = true};
  lua_createtable(L, RULE_SIZE, 0);
  lua_newtable(L);
  push_anchor(L, 1);

  World *world = handle->world = check_world(L, SELF);
  check_changeable(L, world);
  tidy_rules(L, world, ON_ANCHOR);
  Naming naming = {world, ON_ANCHOR, 0};
  read_subject(L, &naming, rule);
  read_target(L, &naming, rule);
  read_rule_options(L, rule);
  lua_pushvalue(L, ON_ANCHOR);
  lua_setuservalue(L, ON_HANDLE);
  lua_pushvalue(L, ON_HANDLE);
  lua_rawseti(L, ON_VALUES, RULE_HANDLE);
  reserve_values(L, world, ON_ANCHOR, 1);
  rule->owner = keep_value(L, world, ON_ANCHOR, ON_VALUES);
  bool added = reactions_add_rule(world, rule);
  host_value_release(&world->values, rule->owner);
  free_released(L, world, ON_ANCHOR);
  check_allocated(L, added);
  pace_collector(L);
  lua_pushvalue(L, ON_HANDLE);
  return 1;
}

static RuleHandle *check_rule(lua_State *L) {
  RuleHandle *handle = test_handle(L, 1, rule_type());
  if (!handle) refuse_field(L, SELF, "a rule");
  return handle;
}

static int rule_remove(lua_State *L) {
  RuleHandle *handle = check_rule(L);
  if (handle->rule.removed) return 0;
  if (handle_of_world(handle->world)->freed) refuse_freed_world(L);
  check_changeable(L, handle->world);
  reactions_remove_rule(handle->world, &handle->rule);
  tidy_rules(L, handle->world, push_anchor(L, 1));
  return 0;
}

static int rule_to_string(lua_State *L) {
  const RuleHandle *handle = check_rule(L);
  lua_pushfstring(L, "thud.Rule%s: %p", handle->rule.removed ? " (removed)" : "", (const void *)handle);
  return 1;
}

const luaL_Reg *rule_methods(void) {
  static const luaL_Reg methods[] = {
      {"remove", rule_remove},
      {"__close", rule_remove},
      {"__tostring", rule_to_string},
      {NULL, NULL},
  };
  return methods;
}

const luaL_Reg *world_rule_methods(void) {
  static const luaL_Reg methods[] = {{"on", world_on}, {NULL, NULL}};
  return methods;
}
