package hitmask

import "bytes"

// A Handle names a body or a cast within its zone. 0 is none.
type Handle uint64

// Slot returns a body's bit in a mask. Slots count from 0 and are used again, so they can index your slices.
func (body Handle) Slot() int { return int(body & interfaceSlotMask) }

// Ending says why a cast ended. It is 0 for other events.
func (e Event) Ending() Ending { return Ending(e.reasonOf(EventKindEnd)) }

// ExitReason says why a body is out. It is 0 for other events.
func (e Event) ExitReason() ExitReason { return ExitReason(e.reasonOf(EventKindExit)) }

// MissReason says why a watched body was missed. It is 0 for other events.
func (e Event) MissReason() Reason { return Reason(e.reasonOf(EventKindMiss)) }

func (e Event) reasonOf(kind EventKind) uint32 {
	if e.Kind != kind {
		return 0
	}
	return e.reason
}

// String returns a few words for a log, such as "outside by 0.25".
func (v Verdict) String() string { return string(bytes.TrimRight(v.text[:], "\x00")) }

// Bottom returns the elevation from which the wall blocks, if it has one.
func (row Wall) Bottom() (float32, bool) { return row.bottom, row.given&givenBottom != 0 }

// Top returns the elevation up to which the wall blocks, if it has one.
func (row Wall) Top() (float32, bool) { return row.top, row.given&givenTop != 0 }

// Except leaves a body out of a cast's hits.
func Except(body Handle) Extra { return Extra{Kind: ExtraKindExcept, Value: uint64(body)} }

// AsGroup gives a cast a group of one kind, in place of its caster's.
func AsGroup(kind, group uint32) Extra {
	return Extra{Kind: ExtraKindGroup, Index: kind, Value: uint64(group)}
}

func checkCasts(casts []Cast) error {
	for i := range casts {
		if cast := &casts[i]; cast.Rewind|cast.timeNs|cast.seenAtNs < 0 {
			return checkTimes(cast.Rewind, cast.timeNs, cast.seenAtNs)
		}
	}
	return nil
}
