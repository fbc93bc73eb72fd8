// Command proof checks the defaults of rows, a view or a floor, replays a script, or times a file of ticks.
// crates/ffi/README.md has both formats.
package main

// #cgo LDFLAGS: -l:libhitmask.a -lm -lpthread -ldl
// #include <hitmask.h>
import "C"

import (
	"log"
	"os"
	"runtime"
	"unsafe"
)

func main() {
	runtime.LockOSThread()
	checks := map[string]func(){"defaults": checkDefaults, "views": checkViews, "floors": checkFloors}
	if len(os.Args) == 2 && checks[os.Args[1]] != nil {
		checks[os.Args[1]]()
		return
	}
	commands := map[string]func([]byte){"replay": replay, "time": timeTicks}
	if len(os.Args) != 3 || commands[os.Args[1]] == nil {
		log.Fatal("usage: proof defaults | proof views | proof floors | proof replay SCRIPT | proof time TICKS")
	}
	file, err := os.ReadFile(os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	commands[os.Args[1]](file)
}

type world struct {
	skills  *C.HitmaskSkills
	zone    *C.HitmaskZone
	results *C.HitmaskResults
	// The answer to the last query.
	hits    []C.HitmaskHit
	offsets []C.uint32_t
}

func newWorld() *world {
	var skills *C.HitmaskSkills
	var zone *C.HitmaskZone
	var results *C.HitmaskResults
	must(C.hitmask_skills_new(&skills))
	must(C.hitmask_zone_new(skills, &zone))
	must(C.hitmask_results_new(&results))
	return &world{skills: skills, zone: zone, results: results}
}

func (w *world) close() {
	must(C.hitmask_results_free(w.results))
	must(C.hitmask_zone_free(w.zone))
	must(C.hitmask_skills_free(w.skills))
}

func (w *world) query(casts []C.HitmaskCast) {
	var hits *C.HitmaskHit
	var offsets *C.uint32_t
	must(C.hitmask_query(w.zone, first(casts), size(casts), nil, 0, w.results, &hits, &offsets))
	w.offsets = unsafe.Slice(offsets, len(casts)+1)
	w.hits = unsafe.Slice(hits, w.offsets[len(casts)])
}

func must(status C.enum_HitmaskStatus) {
	if status != C.HITMASK_STATUS_OK {
		log.Panic(C.GoString(C.hitmask_message()))
	}
}

func first[Row any](rows []Row) *Row {
	if len(rows) == 0 {
		return nil
	}
	return &rows[0]
}

func size[Row any](rows []Row) C.size_t { return C.size_t(len(rows)) }

func chars(text []byte) *C.char { return (*C.char)(unsafe.Pointer(first(text))) }
