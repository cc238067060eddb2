// The second step of a review: whether a subject, where it stands now, touches a target, has its centre in it, or lies
// inside it.
#include "geometry/cover.h"
#include "geometry/pair.h"
#include "react/enclosure.h"
#include "react/log.h"

static bool shape_touches_part(const Shape *shape, const Part *part, Vec offset) {
  if (shape->count > 1 || !shape->parts->is_rect || !part->is_rect)
    return shape_closest_part(shape, part, offset, FLUSH_MARGIN).separation.distance <= FLUSH;
  Vec overlap = box_overlap(box_shift(shape->box, offset), part->box);
  Vec gap = vec(lesser(overlap.x, 0), lesser(overlap.y, 0));
  return vec_dot(gap, gap) <= FLUSH * FLUSH;
}

// Being flush only keeps a contact, so it is tested only if there is one.
static Presence presence_of_touch(const Body *subject, const RuleMatch *match, bool has_contact) {
  Presence presence = PRESENCE_APART;
  for (const Obstacle *other = match->parts; other != match->end; other++) {
    Vec offset = vec_sub(subject->position, other->position);
    if (shape_overlaps_part(subject->shape, other->part, offset)) return PRESENCE_WITHIN;
    if (has_contact && shape_touches_part(subject->shape, other->part, offset)) presence = PRESENCE_FLUSH;
  }
  return presence;
}

// Adds the match's parts to the cover of a point. True once the point is strictly inside what has been added.
static bool cover_with_match(Cover *cover, const RuleMatch *match, Vec point) {
  for (const Obstacle *other = match->parts; other != match->end; other++) {
    Vec offset = vec_sub(point, other->position);
    Box near = box_grow(box_of_point(offset), FLUSH_MARGIN);
    if (!box_meets(other->part->box, near)) continue;
    if ((other->part->is_rect && box_holds(other->part->box, near)) || cover_add(cover, other->part, offset))
      return true;
  }
  return false;
}

// A centre on a joint is strictly inside none of the targets that meet there, but is inside them together. It then
// counts as being in the one that it has a contact with already, or else in the first.
static void judge_center(const Tracker *tracker, RuleMatch *matches, size_t count) {
  Vec center = box_center(body_outline(tracker->body));
  RuleMatch *chosen = NULL;
  bool inside_together = false;
  Cover joint;
  joint.count = 0;
  for (RuleMatch *match = matches; match < matches + count; match++) {
    Cover own;
    own.count = 0;
    if (cover_with_match(&own, match, center)) {
      match->presence = PRESENCE_WITHIN;
    } else if (own.count > 0) {
      inside_together = inside_together || cover_with_match(&joint, match, center);
      if (!chosen || (!match->rule->group && tracker_find_contact(tracker, match->rule, match->target, match->tile)))
        chosen = match;
    }
  }
  if (inside_together) chosen->presence = PRESENCE_WITHIN;
}

// If the matches' parts enclose the subject together, it is within each one that it overlaps.
static bool judge_inside(ContactLog *log, const Body *subject, RuleMatch *matches, size_t count) {
  log->area.count = 0;
  for (const RuleMatch *match = matches; match < matches + count; match++) {
    if (!list_reserve(&log->world->memory, &log->area, (size_t)(match->end - match->parts))) return false;
    for (const Obstacle *part = match->parts; part != match->end; part++) log->area.items[log->area.count++] = *part;
  }
  if (!obstacles_enclose(log->area.items, log->area.count, subject->shape, subject->position)) return true;
  for (RuleMatch *match = matches; match < matches + count; match++)
    match->presence = presence_of_touch(subject, match, false);
  return true;
}

bool log_judge_presence(ContactLog *log, const Tracker *tracker, RuleMatch *matches, size_t count) {
  const Rule *rule = matches->rule;
  if (rule->when == WHEN_CENTER) {
    judge_center(tracker, matches, count);
    return true;
  }
  if (rule->when == WHEN_INSIDE && rule->group) return judge_inside(log, tracker->body, matches, count);
  for (RuleMatch *match = matches; match < matches + count; match++) {
    if (rule->when == WHEN_TOUCH) {
      bool has_contact = tracker_find_contact(tracker, rule, match->target, match->tile) != NULL;
      match->presence = presence_of_touch(tracker->body, match, has_contact);
    } else if (!judge_inside(log, tracker->body, match, 1)) {
      return false;
    }
  }
  return true;
}
