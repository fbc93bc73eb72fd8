package hitmask

import "time"

// Insert adds a body.
func (z *Zone) Insert(body Body) (Handle, error) { return only(z.InsertAll([]Body{body})) }

// InsertAll adds bodies, and returns a handle for each.
func (z *Zone) InsertAll(bodies []Body) ([]Handle, error) {
	handles := make([]Handle, len(bodies))
	return handles, cInsert(z.current(), bodies, first(handles))
}

// Remove removes a body. Its handle becomes stale.
func (z *Zone) Remove(body Handle) error { return ofOneRow(z.RemoveAll([]Handle{body})) }

// RemoveAll removes bodies.
func (z *Zone) RemoveAll(bodies []Handle) error { return cRemove(z.current(), bodies) }

// WalkAll is [Zone.Walk] for slices of equal length.
func (z *Zone) WalkAll(bodies []Handle, to []Point) error { return cWalk(z.current(), bodies, to) }

// Teleport moves a body without crossing the ground in between.
func (z *Zone) Teleport(body Handle, x, y float32) error {
	return ofOneRow(z.TeleportAll([]Handle{body}, []Point{{x, y}}))
}

// TeleportAll is [Zone.Teleport] for slices of equal length.
func (z *Zone) TeleportAll(bodies []Handle, to []Point) error {
	return cTeleport(z.current(), bodies, to)
}

// SetAllLayers is [Zone.SetLayers] for slices of equal length.
func (z *Zone) SetAllLayers(bodies []Handle, layers []uint64) error {
	return cSetLayers(z.current(), bodies, layers)
}

// Set changes a body's radius, elevation, height or facing.
func (z *Zone) Set(body Handle, field Field, number float32) error {
	return ofOneRow(z.SetAll([]Handle{body}, field, []float32{number}))
}

// SetAll is [Zone.Set] for slices of equal length.
func (z *Zone) SetAll(bodies []Handle, field Field, numbers []float32) error {
	return cSetNumbers(z.current(), uint32(field), bodies, numbers)
}

// SetAllGroups is [Zone.SetGroup] for slices of equal length.
func (z *Zone) SetAllGroups(bodies []Handle, kind uint32, groups []uint32) error {
	return cSetGroups(z.current(), kind, bodies, groups)
}

// SetAllValues is [Zone.SetValue] for slices of equal length.
func (z *Zone) SetAllValues(bodies []Handle, kind uint32, values []float32) error {
	return cSetValues(z.current(), kind, bodies, values)
}

// SetParts replaces a body's extra discs, as of a dragon: up to 32, or none.
func (z *Zone) SetParts(body Handle, parts []BodyPart) error {
	return cSetParts(z.current(), body, parts)
}

// Get returns a body as a cast that is rewound by so much sees it. A judge may call it.
func (z *Zone) Get(body Handle, rewind time.Duration) (Body, error) {
	return only(z.GetAll([]Handle{body}, rewind))
}

// GetAll is [Zone.Get] for many bodies.
func (z *Zone) GetAll(bodies []Handle, rewind time.Duration) ([]Body, error) {
	if err := checkTimes(rewind); err != nil {
		return nil, err
	}
	copies := make([]Body, len(bodies))
	return copies, cGetBodies(z.current(), bodies, uint64(rewind), first(copies))
}

// Bodies returns the handle and id of every body, by slot.
func (z *Zone) Bodies() ([]Hit, error) {
	var l loan[Hit]
	err := cListBodies(z.current(), z.results, &l.rows, &l.count)
	return l.list(z.results), err
}
