-- Parses Tiled's XML into tables with the layout of its JSON, so that one reader serves every format.
local Node = require "thud.tiled.read.node"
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

--- The value of a <property> or an <item>.
---@param element table
---@param text string
---@return any
local function valueOf(element, text)
  local kind, value = element.type, element.value or text
  if kind == "class" then return element.properties or {} end
  if kind == "list" then return element.items or {} end
  if kind == "bool" then return value:lower() == "true" or value == "1" end
  if kind == "int" or kind == "float" or kind == "object" then return tonumber(value) or value end
  return value
end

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

--- What becomes of each element when it ends. Others are of no use to collision.
---@type table<string, fun(parent: table, element: table, text: string, name: string, parentName: string)>
local attach = {}

for name, key in pairs { tileset = "tilesets", tile = "tiles", object = "objects" } do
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
  if type(parent.properties) ~= "table" then parent.properties = {} end
  for _, property in ipairs(type(element.list) == "table" and element.list or {}) do
    parent.properties[property.name or ""] = property.value
  end
end

function attach.property(parent, element, text)
  append(parent, "list", { name = element.name, value = valueOf(element, text) })
end

function attach.item(parent, element, text) append(parent, "items", valueOf(element, text)) end

--- Removes a declaration that expat would refuse: one after blank lines, or one that a change of encoding made untrue.
---@param text string
---@param isUtf8 boolean
---@return string
local function withoutStaleDeclaration(text, isUtf8)
  local blank, declaration, rest = text:match("^(%s*)(<%?xml%s[^>]*>)()")
  if not blank or (blank == "" and not isUtf8 and not declaration:lower():find("utf%-?16")) then return text end
  return blank .. text:sub(rest)
end

---@param text string
---@param path string
---@param isUtf8 boolean
---@return table root with the name of its element as `type`
return function(text, path, isUtf8)
  local lxp, advice = libraries.find("lxp")
  if not lxp then fault.raise("%s: %s", path, advice) end
  ---@cast lxp table
  local elements, names, texts, depth = {}, {}, {}, 0
  local root, refusal
  -- A layer in this form has an element for each cell, too many to keep.
  local openCells = 0
  local gids ---@type any[]? of the open <data> or <chunk>, once it has a <tile>

  local function refuse(parser, cause)
    refusal = refusal or ("%s:%d: %s"):format(path, (parser:pos()), cause)
    parser:stop()
  end

  local function keepText(_, piece) table.insert(texts[depth], piece) end

  local callbacks = { CharacterData = keepText } ---@type table<string, function|false>
  function callbacks.EntityDecl(parser) refuse(parser, "a map may not declare XML entities") end
  function callbacks.StartElement(parser, name, element)
    if not gids and name == "tile" and (names[depth] == "data" or names[depth] == "chunk") then
      gids = {}
      elements[depth].gids, callbacks.CharacterData = gids, false
    end
    if gids then
      if openCells == 0 and name == "tile" then gids[#gids + 1] = element.gid or 0 end
      openCells = openCells + 1
    else
      depth = depth + 1
      element[Node.LINE] = parser:pos()
      elements[depth], names[depth], texts[depth] = element, name, {}
    end
    if depth + openCells > limits.syntaxNesting then
      refuse(parser, ("elements are nested deeper than the limit of %d"):format(limits.syntaxNesting))
    end
  end
  function callbacks.EndElement(_, name)
    if openCells > 0 then
      openCells = openCells - 1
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
  local ok, cause, line = parser:parse(withoutStaleDeclaration(text, isUtf8))
  if ok then
    ok, cause, line = parser:parse()
    if not ok and depth > 0 then cause = ("the file is cut short inside <%s>"):format(names[depth]) end
  end
  if refusal then fault.raise("%s", refusal) end
  if not ok then fault.raise("%s:%d: bad XML: %s", path, line, cause) end
  parser:close()
  return root
end
