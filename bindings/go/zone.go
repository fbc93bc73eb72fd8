package hitmask

import (
	"math"
	"time"
)

// A Zone has bodies, doors, history and casts in flight. It is for one goroutine at a time.
type Zone struct {
	object, results *object
	writes          writes
	isJudging       bool
	// What is passed to C escapes to the heap, so the calls on one row share these. They are apart
	// from the zone, since cgo refuses a pointer into memory that holds Go's pointers.
	cast *[1]Cast
	hits *loan[Hit]
}

// NewZone returns an empty zone that casts these skills, and those that are loaded into them later.
func NewZone(skills *Skills) (*Zone, error) {
	return newZone(func(zone *object) error { return cZoneNew(skills.object, zone) })
}

func newZone(fill func(*object) error) (*Zone, error) {
	zone := newObject(zoneKind)
	if err := fill(zone); err != nil {
		return nil, err
	}
	results, err := newResults()
	return &Zone{object: zone, results: results, cast: new([1]Cast), hits: new(loan[Hit])}, err
}

// Close frees the zone. The collector would too, but late, since it does not see the zone's memory.
func (z *Zone) Close() error {
	if err := z.object.close(); err != nil {
		return err
	}
	return z.results.close()
}

// Info returns the zone's times and counts. A NextDue of math.MaxInt64 is never.
func (z *Zone) Info() (info ZoneInfo, err error) {
	err = cZoneInfo(z.current(), &info)
	if info.NextDue < 0 {
		info.NextDue = math.MaxInt64
	}
	return info, err
}

// Counters returns figures for a dashboard.
func (z *Zone) Counters() (counters Counters, err error) {
	err = cZoneCounters(z.current(), &counters)
	return counters, err
}

// KeepHistory sets how far casts can be rewound: up to an hour, or with 0 not at all.
func (z *Zone) KeepHistory(length time.Duration) error {
	if err := checkTimes(length); err != nil {
		return err
	}
	return cZoneKeepHistory(z.current(), uint64(length))
}

// CopyFrom makes the zone a copy of another with the same handles, as for a rollback.
func (z *Zone) CopyFrom(source *Zone) error { return cZoneCopy(z.current(), source.current()) }

// Save returns the zone's whole state. Skills and the map are named, not copied.
func (z *Zone) Save() ([]byte, error) {
	var l loan[byte]
	err := cZoneSave(z.current(), z.results, &l.rows, &l.count)
	return l.list(z.results), err
}

// RestoreOptions say how a snapshot meets a world that has changed.
type RestoreOptions struct {
	// The map that the saved zone was on, if any.
	Map   *Map
	Flags Restore
	// With RestoreNewClock, the time of the last tick on the new clock.
	Now time.Duration
}

// RestoreZone makes a zone from a snapshot. Its handles are new: find them with [Zone.Bodies] and [Zone.Flights].
func RestoreZone(skills *Skills, snapshot []byte, options RestoreOptions) (*Zone, error) {
	if err := checkTimes(options.Now); err != nil {
		return nil, err
	}
	return newZone(func(zone *object) error {
		return cZoneRestore(skills.object, options.Map.orNone(), snapshot, uint32(options.Flags), uint64(options.Now), zone)
	})
}
