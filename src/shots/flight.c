// The general way of a shot: it travels as a mover does, so it meets just what a circle body with its options would.
#include "shots/flight.h"

#include "geometry/cover.h"
#include "geometry/pair.h"
#include "motion/mover.h"
#include "world/tilemap.h"

static bool pierced_is(const Pierced *pierced, Target target) {
  return pierced->order == target.body->order && pierced->col == target.col && pierced->row == target.row;
}

bool shot_was_piercing(const Shots *shots, const Shot *shot, Target target) {
  if (shot->first_pierced == 0) return false;
  const Pierced *pierced = &shots->pierced.items[shot->first_pierced - 1];
  while (!pierced_is(pierced, target) && !pierced->is_last) pierced++;
  return pierced_is(pierced, target);
}

void shot_note_piercing(Shots *shots, Target target, const Shape *shape, Vec offset) {
  // Touching counts, so that a point on a joint between two parts has not left the whole.
  if (!shapes_touch(&shots->shape.shape, shape, offset)) return;
  shots->next_pierced.items[shots->next_pierced.count++] = (Pierced){target.body->order, target.col, target.row, false};
}

static void note_crossed(Shots *shots, Vec position, const Hit *hit) {
  const Body *body = hit->target.body;
  const Shape *shape = body->shape;
  Vec place = body->position;
  if (body->flags & BODY_TILES) {
    const TileMap *map = tilemap_of(body);
    shape = hit->tile == 0 ? map->outside : tilemap_kind(map, hit->tile)->shape;
    if (hit->tile != 0) place = tilemap_cell_corner(map, hit->target.col - 1, hit->target.row - 1);
  }
  shot_note_piercing(shots, hit->target, shape, vec_sub(position, place));
}

// Ends the mover, and takes its position and its hits into the flight.
static Status end_flight_part(Shots *shots, Flight *flight, Mover *mover, Vec motion) {
  Status status = mover_report(mover, motion);
  if (status != STATUS_OK) return status;
  Allocator *memory = &shots->world->memory;
  const HitList *hits = &shots->world->hits;
  if (!list_reserve_tightly(memory, &shots->next_hits, hits->count) ||
      !list_reserve(memory, &shots->next_pierced, hits->count))
    return STATUS_NO_MEMORY;

  flight->position = mover->position;
  flight->velocity = velocity_after_hits(shots->options, hits->items, hits->count, flight->velocity);
  for (const Hit *hit = hits->items; hit != list_end(hits); hit++) flight->has_ended |= hit->response == RESPONSE_STOP;
  for (const Hit *hit = hits->items; hit != list_end(hits); hit++) {
    Target target = hit->target;
    if (hit->response == RESPONSE_CROSS) {
      if (!flight->has_ended) note_crossed(shots, flight->position, hit);
      if (shot_was_piercing(shots, flight->shot, target)) continue;
    }
    // On the surface, the point of contact is one radius behind the centre.
    bool is_inside =
        hit->t == 0 && vec_dot(vec_sub(hit->position, hit->point), hit->normal) < shots_radius(shots) - FLUSH;
    shots->next_hits.items[shots->next_hits.count++] =
        (ShotHit){target,    hit->position, hit->normal, hit->t * flight->share, hit->overlap, flight->shot->data,
                  hit->tile, hit->response, is_inside};
  }
  return STATUS_OK;
}

// In a seam a point is inside no one solid, and it is inside them all the same.
static bool point_is_buried(Mover *mover) {
  ObstacleList *probed = &mover->space->probed;
  mover_need(mover, world_gather(mover->world, &mover->selection, mover_box(mover), probed));
  Cover cover;
  cover.count = 0;
  for (const Obstacle *obstacle = probed->items; obstacle != list_end(probed); obstacle++) {
    if (obstacle_is_one_way(obstacle) || !response_blocks(mover_response(mover, obstacle))) continue;
    if (cover_add(&cover, obstacle->part, vec_sub(mover->position, obstacle->position))) return true;
  }
  return false;
}

// A shot that starts inside solids hits them at once. If it bounces off them all, it is first put outside, as a body
// would be. That is what lets a moving shield reflect the shots that it moves into.
static Status hit_from_inside(Shots *shots, Flight *flight) {
  Mover mover;
  Status status =
      mover_begin_shot(&mover, shots->options, &shots->buried_shape.shape, flight->position, PHASE_SWEEPING);
  if (status != STATUS_OK) return status;
  mover_find_contacts(&mover, vec(0, 0));
  const ContactList *contacts = &mover.space->contacts;
  for (const Contact *contact = contacts->items; contact != list_end(contacts); contact++)
    flight->has_ended |= contact->response == RESPONSE_STOP;
  flight->has_ended = flight->has_ended || !mover_escape_any_depth(&mover);
  for (const Contact *contact = contacts->items; flight->has_ended && contact != list_end(contacts); contact++)
    mover_add_hit(&mover, contact, mover.position, 0, shot_depth(shots, contact->depth));
  return end_flight_part(shots, flight, &mover, vec(0, 0));
}

Status shot_fly(Shots *shots, Flight *flight) {
  Mover mover;
  Status status = mover_begin_shot(&mover, shots->options, &shots->shape.shape, flight->position, PHASE_FREED);
  if (status != STATUS_OK) return status;
  if (shots_radius(shots) == 0 ? point_is_buried(&mover) : !mover_is_clear_at(&mover, flight->position)) {
    status = mover_end(&mover);
    if (status == STATUS_OK) status = hit_from_inside(shots, flight);
    if (status != STATUS_OK || flight->has_ended) return status;
    status = mover_begin_shot(&mover, shots->options, &shots->shape.shape, flight->position, PHASE_FREED);
    if (status != STATUS_OK) return status;
  }
  Vec motion = vec_scale(flight->velocity, flight->time);
  mover_travel(&mover, motion, 0);
  return end_flight_part(shots, flight, &mover, motion);
}
