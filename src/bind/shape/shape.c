// thud.rect and its kin, and the methods of shapes.
#include "base/trig.h"
#include "bind/classes.h"
#include "bind/tools/handle.h"
#include "geometry/pair.h"
#include "geometry/polygon.h"
#include "geometry/transform.h"

static int return_shape(lua_State *L, const Shape *shape) {
  if (!vec_in_range(shape->box.min) || !vec_in_range(shape->box.max))
    raise_error(L, "the shape would reach beyond 1e8");
  return 1;
}

static Shape *begin_simple_shape(lua_State *L, ShapeType type, int points) {
  ShapeSize size = {1, points};
  return shape_begin(push_shape_memory(L, size), type, size);
}

static int new_rect(lua_State *L) {
  Box box = {{0, 0}, {0, 0}};
  if (lua_isnoneornil(L, 3) && lua_isnoneornil(L, 4)) {
    box.max.x = check_size(L, ARG(1, "w"));
    box.max.y = check_size(L, ARG(2, "h"));
  } else {
    box = check_box(L, 1);
  }
  Shape *shape = begin_simple_shape(L, SHAPE_RECT, 4);
  shape_add_rect(shape, box);
  return return_shape(L, shape);
}

static int return_capsule(lua_State *L, ShapeType type, Vec from, Vec to, double radius) {
  Shape *shape = begin_simple_shape(L, type, 2);
  shape_add_capsule(shape, from, to, radius);
  return return_shape(L, shape);
}

static int new_circle(lua_State *L) {
  bool placed = !lua_isnoneornil(L, 2) || !lua_isnoneornil(L, 3);
  Vec center = placed ? check_point(L, 1, "x", "y") : vec(0, 0);
  return return_capsule(L, SHAPE_CIRCLE, center, center, check_size(L, ARG(placed ? 3 : 1, "r")));
}

static int new_capsule(lua_State *L) {
  Vec from = check_point(L, 1, "x1", "y1");
  Vec to = check_point(L, 3, "x2", "y2");
  return return_capsule(L, SHAPE_CAPSULE, from, to, check_size(L, ARG(5, "r")));
}

static int new_segment(lua_State *L) {
  Vec from = check_point(L, 1, "x1", "y1");
  Vec to = check_point(L, 3, "x2", "y2");
  if (vec_alike(from, to)) refuse_argument(L, 3, "x2, y2 is the same point as x1, y1, so the segment has no length");
  return return_capsule(L, SHAPE_SEGMENT, from, to, 0);
}

static int check_point_count(lua_State *L, int least, int most) {
  check_table(L, ARG(1, "points"));
  size_t numbers = lua_rawlen(L, 1);
  if (numbers % 2 != 0) refuse_argument(L, 1, "points must be x, y pairs, but the count of numbers is odd");
  if (numbers / 2 < (size_t)least) refuse_argument(L, 1, "points must hold at least %d points", least);
  if (numbers / 2 > (size_t)most) refuse_argument(L, 1, "points must hold at most %d points", most);
  return (int)(numbers / 2);
}

static Vec check_listed_point(lua_State *L, int index) {
  lua_rawgeti(L, 1, 2 * index + 1);
  double x = check_coordinate(L, top_field(L, 1, "each x of points"));
  lua_rawgeti(L, 1, 2 * index + 2);
  double y = check_coordinate(L, top_field(L, 1, "each y of points"));
  lua_pop(L, 2);
  return vec(x, y);
}

static int new_polygon(lua_State *L) {
  int count = check_point_count(L, 3, POLYGON_MAX_POINTS);
  Polygon polygon = polygon_begin(lua_newuserdata(L, polygon_bytes(count)), count);
  for (int i = 0; i < count; i++) polygon.points[i] = check_listed_point(L, i);
  PolygonFault fault = polygon_cut(&polygon);
  if (fault == POLYGON_NO_AREA) refuse_argument(L, 1, "points make a polygon with no area");
  if (fault == POLYGON_CROSSES_ITSELF)
    refuse_argument(L, 1, "points make a polygon that crosses itself or touches itself");
  return return_shape(L, shape_make_polygon(push_shape_memory(L, polygon_shape_size(&polygon)), &polygon));
}

static int new_chain(lua_State *L) {
  int count = check_point_count(L, 2, SHAPE_MAX_POINTS / 2);
  bool closed = !lua_isnoneornil(L, 2) && check_boolean(L, ARG(2, "closed"));
  ShapeSize size = {count, 2 * count};
  Shape *shape = shape_begin(push_shape_memory(L, size), SHAPE_CHAIN, size);
  Vec from = check_listed_point(L, 0);
  for (int i = 1; i < count + closed; i++) {
    Vec to = check_listed_point(L, i % count);
    if (vec_alike(from, to)) continue;
    shape_add_capsule(shape, from, to, 0);
    from = to;
  }
  if (shape->count == 0) refuse_argument(L, 1, "points are all the same, so the chain has no length");
  return return_shape(L, shape);
}

static const Shape *check_listed_shape(lua_State *L, int index) {
  lua_rawgeti(L, 1, index);
  const Shape *shape = check_shape(L, top_field(L, 1, "each of shapes"));
  lua_pop(L, 1);
  return shape;
}

static ShapeSize check_compound_size(lua_State *L, int count) {
  ShapeSize size = {0, 0};
  for (int i = 1; i <= count; i++) {
    const Shape *shape = check_listed_shape(L, i);
    size = (ShapeSize){size.parts + shape->count, size.points + shape->point_count};
    if (size.points > SHAPE_MAX_POINTS) refuse_argument(L, 1, "shapes hold more than %d points", (int)SHAPE_MAX_POINTS);
  }
  return size;
}

static int new_compound(lua_State *L) {
  check_table(L, ARG(1, "shapes"));
  int count = (int)lesser((double)lua_rawlen(L, 1), SHAPE_MAX_POINTS + 1);
  if (count == 0) refuse_argument(L, 1, "shapes must hold at least one shape");
  ShapeSize size = check_compound_size(L, count);
  Shape *shape = shape_begin(push_shape_memory(L, size), SHAPE_COMPOUND, size);
  ShapeSize now = check_compound_size(L, count);
  if (now.parts > size.parts || now.points > size.points) refuse_argument(L, 1, "shapes was changed by a finalizer");
  for (int i = 1; i <= count; i++) shape_add_transformed(shape, check_listed_shape(L, i), NO_TRANSFORM);
  return return_shape(L, shape);
}

static const char *shape_type_name(const Shape *shape) {
  static const char names[][9] = {"rect", "circle", "capsule", "segment", "polygon", "chain", "compound"};
  return names[shape->type];
}

static int shape_get_type(lua_State *L) {
  lua_pushstring(L, shape_type_name(check_shape(L, SELF)));
  return 1;
}

static int shape_to_string(lua_State *L) {
  lua_pushfstring(L, "thud.Shape (%s): %p", shape_type_name(check_shape(L, SELF)), lua_touserdata(L, 1));
  return 1;
}

static int shape_get_bounds(lua_State *L) { return push_box(L, check_shape(L, SELF)->box); }

static int shape_holds_point(lua_State *L) {
  const Shape *shape = check_shape(L, SELF);
  lua_pushboolean(L, shape_contains(shape, check_point(L, 2, "x", "y")));
  return 1;
}

static int return_transformed(lua_State *L, const Shape *source, Transform transform) {
  ShapeSize size = transformed_size(source, transform);
  if (size.points > SHAPE_MAX_POINTS) raise_error(L, "the shape would hold more than %d points", (int)SHAPE_MAX_POINTS);
  return return_shape(L, shape_make_transformed(push_shape_memory(L, size), source, transform));
}

static int shape_translated(lua_State *L) {
  const Shape *shape = check_shape(L, SELF);
  Vec shift = check_motion(L, 2);
  Box box = box_shift(shape->box, shift);
  if (!vec_in_range(box.min) || !vec_in_range(box.max))
    refuse_argument(L, 2, "dx and dy would take the shape beyond 1e8");
  return return_transformed(L, shape, (Transform){{1, 1}, {1, 0}, shift});
}

static int shape_rotated(lua_State *L) {
  const Shape *shape = check_shape(L, SELF);
  return return_transformed(L, shape,
                            (Transform){{1, 1}, direction_of_angle(check_finite(L, ARG(2, "angle"))), {0, 0}});
}

static double check_factor(lua_State *L, Field field) {
  const char *wanted = "a number from -1e8 to 1e8, other than 0";
  double factor = check_between(L, field, -MAX_COORDINATE, MAX_COORDINATE, wanted);
  if (factor == 0) refuse_field(L, field, wanted);
  return factor;
}

static int shape_scaled(lua_State *L) {
  const Shape *shape = check_shape(L, SELF);
  double x = check_factor(L, ARG(2, "sx"));
  double y = lua_isnoneornil(L, 3) ? x : check_factor(L, ARG(3, "sy"));
  return return_transformed(L, shape, (Transform){{x, y}, {1, 0}, {0, 0}});
}

const luaL_Reg *shape_functions(void) {
  static const luaL_Reg functions[] = {
      {"rect", new_rect},       {"circle", new_circle}, {"capsule", new_capsule},   {"segment", new_segment},
      {"polygon", new_polygon}, {"chain", new_chain},   {"compound", new_compound}, {NULL, NULL},
  };
  return functions;
}

const luaL_Reg *shape_methods(void) {
  static const luaL_Reg methods[] = {
      {"getType", shape_get_type},     {"getBounds", shape_get_bounds},
      {"contains", shape_holds_point}, {"translated", shape_translated},
      {"rotated", shape_rotated},      {"scaled", shape_scaled},
      {"__tostring", shape_to_string}, {NULL, NULL},
  };
  return methods;
}
