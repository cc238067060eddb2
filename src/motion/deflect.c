// Slides, glides and bounces off the planes met at one spot.
#include "motion/deflect.h"

enum { ALL_EFFECTS = 255, BOUNCES = 1U << EFFECT_BOUNCE };

HOT_DEFINITION bool planes_add(Planes *planes, Plane plane) {
  for (int i = 0; i < planes->count; i++) {
    const Plane *known = &planes->items[i];
    if (vec_alike(known->normal, plane.normal) && vec_alike(known->second_normal, plane.second_normal) &&
        known->effect == plane.effect) {
      return false;
    }
  }
  if (planes->count == MAX_PLANES) return false;
  planes->items[planes->count++] = plane;
  return true;
}

static inline bool has_effect(const Plane *plane, unsigned effects) { return effects & (1U << plane->effect); }

static bool enters_any(const Planes *planes, unsigned effects, Vec motion) {
  for (const Plane *plane = planes->items; plane != list_end(planes); plane++) {
    if (has_effect(plane, effects) && enters_face(motion, plane->normal) && enters_face(motion, plane->second_normal)) {
      return true;
    }
  }
  return false;
}

static inline Vec cut_motion(Vec motion, Vec normal) {
  return vec_along(motion, normal, -lesser(vec_dot(motion, normal), 0));
}

// To a walker, a slope that is too steep is a wall: it takes the run into it, and so lifts nobody.
static Vec slide_along(const Planes *planes, const Plane *plane, Vec normal, Vec motion) {
  const Vec *up = planes->walker_up;
  if (up && plane->effect != EFFECT_BOUNCE && vec_dot(normal, *up) >= 0 && !is_walkable(planes->options, *up, normal)) {
    Vec right = vec_turn(*up);
    if (vec_dot(motion, right) * vec_dot(normal, right) < 0) motion = vec_scale(*up, vec_dot(motion, *up));
  }
  return cut_motion(motion, normal);
}

// An upright corner that could be passed either way blocks on the X axis, as a tie of two rects does. But a walker
// lands on it, and a body with a nudge, which puts it on that very corner, must get past.
static bool blocks_on_x(const Planes *planes, const Plane *plane) {
  return !planes->walker_up && planes->options->nudge == 0 && plane->normal.y == 0 && plane->second_normal.x == 0;
}

// The farthest slide along one plane that enters no other.
static Deflection best_slide(const Planes *planes, unsigned effects, Vec motion) {
  Deflection best = {{0, 0}, {0, 0}};
  for (int i = 0; i < planes->count; i++) {
    best.facing = vec_add(best.facing, vec_add(planes->items[i].normal, planes->items[i].second_normal));
  }
  if (!enters_any(planes, effects, motion)) return (Deflection){motion, best.facing};

  double farthest = -1;
  for (const Plane *plane = planes->items; plane != list_end(planes); plane++) {
    int faces = !has_effect(plane, effects) ? 0 : vec_equal(plane->normal, plane->second_normal) ? 1 : 2;
    for (int face = 0; face < faces; face++) {
      Vec normal = face == 0 ? plane->normal : plane->second_normal;
      Vec slide = slide_along(planes, plane, normal, motion);
      if (enters_any(planes, effects, slide)) continue;
      if (vec_dot(slide, slide) > farthest * (1 + TINY)) {
        farthest = vec_dot(slide, slide);
        best = (Deflection){slide, normal};
      }
      if (blocks_on_x(planes, plane)) break;
    }
  }
  return best;
}

// In a corner that is not square, one reflection may lead into the other plane. It then goes from one to the other
// until it is out, as it would have if it had just missed the corner.
static Vec bounce_in_turn(const Planes *planes, Vec motion) {
  for (int round = 0; round < MAX_PLANES / 2 && enters_any(planes, BOUNCES, motion); round++) {
    for (const Plane *plane = planes->items; plane != list_end(planes); plane++) {
      if (!has_effect(plane, BOUNCES) || !enters_face(motion, plane->second_normal)) continue;
      Vec cut = cut_motion(motion, plane->normal);
      motion = vec_along(cut, vec_sub(cut, motion), planes->options->bounciness);
    }
  }
  return motion;
}

static COLD Deflection deflect_among(const Planes *planes, Vec motion) {
  unsigned effects = 0;
  for (int i = 0; i < planes->count; i++) effects |= 1U << planes->items[i].effect;
  Deflection slide = best_slide(planes, ALL_EFFECTS, motion);
  if (effects & (1U << EFFECT_STOP)) return (Deflection){{0, 0}, slide.facing};
  if (effects & BOUNCES) {
    // It slides along what does not bounce, and what the other planes then take from the motion is given back reversed.
    Vec slid = best_slide(planes, ALL_EFFECTS & ~BOUNCES, motion).motion;
    Deflection along = best_slide(planes, BOUNCES, slid);
    along.motion = vec_along(along.motion, vec_sub(along.motion, slid), planes->options->bounciness);
    if (enters_any(planes, ALL_EFFECTS, along.motion)) along.motion = bounce_in_turn(planes, slid);
    // With no room to bounce, as in a gap of its own size, it slides.
    return enters_any(planes, ALL_EFFECTS, along.motion) ? slide : along;
  }
  if ((effects & (1U << EFFECT_GLIDE)) && !planes->walker_up && !vec_is_zero(slide.motion)) {
    // A surface that turns it by 60 degrees leaves a slide half its length.
    double kept = vec_length(slide.motion) / vec_length(motion);
    if (kept >= 0.5 - TINY) slide.motion = vec_divide(slide.motion, kept);
  }
  return slide;
}

HOT_DEFINITION Deflection planes_deflect(const Planes *planes, Vec motion) {
  const Plane *first = planes->items;
  if (planes->count != 1 || first->effect != EFFECT_SLIDE || !vec_equal(first->normal, first->second_normal)) {
    return deflect_among(planes, motion);
  }
  bool enters = enters_face(motion, first->normal);
  return (Deflection){enters ? slide_along(planes, first, first->normal, motion) : motion, first->normal};
}

Vec deflection_face(Deflection deflection, Vec normal, Vec second_normal) {
  bool enters_first = enters_face(deflection.motion, normal);
  if (enters_first != enters_face(deflection.motion, second_normal)) return enters_first ? second_normal : normal;
  return vec_dot(second_normal, deflection.facing) > vec_dot(normal, deflection.facing) + TINY ? second_normal : normal;
}
