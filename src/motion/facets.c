// Finds the facets that a mover is flush with, and hides those that lie in the joints between solids.
#include "base/sort.h"
#include "geometry/difference.h"
#include "motion/footing.h"

// Room that is too short to move along counts as none.
static double usable_room(double room) { return room > ROUNDING_ERROR ? room : 0; }

// One part of the mover beside one obstacle.
typedef struct PartPair {
  Mover *mover;
  Footing *footing;
  const Part *own;
  const Obstacle *obstacle;
  Vec offset; // of the mover from the obstacle
} PartPair;

// NULL when it is not flush, or does not block the mover, as the back of a one-way platform does not.
static inline Facet *add_facet(const PartPair *pair, Vec normal, double gap) {
  Mover *mover = pair->mover;
  bool one_way = obstacle_is_one_way(pair->obstacle);
  // Rounding may have left it a little too deep in a solid. That deep in a one-way platform, it is passing through.
  if (gap > FLUSH_MARGIN || gap < (one_way ? -FLUSH : -FLUSH_MARGIN)) return NULL;
  Response response = mover_response(mover, pair->obstacle);
  pair->footing->by_sensor |= response == RESPONSE_CROSS;
  if (!response_blocks(response)) return NULL;
  FacetList *facets = &mover->space->facets;
  Facet *facet = list_add(&mover->world->memory, facets);
  mover_need(mover, facet != NULL);
  if (!facet) return NULL;
  facet->contact.obstacle = *pair->obstacle;
  facet->contact.own = pair->own;
  facet->contact.impact = (Impact){0, normal, normal, IMPACT_FACE};
  facet->contact.response = response;
  facet->gap = gap;
  facet->is_arc = facet->ground = facet->supports = false;
  if (!one_way || mover_meets_reacting_face(mover, &facet->contact, vec(0, 0))) return facet;
  facets->count--;
  return NULL;
}

// `behind` and `ahead` are how far the face goes on, anticlockwise and clockwise.
static inline void add_face(const PartPair *pair, Vec normal, double gap, double behind, double ahead) {
  Facet *face = lesser(behind, ahead) >= -FLUSH_MARGIN ? add_facet(pair, normal, gap) : NULL;
  if (!face) return;
  face->room[SENSE_ANTICLOCKWISE] = usable_room(behind);
  face->room[SENSE_CLOCKWISE] = usable_room(ahead);
}

// The corner of a Minkowski difference that is nearest the mover.
typedef struct NearestCorner {
  Vec point;
  // Each of these is by the Sense in which an edge leaves the corner.
  double squared_distance[2];
  Vec normals[2];
  double passed[2]; // how far along that edge the mover is
} NearestCorner;

static inline bool note_corner(NearestCorner *corner, Sense sense, Vec away, Vec normal, double passed) {
  if (vec_dot(away, away) >= corner->squared_distance[sense]) return false;
  corner->squared_distance[sense] = vec_dot(away, away);
  corner->normals[sense] = normal;
  corner->passed[sense] = passed;
  return true;
}

// Returns the gap between the two parts.
static double add_arc(const PartPair *pair, const NearestCorner *corner, double radius) {
  Vec outward = vec_sub(pair->offset, corner->point);
  double distance = vec_length(outward);
  Facet *arc = distance > 0 ? add_facet(pair, vec_divide(outward, distance), distance - radius) : NULL;
  if (!arc) return distance - radius;
  arc->is_arc = true;
  arc->center = vec_add(pair->obstacle->position, corner->point);
  for (Sense sense = SENSE_ANTICLOCKWISE; sense <= SENSE_CLOCKWISE; sense++) {
    Vec end = arc->ends[sense] = corner->normals[sense];
    // The sine of the angle will do for the length of an arc, up to a quarter turn.
    double sine = vec_dot(facet_normal(arc), end) > 0 ? sense_sign(sense) * vec_cross(facet_normal(arc), end) : 1;
    arc->room[sense] = usable_room(sine * radius);
  }
  return arc->gap;
}

// The outline of a pair of parts is that of their Minkowski difference, grown by their radii. Where two of its pieces
// meet, the mover is on both. Returns whether the parts overlap.
static bool add_facets_of_hulls(const PartPair *pair) {
  double radius = pair->own->radius + pair->obstacle->part->radius;
  bool round = radius_is_round(radius);
  Difference edge = difference_of(pair->own, pair->obstacle->part);
  NearestCorner corner = {edge.to, {INFINITY, INFINITY}, {{0, 0}, {0, 0}}, {0, 0}};
  double widest_gap = -INFINITY;
  while (difference_next(&edge)) {
    Vec from = vec_sub(pair->offset, edge.from);
    double gap = vec_dot(edge.normal, from) - radius;
    if (gap > FLUSH_MARGIN) return false;
    widest_gap = greater(widest_gap, gap);
    if (!round && gap < -FLUSH_MARGIN) continue;
    Vec to = vec_sub(edge.to, pair->offset);
    double behind = vec_dot(vec_turn(edge.normal), from);
    double ahead = vec_dot(vec_turn(edge.normal), to);
    add_face(pair, edge.normal, gap, behind, ahead);
    if (round && note_corner(&corner, SENSE_CLOCKWISE, from, edge.normal, behind)) corner.point = edge.from;
    if (round) note_corner(&corner, SENSE_ANTICLOCKWISE, to, edge.normal, ahead);
  }
  if (round && greater(corner.passed[0], corner.passed[1]) <= FLUSH_MARGIN) widest_gap = add_arc(pair, &corner, radius);
  return widest_gap < -FLUSH;
}

// The same arithmetic for four faces.
static inline bool add_facets_of_rects(const PartPair *pair) {
  Box meeting = parts_minkowski_box(pair->own, pair->obstacle->part);
  Vec before = vec_sub(meeting.min, pair->offset);
  Vec after = vec_sub(pair->offset, meeting.max);
  if (before.x >= -FLUSH_MARGIN) add_face(pair, vec(-1, 0), before.x, -after.y, -before.y);
  if (after.x >= -FLUSH_MARGIN) add_face(pair, vec(1, 0), after.x, -before.y, -after.y);
  if (before.y >= -FLUSH_MARGIN) add_face(pair, vec(0, -1), before.y, -before.x, -after.x);
  if (after.y >= -FLUSH_MARGIN) add_face(pair, vec(0, 1), after.y, -after.x, -before.x);
  return vec_below(vec_greater(before, after), -FLUSH);
}

static void add_facets_of_obstacle(Mover *mover, const Obstacle *obstacle, Footing *footing) {
  PartPair pair = {mover, footing, NULL, obstacle, vec_sub(mover->position, obstacle->position)};
  Box near = box_grow(box_shift(obstacle->part->box, vec_negate(pair.offset)), FLUSH_MARGIN);
  FOR_PARTS_IN(i, mover->shape, near) {
    pair.own = &mover->shape->parts[i];
    bool overlaps =
        pair.own->is_rect && obstacle->part->is_rect ? add_facets_of_rects(&pair) : add_facets_of_hulls(&pair);
    footing->inside |= overlaps;
  }
}

static bool facet_before(const Facet *a, const Facet *b) {
  if (!contacts_are_of_one_pair(&a->contact, &b->contact)) return contact_before(&a->contact, &b->contact);
  return a->is_arc != b->is_arc ? b->is_arc : normal_preferred(facet_normal(a), facet_normal(b));
}

DEFINE_SORT(sort_facets, Facet, facet_before)

static bool is_at_corner(const Facet *facet) {
  return facet->is_arc || lesser(facet->room[0], facet->room[1]) <= FLUSH_MARGIN;
}

static bool any_is_at_corner(const FacetList *facets) {
  for (const Facet *facet = facets->items; facet != list_end(facets); facet++) {
    if (is_at_corner(facet)) return true;
  }
  return false;
}

static bool leads_higher(const Facet *a, const Facet *b, Sense sense) {
  return sense_sign(sense) * vec_cross(facet_normal(a), facet_normal(b)) > TINY;
}

// Whether a facet, followed in that sense, turns away behind a face that goes on.
static bool is_hidden_by(const Mover *mover, const Facet *facet, const Facet *face, Sense sense) {
  const Contact *contact = &facet->contact;
  if (!facet->is_arc && !leads_higher(face, facet, sense)) return false;
  return (!contact_may_give_way(&face->contact) || contact_may_give_way(contact)) &&
         contact_lies_behind(contact, mover->position, facet_normal(face));
}

static void hide_facet(const Mover *mover, Facet *facet, Facet *const *faces, int count, Sense sense) {
  for (int i = 0; i < count && facet->room[sense] > 0 && is_at_corner(facet); i++) {
    if (faces[i]->room[sense] > 0 && is_hidden_by(mover, facet, faces[i], sense)) facet->room[sense] = 0;
  }
}

// Where solids lie flush, the corners at the joint are no corners. Without this, a walker could stand on the seam
// between two pieces of a wall.
static void hide_joints(const Mover *mover, FacetList *facets, Sense sense) {
  // One face for each normal is enough, and keeps a heap of bodies from being compared each with each.
  Facet *faces[MAX_PLANES];
  int count = 0;
  for (Facet *facet = facets->items; facet != list_end(facets) && count < MAX_PLANES; facet++) {
    bool is_new = !facet->is_arc && facet->room[sense] > 0;
    for (int i = 0; i < count && is_new; i++) is_new = !vec_alike(facet_normal(faces[i]), facet_normal(facet));
    if (!is_new) continue;
    // They are kept with the one that leads highest first.
    int place = count++;
    for (; place > 0 && leads_higher(facet, faces[place - 1], sense); place--) faces[place] = faces[place - 1];
    faces[place] = facet;
  }
  // A face that is hidden hides nothing, so these go first.
  for (int i = 0; i < count; i++) hide_facet(mover, faces[i], faces, count, sense);
  for (Facet *facet = facets->items; facet != list_end(facets); facet++) hide_facet(mover, facet, faces, count, sense);
}

Footing mover_find_facets(Mover *mover, Box box) {
  Workspace *space = mover->space;
  FacetList *facets = &space->facets;
  Footing footing = {false, false, false};
  for (const Obstacle *obstacle = space->nearby.items; obstacle != list_end(&space->nearby); obstacle++) {
    if (obstacle_meets_box(box, obstacle)) add_facets_of_obstacle(mover, obstacle, &footing);
  }
  if (facets->count < 2) return footing;
  sort_facets(facets->items, facets->count);
  if (any_is_at_corner(facets)) {
    hide_joints(mover, facets, SENSE_ANTICLOCKWISE);
    hide_joints(mover, facets, SENSE_CLOCKWISE);
  }
  return footing;
}
