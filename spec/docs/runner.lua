-- Runs an example from the docs in a new process and a scratch folder, which has a copy of examples/, docs/ and the
-- contents of spec/docs/files/ for it to read.
local runner = {}

--- What a shell command prints.
function runner.shell(command)
  local pipe = assert(io.popen("{ " .. command .. "; } 2>&1"))
  local output = pipe:read("*a")
  pipe:close()
  return output
end

--- LÖVE loads the same binary as LuaJIT, so its examples run with LuaJIT's specs.
runner.suitsLove = jit ~= nil

function runner.hasLove() return runner.shell("command -v love && command -v xvfb-run && echo both"):find("both") end

local function write(path, text)
  local file = assert(io.open(path, "w"))
  file:write(text)
  file:close()
end

--- Returns true, or false and what went wrong.
function runner.run(page, example)
  local folder = runner.shell("mktemp -d"):match("[^\n]+")
  write(folder .. "/example.txt", page .. "\n" .. example.source)
  write(folder .. "/conf.lua", "function love.conf(settings) settings.modules.audio = false end")
  local lua = assert(os.getenv("THUD_LUA"), "run the specs through `make spec`")
  local start = example.love and "XDG_DATA_HOME=$PWD xvfb-run -a timeout -k 5 60 love ."
    or ("timeout -k 5 60 %s main.lua"):format(lua)
  local output = runner.shell(table.concat({
    ("folder='%s'"):format(folder),
    'cp -R examples docs spec/docs/files/. "$folder" 2>/dev/null',
    'cp spec/docs/harness.lua "$folder/main.lua"',
    ('(cd "$folder" && %s)'):format(start),
    'rm -rf "$folder"',
  }, "; "))
  return output:find("\nthe example passed\n", 1, true) ~= nil, output
end

return runner
