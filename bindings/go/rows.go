// Code generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.

package hitmask

import "time"

// A disc that skills can hit. 80 bytes.
type Body struct {
	// Your id for the body. It comes back with every hit, and breaks ties, so keep it unique.
	ID uint64

	// The bits that filters look at.
	Layers uint64

	// Its centre, along the plane's first axis.
	X float32

	// Its centre, along the second axis.
	Y float32

	// Its radius; 0 makes it a point.
	Radius float32

	// Where its feet are over the plane.
	Elevation float32

	// How far it reaches up from there.
	Height float32

	// Where it faces, from the first axis toward the second.
	FacingDeg float32

	// Its group of each kind, such as party and guild; 0 is none.
	Groups [4]uint32

	// Numbers to order hits by, such as health.
	Values [4]float32

	reserved [2]uint32
}

// A point in the plane. 8 bytes.
type Point struct {
	// Along the first axis.
	X float32

	// Along the second.
	Y float32
}

// An extra disc of a body, in the body's own frame. 12 bytes.
type BodyPart struct {
	// Along the facing.
	Forward float32

	// Along the facing turned by +90 degrees.
	Side float32

	// Its radius.
	Radius float32
}

// A body that was found. 16 bytes.
type Hit struct {
	// Its handle.
	Body Handle

	// Its id.
	ID uint64
}

// One use of a skill, to query or to start. Zero it, and set what you need.
//
// The cast faces its aim point, unless that is its own position; else its direction; else
// `facing_deg`. With none of these, it is aimed at its target. An aim point on its own position,
// with nothing else, gives it the caster's facing. 160 bytes.
type Cast struct {
	// The skill's number.
	Skill Skill

	given uint32

	x float32

	y float32

	elevation float32

	facingDeg float32

	directionX float32

	directionY float32

	// The caster's handle, or 0. The caster is not hit, and its groups are those that filters
	// compare with.
	Caster Handle

	anyOf uint64

	// Only bodies with all of these layers.
	AllOf uint64

	// Only bodies with none of these layers.
	NoneOf uint64

	aimX float32

	aimY float32

	aimElevation float32

	scale float32

	maxTargets uint32

	// The index of the cast's first extra in the call's `extras`.
	FirstExtra uint32

	// How many extras the cast has.
	ExtraCount uint32

	range_ float32

	seed uint64

	// The player's lag: bodies are judged as they were this long ago, as far as the history goes.
	// The zone must keep a history.
	Rewind time.Duration

	timeNs time.Duration

	// A number of yours that comes back with its events. A query ignores this.
	Tag uint64

	// The handle of the cast's target, or 0. A query uses it for its aim and `hits_target`.
	Target Handle

	// The handle of a body that the cast follows, or 0. A query refuses this.
	AttachedTo Handle

	speed float32

	reserved uint32

	seenAtNs time.Duration
}

// WithPosition returns a copy with `position` given.
// The shape's origin. A cast with a caster needs a position,
// unless it is attached or its skill stands at the caster.
func (row Cast) WithPosition(x, y float32) Cast {
	row.x, row.y = x, y
	row.given |= givenPosition
	return row
}

// WithElevation returns a copy with `elevation` given.
// What the skill's `above` and `below` count from; by default the caster's.
func (row Cast) WithElevation(value float32) Cast {
	row.elevation = value
	row.given |= givenElevation
	return row
}

// WithFacingDeg returns a copy with `facing_deg` given.
// From the first axis toward the second.
func (row Cast) WithFacingDeg(value float32) Cast {
	row.facingDeg = value
	row.given |= givenFacingDeg
	return row
}

// WithDirection returns a copy with `direction` given.
// If given, a vector of any length but 0 to face along.
func (row Cast) WithDirection(x, y float32) Cast {
	row.directionX, row.directionY = x, y
	row.given |= givenDirection
	return row
}

// WithAnyOf returns a copy with `any_of` given.
// If given, only bodies with at least one of these layers. The skill's own filters hold too.
func (row Cast) WithAnyOf(value uint64) Cast {
	row.anyOf = value
	row.given |= givenAnyOf
	return row
}

// WithAim returns a copy with `aim` given.
// If given, the aim point.
func (row Cast) WithAim(x, y float32) Cast {
	row.aimX, row.aimY = x, y
	row.given |= givenAim
	return row
}

// WithAimElevation returns a copy with `aim_elevation` given.
// If given, the aim point's elevation; by default the cast's.
func (row Cast) WithAimElevation(value float32) Cast {
	row.aimElevation = value
	row.given |= givenAimElevation
	return row
}

// WithScale returns a copy with `scale` given.
// A factor for the shape's size; by default 1. A 0 with its flag is refused.
func (row Cast) WithScale(value float32) Cast {
	row.scale = value
	row.given |= givenScale
	return row
}

// WithMaxTargets returns a copy with `max_targets` given.
// If given, a cap in place of the skill's.
func (row Cast) WithMaxTargets(value uint32) Cast {
	row.maxTargets = value
	row.given |= givenMaxTargets
	return row
}

// WithRange returns a copy with `range` given.
// If given, a range in place of a straight or homing skill's.
func (row Cast) WithRange(value float32) Cast {
	row.range_ = value
	row.given |= givenRange
	return row
}

// WithSeed returns a copy with `seed` given.
// What a random order hashes the ids with; by default it differs from cast to cast.
func (row Cast) WithSeed(value uint64) Cast {
	row.seed = value
	row.given |= givenSeed
	return row
}

// WithTime returns a copy with `time_ns` given.
// When the cast starts: by default at the last tick, or at 0 before the first. The time may
// lie before or after the last tick. A query ignores this.
func (row Cast) WithTime(value time.Duration) Cast {
	row.timeNs = value
	row.given |= givenTime
	return row
}

// WithSpeed returns a copy with `speed` given.
// A speed in place of the skill's. A 0 with its flag is refused.
func (row Cast) WithSpeed(value float32) Cast {
	row.speed = value
	row.given |= givenSpeed
	return row
}

// WithSeenAt returns a copy with `seen_at_ns` given.
// In place of `rewind_ns`: the time that the player saw, by the clock of the ticks.
func (row Cast) WithSeenAt(value time.Duration) Cast {
	row.seenAtNs = value
	row.given |= givenSeenAt
	return row
}

// An entry of a cast's lists, such as a body to leave out. Casts may share extras. 16 bytes.
type Extra struct {
	// A `HitmaskExtraKind`.
	Kind ExtraKind

	// As the kind says, or else 0.
	Index uint32

	// As the kind says.
	Value uint64
}

// Something that happened to a cast. Fields that its kind has no use for are 0. 144 bytes.
type Event struct {
	// A `HitmaskEventKind`.
	Kind EventKind

	// The number of the cast's skill.
	Skill Skill

	// The cast's tag.
	Tag uint64

	// When it happened, which is seldom the time of the tick.
	Time time.Duration

	// Of a hit, an exit or a miss: the body's handle.
	Body Handle

	// That body's id.
	ID uint64

	// The caster's handle, which may be stale, or 0.
	Caster Handle

	// The cast's handle.
	Cast Handle

	// The handle that `hitmask_start` gave. It differs from `cast` for further copies, and for
	// skills that others have started.
	Root Handle

	// How far the cast was really rewound.
	Rewind time.Duration

	// The id of the wall that was met, or that hid the body of a miss.
	Wall uint64

	// From the cast's position to the body of a hit or an exit, or to the wall.
	Distance float64

	// Where the shape's origin was. For a WALL event, it is just before the wall.
	X float32

	// The y that goes with `x`.
	Y float32

	// The body's centre at the contact.
	AtX float32

	// The y that goes with `at_x`.
	AtY float32

	// Where a hit comes from. A knock-back goes from there through `at`.
	FromX float32

	// The y that goes with `from_x`.
	FromY float32

	// Which of the cast's copies it is, from 0.
	Copy uint32

	// Which jump of a chain a hit is, from 1; otherwise 0.
	Hop uint32

	reason uint32

	// Of a miss, the amount that its reason describes.
	By float32

	// Whether the body of an exit was removed, and so has no `at`.
	IsGone bool

	_ [3]byte

	// Whether `caster_id` is known: the cast has a caster, which was not gone long before.
	HasCasterID bool

	_ [3]byte

	// The caster's id, which outlives its handle.
	CasterID uint64
}

// An area that holds a body. 48 bytes.
type Holder struct {
	// The cast's handle.
	Cast Handle

	// Its tag.
	Tag uint64

	// The caster's handle, which may be stale, or 0.
	Caster Handle

	// The caster's id, which outlives its handle.
	CasterID uint64

	// Whether `caster_id` is known, as in an event.
	HasCasterID bool

	_ [3]byte

	// The number of the cast's skill.
	Skill Skill

	reserved [2]uint32
}

// A cast under way, as of the last tick. 112 bytes.
type Flight struct {
	// Its handle.
	Cast Handle

	// The handle that `hitmask_start` gave, as in an event.
	Root Handle

	// Its tag.
	Tag uint64

	// The caster's handle, which may be stale, or 0.
	Caster Handle

	// The target's handle, which may be stale, or 0.
	Target Handle

	// When its wind-up ends.
	Launch time.Duration

	// Its skill's number.
	Skill Skill

	// Which of the cast's copies this is, from 0.
	Copy uint32

	// The shape's origin.
	X float32

	// The y that goes with `x`.
	Y float32

	// The shape's elevation.
	Elevation float32

	// The shape's facing, a unit vector.
	DirectionX float32

	// The y that goes with `direction_x`.
	DirectionY float32

	// What the shape's size is multiplied by.
	Scale float32

	// The length of a shape that reaches to an aim point; otherwise 0.
	AimDistance float32

	// The current radius of a widening circle or of a front.
	Radius float32

	// Whether the shape is a widening circle or a front.
	HasRadius bool

	_ [3]byte

	// Whether its wind-up is over.
	IsLaunched bool

	_ [3]byte

	reserved [4]uint32
}

// A row of a batch that was skipped. 8 bytes.
type BadRow struct {
	// The row's index, from 0.
	Index uint32

	// A `HitmaskStatus` that says why.
	Status Status
}

// Why a body was hit or missed. 64 bytes.
type Verdict struct {
	// A `HitmaskReason`.
	Reason Reason

	// The amount that the reason describes, or else 0.
	By float32

	// The id of the wall that hides the body, or else 0.
	Wall uint64

	text [48]byte
}

// A part of a shape, in a frame whose +x is the cast's facing. Its fields mean what the keys of a
// skill file do. Fields that its kind does not take must be 0. 56 bytes.
type ShapePart struct {
	// A `HitmaskShape`.
	Kind Shape

	// How many of the call's `points` belong to this part. The parts take theirs in order.
	Corners uint32

	// The outer radius.
	Radius float32

	// The radius of the hole.
	InnerRadius float32

	// The full angle.
	AngleDeg float32

	// How far ahead it reaches.
	Length float32

	// The full width.
	Width float32

	// The full width at the far end.
	EndWidth float32

	// How far behind the origin it reaches.
	Back float32

	// Turns the part about its own origin.
	TurnDeg float32

	// Then moves the part along the facing.
	OffsetForward float32

	// And moves it sideways, toward +y.
	OffsetSide float32

	reserved [2]uint32
}

// Whom a shape hits. All zeros is everyone in sight but the caster, in any order. Filters on layers
// come with each cast; for chains and hits from behind, write the skill as text. 48 bytes.
type Targeting struct {
	wallLayers uint64

	given uint32

	// `HitmaskRule` flags.
	Rules Rule

	maxTargets uint32

	// A `HitmaskOrder`.
	Order Order

	// The value, from 0 to 3, that LOWEST and HIGHEST go by.
	OrderBy uint32

	// Bit k is the kind of group k. Unless 0, a body shares one of these with the caster.
	SameGroup uint32

	// A body shares none of these kinds with the caster.
	OtherGroup uint32

	above float32

	below float32

	eyeHeight float32
}

// WithWallLayers returns a copy with `wall_layers` given.
// If given, a wall that has layers blocks only with one of these.
func (row Targeting) WithWallLayers(value uint64) Targeting {
	row.wallLayers = value
	row.given |= givenWallLayers
	return row
}

// WithMaxTargets returns a copy with `max_targets` given.
// If given, the most hits of one cast.
func (row Targeting) WithMaxTargets(value uint32) Targeting {
	row.maxTargets = value
	row.given |= givenMaxTargets
	return row
}

// WithAbove returns a copy with `above` given.
// If given, a body's feet are at most this far above the cast.
func (row Targeting) WithAbove(value float32) Targeting {
	row.above = value
	row.given |= givenAbove
	return row
}

// WithBelow returns a copy with `below` given.
// If given, its top is at most this far below the cast.
func (row Targeting) WithBelow(value float32) Targeting {
	row.below = value
	row.given |= givenBelow
	return row
}

// WithEyeHeight returns a copy with `eye_height` given.
// How far above the cast its lines of sight start. By default it is the caster's height, if
// the caster has the cast's elevation.
func (row Targeting) WithEyeHeight(value float32) Targeting {
	row.eyeHeight = value
	row.given |= givenEyeHeight
	return row
}

// A wall of a map, or a door: a segment that blocks from both sides. 48 bytes.
type Wall struct {
	// Your id for the wall, which several walls may share.
	ID uint64

	// What `wall_layers` looks at. A wall's layers have nothing to do with the layers of bodies.
	Layers uint64

	// One end.
	X1 float32

	// The y that goes with `x1`.
	Y1 float32

	// The other end.
	X2 float32

	// The y that goes with `x2`.
	Y2 float32

	bottom float32

	top float32

	given uint32

	reserved uint32
}

// WithBottom returns a copy with `bottom` given.
// If given, the wall blocks only from this elevation up.
func (row Wall) WithBottom(value float32) Wall {
	row.bottom = value
	row.given |= givenBottom
	return row
}

// WithTop returns a copy with `top` given.
// If given, the wall blocks only up to this elevation.
func (row Wall) WithTop(value float32) Wall {
	row.top = value
	row.given |= givenTop
	return row
}

// A straight line to test against the walls. 40 bytes.
type Line struct {
	wallLayers uint64

	// Its start.
	X1 float32

	// The y that goes with `x1`.
	Y1 float32

	// Its end.
	X2 float32

	// The y that goes with `x2`.
	Y2 float32

	// The elevation of its start.
	Elevation1 float32

	// The elevation of its end.
	Elevation2 float32

	given uint32

	reserved uint32
}

// WithWallLayers returns a copy with `wall_layers` given.
// If given, a wall that has layers counts only with one of these.
func (row Line) WithWallLayers(value uint64) Line {
	row.wallLayers = value
	row.given |= givenWallLayers
	return row
}

// Where a line first meets a wall; all 0 if it meets none. 32 bytes.
type WallHit struct {
	// The wall's id: the lowest of those met at that point.
	Wall uint64

	// The distance from the line's start.
	Distance float64

	// A point just before the wall, strictly on the near side, where a body can be put.
	X float32

	// The y that goes with `x`.
	Y float32

	// Whether the line meets a wall.
	IsMet bool

	_ [3]byte

	// The line's elevation at `x` and `y`.
	Elevation float32
}

// A point in space. 12 bytes.
type Point3 struct {
	// Along the first axis of the plane.
	X float32

	// Along the second.
	Y float32

	// Above the plane.
	Elevation float32
}

// The ground at a point; all 0 if there is none. 16 bytes.
type Ground struct {
	// The triangle's id: the lowest of those at that elevation.
	Triangle uint64

	// The triangle's elevation at the point.
	Elevation float32

	// Whether there is ground.
	IsFound bool

	_ [3]byte
}

// A zone's times and counts. 64 bytes.
type ZoneInfo struct {
	// The time of its last tick, or 0.
	LastTick time.Duration

	// When a cast next has something to do, or UINT64_MAX for never. While no body or door
	// changes, ticks before then can be left out.
	NextDue time.Duration

	// How much history the zone keeps.
	History time.Duration

	// How far back a cast can go just now.
	MaxRewind time.Duration

	// How many bodies the zone has.
	Bodies uint32

	// How many casts have yet to report their end.
	Casts uint32

	reserved [6]uint32
}

// A zone's size and its work in the last tick, for a server's metrics. 64 bytes.
type Counters struct {
	// How many bodies the zone has.
	Bodies Handle

	// How many casts are in flight.
	Casts Handle

	// The shapes that were tested: the queries since the tick before, the shots in flight, the
	// pulses and hops, each step of a turn, and the areas that somebody may have entered or left.
	Tests uint64

	// The events of the last tick.
	Events uint64

	// The memory of the zone's state and of its recording, without scratch, skills and the map.
	Bytes uint64

	reserved [6]uint32
}
