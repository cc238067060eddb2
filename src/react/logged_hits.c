// The hits that a tracker keeps from one review to the next.
#include "base/sort.h"
#include "geometry/pair.h"
#include "react/log.h"
#include "world/last_move.h"

// A list of this many drops its repeats before it grows, so a game that never dispatches takes bounded memory.
enum { FEW_LOGGED_HITS = 32 };

void hold_logged_hit(const LoggedHit *logged) {
  body_hold(logged->hit.target.body);
  if (logged->across_joint) body_hold(logged->across_joint);
}

void let_go_of_logged_hit(World *world, const LoggedHit *logged) {
  body_let_go(world, logged->hit.target.body);
  if (logged->across_joint) body_let_go(world, logged->across_joint);
}

void tracker_drop_hits(World *world, Tracker *tracker, uint64_t move) {
  size_t kept = 0;
  for (size_t i = 0; i < tracker->hits.count; i++) {
    if (tracker->hits.items[i].move >= move) {
      let_go_of_logged_hit(world, &tracker->hits.items[i]);
    } else {
      tracker->hits.items[kept++] = tracker->hits.items[i];
    }
  }
  tracker->hits.count = kept;
}

// A number that is equal for two hits on one target when no rule can tell them apart.
static uint64_t logged_hit_kind(const LoggedHit *logged) {
  return (uint64_t)logged->hit.tile << 32 | (uint64_t)logged->across_joint_tile << 16 |
         (unsigned)logged->hit.side << 2 | (unsigned)logged->of_center << 1 | logged->began_inside;
}

static bool logged_hit_before(const LoggedHit *a, const LoggedHit *b) {
  if (!target_equal(a->hit.target, b->hit.target)) return target_before(a->hit.target, b->hit.target);
  if (logged_hit_kind(a) != logged_hit_kind(b)) return logged_hit_kind(a) < logged_hit_kind(b);
  if (a->across_joint != b->across_joint)
    return b->across_joint && (!a->across_joint || a->across_joint->order < b->across_joint->order);
  return logged_hit_precedes(a, b);
}

DEFINE_SORT(sort_logged_hits, LoggedHit, logged_hit_before)

// A rule ignores the moves before it was made, so a hit from before the newest rule cannot stand in for one after it.
static bool repeats_logged_hit(const ContactLog *log, const LoggedHit *logged, const LoggedHit *earlier) {
  return target_equal(logged->hit.target, earlier->hit.target) && logged->across_joint == earlier->across_joint &&
         logged_hit_kind(logged) == logged_hit_kind(earlier) &&
         (logged->move > log->moves_before_newest_rule) == (earlier->move > log->moves_before_newest_rule);
}

// It goes by `hits_limit` and not by the list's capacity, which a restore does not put back.
static void drop_repeated_hits(ContactLog *log, Tracker *tracker) {
  LoggedHit *hits = tracker->hits.items;
  if (tracker->hits.count >= FEW_LOGGED_HITS) {
    sort_logged_hits(hits, tracker->hits.count);
    size_t kept = 0;
    for (size_t i = 0; i < tracker->hits.count; i++) {
      if (!logged_hit_remains(&hits[i]) || (kept > 0 && repeats_logged_hit(log, &hits[i], &hits[kept - 1]))) {
        let_go_of_logged_hit(log->world, &hits[i]);
      } else {
        hits[kept++] = hits[i];
      }
    }
    tracker->hits.count = kept;
  }
  tracker->hits_limit = tracker->hits.count + tracker->hits.count / 2 + 1;
}

// False when neither body has changed since the last review, which has then dealt with any overlap of theirs.
static bool changed_since_review(const ContactLog *log, const Body *subject, const Body *other) {
  const Tracker *own = log_find_tracker(log, subject);
  const Tracker *others = log_find_tracker(log, other);
  return (own && (own->changed_layers || own->surroundings_changed)) || (others && others->changed_layers) ||
         (log->layers_to_wake & target_layer_bit(subject, 0));
}

bool log_add_hit(ContactLog *log, Body *subject, const LoggedHit *logged) {
  if (logged->began_inside && !changed_since_review(log, subject, logged->hit.target.body)) return true;
  Tracker *tracker = log_track(log, subject);
  if (!tracker) return false;
  // The hits of one move come in the tree's order. Dropping repeats part way would let that show in the checksum.
  size_t count = tracker->hits.count;
  bool starts_move = count == 0 || tracker->hits.items[count - 1].move != logged->move;
  if (starts_move && count >= tracker->hits_limit) drop_repeated_hits(log, tracker);
  if (!list_reserve(&log->world->memory, &tracker->hits, 1)) return false;
  tracker->hits.items[tracker->hits.count++] = *logged;
  hold_logged_hit(logged);
  log_wake(log, tracker);
  return true;
}

bool log_add_mirrored_hit(ContactLog *log, Body *mover, LoggedHit logged) {
  Body *subject = logged.hit.target.body;
  logged.hit.target = (Target){mover, 0, 0};
  logged.hit.position = subject->position;
  logged.hit.side = hit_other_side(&logged.hit);
  logged.hit.normal = vec_negate(logged.hit.normal);
  logged.hit.turned = false;
  hit_take_up(&logged.hit, body_up(subject));
  return log_add_hit(log, subject, &logged);
}

// Whether the mover overlapped the target before the move. It still stands there, since the plan is not committed yet.
static bool hit_began_inside(const Body *mover, const Hit *hit) {
  if (hit->effect != EFFECT_NONE) return false;
  Obstacle other = target_obstacle(hit->target, hit->tile);
  // The two positions differ when the mover was first pushed out of a solid. If that put it into the target, it
  // entered.
  return shapes_overlap(mover->shape, other.shape, vec_sub(hit->position, other.position)) &&
         (vec_equal(hit->position, mover->position) ||
          shapes_overlap(mover->shape, other.shape, vec_sub(mover->position, other.position)));
}

bool log_add_touch(ContactLog *log, Body *mover, const Interest *interest, const Hit *hit) {
  // A hit that blocks matters only on the sides that rules ask for. A crossing matters on any side: it tells the review
  // that the overlap which follows did not begin on the rule's side.
  uint64_t wanted = hit->effect == EFFECT_NONE ? interest->touched : interest->touched_on[hit->side];
  bool for_mover = wanted & target_layer_bit(hit->target.body, hit->tile);
  bool for_other = log_minds_touch(log, hit->target.body, mover);
  if (!for_mover && !for_other) return true;
  LoggedHit logged = {.hit = *hit, .move = log->moves, .began_inside = hit_began_inside(mover, hit)};
  return (!for_mover || log_add_hit(log, mover, &logged)) && (!for_other || log_add_mirrored_hit(log, mover, logged));
}
