// The direct calls that ask a world.
#include "world/query.h"
#include "bind/direct/hit.h"
#include "world/raycast.h"

// `layer` counts from 1, and is 0 for all.
HOT Selection direct_selection(int layer) {
  return (Selection){.layers = layer == 0 ? ALL_LAYERS : layer_bit(layer - 1)};
}

HOT bool is_size(double size) { return size >= LEAST_SIZE && size <= MOST_SIZE; }

// The answer's first integer is the number of bodies, and the next ones tell where they are in the anchor.
static int direct_query_rect(void *self, double x, double y, double w, double h, int layer, void *memory) {
  Answer *answer = memory;
  World *world = direct_world(self);
  if (!world || !vec_in_range(vec(x, y)) || !is_size(w) || !is_size(h)) return DIRECT_REFUSED;
  Selection selection = direct_selection(layer);
  SimpleShape rect;
  FoundList *found = &world->found;
  if (!world_find_unsorted(world, &selection, shape_make_rect(&rect, (Box){{x, y}, {x + w, y + h}}), vec(0, 0)) ||
      found->count >= ANSWER_INTEGERS)
    return DIRECT_REFUSED;
  answer->integers[0] = (int32_t)found->count;
  int32_t *places = answer->integers + 1;
  int32_t ranks[MOST_RANKED];
  if (found_rank(world, found, ranks)) {
    for (size_t i = 0; i < found->count; i++) places[ranks[i]] = anchor_index(found->items[i].body);
  } else {
    found_sort(world, found);
    for (size_t i = 0; i < found->count; i++) places[i] = anchor_index(found->items[i].body);
  }
  return issue_ticket(answer);
}

// Returns 0 when the ray meets nothing.
static int direct_raycast(void *self, double x1, double y1, double x2, double y2, int layer, void *memory) {
  Answer *answer = memory;
  World *world = direct_world(self);
  if (!world || !vec_in_range(vec(x1, y1)) || !vec_in_range(vec(x2, y2))) return DIRECT_REFUSED;
  Selection selection = direct_selection(layer);
  if (!world_raycast(world, &selection, vec(x1, y1), vec(x2, y2), RAY_NEAREST)) return DIRECT_REFUSED;
  if (world->hits.count == 0) return 0;
  const Hit *hit = world->hits.items;
  answer_hit(answer, hit);
  answer_number(answer, HIT_X, hit->position.x);
  answer_number(answer, HIT_Y, hit->position.y);
  answer_number(answer, HIT_T, hit->t);
  return issue_ticket(answer);
}

void export_query_calls(lua_State *L) {
  EXPORT_CALL(L, int, direct_query_rect, (void *, double, double, double, double, int, void *));
  EXPORT_CALL(L, int, direct_raycast, (void *, double, double, double, double, int, void *));
}
