rockspec_format = "3.0"
package = "thud"
version = "0.2.0-1"

-- `luarocks make` builds from the checkout and reads no URL. To build from a git repository, put its address here.
source = { url = "git+file://.", tag = "v0.2.0" }

description = {
  summary = "Fast, exact 2D collision for Lua games",
  detailed = "Swept moves, tile maps, queries, character movement and grid paths, for Lua 5.1 to 5.5, LuaJIT and LÖVE.",
  license = "MIT",
  labels = { "collision", "game", "love" },
}

dependencies = { "lua >= 5.1" }

build = {
  type = "builtin",
  -- LuaRocks also installs everything under lua/.
  modules = {
    ["thud.core"] = { sources = { "src/thud.c" }, incdirs = { "src" } },
  },
  install = { bin = { thud = "lua/thud/cli/thud" } },
  copy_directories = {},
  platforms = {
    unix = { modules = { ["thud.core"] = { libraries = { "m" } } } },
  },
}
