// Command example asks whom a nova hits, and follows an arrow from tick to tick.
package main

// #cgo LDFLAGS: -l:libhitmask.a -lm -lpthread -ldl
// #include <hitmask.h>
import "C"

import (
	"errors"
	"fmt"
	"log"
	"runtime"
	"time"
	"unsafe"
)

const skillFile = `
nova = { shape = "circle", radius = 5 }
arrow = { shape = "circle", radius = 0.5, motion = "straight", speed = 10, range = 20 }
`

// Skills are numbered in the order of their file.
const (
	nova = iota + 1
	arrow
)

func main() {
	// The message of a failure is kept per thread, so a zone's goroutine stays on one.
	runtime.LockOSThread()

	var skills *C.HitmaskSkills
	must(C.hitmask_skills_new(&skills))
	defer C.hitmask_skills_free(skills)
	text := []byte(skillFile)
	must(C.hitmask_skills_load(skills, (*C.char)(unsafe.Pointer(&text[0])), C.size_t(len(text)), 0))
	var zone *C.HitmaskZone
	must(C.hitmask_zone_new(skills, &zone))
	defer C.hitmask_zone_free(zone)
	var results *C.HitmaskResults
	must(C.hitmask_results_new(&results))
	defer C.hitmask_results_free(results)

	var wolf C.uint64_t
	must(C.hitmask_insert(zone, &C.HitmaskBody{id: 7, x: 3, radius: 0.5}, 1, &wolf))

	var hits *C.HitmaskHit
	var offsets *C.uint32_t
	must(C.hitmask_query(zone, &C.HitmaskCast{skill: nova}, 1, nil, 0, results, &hits, &offsets))
	count := unsafe.Slice(offsets, 2)[1]
	for _, hit := range unsafe.Slice(hits, count) {
		fmt.Println("the nova hits", hit.id)
	}

	var shot C.uint64_t
	must(C.hitmask_start(zone, &C.HitmaskCast{skill: arrow}, 1, nil, 0, &shot))
	for now := time.Duration(0); now < time.Second; now += 50 * time.Millisecond {
		var events *C.HitmaskEvent
		var count C.size_t
		must(C.hitmask_tick(zone, C.uint64_t(now), results, &events, &count))
		for _, event := range unsafe.Slice(events, count) {
			if event.kind == C.HITMASK_EVENT_KIND_HIT {
				at := time.Duration(event.time_ns).Round(time.Millisecond)
				fmt.Println("the arrow hits", event.id, "at", at)
			}
		}
	}

	must(C.hitmask_remove(zone, &wolf, 1))
	if err := failure(C.hitmask_walk(zone, &wolf, 1, &C.HitmaskPoint{x: 4}, 1)); err != nil {
		fmt.Println("refused:", err)
	}
}

func failure(status C.enum_HitmaskStatus) error {
	if status == C.HITMASK_STATUS_OK {
		return nil
	}
	return errors.New(C.GoString(C.hitmask_message()))
}

func must(status C.enum_HitmaskStatus) {
	if err := failure(status); err != nil {
		log.Fatal(err)
	}
}
