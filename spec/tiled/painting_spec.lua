-- What collides is what Tiled paints: each tile's picture is exactly its collision shape.
local maps = require "tiled.maps"
local thud = require "thud"
local tiled = require "thud.tiled"

local H, V, D, TURN = maps.H, maps.V, maps.D, maps.TURN
local FLIPS = { 0, H, V, H + V, D, D + H, D + V, D + H + V }
local ALIGNMENTS = { "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright" }
local ORIENTATIONS = {
  orthogonal = { orientation = "orthogonal", tilewidth = 32, tileheight = 24 },
  isometric = { orientation = "isometric", tilewidth = 48, tileheight = 24 },
}
for _, axis in ipairs { "x", "y" } do
  for _, index in ipairs { "odd", "even" } do
    for _, orientation in ipairs { "staggered", "hexagonal" } do
      ORIENTATIONS[("%s, %s %s"):format(orientation, index, axis)] = {
        orientation = orientation,
        staggeraxis = axis,
        staggerindex = index,
        hexsidelength = 12,
        tilewidth = 40,
        tileheight = 32,
      }
    end
  end
end

--- Writes a white picture of the points that `isPainted` picks.
local function picture(name, width, height, isPainted)
  local lines = { ('"%d %d 2 1"'):format(width, height), '". c None"', '"x c #ffffff"' }
  for y = 0.5, height do
    local row = {}
    for x = 0.5, width do
      row[#row + 1] = isPainted(x, y) and "x" or "."
    end
    lines[#lines + 1] = '"' .. table.concat(row) .. '"'
  end
  maps.write(name, "/* XPM */\nstatic char *picture[] = {\n" .. table.concat(lines, ",\n") .. "};\n")
  return ('<image source="%s" width="%d" height="%d"/>'):format(name, width, height)
end

-- With no symmetry: a bar, a turned bar, a triangle and an ellipse, on a tile of 24 by 32.
local SHAPES = maps.shapes {
  maps.object { width = 14, height = 7 },
  maps.object { x = 7, y = 7, width = 12, height = 7, rotation = 90 },
  maps.object({ x = 24, y = 4 }, '<polygon points="0,0 0,16 -12,16"/>'),
  maps.object({ x = 2, y = 22, width = 16, height = 10 }, "<ellipse/>"),
}
local function isInShapes(x, y)
  return (x < 14 and y < 7)
    or (x < 7 and y < 19)
    or (y < 20 and (24 - x) / 12 < (y - 4) / 16)
    or ((x - 10) / 8) ^ 2 + ((y - 27) / 5) ^ 2 < 1
end

local function shapedTileset(values)
  local merged = { tilewidth = 24, tileheight = 32, tilecount = 1, columns = 1 }
  for name, value in pairs(values or {}) do
    merged[name] = value
  end
  return maps.tileset({ SHAPES }, merged, '<tileoffset x="3" y="-2"/>' .. picture("shapes.xpm", 24, 32, isInShapes))
end

local function sized(values, columns, rows)
  local merged = { width = columns, height = rows }
  for name, value in pairs(values) do
    merged[name] = value
  end
  return merged
end

--- Compares a fifth of the pixels, but for those within `margin` of an edge, which Tiled rounds and outlines. Returns
--- the level and the picture's size.
local function compare(body, values, margin)
  local path, output = maps.tmx(body, values), maps.path("painted.ppm")
  maps.runTiled(("tmxrasterizer --no-smoothing %s %s"):format(maps.quote(path), maps.quote(output)))
  local width, height, pixels = maps.contents(output):match("^P6%s+(%d+)%s+(%d+)%s+255%s(.*)$")
  width, height = tonumber(width), tonumber(height)
  local world = thud.newWorld()
  local level = assert(tiled.load(world, path))
  assert.same({}, level.warnings)

  local function isPainted(x, y) return pixels:byte(3 * (y * width + x) + 1) > 127 end
  local function isNearEdge(x, y)
    -- Tiled marks a polygon's first point with a dot.
    for _, object in ipairs(level.objects) do
      if object.points and (object.points[1] - x) ^ 2 + (object.points[2] - y) ^ 2 < 25 then return true end
    end
    for dy = -margin, margin do
      for dx = -margin, margin do
        if isPainted(x + dx, y + dy) ~= isPainted(x, y) then return true end
      end
    end
  end
  local found, painted = {}, 0
  for y = margin, height - 1 - margin do
    for x = margin + y * 2 % 5, width - 1 - margin, 5 do
      local _, count = world:queryPoint(level.x + x + 0.5, level.y + y + 0.5, nil, found)
      if (count > 0) ~= isPainted(x, y) and not isNearEdge(x, y) then
        error(("at %d, %d Tiled paints %s"):format(x, y, count > 0 and "nothing" or "what does not collide"))
      end
      if count > 0 then painted = painted + 1 end
    end
  end
  assert(painted > 150, "too little was painted to compare")
  return level, width, height
end

describe("what tmxrasterizer paints collides:", function()
  if not maps.hasProgram("tmxrasterizer") then return pending("needs Tiled") end
  teardown(maps.clean)

  for name, values in pairs(ORIENTATIONS) do
    it("tiles with every flip, " .. name, function()
      local gids = {}
      for i = 1, 9 * 9 do
        gids[i] = 0
      end
      for i = 0, 15 do
        local turn = i >= 8 and values.orientation == "hexagonal" and TURN or 0
        gids[(math.floor(i / 4) * 2 + 1 + i % 2) * 9 + i % 4 * 2 + 1 + math.floor(i / 8)] = 1 + FLIPS[i % 8 + 1] + turn
      end
      local layer = maps.layer("a", gids, {}, { width = 9, height = 9, offsetx = 2, offsety = 1 })
      compare(shapedTileset() .. '<group offsetx="5" offsety="3">' .. layer .. "</group>", sized(values, 9, 9), 1)
    end)

    it("whole cells, " .. name, function()
      local width, height = values.tilewidth, values.tileheight
      local side = values.orientation == "hexagonal" and values.hexsidelength or 0
      local sideX, sideY = values.staggeraxis == "x" and side or 0, values.staggeraxis == "y" and side or 0
      local image = picture("cell.xpm", width, height, function(x, y)
        local across = math.max(0, math.abs(2 * x - width) - sideX) / (width - sideX)
        local down = math.max(0, math.abs(2 * y - height) - sideY) / (height - sideY)
        return name == "orthogonal" or across + down <= 1
      end)
      local tileset = maps.tileset({}, { tilewidth = width, tileheight = height }, image)
      local layer = maps.layer("Collision", { 1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1 }, {}, { width = 4, height = 3 })
      local level, paintedWidth, paintedHeight = compare(tileset .. layer, sized(values, 4, 3), 1)
      assert.same({ 0, 0, paintedWidth, paintedHeight }, { level.x, level.y, level.width, level.height })
    end)
  end

  for _, name in ipairs { "orthogonal", "isometric", "staggered, odd y", "hexagonal, even x" } do
    local values = ORIENTATIONS[name]
    local function place(i)
      if name == "isometric" then return 40 + i % 5 * 64, 40 + math.floor(i / 5) * 64 end
      return 60 + i % 5 * 80, 60 + math.floor(i / 5) * 80
    end
    local size = sized(values, name == "orthogonal" and 14 or 15, name == "staggered, odd y" and 26 or 15)

    it("tile objects with every anchor and flip, scaled and turned, " .. name, function()
      local tilesets, objects = {}, {}
      for i = 1, 10 do
        tilesets[i] = shapedTileset { firstgid = i, objectalignment = ALIGNMENTS[i] or false }
      end
      for i = 0, 19 do
        local x, y = place(i)
        local flips = FLIPS[i * 3 % 8 + 1]
        objects[i + 1] = maps.object {
          gid = maps.csv { i % 10 + 1 + flips },
          x = x,
          y = y,
          width = i >= 10 and 42,
          height = i >= 10 and 40,
          rotation = i >= 10 and i * 37 % 360 or i % 4 * 90,
        }
      end
      compare(table.concat(tilesets) .. maps.objects("a", objects, {}, { offsetx = 4 }), size, 2)
    end)

    it("objects of every shape, turned, " .. name, function()
      local contents = { "", "<ellipse/>", '<polygon points="22,-3 40,0 16,12 30,34 -8,28 4,-6"/>' }
      local objects = {}
      for i = 0, 14 do
        local x, y = place(i)
        local box = { x = x, y = y, width = 36, height = i < 3 and 36 or 22, rotation = math.floor(i / 3) * 67.5 }
        objects[i + 1] = maps.object(box, contents[i % 3 + 1])
      end
      compare(maps.objects("Collision", objects, {}, { color = "#ffffff" }), size, 3)
    end)

    it("an infinite map round the origin, " .. name, function()
      local chunks = {}
      -- With these chunks and this height, old and new versions of Tiled crop an isometric picture alike.
      for i, corner in ipairs { { -16, -16 }, { -16, 16 } } do
        local gids = {}
        for cell = 1, 256 do
          gids[cell] = cell % 23 == 0 and 1 + FLIPS[cell % 8 + 1] or 0
        end
        chunks[i] = ('<chunk x="%d" y="%d" width="16" height="16">%s</chunk>'):format(
          corner[1],
          corner[2],
          maps.csv(gids)
        )
      end
      local layer = '<layer name="a" width="3" height="16"><data encoding="csv">'
        .. table.concat(chunks)
        .. "</data></layer>"
      local infinite = sized(values, 3, 16)
      infinite.infinite, infinite.tilewidth, infinite.tileheight = 1, 24, name == "isometric" and 12 or 20
      compare(shapedTileset() .. layer, infinite, 1)
    end)
  end

  it("whole images of a collection, on a solid layer", function()
    local function tile(name, width, height)
      return picture(name, width, height, function() return true end)
    end
    local tileset = maps.tileset(
      { tile("tall.xpm", 12, 44), tile("wide.xpm", 40, 10) },
      { tilewidth = 40, tileheight = 44 }
    )
    local gids = {}
    for i = 1, 12 * 12 do
      gids[i] = 0
    end
    gids[37], gids[40], gids[97], gids[102] = 1, 2, 1 + D, 2 + D + H
    local objects = maps.objects("Collision", { maps.object { gid = 2, x = 120, y = 60, rotation = 20 } })
    compare(tileset .. maps.layer("Collision", gids, {}, { width = 12, height = 12 }) .. objects, sized({}, 12, 12), 1)
  end)
end)
