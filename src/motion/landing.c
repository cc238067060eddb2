// Decides whether a walker in the air has landed on what it met.
#include "motion/footing.h"

// A corner may be only the seam between two pieces of a wall, which the footing knows.
static bool corner_is_ground(Mover *mover, const Contact *corner) {
  mover_find_footing(mover);
  const FacetList *facets = &mover->space->facets;
  for (const Facet *facet = facets->items; facet != list_end(facets); facet++) {
    if (facet->ground && contacts_are_of_one_pair(&facet->contact, corner)) return true;
  }
  return false;
}

// Whether a walker in the air lands on the contact. A sharp corner is left with the face that it lands on.
static bool lands_on(Mover *mover, Contact *contact, Vec motion) {
  Impact *impact = &contact->impact;
  Effect effect = effect_of(contact->response);
  bool second_is_flatter = vec_dot(impact->second_normal, mover->up) > vec_dot(impact->normal, mover->up);
  Vec normal = second_is_flatter ? impact->second_normal : impact->normal;
  if ((effect != EFFECT_SLIDE && effect != EFFECT_GLIDE) || !enters_face(motion, normal)) return false;
  bool gentle = mover_can_walk_on(mover, normal);
  // A jump goes past the steep corner of a step.
  if (!gentle && (vec_dot(motion, mover->up) > 0 || !mover_is_corner_support(mover, contact))) return false;
  if ((!gentle || impact->kind != IMPACT_FACE) && !corner_is_ground(mover, contact)) return false;
  impact->normal = impact->second_normal = normal;
  return true;
}

// Walls that are met at the same instant are left for the run to meet again.
bool mover_land(Mover *mover, Vec wish, Vec rest, double t) {
  ContactList *contacts = &mover->space->contacts;
  if (contacts_have(contacts, RESPONSE_STOP)) return false;
  bool lands = false;
  for (Contact *contact = contacts->items; contact != list_end(contacts); contact++) {
    if (!lands_on(mover, contact, wish)) continue;
    mover_add_ground_hit(mover, contact, t, depth_into(contact, rest));
    lands = true;
  }
  for (const Contact *contact = contacts->items; lands && contact != list_end(contacts); contact++) {
    if (contact->response == RESPONSE_CROSS)
      mover_add_hit(mover, contact, mover->position, t, depth_into(contact, rest));
  }
  return lands;
}
