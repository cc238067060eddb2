local thud = require "thud"
local support = require "support"
local near = support.near
local rect = thud.rect

local TOP = { sides = { "top" } }

local function fall(body, frames, dx, before)
  local vy = 0
  for _ = 1, frames do
    if before then before() end
    body:walk(dx, vy + 0.25)
    vy = select(2, body:velocityAfter(dx, vy + 0.25))
  end
  return body:getPosition()
end

local stairs = {
  ["one segment"] = function(world) world:add(thud.segment(-64, -32, 320, 160), 0, 0, TOP) end,
  ["many bodies"] = function(world)
    for i = -4, 19 do
      world:add(thud.segment(0, 0, 16, 8), 16 * i, 8 * i, TOP)
    end
  end,
  tiles = function(world)
    local rows = {}
    for row = 1, 24 do
      rows[row] = ("."):rep(row - 1) .. "s" .. ("."):rep(24 - row)
    end
    local tiles = { s = { shape = thud.segment(0, 0, 16, 8), sides = { "top" } } }
    world:addTilemap { x = -64, y = -32, tileWidth = 16, tileHeight = 8, rows = rows, tiles = tiles }
  end,
}

for kind, shape in pairs(support.characters) do
  describe("a dropping " .. kind, function()
    for name, build in pairs(stairs) do
      it("is not caught again as it runs down a slope of " .. name, function()
        local world = thud.newWorld()
        build(world)
        world:add(rect(400, 4), -100, 108, TOP)
        local body = world:add(shape, 0, -30)
        body:walk(0, 50)
        body:dropThrough()
        near({ 80, 100 }, fall(body, 40, 2))
      end)
    end

    it("is not caught again by a sinking platform, which holds it later", function()
      local world = thud.newWorld()
      local lift = world:add(rect(40, 4), -10, 8, TOP)
      world:add(rect(40, 4), -10, 108, { fixed = true })
      local body = world:add(shape, 0, 0)
      body:dropThrough()
      near({ 0, 100 }, fall(body, 40, 0, function() lift:carry(0, 1) end))
      lift:setPosition(-10, 108)
      lift:carry(0, -20)
      near({ 0, 80 }, fall(body, 5, 0))
    end)

    it("lands on a lower flight of the same chain", function()
      local world = thud.newWorld()
      world:add(thud.chain { -20, 8, 40, 8, 40, 48, -20, 48 }, 0, 0, TOP)
      local body = world:add(shape, 0, 0)
      body:dropThrough()
      near({ 0, 40 }, fall(body, 40, 0))
    end)

    it("is held again after a jump or a teleport", function()
      for _, rise in ipairs { "walk", "setPosition" } do
        local world = thud.newWorld()
        world:add(rect(40, 4), -10, 8, TOP)
        local body = world:add(shape, 0, 0)
        body:dropThrough()
        body:walk(0, 3)
        body[rise](body, 0, -10)
        near({ 0, 0 }, body:walk(0, 40))
      end
    end)
  end)
end
