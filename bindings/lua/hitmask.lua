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
local LIBRARIES = { Windows = "/bin/hitmask.dll", OSX = "/lib/libhitmask.1.dylib" }
local C = ffi.load(prefix .. (LIBRARIES[ffi.os] or "/lib/libhitmask.so.1"))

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

---@class hitmask.Object
---@field pointer ffi.cdata*|false the C object, until it is closed
---@field free fun(pointer: ffi.cdata*): ffi.cdata*
local Object = {}
Object.__index = Object

---Frees the object now. The collector does not see its memory, so it may wait for long.
function Object:close()
  if not self.pointer then return end
  check(self.free(self.pointer))
  ffi.gc(self.pointer, nil)
  self.pointer = false
end

---@class hitmask.Zone: hitmask.Object
local Zone = setmetatable({}, Object)
Zone.__index = Zone

---@param object hitmask.Object?
---@return ffi.cdata*?
local function pointer_of(object)
  return object and (object.pointer or error(setmetatable({
    status = C.HITMASK_STATUS_BAD_ARGUMENT, message = "the object is closed",
  }, Error)))
end

---@param kind string such as "Zone"
---@param make fun(place: ffi.cdata*): ffi.cdata*
---@return hitmask.Object
local function new_object(kind, make)
  local place, free = ffi.new("Hitmask" .. kind .. "*[1]"), C["hitmask_" .. kind:lower() .. "_free"]
  check(make(place))
  return setmetatable({ pointer = ffi.gc(place[0], free), free = free }, kind == "Zone" and Zone or Object)
end

local OBJECTS = { Map = true, Recording = true, Results = true, Skills = true, Zone = true }

---Wraps a C function so that it takes objects, returns the one that it makes, and raises its failure.
---The wrapper is written as source, since LuaJIT compiles fixed arguments far better than `...`.
---@param name string
---@return function
local function wrap(name)
  local call = C["hitmask_" .. name]
  local parameters, arguments, made = {}, {}, nil
  for parameter in declarations:match("hitmask_" .. name .. "(%b())"):gmatch("[^,]+") do
    local kind, stars = parameter:match("Hitmask(%a+) (%*+)")
    if OBJECTS[kind] and stars == "**" then
      made = kind
    else
      table.insert(parameters, "a" .. #parameters)
      table.insert(arguments, (OBJECTS[kind] and "pointer_of(%s)" or "%s"):format(parameters[#parameters]))
    end
  end
  if made then table.insert(arguments, "place") end
  local body = ("call(%s)"):format(table.concat(arguments, ", "))
  body = made and ("return new_object(%q, function(place) return %s end)"):format(made, body) or "check(" .. body .. ")"
  local source = "local call, check, pointer_of, new_object = ... return function(%s) %s end"
  return assert(load(source:format(table.concat(parameters, ", "), body), "=hitmask." .. name))(
    call, check, pointer_of, new_object)
end

-- A compiled call cannot call back.
hitmask.tick_with = wrap("tick_with")
jit.off(hitmask.tick_with)

---The flags of `given`, by the names of their fields.
---@type table<string, integer>
local FLAGS = {}
for name, flag in declarations:gmatch("HITMASK_GIVEN_([%u_]+) = (%d+)") do
  for _, suffix in ipairs({ "", "_x", "_y" }) do FLAGS[name:lower() .. suffix] = tonumber(flag) end
end
FLAGS.x, FLAGS.y = FLAGS.position, FLAGS.position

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

local one_body, one_point = ffi.new("uint64_t[1]"), ffi.new("HitmaskPoint")
local one_float, one_u32, one_u64 = ffi.new("float[1]"), ffi.new("uint32_t[1]"), ffi.new("uint64_t[1]")

---@param body ffi.cdata*
---@param x number
---@param y number
function Zone:walk(body, x, y)
  one_body[0], one_point.x, one_point.y = body, x, y
  hitmask.walk(self, one_body, 1, one_point, 1)
end

---@param body ffi.cdata*
---@param degrees number
function Zone:set_facing_deg(body, degrees)
  one_body[0], one_float[0] = body, degrees
  hitmask.set_numbers(self, C.HITMASK_FIELD_FACING_DEG, one_body, 1, one_float, 1)
end

---@param body ffi.cdata*
---@param layers integer|ffi.cdata*
function Zone:set_layers(body, layers)
  one_body[0], one_u64[0] = body, layers
  hitmask.set_layers(self, one_body, 1, one_u64, 1)
end

---@param body ffi.cdata*
---@param kind integer
---@param group integer
function Zone:set_group(body, kind, group)
  one_body[0], one_u32[0] = body, group
  hitmask.set_groups(self, kind, one_body, 1, one_u32, 1)
end

---@param body ffi.cdata* a `hitmask.Body`
---@return ffi.cdata* handle
function Zone:insert(body)
  hitmask.insert(self, body, 1, one_body)
  return one_body[0]
end

---@param body ffi.cdata*
function Zone:remove(body)
  one_body[0] = body
  hitmask.remove(self, one_body, 1)
end

---What the zone has recorded, as a file for `hitmask run --recording`.
---@return string
function Zone:recording_bytes()
  local recording, results = hitmask.zone_recording(self), hitmask.results_new()
  local bytes, count = ffi.new("const uint8_t*[1]"), ffi.new("size_t[1]")
  hitmask.recording_bytes(recording, results, bytes, count)
  local file = ffi.string(bytes[0], count[0])
  recording:close()
  results:close()
  return file
end

return setmetatable(hitmask, {
  __index = function(_, name)
    assert(not name:find("_free$"), "an object is freed by its `close`")
    if name:find("^%u%l") then
      hitmask[name] = row_maker(name)
    elseif name:find("^%u") then
      hitmask[name] = C["HITMASK_" .. name]
    else
      hitmask[name] = wrap(name)
    end
    return hitmask[name]
  end,
})
