package hitmask

// #include "hitmask.h"
import "C"

import (
	"errors"
	"fmt"
	"time"
	"unsafe"
)

// ErrClosed is the error of a call on an object that was closed.
var ErrClosed = errors.New("hitmask: the object is closed")

// Error makes a status a target for errors.Is.
func (code Status) Error() string { return code.String() }

// An Error is a refused call.
type Error struct {
	Status  Status
	Message string
	// After StatusBadRows, the rows that were skipped.
	BadRows []BadRow
}

func (e *Error) Error() string { return "hitmask: " + e.Message }

// Unwrap returns the status.
func (e *Error) Unwrap() error { return e.Status }

// failure must run on the thread of the call.
func failure(status C.enum_HitmaskStatus) error {
	if Status(status) == StatusOK {
		return nil
	}
	var rows *C.HitmaskBadRow
	var count C.size_t
	C.hitmask_bad_rows(&rows, &count)
	return &Error{Status(status), C.GoString(C.hitmask_message()), clone((*BadRow)(unsafe.Pointer(rows)), int(count))}
}

// ofOneRow gives the row's own status, which says more than StatusBadRows.
func ofOneRow(err error) error {
	if refusal, ok := err.(*Error); ok && refusal.Status == StatusBadRows {
		return &Error{Status: refusal.BadRows[0].Status, Message: refusal.Message}
	}
	return err
}

// checkTimes refuses what C would read as centuries.
func checkTimes(times ...time.Duration) error {
	for _, it := range times {
		if it < 0 {
			return &Error{Status: StatusBadValue, Message: fmt.Sprintf("the time %v is negative", it)}
		}
	}
	return nil
}
