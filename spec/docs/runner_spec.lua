local markdown = require "docs.markdown"
local runner = require "docs.runner"

local function examples(...) return markdown.examples(table.concat({ ... }, "\n")) end

local function fails(text, example)
  local ok, output = runner.run("page.md", example)
  assert.is_false(ok)
  assert.matches(text, output, 1, true)
end

describe("the runner of the docs' examples", function()
  it("takes Lua blocks alone", function()
    local found = examples("```sh", "ls", "```", "````text", "```lua", "```", "````", "  ```lua", "x = 1", "  ```")
    assert.same({ { line = 8, source = ("\n"):rep(8) .. "x = 1" } }, found)
  end)

  it("refuses fences that it does not understand", function()
    assert.error_matches(function() examples("```lua skip", "```") end, "unknown word 'skip'")
    assert.error_matches(function() examples("```lua continued", "```") end, "no block to continue")
    assert.error_matches(function() examples("```lua") end, "never closed")
  end)

  it("carries locals into a continued block, and nothing into another", function()
    local found = examples(
      "```lua\nlocal a = 4 / 2\nb = 3\n```",
      "```lua continued\nprint(a, b, nil, 0.5) --> 2 3 nil 0.5\n```",
      "```lua\nprint(a, b, thud) --> nil nil nil\n```"
    )
    assert.equal(2, #found)
    assert(runner.run("page.md", found[1]))
    assert(runner.run("page.md", found[2]))
  end)

  it("compares what a line printed first", function()
    assert(runner.run("page.md", examples("```lua", "for i = 1, 2 do print(i) end --> 1", "```")[1]))
    fails("page.md:2: should print '2', but printed '1'", examples("```lua", "print(1) --> 2", "```")[1])
    fails("never ran", examples("```lua", "if false then print(1) end --> 1", "```")[1])
  end)

  it(
    "reports an error at its line of the page",
    function() fails("page.md:3: broken", examples("Text", "```lua", "error('broken')", "```")[1]) end
  )

  if runner.suitsLove and runner.hasLove() then
    it("calls LÖVE's callbacks", function()
      local draw = "function love.draw() print(love.graphics.getWidth()) end --> 800"
      assert(runner.run("page.md", examples("```lua love", draw, "```")[1]))
      fails("broken", examples("```lua love", "function love.update() error('broken') end", "```")[1])
    end)
  end
end)
