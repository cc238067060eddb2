// Points, vectors and boxes. x runs right and y down.
#ifndef THUD_BASE_VEC_H
#define THUD_BASE_VEC_H

#include "base/private.h"
#include "base/tolerances.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef struct Vec {
  double x, y;
} Vec;

typedef struct Box {
  Vec min, max;
} Box;

HOT double lesser(double a, double b) { return a < b ? a : b; }
HOT double greater(double a, double b) { return a > b ? a : b; }
// A column or row, which may be far out of range before it is clamped.
static inline int clamp_cell(double cell, int least, int most) { return (int)lesser(greater(cell, least), most); }

HOT Vec vec(double x, double y) { return (Vec){x, y}; }
HOT Vec vec_add(Vec a, Vec b) { return vec(a.x + b.x, a.y + b.y); }
HOT Vec vec_sub(Vec a, Vec b) { return vec(a.x - b.x, a.y - b.y); }
HOT Vec vec_negate(Vec a) { return vec(-a.x, -a.y); }
HOT Vec vec_swap(Vec a) { return vec(a.y, a.x); }
HOT Vec vec_signs(Vec a) { return vec(copysign(1, a.x), copysign(1, a.y)); }
HOT Vec vec_scale(Vec a, double factor) { return vec(a.x * factor, a.y * factor); }
HOT Vec vec_times(Vec a, Vec b) { return vec(a.x * b.x, a.y * b.y); }
HOT Vec vec_divide(Vec a, double divisor) { return vec(a.x / divisor, a.y / divisor); }
HOT Vec vec_along(Vec from, Vec step, double times) { return vec_add(from, vec_scale(step, times)); }
HOT double vec_dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
HOT double vec_cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
HOT double vec_length(Vec a) { return sqrt(vec_dot(a, a)); }
HOT Vec vec_unit(Vec a) { return vec_divide(a, vec_length(a)); }
// A quarter turn clockwise on screen: from an outward normal to the way its edge runs.
HOT Vec vec_turn(Vec a) { return vec(-a.y, a.x); }
// Turns by an angle, or back by it, given as its cosine and sine.
HOT Vec vec_rotate(Vec a, Vec by) { return vec(a.x * by.x - a.y * by.y, a.x * by.y + a.y * by.x); }
HOT Vec vec_rotate_back(Vec a, Vec by) { return vec(a.x * by.x + a.y * by.y, a.y * by.x - a.x * by.y); }
HOT bool vec_equal(Vec a, Vec b) { return a.x == b.x && a.y == b.y; }
HOT bool vec_is_zero(Vec a) { return a.x == 0 && a.y == 0; }
HOT bool vec_alike(Vec a, Vec b) { return fabs(a.x - b.x) <= TINY && fabs(a.y - b.y) <= TINY; }
static inline bool vec_within(Vec a, Vec b, double most) { return fabs(a.x - b.x) <= most && fabs(a.y - b.y) <= most; }
HOT bool vec_in_range(Vec a) { return fabs(a.x) <= MAX_COORDINATE && fabs(a.y) <= MAX_COORDINATE; }

HOT Box box_of_point(Vec point) { return (Box){point, point}; }
HOT Box box_shift(Box box, Vec by) { return (Box){vec_add(box.min, by), vec_add(box.max, by)}; }
HOT Box box_grow(Box box, double by) { return (Box){vec_sub(box.min, vec(by, by)), vec_add(box.max, vec(by, by))}; }
HOT Vec box_size(Box box) { return vec_sub(box.max, box.min); }
HOT Vec box_center(Box box) { return vec_scale(vec_add(box.min, box.max), 0.5); }

// Where the processor can, x and y are taken at once: with the same results, and no branch for each.
#ifdef __SSE2__
HOT __m128d vec_load(Vec a) { return _mm_set_pd(a.y, a.x); }
HOT Vec vec_store(__m128d a) { return vec(a[0], a[1]); }
HOT Vec vec_lesser(Vec a, Vec b) { return vec_store(_mm_min_pd(vec_load(a), vec_load(b))); }
HOT Vec vec_greater(Vec a, Vec b) { return vec_store(_mm_max_pd(vec_load(a), vec_load(b))); }
// Bit 0 for x, and bit 1 for y.
HOT unsigned axes_below(Vec a, Vec b) { return (unsigned)_mm_movemask_pd(_mm_cmplt_pd(vec_load(a), vec_load(b))); }
HOT bool vecs_at_most(Vec a, Vec b, Vec c, Vec d) {
  return _mm_movemask_pd(_mm_and_pd(_mm_cmple_pd(vec_load(a), vec_load(b)), _mm_cmple_pd(vec_load(c), vec_load(d)))) ==
         3;
}
#else
HOT Vec vec_lesser(Vec a, Vec b) { return vec(lesser(a.x, b.x), lesser(a.y, b.y)); }
HOT Vec vec_greater(Vec a, Vec b) { return vec(greater(a.x, b.x), greater(a.y, b.y)); }
HOT unsigned axes_below(Vec a, Vec b) { return (unsigned)(a.x < b.x) | (unsigned)(a.y < b.y) << 1; }
HOT bool vecs_at_most(Vec a, Vec b, Vec c, Vec d) { return a.x <= b.x && a.y <= b.y && c.x <= d.x && c.y <= d.y; }
#endif
HOT bool vec_below(Vec a, double limit) { return axes_below(a, vec(limit, limit)) == 3; }

// For an argument of a hot function that is not inlined. GCC would store its halves and load them as one, which stalls.
HOT Vec vec_received(Vec a) {
#if defined(__GNUC__) && defined(__SSE2__)
  __asm__("" : "+x"(a.x), "+x"(a.y));
#endif
  return vec(a.x, a.y);
}

HOT Box box_union(Box a, Box b) { return (Box){vec_lesser(a.min, b.min), vec_greater(a.max, b.max)}; }
// The point of the box that is nearest.
static inline Vec box_clamp(Box box, Vec point) { return vec_lesser(vec_greater(point, box.min), box.max); }
HOT Box box_sweep(Box box, Vec motion) { return box_union(box, box_shift(box, motion)); }
HOT bool box_meets(Box a, Box b) { return vecs_at_most(a.min, b.max, b.min, a.max); }
HOT bool box_holds(Box outer, Box inner) { return vecs_at_most(outer.min, inner.min, inner.max, outer.max); }

// How far each box would have to move along each axis to clear the other.
HOT Vec box_overlap(Box a, Box b) {
  return vec(lesser(a.max.x - b.min.x, b.max.x - a.min.x), lesser(a.max.y - b.min.y, b.max.y - a.min.y));
}

#endif
