// Judges which facets are ground. Every call that asks what a body stands on comes here, so ground has one meaning.
#include "motion/footing.h"

// From the obstacle's position. At the very side of a corner, rounding could tilt the normal toward the far end of the
// upright face, so it is tilted up instead.
static Vec contact_point(const Mover *mover, const Contact *contact) {
  Vec normal = contact->impact.normal;
  if (vec_dot(normal, mover->up) < SIDE_TILT) normal = vec_along(normal, mover->up, 2 * SIDE_TILT);
  return parts_contact_point(contact->own, contact->obstacle.part, vec_sub(mover->position, contact->obstacle.position),
                             normal);
}

static double contact_level(const Mover *mover, const Contact *contact) {
  return vec_dot(mover->up, vec_add(contact->obstacle.position, contact_point(mover, contact)));
}

// The top of a rounded corner is above the point where the mover touches it.
static double corner_level(const Mover *mover, const Contact *contact) {
  return contact_level(mover, contact) +
         contact->obstacle.part->radius * (1 - vec_dot(contact->impact.normal, mover->up));
}

double mover_foot_level(const Mover *mover) {
  double below = -INFINITY;
  for (int i = 0; i < mover->shape->count; i++) {
    below = greater(below, parts_reach(&mover->shape->parts[i], point_part(), vec(0, 0), mover->up));
  }
  return vec_dot(mover->position, mover->up) - below;
}

double facet_contact_level(const Mover *mover, const Facet *facet) { return contact_level(mover, &facet->contact); }

double facet_step_level(const Mover *mover, const Facet *facet) {
  return mover_can_walk_on(mover, facet_normal(facet)) ? contact_level(mover, &facet->contact)
                                                       : corner_level(mover, &facet->contact);
}

// How much lower the mover may hang on a corner that holds it as a step. A round walker's foot can be below the step
// that it has just climbed, by as much as `maxSlope` allows, and the next corner is then higher above it by that much.
static double corner_depth_left(const Mover *mover, const Contact *contact) {
  const Options *options = mover->options;
  if (options->step_height == 0) return -INFINITY;
  double reach = contact_radius(contact) * (1 - options->max_slope.x) + options->step_height;
  return reach - (corner_level(mover, contact) - mover_foot_level(mover));
}

bool mover_is_corner_support(const Mover *mover, const Contact *contact) {
  Vec normal = contact->impact.normal;
  return mover->options->step_height > 0 && vec_dot(normal, mover->up) > TINY &&
         !part_has_face(contact->obstacle.part, normal) && corner_depth_left(mover, contact) >= -FLUSH;
}

// Whether a too steep face of the obstacle goes on up from the point of contact, with no ground in between.
static bool is_below_steep_face(const Mover *mover, const Contact *contact) {
  const Part *part = contact->obstacle.part;
  Vec normal = contact->impact.normal;
  Vec slope = mover->options->max_slope;
  Vec steepest = out_of_frame(mover->up, vec(copysign(slope.y, in_frame(mover->up, normal).x), -slope.x));
  Vec point = contact_point(mover, contact);
  return parts_reach(point_part(), part, vec_along(point, normal, -part->radius), steepest) > part->radius + FLUSH;
}

// A bend in a wall is no step. The wall above it may be another part, which touches the mover at the same point.
static bool is_bend_in_wall(const Mover *mover, const Facet *corner) {
  const FacetList *facets = &mover->space->facets;
  size_t count = facets->count < MAX_PLANES ? facets->count : MAX_PLANES;
  for (const Facet *facet = facets->items; facet < facets->items + count; facet++) {
    if (facet != corner && vec_dot(facet_normal(facet), facet_normal(corner)) > 1 - TINY &&
        is_below_steep_face(mover, &facet->contact))
      return true;
  }
  return is_below_steep_face(mover, &corner->contact);
}

// An arc counts from its very side, where it has the normal of the step's upright face.
static bool is_step_corner(const Mover *mover, const Facet *facet) {
  if (!facet->is_arc) return mover_is_corner_support(mover, &facet->contact);
  return vec_dot(facet_normal(facet), mover->up) >= -SIDE_TILT && corner_depth_left(mover, &facet->contact) >= -FLUSH;
}

double facet_depth_left(const Mover *mover, const Facet *facet) {
  Vec normal = facet_normal(facet);
  if (!facet->is_arc) return mover_can_walk_on(mover, normal) ? INFINITY : corner_depth_left(mover, &facet->contact);
  double walkable = contact_radius(&facet->contact) * (vec_dot(normal, mover->up) - mover->options->max_slope.x);
  // Only the top of a one-way platform reacts.
  if (obstacle_is_one_way(&facet->contact.obstacle)) return walkable;
  return greater(walkable, corner_depth_left(mover, &facet->contact));
}

// The highest ground that it has climbed already. On steep corners alone it has climbed none, and the lowest counts.
double mover_ground_level(const Mover *mover) {
  const FacetList *facets = &mover->space->facets;
  double gentle = -INFINITY;
  double steep = INFINITY;
  for (const Facet *facet = facets->items; facet != list_end(facets); facet++) {
    if (!facet->supports) continue;
    if (mover_can_walk_on(mover, facet_normal(facet))) {
      gentle = greater(gentle, contact_level(mover, &facet->contact));
    } else {
      steep = lesser(steep, facet->ground ? facet_step_level(mover, facet) : facet_contact_level(mover, facet));
    }
  }
  if (gentle > -INFINITY) return gentle;
  return steep < INFINITY ? steep : mover_foot_level(mover);
}

// Whether the obstacle is beneath the mover, and not just beside it with their corners touching.
static bool is_beneath(const Mover *mover, const Facet *facet) {
  const Contact *contact = &facet->contact;
  Vec offset = vec_sub(mover->position, contact->obstacle.position);
  Vec right = vec_turn(mover->up);
  if (!facet->is_arc && lesser(facet->room[0], facet->room[1]) > PROBE) return true;
  // An upright segment has no width, and may stand on the very seam between two tiles.
  return part_is_bare_segment(contact->own) ||
         (parts_reach(contact->own, contact->obstacle.part, offset, right) > FLUSH &&
          parts_reach(contact->own, contact->obstacle.part, offset, vec_negate(right)) > FLUSH);
}

// Returns whether any supports the mover.
static bool mark_ground(const Mover *mover, FacetList *facets) {
  bool stands = false;
  bool any_corner = false;
  for (Facet *facet = facets->items; facet != list_end(facets); facet++) {
    if (facet->room[0] == 0 && facet->room[1] == 0) continue;
    bool gentle = mover_can_walk_on(mover, facet_normal(facet));
    facet->ground = gentle || (is_step_corner(mover, facet) && !is_bend_in_wall(mover, facet));
    facet->supports = facet->ground && is_beneath(mover, facet);
    stands |= facet->supports;
    any_corner |= facet->ground && !gentle;
  }
  if (!any_corner || !stands) return stands;

  // A corner that is too high above what the walker stands on is a wall.
  double highest = mover_ground_level(mover) + mover->options->step_height + FLUSH;
  for (Facet *facet = facets->items; facet != list_end(facets); facet++) {
    if (facet->ground && !mover_can_walk_on(mover, facet_normal(facet)) && facet_step_level(mover, facet) > highest)
      facet->ground = facet->supports = false;
  }
  return true;
}

// Between two walls that close in below it, a walker can fall no farther. They support it, but are not ground to
// follow.
static bool mark_wedge(const Mover *mover, FacetList *facets) {
  Facet *walls[2] = {NULL, NULL}; // by the sense in which each leads down
  double lifts[2] = {-1, -1};
  for (Facet *facet = facets->items; facet != list_end(facets); facet++) {
    Vec normal = in_frame(mover->up, facet_normal(facet));
    Sense down = normal.x > 0 ? SENSE_CLOCKWISE : SENSE_ANTICLOCKWISE;
    if (facet->ground || facet->room[down] == 0 || -normal.y <= lifts[down]) continue;
    walls[down] = facet;
    lifts[down] = -normal.y;
  }
  if (!walls[0] || !walls[1] || lifts[0] + lifts[1] <= TINY) return false;
  for (int i = 0; i < 2; i++) walls[i]->supports = lifts[i] > 0;
  return true;
}

static COLD Footing find_footing_in(Mover *mover, Box box) {
  Footing footing = mover_find_facets(mover, box);
  FacetList *facets = &mover->space->facets;
  footing.stands = facets->count > 0 && (mark_ground(mover, facets) || mark_wedge(mover, facets));
  return footing;
}

// A walker in the air is usually near nothing, and this is all that it pays.
HOT_DEFINITION Footing mover_find_footing(Mover *mover) {
  Workspace *space = mover->space;
  Box box = box_grow(mover_box(mover), FLUSH_MARGIN);
  space->facets.count = 0;
  if (!box_holds(mover->covered, box)) mover_gather(mover, box);
  for (size_t i = 0; i < space->nearby.count; i++) {
    if (obstacle_meets_box(box, &space->nearby.items[i])) return find_footing_in(mover, box);
  }
  return (Footing){false, false, false};
}

// How far to the side of the mover's middle an obstacle begins, and how far the point of contact is.
static Vec distances_from_middle(const Mover *mover, const Contact *contact) {
  const Part *part = contact->obstacle.part;
  Vec right = vec_turn(mover->up);
  Vec middle = vec_sub(box_center(mover_box(mover)), contact->obstacle.position);
  double beside = -lesser(parts_reach(point_part(), part, middle, right),
                          parts_reach(point_part(), part, middle, vec_negate(right)));
  Vec point = contact_point(mover, contact);
  return vec(greater(beside, 0), fabs(vec_dot(vec_sub(point, middle), right)));
}

const Facet *mover_main_support(const Mover *mover) {
  const FacetList *facets = &mover->space->facets;
  const Facet *best = NULL;
  Vec least = {INFINITY, INFINITY};
  for (const Facet *facet = facets->items; facet != list_end(facets); facet++) {
    if (!facet->supports) continue;
    Vec distances = distances_from_middle(mover, &facet->contact);
    // A round walker touches a slope to the side of its middle, so first come those that lie under the middle.
    bool nearer = fabs(distances.x - least.x) > FLUSH ? distances.x < least.x : distances.y < least.y - FLUSH;
    if (!nearer) continue;
    best = facet;
    least = distances;
  }
  return best;
}
