// What a platform that turns does to its passengers: where it takes its riders, and how far it runs into anyone.
#include "geometry/difference.h"
#include "motion/carry.h"
#include "motion/footing.h"

// How far a point of the body's own lies from the plane with that normal on which the body could rest.
static double height_above_rest(const Body *body, Vec point, Vec normal) {
  double height = -INFINITY;
  for (int i = 0; i < body->shape->count; i++) {
    height = greater(height, parts_reach(&body->shape->parts[i], point_part(), vec_negate(point), normal));
  }
  return height;
}

static Vec middle_of_feet(const Body *body) {
  Vec middle = box_center(body->shape->box);
  return vec_along(middle, body_up(body), -height_above_rest(body, middle, body_up(body)));
}

// Which corner of a box touches a plank changes as the plank tilts, so riding on that corner would make it drift. The
// middle of its feet is the same point at any tilt. On a curve or a corner, it rides on the point that touches, or on
// the centre of its own curve there.
void rider_take_foothold(Rider *rider, const Mover *platform, const Contact *contact) {
  const Body *body = rider->body;
  const Obstacle *ground = &contact->obstacle;
  Vec normal = contact->impact.normal;
  rider->contact = *contact;
  rider->has_dropped = false;
  bool on_face = part_has_face(ground->part, normal);
  Vec point;
  if (on_face) {
    point = vec_add(body->position, middle_of_feet(body));
  } else {
    Vec offset = vec_sub(body->position, ground->position);
    point = vec_add(ground->position, parts_contact_point(contact->own, ground->part, offset, normal));
    point = vec_along(point, normal, contact->own->radius);
  }
  rider->foothold = (Foothold){vec_sub(point, platform->position), normal, on_face};
}

// How far a foothold takes the rider while the platform turns from one rotation to another.
static Vec travel_by_foothold(const Rider *rider, Foothold foothold, Vec from, Vec to) {
  Vec travel = vec_sub(vec_rotate(foothold.point, to), vec_rotate(foothold.point, from));
  if (!foothold.on_face) return travel;
  // Its feet rise above the face as that tilts beneath a corner of its own.
  Vec feet = middle_of_feet(rider->body);
  Vec normal = vec_rotate(foothold.face, to);
  double before = height_above_rest(rider->body, feet, vec_rotate(foothold.face, from));
  return vec_along(travel, normal, height_above_rest(rider->body, feet, normal) - before);
}

// The gap that so much travel leaves between a rider and a turned part of the platform. Its normal points at that.
static Axis gap_to(const Obstacle *ground, const Rider *rider, const Body *platform, Vec rotation, Vec travel) {
  Swing turned = {vec_sub(platform->position, ground->position), rotation, 0, {0, 0}};
  Vec offset = vec_sub(ground->position, vec_add(rider->body->position, travel));
  Parting parting;
  parting_init(&parting, ground->part, rider->contact.own, offset, &turned);
  return parting.axes[0];
}

// Whether a rider that has left the part that it stood on is flush with another, which carries on the same face. If so,
// `gap` becomes the gap to that.
static bool rests_on_next_part(const Rider *rider, const Mover *platform, Vec rotation, Vec travel, Axis *gap) {
  Mover mover;
  if (!rider->foothold.on_face || !mover_begin_against(&mover, platform, rider->body, platform->body)) return false;
  // The world has the platform as it stood before the carry, and the rider has kept its place on that.
  Vec size = box_size(mover.shape->box);
  mover_gather(&mover, box_grow(mover_box(&mover), size.x + size.y));
  ObstacleList *nearby = &mover.space->nearby;
  obstacles_sort(nearby);
  bool rests = false;
  for (const Obstacle *next = nearby->items; next != list_end(nearby); next++) {
    if (!part_has_face(next->part, rider->foothold.face) || !response_blocks(mover_response(&mover, next))) continue;
    Axis axis = gap_to(next, rider, platform->body, rotation, travel);
    if (fabs(axis.gap) > FLUSH_MARGIN || axis.gap >= gap->gap) continue;
    *gap = axis;
    rests = true;
  }
  mover_end(&mover);
  return rests;
}

// Whether a rotation lies on the way to another, from none, and short of its end.
static bool comes_before(Vec rotation, Vec end) {
  double sense = copysign(1, end.y);
  return rotation.x > 0 && sense * rotation.y >= -TINY && sense * vec_cross(rotation, end) > TINY;
}

// A box that overhangs a plank rests on its face when it tilts one way, and on its corner the other way. The foothold
// must change just as the two lie flat against each other, or the box would creep a little each time. `normal` is that
// of the ground at the end of the rotation. Returns false if the first foothold lasts, and else gives the whole travel.
static bool change_foothold(const Rider *rider, const Body *platform, Vec rotation, Vec normal, Vec *travel) {
  const Contact *contact = &rider->contact;
  const Obstacle *ground = &contact->obstacle;
  // The ground's face, as it was before the carry, and its normal when it lies against the rider's sole.
  Vec face = rider->foothold.on_face ? contact->impact.normal : vec_rotate_back(normal, rotation);
  Vec sole = rider->foothold.on_face ? normal : contact->impact.normal;
  Vec flat = vec_rotate_back(sole, face);
  if (radius_is_round(contact_radius(contact)) || !comes_before(flat, rotation) || !part_has_face(ground->part, face) ||
      !part_has_face(contact->own, vec_negate(sole)))
    return false;

  Vec first = travel_by_foothold(rider, rider->foothold, vec(1, 0), flat);
  Foothold foothold = {.on_face = !rider->foothold.on_face, .face = face};
  if (foothold.on_face) {
    Vec feet = vec_add(vec_add(rider->body->position, first), middle_of_feet(rider->body));
    foothold.point = vec_rotate_back(vec_sub(feet, platform->position), flat);
  } else {
    Vec corner = part_outermost_point(ground->part, vec_rotate_back(sole, rotation));
    foothold.point = vec_sub(vec_add(ground->position, corner), platform->position);
  }
  *travel = vec_add(first, travel_by_foothold(rider, foothold, flat, rotation));
  return true;
}

// How far the rider has gone once the platform has turned so far. It follows its foothold, and stays flush with its
// ground.
static Vec travel_after(const Rider *rider, const Mover *platform, Vec rotation) {
  const Obstacle *ground = &rider->contact.obstacle;
  Vec travel = travel_by_foothold(rider, rider->foothold, vec(1, 0), rotation);
  Axis axis = gap_to(ground, rider, platform->body, rotation, travel);
  bool rests = axis.gap > ROUNDING_ERROR && rests_on_next_part(rider, platform, rotation, travel, &axis);
  if (!rests && change_foothold(rider, platform->body, rotation, vec_negate(axis.normal), &travel))
    axis = gap_to(ground, rider, platform->body, rotation, travel);
  // That is exact on an endless plane. Ground that curves away or ends leaves a gap, which would drop the rider.
  return vec_along(travel, axis.normal, axis.gap);
}

Vec rider_motion_in_turn(Rider *rider, const CarryStep *step) {
  const Swing *swing = &step->swing;
  const Body *body = rider->body;
  // In a long turn, its ground may become too steep to hold it.
  bool has_turned = !vec_equal(swing->start, vec(1, 0));
  Vec normal = vec_rotate(rider->contact.impact.normal, swing->start);
  rider->has_dropped |= has_turned && !is_walkable(body->options, body_up(body), normal);
  if (rider->has_dropped) return vec(0, 0);
  const Mover *platform = step->platform;
  return vec_add(swing->shift, vec_sub(travel_after(rider, platform, swing_rotation(swing, 1)),
                                       travel_after(rider, platform, swing->start)));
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

// A rider goes in a straight line while its ground goes round, and may dip into that on the way. It is clear if they
// end as they began: apart along the same axis, or flush on the same side after rolling round a curve or a corner.
static bool ends_as_it_began(const Passing *passing, const Parting *start) {
  for (int i = 0; i < start->count; i++) {
    if (gap_at(passing, start->b, &start->axes[i], 1).distance >= -HALF_FLUSH) return true;
  }
  if (start->axes[0].gap > FLUSH_MARGIN) return false;
  Swing turned = {passing->swing.pivot, swing_rotation(&passing->swing, 1), 0, {0, 0}};
  Parting end;
  parting_init(&end, start->a, start->b, vec_add(passing->offset, passing->swing.shift), &turned);
  return fabs(end.axes[0].gap) <= FLUSH && vec_dot(end.axes[0].normal, start->axes[0].normal) > 0;
}

// The gap at the end of the step, along the axis on which the parts met. Infinite if they do not meet.
static Separation gap_after_meeting(const Passing *passing, const Part *own) {
  const Separation clear = {.distance = INFINITY};
  bool is_one_way = obstacle_is_one_way(passing->obstacle);
  Parting parting;
  parting_init(&parting, passing->obstacle->part, own, passing->offset, &passing->swing);
  if (parting.overlaps) return is_one_way ? clear : gap_at(passing, own, parting.axes, 1);
  if (ends_as_it_began(passing, &parting)) return clear;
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
