// What the files of sight/ share: the work of finding what one eye sees. The binding uses sight.h.
//
// light.c gathers the obstacles round the eye, shadow.c turns each into the edges that face the eye, the envelope keeps
// the nearest edge in each direction, and outline.c traces that as a polygon.
#ifndef THUD_SIGHT_LIGHT_H
#define THUD_SIGHT_LIGHT_H

#include "sight/envelope.h"
#include "sight/sight.h"

// An edge that casts a shadow, clockwise round the eye. It keeps its ends as they are in the world, so that the outline
// can have exactly those corners.
typedef struct ShadowEdge {
  Vec from, to;
} ShadowEdge;

// The first two edges stand for the rim, and for whatever blocks at the eye itself.
enum { RIM_EDGE, EYE_EDGE, FIRST_SHADOW_EDGE };

// A stretch of the outline that runs along one edge.
typedef struct OutlineStretch {
  double from, to; // pseudo-angles
  const EdgeSpan *first, *last;
} OutlineStretch;

// A world has one, made when first needed. It is all scratch: nothing in it outlasts a call but the result.
typedef struct Light {
  WorldExtension extension;
  World *world;
  View view;
  Vec axis; // the direction that has pseudo-angle 0 in the envelope: where a cone begins
  // An obstacle was round, one-way or round the eye. So a ray to or from a point that the envelope has as lit may fail.
  bool differs_from_rays;
  bool failed; // for want of memory

  ObstacleList obstacles;
  LIST(ShadowEdge) edges;
  Envelope envelope;
  LIST(OutlineStretch) stretches;
  PointList outline;

  LIST(bool) cells_on_outline; // these two are for a field of view
  PlaceList cells;
} Light;

// A direction of the world as the envelope has it, and back.
static inline Vec light_to_envelope(const Light *light, Vec direction) {
  return vec(vec_dot(light->axis, direction), vec_cross(light->axis, direction));
}

static inline Vec light_from_envelope(const Light *light, Vec direction) {
  return vec_along(vec_scale(light->axis, direction.x), vec_turn(light->axis), direction.y);
}

// Where in the world a span lies at some pseudo-angle. It is kept within the rim, since rounding has much effect on the
// distance of a span that is seen end on.
static inline Vec light_point_at(const Light *light, const EdgeSpan *span, double angle) {
  Vec direction = pseudo_angle_direction(angle);
  double nearness = greater(span_nearness(span, angle), vec_length(direction) / light->view.radius);
  return vec_along(light->view.eye, light_from_envelope(light, direction), 1 / nearness);
}

// light.c. Fills the world's light with the envelope and the outline of a view. NULL when out of memory.
PRIVATE Light *light_shine(World *world, const Selection *selection, View view);

// shadow.c. Adds an obstacle that would block a ray from the eye to the envelope.
PRIVATE void light_cast_shadow(Light *light, const Obstacle *obstacle);

// outline.c
PRIVATE void light_trace_outline(Light *light);

#endif
