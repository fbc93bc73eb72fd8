package hitmask

import "unsafe"

// SetMap sets or replaces the zone's map. The doors stay.
func (z *Zone) SetMap(walls *Map) error { return cZoneSetMap(z.current(), walls.orNone()) }

// AddDoors adds walls to this zone alone, such as a gate that shuts.
func (z *Zone) AddDoors(doors ...Wall) error { return cAddDoors(z.current(), doors) }

// RemoveDoors removes every door with one of these ids.
func (z *Zone) RemoveDoors(ids ...uint64) error { return cRemoveDoors(z.current(), ids) }

// Doors returns the doors, in no order.
func (z *Zone) Doors() ([]Wall, error) {
	var l loan[Wall]
	err := cListDoors(z.current(), z.results, &l.rows, &l.count)
	return l.list(z.results), err
}

// Sees reports whether no wall or door blocks a line.
func (z *Zone) Sees(line Line) (bool, error) { return only(z.SeesAll([]Line{line})) }

// SeesAll is [Zone.Sees] for many lines. Neighbouring lines from one point are judged together.
func (z *Zone) SeesAll(lines []Line) ([]bool, error) {
	seen := make([]bool, len(lines))
	return seen, cSees(z.current(), lines, z.results, (*uint8)(unsafe.Pointer(first(seen))))
}

// FirstWall says where a line first meets a wall or a door, as for a blink.
func (z *Zone) FirstWall(line Line) (WallHit, error) { return only(z.FirstWalls([]Line{line})) }

// FirstWalls is [Zone.FirstWall] for many lines.
func (z *Zone) FirstWalls(lines []Line) ([]WallHit, error) {
	walls := make([]WallHit, len(lines))
	return walls, cFirstWalls(z.current(), lines, first(walls))
}

// Ground returns the highest triangle at a point that is at most the map's clearance above it.
func (z *Zone) Ground(point Point3) (Ground, error) { return only(z.Grounds([]Point3{point})) }

// Grounds is [Zone.Ground] for many points.
func (z *Zone) Grounds(points []Point3) ([]Ground, error) {
	grounds := make([]Ground, len(points))
	return grounds, cGrounds(z.current(), points, first(grounds))
}
