-- A view: who is inside, who sees whom, and why a body is let go.
local ffi, hitmask = require("ffi"), require("hitmask")

local SECOND, VIEW, CHANNEL = 1e9, 1, 2
local skills, text = hitmask.skills_new(), [[
view = { shape = 'circle', radius = 5, until_cancelled = true, rehit = 'reentry', exit_margin = 2, passive = true }
channel = { shape = 'circle', radius = 1, duration_ms = 9000 }
]]
hitmask.skills_load(skills, text, #text, 0)
local zone, results, count = hitmask.zone_new(skills), hitmask.results_new(), ffi.new("size_t[1]")

---Ticks, and holds each exit against the reason for its id. All events must be of the caster with the id 1.
---@param now_ns integer
---@param reasons table<integer, integer>
local function assert_exits(now_ns, reasons)
  local events = ffi.new("const HitmaskEvent*[1]")
  hitmask.tick(zone, now_ns, results, events, count)
  for at = 0, tonumber(count[0]) - 1 do
    local event = events[0][at]
    assert(event.has_caster_id == 1 and event.caster_id == 1)
    if event.kind == hitmask.EVENT_KIND_EXIT then
      assert(event.reason == reasons[tonumber(event.id)], debug.traceback("an exit differs"))
      reasons[tonumber(event.id)] = nil
    end
  end
  assert(next(reasons) == nil, debug.traceback("an exit is missing"))
end

local bodies, view = ffi.new("uint64_t[5]"), ffi.new("uint64_t[1]")
for id = 1, 5 do hitmask.insert(zone, hitmask.Body { id = id, x = id == 1 and 0 or 3 }, 1, bodies + id - 1) end
local player, wolf, bear, boar, rogue = bodies, bodies + 1, bodies + 2, bodies + 3, bodies + 4
hitmask.start(zone, hitmask.Cast { skill = VIEW, caster = player[0], none_of = 1 }, 1, nil, 0, view)
assert_exits(0, {})

local hits, inside = ffi.new("const HitmaskHit*[1]"), {}
hitmask.inside(zone, view[0], results, hits, count)
for at = 1, tonumber(count[0]) do inside[at] = tonumber(hits[0][at - 1].id) end
table.sort(inside)
assert(table.concat(inside, " ") == "2 3 4 5")
local holders, offsets = ffi.new("const HitmaskHolder*[1]"), ffi.new("const uint32_t*[1]")
hitmask.areas_holding(zone, bodies, 2, results, holders, offsets)
assert(offsets[0][1] == 0 and offsets[0][2] == 1)
assert(holders[0][0].cast == view[0] and holders[0][0].caster_id == 1)

-- The view outlasts a stun, and keeps a body that is within its margin.
hitmask.start(zone, hitmask.Cast { skill = CHANNEL, caster = player[0] }, 1, nil, 0, ffi.new("uint64_t[1]"))
hitmask.cancel_by(zone, player[0], count)
assert(count[0] == 1)
hitmask.walk(zone, wolf, 1, hitmask.Point { x = 6 }, 1)
assert_exits(SECOND, {})

hitmask.walk(zone, wolf, 1, hitmask.Point { x = 8 }, 1)
hitmask.remove(zone, bear, 1)
hitmask.put_out(zone, view[0], boar[0], ffi.new("uint32_t[1]"))
hitmask.set_layers(zone, rogue, 1, ffi.new("uint64_t[1]", 1), 1)
assert_exits(2 * SECOND, {
  [2] = hitmask.EXIT_REASON_LEFT,
  [3] = hitmask.EXIT_REASON_GONE,
  [4] = hitmask.EXIT_REASON_PUT_OUT,
  [5] = hitmask.EXIT_REASON_FILTERED,
})
assert_exits(3 * SECOND, {})
hitmask.cancel(zone, view, 1)
hitmask.remove(zone, bodies, 1)
assert_exits(4 * SECOND, { [4] = hitmask.EXIT_REASON_ENDED })
