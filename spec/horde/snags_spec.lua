-- Places where chasers could stay for ever, though the target can be reached.
local thud = require "thud"

local TILES =
  { ["#"] = true, ["["] = { shape = thud.rect(12.5, 16) }, ["/"] = { shape = thud.polygon { 0, 16, 16, 16, 16, 0 } } }

local function box(size) return thud.rect(-size / 2, -size / 2, size, size) end
local function circle(size) return thud.circle(size / 2) end
local function capsule(width) return thud.capsule(0, -width / 2, 0, width / 2, width / 2) end
local function triangle(size) return thud.polygon { -size / 2, size / 2, size / 2, size / 2, 0, -size / 2 } end

--- Tiles are { column, row, tile }, segments are { x, y, angle } and 70 long, and chasers are
--- { shape, x, y, pace, weight }. Each is removed as it arrives.
local function allArrive(scene)
  local world, cells = thud.newWorld(), {}
  for i = 1, 16 * 16 do
    cells[i] = "."
  end
  local map = world:addTilemap { tileSize = 16, layer = "wall", columns = 16, cells = cells, tiles = TILES }
  for _, tile in ipairs(scene.tiles) do
    map:set(tile[1], tile[2], tile[3])
  end
  for _, wall in ipairs(scene.segments or {}) do
    world:add(thud.segment(0, 0, 70, 0), wall[1], wall[2], { layer = "wall", fixed = true, angle = wall[3] })
  end
  for _, mob in ipairs(scene.chasers) do
    world:add(mob[1], mob[2], mob[3], { layer = "mob", pace = mob[4], weight = mob[5] })
  end
  local field = map:newGrid({ agent = box(scene.agent), diagonal = scene.diagonal }):newFlowField(1, 1)
  field:setTarget(scene.target[1], scene.target[2])
  for _ = 1, 900 do
    if world:chase("mob", field, scene.speed or 1) == 0 then return end
    for _, mob in ipairs((world:queryPoint(scene.target[1], scene.target[2], "mob"))) do
      mob:remove()
    end
  end
  error(#world:getBodies("mob") .. " have not arrived")
end

describe("chasers whose ways run against each other", function()
  it(
    "get by when one has its back to a wall",
    function()
      allArrive {
        agent = 22,
        target = { 70.4, 147.7 },
        tiles = { { 5, 2, "#" }, { 5, 3, "#" }, { 6, 3, "/" }, { 3, 6, "/" }, { 1, 5, "/" }, { 1, 2, "/" } },
        chasers = { { box(22), 43.68, 60.544, 0.909, 0.2 }, { capsule(11), 58.5, 47.484, 0.501, 0.2 } },
      }
    end
  )

  it(
    "get through a slanting gap with a crowd behind them",
    function()
      allArrive {
        agent = 22,
        target = { 151, 46 },
        tiles = { { 14, 4, "/" }, { 15, 5, "/" }, { 12, 7, "#" }, { 10, 10, "/" }, { 15, 10, "#" } },
        chasers = {
          { triangle(22), 182.59, 136.51 },
          { capsule(9), 192.32, 156.52, 1.5 },
          { circle(5.8), 185.11, 150.45, 0.9, 0.2 },
          { triangle(6.6), 198.86, 124.02, 0.5 },
          { triangle(22), 180.38, 158.55, 1.1, 0.2 },
          { circle(20.8), 199.58, 137.57, 0.6 },
        },
      }
    end
  )
end)

describe("chasers that press on each other", function()
  it(
    "do not form an arch over a door",
    function()
      allArrive {
        agent = 12,
        target = { 198, 249 },
        speed = 2,
        diagonal = true,
        tiles = { { 10, 12, "#" }, { 11, 13, "#" }, { 13, 13, "#" }, { 14, 14, "/" }, { 12, 15, "#" } },
        chasers = {
          { circle(12), 178.98, 160.83, 0.84 },
          { circle(8.3), 167.95, 175.88, 1.4, 0.2 },
          { triangle(2.3), 177.45, 168.41, 0.75 },
          { triangle(12), 193.73, 171.77, 0.94, 9 },
          { triangle(12), 177.43, 175.54 },
          { box(12), 189.39, 186, 1.09 },
          { circle(6.9), 198.85, 188.54, 1.23 },
          { box(12), 178.45, 186, 1.16, 0.2 },
          { circle(5.3), 173.38, 171.8, 1.43 },
          { circle(12), 184.25, 171.58, 0.89, 9 },
        },
      }
    end
  )

  it(
    "do not keep the first from turning into a side passage",
    function()
      allArrive {
        agent = 12,
        target = { 55, 20 },
        speed = 7,
        diagonal = true,
        tiles = { { 3, 2, "#" }, { 5, 2, "#" }, { 4, 4, "#" } },
        segments = { { 97.64, 60.55 } },
        chasers = {
          { triangle(7.3), 56.56, 31.96, 0.82, 0.2 },
          { triangle(5.5), 80.27, 52.12, 1.32, 0.2 },
          { capsule(6), 69.23, 38, 0.98 },
          { box(12), 50.11, 38.64, 1.19 },
          { box(12), 87.28, 45.27, 1.15 },
          { box(12), 60.07, 41.67, 1.3 },
        },
      }
    end
  )

  it(
    "do not nudge one off the line of an opening that it just fits",
    function()
      allArrive {
        agent = 16,
        target = { 105, 173 },
        tiles = { { 9, 12, "/" }, { 9, 14, "#" } },
        chasers = { { circle(9.8), 159.01, 196.5, 0.7, 0.2 }, { triangle(16), 152, 200.01, 0.69 } },
      }
    end
  )

  it(
    "do not send one back to the mouth of a corridor each time that it enters",
    function()
      allArrive {
        agent = 16,
        target = { 232, 40 },
        diagonal = true,
        tiles = { { 13, 10, "#" }, { 14, 10, "#" }, { 16, 10, "#" } },
        chasers = { { box(16), 217.95, 168, 1.33 }, { circle(14.3), 233.11, 163.32, 0.79, 9 } },
      }
    end
  )

  it("do not push a small one through a slit into a closed room", function()
    local tiles = {}
    for column = 1, 16 do
      if column ~= 9 then tiles[#tiles + 1] = { column, 9, "#" } end
    end
    -- This row overlaps, and throws out its light end.
    local chasers = { { circle(14), 136, 132, 0.5, 0.2 } }
    for i = 2, 9 do
      chasers[i] = { circle(14), 136, 132 - i * 2, 0.5, 9 }
    end
    allArrive { agent = 22, target = { 136, 40 }, tiles = tiles, chasers = chasers }
  end)
end)

describe("a chaser where the agent does not fit", function()
  it(
    "goes round a corner that it can see the target past",
    function()
      allArrive {
        agent = 16,
        target = { 159, 160 },
        speed = 2,
        tiles = { { 9, 11, "#" } },
        chasers = { { box(5.6), 125.19, 159.23, 0.7 } },
      }
    end
  )

  it(
    "keeps out of a gap that it can only see through",
    function()
      allArrive {
        agent = 22,
        target = { 160, 66 },
        speed = 2,
        tiles = { { 9, 5, "/" }, { 11, 6, "#" } },
        chasers = { { triangle(22), 149, 81, 0.6 } },
      }
    end
  )
end)

describe("a chaser smaller than the agent", function()
  it(
    "goes back from a gap though the dead end beyond it is nearer",
    function()
      allArrive {
        agent = 22,
        target = { 193, 191 },
        tiles = { { 4, 8, "/" }, { 1, 9, "#" }, { 3, 9, "#" }, { 4, 11, "/" }, { 2, 12, "#" } },
        chasers = { { triangle(9.6), 48.83, 148.47 } },
      }
    end
  )

  it(
    "leaves a strip in which the agent fits but can go to no node",
    function()
      allArrive {
        agent = 22,
        target = { 89, 93 },
        speed = 7,
        diagonal = true,
        tiles = { { 10, 6, "/" } },
        segments = { { 102.24, 55.31, 6.304 } },
        chasers = { { triangle(17.8), 168.51, 68.78, 0.8 } },
      }
    end
  )
end)

describe("a chaser as large as the agent", function()
  it(
    "does not cut toward its lane where that hooks it on the end of a wall",
    function()
      allArrive {
        agent = 16,
        target = { 227, 61 },
        speed = 7,
        diagonal = true,
        tiles = {},
        segments = { { 188.48, 65.18, 0.822 } },
        chasers = { { triangle(16), 180.72, 57.64 } },
      }
    end
  )

  it(
    "passes a corner that hides the target but not the centre of its cell",
    function()
      allArrive { agent = 16, target = { 58, 17 }, tiles = { { 9, 1, "#" } }, chasers = { { box(16), 170, 24, 0.5 } } }
    end
  )

  it(
    "enters an opening that it just fits from a hair beside it",
    function()
      allArrive {
        agent = 16,
        target = { 51, 10 },
        speed = 2,
        tiles = {
          { 5, 1, "/" },
          { 14, 8, "/" },
          { 5, 10, "#" },
          { 8, 10, "/" },
          { 12, 10, "#" },
          { 5, 11, "#" },
          { 7, 11, "#" },
          { 4, 12, "/" },
          { 7, 12, "/" },
          { 11, 12, "/" },
          { 10, 13, "#" },
        },
        chasers = { { triangle(16), 183.85, 184.3, 0.7 } },
      }
    end
  )

  it(
    "does not stop at the mouth of a passage",
    function()
      allArrive {
        agent = 22,
        target = { 18, 80 },
        speed = 2,
        tiles = { { 8, 4, "#" }, { 8, 7, "#" }, { 9, 7, "[" } },
        chasers = { { box(22), 152, 84 } },
      }
    end
  )

  it("enters a door that it just fits while others press on its sides", function()
    local tiles = {}
    for column = 1, 16 do
      if column ~= 9 then tiles[#tiles + 1] = { column, 14, "#" } end
    end
    allArrive {
      agent = 16,
      target = { 55, 240 },
      tiles = tiles,
      chasers = {
        { capsule(8), 163.97, 200.397 },
        { box(16), 135.97, 200, 1.1, 9 },
        { circle(16), 127, 199.829, 1.4, 0.2 },
        { box(13), 144.935, 201.486, 1.4 },
        { box(7.5), 153.396, 204.25, 1.4, 9 },
        { triangle(16), 151.97, 189.282, 1.1, 9 },
        { circle(16), 129.827, 183.944, 0.6 },
      },
    }
  end)
end)
