// world:on, and the rule that it returns.
#include "bind/rule/rule.h"

#include "bind/classes.h"
#include "bind/tools/collector.h"
#include "bind/tools/options.h"
#include "bind/rule/properties.h"

// The stack of world:on.
enum { ON_SUBJECT = 2, ON_TARGET, ON_OPTIONS, ON_HANDLE, ON_VALUES, ON_PROPERTIES, ON_ANCHOR, ON_RULES };

static const HandleType *rule_type(void) {
  static const HandleType type = {"rule"};
  return &type;
}

int push_rules(lua_State *L, int anchor) {
  lua_rawgeti(L, anchor, ANCHOR_ATTACHMENTS);
  lua_rawgeti(L, -1, ATTACHED_RULES);
  lua_replace(L, -2);
  return lua_gettop(L);
}

static void push_rule_id(lua_State *L, const Rule *rule) {
  lua_pushnumber(L, (lua_Number)CONTAINER(RuleHandle, rule, rule)->id);
}

void push_rule_value(lua_State *L, int rules, const Rule *rule, int value) {
  push_rule_id(L, rule);
  lua_rawget(L, rules);
  lua_rawgeti(L, -1, value);
  lua_replace(L, -2);
}

static void unlist_rule(lua_State *L, int rules, const Rule *rule) {
  push_rule_id(L, rule);
  lua_pushnil(L);
  lua_rawset(L, rules);
}

void take_released_rules(lua_State *L, World *world, int anchor, int rules) {
  for (Rule *rule = reactions_take_released(world); rule; rule = reactions_take_released(world))
    unlist_rule(L, rules, rule);
  free_released(L, world, anchor);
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

// Pushes the table of rules, making it if this is the first. Making a table can run a finalizer that adds a rule, so
// the new table is made first and dropped if one exists by then.
static void push_rules_made(lua_State *L) {
  lua_newtable(L);
  if (lua_istable(L, push_rules(L, ON_ANCHOR))) {
    lua_replace(L, ON_RULES);
    return;
  }
  lua_rawgeti(L, ON_ANCHOR, ANCHOR_ATTACHMENTS);
  lua_pushvalue(L, ON_RULES);
  lua_rawseti(L, -2, ATTACHED_RULES);
  lua_settop(L, ON_RULES);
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
  push_rules_made(L);

  World *world = handle->world = check_world(L, SELF);
  check_changeable(L, world);
  take_released_rules(L, world, ON_ANCHOR, ON_RULES);
  Naming naming = {world, ON_ANCHOR, 0};
  read_subject(L, &naming, rule);
  read_target(L, &naming, rule);
  read_rule_options(L, rule);
  lua_pushvalue(L, ON_ANCHOR);
  lua_setuservalue(L, ON_HANDLE);
  lua_pushvalue(L, ON_HANDLE);
  lua_rawseti(L, ON_VALUES, RULE_HANDLE);
  handle->id = ++handle_of_world(world)->rules_made;
  push_rule_id(L, rule);
  lua_pushvalue(L, ON_VALUES);
  lua_rawset(L, ON_RULES);
  if (!reactions_add_rule(world, rule)) {
    unlist_rule(L, ON_RULES, rule);
    raise_status(L, STATUS_NO_MEMORY);
  }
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
  int anchor = push_anchor(L, 1);
  take_released_rules(L, handle->world, anchor, push_rules(L, anchor));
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
