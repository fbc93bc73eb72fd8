package hitmask

// Start starts a cast of any skill. Later ticks report its events.
func (z *Zone) Start(cast Cast, extras ...Extra) (Handle, error) {
	casts, err := z.lone(cast, extras)
	if err != nil {
		return 0, err
	}
	return only(z.StartAll(casts, extras...))
}

// StartAll starts many casts. Each cast's FirstExtra and ExtraCount are a range of the extras.
func (z *Zone) StartAll(casts []Cast, extras ...Extra) ([]Handle, error) {
	if err := checkCasts(casts); err != nil {
		return nil, err
	}
	handles := make([]Handle, len(casts))
	return handles, cStart(z.current(), casts, extras, first(handles))
}

// Cancel ends a cast, with its copies and all that they have started.
func (z *Zone) Cancel(cast Handle) error { return ofOneRow(z.CancelAll([]Handle{cast})) }

// CancelAll is [Zone.Cancel] for many casts.
func (z *Zone) CancelAll(casts []Handle) error { return cCancel(z.current(), casts) }

// CancelBy cancels the casts of one caster, but for those of passive skills, and returns their number.
func (z *Zone) CancelBy(caster Handle) (count int, err error) {
	err = cCancelBy(z.current(), caster, &count)
	return count, err
}

// Steer turns a still or straight cast to face along a vector.
func (z *Zone) Steer(cast Handle, x, y float32) error {
	return ofOneRow(z.SteerAll([]Handle{cast}, []Point{{x, y}}))
}

// SteerAll is [Zone.Steer] for slices of equal length.
func (z *Zone) SteerAll(casts []Handle, directions []Point) error {
	return cSteer(z.current(), casts, directions)
}

// Attach makes a still cast or a wind-up follow a body, or with 0 stay where it is.
func (z *Zone) Attach(cast, body Handle) error { return cAttach(z.current(), cast, body) }

// PutOut puts a body out of an area with rehit = "reentry", and reports whether it was inside.
func (z *Zone) PutOut(cast, body Handle) (bool, error) {
	var wasInside uint32
	err := cPutOut(z.current(), cast, body, &wasInside)
	return wasInside != 0, err
}

// Inside returns the bodies inside an area with rehit = "reentry", in no order.
func (z *Zone) Inside(cast Handle) ([]Hit, error) {
	var l loan[Hit]
	err := cInside(z.current(), cast, z.results, &l.rows, &l.count)
	return l.list(z.results), err
}

// AreasHolding returns the areas that have each body inside. With views, that is who sees it.
func (z *Zone) AreasHolding(bodies ...Handle) (Lists[Holder], error) {
	l := loan[Holder]{count: len(bodies)}
	err := cAreasHolding(z.current(), bodies, z.results, &l.rows, &l.offsets)
	return l.lists(z.results), err
}

// Watch makes a cast report a miss, with its reason, for each of these bodies that it does not hit.
func (z *Zone) Watch(cast Handle, bodies ...Handle) error { return cWatch(z.current(), cast, bodies) }

// GetFlight says where a cast is.
func (z *Zone) GetFlight(cast Handle) (Flight, error) { return only(z.GetAllFlights([]Handle{cast})) }

// GetAllFlights is [Zone.GetFlight] for many casts.
func (z *Zone) GetAllFlights(casts []Handle) ([]Flight, error) {
	flights := make([]Flight, len(casts))
	return flights, cGetFlights(z.current(), casts, first(flights))
}

// Flights returns every cast that has not ended, in no order.
func (z *Zone) Flights() ([]Flight, error) {
	var l loan[Flight]
	err := cListFlights(z.current(), z.results, &l.rows, &l.count)
	return l.list(z.results), err
}

// OutlineFlight is [Zone.Outline] for a cast in flight, as it stood at the last tick.
func (z *Zone) OutlineFlight(cast Handle, tolerance float32) (Lists[Point], error) {
	var l loan[Point]
	err := cOutlineFlight(z.current(), cast, tolerance, z.results, &l.rows, &l.offsets, &l.count)
	return l.lists(z.results), err
}
