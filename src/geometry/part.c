// Makes parts, and measures them along a direction.
#include "geometry/part.h"

// It has no branch, since the order of a turned part's points cannot be predicted.
static bool point_before(Vec a, Vec b) { return (a.x < b.x) | ((a.x <= b.x) & (a.y < b.y)); }

static void reverse_points(Vec *points, int count) {
  for (int i = 0, j = count - 1; i < j; i++, j--) {
    Vec swapped = points[i];
    points[i] = points[j];
    points[j] = swapped;
  }
}

// Rounding can make points meet when a shape is scaled down or moved far, and such an edge has no normal.
static int drop_repeats(Vec *points, int count) {
  int kept = 1;
  for (int i = 1; i < count; i++) {
    if (!vec_alike(points[i], points[kept - 1])) points[kept++] = points[i];
  }
  while (kept > 1 && vec_alike(points[kept - 1], points[0])) kept--;
  return kept;
}

// Makes the points run clockwise, from the least.
static void put_in_order(Vec *points, int count) {
  double area = 0;
  for (int i = 2; i < count; i++) area += vec_cross(vec_sub(points[i - 1], points[0]), vec_sub(points[i], points[0]));
  if (area < 0) reverse_points(points, count);

  int least = 0;
  for (int i = 1; i < count; i++) {
    if (point_before(points[i], points[least])) least = i;
  }
  // Three reversals rotate the array in place.
  reverse_points(points, least);
  reverse_points(points + least, count - least);
  reverse_points(points, count);
}

void part_init(Part *part, Vec *points, int count, double radius) {
  ASSERT(count > 0 && radius >= 0);
  count = drop_repeats(points, count);
  put_in_order(points, count);

  Vec *normals = points + count;
  *part = (Part){box_of_point(points[0]), points, normals, radius, count, 0, count == 4 && radius == 0};
  for (int i = 0; i < count; i++) {
    Vec edge = vec_sub(points[(i + 1) % count], points[i]);
    normals[i] = count == 1 ? edge : vec_unit(vec(edge.y, -edge.x));
    part->box = box_union(part->box, box_of_point(points[i]));
    if (point_before(points[part->greatest], points[i])) part->greatest = i;
    if (edge.x != 0 && edge.y != 0) part->is_rect = false;
  }
  part->box = box_grow(part->box, radius);
}

// A turn keeps the points apart and going round the same way, so it only changes which of them comes first. This
// writes the part's points and normals, and sets its `greatest` and the box of its points.
HOT void turn_points(Part *part, Vec *points, const Part *source, Vec rotation) {
  int count = source->count;
  const Vec *unturned = source->points;
  const Vec *unturned_normals = source->normals;
  int least = 0;
  int greatest = 0;
  Vec *normals = points + count;
  // The points wait in the room for the normals until their order is known.
  Vec *turned = normals;
  turned[0] = vec_rotate(unturned[0], rotation);
  Box box = box_of_point(turned[0]);
  for (int i = 1; i < count; i++) {
    Vec point = turned[i] = vec_rotate(unturned[i], rotation);
    box = box_union(box, box_of_point(point));
    least = point_before(point, turned[least]) ? i : least;
    greatest = point_before(turned[greatest], point) ? i : greatest;
  }
  for (int i = 0, from = least; i < count; i++, from = from + 1 < count ? from + 1 : 0) points[i] = turned[from];
  for (int i = 0, from = least; i < count; i++, from = from + 1 < count ? from + 1 : 0)
    normals[i] = vec_rotate(unturned_normals[from], rotation);
  part->box = box;
  part->greatest = greatest < least ? greatest - least + count : greatest - least;
}

// The same for an upright rect, whose first point follows from the rotation alone. False, with nothing of use written,
// when it ends so nearly upright that rounding decides.
HOT bool turn_rect_points(Part *part, Vec *points, const Part *source, Vec rotation) {
  int least = rotation.x > 0 ? (rotation.y > 0 ? 3 : 0) : (rotation.y > 0 ? 2 : 1);
  Vec a = points[0] = vec_rotate(source->points[least], rotation);
  Vec b = points[1] = vec_rotate(source->points[(least + 1) & 3], rotation);
  Vec c = points[2] = vec_rotate(source->points[(least + 2) & 3], rotation);
  Vec d = points[3] = vec_rotate(source->points[(least + 3) & 3], rotation);
  points[4] = vec_rotate(source->normals[least], rotation);
  points[5] = vec_rotate(source->normals[(least + 1) & 3], rotation);
  points[6] = vec_negate(points[4]);
  points[7] = vec_negate(points[5]);
  part->box = (Box){{a.x, b.y}, {c.x, d.y}};
  part->greatest = 2;
  return a.x < lesser(b.x, d.x) && c.x > greater(b.x, d.x) && b.y < lesser(a.y, c.y) && d.y > greater(a.y, c.y);
}

void part_init_turned(Part *part, Vec *points, const Part *source, Vec rotation) {
  int count = source->count;
  if (!source->is_rect || count != 4 || !turn_rect_points(part, points, source, rotation))
    turn_points(part, points, source, rotation);
  part->box = box_grow(part->box, source->radius);
  part->points = points;
  part->normals = points + count;
  part->radius = source->radius;
  part->count = count;
  part->is_rect = count == 4 && points[0].y == points[1].y && points[1].x == points[2].x &&
                  points[2].y == points[3].y && points[3].x == points[0].x && source->radius == 0;
}

static double farthest_point(const Part *part, Vec direction) {
  double farthest = vec_dot(part->points[0], direction);
  for (int i = 1; i < part->count; i++) farthest = greater(farthest, vec_dot(part->points[i], direction));
  return farthest;
}

double parts_reach(const Part *a, const Part *b, Vec offset, Vec direction) {
  return farthest_point(b, direction) + farthest_point(a, vec_negate(direction)) + a->radius + b->radius -
         vec_dot(offset, direction);
}

typedef struct Facing {
  double height, from, to;
} Facing;

// The face or corner that stands out most along `direction`: how far it does, and the stretch of `across` that it
// spans.
HOT Facing facing_stretch(const Part *part, Vec direction, Vec across) {
  if (part->is_rect && (direction.x == 0 ? across.y == 0 : direction.y == 0 && across.x == 0)) {
    double first = vec_dot(part->box.min, across);
    double last = vec_dot(part->box.max, across);
    return (Facing){greater(vec_dot(part->box.min, direction), vec_dot(part->box.max, direction)), lesser(first, last),
                    greater(first, last)};
  }
  Facing facing = {farthest_point(part, direction), INFINITY, -INFINITY};
  for (int i = 0; i < part->count; i++) {
    if (vec_dot(part->points[i], direction) < facing.height - TINY) continue;
    double place = vec_dot(part->points[i], across);
    facing.from = lesser(facing.from, place);
    facing.to = greater(facing.to, place);
  }
  return facing;
}

double parts_lead(const Part *a, const Part *b, Vec offset, Vec aside, Vec forward) {
  return facing_stretch(b, aside, forward).from - facing_stretch(a, vec_negate(aside), forward).to -
         vec_dot(offset, forward);
}

// The middle of the stretch that two facings share, on the surface of the second. The first is `shift` farther across.
static inline Vec middle_of_facings(Facing own, double shift, Facing other, double radius, Vec normal) {
  double middle = (greater(own.from + shift, other.from) + lesser(own.to + shift, other.to)) / 2;
  return vec_along(vec_scale(normal, other.height + radius), vec_turn(normal), middle);
}

static COLD Vec hulls_contact_point(const Part *a, const Part *b, Vec offset, Vec normal) {
  Vec across = vec_turn(normal);
  Facing own = facing_stretch(a, vec_negate(normal), across);
  return middle_of_facings(own, vec_dot(offset, across), facing_stretch(b, normal, across), b->radius, normal);
}

// How steeply a part falls away from what stands out most along `direction`, on the side of it that `aside` points to.
static double slope_beside(const Part *part, Vec direction, Vec aside) {
  Facing facing = facing_stretch(part, direction, aside);
  double slope = INFINITY;
  for (int i = 0; i < part->count; i++) {
    double run = vec_dot(part->points[i], aside) - facing.to;
    if (run > TINY) slope = lesser(slope, (facing.height - vec_dot(part->points[i], direction)) / run);
  }
  return slope;
}

Vec parts_turned_contact_point(const Part *a, Vec rotation, const Part *b, Vec offset, Vec normal) {
  Vec across = vec_turn(normal);
  Vec own_direction = vec_negate(vec_rotate_back(normal, rotation));
  Vec own_across = vec_rotate_back(across, rotation);
  Facing own = facing_stretch(a, own_direction, own_across);
  Facing other = facing_stretch(b, normal, across);
  double shift = vec_dot(offset, across);
  bool is_before = own.to + shift < other.from;
  if (!is_before && own.from + shift <= other.to) return middle_of_facings(own, shift, other, b->radius, normal);

  // The normal is of a slightly different instant, so of the face that touches, only one end stands out. That face is
  // the flatter of the two sides between the facings, and the point is the corner or curve that it touches.
  double toward = is_before ? 1 : -1;
  if (slope_beside(a, own_direction, vec_scale(own_across, toward)) <=
      slope_beside(b, normal, vec_scale(across, -toward)))
    return vec_along(vec_scale(normal, other.height + b->radius), across, is_before ? other.from : other.to);
  double height = vec_dot(offset, normal) - own.height - a->radius;
  return vec_along(vec_scale(normal, height), across, shift + (is_before ? own.to : own.from));
}

HOT_DEFINITION Vec parts_contact_point(const Part *a, const Part *b, Vec offset, Vec normal) {
  if (!a->is_rect || !b->is_rect || (normal.x != 0 && normal.y != 0)) return hulls_contact_point(a, b, offset, normal);
  Box own = box_shift(a->box, offset);
  Box other = b->box;
  if (normal.x == 0) {
    return vec((greater(own.min.x, other.min.x) + lesser(own.max.x, other.max.x)) / 2,
               normal.y < 0 ? other.min.y : other.max.y);
  }
  return vec(normal.x < 0 ? other.min.x : other.max.x,
             (greater(own.min.y, other.min.y) + lesser(own.max.y, other.max.y)) / 2);
}

// The share of a line that lies more than FLUSH inside a polygon.
static double share_inside(const Part *polygon, Vec from, Vec to) {
  double enters = 0;
  double leaves = 1;
  for (int i = 0; i < polygon->count; i++) {
    double level = vec_dot(polygon->normals[i], polygon->points[i]) - FLUSH;
    double start = vec_dot(polygon->normals[i], from) - level;
    double end = vec_dot(polygon->normals[i], to) - level;
    if (lesser(start, end) > 0) return 0;
    if (start > 0) enters = greater(enters, start / (start - end));
    if (end > 0) leaves = lesser(leaves, start / (start - end));
  }
  return greater(leaves - enters, 0);
}

Vec polygons_buoyancy(const Part *a, const Part *b, Vec offset) {
  Vec inside = vec(0, 0);
  Vec from = vec_sub(b->points[b->count - 1], offset);
  for (int i = 0; i < b->count; i++) {
    Vec to = vec_sub(b->points[i], offset);
    inside = vec_along(inside, vec_sub(to, from), share_inside(a, from, to));
    from = to;
  }
  return vec_negate(vec_turn(inside));
}

bool part_has_face(const Part *part, Vec normal) {
  for (int i = 0; i < part->count; i++) {
    if (vec_alike(part->normals[i], normal)) return true;
  }
  return false;
}

const Part *point_part(void) {
  static const Vec origin = {0, 0};
  static const Part point = {.points = &origin, .normals = &origin, .count = 1};
  return &point;
}
