package main

// #include <hitmask.h>
import "C"

import (
	"fmt"
	"log"
	"unsafe"
)

const defaultSkills = `
nova = { shape = 'circle', radius = 5, order = 'id', above = 1, below = 1 }
beam = { shape = 'rect', length = 5, width = 1 }
pick = { shape = 'circle', radius = 5, order = 'random', max_targets = 1 }
heal = { shape = 'circle', radius = 5, same_group = ['party'] }
spark = { shape = 'circle', radius = 1, copies = 1024 }
[burst]
shape = 'circle'
radius = 5
copies = 40
then = [{ skill = 'spark', on = 'hit', delay_ms = 9000 }]
`

// checkDefaults panics unless rows mean what they should by the fields that they leave out.
func checkDefaults() {
	const nova, beam, pick, heal, burst, second = 1, 2, 3, 4, 6, 1_000_000_000
	w := newWorld()
	defer w.close()
	party, text := []byte("party"), []byte(defaultSkills)
	must(C.hitmask_skills_define(w.skills, C.HITMASK_NAME_GROUP_KIND, chars(party), size(party), 0))
	must(C.hitmask_skills_load(w.skills, chars(text), size(text), 0))
	bodies := []C.HitmaskBody{
		{id: 1, x: 2}, {id: 2, y: 2}, {id: 3, x: -2, elevation: 10, facing_deg: 90}, {id: 4, y: -2, elevation: 10},
	}
	handles := make([]C.uint64_t, len(bodies))
	must(C.hitmask_insert(w.zone, first(bodies), size(bodies), first(handles)))
	east, north, upstairs := handles[0], handles[1], handles[2]

	w.expectHits(C.HitmaskCast{skill: nova, caster: upstairs}, 4)
	w.expectHits(C.HitmaskCast{skill: nova, caster: upstairs, given: C.HITMASK_GIVEN_ELEVATION}, 1, 2)
	w.expectHits(C.HitmaskCast{skill: beam, target: north}, 2)
	w.expectHits(C.HitmaskCast{skill: beam, target: north, given: C.HITMASK_GIVEN_FACING_DEG}, 1)
	w.expectHits(C.HitmaskCast{skill: beam, caster: upstairs, given: C.HITMASK_GIVEN_AIM}, 2)

	fence := C.HitmaskWall{id: 9, x1: 1, y1: -1, x2: 1, y2: 1, top: 1, given: C.HITMASK_GIVEN_TOP}
	must(C.hitmask_add_doors(w.zone, &fence, 1))
	w.expectHits(w.circle(C.HitmaskTargeting{}), 2, 3, 4)
	w.expectHits(w.circle(C.HitmaskTargeting{rules: C.HITMASK_RULE_IGNORES_WALLS}), 1, 2, 3, 4)
	w.expectHits(w.circle(C.HitmaskTargeting{eye_height: 4}), 1, 2, 3, 4)
	must(C.hitmask_remove_doors(w.zone, &fence.id, 1))

	unseeded, seeded := map[C.uint64_t]bool{}, map[C.uint64_t]bool{}
	for round := 0; round < 50; round++ {
		unseeded[w.startAndTick(C.HitmaskCast{skill: pick})[0].id] = true
		seeded[w.startAndTick(C.HitmaskCast{skill: pick, given: C.HITMASK_GIVEN_SEED})[0].id] = true
	}
	expect([]int{len(unseeded), len(seeded)}, []int{4, 1})

	w.expectRefusal(C.HitmaskCast{skill: heal}, C.HITMASK_STATUS_NO_CASTER)
	w.expectRefusal(C.HitmaskCast{skill: nova, rewind_ns: 1}, C.HITMASK_STATUS_NO_HISTORY)

	must(C.hitmask_zone_keep_history(w.zone, 5*second))
	w.tickAt(0)
	must(C.hitmask_walk(w.zone, &east, 1, &C.HitmaskPoint{x: 50}, 1))
	w.tickAt(second)
	w.expectHits(C.HitmaskCast{skill: nova}, 2)
	w.expectHits(C.HitmaskCast{skill: nova, seen_at_ns: 1000}, 1, 2)

	expect(w.startAndTick(C.HitmaskCast{skill: nova})[0].time_ns, second)
	expect(w.startAndTick(C.HitmaskCast{skill: nova, given: C.HITMASK_GIVEN_TIME_NS})[0].time_ns, 0)

	events := w.startAndTick(C.HitmaskCast{skill: burst})
	expect(events[len(events)-1].reason, C.HITMASK_ENDING_LIMIT)
}

func expect(found, expected any) {
	if fmt.Sprint(found) != fmt.Sprint(expected) {
		log.Panicf("expected %v, found %v", expected, found)
	}
}

func (w *world) circle(rules C.HitmaskTargeting) (cast C.HitmaskCast) {
	name, part := []byte("circle"), C.HitmaskShapePart{kind: C.HITMASK_SHAPE_CIRCLE, radius: 5}
	rules.order = C.HITMASK_ORDER_ID
	must(C.hitmask_skills_add_shape(w.skills, chars(name), size(name), &part, 1, nil, 0, &rules, &cast.skill))
	return cast
}

func (w *world) tickAt(now C.uint64_t) []C.HitmaskEvent {
	var events *C.HitmaskEvent
	var count C.size_t
	must(C.hitmask_tick(w.zone, now, w.results, &events, &count))
	return unsafe.Slice(events, count)
}

func (w *world) startAndTick(cast C.HitmaskCast) []C.HitmaskEvent {
	var info C.HitmaskZoneInfo
	must(C.hitmask_zone_info(w.zone, &info))
	must(C.hitmask_start(w.zone, &cast, 1, nil, 0, new(C.uint64_t)))
	return w.tickAt(info.last_tick_ns)
}

// expectHits holds both for the query and for the cast that is started.
func (w *world) expectHits(cast C.HitmaskCast, ids ...int) {
	var queried, started []C.uint64_t
	w.query([]C.HitmaskCast{cast})
	for _, hit := range w.hits {
		queried = append(queried, hit.id)
	}
	for _, event := range w.startAndTick(cast) {
		if event.kind == C.HITMASK_EVENT_KIND_HIT {
			started = append(started, event.id)
		}
	}
	expect(queried, ids)
	expect(started, ids)
}

func (w *world) expectRefusal(cast C.HitmaskCast, status int) {
	var rows *C.HitmaskBadRow
	var count C.size_t
	expect(C.hitmask_explain(w.zone, &cast, nil, 0, nil, 0, nil), status)
	expect(C.hitmask_start(w.zone, &cast, 1, nil, 0, new(C.uint64_t)), C.HITMASK_STATUS_BAD_ROWS)
	must(C.hitmask_bad_rows(&rows, &count))
	expect(rows.status, status)
}
