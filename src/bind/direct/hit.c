// Writes hits into the answer, and has the direct call that asks for a hit of the last move.
#include "bind/direct/hit.h"

#include "world/tilemap.h"
#include "world/last_move.h"

// Whether the normal points straight away from the hit's side.
static inline bool is_upright(const Hit *hit) {
  static const Vec normals[] = {
      [SIDE_LEFT] = {1, 0}, [SIDE_RIGHT] = {-1, 0}, [SIDE_TOP] = {0, 1}, [SIDE_BOTTOM] = {0, -1}};
  return hit->normal.x == normals[hit->side].x && hit->normal.y == normals[hit->side].y;
}

HOT_DEFINITION void answer_hit(Answer *answer, const Hit *hit) {
  const Body *body = hit->target.body;
  int32_t *integers = answer->integers;
  answer_number(answer, HIT_NX, hit->normal.x);
  answer_number(answer, HIT_NY, hit->normal.y);
  integers[HIT_OTHER] = anchor_index(body);
  int layer, tile = 0;
  if (hit->tile == 0) {
    layer = body->options->surface.layer;
    integers[HIT_DATA] = (int32_t)body->data;
  } else {
    const TileMap *map = tilemap_of(body);
    const TileKind *kind = tilemap_kind(map, hit->tile);
    layer = kind->surface.layer;
    tile = entry_index(hit->tile, ENTRY_ID);
    integers[HIT_PALETTE] = (int32_t)body->shape_owner;
    integers[HIT_DATA] = kind->own & OWN_DATA ? entry_index((int)(kind - map->kinds), ENTRY_DATA) : 0;
    integers[HIT_COL] = hit->target.col;
    integers[HIT_ROW] = hit->target.row;
  }
  integers[HIT_SUMMARY] = (int32_t)hit->side | (is_upright(hit) ? 0 : SUMMARY_SLANTED) |
                          (integers[HIT_DATA] ? SUMMARY_HAS_DATA : 0) | (layer + 1) << SUMMARY_LAYER_SHIFT |
                          tile << SUMMARY_TILE_SHIFT;
}

static int direct_get_hit(void *self, double index, void *answer) {
  const Body *body = direct_body(self);
  const LastMove *last_move = body ? body->last_move : NULL;
  if (!last_move || !(index >= 1 && index <= last_move->listed) || index != (uint32_t)index) return DIRECT_REFUSED;
  const Hit *hit = last_move_listed_hit(last_move, (uint32_t)index - 1);
  if (hit->target.body->flags & BODY_REMOVED) return DIRECT_REFUSED;
  answer_hit(answer, hit);
  answer_number(answer, HIT_OVERLAP, hit->overlap);
  answer_number(answer, HIT_WORLD, direct_world_key(body_world(body)));
  return issue_ticket(answer);
}

void export_hit_calls(lua_State *L) {
  EXPORT_CALL(L, int, direct_get_hit, (void *, double, void *));
  EXPORT_CONSTANT(L, ANCHOR_VALUES);
  EXPORT_CONSTANT(L, HIT_NX);
  EXPORT_CONSTANT(L, HIT_NY);
  EXPORT_CONSTANT(L, HIT_OVERLAP);
  EXPORT_CONSTANT(L, HIT_WORLD);
  EXPORT_CONSTANT(L, HIT_X);
  EXPORT_CONSTANT(L, HIT_Y);
  EXPORT_CONSTANT(L, HIT_T);
  EXPORT_CONSTANT(L, HIT_COL);
  EXPORT_CONSTANT(L, HIT_ROW);
  EXPORT_CONSTANT(L, HIT_SUMMARY);
  EXPORT_CONSTANT(L, HIT_OTHER);
  EXPORT_CONSTANT(L, HIT_PALETTE);
  EXPORT_CONSTANT(L, HIT_DATA);
  EXPORT_CONSTANT(L, SUMMARY_SLANTED);
  EXPORT_CONSTANT(L, SUMMARY_HAS_DATA);
  EXPORT_CONSTANT(L, SUMMARY_LAYER_SHIFT);
  EXPORT_CONSTANT(L, SUMMARY_TILE_SHIFT);
  EXPORT_CONSTANT(L, SIDE_LEFT);
  EXPORT_CONSTANT(L, SIDE_RIGHT);
  EXPORT_CONSTANT(L, SIDE_TOP);
  EXPORT_CONSTANT(L, SIDE_BOTTOM);
}
