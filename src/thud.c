// The whole module as one translation unit. Everything but its entry point is then static, and the compiler inlines
// across files with the plain flags that LuaRocks gives it.

// A fused multiply-add rounds differently, and results must be the same on every platform.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#endif

#define PRIVATE static

// NOLINTBEGIN(bugprone-suspicious-include)
#include "base/memory.c"
#include "base/trig.c"

#include "geometry/cover.c"
#include "geometry/pair.c"
#include "geometry/part.c"
#include "geometry/polygon.c"
#include "geometry/ray.c"
#include "geometry/separation.c"
#include "geometry/shape.c"
#include "geometry/sweep.c"
#include "geometry/swing.c"
#include "geometry/transform.c"

#include "space/tree.c"
#include "space/tree_cast.c"
#include "space/tree_nearest.c"
#include "space/tree_pairs.c"
#include "space/tree_search.c"
#include "space/tree_validate.c"

#include "world/body.c"
#include "world/body_store.c"
#include "world/family.c"
#include "world/found.c"
#include "world/gather.c"
#include "world/gather_tiles.c"
#include "world/graze.c"
#include "world/hit.c"
#include "world/host_values.c"
#include "world/last_move.c"
#include "world/nearest.c"
#include "world/options.c"
#include "world/pairs.c"
#include "world/query.c"
#include "world/ray_walk.c"
#include "world/raycast.c"
#include "world/tilemap.c"
#include "world/world.c"

#include "motion/carry.c"
#include "motion/contact.c"
#include "motion/deflect.c"
#include "motion/drop.c"
#include "motion/escape.c"
#include "motion/joint.c"
#include "motion/move.c"
#include "motion/mover.c"
#include "motion/nudge.c"
#include "motion/plan.c"
#include "motion/probe.c"
#include "motion/push.c"
#include "motion/response.c"
#include "motion/separate.c"
#include "motion/shift.c"
#include "motion/travel.c"
#include "motion/turn.c"
#include "motion/verdicts.c"
#include "motion/walk.c"
#include "motion/zero_width.c"

#include "react/enclosure.c"
#include "react/event.c"
#include "react/log.c"
#include "react/logged_hits.c"
#include "react/match.c"
#include "react/observe.c"
#include "react/presence.c"
#include "react/retrace.c"
#include "react/review.c"
#include "react/rule.c"
#include "react/tracker.c"
#include "react/validate.c"
#include "react/wake.c"

#include "nav/agent.c"
#include "nav/flow.c"
#include "nav/grid.c"
#include "nav/grid_step.c"
#include "nav/jump_points.c"
#include "nav/leap.c"
#include "nav/patch.c"
#include "nav/path.c"
#include "nav/route.c"
#include "nav/search.c"
#include "nav/survey.c"

#include "sight/envelope.c"
#include "sight/field_of_view.c"
#include "sight/light.c"
#include "sight/outline.c"
#include "sight/shadow.c"

#include "bind/tools/check.c"
#include "bind/tools/collector.c"
#include "bind/tools/handle.c"
#include "bind/tools/layers.c"
#include "bind/tools/membership.c"
#include "bind/tools/options.c"
#include "bind/tools/results.c"
#include "bind/tools/values.c"

#include "bind/shape/pair.c"
#include "bind/shape/shape.c"

#include "bind/body/body.c"
#include "bind/body/family.c"
#include "bind/body/mover.c"
#include "bind/body/options.c"

#include "bind/world/query.c"
#include "bind/world/sight.c"
#include "bind/world/world.c"

#include "bind/tilemap/add.c"
#include "bind/tilemap/cells.c"
#include "bind/tilemap/ids.c"
#include "bind/tilemap/lines.c"
#include "bind/tilemap/palette.c"
#include "bind/tilemap/tilemap.c"

#include "bind/rule/dispatch.c"
#include "bind/rule/properties.c"
#include "bind/rule/rule.c"

#include "bind/grid/field_of_view.c"
#include "bind/grid/flow.c"
#include "bind/grid/grid.c"
#include "bind/grid/new.c"
#include "bind/grid/path.c"
#include "bind/grid/step.c"

#include "bind/private/bump.c"
#include "bind/private/describe.c"

#include "bind/direct/body.c"
#include "bind/direct/bridge.c"
#include "bind/direct/hit.c"
#include "bind/direct/query.c"

#include "bind/module.c"
// NOLINTEND(bugprone-suspicious-include)
