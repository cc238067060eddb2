// Setting an angle may leave a body lying across a thin wall, where the shortest way out can be to the far side. This
// tells push-out which ways lead back to the side that the body came from.
#include "motion/mover.h"

// The rays below are cut short by PROBE at an end, or at both. One is cast only if at least half of it is left.
#define SHORTEST_CUT_ONCE (2 * PROBE)
#define SHORTEST_CUT_TWICE (4 * PROBE)

static bool is_wall(Mover *mover, const Obstacle *obstacle) {
  return !obstacle_is_one_way(obstacle) && response_blocks(mover_response(mover, obstacle));
}

static Vec part_middle(const Part *part) {
  if (part->is_rect) return box_center(part->box);
  Vec sum = vec(0, 0);
  for (int i = 0; i < part->count; i++) sum = vec_add(sum, part->points[i]);
  return vec_divide(sum, part->count);
}

// The radius of a circle round its middle that lies within the part.
static double core_radius(const Part *part, Vec middle) {
  if (part->count <= 2) return part->radius;
  if (part->is_rect) return lesser(middle.x - part->box.min.x, middle.y - part->box.min.y);
  double radius = INFINITY;
  for (int i = 0; i < part->count; i++)
    radius = lesser(radius, vec_dot(part->normals[i], vec_sub(part->points[i], middle)));
  return radius;
}

static bool wall_lies_between(Mover *mover, Vec from, Vec to) {
  double length = vec_length(vec_sub(to, from));
  if (length <= SHORTEST_CUT_ONCE) return false;
  // It stops short, since all of a segment may end flush with a wall.
  Ray ray = ray_from(from, vec_scale(vec_sub(to, from), 1 - PROBE / length));
  ObstacleList *probed = &mover->space->probed;
  mover_need(mover, world_gather_along(mover->world, &mover->selection, box_of_point(from), ray.motion, probed));
  bool crosses = false;
  for (const Obstacle *obstacle = probed->items; obstacle != list_end(probed); obstacle++) {
    RaySpan span = ray_cross_part(&ray, obstacle->part, obstacle->position);
    if (span.passage == PASSAGE_CLEAR || !is_wall(mover, obstacle)) continue;
    // A part that was in a solid already came from no side.
    if (span.enters * ray.length <= FLUSH) return false;
    crosses = true;
  }
  return crosses;
}

static void note_pinch(void *context, const Graze *graze, double t, Vec normal) {
  (void)graze, (void)t, (void)normal;
  *(bool *)context = true;
}

// A segment that runs through a joint of two walls overlaps neither of them, and is half on their far side.
static bool ends_in_joint(Mover *mover, Vec position, const Part *segment) {
  Vec span = vec_sub(segment->points[1], segment->points[0]);
  if (vec_length(span) <= SHORTEST_CUT_TWICE) return false;
  Vec inset = vec_scale(vec_unit(span), PROBE);
  Ray ray = ray_from(vec_add(position, vec_add(segment->points[0], inset)), vec_along(span, inset, -2));
  Workspace *space = mover->space;
  mover_need(mover,
             world_gather_along(mover->world, &mover->selection, box_of_point(ray.origin), ray.motion, &space->probed));
  grazes_clear(&space->grazes);
  bool pinched = false;
  for (const Obstacle *obstacle = space->probed.items; obstacle != list_end(&space->probed); obstacle++) {
    Graze graze = {*obstacle, ray_cross_part(&ray, obstacle->part, obstacle->position), segment, ray, true};
    if (graze.crossing.passage == PASSAGE_CLEAR || graze.crossing.passage == PASSAGE_THROUGH ||
        !is_wall(mover, obstacle))
      continue;
    mover_need(mover, grazes_add(&space->grazes, &mover->world->memory, &graze, note_pinch, &pinched));
  }
  return pinched;
}

bool mover_keeps_side(Mover *mover, Vec position) {
  if (!mover->body || !(mover->body->flags & BODY_SWIVELED)) return true;
  const Shape *source = body_given_shape(mover->body);
  Vec before = body_proper_rotation(mover->body);
  Vec turn = vec_sub(body_rotation(mover->body), before);
  Vec shift = vec_sub(position, mover->position);
  for (int i = 0; i < source->count; i++) {
    // The middle of each part must be in sight of where it was before the angle was set.
    Vec middle = part_middle(&source->parts[i]);
    Vec way = vec_add(vec_rotate(middle, turn), shift);
    // A small turn and a short way out seldom take it as far as the part's own outline.
    double room = core_radius(&source->parts[i], middle) - PROBE;
    if (room > 0 && vec_dot(way, way) < room * room) continue;
    Vec from = vec_add(mover->position, vec_rotate(middle, before));
    if (wall_lies_between(mover, from, vec_add(from, way))) return false;
    const Part *own = &mover->body->shape->parts[i];
    if (part_is_bare_segment(own) && ends_in_joint(mover, position, own)) return false;
  }
  return true;
}
