local core = require "thud.core"
local maps = require "tiled.maps"
local thud = require "thud"
local tiled = require "thud.tiled"

local COUNT = 36

--- A map of one row with every tile of the tileset, in a folder of its own.
local function paintAll(name)
  for _, file in ipairs { "collision.tsx", "collision.png" } do
    maps.write(file, maps.contents("examples/tileset/" .. file))
  end
  local gids = {}
  for i = 1, COUNT do
    gids[i] = i
  end
  local size = { width = COUNT, height = 1 }
  return maps.tmx('<tileset firstgid="1" source="collision.tsx"/>' .. maps.layer(name, gids, {}, size), size)
end

describe("the collision tileset", function()
  teardown(maps.clean)

  for _, name in ipairs { "Anything", "Collision" } do
    it("has every set of faces, slopes, halves and ledges, on a layer named " .. name, function()
      local level = assert(tiled.load(thud.newWorld(), paintAll(name)))
      assert.same({}, level.warnings)
      local map, looks = level.tilemaps[name], {}
      for col = 1, COUNT do
        local look = core.describeTile(map, col, 1)
        local key = look and { table.concat(look.sides, " "), tostring(look.ledge) } or {}
        for _, part in ipairs(look and core.describeShape(look.shape) or {}) do
          key[#key + 1] = table.concat(part, " ")
        end
        assert.is_nil(looks[table.concat(key, ";")])
        looks[table.concat(key, ";")] = true
        assert.equal(col ~= 16, look ~= nil)
      end
      assert.same({ "top" }, core.describeTile(map, 15, 1).sides)
      assert.equal("down", core.describeTile(map, 33, 1).ledge)
    end)
  end

  it("is what its script writes", function()
    local status, _, errors =
      maps.run(("%s examples/tileset/draw.lua %s"):format(os.getenv("THUD_LUA"), maps.quote(maps.path("."))))
    assert.equal(0, status, errors)
    assert.equal(maps.contents("examples/tileset/collision.tsx"), maps.contents(maps.path("collision.tsx")))
    local function pixels(path) return (require("zlib").inflate()(maps.contents(path):match("IDAT(.*)"))) end
    assert(pixels("examples/tileset/collision.png") == pixels(maps.path("collision.png")), "the picture differs")
  end)

  it("opens in Tiled, and its slopes and halves are painted where they collide", function()
    if not maps.hasProgram("tmxrasterizer") then return pending("needs Tiled") end
    local path, output, world = paintAll("a"), maps.path("painted.ppm"), thud.newWorld()
    assert(tiled.load(world, path))
    maps.runTiled(("tmxrasterizer %s %s"):format(maps.quote(path), maps.quote(output)))
    local pixels = maps.contents(output):match("^P6%s+576%s+16%s+255%s(.*)$")
    for y = 0, 15 do
      for x = 16 * 16, COUNT * 16 - 1 do
        local at = 3 * (y * 576 + x)
        local _, count = world:queryCircle(x + 0.5, y + 0.5, 0.01)
        assert((count > 0) == (pixels:sub(at + 1, at + 3) ~= "\0\0\0"), ("pixel %d, %d"):format(x, y))
      end
    end
  end)
end)
