-- Quick assertions for the property specs, which make too many for luassert.
local oracle = require "oracle"

local expect = {}

function expect.that(condition, message, ...)
  if not condition then error(message:format(...), 2) end
end

function expect.close(what, want, got, tolerance)
  local close = type(got) == "number" and math.abs(want - got) <= (tolerance or 1e-6)
  if not close then
    error(("%s: expected %.17g, got %s"):format(what, want, got and ("%.17g"):format(got) or "nil"), 2)
  end
end

local OPPOSITE = { left = "right", right = "left", top = "bottom", bottom = "top" }

--- What holds for every hit, whatever made it. For a walker, `maxSlope` and not the diagonal parts ground from wall.
function expect.wellFormed(hit, walking)
  expect.close("the normal's length", 1, math.sqrt(hit.nx ^ 2 + hit.ny ^ 2), 1e-9)
  local fits = hit.side == oracle.side(hit.nx, hit.ny)
  if walking and hit.ny <= 0 then fits = hit.side == "bottom" or hit.side == oracle.side(hit.nx, 0) end
  expect.that(fits, "side %s for the normal %g, %g", hit.side, hit.nx, hit.ny)
  expect.that(hit.otherSide == OPPOSITE[hit.side], "%s is not opposite %s", hit.otherSide, hit.side)
  expect.that(not hit.t or (hit.t >= 0 and hit.t <= 1), "t is %s", tostring(hit.t))
end

local function difference(a, b, twins)
  if type(a) == "table" and type(b) == "table" then
    for _, keys in ipairs { a, b } do
      for key in pairs(keys) do
        local found = difference(a[key], b[key], twins)
        if found then return tostring(key) .. ": " .. found end
      end
    end
  elseif type(a) == "number" and type(b) == "number" then
    if a ~= b or 1 / a ~= 1 / b then return ("%.17g against %.17g"):format(a, b) end
  elseif (twins[a] or a) ~= b then
    return tostring(a) .. " against " .. tostring(b)
  end
end

--- Two results are the same bit for bit, at any depth. `twins` maps bodies in the first to those in the second.
function expect.identical(what, a, b, twins)
  local found = difference(a, b, twins or {})
  if found then error(what .. " differs at " .. found, 2) end
end

return expect
