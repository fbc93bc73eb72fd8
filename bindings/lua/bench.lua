-- Times a file of ticks, whose format is in crates/ffi/tool/README.md, in three ways, and the other jobs.
local ffi, hitmask = require("ffi"), require("hitmask")

local ROUNDS, REPEATS, CLOCK_MONOTONIC = 3, 21, 1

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

---@param zone hitmask.Zone
---@param results hitmask.Object
---@param tick table
---@param judge ffi.cdata*?
local function read_events(zone, results, tick, judge)
  if judge then
    hitmask.tick_with(zone, tick.now_ns, judge, nil, results, events, event_count)
  else
    hitmask.tick(zone, tick.now_ns, results, events, event_count)
  end
  for row = 0, tonumber(event_count[0]) - 1 do
    local event = events[0][row]
    if event.kind <= hitmask.EVENT_KIND_EXIT then tally[0], tally[1] = tally[0] + 1, tally[1] + event.id end
  end
end

local function read_hits(zone, results, first, count)
  hitmask.query(zone, first, count, nil, 0, results, hits, offsets)
  for row = 0, offsets[0][count] - 1 do tally[0], tally[1] = tally[0] + 1, tally[1] + hits[0][row].id end
end

---@param zone hitmask.Zone
---@param results hitmask.Object
---@param tick table
---@param judge ffi.cdata*?
local function play_in_bulk(zone, results, tick, judge)
  local moves, writes, respawns, starts = tick.counts[0], tick.counts[1], tick.counts[2], tick.counts[3]
  hitmask.walk(zone, gather(tick.walkers, moves), moves, tick.positions, moves)
  hitmask.set_layers(zone, gather(tick.flagged, writes), writes, tick.layers, writes)
  hitmask.remove(zone, gather(tick.fallen, respawns), respawns)
  hitmask.insert(zone, tick.successors, respawns, column)
  for row = 0, respawns - 1 do handles[tick.fallen[row]] = column[row] end
  hitmask.start(zone, resolve(tick.starts, starts), starts, nil, 0, column)
  read_events(zone, results, tick, judge)
  read_hits(zone, results, resolve(tick.queries, tick.counts[4]), tick.counts[4])
end

local judge = ffi.cast("HitmaskJudge", function() return hitmask.ANSWER_HIT end)

---@param zone hitmask.Zone
---@param results hitmask.Object
---@param tick table
local function play_judged(zone, results, tick) play_in_bulk(zone, results, tick, judge) end

---@param zone hitmask.Zone
---@param results hitmask.Object
---@param tick table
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

---@param play function
---@param times number[]
---@param finish function? called after the last tick
local function time_ticks(play, times, finish)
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
  if finish then finish(zone, skills, results, ticks[#ticks]) end
  zone:close()
end

---@param name string
---@param times number[]
local function print_median(name, times)
  table.sort(times)
  print(("%s %.2f us"):format(name, times[math.floor(#times / 2) + 1]))
end

---@param name string
---@param job fun()
local function time_job(name, job)
  local times = {}
  for at = 1, REPEATS do
    local start = now_us()
    job()
    times[at] = now_us() - start
  end
  print_median(name, times)
end

---@param zone hitmask.Zone
---@param skills hitmask.Object
---@param results hitmask.Object
---@param last table
local function time_jobs(zone, skills, results, last)
  local moves, asked, count = last.counts[0], last.counts[4], ffi.new("size_t[1]")
  local walkers, queries = gather(last.walkers, moves), resolve(last.queries, asked)
  local holders, flights = ffi.new("const HitmaskHolder*[1]"), ffi.new("const HitmaskFlight*[1]")
  local words, bytes = ffi.new("const uint64_t*[1]"), ffi.new("const uint8_t*[1]")
  local copies, verdict, map = ffi.new("HitmaskBody[?]", moves), hitmask.Verdict {}, hitmask.map_new(nil, 0)
  time_job("holders", function()
    hitmask.areas_holding(zone, walkers, moves, results, holders, offsets)
    for row = 0, offsets[0][moves] - 1 do tally[1] = tally[1] + holders[0][row].caster_id end
  end)
  time_job("bodies", function()
    hitmask.get_bodies(zone, walkers, moves, 0, copies)
    for row = 0, moves - 1 do tally[1] = tally[1] + copies[row].id end
  end)
  time_job("flights", function()
    hitmask.list_flights(zone, results, flights, count)
    for row = 0, tonumber(count[0]) - 1 do tally[1] = tally[1] + flights[0][row].skill end
  end)
  time_job("masks", function()
    for row = 0, asked - 1 do hitmask.mask(zone, queries + row, nil, 0, results, words, count) end
  end)
  time_job("explain", function()
    for row = 0, asked - 1 do
      hitmask.explain(zone, queries + row, nil, 0, walkers, 1, verdict)
      tally[1] = tally[1] + #ffi.string(verdict.text)
    end
  end)
  time_job("snapshot", function()
    hitmask.zone_save(zone, results, bytes, count)
    hitmask.zone_restore(skills, map, bytes[0], count[0], 0, 0):close()
  end)

  for row = 0, moves - 1, 10 do
    local x, y = last.positions[row].x, last.positions[row].y
    hitmask.add_doors(zone, hitmask.Wall { id = row, x1 = x + 1, y1 = y - 3, x2 = x + 1, y2 = y + 3 }, 1)
  end
  local lines, seen = ffi.new("HitmaskLine[?]", moves), ffi.new("uint8_t[?]", moves)
  time_job("sight", function()
    for row = 0, moves - 1 do
      local line, x, y = lines[row], last.positions[row].x, last.positions[row].y
      line.x1, line.y1, line.x2, line.y2 = x, y, x + 10, y + 5
    end
    hitmask.sees(zone, lines, moves, results, seen)
  end)
end

-- They take turns, so that a busy machine slows all alike.
local bulk, natural, judged = {}, {}, {}
for _ = 1, ROUNDS do
  time_ticks(play_in_bulk, bulk)
  time_ticks(play_naturally, natural)
  time_ticks(play_judged, judged)
end
print_median("bulk", bulk)
print_median("natural", natural)
print_median("judged", judged)
time_ticks(play_in_bulk, {}, time_jobs)
