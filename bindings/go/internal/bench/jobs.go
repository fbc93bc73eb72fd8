package main

import (
	"time"

	"hitmask"
)

const repeats = 21

// timeJobs times the calls beyond a tick. crates/ffi/tool/README.md describes each job.
func (s *server) timeJobs(last *tick) {
	zone, walkers, queries := s.zone, s.gather(last.walkers), s.resolve(last.queries)
	timeJob("holders", func() {
		for _, holder := range must(zone.AreasHolding(walkers...)).Flat {
			s.add(holder.CasterID)
		}
	})
	timeJob("bodies", func() {
		for _, body := range must(zone.GetAll(walkers, 0)) {
			s.add(body.ID)
		}
	})
	timeJob("flights", func() {
		for _, flight := range must(zone.Flights()) {
			s.add(flight.Tag)
		}
	})
	timeJob("masks", func() {
		for _, cast := range queries {
			must(zone.Mask(cast))
		}
	})
	timeJob("explain", func() {
		for _, cast := range queries {
			s.add(uint64(len(must(zone.Explain(cast, walkers[0])).String())))
		}
	})
	timeJob("snapshot", func() {
		check(must(hitmask.RestoreZone(s.skills, must(zone.Save()), hitmask.RestoreOptions{})).Close())
	})

	for row := 0; row < len(last.positions); row += 10 {
		at := last.positions[row]
		check(zone.AddDoors(hitmask.Wall{ID: uint64(row), X1: at.X + 1, Y1: at.Y - 3, X2: at.X + 1, Y2: at.Y + 3}))
	}
	lines := make([]hitmask.Line, len(last.positions))
	timeJob("sight", func() {
		for row, at := range last.positions {
			lines[row] = hitmask.Line{X1: at.X, Y1: at.Y, X2: at.X + 10, Y2: at.Y + 5}
		}
		must(zone.SeesAll(lines))
	})
}

func timeJob(name string, job func()) {
	times := make([]time.Duration, repeats)
	for repeat := range times {
		start := time.Now()
		job()
		times[repeat] = time.Since(start)
	}
	printMedian(name, times)
}
