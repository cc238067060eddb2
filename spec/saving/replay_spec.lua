local Input = require "fuzz.input"
local Transcript = require "saving.transcript"
local random = require "random"
local replay = require "saving.replay"

local function playRound(generator) replay.run(Input.new(replay.randomBytes(generator))) end

local function untriedMethods()
  local own = { ["World.save"] = true, ["World.restore"] = true, ["World.checksum"] = true }
  local untried = {}
  for title, wasCalled in pairs(Transcript.called) do
    if not (wasCalled or own[title]) then untried[#untried + 1] = title end
  end
  table.sort(untried)
  return untried
end

describe("a world that rolls back", function()
  it("gives every result, event and checksum of one that never did", function() random.rounds(20, playRound) end)

  -- State that a new method keeps is compared only if that method is among the calls in fuzz/calls.lua.
  it("has been tried with every method", function()
    for stream = -1, -100, -1 do
      playRound(random.new(stream * 1000, stream))
      if #untriedMethods() == 0 then break end
    end
    assert.same({}, untriedMethods())
  end)
end)
