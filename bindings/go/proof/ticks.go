package main

// #include <hitmask.h>
import "C"

import (
	"fmt"
	"log"
	"sort"
	"time"
	"unsafe"
)

const rounds = 9

// take cuts an array and its padding off the front of the file, without a copy.
func take[Row any](file *[]byte, count uint32) []Row {
	length := int(count) * int(unsafe.Sizeof(*new(Row)))
	rows := unsafe.Slice((*Row)(unsafe.Pointer(first((*file)[:length]))), count)
	*file = (*file)[(length+7)&^7:]
	return rows
}

func timeTicks(file []byte) {
	if string(take[byte](&file, 8)) != "HMTICKS1" {
		log.Fatal("this is no file of ticks")
	}
	var times []time.Duration
	for round := 0; round < rounds; round++ {
		times = append(times, playTicks(file)...)
	}
	sort.Slice(times, func(a, b int) bool { return times[a] < times[b] })
	fmt.Printf("go %.1f us a tick\n", times[len(times)/2].Seconds()*1e6)
}

func playTicks(file []byte) (times []time.Duration) {
	w := newWorld()
	defer w.close()
	head := take[uint32](&file, 4)
	text, bodies := take[byte](&file, head[0]), take[C.HitmaskBody](&file, head[1])
	handles, column := make([]C.uint64_t, len(bodies)), make([]C.uint64_t, len(bodies))
	must(C.hitmask_skills_load(w.skills, chars(text), size(text), 0))
	must(C.hitmask_insert(w.zone, first(bodies), size(bodies), first(handles)))
	gather := func(numbers []uint32) *C.uint64_t {
		for row, number := range numbers {
			column[row] = handles[number]
		}
		return first(column)
	}

	var casts []C.HitmaskCast
	for tick := uint32(0); tick < head[2]; tick++ {
		counts := take[uint32](&file, 6)
		walkers, positions := take[uint32](&file, counts[0]), take[C.HitmaskPoint](&file, counts[0])
		flagged, layers := take[uint32](&file, counts[1]), take[C.uint64_t](&file, counts[1])
		fallen, successors := take[uint32](&file, counts[2]), take[C.HitmaskBody](&file, counts[2])
		recorded := take[C.HitmaskCast](&file, counts[3])

		start := time.Now()
		must(C.hitmask_walk(w.zone, gather(walkers), size(walkers), first(positions), size(positions)))
		must(C.hitmask_set_layers(w.zone, gather(flagged), size(flagged), first(layers), size(layers)))
		must(C.hitmask_remove(w.zone, gather(fallen), size(fallen)))
		must(C.hitmask_insert(w.zone, first(successors), size(successors), first(column)))
		for row, number := range fallen {
			handles[number] = column[row]
		}
		casts = append(casts[:0], recorded...)
		for row := range casts {
			if cast := &casts[row]; cast.caster != 0 {
				cast.caster = handles[cast.caster-1]
			}
		}
		w.query(casts)
		var idSum uint32
		for _, hit := range w.hits {
			idSum += uint32(hit.id)
		}
		times = append(times, time.Since(start))

		if len(w.hits) != int(counts[4]) || idSum != counts[5] {
			log.Fatalf("the hits of tick %d differ", tick)
		}
	}
	return times
}
