package hitmask

// #include "hitmask.h"
import "C"

import (
	"runtime"
	"sync"
	"unsafe"
)

// An object owns one of the C interface. Calls hold it, so that nothing frees it under them.
// A nil object is C's null.
type object struct {
	users   sync.RWMutex
	pointer unsafe.Pointer
	kind    objectKind
}

type objectKind int

const (
	mapKind objectKind = iota
	recordingKind
	resultsKind
	skillsKind
	zoneKind
)

// newObject returns an empty object for a call to fill.
func newObject(kind objectKind) *object {
	o := &object{kind: kind}
	runtime.SetFinalizer(o, (*object).close)
	return o
}

func newResults() (*object, error) {
	results := newObject(resultsKind)
	return results, cResultsNew(results)
}

func (o *object) hold() bool {
	if o == nil {
		return true
	}
	o.users.RLock()
	if o.pointer == nil {
		o.users.RUnlock()
		return false
	}
	return true
}

func (o *object) release() {
	if o != nil {
		o.users.RUnlock()
	}
}

func (o *object) raw() unsafe.Pointer {
	if o == nil {
		return nil
	}
	return o.pointer
}

// close does not wait for other calls, since one of them may be calling the judge that closes.
func (o *object) close() error {
	if o == nil {
		return nil
	}
	if !o.users.TryLock() {
		return &Error{Status: StatusBusy, Message: "the object cannot be closed while it is in use"}
	}
	defer o.users.Unlock()
	switch o.kind {
	case mapKind:
		C.hitmask_map_free((*C.HitmaskMap)(o.pointer))
	case recordingKind:
		C.hitmask_recording_free((*C.HitmaskRecording)(o.pointer))
	case resultsKind:
		C.hitmask_results_free((*C.HitmaskResults)(o.pointer))
	case skillsKind:
		C.hitmask_skills_free((*C.HitmaskSkills)(o.pointer))
	case zoneKind:
		C.hitmask_zone_free((*C.HitmaskZone)(o.pointer))
	}
	o.pointer = nil
	return nil
}
