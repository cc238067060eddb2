// The contacts of a mover that is a point. With no size it could slip into any seam, so like a ray it is stopped where
// solids pinch it. And it meets every corner alone, so it has to ask which of the corner's faces a neighbour hides.
#include "geometry/separation.h"
#include "motion/mover.h"

typedef struct PointSweep {
  Mover *mover;
  ContactHandler *met;
  void *context;
} PointSweep;

static void report_point_pinch(void *context, const Graze *graze, double t, Vec normal) {
  const PointSweep *sweep = context;
  // A floor that the point has long been running along is not what it runs into.
  if (graze->blocks && graze->crossing.enters * graze->ray.length < -FLUSH) return;
  Impact impact = {t, normal, normal, IMPACT_FACE};
  sweep->met(sweep->context, graze->own, &graze->obstacle, &impact);
}

static void graze_with_point(PointSweep *sweep, const Obstacle *obstacle, Vec motion) {
  Mover *mover = sweep->mover;
  if (vec_length(motion) <= FLUSH) return;
  Ray ray = ray_from(mover->position, motion);
  RaySpan crossing = ray_cross_part(&ray, obstacle->part, obstacle->position);
  if (crossing.passage == PASSAGE_CLEAR || crossing.passage == PASSAGE_THROUGH) return;
  bool from_outside = crossing.enters * ray.length >= -FLUSH;
  if (obstacle_is_one_way(obstacle) && !(from_outside && obstacle_reacts(obstacle, crossing.normal))) return;
  Graze graze = {*obstacle, crossing, mover->shape->parts, ray, response_blocks(mover_response(mover, obstacle))};
  mover_need(mover, grazes_add(&mover->space->grazes, &mover->world->memory, &graze, report_point_pinch, sweep));
}

typedef struct SpotSearch {
  Scan scan;
  Mover *mover;
} SpotSearch;

static void visit_for_solid_spot(Scan *scan, const Obstacle *obstacle) {
  if (mover_is_inside(CONTAINER(SpotSearch, scan, scan)->mover, obstacle, scan->box.min)) scan->reach = -1;
}

// Whether a solid lies against one face of a corner, just past the corner.
static bool face_is_hidden(Mover *mover, Vec corner, Vec normal, Vec other_normal) {
  Vec along = vec_turn(normal);
  Vec spot = vec_along(vec_along(corner, normal, PAST_FLUSH), along, vec_dot(along, other_normal) < 0 ? PROBE : -PROBE);
  SpotSearch search = {scan_of(&mover->selection, box_of_point(spot), vec(0, 0), visit_for_solid_spot), mover};
  mover_need(mover, world_scan(mover->world, &search.scan));
  return search.scan.reach < 0;
}

void mover_sweep_point(Mover *mover, const Obstacle *obstacle, Vec motion, ContactHandler *met, void *context) {
  const Part *own = mover->shape->parts;
  Impact impact = {0};
  if (!point_sweep(own, obstacle->part, vec_sub(mover->position, obstacle->position), motion, &impact)) {
    graze_with_point(&(PointSweep){mover, met, context}, obstacle, motion);
    return;
  }
  if (impact.kind == IMPACT_CORNER) {
    Vec corner = vec_along(mover->position, motion, impact.t);
    bool hides_first = face_is_hidden(mover, corner, impact.normal, impact.second_normal);
    if (hides_first != face_is_hidden(mover, corner, impact.second_normal, impact.normal)) {
      Vec open = hides_first ? impact.second_normal : impact.normal;
      impact = (Impact){impact.t, open, open, IMPACT_FACE};
    }
  }
  met(context, own, obstacle, &impact);
}
