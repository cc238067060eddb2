// What world:dispatch is made of. Its loop is in Lua, so that a handler may raise or yield with no C beneath it.
#include "bind/classes.h"
#include "bind/tools/collector.h"
#include "bind/rule/properties.h"
#include "bind/tools/results.h"

// Whether the calling function has been called from within itself.
static bool is_called_within_itself(lua_State *L) {
  lua_Debug frame;
  int caller = lua_gettop(L) + 1;
  for (int level = 1; lua_getstack(L, level, &frame) && lua_getinfo(L, "f", &frame); level++) {
    if (level > 1 && lua_rawequal(L, caller, -1)) return true;
    lua_settop(L, caller);
  }
  return false;
}

// Whether there is anything for a dispatch to do. Within a handler, the dispatch under way goes on instead.
static int begin_dispatch(lua_State *L) {
  World *world = check_world(L, SELF);
  check_changeable(L, world);
  lua_pushboolean(L, world->log && !(reactions_delivering(world) && is_called_within_itself(L)));
  return 1;
}

static DataMatcher push_matcher(lua_State *L) {
  int anchor = push_anchor(L, 1);
  return data_matcher(L, anchor, push_rules(L, anchor));
}

static int review_contacts(lua_State *L) {
  World *world = check_world(L, SELF);
  check_changeable(L, world);
  DataMatcher reader = push_matcher(L);
  check_allocated(L, reactions_review(world, &reader.matcher));
  pace_collector(L);
  return 0;
}

// Fills in the hit table that is given, and returns the handler and the subject; or nothing when no event is left.
static int next_event(lua_State *L) {
  World *world = check_world(L, SELF);
  check_changeable(L, world);
  check_table(L, ARG(2, "hit"));
  DataMatcher reader = push_matcher(L);
  const Event *event = reactions_next_event(world, &reader.matcher);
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
