-- Parses the command line of `thud`, and holds its help text.
local output = require "thud.cli.output"

local arguments = {}

arguments.HELP = [[
Usage: thud inspect [OPTION]... MAP    say what collides in a Tiled map, and why
       thud svg [OPTION]... MAP        draw it as SVG

MAP is a TMX or JSON map, a Lua export, or a .world file.

Options:
  --solid LAYER       make all of a layer collide      (these three may be repeated)
  --sensor LAYER      make all of a layer a sensor
  --ignore LAYER      make none of a layer collide
  --floor LAYER       make every cell solid that has no tile in this layer
  --project FILE      take class defaults from FILE, not the nearest .tiled-project
  --no-project        take no class defaults
  --strict            fail if the map gives a warning
  -o, --output FILE   write to FILE, not to standard output
  --scale NUMBER      pixels of the picture for each pixel of the map (svg only)
  -h, --help          show this text
  -v, --version       show the version

Exit status: 0 on success, 1 if the map cannot be used or the output cannot be
written, 2 for a mistake on the command line.
]]

---@class thud.cli.Arguments
---@field command string?
---@field map string?
---@field layers table<string, boolean|table>
---@field floor string?
---@field project string|false|nil
---@field noProject boolean?
---@field output string?
---@field scale number?
---@field strict boolean?
---@field help boolean?
---@field version boolean?

local SHORT = { ["-h"] = "--help", ["-v"] = "--version", ["-o"] = "--output" }
local FLAGS =
  { ["--help"] = "help", ["--version"] = "version", ["--strict"] = "strict", ["--no-project"] = "noProject" }
local VALUES = { ["--floor"] = "floor", ["--output"] = "output", ["--scale"] = "scale", ["--project"] = "project" }
local LAYERS = { ["--solid"] = true, ["--sensor"] = { sensor = true }, ["--ignore"] = false }

--- Adds the command and the map to `parsed`, and checks that its parts go together.
---@param parsed thud.cli.Arguments
---@param operands string[]
---@return string? mistake
local function complete(parsed, operands)
  parsed.command, parsed.map = operands[1], operands[2]
  if parsed.command == "help" then parsed.help = true end
  if parsed.help or parsed.version then return nil end
  if not parsed.command then return "give a command, inspect or svg" end
  if parsed.command ~= "inspect" and parsed.command ~= "svg" then
    return ('unknown command "%s": the commands are inspect and svg'):format(parsed.command)
  end
  if not parsed.map then return parsed.command .. " needs a map" end
  if operands[3] then return ('%s takes one map, but "%s" follows it'):format(parsed.command, operands[3]) end
  if parsed.output and output.isSameFile(parsed.output, parsed.map) then return "the output would overwrite the map" end
  if parsed.project and parsed.noProject then return "give --project or --no-project, not both" end
  if parsed.noProject then parsed.project = false end
  if not parsed.scale then return nil end
  if parsed.command ~= "svg" then return "--scale is for svg only" end
  local scale = tonumber(parsed.scale) or 0
  if scale >= 1e-6 and scale <= 1e6 then
    parsed.scale = scale
    return nil
  end
  return ('--scale needs a number above 0, not "%s"'):format(parsed.scale)
end

---@param words string[]
---@return thud.cli.Arguments? parsed
---@return string? mistake
function arguments.parse(words)
  local parsed = { layers = {} } ---@type table<string, any>
  local operands, at, optionsEnded = {}, 1, false
  while words[at] do
    local word = words[at]
    local name, value = word:match("^(%-%-[^=]+)=(.*)$")
    name, at = name or SHORT[word] or word, at + 1
    if optionsEnded or not word:find("^%-.") then
      operands[#operands + 1] = word
    elseif word == "--" then
      optionsEnded = true
    elseif FLAGS[word] or FLAGS[SHORT[word]] then
      parsed[FLAGS[name]] = true
    elseif VALUES[name] or LAYERS[name] ~= nil then
      if not value then
        value, at = words[at], at + 1
      end
      if not value then return nil, name .. " needs a value" end
      if VALUES[name] then
        parsed[VALUES[name]] = value
      else
        parsed.layers[value] = LAYERS[name]
      end
    else
      return nil, ('unknown option "%s"'):format(word)
    end
  end
  local mistake = complete(parsed, operands)
  if mistake then return nil, mistake end
  return parsed
end

return arguments
