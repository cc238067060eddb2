// What the responses of a move do to a velocity. It goes through the hits in order, one instant at a time.
#include "motion/deflect.h"

// How many hits share the first one's instant.
static size_t count_instant(const Hit *hits, size_t count) {
  size_t same = 1;
  while (same < count && hits[same].t == hits[0].t) same++;
  return same;
}

Vec velocity_after_hits(const Options *options, const Hit *hits, size_t count, Vec velocity) {
  Vec heading = velocity;
  for (size_t first = 0, end = 0; first < count; first = end) {
    end = first + count_instant(hits + first, count - first);
    Planes planes;
    planes_begin(&planes, options, NULL);
    bool bounced = false;
    for (const Hit *hit = hits + first; hit < hits + end; hit++) {
      bounced |= hit->effect == EFFECT_BOUNCE;
      if (hit->effect != EFFECT_NONE) planes_add(&planes, (Plane){hit->normal, hit->normal, hit->effect});
    }
    if (planes.count > 0) velocity = planes_deflect(&planes, velocity).motion;
    if (bounced) heading = velocity;
    // Like the move itself, it is never turned back by slides alone.
    if (vec_dot(velocity, heading) < 0) velocity = vec(0, 0);
  }
  return velocity;
}

// The rest of this file works in the walker's frame, where y runs down.

// To a velocity, a slope that is too steep is an upright wall: it takes what runs into it, and leaves the fall.
static Plane walker_plane(const Hit *hit, Vec up) {
  Vec normal = in_frame(up, hit->normal);
  bool slides = hit->effect == EFFECT_SLIDE || hit->effect == EFFECT_GLIDE;
  if (slides && normal.y < 0) normal = vec(normal.x < 0 ? -1 : 1, 0);
  return (Plane){normal, normal, slides ? EFFECT_SLIDE : hit->effect};
}

// Ground alone costs a walker no speed, but it does where it closes in on a ceiling.
static bool is_wedged(const Planes *planes, const Hit *hits, size_t count, Vec up, double run) {
  for (const Hit *hit = hits; hit < hits + count; hit++) {
    if (hit->effect != EFFECT_GROUND) continue;
    Vec along = vec_scale(vec_turn(in_frame(up, hit->normal)), run);
    for (int i = 0; i < planes->count; i++) {
      if (planes->items[i].normal.y > 0 && enters_face(along, planes->items[i].normal)) return true;
    }
  }
  return false;
}

static Vec walker_velocity_after_instant(const Options *options, const Hit *hits, size_t count, Vec up, Vec velocity) {
  Planes planes;
  planes_begin(&planes, options, NULL);
  bool grounded = false;
  for (const Hit *hit = hits; hit < hits + count; hit++) {
    grounded |= hit->effect == EFFECT_GROUND;
    if (hit->effect != EFFECT_NONE && hit->effect != EFFECT_GROUND) planes_add(&planes, walker_plane(hit, up));
  }
  if (grounded) velocity.y = lesser(velocity.y, 0);
  if (planes.count == 0) return velocity;
  velocity = planes_deflect(&planes, velocity).motion;
  if (!grounded || velocity.y < 0) return velocity;
  return vec(is_wedged(&planes, hits, count, up, velocity.x) ? 0 : velocity.x, 0);
}

static Vec velocity_after_walk(const Options *options, const Hit *hits, size_t count, Vec up, Vec velocity) {
  velocity = in_frame(up, velocity);
  for (size_t first = 0, same = 0; first < count; first += same) {
    same = count_instant(hits + first, count - first);
    velocity = walker_velocity_after_instant(options, hits + first, same, up, velocity);
  }
  return out_of_frame(up, velocity);
}

Vec body_velocity_after(const Body *body, Vec velocity) {
  const LastMove *last = body->last_move;
  if (!last || last->count == 0) return velocity;
  return last->walked ? velocity_after_walk(body->options, last->hits, last->count, body_up(body), velocity)
                      : velocity_after_hits(body->options, last->hits, last->count, velocity);
}
