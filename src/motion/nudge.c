// Shifts a mover round a corner that it only clips.
#include "motion/mover.h"

enum { MAX_NUDGE_TRIES = 16 };

double mover_clearance(const Mover *mover, Vec position, Vec direction) {
  const ContactList *contacts = &mover->space->contacts;
  double clearance = 0;
  for (const Contact *contact = contacts->items; contact < contacts->items + contacts->count; contact++) {
    if (contact->response == RESPONSE_CROSS) continue;
    Vec offset = vec_sub(position, contact->obstacle.position);
    clearance = greater(clearance, parts_reach(contact->own, contact->obstacle.part, offset, direction));
  }
  return clearance;
}

// The least shift that opens the way forward, or infinity. Each try clears what blocked the one before.
static double shift_round(const Mover *mover, Mover *scout, Vec forward, Vec aside) {
  // A box is past a corner at once. Anything else is only when its widest part is, or it would be nudged to and fro.
  double lead = PROBE;
  if (mover->shape->count > 1 || !mover->shape->parts->is_rect)
    lead += fabs(vec_dot(box_size(mover->shape->box), forward)) / 2;
  double shift = mover_clearance(mover, mover->position, aside);
  for (int tries = 0; tries < MAX_NUDGE_TRIES && shift > FLUSH && shift <= mover->traits->nudge + FLUSH; tries++) {
    scout->position = mover->position;
    if (mover_find_contacts(scout, vec_scale(aside, shift)) <= 1) break;
    scout->position = vec_along(mover->position, aside, shift);
    if (mover_find_contacts(scout, vec_scale(forward, lead)) > 1) return shift;
    double further = mover_clearance(scout, scout->position, aside);
    if (further <= FLUSH) break;
    shift += further;
  }
  return INFINITY;
}

static bool is_clipping(const Mover *mover, Vec forward) {
  const ContactList *contacts = &mover->space->contacts;
  for (const Contact *contact = contacts->items; contact < contacts->items + contacts->count; contact++) {
    if (contact->response == RESPONSE_CROSS) continue;
    if (greater(-vec_dot(contact->impact.normal, forward), -vec_dot(contact->impact.second_normal, forward)) <= TINY)
      return false;
  }
  // A walker is never shifted off what it lands on.
  return !mover->walking || forward.y <= 0;
}

static Vec find_nudge(Mover *mover, Vec rest, Vec forward) {
  Mover scout;
  if (!is_clipping(mover, forward) || !mover_begin_scout(&scout, mover)) return vec(0, 0);
  Vec best = vec(0, 0);
  double least = INFINITY;
  Vec aside = vec(-fabs(forward.y), -fabs(forward.x));
  for (int way = 0; way < 2; way++, aside = vec_negate(aside)) {
    // Against a motion that runs as much that way as forward, a nudge would fight the player.
    if (-vec_dot(rest, aside) >= vec_dot(rest, forward)) continue;
    double shift = shift_round(mover, &scout, forward, aside);
    if (shift >= least) continue;
    least = shift;
    best = vec_scale(aside, shift);
  }
  mover_end(&scout);
  return best;
}

bool mover_nudge(Mover *mover, Vec rest, double t) {
  Vec shift = vec(0, 0);
  if (fabs(rest.y) >= fabs(rest.x)) shift = find_nudge(mover, rest, vec(0, rest.y < 0 ? -1 : 1));
  if (fabs(rest.x) >= fabs(rest.y) && vec_is_zero(shift)) shift = find_nudge(mover, rest, vec(rest.x < 0 ? -1 : 1, 0));
  if (vec_is_zero(shift)) return false;
  mover_follow_probe(mover, shift, mover_find_contacts(mover, shift), t);
  return true;
}
