-- Follows an arrow from tick to tick, and catches a refusal.
local ffi, hitmask = require("ffi"), require("hitmask")

local skills = hitmask.skills_new()
local text = 'arrow = { shape = "circle", radius = 0.5, motion = "straight", speed = 10, range = 20 }'
hitmask.skills_load(skills, text, #text, 0)
local arrow = ffi.new("uint32_t[1]")
hitmask.skills_find(skills, "arrow", #"arrow", arrow)

local zone, results = hitmask.zone_new(skills), hitmask.results_new()
local wolf, shot = ffi.new("uint64_t[1]"), ffi.new("uint64_t[1]")
hitmask.insert(zone, hitmask.Body { id = 7, x = 3, radius = 0.5 }, 1, wolf)
hitmask.start(zone, hitmask.Cast { skill = arrow[0] }, 1, nil, 0, shot)

local events, count = ffi.new("const HitmaskEvent*[1]"), ffi.new("size_t[1]")
for now_ms = 0, 1000, 50 do
  hitmask.tick(zone, now_ms * 1000000ULL, results, events, count)
  for at = 0, tonumber(count[0]) - 1 do
    local event = events[0][at]
    if event.kind == hitmask.EVENT_KIND_HIT then
      print(("the arrow hits %d at %.0f ms"):format(event.id, tonumber(event.time_ns) / 1e6))
    end
  end
end

hitmask.remove(zone, wolf, 1)
local _, failure = pcall(hitmask.walk, zone, wolf, 1, hitmask.Point { x = 4, y = 0 }, 1)
if failure.status == hitmask.STATUS_BAD_ROWS then
  print("refused: " .. failure.message)
end
