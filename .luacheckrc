std = "min"
max_line_length = 120
exclude_files = { "build", "node_modules", "examples/platformer/level.lua" }
include_files = { "**/*.lua", "rockspec/*.rockspec", ".busted", ".luacheckrc" }

-- What only some interpreters have. Code tests for these before it uses them.
read_globals = {
  "getfenv",
  "jit",
  "loadstring",
  "newproxy",
  "rawlen",
  "setfenv",
  "unpack",
  "utf8",
  debug = { fields = { "getfenv", "getuservalue", "setfenv", "setuservalue" } },
  math = { fields = { "atan2", "maxinteger", "mininteger", "tointeger", "type" } },
  package = { fields = { "loaders", "searchers", "searchpath" } },
  string = { fields = { "pack", "unpack" } },
  table = { fields = { "move", "pack", "unpack" } },
}
globals = { "love" }

files["spec"] = { std = "+busted" }
files["rockspec"] = { globals = { "package" } }
-- Declarations name their arguments and have no bodies.
files["lua/thud/types"] = { unused = false }
