-- Loads hitmask's C interface into LuaJIT, from the prefix in HITMASK_PREFIX or from /usr/local.
-- `hitmask.insert` is `hitmask_insert`, but raises its failure; `hitmask.GIVEN_AIM` is `HITMASK_GIVEN_AIM`.
local ffi = require("ffi")

local prefix = os.getenv("HITMASK_PREFIX") or "/usr/local"
local header = assert(io.open(prefix .. "/include/hitmask.h"))
ffi.cdef(header:read("*a"):match("// BEGIN DECLARATIONS.*// END DECLARATIONS"))
header:close()
local C = ffi.load(prefix .. "/lib/libhitmask.so.1")

local hitmask = {}

---@class hitmask.Error
---@field status integer one of `hitmask.STATUS_*`
---@field message string
local Error = { __tostring = function(self) return self.message end }

---Why the last call failed.
---@return string
function hitmask.message()
  return ffi.string(C.hitmask_message())
end

---@return integer
function hitmask.version()
  return C.hitmask_version()
end

---@param status ffi.cdata*
local function check(status)
  if status ~= C.HITMASK_STATUS_OK then
    error(setmetatable({ status = tonumber(status), message = hitmask.message() }, Error))
  end
end

---Makes a function return the object that its last argument would point to, for the collector to free.
---@param name string
---@param kind string
local function constructor(name, kind)
  local make, free = C["hitmask_" .. name], C["hitmask_" .. kind:lower() .. "_free"]
  hitmask[name] = function(...)
    local made, arguments, count = ffi.new("Hitmask" .. kind .. "*[1]"), { ... }, select("#", ...) + 1
    arguments[count] = made
    check(make(unpack(arguments, 1, count)))
    return ffi.gc(made[0], free)
  end
end
constructor("skills_new", "Skills")
constructor("map_new", "Map")
constructor("zone_new", "Zone")
constructor("zone_restore", "Zone")
constructor("results_new", "Results")

-- A compiled call cannot call back.
function hitmask.tick_with(...) check(C.hitmask_tick_with(...)) end
jit.off(hitmask.tick_with)

return setmetatable(hitmask, {
  __index = function(_, name)
    assert(not name:find("_free$"), "the collector frees hitmask's objects")
    if name:find("^%u") then
      hitmask[name] = C["HITMASK_" .. name]
    else
      local call = C["hitmask_" .. name]
      hitmask[name] = function(...) check(call(...)) end
    end
    return hitmask[name]
  end,
})
