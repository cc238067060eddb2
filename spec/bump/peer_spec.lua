-- Needs a clone of kikito/bump.lua: make test PEERS=dir, where dir/bump.lua is the clone.
local bump = require "thud.bump"
local random = require "random"
local scenes = require "bump.scenes"

local clone = (os.getenv("PEERS") or "") .. "/bump.lua"
local loadOriginal = loadfile(clone .. "/bump.lua")

describe("thud.bump, beside bump.lua,", function()
  if not loadOriginal then return pending("needs PEERS, a folder with a clone of bump.lua") end

  describe("passes its specs:", function()
    local environment = { describe = describe, it = it, before_each = before_each, assert = assert, spy = spy }
    function environment.require(name) return name == "bump" and bump or require(name) end
    setmetatable(environment, { __index = _G })

    for _, name in ipairs { "bump", "rect", "responses", "World" } do
      local specs = assert(loadfile(("%s/spec/%s_spec.lua"):format(clone, name), "t", environment))
      if setfenv then setfenv(specs, environment) end
      specs()
    end
  end)

  it("has all of its functions", function()
    local original = loadOriginal()
    local function covers(ours, theirs)
      for name, value in pairs(theirs) do
        if type(value) == "function" then assert.is_function(ours[name], name) end
      end
    end
    covers(bump, original)
    covers(bump.rect, original.rect)
    covers(bump.responses, original.responses)
    covers(bump.newWorld(), getmetatable(original.newWorld()).__index)
  end)

  it("gives the same numbers in its rect functions", function()
    local original = loadOriginal()
    random.rounds(1500, function(rng)
      local function at() return rng:integer(-6, 6) end
      local function size() return rng:integer(1, 6) end
      local x, y, w, h, x2, y2, w2, h2, goalX, goalY =
        at(), at(), size(), size(), at(), at(), size(), size(), at(), at()
      local function same(name, ...) assert.same({ original.rect[name](...) }, { bump.rect[name](...) }, name) end
      for _, name in ipairs { "getDiff", "isIntersecting", "getSquareDistance", "detectCollision" } do
        same(name, x, y, w, h, x2, y2, w2, h2)
      end
      same("detectCollision", x, y, w, h, x2, y2, w2, h2, goalX, goalY)
      same("getNearestCorner", x, y, w, h, x2, y2)
      same("containsPoint", x, y, w, h, x2, y2)
      same("getSegmentIntersectionIndices", x, y, w, h, x2, y2, goalX, goalY)
      same("getSegmentIntersectionIndices", x, y, w, h, x2, y2, goalX, goalY, -math.huge, math.huge)
    end)
  end)

  it("gives the same numbers in random play", function()
    local original = loadOriginal()
    random.rounds(20, function(rng)
      -- One cell holds the scene, so that bump.lua's answers do not depend on its grid.
      scenes.compare(rng, function() return rng:number(0, 100) end, bump.newWorld(), original.newWorld(1000))
    end)
  end)
end)
