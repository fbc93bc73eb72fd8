-- Loads hitmask's C interface into LuaJIT, from the prefix in HITMASK_PREFIX or from /usr/local.
-- `hitmask.insert` is `hitmask_insert`, but raises its failure; `hitmask.GIVEN_AIM` is `HITMASK_GIVEN_AIM`;
-- `hitmask.Cast { ... }` makes a `HitmaskCast`.
local ffi = require("ffi")

local prefix = os.getenv("HITMASK_PREFIX") or "/usr/local"
local header = assert(io.open(prefix .. "/include/hitmask.h"))
local declarations = header:read("*a"):match("// BEGIN DECLARATIONS.*// END DECLARATIONS")
header:close()

-- LuaJIT fills a whole array from a list of one, so `groups = { 7 }` would be 7 of every kind. It leaves the rest of
-- a struct at 0, so a body's arrays become structs that are indexed as they are. `no_fifth` refuses a longer list.
local KINDS = { [0] = "kind0", "kind1", "kind2", "kind3" }
---@param kind integer
---@return string
local function field_of(kind) return KINDS[kind] or error("a kind is 0, 1, 2 or 3, not " .. tostring(kind), 3) end
for field, element in pairs({ groups = "uint32_t", values = "float" }) do
  local struct = "struct hitmask_" .. field
  ffi.cdef(("%s { %s kind0, kind1, kind2, kind3, no_fifth[0]; };"):format(struct, element))
  ffi.metatype(struct, {
    __index = function(list, kind) return list[field_of(kind)] end,
    __newindex = function(list, kind, value) list[field_of(kind)] = value end,
  })
  declarations = declarations:gsub(("%s %s%%[4%%];"):format(element, field), ("%s %s;"):format(struct, field))
end
ffi.cdef(declarations)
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
constructor("map_with_mesh", "Map")
constructor("zone_new", "Zone")
constructor("zone_restore", "Zone")
constructor("results_new", "Results")

-- A compiled call cannot call back.
function hitmask.tick_with(...) check(C.hitmask_tick_with(...)) end
jit.off(hitmask.tick_with)

---The flags of `given`, by the names of their fields.
---@type table<string, integer>
local FLAGS = {}
for name, flag in declarations:gmatch("HITMASK_GIVEN_([%u_]+) = (%d+)") do
  for _, suffix in ipairs({ "", "_x", "_y" }) do FLAGS[name:lower() .. suffix] = tonumber(flag) end
end

---Makes rows from tables. Unlike `ffi.new`, it marks each field as given, even as 0, and refuses a misspelt one.
---@param name string
---@return fun(fields: table<string, any>): ffi.cdata*
local function row_maker(name)
  local Row = ffi.typeof("Hitmask" .. name)
  local flags = ffi.offsetof(Row, "given") and FLAGS or {}
  return function(fields)
    local row, given = Row(), 0
    for field, value in pairs(fields) do
      if type(field) ~= "string" then error("the fields of a " .. name .. " need names", 2) end
      row[field], given = value, bit.bor(given, flags[field] or 0)
    end
    if given ~= 0 then row.given = bit.bor(row.given, given) end
    return row
  end
end

return setmetatable(hitmask, {
  __index = function(_, name)
    assert(not name:find("_free$"), "the collector frees hitmask's objects")
    if name:find("^%u%l") then
      hitmask[name] = row_maker(name)
    elseif name:find("^%u") then
      hitmask[name] = C["HITMASK_" .. name]
    else
      local call = C["hitmask_" .. name]
      hitmask[name] = function(...) check(call(...)) end
    end
    return hitmask[name]
  end,
})
