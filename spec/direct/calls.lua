-- The snippets from which hot loops are made. Every method with a direct form needs one, or hot_loops.lua fails.
--
-- An entry is a call, followed by the kind of each result:
--   "number"  always a number
--   "value"   anything but a table, such as a body, a name or nil
--   "hit"     a hit, or nil
--   "list"    a list of values
-- A call may use the fields of the stage (stage.lua) by name, and the placeholders of generate.lua, such as $body. It
-- must never raise.
return {
  { "$body:move($step, $step)", "number", "number", "number" },
  { "$body:walk($step, $step)", "number", "number", "number" },
  { "$body:turn(($step) % 1 - 0.5)", "number", "number", "number", "number" },
  { "$body:getAngle()", "number" },
  { "$body:setPosition($place, $place)" },
  { "$body:getPosition()", "number", "number" },
  { "$body:isBlocked($side)", "value" },
  { "$body:velocityAfter($step, $step)", "number", "number" },
  { "$body:getHit($index)", "value", "value", "value", "value", "value", "value", "value", "value" },
  { "$world:raycast($place, $place, $place, $place, $mask, $hit)", "hit" },
  { "$world:queryRect($place, $place, $size, $size, $mask, $list)", "list", "number" },
  { "shots:add($place, $place, $step, $step, 3, $index)" },
  { "shots:add($place, $place, $step, $step, 2, $side)" },
  { "shots:set(1, $place, $place, $step, $step)" },
  { "shots:get($index)", "value", "value", "value", "value", "value" },
  { "shots:getHit($index)", "value", "value", "value", "value", "value", "value", "value" },

  -- Games mix in calls that are not direct, and a compiled loop is left and entered again at each.
  { "shots:update(1)", "number" },
  { "$body:getCenter()", "number", "number" },
}
