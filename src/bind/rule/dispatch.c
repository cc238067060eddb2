// The steps of world:dispatch. Its loop is in lua/thud/rules.lua, so that a handler may raise or yield with no C
// function beneath it.
#include "bind/classes.h"
#include "bind/tools/collector.h"
#include "bind/rule/properties.h"
#include "bind/tools/results.h"

// The place in a world's attachments of the Lua function that calls its handlers.
enum { ATTACHED_DELIVERER = 1 };

// The flag alone cannot tell a dispatch that is running a handler from one that a handler left by raising or yielding.
// So this looks for the function that calls handlers on this coroutine's stack.
bool is_within_handler(lua_State *L, World *world) {
  if (!handle_of_world(world)->has_handed_out_event) return false;
  int top = lua_gettop(L);
  lua_rawgeti(L, push_anchor(L, 1), ANCHOR_ATTACHMENTS);
  lua_rawgeti(L, -1, ATTACHED_DELIVERER);
  lua_Debug frame;
  bool found = false;
  for (int level = 1; !found && lua_getstack(L, level, &frame) && lua_getinfo(L, "f", &frame); level++) {
    found = lua_rawequal(L, -1, -2);
    lua_pop(L, 1);
  }
  lua_settop(L, top);
  return found;
}

// Also takes the function that will call the handlers. Returns whether the dispatch should run: not without rules, and
// not when a handler has called it.
static int begin_dispatch(lua_State *L) {
  World *world = check_world(L, SELF);
  check_changeable(L, world);
  bool runs = world->log && !is_within_handler(L, world);
  if (runs) {
    lua_rawgeti(L, push_anchor(L, 1), ANCHOR_ATTACHMENTS);
    lua_pushvalue(L, 2);
    lua_rawseti(L, -2, ATTACHED_DELIVERER);
  }
  lua_pushboolean(L, runs);
  return 1;
}

static int review_contacts(lua_State *L) {
  World *world = check_world(L, SELF);
  check_changeable(L, world);
  LuaDataReader reader = data_reader_of(L, push_anchor(L, 1));
  check_allocated(L, reactions_review(world, &reader.base));
  pace_collector(L);
  return 0;
}

// Fills in the hit table that is given, and returns the handler and the subject; or nothing when no event is left.
static int next_event(lua_State *L) {
  World *world = check_world(L, SELF);
  check_changeable(L, world);
  check_table(L, ARG(2, "hit"));
  LuaDataReader reader = data_reader_of(L, push_anchor(L, 1));
  const Event *event = reactions_next_event(world, &reader.base);
  if (event) {
    fill_hit(L, 2, reader.anchor, &event->hit, event->move == AT_REST ? HIT_OF_OVERLAP : HIT_OF_MOVE);
    push_rule_value(L, reader.anchor, event->rule, 1 + (int)event->type);
    push_body_handle(L, reader.anchor, event->subject);
    reactions_take_event(world);
  }
  handle_of_world(world)->has_handed_out_event = event != NULL;
  tidy_rules(L, world, reader.anchor);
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
