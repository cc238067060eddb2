local markdown = require "docs.markdown"
local runner = require "docs.runner"

for page in runner.shell("find README.md docs -name '*.md' 2>/dev/null | sort"):gmatch("[^\n]+") do
  describe(page, function()
    local file = assert(io.open(page))
    local examples = markdown.examples(file:read("*a"))
    file:close()

    for _, example in ipairs(examples) do
      local name = ("runs the example at line %d"):format(example.line)
      if not example.love or runner.suitsLove and runner.hasLove() then
        it(name, function() assert(runner.run(page, example)) end)
      elseif runner.suitsLove then
        pending(name .. ", given love and xvfb-run")
      end
    end
  end)
end
