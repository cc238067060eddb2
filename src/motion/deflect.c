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

HOT bool enters_face(Vec motion, Vec normal) {
  return vec_dot(motion, normal) < -TINY * (fabs(motion.x) + fabs(motion.y));
}

HOT bool has_effect(const Plane *plane, unsigned effects) { return effects & (1U << plane->effect); }

static bool enters_any(const Planes *planes, unsigned effects, Vec motion) {
  for (const Plane *plane = planes->items; plane != list_end(planes); plane++) {
    if (has_effect(plane, effects) && enters_face(motion, plane->normal) && enters_face(motion, plane->second_normal)) {
      return true;
    }
  }
  return false;
}

HOT Vec cut_motion(Vec motion, Vec normal) { return vec_along(motion, normal, -lesser(vec_dot(motion, normal), 0)); }

// Ground keeps all of the sideways motion and none of the fall. Anything steeper is a wall, and lifts nobody.
static Vec walk_along(const Planes *planes, const Plane *plane, Vec normal, Vec motion) {
  if (is_walkable(planes->options, normal)) return vec(motion.x, -motion.x * normal.x / normal.y);
  if (normal.y <= 0 && motion.x * normal.x < 0) motion.x = 0;
  return plane->corner_support ? vec(motion.x, lesser(motion.y, 0)) : cut_motion(motion, normal);
}

HOT Vec slide_along(const Planes *planes, const Plane *plane, Vec normal, Vec motion) {
  return planes->walking ? walk_along(planes, plane, normal, motion) : cut_motion(motion, normal);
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
      // An upright corner that can be passed either way goes to the X axis, as a tie of two rects does.
      if (!planes->walking && normal.y == 0 && plane->second_normal.x == 0) break;
    }
  }
  return best;
}

static COLD Deflection deflect_among(const Planes *planes, Vec motion) {
  unsigned effects = 0;
  for (int i = 0; i < planes->count; i++) effects |= 1U << planes->items[i].effect;
  Deflection slide = best_slide(planes, ALL_EFFECTS, motion);
  if (effects & (1U << EFFECT_STOP)) return (Deflection){{0, 0}, slide.facing};
  if (effects & BOUNCES) {
    Vec slid = best_slide(planes, ALL_EFFECTS & ~BOUNCES, motion).motion;
    Deflection along = best_slide(planes, BOUNCES, slid);
    along.motion = vec_along(along.motion, vec_sub(along.motion, slid), planes->options->bounciness);
    // With no room to bounce, as in a gap of its own size, it slides.
    return enters_any(planes, ALL_EFFECTS, along.motion) ? slide : along;
  }
  if ((effects & (1U << EFFECT_GLIDE)) && !planes->walking && !vec_is_zero(slide.motion)) {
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

// Ground alone costs a walker no speed, but it does where it closes in on a ceiling.
static COLD bool is_wedged(const Planes *others, const Hit *hits, size_t count, Vec velocity) {
  Planes planes = *others;
  for (const Hit *hit = hits; hit < hits + count; hit++) {
    if (hit->effect == EFFECT_GROUND && is_walkable(planes.options, hit->normal))
      planes_add(&planes, (Plane){hit->normal, hit->normal, EFFECT_SLIDE, false});
  }
  return vec_is_zero(planes_deflect(&planes, velocity).motion);
}

static Vec respond_to_hits(const Options *options, const Hit *hits, size_t count, bool walked, Vec velocity) {
  Vec heading = velocity;
  Planes planes;
  for (size_t i = 0; i < count;) {
    planes_begin(&planes, options, walked);
    size_t first = i;
    bool grounded = false;
    bool bounced = false;
    for (double t = hits[i].t; i < count && hits[i].t == t; i++) {
      const Hit *hit = &hits[i];
      grounded |= hit->effect == EFFECT_GROUND;
      bounced |= hit->effect == EFFECT_BOUNCE;
      if (hit->effect == EFFECT_NONE || hit->effect == EFFECT_GROUND) continue;
      planes_add(&planes, (Plane){hit->normal, hit->normal, hit->effect, false});
    }
    if (grounded) velocity.y = lesser(velocity.y, 0);
    if (planes.count > 0) {
      bool wedged = grounded && !bounced && is_wedged(&planes, &hits[first], i - first, velocity);
      velocity = wedged ? vec(0, 0) : planes_deflect(&planes, velocity).motion;
    }
    if (grounded) velocity.y = lesser(velocity.y, 0);
    if (bounced) heading = velocity;
    if (!walked && vec_dot(velocity, heading) < 0) velocity = vec(0, 0);
  }
  return velocity;
}

Vec velocity_after_hits(const Options *options, const Hit *hits, size_t count, Vec velocity) {
  return respond_to_hits(options, hits, count, false, velocity);
}

Vec body_velocity_after(const Body *body, Vec velocity) {
  const LastMove *last_move = body->last_move;
  return last_move ? respond_to_hits(body->options, last_move->hits, last_move->count, last_move->walked, velocity)
                   : velocity;
}
