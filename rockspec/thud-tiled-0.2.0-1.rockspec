rockspec_format = "3.0"
package = "thud-tiled"
version = "0.2.0-1"

-- `luarocks make` builds from the checkout and reads no URL. To build from a git repository, put its address here.
source = { url = "git+file://.", tag = "v0.2.0" }

description = {
  summary = "The libraries that thud needs to read every kind of Tiled map",
  detailed = "Brings LuaExpat, dkjson, lua-zlib, LuaFileSystem and a binding to libzstd. The loader is part of thud.",
  license = "MIT",
  labels = { "collision", "game", "love" },
}

dependencies =
  { "lua >= 5.1", "thud >= 0.2.0", "luaexpat >= 1.4", "dkjson >= 2.5", "lua-zlib >= 1.2", "luafilesystem >= 1.6" }
external_dependencies = { ZSTD = { header = "zstd.h" } }

local compile = '$(CC) $(CFLAGS) -Isrc "-I$(LUA_INCDIR)" "-I$(ZSTD_INCDIR)" $(LIBFLAG) src/bind/zstd/zstd.c'
  .. ' "-L$(ZSTD_LIBDIR)" -lzstd'

-- Not "builtin", which would also install all of lua/: those files belong to the rock thud.
build = {
  type = "command",
  copy_directories = {},
  platforms = {
    unix = {
      build_command = compile .. " -o zstd.so",
      install = { lib = { ["thud.zstd"] = "zstd.so" } },
    },
    mingw32 = {
      build_command = compile .. ' "$(LUA_LIBDIR)/$(LUALIB)" -o zstd.dll',
      install = { lib = { ["thud.zstd"] = "zstd.dll" } },
    },
  },
}
