local thud = require "thud"
local support = require "support"
local near, finds, raises = support.near, support.finds, support.raises
local box = thud.rect(10, 10)
local NAN = 0 / 0

describe("a wrong argument", function()
  local world, wall, body
  before_each(function()
    world = thud.newWorld()
    wall, body = world:add(thud.rect(10, 100), 20, 0), world:add(box, 0, 0, { data = "mine", layer = "player" })
    body:move(40, 0)
  end)

  local function assertUnchanged()
    finds({ wall, body }, world:getBodies())
    near({ 10, 0, 10, 10 }, body:getBounds())
    assert.same({ "mine", "player", 0 }, { body:getData(), body:getLayer(), body:getAngle() })
    support.lists({ { other = wall, t = 0.25 } }, (body:getHits()))
    near({ 10, 5, 1 }, body:move(5, 5))
  end

  local GOOD = { shape = box, w = 5, h = 5, r = 5, side = "top", i = 1, options = {} }
  local SIZES = { 0, -1, NAN, math.huge, "wide" }
  local BAD = {
    shape = { 5, {}, io.stdout },
    w = SIZES,
    h = SIZES,
    r = SIZES,
    side = { "up", 5 },
    i = { "first", NAN },
    options = { 5, "fixed" },
    mask = { 5 },
    maskA = { 5 },
    maskB = { 5 },
    out = { 5, "list" },
    filter = { 5, "slide" },
    angle = { NAN, math.huge, "left" },
    vx = { NAN, math.huge, {} },
    vy = { NAN, -math.huge, {} },
    hit = { 5, {} },
  }
  local OPTIONAL = { mask = true, maskA = true, maskB = true, out = true, filter = true }
  local WORDS = { w = "w|width", h = "h|height", r = "r|radius", i = "i|index", angle = "a|angle" }
  WORDS.maskA, WORDS.maskB = "maskA|mask", "maskB|mask"

  local function refusesEach(getSubject, signature)
    local method, list = signature:match("(%w+)%((.*)%)")
    it("to " .. method .. " is named, and changes nothing", function()
      local names = {}
      for name in list:gmatch("%w+") do
        names[#names + 1] = name
      end
      for position, name in ipairs(names) do
        for _, bad in ipairs(BAD[name] or { NAN, math.huge, -math.huge, 1e12, "far", {} }) do
          local arguments, subject = {}, getSubject()
          for i, each in ipairs(names) do
            arguments[i] = not OPTIONAL[each] and (GOOD[each] or 1) or nil
          end
          arguments[position] = bad
          raises(WORDS[name] or name, subject[method], subject, (table.unpack or unpack)(arguments, 1, #names))
        end
      end
      assertUnchanged()
    end)
  end

  for _, signature in ipairs {
    "add(shape, x, y, options)",
    "addBounds(x, y, w, h, options)",
    "getBodies(mask, out)",
    "removeHit(hit)",
    "queryPoint(x, y, mask, out)",
    "queryRect(x, y, w, h, mask, out)",
    "queryCircle(x, y, r, mask, out)",
    "queryShape(shape, x, y, mask, out)",
    "collide(shape, x, y, mask, out)",
    "raycast(x1, y1, x2, y2, mask, out)",
    "raycastAll(x1, y1, x2, y2, mask, out)",
    "lineOfSight(x1, y1, x2, y2, mask)",
    "sweep(shape, x, y, dx, dy, mask, out)",
    "overlappingPairs(maskA, maskB, out)",
    "separate(mask)",
  } do
    refusesEach(function() return world end, signature)
  end

  for _, signature in ipairs {
    "setPosition(x, y)",
    "setAngle(angle)",
    "setShape(shape)",
    "configure(options)",
    "move(dx, dy, filter)",
    "check(dx, dy, filter, out)",
    "walk(dx, dy, filter)",
    "carry(dx, dy, mask)",
    "findLanding(dx, dy)",
    "getHits(out)",
    "getHit(i)",
    "isBlocked(side)",
    "velocityAfter(vx, vy)",
    "getOverlaps(out)",
    "getTouching(side)",
    "fits(x, y, shape)",
  } do
    refusesEach(function() return body end, signature)
  end

  for option, values in pairs {
    layer = { 5, {} },
    mask = { 5 },
    angle = { NAN, "left" },
    sensor = { "yes", 1 },
    fixed = { "yes" },
    sides = { { "up" }, { "top", 5 }, 5 },
    ledge = { "bottom", true },
    response = { "touch", 5 },
    responses = { "cross", { coin = "collect" }, { "cross" } },
    bounciness = { -1, NAN, "high" },
    cost = { 0.5, NAN },
    nudge = { -1, math.huge },
    maxSlope = { -1, NAN, 45 },
    stepHeight = { -1, NAN },
    snap = { -1, "far" },
    senser = { true },
    Layer = { "a" },
  } do
    it("in the option " .. option .. " is named, and no other option is applied", function()
      for _, bad in ipairs(values) do
        local options = { data = "theirs", layer = "theirs", angle = 1, response = "cross", sensor = true }
        options[option] = bad
        raises(option, world.add, world, box, 0, 0, options)
        raises(option, world.addBounds, world, 0, 0, 5, 5, { [option] = bad })
        raises(option, body.configure, body, options)
      end
      assertUnchanged()
    end)
  end

  it("that would carry a body past 1e8 is refused", function()
    local far = world:add(box, 9e7, 500)
    for _, method in ipairs { "move", "walk", "carry" } do
      raises("dx", far[method], far, 2e7, 0)
      near({ 9e7, 500 }, far:getPosition())
    end
  end)

  it("in place of self is refused", function()
    raises("world", world.getBodies)
    raises("world", world.getBodies, body)
    raises("body", body.move, 1, 2)
    raises("body", body.move, world, 1, 2)
    raises("body", body.getPosition, box)
    assertUnchanged()
  end)

  it("is reported at the caller's line", function()
    local _, message = pcall(function()
      body:move(NAN, 0)
      return true
    end)
    assert.matches("errors_spec%.lua:%d+:", message)
  end)
end)
