// The steps of world:dispatch. Its loop is in lua/thud/rules.lua, so that a handler may raise or yield with no C
// function beneath it.
#include "bind/classes.h"
#include "bind/tools/collector.h"
#include "bind/rule/properties.h"
#include "bind/tools/results.h"

// Whether the calling Lua function, which is dispatch, is on this coroutine's stack twice. The log alone cannot tell a
// dispatch that is running a handler from one that a handler left by raising or yielding.
static bool is_called_within_itself(lua_State *L) {
  lua_Debug frame;
  int caller = lua_gettop(L) + 1;
  for (int level = 1; lua_getstack(L, level, &frame) && lua_getinfo(L, "f", &frame); level++) {
    if (level > 1 && lua_rawequal(L, caller, -1)) return true;
    lua_settop(L, caller);
  }
  return false;
}

// Returns whether the dispatch should run: not without rules, and not when a handler has called it.
static int begin_dispatch(lua_State *L) {
  World *world = check_world(L, SELF);
  check_changeable(L, world);
  lua_pushboolean(L, world->log && !(reactions_delivering(world) && is_called_within_itself(L)));
  return 1;
}

// Pushes the two tables that the reader needs.
static LuaDataReader push_data_reader(lua_State *L) {
  int anchor = push_anchor(L, 1);
  return data_reader_of(L, anchor, push_rules(L, anchor));
}

static int review_contacts(lua_State *L) {
  World *world = check_world(L, SELF);
  check_changeable(L, world);
  LuaDataReader reader = push_data_reader(L);
  check_allocated(L, reactions_review(world, &reader.base));
  pace_collector(L);
  return 0;
}

// Fills in the hit table that is given, and returns the handler and the subject; or nothing when no event is left.
static int next_event(lua_State *L) {
  World *world = check_world(L, SELF);
  check_changeable(L, world);
  check_table(L, ARG(2, "hit"));
  LuaDataReader reader = push_data_reader(L);
  const Event *event = reactions_next_event(world, &reader.base);
  if (event) {
    fill_hit(L, 2, reader.anchor, &event->hit, event->move == AT_REST ? HIT_OF_OVERLAP : HIT_OF_MOVE);
    push_rule_value(L, reader.rules, event->rule, 1 + (int)event->type);
    push_body_handle(L, reader.anchor, event->subject);
    reactions_take_event(world);
  }
  take_released_rules(L, world, reader.anchor, reader.rules);
  return event ? 2 : 0;
}

const luaL_Reg *dispatch_functions(void) {
  static const luaL_Reg functions[] = {
      {"beginDispatch", begin_dispatch},
      {"reviewContacts", review_contacts},
      {"nextEvent", next_event},
      {NULL, NULL},
  };
  return functions;
}
