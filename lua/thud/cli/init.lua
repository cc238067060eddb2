-- The `thud` command: loads a Tiled map as a game would, and describes or draws what collides in it.
local arguments = require "thud.cli.arguments"
local commit = require "thud.tiled.load.level"
local draw = require "thud.draw"
local fault = require "thud.tiled.fault"
local makePlan = require "thud.tiled.load.planner"
local output = require "thud.cli.output"
local report = require "thud.cli.report"
local sources = require "thud.tiled.read.source"
local text = require "thud.draw.text"
local thud = require "thud"

local cli = {}

local SUCCESS, FAILURE, MISUSE = 0, 1, 2

---@param parsed thud.cli.Arguments
---@param out file*
---@param complain fun(message: string)
---@return integer status
local function execute(parsed, out, complain)
  if parsed.help or parsed.version then
    output.write(parsed.help and arguments.HELP or ("thud %s\n"):format(thud.version), nil, out)
    return SUCCESS
  end
  local world, path = thud.newWorld(), parsed.map --[[@as string]]
  local options = { layers = parsed.layers, floor = parsed.floor, project = parsed.project }
  local plan = makePlan(sources.readAll(path, options), options)
  for _, placed in ipairs(plan.world and parsed.output and plan.maps or {}) do
    if output.isSameFile(parsed.output, placed.path) then fault.raise("the output would overwrite %s", placed.path) end
  end
  local level = commit(world, plan)
  if parsed.command == "inspect" then
    output.write(report(plan, level), parsed.output, out)
  else
    output.write(draw.svg(world, { scale = parsed.scale, title = path:match("[^/\\]*$") }), parsed.output, out)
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
