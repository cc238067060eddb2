// When a part that turns meets another. As in a straight sweep, it is an impact only if the parts would go deeper than
// FLUSH, and its time is when they become flush.
//
// Two convex parts are apart for as long as some axis separates them. So a swing goes on for as long as its best axis
// is sure to last, looks for axes again there, and has met the other part when none lasts any longer.
#ifndef THUD_GEOMETRY_SWING_H
#define THUD_GEOMETRY_SWING_H

#include "geometry/separation.h"
#include "geometry/shape.h"
#include "geometry/sweep.h"

// A steady turn about a pivot, while that pivot travels in a straight line.
typedef struct Swing {
  Vec pivot; // in the subject's own coordinates
  Vec start; // the cosine and sine of how far the subject has turned about the pivot before the swing
  double angle;
  Vec shift;
} Swing;

// A direction along which two parts are apart.
typedef struct Axis {
  Vec normal;
  double gap;
  bool turns;     // with the subject, as the normal of one of its faces does. Otherwise it stays as it is in the world
  bool must_open; // it counts only if its gap grows
  Vec outward;    // out of the part that it belongs to, in that part's own coordinates
  // The gap of each point that faces it is `base`, and the point's distance from the pivot along `facing`. Those
  // points are the other part's if the axis turns, and else the subject's.
  Vec facing;
  double base;
} Axis;

// More than this separate only parts of many sides, whose widest are enough.
enum { MAX_AXES = 4 };

// Two parts at one instant of a swing, and the axes that separate them there.
typedef struct Parting {
  const Part *a, *b;
  Vec pivot;     // as in the swing
  Vec center;    // where that pivot is, from the position of `b`
  Vec rotation;  // of `a`
  bool overlaps; // then the one axis is the way out
  int count;
  Axis axes[MAX_AXES]; // the widest first
} Parting;

// At the start of the swing.
PRIVATE void parting_init(Parting *parting, const Part *a, const Part *b, Vec offset, const Swing *swing);

// For a swing that starts at a parting with no overlap. False when there is no impact. Otherwise `met` is the axis
// that gave way, as it was then.
PRIVATE bool parting_swing(const Parting *start, const Swing *swing, double *t, Axis *met);

// Both of the above. Parts that overlap from the start give IMPACT_INSIDE, with a `t` of 0 and the normal of the way
// out.
PRIVATE bool parts_swing(const Part *a, const Part *b, Vec offset, const Swing *swing, Impact *impact);

// The gap along an axis at a share of the swing, and the axis's normal then.
PRIVATE Separation swing_separation(const Part *a, const Part *b, Vec offset, const Swing *swing, double t,
                                    const Axis *axis);

// How far the subject must be shifted along an axis for that to separate the parts after a turn as well.
typedef struct Clearance {
  Vec normal;    // the axis, after the turn
  double wanted; // leaves them flush
  double needed; // a little less, which leaves them no deeper than is harmless
} Clearance;

// `turn` is the cosine and sine of an angle of less than a quarter turn. A point that comes nearest part way through
// the turn counts as it was there.
PRIVATE Clearance axis_clearance(const Parting *parting, const Axis *axis, Vec turn);

// The cosine and sine of how far the subject has turned at a share of the swing.
PRIVATE Vec swing_rotation(const Swing *swing, double t);
// Where a point of the subject then is, in the subject's own coordinates at the start.
PRIVATE Vec swing_point(const Swing *swing, Vec point, double t);
// Holds the whole way of what lies in that box, in those same coordinates.
PRIVATE Box swing_box(const Swing *swing, Box box);
// Where the subject's parts must lie, in those coordinates, to meet what lies in that box on the way.
PRIVATE Box swing_box_back(const Swing *swing, Box box);
// As parts_contact_point, at a share of the swing.
PRIVATE Vec swing_contact_point(const Part *a, const Part *b, Vec offset, const Swing *swing, double t, Vec normal);

#endif
