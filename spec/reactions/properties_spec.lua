local figures = require "figures"
local oracle = require "oracle"
local random = require "random"
local support = require "support"

local KINDS = { "box", "circle", "capsule" }

local function randomRows(rng, ids)
  local rows = {}
  for row = 1, 6 do
    rows[row] = ("."):rep(6):gsub(".", function() return rng:pick(ids) end)
  end
  return rows
end

--- Plays a scene whose handlers do anything at all, and returns its events as text.
local function playWildly(rng, build)
  local world = build(randomRows(rng, { ".", ".", ".", "#", "o", "~", "/", "-" }))
  local bodies, rules, numbers, open, lines, wild = {}, {}, {}, {}, {}, true
  local mischief

  local function addBody()
    local shape = figures.character(rng, rng:chance(0.5), 16, rng:pick(KINDS)).shape
    local options = { layer = rng:pick { "player", "enemy" }, sensor = rng:chance(0.3), data = { value = 5 } }
    options.response = rng:pick { "slide", "bounce", "push", "cross" }
    bodies[#bodies + 1] = world:add(shape, rng:integer(0, 80), rng:integer(0, 80), options)
    numbers[bodies[#bodies]] = #bodies
  end

  local function addRule()
    local number, group, subject = #rules + 1, rng:chance(0.3), rng:pick(bodies)
    local options = { when = rng:pick { "touch", "touch", "center", "inside" }, group = group }
    options.side = rng:chance(0.3) and { "left", "bottom" } or nil
    for _, event in ipairs { "enter", "stay", "exit" } do
      options[event] = function(body, hit)
        numbers[hit.other] = numbers[hit.other] or -#lines
        local target = ("%d %d %d %s"):format(numbers[hit.other], hit.col or 0, hit.row or 0, hit.tile or "")
        local contact = ("%d %d %s"):format(numbers[body], number, group and "group" or target)
        lines[#lines + 1] = ("%s %s %s"):format(event, contact, hit.side)
        assert.equal(event ~= "enter", open[contact] or false)
        open[contact] = event ~= "exit" or nil
        if event ~= "exit" then assert.is_false(body:isRemoved() or hit.other:isRemoved()) end
        if wild and rng:chance(0.15) then mischief(body, hit) end
      end
    end
    if subject:isRemoved() or rng:chance(0.7) then subject = rng:pick { "player", { "player", "enemy" } } end
    rules[number] = world:on(subject, rng:pick { {}, "enemy", { "coin", "water" }, "wall", { value = 5 } }, options)
  end

  local function move(body)
    if body:isRemoved() then return end
    body[rng:pick { "move", "move", "walk", "carry" }](body, rng:integer(-20, 20), rng:integer(-20, 20))
  end

  local deeds = {
    addBody,
    addBody,
    addRule,
    move,
    function(body) body:remove() end,
    function(_, hit) world:removeHit(hit) end,
    function() rng:pick(bodies):remove() end,
    function() rng:pick(rules):remove() end,
    function() return rng:chance(0.1) and world:clear() end,
    function() world:dispatch() end,
    function() coroutine.yield() end,
    function() error(rules) end,
  }
  function mischief(body, hit) rng:pick(deeds)(body, hit) end

  local waiting = {}
  local function resume(thread)
    local ok, failure = coroutine.resume(thread)
    if not ok and failure ~= rules then error(failure, 0) end
    if coroutine.status(thread) == "suspended" then waiting[#waiting + 1] = thread end
  end

  for _ = 1, 5 do
    addBody()
    addRule()
  end
  for _ = 1, 25 do
    for _ = 1, 4 do
      move(rng:pick(bodies))
    end
    resume(coroutine.create(function() world:dispatch() end))
    if #waiting > 0 and rng:chance(0.5) then resume(table.remove(waiting, 1)) end
  end
  wild = false
  world:clear()
  world:dispatch()
  assert.same({}, open)
  return table.concat(lines, "\n")
end

for level, build in pairs(support.levels) do
  describe("on " .. level, function()
    it("every enter gets exactly one exit, whatever the handlers do, and the order repeats", function()
      random.rounds(25, function(rng)
        local seed = rng:integer(1, 1e9)
        assert.equal(playWildly(random.new(seed), build), playWildly(random.new(seed), build))
      end)
    end)

    it("a body is inside a lake when it overlaps no land", function()
      local cell, counts = figures.rect(0, 0, 16, 16), { [true] = 0, [false] = 0 }
      random.rounds(20, function(rng)
        local rows, aligned = randomRows(rng, { "~", "~", "~", "~", "~", "." }), rng:chance(0.5)
        local world, inside = build(rows), false
        local figure = figures.character(rng, aligned, 24, rng:pick(KINDS))
        local body = world:add(figure.shape, 0, 0)
        local function set(value)
          return function() inside = value end
        end
        world:on(body, "water", { when = "inside", group = true, enter = set(true), exit = set(false) })
        for _ = 1, 15 do
          local x, y = figures.measure(rng, aligned, 0, 72), figures.measure(rng, aligned, 0, 72)
          body:setPosition(x, y)
          world:dispatch()
          local clear = true
          for row, line in ipairs(rows) do
            for col in line:gmatch("()%.") do
              clear = clear and oracle.gap(figure, x, y, cell, (col - 1) * 16, (row - 1) * 16, 1) > -1e-6
            end
          end
          assert.equal(clear, inside)
          counts[clear] = counts[clear] + 1
        end
      end)
      assert.is_true(counts[true] > 0 and counts[false] > 0)
    end)
  end)
end
