-- Times a file of ticks, whose format is in crates/ffi/README.md, and checks each tick's hits.
local ffi, hitmask = require("ffi"), require("hitmask")

local ROUNDS, CLOCK_MONOTONIC = 9, 1

ffi.cdef("typedef struct { long seconds, nanoseconds; } Timespec; int clock_gettime(int, Timespec*);")
local clock = ffi.new("Timespec")
local function now_us()
  ffi.C.clock_gettime(CLOCK_MONOTONIC, clock)
  return tonumber(clock.seconds) * 1e6 + tonumber(clock.nanoseconds) / 1e3
end

local file = assert(io.open(assert(arg[1], "usage: luajit ticks.lua TICKS"), "rb"))
local function take(kind, count)
  local rows = ffi.new(kind .. "[?]", count)
  local length = ffi.sizeof(rows)
  ffi.copy(rows, file:read(length + -length % 8) or "", length)
  return rows
end

assert(file:read(8) == "HMTICKS1", "this is no file of ticks")
local head = take("uint32_t", 4)
local text, bodies, ticks = take("char", head[0]), take("HitmaskBody", head[1]), {}
for at = 1, head[2] do
  local counts = take("uint32_t", 6)
  ticks[at] = {
    counts = counts,
    walkers = take("uint32_t", counts[0]), positions = take("HitmaskPoint", counts[0]),
    flagged = take("uint32_t", counts[1]), layers = take("uint64_t", counts[1]),
    fallen = take("uint32_t", counts[2]), successors = take("HitmaskBody", counts[2]),
    casts = take("HitmaskCast", counts[3]),
  }
end

local handles, column = ffi.new("uint64_t[?]", head[1]), ffi.new("uint64_t[?]", head[1])
local casts = ffi.new("HitmaskCast[?]", ticks[1].counts[3])
local hits, offsets = ffi.new("const HitmaskHit*[1]"), ffi.new("const uint32_t*[1]")

local function gather(numbers, count)
  for row = 0, count - 1 do column[row] = handles[numbers[row]] end
  return column
end

-- Returns the number of hits, and the sum of their ids modulo 2^32.
local function play(zone, results, tick)
  local moves, writes, respawns, cast_count = tick.counts[0], tick.counts[1], tick.counts[2], tick.counts[3]
  hitmask.walk(zone, gather(tick.walkers, moves), moves, tick.positions, moves)
  hitmask.set_layers(zone, gather(tick.flagged, writes), writes, tick.layers, writes)
  hitmask.remove(zone, gather(tick.fallen, respawns), respawns)
  hitmask.insert(zone, tick.successors, respawns, column)
  for row = 0, respawns - 1 do handles[tick.fallen[row]] = column[row] end
  assert(ffi.sizeof(tick.casts) <= ffi.sizeof(casts), "a tick has more casts than the first")
  ffi.copy(casts, tick.casts, ffi.sizeof(tick.casts))
  for row = 0, cast_count - 1 do
    if casts[row].caster ~= 0 then casts[row].caster = handles[casts[row].caster - 1] end
  end
  hitmask.query(zone, casts, cast_count, nil, 0, results, hits, offsets)
  -- A 64-bit sum would be boxed anew at each step.
  local found, count, id_sum = hits[0], offsets[0][cast_count], 0
  for row = 0, count - 1 do id_sum = id_sum + tonumber(bit.band(found[row].id, 0xffffffffULL)) end
  return count, id_sum % 2 ^ 32
end

local times = {}
for _ = 1, ROUNDS do
  local skills, results = hitmask.skills_new(), hitmask.results_new()
  hitmask.skills_load(skills, text, head[0], 0)
  local zone = hitmask.zone_new(skills)
  hitmask.insert(zone, bodies, head[1], handles)
  for at, tick in ipairs(ticks) do
    local start = now_us()
    local count, id_sum = play(zone, results, tick)
    times[#times + 1] = now_us() - start
    if count ~= tick.counts[4] or id_sum ~= tick.counts[5] then error("the hits of tick " .. at .. " differ") end
  end
end
table.sort(times)
print(("lua %.1f us a tick"):format(times[math.floor(#times / 2) + 1]))
