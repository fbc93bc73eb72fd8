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
  judged = tonumber(hit.id)
  return hitmask.ANSWER_PASS
end)
hitmask.start(zone, ffi.new("HitmaskCast", { skill = 1, time_ns = 5000 }), 1, nil, 0, handle)
for now_ns = 1, 5000 do hitmask.tick_with(zone, now_ns, judge, nil, results, events, count) end
assert(judged == 7 and count[0] == 1 and events[0].kind == hitmask.EVENT_KIND_END)
