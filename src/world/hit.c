// Puts hits in the order in which a game reads them, and marks those that repeat a target.
#include "world/hit.h"

#include "base/sort.h"

bool hit_leads(const Hit *a, const Hit *b) {
  if (a->overlap != b->overlap) return a->overlap > b->overlap;
  if (a->normal.y != b->normal.y)
    return fabs(a->normal.x) > fabs(b->normal.x) ||
           (fabs(a->normal.x) == fabs(b->normal.x) && a->normal.y < b->normal.y);
  if (a->normal.x != b->normal.x) return a->normal.x < b->normal.x;
  return a->point.y != b->point.y ? a->point.y < b->point.y : a->point.x < b->point.x;
}

static inline bool hit_before_in_time(const Hit *a, const Hit *b) {
  if (a->t != b->t) return a->t < b->t;
  return target_equal(a->target, b->target) ? hit_leads(a, b) : target_before(a->target, b->target);
}

static inline bool hit_before_by_target(const Hit *a, const Hit *b) {
  return target_equal(a->target, b->target) ? hit_before_in_time(a, b) : target_before(a->target, b->target);
}

DEFINE_SORT(sort_hits_in_time, Hit, hit_before_in_time)
DEFINE_SORT(sort_hits_by_target, Hit, hit_before_by_target)

// A target is listed once for a move, except that each bounce off it is a hit of its own.
static bool repeats_hit(const Hit *hit, const Hit *earlier) {
  if (!target_equal(hit->target, earlier->target)) return false;
  return hit->effect != EFFECT_BOUNCE || (hit->t == earlier->t && vec_alike(hit->normal, earlier->normal));
}

static COLD size_t arrange_in_full(Hit *hits, size_t count, Vec motion) {
  sort_hits_in_time(hits, count);
  for (size_t i = 1; i < count && !vec_is_zero(motion); i++) {
    if (same_instant(hits[i].t, hits[i - 1].t, motion)) hits[i].t = hits[i - 1].t;
  }
  sort_hits_by_target(hits, count);
  size_t listed = 0;
  for (size_t i = 0; i < count; i++) {
    hits[i].listed = i == 0 || !repeats_hit(&hits[i], &hits[i - 1]);
    listed += hits[i].listed;
  }
  sort_hits_in_time(hits, count);
  return listed;
}

HOT_DEFINITION size_t hits_arrange(Hit *hits, size_t count, Vec motion) {
  // Most moves meet a few tiles at one instant, and already in order.
  for (size_t i = 1; i < count; i++) {
    if (hits[i].t != hits[0].t || !target_before(hits[i - 1].target, hits[i].target)) {
      return arrange_in_full(hits, count, motion);
    }
  }
  return count;
}

void hits_arrange_listed(HitList *hits, Vec motion) {
  if (hits_arrange(hits->items, hits->count, motion) == hits->count) return;
  size_t kept = 0;
  for (size_t i = 0; i < hits->count; i++) {
    if (hits->items[i].listed) hits->items[kept++] = hits->items[i];
  }
  hits->count = kept;
}
