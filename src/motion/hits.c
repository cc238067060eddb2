// Turns a mover's contacts into the hits that a game is told of.
#include "motion/mover.h"

// To a walker all ground is "bottom", and all that is steeper is a wall.
static void judge_walker_hit(const Mover *mover, Hit *hit) {
  if (mover_can_walk_on(mover, hit->normal)) {
    hit->side = SIDE_BOTTOM;
    if (hit->effect == EFFECT_SLIDE || hit->effect == EFFECT_GLIDE) hit->effect = EFFECT_GROUND;
  } else if (hit->side == SIDE_BOTTOM) {
    hit->side = in_frame(mover->up, hit->normal).x < 0 ? SIDE_RIGHT : SIDE_LEFT;
  }
}

HOT_DEFINITION Hit *mover_add_hit(Mover *mover, const Contact *contact, Vec position, double t, double overlap) {
  Hit *hit = mover_new_hit(mover);
  if (!hit) return NULL;
  hit_on(hit, contact->own, position, &contact->obstacle, contact->impact.normal);
  hit->t = t;
  hit->overlap = overlap;
  bool cannot_push = contact->response == RESPONSE_PUSH && !body_is_loose(contact->obstacle.target.body);
  hit->response = cannot_push ? RESPONSE_SLIDE : contact->response;
  hit->effect = effect_of(contact->response);
  hit_take_up(hit, mover->up);
  if (mover->policy.walks && hit->effect != EFFECT_NONE) judge_walker_hit(mover, hit);
  return hit;
}

void mover_add_exit_hit(Mover *mover, const Contact *contact, double overlap) {
  Hit *hit = mover_add_hit(mover, contact, mover->position, 0, overlap);
  // The move goes on from here, even if the response is "stop".
  if (hit && hit->effect == EFFECT_STOP) hit->effect = EFFECT_SLIDE;
}

void mover_add_ground_hit(Mover *mover, const Contact *contact, double t, double overlap) {
  Hit *hit = mover_add_hit(mover, contact, mover->position, t, overlap);
  if (!hit) return;
  hit->side = SIDE_BOTTOM;
  hit->effect = EFFECT_GROUND;
  // It only rests there, and does not hit hard enough to bounce or stop.
  if (hit->response == RESPONSE_BOUNCE || hit->response == RESPONSE_STOP) hit->response = RESPONSE_SLIDE;
}
