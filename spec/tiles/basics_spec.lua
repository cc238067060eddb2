local thud = require "thud"
local support = require "support"
local near, holds = support.near, support.holds
local rect = thud.rect

describe("tiles", function()
  -- Which of four moves at a lone tile are blocked: from above, below, the left, the right.
  local function blocked(sides)
    local result = ""
    for _, try in ipairs { { 4, -20, 0, 60 }, { 4, 30, 0, -60 }, { -20, 4, 60, 0 }, { 30, 4, -60, 0 } } do
      local world = thud.newWorld()
      world:addTilemap { tileSize = 16, rows = { { 7 } }, tiles = { [7] = { sides = sides } } }
      local x, y = world:add(rect(8, 8), try[1], try[2]):move(try[3], try[4])
      result = result .. ((x == try[1] + try[3] and y == try[2] + try[4]) and "-" or "B")
    end
    return result
  end

  it("block only on their own sides", function()
    assert.equal("B---", blocked { "top" })
    assert.equal("B-BB", blocked { "top", "left", "right" })
    assert.equal("---B", blocked { "right" })
    assert.equal("--B-", blocked { "left" })
  end)

  it("make one ramp, with no catch at its foot or its joints", function()
    local ramp = { "../", "./#", "###" }
    local fromFoot, pressed =
      support.tilemap(ramp):add(rect(8, 8), 8, 24), support.tilemap(ramp):add(rect(8, 8), 12, 20)
    for frame = 1, 24 do
      near({ 8 + frame, 24 - frame }, fromFoot:move(2, 0))
      near({ 12 + frame, 20 - frame }, pressed:move(3, 1))
    end
  end)

  it("do not snap a half-finished jump onto a one-way platform", function()
    local body = support.tilemap { "..", "--", "..", "##" }:add(rect(12, 12), 2, 36)
    near({ 2, 6 }, body:move(0, -30))
    near({ 2, 36 }, body:move(0, 100))
    near({ 2, 0 }, body:move(0, -36))
    near({ 2, 4 }, body:move(0, 100))
  end)

  it("can all be solid but the floor, with pickups still working", function()
    local world = thud.newWorld()
    world:addTilemap {
      tileSize = 16,
      rows = { ".o.T" },
      default = true,
      outside = true,
      tiles = { ["."] = false, o = { sensor = true, data = "key" } },
    }
    local body = world:add(rect(8, 8), 0, 4)
    near({ 40, 4, 2 }, body:move(100, 0))
    holds({ data = "key", col = 2, row = 1, tile = "o" }, body:getHits()[1])
    holds({ tile = "T", side = "right" }, body:getHits()[2])
    near({ 0, 4 }, body:move(-100, 0))
  end)

  it("can be edited and looked up by position", function()
    local world, map = support.tilemap { ".#." }
    local body = world:add(rect(8, 8), 0, 4)
    near({ 8, 4 }, body:move(30, 0))
    near({ 2, 1 }, map:cellAt(16, 0))
    assert.equal("#", (map:tileAt(20, 5)))
    map:set(2, 1, ".")
    near({ 38, 4, 0 }, body:move(30, 0))
  end)
end)
