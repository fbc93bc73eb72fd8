-- Times a file of ticks, whose format is in crates/ffi/tool/README.md, in bulk and with one call for each entity.
local ffi, hitmask = require("ffi"), require("hitmask")

local ROUNDS, CLOCK_MONOTONIC = 5, 1

ffi.cdef("typedef struct { long seconds, nanoseconds; } Timespec; int clock_gettime(int, Timespec*);")
local clock = ffi.new("Timespec")
local function now_us()
  ffi.C.clock_gettime(CLOCK_MONOTONIC, clock)
  return tonumber(clock.seconds) * 1e6 + tonumber(clock.nanoseconds) / 1e3
end

local file = assert(io.open(assert(arg[1], "usage: luajit bench.lua TICKS"), "rb"))
local function take(kind, count)
  local rows = ffi.new(kind .. "[?]", count)
  local length = ffi.sizeof(rows)
  ffi.copy(rows, file:read(length + -length % 8) or "", length)
  return rows
end

assert(file:read(8) == "HMTICKS2", "this is no file of ticks")
local head = take("uint32_t", 4)
local text, bodies, ticks = take("char", head[0]), take("HitmaskBody", head[1]), {}
for at = 1, head[2] do
  local counts = take("uint32_t", 8)
  ticks[at] = {
    counts = counts, now_ns = at * head[3] * 1e6,
    walkers = take("uint32_t", counts[0]), positions = take("HitmaskPoint", counts[0]),
    flagged = take("uint32_t", counts[1]), layers = take("uint64_t", counts[1]),
    fallen = take("uint32_t", counts[2]), successors = take("HitmaskBody", counts[2]),
    starts = take("HitmaskCast", counts[3]), queries = take("HitmaskCast", counts[4]),
  }
end

local most = head[1]
for _, tick in ipairs(ticks) do most = math.max(most, tick.counts[3], tick.counts[4]) end
local handles, column = ffi.new("uint64_t[?]", most), ffi.new("uint64_t[?]", most)
local casts = ffi.new("HitmaskCast[?]", most)
local hits, offsets = ffi.new("const HitmaskHit*[1]"), ffi.new("const uint32_t*[1]")
local events, event_count = ffi.new("const HitmaskEvent*[1]"), ffi.new("size_t[1]")
-- The number of hits, and the sum of their ids modulo 2^32.
local tally = ffi.new("uint32_t[2]")

local function gather(numbers, count)
  for row = 0, count - 1 do column[row] = handles[numbers[row]] end
  return column
end

local function resolve(rows, count)
  ffi.copy(casts, rows, ffi.sizeof(rows))
  for row = 0, count - 1 do
    local cast = casts[row]
    if cast.caster ~= 0 then cast.caster = handles[cast.caster - 1] end
    if cast.attached_to ~= 0 then cast.attached_to = handles[cast.attached_to - 1] end
  end
  return casts
end

local function read_events(zone, results, tick)
  hitmask.tick(zone, tick.now_ns, results, events, event_count)
  for row = 0, tonumber(event_count[0]) - 1 do
    local event = events[0][row]
    if event.kind <= hitmask.EVENT_KIND_EXIT then tally[0], tally[1] = tally[0] + 1, tally[1] + event.id end
  end
end

local function read_hits(zone, results, first, count)
  hitmask.query(zone, first, count, nil, 0, results, hits, offsets)
  for row = 0, offsets[0][count] - 1 do tally[0], tally[1] = tally[0] + 1, tally[1] + hits[0][row].id end
end

local function play_in_bulk(zone, results, tick)
  local moves, writes, respawns, starts = tick.counts[0], tick.counts[1], tick.counts[2], tick.counts[3]
  hitmask.walk(zone, gather(tick.walkers, moves), moves, tick.positions, moves)
  hitmask.set_layers(zone, gather(tick.flagged, writes), writes, tick.layers, writes)
  hitmask.remove(zone, gather(tick.fallen, respawns), respawns)
  hitmask.insert(zone, tick.successors, respawns, column)
  for row = 0, respawns - 1 do handles[tick.fallen[row]] = column[row] end
  hitmask.start(zone, resolve(tick.starts, starts), starts, nil, 0, column)
  read_events(zone, results, tick)
  read_hits(zone, results, resolve(tick.queries, tick.counts[4]), tick.counts[4])
end

local function play_naturally(zone, results, tick)
  local counts, positions = tick.counts, tick.positions
  for row = 0, counts[0] - 1 do zone:walk(handles[tick.walkers[row]], positions[row].x, positions[row].y) end
  for row = 0, counts[1] - 1 do zone:set_layers(handles[tick.flagged[row]], tick.layers[row]) end
  for row = 0, counts[2] - 1 do zone:remove(handles[tick.fallen[row]]) end
  for row = 0, counts[2] - 1 do handles[tick.fallen[row]] = zone:insert(tick.successors[row]) end
  resolve(tick.starts, counts[3])
  for row = 0, counts[3] - 1 do hitmask.start(zone, casts + row, 1, nil, 0, column) end
  read_events(zone, results, tick)
  resolve(tick.queries, counts[4])
  for row = 0, counts[4] - 1 do read_hits(zone, results, casts + row, 1) end
end

local function time_ticks(play, times)
  local skills, results = hitmask.skills_new(), hitmask.results_new()
  hitmask.skills_load(skills, text, head[0], 0)
  local zone = hitmask.zone_new(skills)
  hitmask.insert(zone, bodies, head[1], handles)
  hitmask.tick(zone, 0, results, events, event_count)
  for at, tick in ipairs(ticks) do
    tally[0], tally[1] = 0, 0
    local start = now_us()
    play(zone, results, tick)
    -- The first tick starts every area.
    if at > 1 then times[#times + 1] = now_us() - start end
    if tally[0] ~= tick.counts[5] or tally[1] ~= tick.counts[6] then error("the hits of tick " .. at .. " differ") end
  end
  zone:close()
end

local function median(times)
  table.sort(times)
  return times[math.floor(#times / 2) + 1]
end

-- They take turns, so that a busy machine slows both alike.
local bulk, natural = {}, {}
for _ = 1, ROUNDS do
  time_ticks(play_in_bulk, bulk)
  time_ticks(play_naturally, natural)
end
print(("bulk %.1f us a tick\nnatural %.1f us a tick"):format(median(bulk), median(natural)))
