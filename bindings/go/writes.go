package hitmask

import "fmt"

const (
	kinds = 4
	// So many refusals are kept for a program that never asks for them.
	maxRefusals = 1000
)

// A RefusedWrite is a gathered write that was skipped.
type RefusedWrite struct {
	// The method, such as "Walk".
	Call   string
	Body   Handle
	Status Status
}

// A WriteError lists the first 1,000 gathered writes that were skipped. All others were done.
type WriteError struct{ Writes []RefusedWrite }

func (e *WriteError) Error() string {
	it := e.Writes[0]
	return fmt.Sprintf("hitmask: %s of the body %#x was refused: %v (1 of %d)", it.Call, uint64(it.Body), it.Status, len(e.Writes))
}

// Is reports whether a write was refused with this status.
func (e *WriteError) Is(status error) bool {
	for _, it := range e.Writes {
		if it.Status == status {
			return true
		}
	}
	return false
}

type column[Value any] struct {
	bodies []Handle
	values []Value
}

func (c *column[Value]) add(w *writes, body Handle, value Value) {
	c.bodies, c.values, w.isWaiting = append(c.bodies, body), append(c.values, value), true
}

func (c *column[Value]) send(w *writes, call string, write func([]Handle, []Value) error) {
	if len(c.bodies) == 0 {
		return
	}
	if refusal, ok := write(c.bodies, c.values).(*Error); ok {
		for _, row := range refusal.BadRows {
			w.refuse(call, c.bodies[row.Index], row.Status)
		}
		if refusal.Status != StatusBadRows {
			w.refuse(call, c.bodies[0], refusal.Status)
		}
	}
	c.bodies, c.values = c.bodies[:0], c.values[:0]
}

// writes gathers single writes, since a call through cgo costs more than ten rows. Each column
// changes another field, so their order does not matter.
type writes struct {
	isWaiting           bool
	walks               column[Point]
	facings, elevations column[float32]
	layers              column[uint64]
	groups              [kinds]column[uint32]
	values              [kinds]column[float32]
	refused             []RefusedWrite
}

func (w *writes) refuse(call string, body Handle, status Status) {
	if len(w.refused) < maxRefusals {
		w.refused = append(w.refused, RefusedWrite{call, body, status})
	}
}

func (w *writes) send(zone *object) {
	w.isWaiting = false
	numbers := func(field Field) func([]Handle, []float32) error {
		return func(bodies []Handle, to []float32) error { return cSetNumbers(zone, uint32(field), bodies, to) }
	}
	w.walks.send(w, "Walk", func(bodies []Handle, to []Point) error { return cWalk(zone, bodies, to) })
	w.facings.send(w, "SetFacingDeg", numbers(FieldFacingDeg))
	w.elevations.send(w, "SetElevation", numbers(FieldElevation))
	w.layers.send(w, "SetLayers", func(bodies []Handle, to []uint64) error { return cSetLayers(zone, bodies, to) })
	for kind := uint32(0); kind < kinds; kind++ {
		w.groups[kind].send(w, "SetGroup", func(bodies []Handle, to []uint32) error { return cSetGroups(zone, kind, bodies, to) })
		w.values[kind].send(w, "SetValue", func(bodies []Handle, to []float32) error { return cSetValues(zone, kind, bodies, to) })
	}
}

// current returns the zone with all gathered writes done. Those of a judge wait for the tick's end.
func (z *Zone) current() *object {
	if z.writes.isWaiting && !z.isJudging {
		z.writes.send(z.object)
	}
	return z.object
}

// Flush does the gathered writes, and returns a [*WriteError] for those that were refused since the
// last Flush or Tick. Every other call does them too, so only a program that never ticks needs this.
func (z *Zone) Flush() error {
	if !z.current().hold() {
		return ErrClosed
	}
	z.object.release()
	if z.writes.refused == nil {
		return nil
	}
	err := &WriteError{z.writes.refused}
	z.writes.refused = nil
	return err
}

// Walk moves a body in a straight line from where it stood at the last tick. It is gathered: see [Zone.Flush].
func (z *Zone) Walk(body Handle, x, y float32) { z.writes.walks.add(&z.writes, body, Point{x, y}) }

// SetFacingDeg turns a body. It is gathered: see [Zone.Flush].
func (z *Zone) SetFacingDeg(body Handle, degrees float32) {
	z.writes.facings.add(&z.writes, body, degrees)
}

// SetElevation raises or lowers a body. It is gathered: see [Zone.Flush].
func (z *Zone) SetElevation(body Handle, elevation float32) {
	z.writes.elevations.add(&z.writes, body, elevation)
}

// SetLayers replaces a body's layers. It is gathered: see [Zone.Flush].
func (z *Zone) SetLayers(body Handle, layers uint64) { z.writes.layers.add(&z.writes, body, layers) }

// SetGroup puts a body into a group of a kind from 0 to 3, or with 0 into none. It is gathered: see [Zone.Flush].
func (z *Zone) SetGroup(body Handle, kind, group uint32) {
	if kind >= kinds {
		z.writes.refuse("SetGroup", body, StatusBadValue)
		return
	}
	z.writes.groups[kind].add(&z.writes, body, group)
}

// SetValue changes a body's value of a kind from 0 to 3. It is gathered: see [Zone.Flush].
func (z *Zone) SetValue(body Handle, kind uint32, value float32) {
	if kind >= kinds {
		z.writes.refuse("SetValue", body, StatusBadValue)
		return
	}
	z.writes.values[kind].add(&z.writes, body, value)
}
