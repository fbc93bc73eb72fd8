-- What a row means by the fields that it leaves out.
local ffi, hitmask = require("ffi"), require("hitmask")
local Cast = hitmask.Cast

local SECOND, NOVA, BEAM, PICK, HEAL, BURST = 1e9, 1, 2, 3, 4, 6
local skills, text = hitmask.skills_new(), [[
nova = { shape = 'circle', radius = 5, order = 'id', above = 1, below = 1 }
beam = { shape = 'rect', length = 5, width = 1 }
pick = { shape = 'circle', radius = 5, order = 'random', max_targets = 1 }
heal = { shape = 'circle', radius = 5, same_group = ['party'] }
spark = { shape = 'circle', radius = 1, copies = 1024 }
[burst]
shape = 'circle'
radius = 5
copies = 40
then = [{ skill = 'spark', on = 'hit', delay_ms = 9000 }]
]]
hitmask.skills_define(skills, hitmask.NAME_GROUP_KIND, "party", #"party", 0)
hitmask.skills_load(skills, text, #text, 0)
local zone, results, handle = hitmask.zone_new(skills), hitmask.results_new(), ffi.new("uint64_t[1]")
local events, count, now_ns = ffi.new("const HitmaskEvent*[1]"), ffi.new("size_t[1]"), 0
local hits, offsets = ffi.new("const HitmaskHit*[1]"), ffi.new("const uint32_t*[1]")

---@param body ffi.cdata*
---@return ffi.cdata* handle
local function insert(body)
  hitmask.insert(zone, body, 1, handle)
  return handle[0]
end

---@param time_ns integer
local function tick(time_ns)
  hitmask.tick(zone, time_ns, results, events, count)
  now_ns = time_ns
end

---@param cast ffi.cdata*
---@return ffi.cdata* events
local function play(cast)
  hitmask.start(zone, cast, 1, nil, 0, handle)
  tick(now_ns)
  return events[0]
end

---@param rows ffi.cdata*
---@param length integer
---@return string
local function ids(rows, length)
  local found = {}
  for at = 1, length do found[at] = tonumber(rows[at - 1].id) end
  return table.concat(found, " ")
end

---@param cast ffi.cdata*
---@param expected string
local function assert_hits(cast, expected)
  hitmask.query(zone, cast, 1, nil, 0, results, hits, offsets)
  assert(ids(hits[0], offsets[0][1]) == expected, debug.traceback("the query differs"))
  -- The last event is the end.
  assert(ids(play(cast), tonumber(count[0]) - 1) == expected, debug.traceback("the cast differs"))
end

---@param cast ffi.cdata*
---@param words string
local function assert_refused(cast, words)
  assert(select(2, pcall(hitmask.query, zone, cast, 1, nil, 0, results, hits, offsets)).message:find(words))
  assert(select(2, pcall(hitmask.start, zone, cast, 1, nil, 0, handle)).message:find(words))
end

---@param rules table<string, any>
---@return ffi.cdata* cast
local function circle(rules)
  local part, number = hitmask.ShapePart { kind = hitmask.SHAPE_CIRCLE, radius = 5 }, ffi.new("uint32_t[1]")
  rules.order = hitmask.ORDER_ID
  hitmask.skills_add_shape(skills, "circle", #"circle", part, 1, nil, 0, hitmask.Targeting(rules), number)
  return Cast { skill = number[0] }
end

-- A short list is not repeated.
local fields = { groups = { 7 }, values = { 0.5 } }
for _, body in ipairs({ hitmask.Body(fields), ffi.new("HitmaskBody", fields) }) do
  body.groups[2] = 9
  local remade = ffi.new("uint64_t[1]", insert(body))
  local copy = hitmask.Body {}
  hitmask.get_bodies(zone, remade, 1, 0, copy)
  hitmask.remove(zone, remade, 1)
  for kind, group in ipairs({ 7, 0, 9, 0 }) do assert(copy.groups[kind - 1] == group) end
  for kind, value in ipairs({ 0.5, 0, 0, 0 }) do assert(copy.values[kind - 1] == value) end
  assert(ffi.sizeof(body) == 80 and not pcall(function() return body.groups[4] end))
end
assert(not pcall(hitmask.Body, { groups = { 1, 2, 3, 4, 5 } }))
assert(select(2, pcall(hitmask.Body, { raduis = 1 })):find("raduis"))
assert(select(2, pcall(hitmask.Point, { 1, 2 })):find("need names"))

-- Bodies 1 and 2 stand east and north of the origin, and 3 and 4 upstairs, west and south. All face north.
local east = insert(hitmask.Body { id = 1, x = 2, facing_deg = 90 })
local north = insert(hitmask.Body { id = 2, y = 2, facing_deg = 90 })
local upstairs = insert(hitmask.Body { id = 3, x = -2, elevation = 10, facing_deg = 90 })
insert(hitmask.Body { id = 4, y = -2, elevation = 10, facing_deg = 90 })

-- A pose is completed from the caster and the target.
assert_refused(Cast { skill = NOVA, caster = upstairs }, "no position")
assert_hits(Cast { skill = NOVA, x = 0, y = 0, caster = upstairs }, "4")
assert_hits(Cast { skill = NOVA, x = 0, y = 0, caster = upstairs, elevation = 0 }, "1 2")
assert_hits(Cast { skill = BEAM, target = north }, "2")
assert_hits(Cast { skill = BEAM, target = north, facing_deg = 0 }, "1")
assert_hits(Cast { skill = BEAM, x = 0, y = 0, caster = upstairs, aim_x = 0, aim_y = 0 }, "2")

-- Walls block.
hitmask.add_doors(zone, hitmask.Wall { id = 9, x1 = 1, y1 = -1, x2 = 1, y2 = 1, top = 1 }, 1)
assert_hits(circle {}, "2 3 4")
assert_hits(circle { rules = hitmask.RULE_IGNORES_WALLS }, "1 2 3 4")
assert_hits(circle { eye_height = 4 }, "1 2 3 4")
hitmask.remove_doors(zone, ffi.new("uint64_t[1]", 9), 1)

-- A random order differs unless it has a seed.
local unseeded, seeded = {}, play(Cast { skill = PICK, seed = 0 })[0].id
for _ = 1, 50 do
  unseeded[tonumber(play(Cast { skill = PICK })[0].id)] = true
  assert(play(Cast { skill = PICK, seed = 0 })[0].id == seeded)
end
assert(unseeded[1] and unseeded[2] and unseeded[3] and unseeded[4])

assert_refused(Cast { skill = HEAL }, "needs a caster")
assert_refused(Cast { skill = NOVA, rewind_ns = 1 }, "no history")
assert_refused(Cast { skill = NOVA, scale = 0 }, "scale is 0")

-- A cast may name the time that the player saw.
hitmask.zone_keep_history(zone, 5 * SECOND)
tick(0)
hitmask.walk(zone, ffi.new("uint64_t[1]", east), 1, hitmask.Point { x = 50 }, 1)
tick(SECOND)
assert_hits(Cast { skill = NOVA }, "2")
assert_hits(Cast { skill = NOVA, seen_at_ns = 0 }, "1 2")

-- A cast starts at the last tick.
assert(play(Cast { skill = NOVA })[0].time_ns == SECOND)
assert(play(Cast { skill = NOVA, time_ns = 0 })[0].time_ns == 0)

-- A limit ends a family, and not the tick.
assert(play(Cast { skill = BURST })[count[0] - 1].reason == hitmask.ENDING_LIMIT)
assert(not pcall(tick, 0) and count[0] == 0)
