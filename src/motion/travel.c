// Takes a mover through its motion. Each round finds the contacts of the first instant, goes there, and deflects the
// rest of the motion.
#include "motion/footing.h"

// A motion in progress.
typedef struct Course {
  Vec rest;      // what is left of the motion, in the direction that it now has
  Vec goal;      // where that ends. It is kept apart, so that an axis which nothing touched gains no rounding
  Vec arrival;   // what was left when the mover came to this spot. All planes met here deflect this
  Vec heading;   // what the game asked for, or what the last bounce made of it
  double t;      // the share of the whole move that is used
  Planes planes; // met at this spot
  // A sharp corner has two faces, and a later contact at the same spot can change which of them the mover slides along.
  // So once a corner is met, the hits of this spot are listed anew in each round.
  bool has_corners;
  size_t corner_hits; // how many hits there were before them
  Vec corner_rest;    // what was left when the first corner was met
} Course;

static inline const Vec *walker_up(const Mover *mover) { return mover->policy.walks ? &mover->up : NULL; }

// Rules need the whole path, so it is written down leg by leg.
HOT void go_to(Mover *mover, Vec position) {
  if (mover->world->observer && !mover->policy.trial && mover->body) {
    plan_add_leg(mover->plan, (Leg){mover->body, mover->position, position, false});
  }
  mover->position = position;
}

static inline Vec contact_position(const Mover *mover, const Contact *contact, Vec motion) {
  if (contact->impact.t == 0) return mover->position;
  Vec position = vec_along(mover->position, motion, contact->impact.t);
  return snap_flush(contact->own, &contact->obstacle, contact->impact.normal, position);
}

// Lists what is crossed before the share `until`, and takes it from the contacts. Within the whole move, this motion
// lasts from `t` to `t + span`.
static COLD void list_crossings(Mover *mover, Vec motion, double until, double t, double span) {
  ContactList *contacts = &mover->space->contacts;
  size_t kept = 0;
  for (size_t i = 0; i < contacts->count; i++) {
    const Contact *contact = &contacts->items[i];
    double share = contact->impact.t;
    bool inside = contact->impact.kind == IMPACT_INSIDE;
    if (contact->response != RESPONSE_CROSS || (!inside && same_instant(share, until, motion))) {
      contacts->items[kept++] = *contact;
      continue;
    }
    double overlap = inside ? contact->depth : -vec_dot(motion, contact->impact.normal) * (1 - share);
    mover_add_hit(mover, contact, contact_position(mover, contact, motion), t + span * share, overlap);
  }
  contacts->count = kept;
}

// Most contacts are plain faces. These bits say what else is among them, so that the usual round skips that work.
enum { ANY_CROSSING = 1, ANY_CORNER = 2, ANY_PUSH = 4 };

static inline unsigned survey_contacts(const ContactList *contacts) {
  unsigned found = 0;
  for (const Contact *contact = contacts->items; contact != list_end(contacts); contact++) {
    found |= (contact->response == RESPONSE_CROSS ? ANY_CROSSING : 0) |
             (contact->response == RESPONSE_PUSH ? ANY_PUSH : 0) |
             (contact->impact.kind != IMPACT_FACE ? ANY_CORNER : 0);
  }
  return found;
}

// Where the blocking contacts, which come at `share`, leave the mover. Within FLUSH that is where it stands.
HOT Vec blocked_position(const Mover *mover, Vec motion, double share) {
  if (same_instant(share, 0, motion)) return mover->position;
  Vec position = vec_along(mover->position, motion, share);
  const ContactList *contacts = &mover->space->contacts;
  for (const Contact *contact = contacts->items; contact != list_end(contacts); contact++) {
    if (contact->response == RESPONSE_CROSS) continue;
    position = snap_flush(contact->own, &contact->obstacle, contact->impact.normal, position);
  }
  return position;
}

// False when the contacts add no plane.
HOT bool add_contact_planes(Mover *mover, Planes *planes) {
  bool added = false;
  const ContactList *contacts = &mover->space->contacts;
  for (const Contact *contact = contacts->items; contact != list_end(contacts); contact++) {
    if (contact->response == RESPONSE_CROSS) continue;
    added |= planes_add(planes,
                        (Plane){contact->impact.normal, contact->impact.second_normal, effect_of(contact->response)});
  }
  return added;
}

static void settle_corners(ContactList *contacts, Deflection deflection) {
  for (Contact *contact = contacts->items; contact != list_end(contacts); contact++) {
    Impact *impact = &contact->impact;
    impact->normal = deflection_face(deflection, impact->normal, impact->second_normal);
  }
}

HOT void list_contacts(Mover *mover, Vec rest, double t) {
  const ContactList *contacts = &mover->space->contacts;
  for (const Contact *contact = contacts->items; contact != list_end(contacts); contact++) {
    mover_add_hit(mover, contact, mover->position, t, depth_into(contact, rest));
  }
}

static bool append_contacts(Mover *mover, ContactList *list, const ContactList *more) {
  bool has_room = list_reserve(&mover->world->memory, list, more->count);
  mover_need(mover, has_room);
  for (size_t i = 0; has_room && i < more->count; i++) list->items[list->count++] = more->items[i];
  return has_room;
}

static COLD void list_with_corners(Mover *mover, Course *course, Deflection deflection) {
  Workspace *space = mover->space;
  if (!course->has_corners) {
    course->has_corners = true;
    course->corner_hits = space->hits.count;
    course->corner_rest = vec_sub(course->goal, mover->position);
    space->corners.count = 0;
  }
  if (!append_contacts(mover, &space->corners, &space->contacts)) return;
  space->contacts.count = 0;
  append_contacts(mover, &space->contacts, &space->corners);
  space->hits.count = course->corner_hits;
  settle_corners(&space->contacts, deflection);
  list_contacts(mover, course->corner_rest, course->t);
}

static inline void leave_spot(Course *course) {
  course->planes.count = 0;
  course->has_corners = false;
}

HOT void advance_course(Mover *mover, Course *course, double share) {
  if (same_instant(share, 0, course->rest)) return;
  go_to(mover, blocked_position(mover, course->rest, share));
  course->t += (1 - course->t) * share;
  course->rest = vec_scale(course->rest, 1 - share);
  // A walker that has slid along a wall goes back to its own direction at the next spot. Other movers keep to the
  // slide.
  course->arrival = mover->policy.walks ? vec_scale(course->arrival, 1 - share) : course->rest;
  leave_spot(course);
}

// Responds to the contacts. False when the move ends here.
HOT bool deflect_course(Mover *mover, Course *course, unsigned survey) {
  bool is_new = add_contact_planes(mover, &course->planes);
  Deflection deflection = planes_deflect(&course->planes, course->arrival);
  if ((survey & ANY_CORNER) || course->has_corners) {
    list_with_corners(mover, course, deflection);
  } else {
    list_contacts(mover, vec_sub(course->goal, mover->position), course->t);
  }

  Vec rest = deflection.motion;
  for (int i = 0; i < course->planes.count; i++) {
    if (course->planes.items[i].effect != EFFECT_BOUNCE) continue;
    course->heading = rest;
    if (mover->policy.walks) course->arrival = rest;
  }
  // It ends when it met nothing new, or slides would turn it back. It also ends when only rounding is left: head-on
  // against a curve, that would grow from move to move.
  if (!is_new || vec_alike(rest, vec(0, 0)) || (!mover->policy.walks && vec_dot(rest, course->heading) < 0))
    return false;
  if (rest.x != course->rest.x) course->goal.x = mover->position.x + rest.x;
  if (rest.y != course->rest.y) course->goal.y = mover->position.y + rest.y;
  course->rest = rest;
  return true;
}

// Pushes the mover out of the solids that it started in, and looks along its motion again.
static COLD double leave_solids(Mover *mover, Course *course) {
  mover_leave_solids(mover);
  course->goal = vec_add(mover->position, course->rest);
  return mover_find_contacts(mover, course->rest);
}

// Pushes what blocks the mover, or nudges it round. True when the motion can be tried again.
static COLD bool make_way(Mover *mover, Course *course, unsigned survey) {
  if (mover->policy.trial) return false;
  if ((survey & ANY_PUSH) && mover_push(mover, course->rest, course->t)) {
    course->has_corners = false;
    return true;
  }
  Vec rest = course->rest;
  if (mover->options->nudge == 0 || !mover_nudge(mover, &rest, course->heading, course->t)) return false;
  if (!vec_equal(rest, course->rest)) course->rest = course->arrival = rest;
  course->goal = vec_add(mover->position, course->rest);
  leave_spot(course);
  return true;
}

// Where a flight ended on ground.
typedef struct Landing {
  Vec rest;
  double t;
} Landing;

// With a `landing` to fill in, it ends where the mover lands, and returns whether it did.
static bool follow_course(Mover *mover, Vec given, double t, Landing *landing) {
  Vec motion = vec_received(given);
  Course course;
  course.rest = course.arrival = course.heading = motion;
  course.goal = vec_add(mover->position, motion);
  course.t = t;
  course.has_corners = false;
  planes_begin(&course.planes, mover->options, walker_up(mover));

  for (int rounds = 0; rounds < MAX_ROUNDS && !mover_failed(mover); rounds++) {
    double share = mover_find_contacts(mover, course.rest);
    if (mover->embedded) share = leave_solids(mover, &course);
    mover->phase = PHASE_UNDER_WAY;
    unsigned survey = survey_contacts(&mover->space->contacts);
    if (survey & ANY_CROSSING)
      list_crossings(mover, course.rest, is_blocked(share) ? share : INFINITY, course.t, 1 - course.t);
    if (!is_blocked(share)) {
      go_to(mover, course.goal);
      return false;
    }
    advance_course(mover, &course, share);
    if (survey & ANY_CORNER) mover_hide_corners(mover, course.rest);
    if (((survey & ANY_PUSH) || mover->options->nudge > 0) && make_way(mover, &course, survey)) continue;
    if (landing && mover_land(mover, course.arrival, course.rest, course.t)) {
      *landing = (Landing){course.arrival, course.t};
      return true;
    }
    if (!deflect_course(mover, &course, survey)) return false;
  }
  return false;
}

void mover_travel(Mover *mover, Vec motion, double t) {
  if (mover->shape->count > 1 && mover_is_likely_embedded(mover)) mover_leave_solids(mover);
  follow_course(mover, motion, t, NULL);
}

bool mover_fly(Mover *mover, Vec *motion, double *t) {
  Landing landing = {*motion, *t};
  bool landed = follow_course(mover, *motion, *t, &landing);
  *motion = landing.rest;
  *t = landing.t;
  return landed;
}

bool mover_advance(Mover *mover, Vec motion, double t, double end_t, bool pushes) {
  Vec goal = vec_add(mover->position, motion);
  for (int rounds = 0; rounds < MAX_ROUNDS; rounds++) {
    double share = mover_find_contacts(mover, motion);
    unsigned survey = survey_contacts(&mover->space->contacts);
    if (survey & ANY_CROSSING) list_crossings(mover, motion, is_blocked(share) ? share : INFINITY, t, end_t - t);
    if (!is_blocked(share)) {
      go_to(mover, goal);
      return true;
    }
    if (!same_instant(share, 0, motion)) {
      go_to(mover, blocked_position(mover, motion, share));
      t += (end_t - t) * share;
      motion = vec_scale(motion, 1 - share);
    }
    if (survey & ANY_CORNER) mover_hide_corners(mover, motion);
    if (!pushes || !(survey & ANY_PUSH) || mover_failed(mover) || !mover_push(mover, motion, t)) break;
  }
  return false;
}

// Gives each corner among the contacts the one face that the motion meets it on.
static Deflection settle_contacts(Mover *mover, Vec motion) {
  Planes planes;
  planes_begin(&planes, mover->options, walker_up(mover));
  add_contact_planes(mover, &planes);
  Deflection deflection = planes_deflect(&planes, motion);
  settle_corners(&mover->space->contacts, deflection);
  return deflection;
}

Vec mover_respond(Mover *mover, Vec rest, double t) {
  Vec deflected = settle_contacts(mover, rest).motion;
  list_contacts(mover, rest, t);
  return deflected;
}

double mover_probe(Mover *mover, Vec motion) {
  double share = mover_find_contacts(mover, motion);
  ContactList *contacts = &mover->space->contacts;
  if (!is_blocked(share) || !(survey_contacts(contacts) & ANY_CORNER)) return share;
  Vec start = mover->position;
  mover->position = blocked_position(mover, motion, share);
  mover_hide_corners(mover, motion);
  settle_contacts(mover, motion);
  mover->position = start;
  return share;
}

void mover_follow_probe(Mover *mover, Vec motion, double share, double t) {
  if (survey_contacts(&mover->space->contacts) & ANY_CROSSING)
    list_crossings(mover, motion, is_blocked(share) ? share : INFINITY, t, 0);
  go_to(mover, is_blocked(share) ? blocked_position(mover, motion, share) : vec_add(mover->position, motion));
}

void mover_take_grid_step(Mover *mover, Vec motion) {
  mover->policy.trial = false;
  mover->phase = PHASE_STARTING;
  mover_travel(mover, motion, 0);
}
