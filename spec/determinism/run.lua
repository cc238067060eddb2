-- Plays the long scene and fails unless it ends on the golden hash. With --rewrite, makes its hash the golden one.
-- It needs nothing but thud, so that it runs on emulated machines too.
local folder = arg[0]:match("^(.*[/\\])") or "./"
package.path = folder .. "../?.lua;" .. package.path

local hash = require "determinism.scene"()

local file = assert(io.open(folder .. "golden.txt", arg[1] == "--rewrite" and "wb" or "rb"))
local golden = arg[1] == "--rewrite" and file:write(hash, "\n") and hash or file:read("*a"):match("%x+")
file:close()

print(hash == golden and hash or ("%s, but the golden hash is %s"):format(hash, golden))
os.exit(hash == golden and 0 or 1)
