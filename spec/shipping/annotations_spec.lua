local thud = require "thud"

--- For each class in lua/thud/types, the set of functions declared on it.
local function declared()
  local classes = {}
  local pipe = assert(io.popen("cat lua/thud/types/*.lua"))
  for class, name in pipe:read("*a"):gmatch("\nfunction (%w+)[.:](%w+)%(") do
    classes[class] = classes[class] or {}
    classes[class][name] = true
  end
  pipe:close()
  for name in pairs(classes.Body) do
    classes.Tilemap[name] = true
  end
  return classes
end

local function functionsOf(object)
  local names = {}
  for name, value in pairs(object == thud and thud or debug.getmetatable(object).__index) do
    if type(value) == "function" and not name:find("^__") then names[name] = true end
  end
  return names
end

describe("the annotations", function()
  it("declare every public function, and no other", function()
    local world = thud.newWorld()
    local map = world:addTilemap { tileSize = 16, rows = { ".." }, tiles = {} }
    local body, grid = world:add(thud.rect(8, 8), 4, 4), map:newGrid {}
    assert.same(declared(), {
      thud = functionsOf(thud),
      Shape = functionsOf(body:getShape()),
      World = functionsOf(world),
      Body = functionsOf(body),
      Tilemap = functionsOf(map),
      Rule = functionsOf(world:on("a", "b", { enter = function() end })),
      Shots = functionsOf(world:newShots()),
      Grid = functionsOf(grid),
      FlowField = functionsOf(grid:newFlowField(1, 1)),
      Walker = functionsOf(grid:newWalker(body)),
    })
  end)
end)
