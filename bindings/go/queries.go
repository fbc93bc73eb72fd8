package hitmask

import "unsafe"

// lone returns a batch of one cast, which has all the extras.
func (z *Zone) lone(cast Cast, extras []Extra) ([]Cast, error) {
	z.cast[0] = cast
	z.cast[0].FirstExtra, z.cast[0].ExtraCount = 0, uint32(len(extras))
	return z.cast[:], checkCasts(z.cast[:])
}

// Query says whom an instant skill hits, in the skill's order.
func (z *Zone) Query(cast Cast, extras ...Extra) ([]Hit, error) {
	casts, err := z.lone(cast, extras)
	if err != nil {
		return nil, err
	}
	l := z.hits
	if err := cQuery(z.current(), casts, extras, z.results, &l.rows, &l.offsets); err != nil {
		return nil, ofOneRow(err)
	}
	l.count = int(unsafe.Slice(l.offsets, 2)[1])
	return l.list(z.results), nil
}

// QueryAll answers a whole tick's casts. Each cast's FirstExtra and ExtraCount are a range of the extras.
func (z *Zone) QueryAll(casts []Cast, extras ...Extra) (Lists[Hit], error) {
	if err := checkCasts(casts); err != nil {
		return Lists[Hit]{}, err
	}
	l := loan[Hit]{count: len(casts)}
	err := cQuery(z.current(), casts, extras, z.results, &l.rows, &l.offsets)
	return l.lists(z.results), err
}

// Mask returns a query's hits as bits: bit Slot()%64 of word Slot()/64.
func (z *Zone) Mask(cast Cast, extras ...Extra) ([]uint64, error) {
	casts, err := z.lone(cast, extras)
	if err != nil {
		return nil, err
	}
	var l loan[uint64]
	err = cMask(z.current(), &casts[0], extras, z.results, &l.rows, &l.count)
	return l.list(z.results), err
}

// Explain says why a query hits or misses a body.
func (z *Zone) Explain(cast Cast, body Handle, extras ...Extra) (Verdict, error) {
	return only(z.ExplainAll(cast, []Handle{body}, extras...))
}

// ExplainAll is [Zone.Explain] for many bodies.
func (z *Zone) ExplainAll(cast Cast, bodies []Handle, extras ...Extra) ([]Verdict, error) {
	casts, err := z.lone(cast, extras)
	if err != nil {
		return nil, err
	}
	verdicts := make([]Verdict, len(bodies))
	return verdicts, cExplain(z.current(), &casts[0], extras, bodies, first(verdicts))
}

// Outline returns the edge of any skill's shape, as closed rings that stray from it by at most the tolerance.
func (z *Zone) Outline(cast Cast, tolerance float32) (Lists[Point], error) {
	casts, err := z.lone(cast, nil)
	if err != nil {
		return Lists[Point]{}, err
	}
	var l loan[Point]
	err = cOutline(z.current(), &casts[0], tolerance, z.results, &l.rows, &l.offsets, &l.count)
	return l.lists(z.results), err
}
