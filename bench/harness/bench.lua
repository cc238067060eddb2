-- What a workload is given. A file in bench/workloads returns `function(bench)`, which calls `bench:time` or
-- `bench:weigh` once for each of its figures. A figure is named after the file: `tiles`, or `tiles.merged`.
local figures = require "harness.figures"
local measure = require "harness.measure"
local peers = require "harness.peers"
local plain = require "harness.plain"
local shell = require "harness.shell"

local ROUNDS = 5

---@class bench.Peer
---@field name string
---@field start fun(library: table, cellSize?: number): bench.Frame
---@field cellSizes? number[] tried first; the fastest is used

---@class bench.Baseline
---@field name string
---@field start bench.Start
---@field otherWork? boolean the two counts need not agree

--- A figure has at most one of `peer`, `baseline`, `twin` and `plainC`.
---@class bench.Timed
---@field name string
---@field work string what a frame does, for the table in the docs
---@field thud bench.Start
---@field frames integer
---@field warmup? integer
---@field peer? bench.Peer makes the figure thud's speed over the peer's
---@field baseline? bench.Baseline makes it thud's time over the baseline's
---@field twin? bench.Baseline the same for a cliff: `thud` is the awkward case, and this is its ordinary twin
---@field plainC? { workload: string, otherWork?: boolean } makes it thud's time over that of the program PLAIN_C
---@field target? number|{ lua?: number, luajit?: number, web?: number }
---@field tolerance? number the share by which the two counts may differ
---@field allocates? boolean its results are fresh by design, so garbage is not measured

---@class bench.Bench
---@field level bench.Level
---@field quick boolean
---@field private settings bench.Settings
---@field private folder string
---@field private skipped string[] each peer that is missing, and why
---@field private reached table<string, true> the names in ONLY that matched
---@field private failed boolean
local Bench = {}
Bench.__index = Bench

local IS_WEB = love and love._os == "Web"
local LUA = IS_WEB and "love.js" or jit and "LuaJIT" or _VERSION

---@param settings bench.Settings
---@param folder string where run.lua is
---@return bench.Bench
function Bench.new(settings, folder)
  local bench = { level = settings.level, quick = settings.quick, settings = settings, folder = folder }
  bench.skipped, bench.reached, bench.failed = {}, {}, false
  return setmetatable(bench, Bench)
end

--- Picks a size for this run.
---@generic T
---@param full T
---@param quick T
---@return T
function Bench:size(full, quick) return self.quick and quick or full end

---@private
---@param name string
---@param problem string
function Bench:fail(name, problem)
  io.stdout:flush()
  io.stderr:write(name, " FAILED: ", problem, "\n")
  self.failed = true
end

---@private
---@param name string a figure
---@return boolean
function Bench:wants(name)
  local only = self.settings.only
  local workload = name:match("^[^.]*")
  self.reached[name] = true
  -- `slopes` means all of its figures, but `tiles` is a figure itself, and means just that one.
  return not only or only[name] or (only[workload] and not self.reached[workload]) or false
end

---@private
---@param figure table a bench.Figure, less its level and interpreter
function Bench:report(figure)
  figure.level, figure.lua = self.level.name, LUA
  if self.quick then figure.target = nil end
  print(figures.line(figure))
  io.stdout:flush()
  if self.settings.results then figures.append(self.settings.results, figure) end
end

--- Hands a figure to LÖVE, whose LuaJIT loads the same build of thud.
---@private
---@param name string
---@return boolean handed
function Bench:runInLove(name)
  if love or not jit or not shell.run("command -v love >/dev/null") then return false end
  local variables = { ONLY = name, LUA_PATH = package.path, LUA_CPATH = package.cpath }
  if not shell.run("love " .. shell.quote(self.folder .. "/love"), variables) then self:fail(name, "under LÖVE") end
  return true
end

--- The peer at the two cell sizes that win a short run. Both go on, since a short run can be unlucky.
---@private
---@param peer bench.Peer
---@param warmup integer
---@param frames integer
---@return { start: bench.Start, setting?: string }[] rivals none when the peer is missing
function Bench:tunePeer(peer, warmup, frames)
  local library, reason = peers.load(peer.name, self.settings.peers)
  if not library then
    table.insert(self.skipped, peer.name .. ": " .. reason)
    return {}
  end
  if not peer.cellSizes then return { { start = function() return peer.start(library) end } } end
  local rivals = {}
  for i, cellSize in ipairs(peer.cellSizes) do
    local function start() return peer.start(library, cellSize) end
    local timing = measure.time(start, math.ceil(warmup / 3), math.ceil(frames / 4))
    rivals[i] = { start = start, setting = "cells of " .. cellSize, seconds = timing.seconds }
  end
  table.sort(rivals, function(a, b) return a.seconds < b.seconds end)
  return { rivals[1], rivals[2] }
end

---@param target? number|{ lua?: number, luajit?: number, web?: number }
---@return number?
local function targetHere(target)
  if type(target) == "table" then return target[IS_WEB and "web" or jit and "luajit" or "lua"] end
  return target
end

---@param spec bench.Timed
---@return bench.Kind
local function kindOf(spec)
  if spec.peer then return "speedup" end
  return spec.baseline and "cost" or spec.twin and "cliff" or spec.plainC and "plain" or "time"
end

--- A quick run has smaller scenes than the program, so it goes without.
---@private
---@param workload string
---@return bench.Timing?
function Bench:timePlainC(workload)
  if self.quick then return nil end
  if self.settings.plainC then return plain.time(self.settings.plainC, workload) end
  table.insert(self.skipped, plain.NAME .. ": PLAIN_C is not set")
end

--- Times thud: against a peer, against plain C, against another frame of its own, or alone.
---@param spec bench.Timed
function Bench:time(spec)
  if not self:wants(spec.name) then return end
  local peer, baseline = spec.peer, spec.baseline or spec.twin
  local warmup, frames =
    math.min(spec.warmup or 1, self:size(math.huge, 4)), math.min(spec.frames, self:size(math.huge, 4))
  local figure = { name = spec.name, work = spec.work, kind = kindOf(spec) }

  if self.settings.profile then
    local timing = measure.time(spec.thud, warmup, self.settings.profile)
    figure.seconds, figure.count = timing.seconds, timing.count
    return self:report(figure)
  end
  if peer and peer.name == "love.physics" and self:runInLove(spec.name) then return end

  local rivals, sides = peer and self:tunePeer(peer, warmup, frames) or { baseline }, { spec.thud }
  for i, rival in ipairs(rivals) do
    sides[i + 1] = rival.start
  end
  local timings = measure.inTurn(sides, self:size(ROUNDS, 1), warmup, frames)
  local ours, theirs = timings[1], nil
  for i, rival in ipairs(rivals) do
    if not theirs or timings[i + 1].seconds < theirs.seconds then
      theirs, figure.setting = timings[i + 1], rival.setting
    end
  end
  if spec.plainC then theirs = self:timePlainC(spec.plainC.workload) end
  figure.against = spec.plainC and plain.NAME or (peer or baseline or {}).name
  figure.target = targetHere(spec.target)
  figure.seconds, figure.count = ours.seconds, ours.count
  if not spec.allocates then figure.garbage = measure.garbage(spec.thud, warmup, frames) end

  if theirs then
    figure.otherSeconds = theirs.seconds
    figure.value = peer and theirs.seconds / ours.seconds or ours.seconds / theirs.seconds
    if not (baseline or spec.plainC or {}).otherWork then figure.otherCount = theirs.count end
  end
  if figure.otherCount and math.abs(ours.count - theirs.count) > (spec.tolerance or 0) * theirs.count then
    return self:fail(spec.name, ("thud counted %.0f and %s %.0f"):format(ours.count, figure.against, theirs.count))
  end
  if ours.count == 0 then return self:fail(spec.name, "its frames counted nothing") end
  self:report(figure)
end

--- Reports an amount of memory.
---@param spec { name: string, work: string, bytes: (fun(): number), target?: number }
function Bench:weigh(spec)
  if not self:wants(spec.name) then return end
  self:report { name = spec.name, work = spec.work, kind = "bytes", value = spec.bytes(), target = spec.target }
end

---@private
---@param workload string
---@return boolean
function Bench:wantsAnyOf(workload)
  for name in pairs(self.settings.only or { [workload] = true }) do
    if name:match("^[^.]*") == workload then return true end
  end
  return false
end

--- A missed target is reported, but only an error or counts that differ fail the run.
---@param workloads string[]
---@return boolean succeeded
function Bench:run(workloads)
  if not love then
    local remark = self.quick and "; a quick run, whose figures mean nothing" or ""
    print(("%s, level %s (%d×%d)%s"):format(LUA, self.level.name, self.level.columns, #self.level.rows, remark))
  end
  for _, name in ipairs(workloads) do
    if self:wantsAnyOf(name) then
      local ran, problem = xpcall(function() require("workloads." .. name)(self) end, debug.traceback)
      if not ran then self:fail(name, problem) end
    end
  end
  for name in pairs(self.settings.only or {}) do
    if name:find(".", 1, true) and not self.reached[name] then self:fail(name, "there is no such figure") end
  end
  table.sort(self.skipped)
  for i, line in ipairs(self.skipped) do
    if line ~= self.skipped[i - 1] then print("skipped " .. line) end
  end
  return not self.failed
end

return Bench
