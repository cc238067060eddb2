-- lua pack.lua lua/thud/init.lua OTHER_FILE... > modules.inc
-- Writes the Lua modules as C arrays for embed.c. String literals would not do: C99 caps them at 4,095 characters.

local entries = {}
for index, path in ipairs(arg) do
  local file = assert(io.open(path, "rb"))
  local source = file:read("*a"):gsub("^#!", "--")
  file:close()

  local array = "embedded_source_" .. index
  io.write("static const unsigned char ", array, "[] = {")
  for i = 1, #source do
    io.write(i % 24 == 1 and "\n" or "", source:byte(i), ",")
  end
  io.write("\n};\n")

  local relative = path:gsub("^lua/", "")
  local name = relative:gsub("%.lua$", ""):gsub("/init$", ""):gsub("/", ".")
  entries[index] = ('  {"%s", "@%s", %s, sizeof %s},\n'):format(name, relative, array, array)
end
io.write("static const EmbeddedModule embedded_modules[] = {\n", table.concat(entries), "};\n")
