-- What must hold of a world, whatever has been done to it.
local core = require "thud.native"
local expect = require "expect"
local thud = require "thud"

local invariants = {}

--- The tree finds just the bodies that trying each would. Tile maps and bounds are not in that comparison.
function invariants.query(world, shape, x, y, mask)
  local found = {}
  for _, body in ipairs((world:queryShape(shape, x, y, mask))) do
    found[body] = true
  end
  for i, body in ipairs((world:getBodies(mask))) do
    local seen = core.describeBody(body)
    if seen.shape and not seen.bounds then
      local overlaps = thud.overlaps(shape, x, y, seen.shape, seen.x, seen.y)
      -- A thin shape that lies in a joint is inside the solids, though it has no depth in either.
      local inJoint = found[body] and thud.touches(shape, x, y, seen.shape, seen.x, seen.y)
      expect.that(
        overlaps == (found[body] or false) or inJoint,
        "body %d: overlaps gives %s, and the query does not",
        i,
        overlaps
      )
    end
    found[body] = nil
  end
  expect.that(next(found) == nil, "the query found a body that getBodies does not list")
  for _, hit in ipairs((world:collide(shape, x, y, mask))) do
    expect.wellFormed(hit)
  end
end

function invariants.ray(world, x1, y1, x2, y2, mask)
  local hits, listed = world:raycastAll(x1, y1, x2, y2, mask), {}
  for i, hit in ipairs(hits) do
    expect.wellFormed(hit)
    listed[hit.other] = true
    local slack = 2e-6 / math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2)
    expect.that(i == 1 or hits[i - 1].t <= hit.t + slack, "hit %d is out of order", i)
  end
  local nearest = world:raycast(x1, y1, x2, y2, mask)
  expect.that(not nearest or listed[nearest.other], "raycastAll lacks the nearest hit")
  expect.that(nearest or world:lineOfSight(x1, y1, x2, y2, mask), "no hit, and no line of sight")
  local made, segment = pcall(thud.segment, x1, y1, x2, y2)
  for i, body in ipairs(made and world:getBodies(mask) or {}) do
    local seen = core.describeBody(body)
    if seen.shape and not seen.bounds and not listed[body] then
      local hit = thud.collide(segment, 0, 0, seen.shape, seen.x, seen.y)
      expect.that(not hit or hit.overlap < 1e-4, "the ray misses body %d", i)
    end
  end
end

--- How deep the body is in what is solid to it on all sides.
local function depthInSolids(body)
  if body:fits(body:getPosition()) then return 0 end
  local deepest = 0
  for _, hit in ipairs((body:getOverlaps())) do
    local other = hit.col and core.describeTile(hit.other, hit.col, hit.row) or core.describeBody(hit.other)
    local crossed = hit.layer == "a"
    if not (other.sensor or #other.sides < 4 or crossed) then deepest = math.max(deepest, hit.overlap) end
  end
  return deepest
end

--- A body that starts free ends free, and `check` or `checkWalk` foresees the move bit for bit.
function invariants.move(body, method, dx, dy)
  local wasFree = body:fits(body:getPosition())
  local fromX, fromY = body:getPosition()
  local foreseen = method == "move" and { body:check(dx, dy) } or { body:checkWalk(fromX, fromY, dx, dy) }
  local x, y, count = body[method](body, dx, dy)
  local hits = body:getHits()
  expect.identical("check", foreseen, { x, y, count, hits })
  expect.that(count == #hits, "%d hits are counted, and %d listed", count, #hits)
  -- A walker's sides go by its maxSlope, and any body's by its up.
  for _, hit in ipairs(method == "move" and select(2, body:getUp()) == -1 and hits or {}) do
    expect.wellFormed(hit)
  end
  local depth = wasFree and depthInSolids(body) or 0
  expect.that(depth < 2e-6, "it started free, and ends %g deep in a solid", depth)
end

--- A body that starts free ends free, and goes no farther round than it was to.
function invariants.turn(body, da)
  local wasFree, before = body:fits(body:getPosition()), body:getAngle()
  local _, _, angle, count = body:turn(da)
  expect.that(count == #body:getHits(), "%d hits are counted, and %d listed", count, #body:getHits())
  local within = angle >= math.min(before, before + da) and angle <= math.max(before, before + da)
  expect.that(within or math.abs(before) > 1e6, "it turned from %g to %g", before, angle)
  local depth = wasFree and depthInSolids(body) or 0
  expect.that(depth < 2e-6, "it started free, and ends %g deep in a solid", depth)
end

--- A search and a flow field agree on the cost.
function invariants.path(grid, col1, row1, col2, row2)
  local path, cost = grid:findPath(col1, row1, col2, row2)
  local flowing = grid:newFlowField(col2, row2):cost(col1, row1)
  if path and #path > 2 then expect.close("the flow field's cost", cost, flowing, 1e-4) end
  expect.that(path or not flowing or flowing == 0, "only the flow field finds a way")
end

return invariants
