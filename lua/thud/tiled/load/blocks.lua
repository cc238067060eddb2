-- Works with blocks, which are rectangles of cells: the block round a map, and which chunks of an infinite layer go
-- into one tile map.
local blocks = {}

-- A cluster whose chunks cover one cell in this many is dense enough to stay whole.
local SPARSEST = 4

--- Chunks that go into one tile map, and the block round them.
---@class thud.tiled.Cluster: thud.tiled.Block
---@field chunks thud.tiled.Chunk[]

--- The smallest block that holds these.
---@param list thud.tiled.Block[] not empty
---@return thud.tiled.Block
function blocks.around(list)
  local left, top, right, bottom = list[1].x, list[1].y, list[1].x, list[1].y
  for _, block in ipairs(list) do
    left, right = math.min(left, block.x), math.max(right, block.x + block.columns)
    top, bottom = math.min(top, block.y), math.max(bottom, block.y + block.rows)
  end
  return { x = left, y = top, columns = right - left, rows = bottom - top }
end

---@param block thud.tiled.Block
---@return number
function blocks.area(block) return 1.0 * block.columns * block.rows end

--- The chunks of a layer, without those that have no cells.
---@param layer thud.tiled.Layer
---@return thud.tiled.Chunk[]
function blocks.chunksOf(layer)
  local list = {}
  for _, chunk in ipairs(layer.chunks or {}) do
    if #chunk.gids > 0 then list[#list + 1] = chunk end
  end
  return list
end

--- The cells of a map. Those of an infinite map are the block round its chunks.
---@param map thud.tiled.Map
---@return thud.tiled.Block
function blocks.ofMap(map)
  local chunks = {}
  for _, layer in ipairs(map.infinite and map.layers or {}) do
    for _, chunk in ipairs(blocks.chunksOf(layer)) do
      chunks[#chunks + 1] = chunk
    end
  end
  return #chunks > 0 and blocks.around(chunks) or { x = 0, y = 0, columns = map.columns, rows = map.rows }
end

--- Groups chunks into clusters, halving any whose block is mostly empty. Otherwise two islands that lie far apart would
--- take memory for all the cells between them.
---@param chunks thud.tiled.Chunk[]
---@param freeArea number a block of up to this many cells is never split
---@param clusters thud.tiled.Cluster[]? the list to add to
---@return thud.tiled.Cluster[]
function blocks.cluster(chunks, freeArea, clusters)
  clusters = clusters or {}
  if #chunks == 0 then return clusters end
  local block, used = blocks.around(chunks), 0
  for _, chunk in ipairs(chunks) do
    used = used + blocks.area(chunk)
  end
  local axis, length = "x", "columns"
  if block.rows > block.columns then
    axis, length = "y", "rows"
  end
  local near, far = {}, {}
  for _, chunk in ipairs(chunks) do
    table.insert(chunk[axis] + chunk[length] / 2 < block[axis] + block[length] / 2 and near or far, chunk)
  end
  if blocks.area(block) <= math.max(freeArea, SPARSEST * used) or #near == 0 or #far == 0 then
    ---@cast block thud.tiled.Cluster
    block.chunks = chunks
    clusters[#clusters + 1] = block
    return clusters
  end
  return blocks.cluster(far, freeArea / 4, blocks.cluster(near, freeArea / 4, clusters))
end

--- The cells of a block by row: `ids[gid]` where a chunk has one, and `blank` elsewhere.
---@param block thud.tiled.Block
---@param chunks thud.tiled.Chunk[] all within it
---@param ids table<integer, any>
---@param blank any
---@return any[]
function blocks.cells(block, chunks, ids, blank)
  local cells = {}
  for i = 1, block.columns * block.rows do
    cells[i] = blank
  end
  for _, chunk in ipairs(chunks) do
    local gids, columns = chunk.gids, chunk.columns
    for row = 0, chunk.rows - 1 do
      local shift = (chunk.y - block.y + row) * block.columns + chunk.x - block.x - row * columns
      for i = row * columns + 1, (row + 1) * columns do
        local id = ids[gids[i]]
        if id ~= nil then cells[i + shift] = id end
      end
    end
  end
  return cells
end

return blocks
