-- lua5.4 report.lua FOLDER LUA_FILE...
-- Prints coverage by file from gcov's FOLDER/c-lines and the hook's FOLDER/lua-lines, and writes FOLDER/missed.txt.
local sortedKeys = dofile("lua/thud/tiled/tables.lua").sortedKeys

local folder = arg[1]

--- For each C file, whether each line that has code ran.
local function cLines()
  local files, lines = {}, nil
  for text in io.lines(folder .. "/c-lines") do
    local name = text:match("^%s*%-:%s*0:Source:(.*)")
    if name then
      lines = files[name] or {}
      if name:find("^src/") then files[name] = lines end
    end
    local count, line = text:match("^%s*([%d#=]+)%*?:%s*(%d+):")
    if count then lines[tonumber(line)] = lines[tonumber(line)] or tonumber(count) ~= nil end
  end
  return files
end

--- The same for Lua. The compiler's listing says which lines have code.
local function luaLines()
  local ran, files = {}, {}
  for place in io.lines(folder .. "/lua-lines") do
    ran[place] = true
  end
  for i = 2, #arg do
    local name, lines = arg[i], {}
    local listing = assert(io.popen("luac5.4 -p -l " .. name))
    for line, operation in listing:read("*a"):gmatch("\t%[(%d+)%]\t(%u+)") do
      -- This instruction runs before the hook is armed.
      if operation ~= "VARARGPREP" then lines[tonumber(line)] = ran[name .. ":" .. line] or false end
    end
    assert(listing:close())
    files[name] = lines
  end
  return files
end

local function row(name, covered, total)
  print(("%-44s %5d of %5d  %5.1f%%"):format(name, covered, total, 100 * covered / math.max(total, 1)))
end

local missed = assert(io.open(folder .. "/missed.txt", "w"))

local function report(language, files)
  local allCovered, allTotal = 0, 0
  for _, name in ipairs(sortedKeys(files)) do
    local covered, lines = 0, sortedKeys(files[name])
    for _, line in ipairs(lines) do
      if files[name][line] then
        covered = covered + 1
      else
        missed:write(name, ":", line, "\n")
      end
    end
    row(name, covered, #lines)
    allCovered, allTotal = allCovered + covered, allTotal + #lines
  end
  row("All " .. language, allCovered, allTotal)
  print()
end

report("C", cLines())
report("Lua", luaLines())
missed:close()
print("The lines that never ran are listed in " .. folder .. "/missed.txt")
