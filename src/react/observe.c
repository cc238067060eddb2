// Logs what a move meets, for the mover and for the bodies that it meets. It sees each plan just before the commit,
// while every body is still where it was.
#include "react/log.h"

// Rules can care about more than the move's own hits: about layers that the mover's mask leaves out, and about centres.
static bool observe_leg(ContactLog *log, const Plan *plan, const Leg *leg) {
  const Options *options = leg->body->options;
  uint64_t audience = log->audience[options->surface.layer];
  // The mover is some rule's target. With a tracker it wakes its neighbours once a review, and not at every move.
  if (audience != 0 && !log_track(log, leg->body)) return false;
  uint64_t unnoticed = leg->blind ? ALL_LAYERS : ~options->mask.layers;
  Interest interest = log_interest(log, leg->body);
  uint64_t layers =
      ((interest.touched | audience) & unnoticed) | interest.centered | log->center_audience[options->surface.layer];
  return layers == 0 || log_retrace_leg(log, plan, leg, layers, unnoticed);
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
  for (size_t i = 0; ok && i < plan->legs.count; i++) ok = observe_leg(log, plan, &plan->legs.items[i]);
  // Out of memory: the move will not be committed, so what it has logged must go.
  for (Tracker *tracker = log->awake; !ok && tracker; tracker = tracker->next_awake) {
    tracker_drop_hits(log->world, tracker, log->moves);
  }
  return ok;
}
