-- Far above any real map. They keep a damaged file from taking all the time or memory there is.
return {
  fileBytes = 256 * 1024 * 1024,
  -- Over all layers. Compressed data may unpack to 4 bytes for each cell that it declares, and no more.
  cells = 64 * 1024 * 1024,
  -- Objects, and tiles that are not in a tile map.
  bodies = 2 * 1024 * 1024,
  -- Of groups, of property values, and of files that refer to files.
  nesting = 64,
  -- Of XML elements and Lua tables, where one level of the above takes two.
  syntaxNesting = 300,
  -- These two are the core's.
  coordinate = 1e8,
  cost = 1e9,
}
