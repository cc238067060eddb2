-- Other people's maps, saved by many versions of Tiled, against counts that were taken without thud.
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
  end
  expectations:close()
end)
