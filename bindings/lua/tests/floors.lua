-- A floor hides the body below it, and is the ground of those on it.
local ffi, hitmask = require("ffi"), require("hitmask")

local skills, text = hitmask.skills_new(), "nova = { shape = 'circle', radius = 5 }"
hitmask.skills_load(skills, text, #text, 0)
local zone, results = hitmask.zone_new(skills), hitmask.results_new()

---A map of triangles between the corners of a square at the elevation 3, with ids from 40.
---@param indices integer[]
---@return ffi.cdata*
local function floor_of(indices)
  local vertices = { -9, -9, 3, 9, -9, 3, 9, 9, 3, -9, 9, 3 }
  return hitmask.map_with_mesh(nil, 0, ffi.new("float[?]", #vertices, vertices), #vertices,
    ffi.new("uint32_t[?]", #indices, indices), #indices, 40, nil, 0, nil, 0, 0.5)
end
hitmask.zone_set_map(zone, floor_of { 0, 1, 2, 0, 2, 3 })
local is_made, refusal = pcall(floor_of, { 0, 1, 4 })
assert(not is_made and refusal.status == hitmask.STATUS_BAD_VALUE)

local bodies, nova = ffi.new("uint64_t[2]"), hitmask.Cast { skill = 1, elevation = 3 }
hitmask.insert(zone, hitmask.Body { id = 7, y = 2 }, 1, bodies)
hitmask.insert(zone, hitmask.Body { id = 8, y = 2, elevation = 3 }, 1, bodies + 1)
local hits, offsets = ffi.new("const HitmaskHit*[1]"), ffi.new("const uint32_t*[1]")
hitmask.query(zone, nova, 1, nil, 0, results, hits, offsets)
assert(offsets[0][1] == 1 and hits[0][0].id == 8)
local verdict = hitmask.Verdict {}
hitmask.explain(zone, nova, nil, 0, bodies, 1, verdict)
assert(verdict.wall == 41)

local points, grounds = ffi.new("HitmaskPoint3[2]", { { 2, 0, 2.75 }, { 2, 0, 0 } }), ffi.new("HitmaskGround[2]")
hitmask.grounds(zone, points, 2, grounds)
assert(grounds[0].triangle == 40 and grounds[0].elevation == 3 and grounds[1].is_found == 0)
local met = hitmask.WallHit {}
hitmask.first_walls(zone, hitmask.Line { x2 = 4, elevation1 = 6 }, 1, met)
assert(math.abs(met.elevation - 3) < 0.01)
