// Walking is travelling with another slide for ground, then keeping one's footing. A step is a second try from higher.
#include "motion/mover.h"

enum { MAX_STEPS = 64, MAX_HALVINGS = 6 };

static double contact_height(const Contact *contact, Vec position) {
  const Obstacle *obstacle = &contact->obstacle;
  Vec offset = vec_sub(position, obstacle->position);
  return obstacle->position.y + parts_contact_point(contact->own, obstacle->part, offset, contact->impact.normal).y;
}

// Only a mover with no flat sole meets a corner at a slant.
static bool is_on_corner(const Contact *contact) {
  Vec normal = contact->impact.normal;
  return normal.y < 0 && normal.x != 0 && !part_has_face(contact->obstacle.part, normal);
}

bool mover_is_corner_support(const Mover *mover, const Contact *contact, Vec position) {
  if (mover->options->step_height == 0 || is_walkable(mover->options, contact->impact.normal) || !is_on_corner(contact))
    return false;
  // The step before may have held it this far above its lowest point.
  double support = contact->own->radius * (1 - mover->options->max_slope.x);
  double height = position.y + mover->shape->box.max.y - contact_height(contact, position);
  return height <= support + mover->options->step_height + FLUSH;
}

bool mover_is_ground(const Mover *mover, const Contact *contact, Vec position) {
  return is_walkable(mover->options, contact->impact.normal) || mover_is_corner_support(mover, contact, position);
}

// The first of the probed contacts that is ground, or NULL.
static const Contact *probed_ground(const Mover *mover, Vec position) {
  const ContactList *contacts = &mover->space->contacts;
  for (const Contact *contact = contacts->items; contact != list_end(contacts); contact++) {
    if (contact->response != RESPONSE_CROSS && mover_is_ground(mover, contact, position)) return contact;
  }
  return NULL;
}

bool mover_stands(Mover *mover) {
  // On a slope, a gap of FLUSH is longer measured straight down.
  return mover_probe(mover, vec(0, PROBE)) * PROBE <= FLUSH_MARGIN && probed_ground(mover, mover->position);
}

static bool stood_at_origin(Mover *mover) {
  const HitList *hits = &mover->space->hits;
  for (size_t i = mover->walk_hits; i < hits->count && hits->items[i].t == 0; i++) {
    if (hits->items[i].effect == EFFECT_GROUND) return true;
  }
  Vec position = mover->position;
  mover->position = mover->origin;
  bool stood = mover_stands(mover);
  mover->position = position;
  return stood;
}

// Whether ground that can be walked leads from `from` to the landing: then it can be walked back, too.
static bool ground_leads_to(Mover *mover, Vec from, Vec landing, Vec normal) {
  if (fabs(vec_dot(normal, vec_sub(landing, from))) <= FLUSH) return true;
  Mover trial;
  if (!mover_begin_trial(&trial, mover)) return false;
  trial.position = landing;
  mover_travel(&trial, vec(from.x - landing.x, 0), 0);
  mover_end(&trial);
  return fabs(trial.position.x - from.x) <= FLUSH_MARGIN && trial.position.y <= from.y + FLUSH_MARGIN;
}

static bool stride_has(const Mover *mover, Effect effect) {
  const HitList *hits = &mover->space->hits;
  for (size_t i = mover->walk_hits; i < hits->count; i++) {
    if (hits->items[i].effect == effect) return true;
  }
  return false;
}

// Brings a walker that left the ground at `from` back down to it. False when there is none to keep to.
static bool keep_footing(Mover *mover, Vec from) {
  const Options *options = mover->options;
  double free_drop = options->snap + greater(from.y - mover->position.y, 0);
  // It may have left one slope at a crest, above another that falls away.
  double slope_drop = 2 * fabs(mover->position.x - from.x) * options->max_slope.y / options->max_slope.x;
  // It is usually still on the ground, or just above it, among what has been gathered.
  Vec down = vec(0, PROBE);
  double share = mover_probe(mover, down);
  if (!is_blocked(share)) {
    down.y += free_drop + slope_drop;
    share = mover_probe(mover, down);
    // A corner may be so steep that a short probe only grazes it.
    if (!is_blocked(share)) return vec_equal(mover->position, from) && stride_has(mover, EFFECT_GROUND);
  }
  Vec landing = vec_along(mover->position, down, share);
  const Contact *ground = probed_ground(mover, landing);
  if (!ground) return false;
  if (down.y * share > free_drop + FLUSH_MARGIN && !ground_leads_to(mover, from, landing, ground->impact.normal))
    return false;

  if (same_instant(share, 0, down) && stride_has(mover, EFFECT_GROUND)) return true;
  mover_follow_probe(mover, down, share, 1);
  const ContactList *contacts = &mover->space->contacts;
  for (const Contact *contact = contacts->items; contact != list_end(contacts); contact++) {
    if (contact->response == RESPONSE_CROSS) continue;
    // It settles; it does not hit hard enough to bounce or stop.
    Contact settled = *contact;
    settled.response = RESPONSE_SLIDE;
    mover_add_hit(mover, &settled, mover->position, 1, 0);
  }
  return true;
}

static bool opposes_run(const Mover *mover, Vec normal, double run) {
  return normal.x * run < 0 && !is_walkable(mover->options, normal);
}

// A hit that kept the walker from going its way.
static bool is_setback(const Mover *mover, const Hit *hit, double direction) {
  bool slides = hit->effect == EFFECT_SLIDE || hit->effect == EFFECT_GLIDE || hit->effect == EFFECT_GROUND;
  return slides && opposes_run(mover, hit->normal, direction);
}

static bool try_step(Mover *mover, double lift, double run, double t) {
  Vec start = mover->position;
  Checkpoint before = mover_save(mover);
  Vec up = vec(0, -lift);
  mover_follow_probe(mover, up, mover_find_contacts(mover, up), t);
  Vec raised = mover->position;
  mover_travel(mover, vec(run, 0), t);

  bool stepped = fabs(mover->position.x - start.x) > FLUSH_MARGIN;
  if (stepped && !keep_footing(mover, vec(raised.x, start.y))) {
    // Over a low wall with a drop behind it, it may go on in the air, but not up a slope too steep to stand on.
    Vec down = vec(0, start.y - raised.y);
    double share = mover_probe(mover, down);
    stepped = !is_blocked(share) || probed_ground(mover, vec_along(mover->position, down, share));
    mover_follow_probe(mover, down, share, 1);
    if (stepped) keep_footing(mover, mover->position);
  }
  if (stepped) return true;
  mover_rewind(mover, &before);
  return false;
}

// The y of the highest point that it stands on. A corner that it has yet to climb counts only if nothing lower holds
// it.
static double support_height(Mover *mover, double run) {
  double foot = mover->position.y + mover->shape->box.max.y;
  const ContactList *contacts = &mover->space->contacts;
  if (!mover_stands(mover)) return foot;
  double climbed = INFINITY;
  double unclimbed = -INFINITY;
  for (const Contact *contact = contacts->items; contact != list_end(contacts); contact++) {
    if (contact->response == RESPONSE_CROSS || !mover_is_ground(mover, contact, mover->position)) continue;
    double height = contact_height(contact, mover->position);
    if (opposes_run(mover, contact->impact.normal, run)) {
      unclimbed = greater(unclimbed, height);
    } else {
      climbed = lesser(climbed, height);
    }
  }
  return lesser(foot, climbed < INFINITY ? climbed : unclimbed);
}

static bool is_corner_within(const Mover *mover, double highest) {
  const ContactList *contacts = &mover->space->contacts;
  for (size_t i = 0; i < contacts->count; i++) {
    const Contact *contact = &contacts->items[i];
    if (contact->response != RESPONSE_CROSS &&
        !(is_on_corner(contact) && contact_height(contact, mover->position) >= highest))
      return false;
  }
  return true;
}

static bool step_up(Mover *mover, double run, double t) {
  double foot = mover->position.y + mover->shape->box.max.y;
  double most = foot - support_height(mover, run) + mover->options->step_height;
  // Finding its footing may have taken it off what it met.
  if (!is_blocked(mover_probe(mover, vec(run < 0 ? -PROBE : PROBE, 0)))) return try_step(mover, 0, run, t);
  // No higher than needed, for there may be a lintel. But a step may also be the foot of something taller, and only
  // a flat sole cannot use that to roll up what is too high.
  double least = mover_clearance(mover, vec(0, -1));
  bool may_go_higher = mover->shape->parts->is_rect || is_corner_within(mover, foot - most - FLUSH);
  if (least <= most + FLUSH && try_step(mover, least, run, t)) return true;
  return may_go_higher && try_step(mover, most, run, t);
}

// Tries to get over the setbacks among the hits from `first_hit` on, and takes them back if it does.
static bool climb_step(Mover *mover, double goal, size_t *first_hit) {
  HitList *hits = &mover->space->hits;
  double run = goal - mover->position.x;
  size_t setback = *first_hit;
  while (setback < hits->count && !is_setback(mover, &hits->items[setback], run)) setback++;
  if (setback == hits->count || fabs(run) <= FLUSH_MARGIN) return false;
  double t = hits->items[setback].t;
  size_t end = hits->count;

  if (!step_up(mover, run, t)) return false;

  size_t kept = setback;
  for (size_t i = setback; i < hits->count; i++) {
    if (i == end) *first_hit = kept;
    bool overcome = i < end && is_setback(mover, &hits->items[i], run) && hits->items[i].effect != EFFECT_GROUND;
    if (!overcome) hits->items[kept++] = hits->items[i];
  }
  if (end == hits->count) *first_hit = kept;
  hits->count = kept;
  return true;
}

// A corner that it could rest on, but that keeps it from going on, is a wall.
static bool disown_corner_supports(Mover *mover, size_t first_hit, double direction) {
  HitList *hits = &mover->space->hits;
  bool any = false;
  for (size_t i = first_hit; i < hits->count; i++) {
    Hit *hit = &hits->items[i];
    if (hit->effect != EFFECT_GROUND || !is_setback(mover, hit, direction)) continue;
    hit->effect = EFFECT_SLIDE;
    hit->side = hit->normal.x < 0 ? SIDE_RIGHT : SIDE_LEFT;
    any = true;
  }
  return any;
}

static void climb_steps(Mover *mover, double goal) {
  size_t first_hit = mover->walk_hits;
  int steps = 0;
  while (steps < MAX_STEPS && climb_step(mover, goal, &first_hit)) steps++;
  double run = goal - mover->position.x;
  if (fabs(run) > FLUSH_MARGIN && disown_corner_supports(mover, first_hit, run)) keep_footing(mover, mover->position);
}

// Whether it met something while it was off the ground, from `height`, that is not in its way on the ground.
static bool was_hit_aloft(Mover *mover, double height, double run) {
  if (mover->position.y - height <= FLUSH_MARGIN) return false;
  const HitList *hits = &mover->space->hits;
  bool was_hit = false;
  for (size_t i = mover->walk_hits; i < hits->count; i++) {
    const Hit *hit = &hits->items[i];
    was_hit |= hit->effect != EFFECT_NONE && hit->normal.y >= 0;
  }
  if (!was_hit || !is_blocked(mover_probe(mover, vec(run < 0 ? -PROBE : PROBE, 0)))) return was_hit;
  return probed_ground(mover, mover->position) != NULL;
}

// Whether a stride that ran straight on went over something that is in its way on the ground.
static bool cleared_obstacle(Mover *mover) {
  Mover trial;
  if (!mover_begin_trial(&trial, mover)) return false;
  double run = mover->position.x - mover->origin.x;
  trial.position = mover->origin;
  mover_travel(&trial, vec(run, fabs(run) * mover->options->max_slope.y / mover->options->max_slope.x), 0);
  const HitList *hits = &trial.space->hits;
  bool opposed = false;
  for (size_t i = 0; i < hits->count; i++) opposed |= opposes_run(mover, hits->items[i].normal, run);
  // One that falls against the far side of a gap has left the ground.
  opposed = opposed && mover_stands(&trial);
  mover_end(&trial);
  return opposed;
}

// After keep_footing: whether it never ran downhill, or only so little that nothing could lie beneath the stride.
static bool kept_close_to_ground(const Mover *mover) {
  const HitList *hits = &mover->space->hits;
  Vec way = vec_sub(mover->position, mover->origin);
  if (hits->count == mover->walk_hits || (way.y <= FLUSH_MARGIN && hits->items[mover->walk_hits].t == 0)) return true;
  return fabs(vec_dot(hits->items[hits->count - 1].normal, way)) <= FLUSH &&
         fabs(way.x) <= box_size(mover->shape->box).x / 2;
}

static bool strayed_from_ground(Mover *mover, bool grounded, double height, double run) {
  if (!grounded) return cleared_obstacle(mover);
  return was_hit_aloft(mover, height, run) || (!kept_close_to_ground(mover) && cleared_obstacle(mover));
}

static bool bounced_upward(const Mover *mover) {
  const HitList *hits = &mover->space->hits;
  for (size_t i = mover->walk_hits; i < hits->count; i++) {
    if (hits->items[i].effect == EFFECT_BOUNCE && hits->items[i].normal.y < 0) return true;
  }
  return false;
}

static bool walk_stride(Mover *mover, Vec motion, int halvings);

static COLD bool walk_half_strides(Mover *mover, Vec motion, int halvings) {
  HitList *hits = &mover->space->hits;
  bool goes_on = true;
  for (int half = 0; half < 2 && goes_on && !mover_failed(mover); half++) {
    size_t first = hits->count;
    mover->origin = mover->position;
    goes_on = walk_stride(mover, vec_scale(motion, 0.5), halvings + 1);
    for (size_t i = first; i < hits->count; i++) hits->items[i].t = (half + hits->items[i].t) / 2;
  }
  return goes_on;
}

// False when a response has ended the walk.
static bool walk_stride(Mover *mover, Vec motion, int halvings) {
  Checkpoint start = mover_save(mover);
  mover->walk_hits = mover->space->hits.count;
  mover_travel(mover, motion, 0);
  if (stride_has(mover, EFFECT_BOUNCE)) {
    if (motion.y >= 0 && !bounced_upward(mover) && stood_at_origin(mover)) keep_footing(mover, mover->origin);
    return false;
  }
  if (motion.y < 0 && mover->options->step_height > 0) disown_corner_supports(mover, mover->walk_hits, motion.x);
  double height = mover->position.y;
  if (motion.y < 0 || !stood_at_origin(mover)) return !stride_has(mover, EFFECT_STOP);
  bool grounded = keep_footing(mover, mover->origin);

  // A stride runs straight on where the ground falls away. Where that matters, shorter ones keep closer to it.
  if (halvings < MAX_HALVINGS && vec_equal(start.position, mover->origin) &&
      strayed_from_ground(mover, grounded, height, motion.x)) {
    mover_rewind(mover, &start);
    return walk_half_strides(mover, motion, halvings);
  }
  if (!grounded) return !stride_has(mover, EFFECT_STOP);
  if (mover->options->step_height > 0) climb_steps(mover, mover->origin.x + motion.x);
  return halvings == 0 || !stride_has(mover, EFFECT_STOP);
}

void mover_walk(Mover *mover, Vec motion) {
  mover->policy.walks = true;
  walk_stride(mover, motion, 0);
}
