local driver = require "driver"

local KEYS = { l = "left", r = "right", u = "up", d = "down" }

local function walk(steps)
  for letter in steps:gmatch(".") do
    driver.tap(KEYS[letter])
    driver.wait(0.2)
  end
end

-- A wall, and then a crate with a wall behind it, bump the keeper and cost no step.
walk("l")
driver.expect("Steps 0 |")
walk("rd")
driver.expect("Steps 2 |")
walk("d")
driver.expect("Steps 2 |")

-- So do two crates in a row.
driver.tap("r")
walk("ur")
driver.expect("Steps 2 |")
walk("d")
driver.expect("Steps 2 |")

driver.tap("r")
walk("rrrurdllddlulurrr")
driver.expect("Level 1 of 3    Crates left 0    Steps 17")
driver.tap("space")
walk("ululdddldrurrrdrulluururrdlllluld")
driver.expect("Level 2 of 3    Crates left 0    Steps 33")
driver.tap("space")
walk("rrrulruululd")
driver.screenshot()
walk("lllulldrurdllddr")
driver.expect("Level 3 of 3    Crates left 0    Steps 28")
driver.expect("You win!")
