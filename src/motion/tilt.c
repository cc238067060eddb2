// What a platform that turns does to its passengers: where it takes its riders, and how far it runs into anyone.
#include "motion/carry.h"

// How far a point of the body's own lies from the plane with that normal on which the body could rest.
static double height_above_rest(const Body *body, Vec point, Vec normal) {
  double height = -INFINITY;
  for (int i = 0; i < body->shape->count; i++) {
    height = greater(height, parts_reach(&body->shape->parts[i], point_part(), vec_negate(point), normal));
  }
  return height;
}

// Which corner of a box touches a plank changes as the plank tilts, so riding on that corner would make it drift. The
// middle of its feet is the same point at any tilt.
void rider_take_grip(Rider *rider, const Mover *platform, const Contact *contact) {
  const Body *body = rider->body;
  const Obstacle *ground = &contact->obstacle;
  Vec normal = contact->impact.normal;
  rider->normal = normal;
  rider->on_face = part_has_face(ground->part, normal) || !part_has_face(contact->own, vec_negate(normal));
  Vec point;
  if (rider->on_face) {
    Vec middle = box_center(body->shape->box);
    point = vec_along(vec_add(body->position, middle), body_up(body), -height_above_rest(body, middle, body_up(body)));
  } else {
    Vec offset = vec_sub(body->position, ground->position);
    point = vec_add(ground->position, parts_contact_point(contact->own, ground->part, offset, normal));
  }
  rider->grip = vec_sub(point, platform->position);
}

// Where the grip is once the platform has turned so far, and raised by what keeps the rider flush with its ground.
static Vec grip_after(const Rider *rider, const Body *platform, Vec rotation) {
  Vec grip = vec_rotate(rider->grip, rotation);
  if (!rider->on_face) return grip;
  const Body *body = rider->body;
  Vec feet = vec_sub(vec_add(platform->position, rider->grip), body->position);
  Vec normal = vec_rotate(rider->normal, rotation);
  return vec_along(grip, normal, height_above_rest(body, feet, normal) - height_above_rest(body, feet, rider->normal));
}

Vec rider_motion_in_turn(const Rider *rider, const CarryStep *step) {
  const Swing *swing = &step->swing;
  const Body *body = rider->body;
  // In a long turn, its ground may become too steep to hold it.
  bool has_turned = !vec_equal(swing->start, vec(1, 0));
  if (has_turned && !is_walkable(body->options, body_up(body), vec_rotate(rider->normal, swing->start)))
    return vec(0, 0);
  const Body *platform = step->platform->body;
  return vec_add(swing->shift, vec_sub(grip_after(rider, platform, swing_rotation(swing, 1)),
                                       grip_after(rider, platform, swing->start)));
}

// One part of the platform, as it swings past a passenger that stands still.
typedef struct Passing {
  Mover *passenger;
  const Obstacle *obstacle;
  Vec offset;
  Swing swing;
} Passing;

static Separation gap_at(const Passing *passing, const Part *own, const Axis *axis, double t) {
  return swing_separation(passing->obstacle->part, own, passing->offset, &passing->swing, t, axis);
}

// As in a move, a one-way face holds only what is wholly outside it.
static bool one_way_face_holds(const Passing *passing, const Axis *met, double t) {
  const Shape *shape = passing->passenger->shape;
  for (int i = 0; i < shape->count; i++) {
    if (gap_at(passing, &shape->parts[i], met, t).distance < -FLUSH_MARGIN) return false;
  }
  return mover_is_met_by_face(passing->passenger, passing->obstacle, vec_negate(met->normal));
}

// The gap at the end of the step, along the axis on which the parts met. Infinite if they do not meet.
static Separation gap_after_meeting(const Passing *passing, const Part *own) {
  const Separation clear = {.distance = INFINITY};
  bool is_one_way = obstacle_is_one_way(passing->obstacle);
  Parting parting;
  parting_init(&parting, passing->obstacle->part, own, passing->offset, &passing->swing);
  if (parting.overlaps) return is_one_way ? clear : gap_at(passing, own, parting.axes, 1);
  // A rider goes in a straight line while its ground goes round, and may dip into that on the way. It is clear if they
  // end as they began.
  for (int i = 0; i < parting.count; i++) {
    if (gap_at(passing, own, &parting.axes[i], 1).distance >= -HALF_FLUSH) return clear;
  }
  double t = 0;
  Axis met;
  if (!parting_swing(&parting, &passing->swing, &t, &met) || (is_one_way && !one_way_face_holds(passing, &met, t)))
    return clear;
  return gap_at(passing, own, &met, 1);
}

Intrusion intrusion_in_turn(const CarryStep *step, Mover *passenger, Vec motion) {
  Vec pivot = step->platform->position;
  Passing passing = {.passenger = passenger, .swing = step->swing};
  passing.swing.shift = vec_sub(step->swing.shift, motion);
  Box box = box_shift(mover_box(passenger), vec_negate(step->from));
  Intrusion intrusion = {.velocity = vec_along(passing.swing.shift, vec_turn(box_center(box)), step->swing.angle)};
  // The world has the platform as it stood before the carry.
  mover_gather(passenger, box_shift(swing_box_back(&passing.swing, box), pivot));
  ObstacleList *nearby = &passenger->space->nearby;
  obstacles_sort(nearby);
  for (const Obstacle *obstacle = nearby->items; obstacle != list_end(nearby); obstacle++) {
    if (!response_blocks(mover_response(passenger, obstacle))) continue;
    passing.obstacle = obstacle;
    passing.swing.pivot = vec_sub(pivot, obstacle->position);
    passing.offset = vec_sub(vec_sub(step->from, passenger->position), passing.swing.pivot);
    Box near = box_grow(box_shift(swing_box(&passing.swing, obstacle->part->box), passing.offset), FLUSH_MARGIN);
    FOR_PARTS_IN(i, passenger->shape, near) {
      Separation gap = gap_after_meeting(&passing, &passenger->shape->parts[i]);
      if (-gap.distance <= greater(intrusion.depth, HALF_FLUSH)) continue;
      intrusion.depth = -gap.distance;
      intrusion.normal = vec_negate(gap.normal);
    }
  }
  return intrusion;
}
