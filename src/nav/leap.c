// Finds how many cells a leap over a ledge spans.
#include "nav/leap.h"

// How far the whole shape must go to be past the parts that block it.
static double distance_past_contacts(const Mover *mover, Vec direction) {
  double distance = 0;
  const ContactList *contacts = &mover->space->contacts;
  for (size_t i = 0; i < contacts->count; i++) {
    const Obstacle *obstacle = &contacts->items[i].obstacle;
    Vec offset = vec_sub(mover->position, obstacle->position);
    for (int own = 0; own < mover->shape->count; own++) {
      distance = greater(distance, parts_reach(&mover->shape->parts[own], obstacle->part, offset, direction));
    }
  }
  return distance;
}

int mover_leap_length(Mover *mover, Vec step) {
  if (!is_blocked(mover_find_contacts(mover, step))) return 0;
  double length = vec_length(step);
  Vec direction = vec_divide(step, length);
  double cells = greater(ceil((distance_past_contacts(mover, direction) - FLUSH) / length), 1);
  Vec motion = vec_scale(step, cells);
  if (cells > MAX_LEAP || !mover_is_clear_at(mover, vec_add(mover->position, motion))) return 0;

  mover_allow_leap(mover, side_toward(direction));
  bool clear = !is_blocked(mover_find_contacts(mover, motion));
  mover_allow_leap(mover, SIDE_NONE);
  return clear ? (int)cells : 0;
}
