-- Loads a DLL by a path in UTF-8, as LÖVE gives them. On Windows, package.loadlib reads a path in the system's code
-- page, so it misses a folder such as José. This has Windows load the file first, then asks for it by its bare name.
local ffi = require "ffi"

-- The names are our own, so that they cannot clash with a game's declarations.
ffi.cdef [[
  int __stdcall thud_widen(unsigned, unsigned long, const char *, int, uint16_t *, int) asm("MultiByteToWideChar");
  void *__stdcall thud_load_library(const uint16_t *) asm("LoadLibraryW");
  void *__stdcall thud_loaded_library(const char *) asm("GetModuleHandleA");
  unsigned long __stdcall thud_last_error(void) asm("GetLastError");
]]

local CODE_PAGE_UTF8, UP_TO_ITS_END, MODULE_NOT_FOUND = 65001, -1, 126

---@param path string
---@param entry string
---@return function? open
---@return string? failure
return function(path, entry)
  local wide = ffi.new("uint16_t[?]", #path + 1)
  ffi.C.thud_widen(CODE_PAGE_UTF8, 0, path:gsub("/", "\\"), UP_TO_ITS_END, wide, #path + 1)
  local library = ffi.C.thud_load_library(wide)
  if library == nil then
    local code = ffi.C.thud_last_error()
    return nil, code == MODULE_NOT_FOUND and "no such file" or ("Windows error %d"):format(code)
  end
  local name = path:match("[^/\\]+$")
  if ffi.C.thud_loaded_library(name) ~= library then return nil, "another library of that name is loaded" end
  return package.loadlib(name, entry)
end
