-- Stands in for art: small pictures on one sheet, so that a single batch draws thousands of them.
local graphics = love.graphics

local CELL = 12
local COLORS = {
  w = { 1, 1, 1 },
  k = { 0.08, 0.05, 0.1 },
  p = { 0.62, 0.4, 0.85 },
  g = { 0.42, 0.68, 0.42 },
  r = { 0.85, 0.3, 0.25 },
  y = { 1, 0.8, 0.3 },
  b = { 0.3, 0.55, 1 },
  c = { 0.5, 0.95, 1 },
  m = { 1, 0.35, 0.75 },
}
-- stylua: ignore
local PICTURES = {
  { name = "bat", scale = 1, "p......p", "pp.pp.pp", "pppppppp", "ppwppwpp", ".pppppp.", ".p.pp.p." },
  { name = "ghoul", scale = 1, "..ggggg..", ".ggggggg.", "ggkgggkgg", "ggkgggkgg", "ggggggggg", "gggkkkggg",
    ".ggggggg.", ".gg.g.gg.", ".g.....g." },
  { name = "ogre", scale = 2, "w........w", "wwrrrrrrww", ".rrrrrrrr.", "rryyrryyrr", "rrykrrkyrr", "rrrrrrrrrr",
    "rrkwkkwkrr", ".rkkkkkkr.", ".rrrrrrrr.", ".rr....rr." },
  { name = "hero", scale = 2, "...bb...", "..bbbb..", "bbbbbbbb", ".wkwwkw.", ".wwwwww.", "bbbwwbbb", ".bbbbbb.",
    ".bb..bb." },
  { name = "gem", scale = 2, "..m..", ".mwm.", "mwmmm", ".mmm.", "..m.." },
  { name = "bolt", scale = 1, ".cc.", "cwwc", "cwwc", ".cc." },
  { name = "spark", scale = 1, ".y.", "ywy", ".y." },
}

local pixels, figures = love.image.newImageData(CELL * #PICTURES, CELL), {}
for i, rows in ipairs(PICTURES) do
  local left, width, height = (i - 1) * CELL + 1, #rows[1], #rows
  for y, row in ipairs(rows) do
    for x, letter in row:gmatch("()(%a)") do
      pixels:setPixel(left + x - 1, y, unpack(COLORS[letter]))
    end
  end
  local quad = graphics.newQuad(left, 1, width, height, pixels:getDimensions())
  figures[rows.name] = { quad = quad, scale = rows.scale, x = width / 2, y = height / 2 }
end
local sheet = graphics.newImage(pixels)
sheet:setFilter("nearest")
local batch = graphics.newSpriteBatch(sheet, 16000, "stream")

local sprites = {}

--- Queues a picture with its centre there.
---@param name string
---@param x number
---@param y number
function sprites.add(name, x, y)
  local figure = figures[name]
  batch:add(figure.quad, x, y, 0, figure.scale, figure.scale, figure.x, figure.y)
end

--- Draws all that is queued.
function sprites.flush()
  graphics.draw(batch)
  batch:clear()
end

return sprites
