// The direct calls that move a body, and that ask where it is and what stopped it.
#include "bind/direct/bridge.h"
#include "motion/deflect.h"
#include "motion/motion.h"

// Added to a move's number of hits when it has let go of a removed body, whose slot only Lua can free.
enum { MOVE_RELEASED = 1 << 30 };

// NULL unless it can go somewhere by itself.
HOT Body *direct_mover(void *self) {
  Body *body = direct_changeable_body(self);
  return body && !(body->flags & (BODY_TILES | BODY_BOUNDS | BODY_CHILD)) ? body : NULL;
}

HOT int move_result(const Body *body, Status status) {
  if (status != STATUS_OK) return DIRECT_REFUSED;
  int hits = body->last_move ? (int)body->last_move->listed : 0;
  return world_has_released(body_world(body)) ? hits + MOVE_RELEASED : hits;
}

HOT int direct_travel(void *self, Vec motion, Status (*travel)(Body *, Vec, Filter *)) {
  Body *body = direct_mover(self);
  return body && vec_in_range(vec_scale(motion, 0.5)) ? move_result(body, travel(body, motion, NULL)) : DIRECT_REFUSED;
}

static int direct_move(void *self, double dx, double dy) { return direct_travel(self, vec(dx, dy), body_move); }
static int direct_walk(void *self, double dx, double dy) { return direct_travel(self, vec(dx, dy), body_walk); }

static int direct_turn(void *self, double angle) {
  Body *body = direct_mover(self);
  return body && fabs(angle) <= MAX_TURN ? move_result(body, body_turn(body, angle, NULL)) : DIRECT_REFUSED;
}

static int direct_set_position(void *self, double x, double y) {
  Body *body = direct_changeable_body(self);
  if (!body || (body->flags & BODY_CHILD) || !vec_in_range(vec(x, y))) return DIRECT_REFUSED;
  body_teleport(body, vec(x, y));
  return 0;
}

// Every move asks for the position, so it has two calls of its own, where an answer would take four. NaN is a refusal.
static double direct_get_x(void *self) {
  const Body *body = direct_body(self);
  return body ? body->position.x + 0.0 : NAN;
}

// Refuses unless the body is still at `x`, so the two numbers always belong to the same position.
static double direct_get_y_at(void *self, double x) {
  const Body *body = direct_body(self);
  return body && body->position.x == x ? body->position.y + 0.0 : NAN;
}

static double direct_get_angle(void *self) {
  const Body *body = direct_body(self);
  return body ? body_angle(body) + 0.0 : NAN;
}

static int direct_is_blocked(void *self, int side) {
  const Body *body = direct_body(self);
  if (!body) return DIRECT_REFUSED;
  return body->last_move ? body->last_move->blocked >> side & 1 : 0;
}

enum { VELOCITY_X, VELOCITY_Y };

static int direct_velocity_after(void *self, double vx, double vy, void *answer) {
  const Body *body = direct_body(self);
  if (!body || !(fabs(vx) + fabs(vy) <= MAX_COORDINATE)) return DIRECT_REFUSED;
  Vec velocity = body_velocity_after(body, vec(vx, vy));
  answer_number(answer, VELOCITY_X, velocity.x);
  answer_number(answer, VELOCITY_Y, velocity.y);
  return issue_ticket(answer);
}

void export_body_calls(lua_State *L) {
  EXPORT_CALL(L, int, direct_move, (void *, double, double));
  EXPORT_CALL(L, int, direct_walk, (void *, double, double));
  EXPORT_CALL(L, int, direct_turn, (void *, double));
  EXPORT_CALL(L, double, direct_get_angle, (void *));
  EXPORT_CALL(L, int, direct_set_position, (void *, double, double));
  EXPORT_CALL(L, double, direct_get_x, (void *));
  EXPORT_CALL(L, double, direct_get_y_at, (void *, double));
  EXPORT_CALL(L, int, direct_is_blocked, (void *, int));
  EXPORT_CALL(L, int, direct_velocity_after, (void *, double, double, void *));
  EXPORT_CONSTANT(L, MOVE_RELEASED);
  EXPORT_CONSTANT(L, VELOCITY_X);
  EXPORT_CONSTANT(L, VELOCITY_Y);
}
