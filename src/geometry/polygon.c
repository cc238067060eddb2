// Cuts an outline into triangles by clipping ears, and then takes back every cut that convexity does not need (the
// method of Hertel and Mehlhorn).
#include "geometry/polygon.h"

enum { NO_EDGE = -1 };

// Edges that meet at a smaller angle than this are in line: some thousands of times the rounding of their product.
#define STRAIGHT_ANGLE 1e-12

size_t polygon_bytes(int count) { return (size_t)count * (sizeof(Vec) + 3 * sizeof(PolygonEdge)); }

Polygon polygon_begin(void *memory, int count) {
  Vec *points = memory;
  return (Polygon){points, (PolygonEdge *)(void *)(points + count), count, 0};
}

// 1 when the way through three points bends clockwise, -1 the other way, 0 when they are in line but for rounding.
static int bend(Vec a, Vec b, Vec c) {
  Vec first = vec_sub(b, a);
  Vec second = vec_sub(c, b);
  double cross = vec_cross(first, second);
  double rounding = STRAIGHT_ANGLE * (fabs(first.x) + fabs(first.y)) * (fabs(second.x) + fabs(second.y));
  return (cross > rounding) - (cross < -rounding);
}

static bool adds_nothing(Vec a, Vec b, Vec c) { return vec_alike(a, b) || vec_alike(b, c) || bend(a, b, c) == 0; }

// Returns how many points are left, at the start of the array.
static int drop_needless_points(Vec *points, int count) {
  int end = 0;
  for (int i = 0; i < count; i++) {
    while (end >= 2 && adds_nothing(points[end - 2], points[end - 1], points[i])) end--;
    points[end++] = points[i];
  }
  int start = 0;
  while (end - start >= 3) {
    if (adds_nothing(points[end - 2], points[end - 1], points[start])) {
      end--;
    } else if (adds_nothing(points[end - 1], points[start], points[start + 1])) {
      start++;
    } else {
      break;
    }
  }
  for (int i = start; i < end; i++) points[i - start] = points[i];
  return end - start;
}

static bool outline_meets_itself(const Vec *points, int count) {
  for (int i = 2; i < count; i++) {
    Vec a = points[i];
    Vec b = points[(i + 1) % count];
    Box box = box_union(box_of_point(a), box_of_point(b));
    for (int j = i == count - 1; j < i - 1; j++) {
      Vec c = points[j];
      Vec d = points[j + 1];
      if (!box_meets(box, box_union(box_of_point(c), box_of_point(d)))) continue;
      if (bend(a, b, c) * bend(a, b, d) <= 0 && bend(c, d, a) * bend(c, d, b) <= 0) return true;
    }
  }
  return false;
}

static Vec edge_start(const Polygon *polygon, int edge) { return polygon->points[polygon->edges[edge].from]; }

static void link_edges(Polygon *polygon, int first, int second) {
  polygon->edges[first].next = second;
  polygon->edges[second].previous = first;
}

static double measure_ear(const Polygon *polygon, int edge) {
  const PolygonEdge *edges = polygon->edges;
  Vec a = edge_start(polygon, edges[edge].previous);
  Vec b = edge_start(polygon, edge);
  Vec c = edge_start(polygon, edges[edge].next);
  if (bend(a, b, c) <= 0) return INFINITY;
  Box box = box_union(box_union(box_of_point(a), box_of_point(b)), box_of_point(c));
  for (int other = edges[edges[edge].next].next; other != edges[edge].previous; other = edges[other].next) {
    Vec point = edge_start(polygon, other);
    if (!box_meets(box, box_of_point(point))) continue;
    if (bend(a, b, point) >= 0 && bend(b, c, point) >= 0 && bend(c, a, point) >= 0) return INFINITY;
  }
  return vec_dot(vec_sub(c, a), vec_sub(c, a));
}

// Makes a triangle of the ear at the start of `edge`. Returns the new edge of what remains.
static int clip_ear(Polygon *polygon, int edge) {
  PolygonEdge *edges = polygon->edges;
  int before = edges[edge].previous;
  int after = edges[edge].next;
  int remaining = polygon->edge_count++;
  int closing = polygon->edge_count++;
  edges[remaining].from = edges[before].from;
  edges[closing].from = edges[after].from;
  link_edges(polygon, edges[before].previous, remaining);
  link_edges(polygon, remaining, after);
  link_edges(polygon, edge, closing);
  link_edges(polygon, closing, before);
  edges[remaining].ear = measure_ear(polygon, remaining);
  edges[after].ear = measure_ear(polygon, after);
  return remaining;
}

// The shortest cut goes first, which keeps parts compact. False if rounding has left no ear.
static bool triangulate(Polygon *polygon) {
  PolygonEdge *edges = polygon->edges;
  for (int i = 0; i < polygon->count; i++) edges[i].ear = measure_ear(polygon, i);
  int start = 0;
  for (int left = polygon->count; left > 3; left--) {
    int best = start;
    for (int edge = edges[start].next; edge != start; edge = edges[edge].next) {
      if (edges[edge].ear < edges[best].ear) best = edge;
    }
    if (edges[best].ear == INFINITY) return false;
    start = clip_ear(polygon, best);
  }
  return true;
}

static bool stays_convex_without(const Polygon *polygon, int edge, int twin) {
  const PolygonEdge *edges = polygon->edges;
  Vec after = edge_start(polygon, edges[edges[twin].next].next);
  return bend(edge_start(polygon, edges[edge].previous), edge_start(polygon, edge), after) >= 0;
}

static void undo_needless_cuts(Polygon *polygon) {
  PolygonEdge *edges = polygon->edges;
  for (int edge = polygon->edge_count - 2; edge >= polygon->count; edge -= 2) {
    int twin = edge + 1;
    if (!stays_convex_without(polygon, edge, twin) || !stays_convex_without(polygon, twin, edge)) continue;
    link_edges(polygon, edges[edge].previous, edges[twin].next);
    link_edges(polygon, edges[twin].previous, edges[edge].next);
    edges[edge].next = edges[twin].next = NO_EDGE;
  }
}

PolygonFault polygon_cut(Polygon *polygon) {
  const Vec *points = polygon->points;
  int count = polygon->count = drop_needless_points(polygon->points, polygon->count);
  if (count < 3) return POLYGON_NO_AREA;
  if (outline_meets_itself(points, count)) return POLYGON_CROSSES_ITSELF;

  double area = 0;
  double perimeter = 0;
  for (int i = 0; i < count; i++) {
    Vec edge = vec_sub(points[(i + 1) % count], points[i]);
    area += vec_cross(vec_sub(points[i], points[0]), edge) / 2;
    perimeter += vec_length(edge);
  }
  if (fabs(area) <= perimeter * TINY) return POLYGON_NO_AREA;

  polygon->edge_count = count;
  for (int i = 0; i < count; i++) {
    polygon->edges[i].from = area > 0 ? i : count - 1 - i;
    link_edges(polygon, i, (i + 1) % count);
  }
  bool convex = true;
  for (int i = 0; i < count && convex; i++) {
    convex = bend(points[i], points[(i + 1) % count], points[(i + 2) % count]) * area > 0;
  }
  if (convex) return POLYGON_SOUND;
  if (!triangulate(polygon)) return POLYGON_CROSSES_ITSELF;
  undo_needless_cuts(polygon);
  return POLYGON_SOUND;
}

ShapeSize polygon_shape_size(const Polygon *polygon) {
  int edges = 0;
  for (int i = 0; i < polygon->edge_count; i++) edges += polygon->edges[i].next != NO_EDGE;
  return (ShapeSize){1 + (edges - polygon->count) / 2, edges};
}

// Takes the piece that `start` bounds, if it is still there.
static void take_piece(Shape *shape, Polygon *polygon, int start) {
  Vec *points = shape_next_points(shape);
  int count = 0;
  for (int edge = start; polygon->edges[edge].next != NO_EDGE;) {
    points[count++] = edge_start(polygon, edge);
    int next = polygon->edges[edge].next;
    polygon->edges[edge].next = NO_EDGE;
    edge = next;
  }
  if (count > 0) shape_add_part(shape, drop_needless_points(points, count), 0);
}

// Pieces come in the order of the outline, so that those of a group lie close together.
Shape *shape_make_polygon(void *memory, Polygon *polygon) {
  Shape *shape = shape_begin(memory, SHAPE_POLYGON, polygon_shape_size(polygon));
  for (int edge = 0; edge < polygon->edge_count; edge++) take_piece(shape, polygon, edge);
  return shape;
}
