-- Parses Tiled's XML into tables with the layout of its JSON, so that one reader serves every format.
local Node = require "thud.tiled.read.node"
local entityChecker = require "thud.tiled.read.entities"
local fault = require "thud.tiled.fault"
local libraries = require "thud.tiled.read.libraries"
local limits = require "thud.tiled.limits"

---@param parent table
---@param key string
---@param element any
local function append(parent, key, element)
  if type(parent[key]) ~= "table" then parent[key] = {} end
  parent[key][#parent[key] + 1] = element
end

--- Gives a <property> or an <item> the `value` that it would have in JSON.
---@param element table
---@param text string
---@return thud.tiled.Entry
local function toEntry(element, text)
  if element.type == "class" or element.type == "list" then
    element.value = element.items or {}
  elseif (element.value or "") == "" then
    -- A string of several lines is the element's text, and a file of object types calls the value `default`.
    element.value = element.default or (element.value and not text:find("%S") and "" or text)
  end
  return element
end

--- The `points` of a polygon or polyline, as JSON lists them.
---@param element table
---@return table[]
local function pointsOf(element)
  local points = {}
  for point in (element.points or ""):gsub("%s+", " "):gsub(" ?, ?", ","):gmatch("%S+") do
    local x, y = point:match("^([^,]*),(.*)$")
    points[#points + 1] = { x = x or point, y = y }
  end
  return points
end

--- By an element's name: how it is added to its parent when it ends. Other elements are of no use to collision.
---@type table<string, fun(parent: table, element: table, text: string, name: string, parentName: string)>
local attach = {}

for name, key in pairs { tileset = "tilesets", tile = "tiles", object = "objects", objecttype = "objecttypes" } do
  attach[name] = function(parent, element, _, _, parentName)
    if parentName == "template" then
      parent[name] = element
    else
      append(parent, key, element)
    end
  end
end

for _, name in ipairs { "layer", "objectgroup", "imagelayer", "group" } do
  attach[name] = function(parent, element, _, _, parentName)
    element.type = name == "layer" and "tilelayer" or name
    if parentName == "tile" then
      parent[name] = element
    else
      append(parent, "layers", element)
    end
  end
end

for _, name in ipairs { "tileoffset", "grid", "ellipse", "capsule", "point", "text" } do
  attach[name] = function(parent, element) parent[name] = element end
end

function attach.polygon(parent, element, _, name) parent[name] = pointsOf(element) end
attach.polyline = attach.polygon

function attach.image(parent, element)
  parent.image, parent.imagewidth, parent.imageheight = element.source or "embedded", element.width, element.height
end

function attach.chunk(parent, element, text)
  element.data = element.gids or text
  append(parent, "chunks", element)
end

function attach.data(parent, element, text, _, parentName)
  if parentName ~= "layer" then return end
  parent.encoding, parent.compression = element.encoding, element.compression
  parent.chunks, parent.data = element.chunks, element.gids or text
end

function attach.properties(parent, element)
  for _, entry in ipairs(type(element.properties) == "table" and element.properties or {}) do
    append(parent, "properties", entry)
  end
end

function attach.property(parent, element, text, _, parentName)
  if parentName == "properties" or parentName == "objecttype" then
    append(parent, "properties", toEntry(element, text))
  end
end

function attach.item(parent, element, text) append(parent, "items", toEntry(element, text)) end

--- The text with an XML declaration that expat accepts. It refuses one that follows blank lines, one that names an
--- encoding which the text is no longer in, and one that names any encoding but UTF-8, UTF-16, ASCII and Latin-1.
---@param text string
---@param path string
---@param isUtf8 boolean
---@param warn fun(message: string)
---@return string
local function withUsableDeclaration(text, path, isUtf8, warn)
  local blank, declaration, rest = text:match("^(%s*)(<%?xml%s[^>]*>)()")
  if not blank then return text end
  local declared = declaration:match("encoding%s*=%s*[\"']([^\"']*)") or "UTF-8"
  if blank == "" and declared == "UTF-8" then return text end
  -- The line breaks stay, so that messages name the right lines.
  local body = (blank .. declaration):gsub("[^\n]+", "") .. text:sub(rest)
  local name = declared:lower():gsub("%p", "")
  if isUtf8 or name:find("^utf") then return body end
  if name ~= "iso88591" and name ~= "latin1" and body:find("[\128-\255]") then
    local message = "%s: its encoding %s is read as Latin-1, which may garble names; save it as UTF-8"
    warn(message:format(path, fault.quote(declared)))
  end
  return '<?xml version="1.0" encoding="ISO-8859-1"?>' .. body
end

---@param text string
---@param path string
---@param isUtf8 boolean
---@param warn fun(message: string)
---@return table root with the name of its element as `type`
return function(text, path, isUtf8, warn)
  local lxp, advice = libraries.find("lxp")
  if not lxp then fault.raise("%s: %s", path, advice) end
  ---@cast lxp table
  local elements, names, texts, depth = {}, {}, {}, 0
  local root, refusal
  -- A layer with no encoding has a <tile> element for each cell. Those are too many to keep, so only their gids are.
  local gids ---@type any[]? of the open <data> or <chunk>, once it has a <tile>
  local depthInCell = 0

  local function refuse(parser, cause)
    refusal = refusal or ("%s:%d: %s"):format(path, (parser:pos()), cause)
    parser:stop()
  end

  local function keepText(_, piece) table.insert(texts[depth], piece) end

  local callbacks = { CharacterData = keepText } ---@type table<string, function|false>
  local checkEntity = entityChecker(text)
  function callbacks.EntityDecl(parser, name, isParameter, value)
    local cause = checkEntity(name, isParameter, value)
    if cause then refuse(parser, cause) end
  end
  -- Expat opens no file itself. What the entity stands for is then missing, and might be anything.
  function callbacks.ExternalEntityRef(parser, _, _, file)
    refuse(parser, ("the external entity %s is not read"):format(fault.quote(file)))
  end
  function callbacks.StartElement(parser, name, element)
    if not gids and name == "tile" and (names[depth] == "data" or names[depth] == "chunk") then
      gids = {}
      elements[depth].gids, callbacks.CharacterData = gids, false
    end
    if gids then
      if depthInCell == 0 and name == "tile" then gids[#gids + 1] = element.gid or 0 end
      depthInCell = depthInCell + 1
    else
      depth = depth + 1
      element[Node.LINE] = parser:pos()
      elements[depth], names[depth], texts[depth] = element, name, {}
    end
    if depth + depthInCell > limits.syntaxNesting then
      refuse(parser, ("elements are nested deeper than the limit of %d"):format(limits.syntaxNesting))
    end
  end
  function callbacks.EndElement(_, name)
    if depthInCell > 0 then
      depthInCell = depthInCell - 1
      return
    end
    local element, content = elements[depth], table.concat(texts[depth])
    depth, gids, callbacks.CharacterData = depth - 1, nil, keepText
    if depth == 0 then
      root, element.type = element, name
    elseif attach[name] then
      attach[name](elements[depth], element, content, name, names[depth])
    end
  end

  local parser = lxp.new(callbacks)
  local ok, cause, line = parser:parse(withUsableDeclaration(text, path, isUtf8, warn))
  if ok then
    ok, cause, line = parser:parse()
    if not ok and depth > 0 then cause = ("the file is cut short inside <%s>"):format(names[depth]) end
  end
  if refusal then fault.raise("%s", refusal) end
  if not root then fault.raise("%s:%d: bad XML: %s", path, line, cause) end
  if ok then
    parser:close()
  else
    warn(("%s:%d: what follows </%s> is ignored, as in Tiled"):format(path, line, root.type))
  end
  return root
end
