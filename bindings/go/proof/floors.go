package main

// #include <hitmask.h>
import "C"

import "math"

// checkFloors panics unless a floor hides the body below it, and is the ground of those on it.
func checkFloors() {
	w := newWorld()
	defer w.close()
	text := []byte("nova = { shape = 'circle', radius = 5 }")
	must(C.hitmask_skills_load(w.skills, chars(text), size(text), 0))
	vertices := []C.float{-9, -9, 3, 9, -9, 3, 9, 9, 3, -9, 9, 3}
	var floor *C.HitmaskMap
	build := func(indices ...C.uint32_t) C.enum_HitmaskStatus {
		return C.hitmask_map_with_mesh(nil, 0, first(vertices), size(vertices), first(indices), size(indices),
			40, nil, 0, nil, 0, 0.5, &floor)
	}
	expect(build(0, 1, 4), C.HITMASK_STATUS_BAD_VALUE)
	expect(floor == nil, true)
	must(build(0, 1, 2, 0, 2, 3))
	must(C.hitmask_zone_set_map(w.zone, floor))
	must(C.hitmask_map_free(floor))

	bodies := []C.HitmaskBody{{id: 7, y: 2}, {id: 8, y: 2, elevation: 3}}
	handles := make([]C.uint64_t, len(bodies))
	must(C.hitmask_insert(w.zone, first(bodies), size(bodies), first(handles)))
	nova := C.HitmaskCast{skill: 1, elevation: 3}
	w.query([]C.HitmaskCast{nova})
	expect(w.hits, []C.HitmaskHit{{body: handles[1], id: 8}})
	var verdict C.HitmaskVerdict
	must(C.hitmask_explain(w.zone, &nova, nil, 0, first(handles), 1, &verdict))
	expect(verdict.wall, 41)

	points := []C.HitmaskPoint3{{x: 2, elevation: 2.75}, {x: 2}}
	grounds := make([]C.HitmaskGround, len(points))
	must(C.hitmask_grounds(w.zone, first(points), size(points), first(grounds)))
	expect(grounds, []C.HitmaskGround{{triangle: 40, elevation: 3, is_found: 1}, {}})
	var met C.HitmaskWallHit
	must(C.hitmask_first_walls(w.zone, &C.HitmaskLine{x2: 4, elevation1: 6}, 1, &met))
	expect(math.Abs(float64(met.elevation)-3) < 0.01, true)
}
