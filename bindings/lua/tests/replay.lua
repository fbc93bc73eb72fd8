-- Replays a script, whose format is in crates/ffi/tool/README.md, and prints how many events agreed.
local ffi, hitmask = require("ffi"), require("hitmask")

local skills, results = hitmask.skills_new(), hitmask.results_new()
local zone, map = hitmask.zone_new(skills), nil
local text, walls, asked, handles, agreed = "", {}, {}, { [0] = 0 }, 0
local handle, number, count = ffi.new("uint64_t[1]"), ffi.new("uint32_t[1]"), ffi.new("size_t[1]")
local events = ffi.new("const HitmaskEvent*[1]")
local hits, offsets = ffi.new("const HitmaskHit*[1]"), ffi.new("const uint32_t*[1]")

local function array(kind, rows)
  local made = ffi.new(kind .. "[?]", #rows)
  for at, row in ipairs(rows) do made[at - 1] = row end
  return made, #rows
end

local function one(kind, row) return (array(kind, { row })) end
local function body(id) return one("uint64_t", handles[id]) end
local function wall(id, x1, y1, x2, y2) return { id = id, x1 = x1, y1 = y1, x2 = x2, y2 = y2 } end

local function skill(name)
  hitmask.skills_find(skills, name, #name, number)
  return number[0]
end

local function cast(name, tag, time_ns, rewind_ns, given, x, y, facing_deg, aim_x, aim_y, caster, target, ...)
  local any_of, all_of, none_of = ...
  return {
    skill = skill(name), tag = tag, seed = tag, time_ns = time_ns, rewind_ns = rewind_ns, given = given,
    x = x, y = y, facing_deg = facing_deg, aim_x = aim_x, aim_y = aim_y,
    caster = handles[caster], target = handles[target], any_of = any_of, all_of = all_of, none_of = none_of,
  }
end

local function agree(same) assert(same, "the answer differs") end

local calls = {}
function calls.define(kind, name, meaning) hitmask.skills_define(skills, kind, name, #name, meaning) end
function calls.wall(...) walls[#walls + 1] = wall(...) end
function calls.door(...) hitmask.add_doors(zone, one("HitmaskWall", wall(...)), 1) end
function calls.open(id) hitmask.remove_doors(zone, one("uint64_t", id), 1) end
function calls.history(length_ns) hitmask.zone_keep_history(zone, length_ns) end
function calls.remove(id) hitmask.remove(zone, body(id), 1) end
function calls.walk(id, ...) hitmask.walk(zone, body(id), 1, one("HitmaskPoint", { ... }), 1) end
function calls.teleport(id, ...) hitmask.teleport(zone, body(id), 1, one("HitmaskPoint", { ... }), 1) end
function calls.set(field, id, value) hitmask.set_numbers(zone, field, body(id), 1, one("float", value), 1) end
function calls.layers(id, bits) hitmask.set_layers(zone, body(id), 1, one("uint64_t", bits), 1) end
function calls.start(...) hitmask.start(zone, one("HitmaskCast", cast(...)), 1, nil, 0, handle) end
function calls.ask(...) asked[#asked + 1] = cast(...) end

function calls.load()
  hitmask.skills_load(skills, text, #text, 0)
  text = ""
end

function calls.cone(name, radius, angle_deg, cap)
  local part = one("HitmaskShapePart", { kind = hitmask.SHAPE_SECTOR, radius = radius, angle_deg = angle_deg })
  local rules = { given = hitmask.GIVEN_MAX_TARGETS, max_targets = cap, order = hitmask.ORDER_NEAREST }
  hitmask.skills_add_shape(skills, name, #name, part, 1, nil, 0, one("HitmaskTargeting", rules), number)
end

function calls.map()
  map = hitmask.map_new(array("HitmaskWall", walls))
  hitmask.zone_set_map(zone, map)
end

function calls.insert(...)
  local words = { ... }
  local row = { unpack(words, 1, 8) }
  row[9], row[10] = { unpack(words, 9, 12) }, { unpack(words, 13, 16) }
  hitmask.insert(zone, one("HitmaskBody", row), 1, handle)
  handles[words[1]] = handle[0]
end

function calls.parts(id, ...)
  local words, parts = { ... }, {}
  for at = 1, #words, 3 do parts[#parts + 1] = { unpack(words, at, at + 2) } end
  hitmask.set_parts(zone, handles[id], array("HitmaskBodyPart", parts))
end

function calls.tick(now_ns, expected)
  hitmask.tick(zone, now_ns, results, events, count)
  agree(count[0] == expected)
end

function calls.event(index, kind, name, ...)
  local e = events[0][index]
  agree(e.kind == kind and e.skill == skill(name))
  local found = { e.tag, e.time_ns, e.rewind_ns, e.id, e.wall, e.copy, e.hop, e.reason, e.distance,
    e.x, e.y, e.at_x, e.at_y }
  for at, value in ipairs(found) do agree(value == select(at, ...)) end
  agreed = agreed + 1
end

function calls.query()
  hitmask.query(zone, array("HitmaskCast", asked), #asked, nil, 0, results, hits, offsets)
  asked = {}
end

function calls.hits(index, ...)
  local first = offsets[0][index]
  agree(offsets[0][index + 1] - first == select("#", ...))
  for at, id in ipairs({ ... }) do agree(hits[0][first + at - 1].id == id) end
end

function calls.restore()
  local saved, bodies = ffi.new("const uint8_t*[1]"), ffi.new("const HitmaskHit*[1]")
  hitmask.zone_save(zone, results, saved, count)
  zone = hitmask.zone_restore(skills, map, saved[0], count[0], 0, 0)
  collectgarbage()
  hitmask.list_bodies(zone, results, bodies, count)
  -- A script's ids are below 2^53.
  for at = 0, tonumber(count[0]) - 1 do handles[tonumber(bodies[0][at].id)] = bodies[0][at].body end
end

for line in io.lines((assert(arg[1], "usage: luajit replay.lua SCRIPT"))) do
  local words = {}
  for word in line:gmatch("%S+") do words[#words + 1] = tonumber(word) or word end
  if words[1] == "text" then
    text = text .. line:sub(6) .. "\n"
  else
    local ok, failure = pcall(calls[words[1]], unpack(words, 2))
    if not ok then error(tostring(failure) .. ": " .. line) end
  end
end
print(agreed .. " events")
