// Logs what a move meets, for the mover and for the bodies that it meets. It sees each plan just before the commit,
// while every body is still where it was.
#include "react/log.h"

// Rules can care about more than the move's own hits: about layers that the mover's mask leaves out, and about centres.
// So this retraces the stretch for one member of the mover's family. A `blind` one, such as a child or a platform, was
// moved with no sweep and has no hits, so all layers are retraced for it.
static inline bool observe_member(ContactLog *log, const Plan *plan, const Stretch *stretch, Body *body, bool blind) {
  const Options *options = body->options;
  uint64_t audience = log->audience[options->surface.layer];
  // The mover is some rule's target. With a tracker it wakes its neighbours once a review, and not at every move.
  if (audience != 0 && !log_track(log, body)) return false;
  uint64_t unnoticed = blind ? ALL_LAYERS : ~options->mask.layers;
  Interest interest = log_interest(log, body);
  uint64_t layers =
      ((interest.touched | audience) & unnoticed) | interest.centered | log->center_audience[options->surface.layer];
  return layers == 0 || log_retrace(log, plan, stretch, body, layers, unnoticed);
}

static inline bool observe_stretch(ContactLog *log, const Plan *plan, Stretch stretch, Body *mover, bool blind) {
  FOR_FAMILY(member, mover) {
    bool ok = member->flags & BODY_TILES ? log_retrace_map(log, plan, stretch.leg)
                                         : observe_member(log, plan, &stretch, member, blind || member != mover);
    if (!ok) return false;
  }
  return true;
}

bool log_observe(MoveObserver *observer, const Plan *plan) {
  ContactLog *log = CONTAINER(ContactLog, observer, observer);
  log->moves++;
  bool ok = true;
  for (size_t i = 0; ok && i < plan->encounters.count; i++) {
    const Encounter *met = &plan->encounters.items[i];
    Interest interest = log_interest(log, met->subject);
    ok = log_add_touch(log, met->subject, &interest, &met->hit);
  }
  for (const Leg *leg = plan->legs.items; ok && leg != list_end(&plan->legs); leg++) {
    ok = observe_stretch(log, plan, (Stretch){leg, NULL}, leg->body, leg->blind);
  }
  for (const Arc *arc = plan->arcs.items; ok && arc != list_end(&plan->arcs); arc++) {
    ok = observe_stretch(log, plan, (Stretch){NULL, arc}, arc->body, arc->blind);
  }
  // Out of memory: the move will not be committed, so what it has logged must go.
  for (Tracker *tracker = log->awake; !ok && tracker; tracker = tracker->next_awake) {
    tracker_drop_hits(log->world, tracker, log->moves);
  }
  return ok;
}
