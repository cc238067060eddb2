-- The `thud` command.
local Documents = require "thud.tiled.read.documents"
local arguments = require "thud.cli.arguments"
local build = require "thud.tiled.load.level"
local draw = require "thud.draw"
local fault = require "thud.tiled.fault"
local readMap = require "thud.tiled.read.map"
local report = require "thud.cli.report"
local text = require "thud.draw.text"
local thud = require "thud"

local cli = {}

local SUCCESS, FAILURE, MISUSE = 0, 1, 2

---@param content string
---@param path string? nil or "-" for the stream
---@param stream file*
local function write(content, path, stream)
  local file, cause = stream, nil ---@type file*?, string?
  if path and path ~= "-" then
    file, cause = io.open(path, "wb")
  end
  if file then
    cause = select(2, file:write(content)) or select(2, file:flush())
    if file ~= stream then file:close() end
  end
  if cause then fault.raise("the output cannot be written: %s", cause) end
end

---@param parsed thud.cli.Arguments
---@param out file*
---@param complain fun(message: string)
---@return integer status
local function execute(parsed, out, complain)
  if parsed.help or parsed.version then
    write(parsed.help and arguments.HELP or ("thud %s\n"):format(thud.version), nil, out)
    return SUCCESS
  end
  local world, path = thud.newWorld(), parsed.map --[[@as string]]
  local plan = build.plan(readMap(path), Documents.nameOf(path), { layers = parsed.layers, floor = parsed.floor })
  local level = build.commit(world, plan)
  if parsed.command == "inspect" then
    write(report(plan, level), parsed.output, out)
  else
    write(draw.svg(world, { scale = parsed.scale, title = path:match("[^/\\]*$") }), parsed.output, out)
    for _, warning in ipairs(level.warnings) do
      complain("warning: " .. warning)
    end
  end
  return parsed.strict and #level.warnings > 0 and FAILURE or SUCCESS
end

---@param words string[] the command line, without the program's name
---@param out file*
---@param err file*
---@return integer status
function cli.run(words, out, err)
  local function complain(message) err:write("thud: ", text.printable(message), "\n") end
  local parsed, mistake = arguments.parse(words)
  if not parsed then
    complain(mistake)
    err:write('Try "thud --help".\n')
    return MISUSE
  end
  local status, message = fault.catch(execute, parsed, out, complain)
  if not status then complain(message) end
  return status or FAILURE
end

return cli
