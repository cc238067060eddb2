-- The sizes past which a map is refused. They are far above any real map, and keep a damaged file from taking all the
-- time or memory there is.
return {
  fileBytes = 256 * 1024 * 1024,
  -- Cells in all layers of all maps that one call loads.
  cells = 64 * 1024 * 1024,
  -- Objects, and tiles that are not in a tile map.
  bodies = 2 * 1024 * 1024,
  -- Maps in one .world file.
  maps = 64 * 1024,
  -- Default values of one class, counting those of the classes in it.
  classValues = 16 * 1024,
  -- Steps that a .world file's regular expression may take to match one file name.
  matchSteps = 100 * 1000,
  -- The depth of groups, of property values, and of files that refer to files.
  nesting = 64,
  -- The depth of XML elements and Lua tables. Each level of a group or a property takes two of these.
  syntaxNesting = 300,
  -- The entities that one XML file declares, and the bytes that all references to them might expand to.
  entities = 256,
  entityBytes = 16 * 1024 * 1024,
  -- These two repeat limits of the core.
  coordinate = 1e8,
  cost = 1e9,
}
