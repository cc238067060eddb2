// Joints. Two tiles of a floor each have a corner where they meet, but a mover must find the floor smooth. This file
// recognises such corners, and drops them or gives them the normal of the face beside them.
#include "geometry/pair.h"
#include "motion/mover.h"

// A search among the neighbours of a contact.
typedef struct JointSearch {
  Scan scan;
  Mover *mover;
  Contact *contact;
  Vec position; // of the mover, at the contact
  Vec point;    // of the contact
  Vec motion;
  bool found;
  unsigned closed_faces; // a bit for each face of a sharp corner along which a neighbour bars the way
} JointSearch;

static bool search_joint(JointSearch *search, Box box, void (*visit)(Scan *, const Obstacle *)) {
  Mover *mover = search->mover;
  search->scan = scan_of(&mover->selection, box, vec(0, 0), visit);
  mover_need(mover, world_scan(mover->world, &search->scan));
  return search->found;
}

// Looks for another piece of one-way platform that has the same point, and that the mover is already passing through.
static void visit_for_passed_neighbour(Scan *scan, const Obstacle *obstacle) {
  JointSearch *search = CONTAINER(JointSearch, scan, scan);
  if (!obstacle_is_one_way(obstacle) || obstacle->surface->sensor != search->contact->obstacle.surface->sensor) return;
  if (parts_separation(point_part(), obstacle->part, vec_sub(search->point, obstacle->position)).distance >
      FLUSH_MARGIN)
    return;
  search->found |=
      shape_overlaps_part(search->mover->shape, obstacle->part, vec_sub(search->position, obstacle->position));
}

// A mover halfway through a one-way platform must not land on the corner of the next piece of it.
bool mover_passes_joint(Mover *mover, const Contact *contact, Vec motion) {
  const Obstacle *obstacle = &contact->obstacle;
  Contact met = *contact;
  Vec normal = met.impact.normal;
  if (part_has_face(obstacle->part, normal)) return false;
  Vec position = vec_along(mover->position, motion, met.impact.t);
  Vec point = parts_contact_point(met.own, obstacle->part, vec_sub(position, obstacle->position), normal);
  JointSearch search = {
      .mover = mover, .contact = &met, .position = position, .point = vec_add(obstacle->position, point)};
  return search_joint(&search, box_of_point(search.point), visit_for_passed_neighbour);
}

bool contact_lies_behind(const Contact *contact, Vec position, Vec normal) {
  const Obstacle *obstacle = &contact->obstacle;
  return parts_reach(contact->own, obstacle->part, vec_sub(position, obstacle->position), normal) <= FLUSH;
}

// Whether the neighbour would stop a slide along the face with that normal.
static bool closes_face(const JointSearch *search, const Obstacle *neighbour, Vec normal) {
  Vec along = vec_turn(normal);
  double slide = vec_dot(search->motion, along);
  Impact impact = {0};
  return slide != 0 && !obstacle_is_one_way(neighbour) &&
         parts_sweep(search->contact->own, neighbour->part, vec_sub(search->position, neighbour->position),
                     vec_scale(along, slide < 0 ? -PROBE : PROBE), &impact) &&
         impact.kind != IMPACT_INSIDE;
}

// Looks for a neighbour's face that is flush with the mover, and has the corner behind it.
static void visit_for_hiding_face(Scan *scan, const Obstacle *obstacle) {
  JointSearch *search = CONTAINER(JointSearch, scan, scan);
  Contact *corner = search->contact;
  bool is_itself = obstacle->part == corner->obstacle.part && target_equal(obstacle->target, corner->obstacle.target);
  if (search->found || is_itself) return;
  Separation face = parts_separation(corner->own, obstacle->part, vec_sub(search->position, obstacle->position));
  if (fabs(face.distance) > FLUSH) return;
  bool hides = face.on_face && vec_dot(face.normal, search->motion) < 0 &&
               mover_is_met_by_face(search->mover, obstacle, face.normal) &&
               contact_lies_behind(corner, search->position, face.normal);
  unsigned closed = 0;
  if (corner->impact.kind == IMPACT_CORNER && corner->response == RESPONSE_BOUNCE) {
    closed = closes_face(search, obstacle, corner->impact.normal) +
             2U * closes_face(search, obstacle, corner->impact.second_normal);
  }
  if (!hides && closed == 0) return;
  Response response = mover_response(search->mover, obstacle);
  if (!response_blocks(response) || (response == RESPONSE_PUSH && body_is_loose(obstacle->target.body))) return;
  if (hides) corner->impact = (Impact){corner->impact.t, face.normal, face.normal, IMPACT_FACE};
  search->found = hides;
  search->closed_faces |= closed;
}

// A corner can also be hidden by a neighbour that is not among the contacts. A motion that barely dips into a floor may
// not go deep enough to hit the tile beneath it, and yet hit the corner of the next. And a bounce, unlike a slide,
// would never find out that one face of the corner is closed off.
static void consult_neighbours(Mover *mover, Contact *corner, Vec motion) {
  JointSearch search = {.mover = mover, .contact = corner, .position = mover->position, .motion = motion};
  if (search_joint(&search, box_shift(corner->own->box, mover->position), visit_for_hiding_face)) return;

  if (search.closed_faces == 1) corner->impact.normal = corner->impact.second_normal;
  if (search.closed_faces == 2) corner->impact.second_normal = corner->impact.normal;
}

static bool is_corner(const Contact *contact) {
  return contact->impact.kind == IMPACT_CORNER || contact->impact.kind == IMPACT_CURVE;
}

// Faces come before corners: a corner that lies behind a face met at the same instant is never reached.
void mover_hide_corners(Mover *mover, Vec motion) {
  ContactList *contacts = &mover->space->contacts;
  // The face of a body that the mover is about to push has no effect here, and hides only the corners of other such
  // bodies. If it hid a corner of the scenery, the mover would follow the pushed body into that corner.
  Planes faces;
  planes_begin(&faces, mover->options, NULL);
  for (const Contact *face = contacts->items; face != list_end(contacts); face++) {
    if (face->impact.kind != IMPACT_FACE || !response_blocks(face->response)) continue;
    Effect effect = contact_may_give_way(face) ? EFFECT_NONE : EFFECT_SLIDE;
    planes_add(&faces, (Plane){face->impact.normal, face->impact.normal, effect});
  }
  size_t kept = 0;
  for (size_t i = 0; i < contacts->count; i++) {
    Contact *contact = &contacts->items[i];
    bool hidden = false;
    for (int j = 0; j < faces.count && is_corner(contact) && !hidden; j++) {
      hidden = (faces.items[j].effect != EFFECT_NONE || contact_may_give_way(contact)) &&
               contact_lies_behind(contact, mover->position, faces.items[j].normal);
    }
    if (hidden) continue;
    // Two circles have no face to offer. In a heap, only the first few corners are worth a search.
    bool has_faces = contact->obstacle.part->count > 1 || contact->own->count > 1;
    if (is_corner(contact) && has_faces && response_blocks(contact->response) && kept < MAX_PLANES) {
      consult_neighbours(mover, contact, motion);
    }
    contacts->items[kept++] = *contact;
  }
  contacts->count = kept;
}
