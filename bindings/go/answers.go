package hitmask

import (
	"runtime"
	"unsafe"
)

// Lists lie end to end: each cast's hits, body's areas or ring's points.
type Lists[Row any] struct {
	// The rows of all lists.
	Flat    []Row
	offsets []uint32
}

// Len returns the number of lists.
func (l Lists[Row]) Len() int {
	if len(l.offsets) == 0 {
		return 0
	}
	return len(l.offsets) - 1
}

// At returns one list.
func (l Lists[Row]) At(index int) []Row {
	return l.Flat[l.offsets[index]:l.offsets[index+1]:l.offsets[index+1]]
}

// A loan has the pointers through which a call lends its answer, until the next call.
type loan[Row any] struct {
	rows    *Row
	offsets *uint32
	count   int
}

// list copies an answer of count rows, which the results own.
func (l *loan[Row]) list(results *object) []Row {
	defer runtime.KeepAlive(results)
	return clone(l.rows, l.count)
}

// lists copies an answer of count lists. A call that was refused as a whole has none.
func (l *loan[Row]) lists(results *object) Lists[Row] {
	defer runtime.KeepAlive(results)
	if l.offsets == nil {
		return Lists[Row]{}
	}
	offsets := clone(l.offsets, l.count+1)
	return Lists[Row]{clone(l.rows, int(offsets[l.count])), offsets}
}

func clone[Row any](rows *Row, count int) []Row {
	return append([]Row(nil), unsafe.Slice(rows, count)...)
}

func first[Row any](rows []Row) *Row {
	if len(rows) == 0 {
		return nil
	}
	return &rows[0]
}

// only returns the answer to a batch of one row.
func only[Row any](rows []Row, err error) (row Row, _ error) {
	if err != nil {
		return row, ofOneRow(err)
	}
	return rows[0], nil
}
