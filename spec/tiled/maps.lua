-- Writes maps into a scratch folder, and runs the programs that the specs compare with.
local assert = require "luassert"

local maps = { H = 0x80000000, V = 0x40000000, D = 0x20000000, TURN = 0x10000000 }

local folder, count = nil, 0

function maps.quote(word) return "'" .. word:gsub("'", "'\\''") .. "'" end

--- The exit status, then standard output and standard error.
function maps.run(command)
  local errors = maps.path("stderr")
  local pipe = assert(io.popen(("(%s) 2>%s; printf '\\n%%d' $?"):format(command, maps.quote(errors))))
  local output, status = pipe:read("*a"):match("^(.*)\n(%d+)$")
  pipe:close()
  return tonumber(status), output, maps.contents(errors)
end

function maps.hasProgram(name)
  local pipe = assert(io.popen("command -v " .. name))
  local found = pipe:read("*l")
  pipe:close()
  return found ~= nil
end

--- Runs one of Tiled's programs, with no display and none of the user's settings.
function maps.runTiled(command)
  local home = maps.quote(maps.path("."))
  local variables = ("QT_QPA_PLATFORM=offscreen HOME=%s XDG_CONFIG_HOME=%s XDG_RUNTIME_DIR=%s "):format(
    home,
    home,
    home
  )
  local status, _, errors = maps.run(variables .. "timeout 60 " .. command)
  assert(status == 0, errors)
end

function maps.path(name)
  if not folder then
    local pipe = assert(io.popen("mktemp -d"))
    folder = assert(pipe:read("*l"))
    pipe:close()
  end
  return folder .. "/" .. name
end

function maps.clean()
  if folder then os.execute("rm -rf " .. maps.quote(folder)) end
  folder = nil
end

function maps.contents(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read("*a")
  file:close()
  return text
end

function maps.write(name, text)
  local path = maps.path(name)
  if name:find("/") then os.execute("mkdir -p " .. maps.quote(path:match("^.*/"))) end
  local file = assert(io.open(path, "wb"))
  file:write(text)
  file:close()
  return path
end

local function attributes(values, defaults)
  local merged, words = {}, {}
  for _, source in ipairs { defaults, values or {} } do
    for name, value in pairs(source) do
      merged[name] = value
    end
  end
  for name, value in pairs(merged) do
    if value then words[#words + 1] = ('%s="%s"'):format(name, value) end
  end
  table.sort(words)
  return table.concat(words, " ")
end

--- The text of a map; by default orthogonal, with 3 by 2 cells of 16 pixels.
function maps.text(body, values)
  local defaults =
    { version = "1.8", orientation = "orthogonal", width = 3, height = 2, tilewidth = 16, tileheight = 16 }
  return ('<?xml version="1.0" encoding="UTF-8"?>\n<map %s>\n%s\n</map>\n'):format(attributes(values, defaults), body)
end

function maps.tmx(body, values)
  count = count + 1
  return maps.write(("map%d.tmx"):format(count), maps.text(body, values))
end

--- A tileset whose tiles, from gid 1, have these contents.
function maps.tileset(tiles, values, extra)
  local pieces = { extra or "" }
  for i, content in ipairs(tiles or {}) do
    pieces[#pieces + 1] = ('<tile id="%d">%s</tile>'):format(i - 1, content)
  end
  local defaults = { firstgid = 1, name = "set", tilewidth = 16, tileheight = 16, tilecount = 8 }
  return ("<tileset %s>%s</tileset>"):format(attributes(values, defaults), table.concat(pieces))
end

function maps.properties(values)
  local pieces = {}
  for name, value in pairs(values) do
    local kind = ({ boolean = "bool", number = "float", string = "string" })[type(value)]
    pieces[#pieces + 1] = ('<property name="%s" type="%s" value="%s"/>'):format(name, kind, tostring(value))
  end
  return "<properties>" .. table.concat(pieces) .. "</properties>"
end

function maps.csv(gids)
  local words = {}
  for i, gid in ipairs(gids) do
    words[i] = ("%.0f"):format(gid)
  end
  return table.concat(words, ",")
end

--- A tile layer, filled up to 3 by 2 with empty cells unless `values` gives a size.
function maps.layer(name, gids, properties, values)
  local data = maps.csv(gids) .. (values and values.width and "" or (",0"):rep(6 - #gids))
  local head = attributes(values, { name = name, width = 3, height = 2 })
  return ('<layer %s>%s<data encoding="csv">%s</data></layer>'):format(head, maps.properties(properties or {}), data)
end

function maps.object(values, content)
  local head = attributes(values, {})
  return ("<object %s>%s</object>"):format(head, content or "")
end

function maps.objects(name, list, properties, values)
  local head = attributes(values, { name = name })
  return ("<objectgroup %s>%s%s</objectgroup>"):format(head, maps.properties(properties or {}), table.concat(list))
end

function maps.shapes(list) return "<objectgroup>" .. table.concat(list) .. "</objectgroup>" end

function maps.base64(bytes)
  local digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
  return (
    bytes:gsub("..?.?", function(group)
      local a, b, c = (group .. "\0\0"):byte(1, 3)
      local text = ""
      for place = 3, 3 - #group, -1 do
        local digit = math.floor((a * 65536 + b * 256 + c) / 64 ^ place) % 64 + 1
        text = text .. digits:sub(digit, digit)
      end
      return text .. ("="):rep(3 - #group)
    end)
  )
end

function maps.bytes(gids)
  local pieces = {}
  for _, gid in ipairs(gids) do
    for place = 0, 3 do
      pieces[#pieces + 1] = string.char(math.floor(gid / 256 ^ place) % 256)
    end
  end
  return table.concat(pieces)
end

function maps.pack(method, bytes)
  if method == "zstd" then
    -- A frame of one stored block, for up to 255 bytes.
    return "\40\181\47\253\32" .. string.char(#bytes) .. maps.bytes({ #bytes * 8 + 1 }):sub(1, 3) .. bytes
  end
  return (require("zlib").deflate(6, method == "gzip" and 31 or 15)(bytes, "finish"))
end

function maps.packedLayer(method, packed)
  local data = '<layer name="Collision" width="3" height="2"><data encoding="base64" compression="%s">%s</data></layer>'
  return data:format(method, maps.base64(packed))
end

--- Which 16-pixel cells of a world are solid at their centres, such as "#../.#." for two rows.
function maps.picture(world, columns, rows)
  local lines = {}
  for row = 1, rows do
    lines[row] = ""
    for col = 1, columns do
      lines[row] = lines[row] .. (world:queryPoint(col * 16 - 8, row * 16 - 8)[1] and "#" or ".")
    end
  end
  return table.concat(lines, "/")
end

--- Runs `action` as if these modules were not installed.
function maps.without(names, action)
  local loaded, path, cpath = {}, package.path, package.cpath
  for _, name in ipairs(names) do
    loaded[name], package.loaded[name] = package.loaded[name], nil
  end
  package.path, package.cpath = "./nowhere/?.lua", "./nowhere/?.so"
  local ok, problem = pcall(action)
  package.path, package.cpath = path, cpath
  for _, name in ipairs(names) do
    package.loaded[name] = loaded[name]
  end
  assert(ok, problem)
end

--- Runs a LÖVE game made of `main` and these files, with this build of thud. Returns as `run` does.
function maps.runLove(main, files, hasWindow, isZipped)
  count = count + 1
  local game = ("game%d/"):format(count)
  for name, text in pairs(files) do
    maps.write(game .. name, text)
  end
  maps.write(
    game .. "conf.lua",
    "function love.errorhandler(message) io.stderr:write(debug.traceback(message)) os.exit(1) end\n"
      .. "function love.conf(t) t.modules.audio, t.modules.sound, t.modules.joystick = false, false, false\n"
      .. (hasWindow and "" or "t.window, t.modules.graphics = false, false\n")
      .. "end"
  )
  maps.write(game .. "main.lua", main .. "\nlove.event.quit(0)")
  if isZipped then
    os.execute(("cd %s && zip -qr ../%s.love ."):format(maps.quote(maps.path(game)), game:sub(1, -2)))
    game = game:sub(1, -2) .. ".love"
  end
  local home = maps.quote(maps.path("."))
  local program = hasWindow and "xvfb-run -a love " or "love "
  return maps.run(("XDG_DATA_HOME=%s timeout 60 %s%s"):format(home, program, maps.quote(maps.path(game))))
end

return maps
