package hitmask_test

import (
	"math"
	"testing"
	"time"

	. "hitmask"
)

func TestSkillsAreDescribedAndBuilt(t *testing.T) {
	w := newWorld(t)
	name, flags, err := w.skills.Describe(must(w.skills.Find("nova")))
	expect(t, []any{name, flags, err}, "[nova is instant <nil>]")
	expectError(t, w.skills.Load("x = { shape = 'blob' }"), StatusBadSkill)
	check(w.skills.Load("skill,shape,radius\nzap,circle,3\n", LoadCSV))
	expect(t, w.hits(Cast{Skill: must(w.skills.Find("zap"))}), "[1]")
	circle := []ShapePart{{Kind: ShapeCircle, Radius: 9}}
	far := must(w.skills.AddShape("far", circle, Targeting{Order: OrderFarthest}.WithMaxTargets(2)))
	expect(t, w.hits(Cast{Skill: far}), "[3 2]")
	expect(t, must(w.Outline(Cast{Skill: far}, 0.1)).Len(), "1")
}

func TestBodiesAreWrittenInBulk(t *testing.T) {
	w := newWorld(t)
	check(w.TeleportAll(w.bodies, []Point{{X: 9}, {X: 9}, {X: 1}}))
	expect(t, w.hits(Cast{Skill: nova}), "[3]")
	check(w.WalkAll(w.bodies, []Point{{X: 1}, {X: 2}, {X: 30, Y: 7}}))
	check(w.SetAllLayers(w.bodies, []uint64{1, 2, 4}))
	check(w.SetAll(w.bodies, FieldHeight, []float32{5, 6, 7}))
	check(w.SetAllGroups(w.bodies, 1, []uint32{8, 8, 9}))
	check(w.SetAllValues(w.bodies, 3, []float32{1, 2, 3}))
	last := must(w.GetAll(w.bodies, 0))[2]
	expect(t, []any{last.Y, last.Layers, last.Height, last.Groups, last.Values}, "[7 4 7 [0 9 0 0] [0 0 0 3]]")
	expectError(t, w.WalkAll(w.bodies, nil), StatusUnequalLengths)
	check(w.RemoveAll(w.bodies[:2]))
	expect(t, ids(must(w.Bodies())), "[3]")
}

func TestAZeroThatIsGivenCounts(t *testing.T) {
	w := newWorld(t)
	north := must(w.Insert(Body{ID: 4, Y: 2}))
	upstairs := must(w.Insert(Body{ID: 5, Elevation: 10}))
	expect(t, w.hits(Cast{Skill: nova}.WithAnyOf(0)), "[]")
	expect(t, w.hits(Cast{Skill: nova}.WithMaxTargets(0)), "[]")
	expect(t, w.hits(Cast{Skill: nova, Caster: upstairs}), "[]")
	expect(t, w.hits(Cast{Skill: nova, Caster: upstairs}.WithElevation(0)), "[1 2 4]")
	check(w.Remove(upstairs))
	expectError(t, errorOf(w.Query(Cast{Skill: nova, Caster: north})), StatusNoPosition)
	expect(t, w.hits(Cast{Skill: nova, Caster: north}.WithPosition(0, 0)), "[1 2]")
	expect(t, w.hits(Cast{Skill: beam, Target: north}), "[4]")
	expect(t, w.hits(Cast{Skill: beam, Target: north}.WithFacingDeg(0)), "[1 2]")
	expectError(t, errorOf(w.Query(Cast{Skill: nova}.WithScale(0))), StatusBadValue)
}

func TestExtrasChangeACast(t *testing.T) {
	w := newWorld(t)
	w.SetGroup(w.bodies[2], 1, 8)
	expect(t, w.hits(Cast{Skill: heal}, AsGroup(1, 8)), "[3]")
	spared := Except(w.bodies[0])
	expect(t, must(w.Mask(Cast{Skill: nova}, spared))[0] == 1<<w.bodies[1].Slot(), "true")
	expect(t, must(w.Explain(Cast{Skill: nova}, w.bodies[0], spared)).Reason, "left out")
	expect(t, must(w.Explain(Cast{Skill: nova}, w.bodies[2])), "outside by 1")
	must(w.Start(Cast{Skill: nova}, spared))
	expect(t, describe(must(w.Tick(0))), "[hit 2 end 0]")
}

func TestAnswersOutliveLaterCalls(t *testing.T) {
	w := newWorld(t)
	outer := must(w.Query(Cast{Skill: nova}))
	expect(t, w.hits(Cast{Skill: nova}.WithPosition(10, 0)), "[3]")
	must(w.Start(Cast{Skill: arrow}))
	events := must(w.Tick(300 * time.Millisecond))
	more := must(w.AppendTick(events, time.Second, nil))
	check(w.Close())
	expect(t, []any{ids(outer), describe(events), describe(more)}, "[[1 2] [hit 1] [hit 1 hit 2 hit 3]]")
}

func TestCastsAreManaged(t *testing.T) {
	w := newWorld(t)
	shot := must(w.Start(Cast{Skill: arrow, Caster: w.bodies[2]}.WithPosition(0, 0)))
	check(w.Steer(shot, 0, 1))
	must(w.Tick(time.Second))
	expect(t, []any{must(w.GetFlight(shot)).Y, len(must(w.Flights()))}, "[10 1]")
	expect(t, must(w.OutlineFlight(shot, 0.1)).Len(), "1")
	expect(t, must(w.CancelBy(w.bodies[2])), "1")
	expect(t, must(w.Tick(time.Second))[0].Ending(), "cancelled")
	expect(t, must(w.Info()).NextDue == math.MaxInt64, "true")
}

func TestAViewSaysWhoComesAndGoes(t *testing.T) {
	w := newWorld(t)
	area := must(w.Start(Cast{Skill: view, Caster: w.bodies[0]}.WithPosition(-0.5, 0)))
	check(w.Watch(area, w.bodies[2]))
	events := must(w.Tick(0))
	expect(t, []any{describe(events), events[0].HasCasterID, events[1].MissReason()}, "[[hit 2 miss 3] true outside]")
	expect(t, ids(must(w.Inside(area))), "[2]")
	holders := must(w.AreasHolding(w.bodies...))
	expect(t, []any{holders.Len(), len(holders.At(0)), holders.At(1)[0].CasterID}, "[3 0 1]")
	expect(t, must(w.PutOut(area, w.bodies[1])), "true")
	expect(t, must(w.Tick(time.Second))[0].ExitReason(), "put out")
	check(w.Attach(area, w.bodies[0]))
	check(w.Cancel(area))
}

func TestWallsAndFloorsBlock(t *testing.T) {
	w := newWorld(t)
	walls := must(WallsAroundTiles([]byte{1}, 1, 1, Point{X: 2.5, Y: -0.5}))
	floor := Mesh{Vertices: []float32{-9, -9, 3, 9, -9, 3, 0, 9, 3}, FirstID: 40, Clearance: 0.5}
	check(w.SetMap(must(NewMapWithMesh(walls, floor))))
	expect(t, w.hits(Cast{Skill: nova}), "[1]")
	expect(t, must(w.Ground(Point3{Elevation: 2.8})).Triangle, "40")
	check(w.AddDoors(Wall{ID: 9, X1: 1, Y1: -1, X2: 1, Y2: 1}.WithBottom(0)))
	_, hasBottom := must(w.Doors())[0].Bottom()
	_, hasTop := must(w.Doors())[0].Top()
	expect(t, []bool{hasBottom, hasTop}, "[true false]")
	line := Line{X2: 2, Elevation1: 1, Elevation2: 1}
	expect(t, must(w.SeesAll([]Line{line, {X2: -2}})), "[false true]")
	expect(t, must(w.FirstWall(line)).Wall, "9")
	check(w.RemoveDoors(9))
	expect(t, must(w.Sees(line)), "true")
}

func TestAZoneIsRolledBackWithItsHandles(t *testing.T) {
	w := newWorld(t)
	spare := must(NewZone(w.skills))
	w.Walk(w.bodies[0], 3, 0)
	check(spare.CopyFrom(w.Zone))
	w.Walk(w.bodies[0], 50, 0)
	check(w.Remove(w.bodies[1]))
	check(w.CopyFrom(spare))
	expect(t, []float32{must(w.Get(w.bodies[0], 0)).X, must(w.Get(w.bodies[1], 0)).X}, "[3 4]")
	expect(t, must(w.Counters()).Bodies, "3")
}

func TestASnapshotIsRestoredOnANewClock(t *testing.T) {
	w := newWorld(t)
	must(w.Start(Cast{Skill: arrow}))
	saved := must(w.Save())
	expectError(t, errorOf(RestoreZone(w.skills, saved[:9], RestoreOptions{})), StatusBadSnapshot)
	zone := must(RestoreZone(w.skills, saved, RestoreOptions{Flags: RestoreNewClock, Now: time.Hour}))
	expect(t, describe(must(zone.Tick(time.Hour+500*time.Millisecond))), "[hit 1 hit 2]")
}

func TestARecordingIsEncodedOnAnotherGoroutine(t *testing.T) {
	w := newWorld(t)
	expectError(t, errorOf(w.RecordingBytes()), StatusConflict)
	check(w.Record(time.Second))
	must(w.Tick(0))
	whole, recording := must(w.RecordingBytes()), must(w.Recording())
	check(w.Close())
	encoded := make(chan []byte)
	go func() { encoded <- must(recording.Bytes()) }()
	expect(t, len(whole) > 0 && string(<-encoded) == string(whole), "true")
	check(recording.Close())
}

func TestAReloadReachesALastingArea(t *testing.T) {
	w := newWorld(t)
	must(w.Start(Cast{Skill: view}))
	must(w.Tick(0))
	check(w.skills.Load("view = { shape = 'circle', radius = 7, until_cancelled = true, rehit = 'reentry' }"))
	expect(t, describe(must(w.Tick(time.Second))), "[hit 3]")
}

func TestAQueryStandsAtItsCaster(t *testing.T) {
	w := newWorld(t)
	check(w.skills.Load("stomp = { shape = 'circle', radius = 3, at = 'caster' }"))
	expect(t, w.hits(Cast{Skill: must(w.skills.Find("stomp")), Caster: w.bodies[2]}), "[2]")
}
