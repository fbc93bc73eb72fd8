package main

// #include <hitmask.h>
import "C"

import "unsafe"

const viewSkills = `
view = { shape = 'circle', radius = 5, until_cancelled = true, rehit = 'reentry', exit_margin = 2, passive = true }
channel = { shape = 'circle', radius = 1, duration_ms = 9000 }
`

// checkViews panics unless a view says who is inside, who sees whom, and why a body is let go.
func checkViews() {
	const viewSkill, channelSkill, second = 1, 2, 1_000_000_000
	w := newWorld()
	defer w.close()
	text := []byte(viewSkills)
	must(C.hitmask_skills_load(w.skills, chars(text), size(text), 0))
	bodies := []C.HitmaskBody{{id: 1}, {id: 2, x: 3}, {id: 3, x: 3}, {id: 4, x: 3}, {id: 5, x: 3}}
	handles := make([]C.uint64_t, len(bodies))
	must(C.hitmask_insert(w.zone, first(bodies), size(bodies), first(handles)))
	player, wolf, bear, boar, rogue := handles[0], handles[1], handles[2], handles[3], handles[4]
	var view C.uint64_t
	must(C.hitmask_start(w.zone, &C.HitmaskCast{skill: viewSkill, caster: player, none_of: 1}, 1, nil, 0, &view))
	w.expectExits(0, nil)

	var hits *C.HitmaskHit
	var count C.size_t
	must(C.hitmask_inside(w.zone, view, w.results, &hits, &count))
	inside := map[C.uint64_t]C.uint64_t{}
	for _, hit := range unsafe.Slice(hits, count) {
		inside[hit.id] = hit.body
	}
	expect(inside, map[int]C.uint64_t{2: wolf, 3: bear, 4: boar, 5: rogue})
	var holders *C.HitmaskHolder
	var offsets *C.uint32_t
	must(C.hitmask_areas_holding(w.zone, first(handles), 2, w.results, &holders, &offsets))
	expect(unsafe.Slice(offsets, 3), []int{0, 0, 1})
	expect([]C.uint64_t{holders.cast, holders.caster_id}, []C.uint64_t{view, 1})

	// The view outlasts a stun, and keeps a body that is within its margin.
	must(C.hitmask_start(w.zone, &C.HitmaskCast{skill: channelSkill, caster: player}, 1, nil, 0, new(C.uint64_t)))
	must(C.hitmask_cancel_by(w.zone, player, &count))
	expect(count, 1)
	must(C.hitmask_walk(w.zone, &wolf, 1, &C.HitmaskPoint{x: 6}, 1))
	w.expectExits(second, nil)

	hidden := C.uint64_t(1)
	must(C.hitmask_walk(w.zone, &wolf, 1, &C.HitmaskPoint{x: 8}, 1))
	must(C.hitmask_remove(w.zone, &bear, 1))
	must(C.hitmask_put_out(w.zone, view, boar, new(C.uint32_t)))
	must(C.hitmask_set_layers(w.zone, &rogue, 1, &hidden, 1))
	w.expectExits(2*second, map[int]int{
		2: C.HITMASK_EXIT_REASON_LEFT,
		3: C.HITMASK_EXIT_REASON_GONE,
		4: C.HITMASK_EXIT_REASON_PUT_OUT,
		5: C.HITMASK_EXIT_REASON_FILTERED,
	})
	w.expectExits(3*second, nil)
	must(C.hitmask_cancel(w.zone, &view, 1))
	must(C.hitmask_remove(w.zone, &player, 1))
	w.expectExits(4*second, map[int]int{4: C.HITMASK_EXIT_REASON_ENDED})
}

// expectExits ticks, and takes the reason for each id. All events must be of the caster with the id 1.
func (w *world) expectExits(now C.uint64_t, reasons map[int]int) {
	found := map[C.uint64_t]C.uint32_t{}
	for _, event := range w.tickAt(now) {
		expect([]any{event.has_caster_id, event.caster_id}, []int{1, 1})
		if event.kind == C.HITMASK_EVENT_KIND_EXIT {
			found[event.id] = event.reason
		}
	}
	expect(found, reasons)
}
