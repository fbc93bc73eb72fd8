package hitmask

// A Map has fixed walls and triangles. Any number of zones and goroutines may share it.
type Map struct{ object *object }

// A Mesh has a map's floors, roofs, ramps and terrain. An empty slice is left out.
type Mesh struct {
	// Three for each vertex: the two of the plane, and then the elevation.
	Vertices []float32
	// Three vertices for each triangle. Without them, every three vertices are a triangle.
	Indices []uint32
	// The triangles' ids count from this, unless IDs has one for each.
	FirstID uint64
	IDs     []uint64
	// Wall layers for each triangle.
	Layers []uint64
	// How far above their feet an eye and the points looked at are, at least.
	Clearance float32
}

// NewMap makes a map of all these walls, or refuses them all.
func NewMap(walls []Wall) (*Map, error) {
	made := &Map{newObject(mapKind)}
	return made, cMapNew(walls, made.object)
}

// NewMapWithMesh makes a map of all these walls and triangles, or refuses them all.
func NewMapWithMesh(walls []Wall, mesh Mesh) (*Map, error) {
	made := &Map{newObject(mapKind)}
	return made, cMapWithMesh(walls, mesh.Vertices, mesh.Indices, mesh.FirstID, mesh.IDs, mesh.Layers,
		mesh.Clearance, made.object)
}

// Close frees the map. Zones that are on it keep it alive.
func (m *Map) Close() error { return m.object.close() }

// orNone lets nil stand for no map.
func (m *Map) orNone() *object {
	if m == nil {
		return nil
	}
	return m.object
}

// WallsAroundTiles returns the edges between the solid and the free (0) tiles of a grid.
// Its rows run from the origin toward +x, and follow each other toward +y.
func WallsAroundTiles(tiles []byte, columns int, tileSize float32, origin Point) ([]Wall, error) {
	results, err := newResults()
	if err != nil {
		return nil, err
	}
	defer results.close()
	var l loan[Wall]
	err = cWallsAroundTiles(tiles, columns, tileSize, origin.X, origin.Y, results, &l.rows, &l.count)
	return l.list(results), err
}
