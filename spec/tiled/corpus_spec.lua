-- Other people's maps, saved by many versions of Tiled, against counts that were taken without thud.
local core = require "thud.core"
local thud = require "thud"
local tiled = require "thud.tiled"

local DIRECTORY = os.getenv("THUD_DATA") and os.getenv("THUD_DATA") .. "/tiled/"
local expectations = DIRECTORY and io.open(DIRECTORY .. "expected.tsv")

local function summarise(map)
  local sums = { orientation = map.orientation, layers = 0, cells = 0, flipped = 0, checksum = 0, objects = 0 }
  for _, layer in ipairs(map.layers) do
    sums.layers = sums.layers + (layer.kind == "tiles" and 1 or 0)
    sums.objects = sums.objects + #(layer.objects or {})
    for _, chunk in ipairs(layer.chunks or {}) do
      for i, gid in ipairs(chunk.gids) do
        if gid ~= 0 then
          local x, y = chunk.x + (i - 1) % chunk.columns, chunk.y + math.floor((i - 1) / chunk.columns)
          sums.cells, sums.flipped = sums.cells + 1, sums.flipped + (gid >= 2 ^ 28 and 1 or 0)
          sums.checksum = sums.checksum + x * 31 + y * 17 + gid % 2 ^ 28
        end
      end
    end
  end
  return sums
end

-- The only true faults in these maps.
local FAULTS = { ["rs-tiled/templates/example.tmx"] = 'the template "%a+%.tx" cannot be read' }

local function hasOutline(object)
  return object.shape ~= "point" and object.shape ~= "text" and (object.points or object.width > 0 or object.height > 0)
end

local function checkAllSolid(path, cells)
  local map, layers = assert(tiled.read(DIRECTORY .. path)), {}
  for _, layer in ipairs(map.layers) do
    layers[layer.name] = true
  end
  local level = assert(tiled.load(thud.newWorld(), DIRECTORY .. path, { layers = layers }))
  local colliders, faulty = #level.bodies - #level.tilemaps, 0
  for _, object in ipairs(level.objects) do
    colliders = colliders - #object.bodies
    if hasOutline(object) and not object.body then faulty = faulty + 1 end
  end
  for _, tilemap in ipairs(level.tilemaps) do
    local columns, rows = tilemap:getSize()
    for i = 0, columns * rows - 1 do
      if core.describeTile(tilemap, i % columns + 1, math.floor(i / columns) + 1) then colliders = colliders + 1 end
    end
  end
  assert.equal(cells, colliders)
  assert.equal(0, faulty)
  for _, warning in ipairs(level.warnings) do
    assert.matches(FAULTS[path] or cells == 0 and "nothing collides" or "^$", warning)
  end
end

describe("a real map", function()
  if not expectations then return pending("needs THUD_DATA") end
  expectations:read("*l")
  for line in expectations:lines() do
    local path, orientation, layers, cells, flipped, checksum, objects = line:match(("([^\t]*)\t"):rep(7))

    it("is read rightly: " .. path, function()
      local map = assert(tiled.read(DIRECTORY .. path))
      assert.same({
        orientation = orientation,
        layers = tonumber(layers),
        cells = tonumber(cells),
        flipped = tonumber(flipped),
        checksum = tonumber(checksum),
        objects = tonumber(objects),
      }, summarise(map))
    end)

    it(
      "has a collider for each tile and outline when all is solid: " .. path,
      function() checkAllSolid(path, tonumber(cells)) end
    )
  end
  expectations:close()
end)
