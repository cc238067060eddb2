// Whether a subject at rest touches a target, has its centre in it, or lies inside it.
#include "geometry/cover.h"
#include "geometry/pair.h"
#include "react/enclosure.h"
#include "react/log.h"

HOT bool shape_touches_part(const Shape *shape, const Part *part, Vec offset) {
  if (shape->count > 1 || !shape->parts->is_rect || !part->is_rect)
    return shape_closest_part(shape, part, offset, FLUSH_MARGIN).separation.distance <= FLUSH;
  Vec overlap = box_overlap(box_shift(shape->box, offset), part->box);
  Vec gap = vec(lesser(overlap.x, 0), lesser(overlap.y, 0));
  return vec_dot(gap, gap) <= FLUSH * FLUSH;
}

// `lasting` says whether being flush is of interest.
HOT Presence presence_of_touch(const Body *subject, const Claim *claim, bool lasting) {
  Presence presence = PRESENCE_NONE;
  for (const Obstacle *other = claim->parts; other != claim->end; other++) {
    Vec offset = vec_sub(subject->position, other->position);
    if (shape_overlaps_part(subject->shape, other->part, offset)) return PRESENCE_HELD;
    if (lasting && shape_touches_part(subject->shape, other->part, offset)) presence = PRESENCE_FLUSH;
  }
  return presence;
}

static bool cover_with_claim(Cover *cover, const Claim *claim, Vec point) {
  for (const Obstacle *other = claim->parts; other != claim->end; other++) {
    Vec offset = vec_sub(point, other->position);
    Box near = box_grow(box_of_point(offset), FLUSH_MARGIN);
    if (!box_meets(other->part->box, near)) continue;
    if ((other->part->is_rect && box_holds(other->part->box, near)) || cover_add(cover, other->part, offset))
      return true;
  }
  return false;
}

// A centre on a joint is in one of the targets that meet there: the one that it was in already, or else the first.
static void judge_center(const Tracker *tracker, Claim *claims, size_t count) {
  Vec center = box_center(body_outline(tracker->body));
  Claim *chosen = NULL;
  bool joined = false;
  Cover joint;
  joint.count = 0;
  for (Claim *claim = claims; claim < claims + count; claim++) {
    Cover own;
    own.count = 0;
    if (cover_with_claim(&own, claim, center)) {
      claim->presence = PRESENCE_HELD;
    } else if (own.count > 0) {
      joined = joined || cover_with_claim(&joint, claim, center);
      if (!chosen || (!claim->rule->group && tracker_find_touch(tracker, claim->rule, claim->target, claim->tile)))
        chosen = claim;
    }
  }
  if (joined) chosen->presence = PRESENCE_HELD;
}

static bool judge_inside(ContactLog *log, const Body *subject, Claim *claims, size_t count) {
  log->area.count = 0;
  for (const Claim *claim = claims; claim < claims + count; claim++) {
    if (!list_reserve(&log->world->memory, &log->area, (size_t)(claim->end - claim->parts))) return false;
    for (const Obstacle *part = claim->parts; part != claim->end; part++) log->area.items[log->area.count++] = *part;
  }
  if (!obstacles_enclose(log->area.items, log->area.count, subject->shape, subject->position)) return true;
  for (Claim *claim = claims; claim < claims + count; claim++)
    claim->presence = presence_of_touch(subject, claim, false);
  return true;
}

HOT_DEFINITION bool log_judge_presence(ContactLog *log, const Tracker *tracker, Claim *claims, size_t count) {
  const Rule *rule = claims->rule;
  if (rule->when == WHEN_CENTER) {
    judge_center(tracker, claims, count);
    return true;
  }
  if (rule->when == WHEN_INSIDE && rule->group) return judge_inside(log, tracker->body, claims, count);
  for (Claim *claim = claims; claim < claims + count; claim++) {
    if (rule->when == WHEN_TOUCH) {
      bool lasting = tracker_find_touch(tracker, rule, claim->target, claim->tile) != NULL;
      claim->presence = presence_of_touch(tracker->body, claim, lasting);
    } else if (!judge_inside(log, tracker->body, claim, 1)) {
      return false;
    }
  }
  return true;
}
