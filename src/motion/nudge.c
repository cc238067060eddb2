// Shifts a mover round a corner that it only clips.
#include "motion/walk.h"

enum { MAX_NUDGE_TRIES = 16 };

// How far the mover must go along a unit direction to clear what blocks it.
static double clearance_toward(const Mover *mover, Vec direction) {
  const ContactList *contacts = &mover->space->contacts;
  double clearance = 0;
  for (const Contact *contact = contacts->items; contact != list_end(contacts); contact++) {
    if (contact->response == RESPONSE_CROSS) continue;
    Vec offset = vec_sub(mover->position, contact->obstacle.position);
    clearance = greater(clearance, parts_reach(contact->own, contact->obstacle.part, offset, direction));
  }
  return clearance;
}

// How far forward the mover must get to be level with the corners that it is to go round. A shorter try could succeed
// halfway along a slope, which is no corner.
static double lead_to_corners(const Mover *mover, Vec forward, Vec aside) {
  const ContactList *contacts = &mover->space->contacts;
  double lead = 0;
  for (const Contact *contact = contacts->items; contact != list_end(contacts); contact++) {
    if (contact->response == RESPONSE_CROSS) continue;
    Vec offset = vec_sub(mover->position, contact->obstacle.position);
    lead = greater(lead, parts_lead(contact->own, contact->obstacle.part, offset, aside, forward));
  }
  return lead + PROBE;
}

// A way round a corner.
typedef struct Nudge {
  Vec forward, aside;
  double shift; // along `aside`. Infinite if there is no way
  double lead;  // how far ahead the corner then is
} Nudge;

#define NO_NUDGE ((Nudge){.shift = INFINITY})

// The least shift that opens the way forward. Each try clears what blocked the one before.
static Nudge shift_round(const Mover *mover, Mover *trial, Vec forward, Vec aside) {
  double shift = 0;
  const Mover *blocked = mover;
  for (int tries = 0; tries < MAX_NUDGE_TRIES; tries++, blocked = trial) {
    double further = clearance_toward(blocked, aside);
    double lead = lead_to_corners(blocked, forward, aside);
    shift += further;
    if (further <= FLUSH || shift > mover->options->nudge + FLUSH) break;
    trial->position = mover->position;
    if (is_blocked(mover_find_contacts(trial, vec_scale(aside, shift)))) break;
    trial->position = vec_along(mover->position, aside, shift);
    if (!is_blocked(mover_find_contacts(trial, vec_scale(forward, lead)))) return (Nudge){forward, aside, shift, lead};
  }
  return NO_NUDGE;
}

// Whether all that blocks the way forward could be a corner to go round.
static bool is_clipping(const Mover *mover, Vec forward) {
  const ContactList *contacts = &mover->space->contacts;
  for (const Contact *contact = contacts->items; contact != list_end(contacts); contact++) {
    if (contact->response == RESPONSE_CROSS) continue;
    if (mover->policy.walks &&
        (mover_can_walk_on(mover, contact->impact.normal) || mover_is_corner_support(mover, contact)))
      return false;
    // A face that turns it by 45 degrees or less is a slope to slide along, however soon it ends.
    Vec normal = contact->impact.normal;
    bool gentle = -vec_dot(normal, forward) <= fabs(vec_cross(normal, forward)) + TINY;
    if (gentle && contact->impact.kind == IMPACT_FACE && part_has_face(contact->obstacle.part, normal)) return false;
    // What is only beside the way does not block it.
    if (greater(-vec_dot(contact->impact.normal, forward), -vec_dot(contact->impact.second_normal, forward)) <= TINY)
      return false;
  }
  // A walker is never shifted off what it lands on.
  return !mover->policy.walks || vec_dot(forward, mover->up) >= 0;
}

// Whether the motion runs against that shift at least as much as it runs forward. The nudge would then fight the
// player.
static bool fights(Vec aside, Vec forward, Vec motion) {
  return -vec_dot(motion, aside) >= vec_dot(motion, forward) * (1 - TINY);
}

// `axis` is the way forward, in the frame of `up`.
static Nudge find_nudge(Mover *mover, Vec rest, Vec heading, Vec up, Vec axis) {
  Vec forward = out_of_frame(up, axis);
  Nudge best = NO_NUDGE;
  Mover trial;
  if (!is_clipping(mover, forward) || !mover_begin_trial(&trial, mover)) return best;
  Vec aside = out_of_frame(up, vec(-fabs(axis.y), -fabs(axis.x)));
  for (int way = 0; way < 2; way++, aside = vec_negate(aside)) {
    if (fights(aside, forward, rest) || fights(aside, forward, heading)) continue;
    Nudge nudge = shift_round(mover, &trial, forward, aside);
    if (nudge.shift < best.shift) best = nudge;
  }
  mover_end(&trial);
  return best;
}

// Whether the shift would leave a walker that does not jump in the air, short of the corner.
static bool would_strand(const Mover *mover, const Nudge *nudge, Vec rest, Vec heading) {
  return mover->policy.walks && vec_dot(nudge->aside, mover->up) > TINY && vec_dot(heading, mover->up) <= 0 &&
         nudge->lead > vec_dot(rest, nudge->forward) + PROBE + FLUSH;
}

static bool meets_curve(const Mover *mover) {
  const ContactList *contacts = &mover->space->contacts;
  for (const Contact *contact = contacts->items; contact != list_end(contacts); contact++) {
    if (contact->response != RESPONSE_CROSS && contact_radius(contact) > 0) return true;
  }
  return false;
}

// A motion that leans against the shift would bring a round mover back to the corner, a little nearer each time and
// never past it. So it goes straight on until it is level with the corner.
static void pass_corner(Mover *mover, const Nudge *nudge, Vec *rest, double t) {
  double length = vec_dot(*rest, nudge->forward);
  double ahead = lesser(nudge->lead, length);
  Vec motion = vec_scale(nudge->forward, ahead);
  mover_follow_probe(mover, motion, mover_find_contacts(mover, motion), t);
  *rest = vec_scale(*rest, 1 - ahead / length);
}

bool mover_nudge(Mover *mover, Vec *rest, Vec heading, double t) {
  Nudge nudge = NO_NUDGE;
  // The way forward is the main axis of the motion. For a diagonal, both are tried.
  Vec up = mover->policy.walks ? mover->up : vec(0, -1);
  Vec way = in_frame(up, *rest);
  // A diagonal made with a sine and a cosine is a diagonal too.
  double rounding = TINY * fabs(way.x);
  if (fabs(way.y) >= fabs(way.x) - rounding) nudge = find_nudge(mover, *rest, heading, up, vec(0, way.y < 0 ? -1 : 1));
  if (fabs(way.x) >= fabs(way.y) - rounding && nudge.shift == INFINITY)
    nudge = find_nudge(mover, *rest, heading, up, vec(way.x < 0 ? -1 : 1, 0));
  if (nudge.shift == INFINITY) return false;
  if (would_strand(mover, &nudge, *rest, heading)) return mover_step_from_air(mover, rest, t);
  bool comes_back = vec_dot(*rest, nudge.aside) < -FLUSH && meets_curve(mover);
  Vec shift = vec_scale(nudge.aside, nudge.shift);
  mover_follow_probe(mover, shift, mover_find_contacts(mover, shift), t);
  if (comes_back) pass_corner(mover, &nudge, rest, t);
  return true;
}
