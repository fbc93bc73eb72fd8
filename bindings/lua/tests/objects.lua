-- What hitmask.lua adds to the C interface.
local ffi, hitmask = require("ffi"), require("hitmask")

assert(hitmask.version() == hitmask.INTERFACE_VERSION)
assert(select(2, pcall(hitmask.zone_new, nil)).status == hitmask.STATUS_BAD_ARGUMENT)
assert(not pcall(function() hitmask.skills_free(hitmask.skills_new()) end))

local skills, text = hitmask.skills_new(), "nova = { shape = 'circle', radius = 5 }"
hitmask.skills_load(skills, text, #text, 0)
local zone, results, handle = hitmask.zone_new(skills), hitmask.results_new(), ffi.new("uint64_t[1]")
hitmask.insert(zone, ffi.new("HitmaskBody", { id = 7 }), 1, handle)

-- The first call back comes only after the loop has been compiled.
local judged, events, count = 0, ffi.new("const HitmaskEvent*[1]"), ffi.new("size_t[1]")
local judge = ffi.cast("HitmaskJudge", function(_, hit)
  local copy = hitmask.Body {}
  hitmask.get_bodies(zone, ffi.new("uint64_t[1]", hit.body), 1, 0, copy)
  judged = not pcall(zone.close, zone) and copy.id
  return hitmask.ANSWER_HIT_AND_STOP
end)
hitmask.start(zone, ffi.new("HitmaskCast", { skill = 1, time_ns = 5000 }), 1, nil, 0, handle)
for now_ns = 1, 5000 do hitmask.tick_with(zone, now_ns, judge, nil, results, events, count) end
assert(judged == 7 and count[0] == 2 and events[0][1].reason == hitmask.ENDING_STOPPED)

-- Single calls, and a rollback that keeps their handles.
local wolf, spare, copy = zone:insert(hitmask.Body { id = 8 }), hitmask.zone_new(skills), hitmask.Body {}
zone:walk(wolf, 3, 4)
zone:set_facing_deg(wolf, 90)
zone:set_layers(wolf, 6)
zone:set_group(wolf, 1, 5)
hitmask.zone_copy(spare, zone)
zone:remove(wolf)
assert(select(2, pcall(zone.walk, zone, wolf, 0, 0)).message:find("removed"))
hitmask.zone_copy(zone, spare)
hitmask.get_bodies(zone, ffi.new("uint64_t[1]", wolf), 1, 0, copy)
assert(copy.y == 4 and copy.facing_deg == 90 and copy.layers == 6 and copy.groups[1] == 5)
local counters = hitmask.Counters {}
hitmask.zone_counters(zone, counters)
assert(counters.bodies == 2)
assert(select(2, pcall(zone.recording_bytes, zone)).status == hitmask.STATUS_CONFLICT)

-- `close` frees at once and only once, and a closed map is not taken for none.
local map = hitmask.map_new(nil, 0)
local freed, free = 0, spare.free
spare.free = function(pointer)
  freed = freed + 1
  return free(pointer)
end
for _, object in ipairs({ spare, spare, map }) do object:close() end
collectgarbage()
assert(freed == 1)
assert(select(2, pcall(spare.remove, spare, wolf)).message == "the object is closed")
assert(select(2, pcall(hitmask.zone_restore, skills, map, nil, 0, 0, 0)).message == "the object is closed")
