// Turns an obstacle into what blocks the eye's view: the edges and curves of it that face the eye, or, if it touches
// the eye, a wedge of directions.
#include "geometry/cover.h"
#include "geometry/difference.h"
#include "sight/light.h"

// A curve is cut into chords that stay within this share of the light's radius of it. The rim's are about as close.
#define CURVE_ERROR 0.002

// `from` and `to` run clockwise round their part, and so the other way round the eye.
static inline void add_shadow_edge(Light *light, Vec from, Vec to) {
  Allocator *memory = &light->world->memory;
  size_t spans = light->envelope.spans.count;
  Vec a = light_to_envelope(light, vec_sub(to, light->view.eye));
  Vec b = light_to_envelope(light, vec_sub(from, light->view.eye));
  if (!list_reserve(memory, &light->edges, 1) ||
      !envelope_add_edge(&light->envelope, memory, a, b, (uint32_t)light->edges.count)) {
    light->failed = true;
  } else if (light->envelope.spans.count > spans) {
    light->edges.items[light->edges.count++] = (ShadowEdge){to, from};
  }
}

// A stretch of a circle, clockwise between two of its normals. It is at most a quarter of the circle.
typedef struct Curve {
  Vec center;
  double radius;
  Vec from, to;
} Curve;

// Halves a curve until its chords are close enough. They lie inside it but hide the same directions, so none leaks.
static void add_shadow_curve(Light *light, Curve curve) {
  Vec from = vec_along(curve.center, curve.from, curve.radius);
  Vec to = vec_along(curve.center, curve.to, curve.radius);
  // A vast circle takes many chords, of which few are near.
  double chord = vec_length(vec_sub(to, from));
  if (vec_length(vec_sub(from, light->view.eye)) > light->view.radius + chord) return;
  Vec middle = vec_unit(vec_add(curve.from, curve.to));
  double sag = chord * fabs(vec_cross(curve.from, middle)) / (2 + 2 * vec_dot(curve.from, middle));
  if (sag <= greater(light->view.radius * CURVE_ERROR, FLUSH)) {
    add_shadow_edge(light, from, to);
  } else {
    add_shadow_curve(light, (Curve){curve.center, curve.radius, curve.from, middle});
    add_shadow_curve(light, (Curve){curve.center, curve.radius, middle, curve.to});
  }
}

// Keeps the part of a curve whose normals lie within half a turn clockwise of `start`. False if there is none.
static bool clip_curve(Curve *curve, Vec start) {
  double from = vec_cross(start, curve->from);
  double to = vec_cross(start, curve->to);
  if (from < 0) curve->from = start;
  if (to < 0) curve->to = vec_negate(start);
  return from > 0 || to > 0;
}

// The curve round one point of a rounded part, as far as it faces the eye. It is taken a side at a time, since a
// one-way obstacle blocks by only some.
static void add_round_corner(Light *light, const Obstacle *obstacle, int corner) {
  const Part *part = obstacle->part;
  Vec center = vec_add(obstacle->position, part->points[corner]);
  Vec to_eye = vec_sub(light->view.eye, center);
  double squared = vec_dot(to_eye, to_eye);
  // The normals at the two points where lines from the eye touch the circle. With those exact, so is the shadow.
  Vec toward = vec_scale(to_eye, part->radius / squared);
  Vec aside = vec_scale(vec_turn(to_eye), sqrt(greater(squared - part->radius * part->radius, 0)) / squared);
  for (Side side = SIDE_LEFT; side < SIDE_NONE; side++) {
    Vec middle = vec_scale(side_direction(side), sqrt(0.5));
    Curve curve = {center, part->radius, vec_sub(middle, vec_turn(middle)), vec_add(middle, vec_turn(middle))};
    bool shows = (obstacle->surface->sides & side_bit(side)) && clip_curve(&curve, vec_sub(toward, aside)) &&
                 clip_curve(&curve, vec_negate(vec_add(toward, aside))) &&
                 (part->count == 1 || (clip_curve(&curve, part->normals[(corner + part->count - 1) % part->count]) &&
                                       clip_curve(&curve, vec_negate(part->normals[corner]))));
    if (shows) add_shadow_curve(light, curve);
  }
}

static void add_round_part(Light *light, const Obstacle *obstacle) {
  const Part *part = obstacle->part;
  for (int i = 0; i < part->count; i++) {
    add_round_corner(light, obstacle, i);
    Vec normal = part->normals[i];
    Vec from = vec_along(vec_add(obstacle->position, part->points[i]), normal, part->radius);
    Vec to = vec_along(vec_add(obstacle->position, part->points[(i + 1) % part->count]), normal, part->radius);
    if (vec_dot(normal, vec_sub(light->view.eye, from)) > 0 && obstacle_reacts(obstacle, normal))
      add_shadow_edge(light, from, to);
  }
}

static void add_sharp_part(Light *light, const Obstacle *obstacle) {
  const Part *part = obstacle->part;
  // The walls of bounds reach far past any position, where the arithmetic is too coarse. So rects are cut off.
  Box limits = box_grow(box_of_point(light->view.eye), 2 * light->view.radius);
  for (int i = part->count - 1, next = 0; next < part->count; i = next++) {
    Vec from = vec_add(obstacle->position, part->points[i]);
    if (vec_dot(part->normals[i], vec_sub(light->view.eye, from)) <= 0) continue;
    if (obstacle_is_one_way(obstacle) && !obstacle_reacts(obstacle, part->normals[i])) continue;
    Vec to = vec_add(obstacle->position, part->points[next]);
    if (part->is_rect) {
      from = box_clamp(limits, from);
      to = box_clamp(limits, to);
    }
    add_shadow_edge(light, from, to);
  }
}

// Blocks the directions that lead into two faces at once, which may be the same face.
static void add_wedge(Light *light, Vec arriving, Vec leaving) {
  Vec a = light_to_envelope(light, vec_turn(leaving));
  Vec b = light_to_envelope(light, vec_negate(vec_turn(arriving)));
  if (!envelope_add_wedge(&light->envelope, &light->world->memory, a, b, EYE_EDGE)) light->failed = true;
}

// False when the part does not touch the eye. As for a ray, a one-way part does not block from within, and a bare
// segment not from on it.
static bool add_part_at_eye(Light *light, const Obstacle *obstacle) {
  Vec eye = vec_sub(light->view.eye, obstacle->position);
  if (!box_meets(obstacle->part->box, box_grow(box_of_point(eye), FLUSH_MARGIN))) return false;
  TouchedFaces faces;
  PointPlace place = part_place_point(obstacle->part, eye, &faces);
  if (place == POINT_INSIDE && !obstacle_is_one_way(obstacle)) {
    add_wedge(light, vec(0, 1), vec(0, 1));
    add_wedge(light, vec(0, -1), vec(0, -1));
  } else if (place == POINT_ON_SURFACE &&
             (obstacle_reacts(obstacle, faces.arriving) || obstacle_reacts(obstacle, faces.leaving))) {
    add_wedge(light, faces.arriving, faces.leaving);
  }
  return place != POINT_OUTSIDE;
}

void light_cast_shadow(Light *light, const Obstacle *obstacle) {
  if (add_part_at_eye(light, obstacle)) return;
  if (radius_is_round(obstacle->part->radius)) {
    add_round_part(light, obstacle);
  } else {
    add_sharp_part(light, obstacle);
  }
}
