local thud = require "thud"
local support = require "support"

describe("rules see a walker", function()
  local world, grid, log
  local function begin(rows)
    local map
    world, map = support.tilemap(rows)
    grid, log = map:newGrid(), {}
  end

  local function add(col, row, options)
    local x, y = grid:getCellCenter(col, row)
    return world:add(thud.rect(10, 10), x - 5, y - 5, options)
  end

  local function watch(subject, target, when)
    local function note(event)
      return function(_, hit) log[#log + 1] = ("%s %s%s"):format(event, hit.layer, when and "" or " " .. hit.side) end
    end
    world:on(subject, target, { when = when, enter = note("enter") })
  end

  local function turn(walker, direction)
    walker:step(direction)
    walker:update(1)
    world:dispatch()
  end

  it("step onto a coin, and bump a wall that it is not flush with", function()
    begin { ".o#" }
    local walker = grid:newWalker(add(1, 1, { layer = "hero" }))
    watch("hero", "coin", "center")
    watch("hero", "wall")
    turn(walker, "right")
    turn(walker, "right")
    assert.same({ "enter coin", "enter wall right" }, log)
  end)

  it("bump another walker, whatever their masks", function()
    for _, mask in ipairs { "wall", { "wall", "hero", "rat" } } do
      begin { ".." }
      local walker = grid:newWalker(add(1, 1, { layer = "hero", mask = mask }))
      grid:newWalker(add(2, 1, { layer = "rat", mask = mask }))
      watch("hero", "rat")
      watch("rat", "hero")
      turn(walker, "right")
      assert.same({ "enter rat right", "enter hero left" }, log)
    end
  end)

  it("take nothing from behind the door that it bumps", function()
    begin { ".o" }
    world:add(thud.rect(2, 16), 26, 0, { layer = "door" })
    watch("hero", { "coin", "door" })
    turn(grid:newWalker(add(1, 1, { layer = "hero" })), "right")
    assert.same({ "enter door right" }, log)
  end)

  it("push a crate onto its goal", function()
    begin { "..o" }
    local walker = grid:newWalker(add(1, 1, { layer = "hero", responses = { crate = "push" } }))
    add(2, 1, { layer = "crate" })
    watch("hero", "crate")
    watch("crate", "coin", "inside")
    turn(walker, "right")
    assert.same({ "enter crate right", "enter coin" }, log)
  end)

  it("jump a ledge, and pass every cell of a path within one frame", function()
    begin { ".", "v", ".", "o", "." }
    local walker = grid:newWalker(add(1, 1, { layer = "hero" }))
    watch("hero", "wall")
    watch("hero", "coin", "center")
    walker:follow(grid:findPath(1, 1, 1, 5))
    walker:update(5)
    world:dispatch()
    assert.same({ "enter wall bottom", "enter coin" }, log)
  end)
end)
