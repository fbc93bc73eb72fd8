package main

// #include <hitmask.h>
import "C"

import (
	"fmt"
	"log"
	"strconv"
	"strings"
	"unsafe"
)

// words are those of one line.
type words []string

func (w words) double(at int) float64 {
	number, err := strconv.ParseFloat(w[at], 64)
	if err != nil {
		log.Panic(err)
	}
	return number
}
func (w words) float(at int) C.float    { return C.float(w.double(at)) }
func (w words) whole(at int) C.uint64_t { return C.uint64_t(w.double(at)) }
func (w words) code(at int) C.uint32_t  { return C.uint32_t(w.double(at)) }
func (w words) name(at int) (*C.char, C.size_t) {
	return chars([]byte(w[at])), C.size_t(len(w[at]))
}
func (w words) wall() C.HitmaskWall {
	return C.HitmaskWall{id: w.whole(1), x1: w.float(2), y1: w.float(3), x2: w.float(4), y2: w.float(5)}
}
func (w words) agree(same bool) {
	if !same {
		log.Fatal("the answer differs: ", w)
	}
}

type replayer struct {
	*world
	fixedWalls *C.HitmaskMap
	text       []byte
	walls      []C.HitmaskWall
	asked      []C.HitmaskCast
	events     []C.HitmaskEvent
	handles    map[C.uint64_t]C.uint64_t
	agreed     int
}

func replay(script []byte) {
	r := replayer{world: newWorld(), handles: map[C.uint64_t]C.uint64_t{}}
	for _, line := range strings.Split(strings.TrimSuffix(string(script), "\n"), "\n") {
		r.play(strings.Split(line, " "))
	}
	must(C.hitmask_map_free(r.fixedWalls))
	r.close()
	fmt.Println(r.agreed, "events")
}

func (r *replayer) body(w words, at int) *C.uint64_t {
	handle := r.handles[w.whole(at)]
	return &handle
}

func (r *replayer) skill(w words, at int) (number C.uint32_t) {
	name, length := w.name(at)
	must(C.hitmask_skills_find(r.skills, name, length, &number))
	return number
}

func (r *replayer) cast(w words) C.HitmaskCast {
	return C.HitmaskCast{
		skill: r.skill(w, 1), tag: w.whole(2), seed: w.whole(2), time_ns: w.whole(3), rewind_ns: w.whole(4),
		given: w.code(5), x: w.float(6), y: w.float(7), facing_deg: w.float(8),
		aim_x: w.float(9), aim_y: w.float(10), caster: *r.body(w, 11), target: *r.body(w, 12),
		any_of: w.whole(13), all_of: w.whole(14), none_of: w.whole(15),
	}
}

func (r *replayer) play(w words) {
	var handle C.uint64_t
	var count C.size_t
	switch w[0] {
	case "define":
		name, length := w.name(2)
		must(C.hitmask_skills_define(r.skills, w.code(1), name, length, w.whole(3)))
	case "text":
		r.text = append(r.text, strings.Join(w[1:], " ")+"\n"...)
	case "load":
		must(C.hitmask_skills_load(r.skills, chars(r.text), size(r.text), 0))
		r.text = nil
	case "cone":
		name, length := w.name(1)
		part := C.HitmaskShapePart{kind: C.HITMASK_SHAPE_SECTOR, radius: w.float(2), angle_deg: w.float(3)}
		rules := C.HitmaskTargeting{given: C.HITMASK_GIVEN_MAX_TARGETS, max_targets: w.code(4), order: C.HITMASK_ORDER_NEAREST}
		must(C.hitmask_skills_add_shape(r.skills, name, length, &part, 1, nil, 0, &rules, new(C.uint32_t)))
	case "wall":
		r.walls = append(r.walls, w.wall())
	case "map":
		var made *C.HitmaskMap
		must(C.hitmask_map_new(first(r.walls), size(r.walls), &made))
		must(C.hitmask_zone_set_map(r.zone, made))
		r.fixedWalls = made
	case "door":
		door := w.wall()
		must(C.hitmask_add_doors(r.zone, &door, 1))
	case "open":
		id := w.whole(1)
		must(C.hitmask_remove_doors(r.zone, &id, 1))
	case "history":
		must(C.hitmask_zone_keep_history(r.zone, w.whole(1)))
	case "insert":
		row := C.HitmaskBody{id: w.whole(1), layers: w.whole(2), x: w.float(3), y: w.float(4),
			radius: w.float(5), elevation: w.float(6), height: w.float(7), facing_deg: w.float(8)}
		for kind := range row.groups {
			row.groups[kind], row.values[kind] = w.code(9+kind), w.float(13+kind)
		}
		must(C.hitmask_insert(r.zone, &row, 1, &handle))
		r.handles[row.id] = handle
	case "parts":
		var parts []C.HitmaskBodyPart
		for at := 2; at < len(w); at += 3 {
			parts = append(parts, C.HitmaskBodyPart{forward: w.float(at), side: w.float(at + 1), radius: w.float(at + 2)})
		}
		must(C.hitmask_set_parts(r.zone, *r.body(w, 1), first(parts), size(parts)))
	case "remove":
		must(C.hitmask_remove(r.zone, r.body(w, 1), 1))
	case "walk":
		must(C.hitmask_walk(r.zone, r.body(w, 1), 1, &C.HitmaskPoint{x: w.float(2), y: w.float(3)}, 1))
	case "teleport":
		must(C.hitmask_teleport(r.zone, r.body(w, 1), 1, &C.HitmaskPoint{x: w.float(2), y: w.float(3)}, 1))
	case "set":
		number := w.float(3)
		must(C.hitmask_set_numbers(r.zone, w.code(1), r.body(w, 2), 1, &number, 1))
	case "layers":
		layers := w.whole(2)
		must(C.hitmask_set_layers(r.zone, r.body(w, 1), 1, &layers, 1))
	case "start":
		cast := r.cast(w)
		must(C.hitmask_start(r.zone, &cast, 1, nil, 0, &handle))
	case "tick":
		var events *C.HitmaskEvent
		must(C.hitmask_tick(r.zone, w.whole(1), r.results, &events, &count))
		r.events = unsafe.Slice(events, count)
		w.agree(len(r.events) == int(w.whole(2)))
	case "event":
		e := r.events[w.whole(1)]
		w.agree(e.kind == w.code(2) && e.skill == r.skill(w, 3) && e.tag == w.whole(4) &&
			e.time_ns == w.whole(5) && e.rewind_ns == w.whole(6) && e.id == w.whole(7) && e.wall == w.whole(8) &&
			e.copy == w.code(9) && e.hop == w.code(10) && e.reason == w.code(11) && float64(e.distance) == w.double(12) &&
			e.x == w.float(13) && e.y == w.float(14) && e.at_x == w.float(15) && e.at_y == w.float(16))
		r.agreed++
	case "ask":
		r.asked = append(r.asked, r.cast(w))
	case "query":
		r.query(r.asked)
		r.asked = nil
	case "hits":
		hits := r.hits[r.offsets[w.whole(1)]:r.offsets[w.whole(1)+1]]
		w.agree(len(hits) == len(w)-2)
		for at, hit := range hits {
			w.agree(hit.id == w.whole(at+2))
		}
	case "restore":
		var saved *C.uint8_t
		var restored *C.HitmaskZone
		var bodies *C.HitmaskHit
		must(C.hitmask_zone_save(r.zone, r.results, &saved, &count))
		must(C.hitmask_zone_restore(r.skills, r.fixedWalls, saved, count, 0, 0, &restored))
		must(C.hitmask_zone_free(r.zone))
		r.zone = restored
		must(C.hitmask_list_bodies(r.zone, r.results, &bodies, &count))
		for _, body := range unsafe.Slice(bodies, count) {
			r.handles[body.id] = body.body
		}
	default:
		log.Fatal("unknown call: ", w)
	}
}
