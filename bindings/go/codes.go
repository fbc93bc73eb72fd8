// Code generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.

package hitmask

import "strconv"

// The outcome of a call. Treat an unknown status as a failure.
type Status uint32

const (
	// Done.
	StatusOK Status = 0

	// Some rows were skipped, and all others were done. See `hitmask_bad_rows`.
	StatusBadRows Status = 1

	// A null or misaligned pointer, an unknown code or flag, a field without its flag, a reserved
	// field that is not 0, or a name that is not UTF-8.
	StatusBadArgument Status = 2

	// A number is NaN, infinite or out of its range.
	StatusBadValue Status = 3

	// Columns differ in length.
	StatusUnequalLengths Status = 4

	// A count is past a limit.
	StatusTooMany Status = 5

	// The body was removed, or belongs to another zone.
	StatusNoSuchBody Status = 6

	// The cast has ended, or belongs to another zone.
	StatusNoSuchCast Status = 7

	// No skill has this name or number.
	StatusNoSuchSkill Status = 8

	// No door has this id.
	StatusNoSuchDoor Status = 9

	// The skill needs an aim point.
	StatusNoAimPoint Status = 10

	// The skill needs a target.
	StatusNoTarget Status = 11

	// The skill needs a caster.
	StatusNoCaster Status = 12

	// A setting does not go with the rest, such as a query of a skill that takes time.
	StatusConflict Status = 13

	// A file of skills, or a shape, has mistakes. The message has a line for each.
	StatusBadSkill Status = 14

	// A tick's time lies before the last one's.
	StatusTickRunsBackwards Status = 15

	// The bytes are no snapshot, or are cut short, damaged or from a later release.
	StatusBadSnapshot Status = 16

	// The map, or a skill in flight, is not the one that the snapshot was saved with.
	StatusSnapshotMismatch Status = 17

	// The object is in use, by another thread or by the call that is calling you back.
	StatusBusy Status = 18

	// A bug in hitmask. An object that it left half changed can only be freed.
	StatusPanic Status = 19

	// The call looks into the past, but the zone keeps no history.
	StatusNoHistory Status = 20

	// The cast has a caster but no position.
	StatusNoPosition Status = 21
)

func (code Status) String() string {
	switch code {
	case 0:
		return "ok"
	case 1:
		return "bad rows"
	case 2:
		return "bad argument"
	case 3:
		return "bad value"
	case 4:
		return "unequal lengths"
	case 5:
		return "too many"
	case 6:
		return "no such body"
	case 7:
		return "no such cast"
	case 8:
		return "no such skill"
	case 9:
		return "no such door"
	case 10:
		return "no aim point"
	case 11:
		return "no target"
	case 12:
		return "no caster"
	case 13:
		return "conflict"
	case 14:
		return "bad skill"
	case 15:
		return "tick runs backwards"
	case 16:
		return "bad snapshot"
	case 17:
		return "snapshot mismatch"
	case 18:
		return "busy"
	case 19:
		return "panic"
	case 20:
		return "no history"
	case 21:
		return "no position"
	}
	return strconv.Itoa(int(code))
}

const (
	// The number of releases that have added to the interface. See `hitmask_version`.
	interfaceVersion = 2

	// `handle & this` is a body's slot: its bit in a mask. Slots count from 0 and are used again,
	// so they can index an array of your own.
	interfaceSlotMask = 16777215
)

// What a name in a file of skills stands for.
type Name uint32

const (
	// Bits of a body's layers, for `any_of`, `all_of` and `none_of`.
	NameLayer Name = 1

	// A kind of group, from 0 to 3, for `same_group` and `other_group`.
	NameGroupKind Name = 2

	// One of a body's values, from 0 to 3, for `order_by`.
	NameValue Name = 3

	// Bits of a wall's layers, for `wall_layers`.
	NameWallLayer Name = 4
)

func (code Name) String() string {
	switch code {
	case 1:
		return "layer"
	case 2:
		return "group kind"
	case 3:
		return "value"
	case 4:
		return "wall layer"
	}
	return strconv.Itoa(int(code))
}

// Flags of `hitmask_skills_load`.
type Load uint32

const (
	// The text is CSV, not TOML.
	LoadCSV Load = 1

	// Skills may have keys of the game's own.
	LoadIgnoreOtherKeys Load = 2

	// CSV writes `1,5`, where its own numbers do not settle that.
	LoadDecimalComma Load = 4

	// CSV writes `1.5`.
	LoadDecimalPoint Load = 8
)

func (code Load) String() string {
	switch code {
	case 1:
		return "csv"
	case 2:
		return "ignore other keys"
	case 4:
		return "decimal comma"
	case 8:
		return "decimal point"
	}
	return strconv.Itoa(int(code))
}

// Flags that describe a skill.
type SkillFlags uint32

const (
	// The skill takes no time, so it can be queried as well as started.
	SkillIsInstant SkillFlags = 1

	// A cast needs a target.
	SkillNeedsTarget SkillFlags = 2

	// A cast needs a caster, or for a filter on groups alone, groups among its extras.
	SkillNeedsCaster SkillFlags = 4

	// A cast needs an aim point.
	SkillNeedsAimPoint SkillFlags = 8
)

func (code SkillFlags) String() string {
	switch code {
	case 1:
		return "is instant"
	case 2:
		return "needs target"
	case 4:
		return "needs caster"
	case 8:
		return "needs aim point"
	}
	return strconv.Itoa(int(code))
}

// The kinds of a part of a shape, and the fields that each takes.
type Shape uint32

const (
	// `radius`.
	ShapeCircle Shape = 1

	// `inner_radius`, `radius`.
	ShapeRing Shape = 2

	// `inner_radius`, `radius`, `angle_deg`.
	ShapeSector Shape = 3

	// `length`, `width`, `back`.
	ShapeRect Shape = 4

	// `width`, `back`. The shape reaches to the aim point.
	ShapeRectToAim Shape = 5

	// `length`, `width`, `end_width`.
	ShapeTrapezoid Shape = 6

	// `length`, `radius`.
	ShapeCapsule Shape = 7

	// `radius`. The shape reaches to the aim point.
	ShapeCapsuleToAim Shape = 8

	// `length`, `width`.
	ShapeCross Shape = 9

	// `corners`.
	ShapePolygon Shape = 10

	// `corners` alone: a hole in the polygon before it.
	ShapeHole Shape = 11
)

func (code Shape) String() string {
	switch code {
	case 1:
		return "circle"
	case 2:
		return "ring"
	case 3:
		return "sector"
	case 4:
		return "rect"
	case 5:
		return "rect to aim"
	case 6:
		return "trapezoid"
	case 7:
		return "capsule"
	case 8:
		return "capsule to aim"
	case 9:
		return "cross"
	case 10:
		return "polygon"
	case 11:
		return "hole"
	}
	return strconv.Itoa(int(code))
}

// The order of hits. Ties go to the lower id.
type Order uint32

const (
	// Whichever is quickest; under a cap, the nearest first.
	OrderAny Order = 0

	// By the distance to the body's centre.
	OrderNearest Order = 1

	// The reverse of NEAREST.
	OrderFarthest Order = 2

	// By id.
	OrderID Order = 3

	// By a hash of the id and a seed, which by default differs from cast to cast.
	OrderRandom Order = 4

	// By the value `order_by`, the least first.
	OrderLowest Order = 5

	// The reverse of LOWEST.
	OrderHighest Order = 6
)

func (code Order) String() string {
	switch code {
	case 0:
		return "any"
	case 1:
		return "nearest"
	case 2:
		return "farthest"
	case 3:
		return "id"
	case 4:
		return "random"
	case 5:
		return "lowest"
	case 6:
		return "highest"
	}
	return strconv.Itoa(int(code))
}

// Flags of a shape's targeting.
type Rule uint32

const (
	// The caster can be hit too.
	RuleHitsCaster Rule = 1

	// The shape must touch a body's centre.
	RuleHitByCenter Rule = 2

	// A free line to either flank of a body will do, as well as one to its centre.
	RuleSightFlanks Rule = 8

	// A hit needs no free line.
	RuleIgnoresWalls Rule = 16

	// As SIGHT_FLANKS, and the point of a body's edge that is nearest to the eye will do too.
	RuleSightEdge Rule = 32

	// Lines of sight start at the caster's eye, wherever the shape lies.
	RuleSightFromCaster Rule = 64
)

func (code Rule) String() string {
	switch code {
	case 1:
		return "hits caster"
	case 2:
		return "hit by center"
	case 8:
		return "sight flanks"
	case 16:
		return "ignores walls"
	case 32:
		return "sight edge"
	case 64:
		return "sight from caster"
	}
	return strconv.Itoa(int(code))
}

const (
	// `any_of`.
	givenAnyOf = 1

	// `max_targets`.
	givenMaxTargets = 2

	// `direction_x` and `direction_y`.
	givenDirection = 4

	// `aim_x` and `aim_y`.
	givenAim = 8

	// `aim_elevation`.
	givenAimElevation = 16

	// `range`.
	givenRange = 32

	// `above`.
	givenAbove = 64

	// `below`.
	givenBelow = 128

	// `wall_layers`.
	givenWallLayers = 256

	// `bottom`.
	givenBottom = 512

	// `top`.
	givenTop = 1024

	// `elevation`.
	givenElevation = 2048

	// `facing_deg`.
	givenFacingDeg = 4096

	// `seed`.
	givenSeed = 8192

	// `time_ns`.
	givenTime = 16384

	// `seen_at_ns`.
	givenSeenAt = 32768

	// `scale`.
	givenScale = 65536

	// `speed`.
	givenSpeed = 131072

	// `eye_height`.
	givenEyeHeight = 262144

	// A cast's `x` and `y`.
	givenPosition = 524288
)

// The kinds of a cast's extras.
type ExtraKind uint32

const (
	// `value` is the handle of a body to leave out, which may be gone.
	ExtraKindExcept ExtraKind = 1

	// `value` is a group of the kind `index`, in place of the caster's; 0 is none. With several of
	// one kind, sharing any of them counts.
	ExtraKindGroup ExtraKind = 2
)

func (code ExtraKind) String() string {
	switch code {
	case 1:
		return "except"
	case 2:
		return "group"
	}
	return strconv.Itoa(int(code))
}

// What `hitmask_set_numbers` writes.
type Field uint32

const (
	// The radius.
	FieldRadius Field = 1

	// The elevation.
	FieldElevation Field = 2

	// The height.
	FieldHeight Field = 3

	// The facing.
	FieldFacingDeg Field = 4
)

func (code Field) String() string {
	switch code {
	case 1:
		return "radius"
	case 2:
		return "elevation"
	case 3:
		return "height"
	case 4:
		return "facing deg"
	}
	return strconv.Itoa(int(code))
}

// What happened to a cast. Skip events of a kind that you do not know.
type EventKind uint32

const (
	// A body was hit.
	EventKindHit EventKind = 1

	// A body is no longer inside a shape with `rehit = "reentry"`.
	EventKindExit EventKind = 2

	// A body named to `hitmask_watch` was not hit.
	EventKindMiss EventKind = 3

	// The cast is over. This is its last event.
	EventKindEnd EventKind = 4

	// A shot has met a wall, or a cast would have been placed behind one.
	EventKindWall EventKind = 5
)

func (code EventKind) String() string {
	switch code {
	case 1:
		return "hit"
	case 2:
		return "exit"
	case 3:
		return "miss"
	case 4:
		return "end"
	case 5:
		return "wall"
	}
	return strconv.Itoa(int(code))
}

// Why a cast ended.
type Ending uint32

const (
	// The cast ran its course.
	EndingFinished Ending = 1

	// The cast hit as many bodies as its cap allows.
	EndingCapped Ending = 2

	// A locked or homing cast hit its target.
	EndingReachedTarget Ending = 3

	// The cast's target was removed.
	EndingTargetGone Ending = 4

	// The cast needed its caster, or the body that it was attached to, and that body was removed.
	EndingOwnerGone Ending = 5

	// The judge stopped the cast.
	EndingStopped Ending = 6

	// The cast was cancelled.
	EndingCancelled Ending = 7

	// The cast met a wall.
	EndingWall Ending = 8

	// The casts that its root has started have passed a limit. That ends them all, and no other
	// cast.
	EndingLimit Ending = 9
)

func (code Ending) String() string {
	switch code {
	case 1:
		return "finished"
	case 2:
		return "capped"
	case 3:
		return "reached target"
	case 4:
		return "target gone"
	case 5:
		return "owner gone"
	case 6:
		return "stopped"
	case 7:
		return "cancelled"
	case 8:
		return "wall"
	case 9:
		return "limit"
	}
	return strconv.Itoa(int(code))
}

// Why a body is no longer inside an area. Of several reasons, the one listed first is given.
type ExitReason uint32

const (
	// The body was removed from the zone.
	ExitReasonGone ExitReason = 1

	// `hitmask_put_out` was called.
	ExitReasonPutOut ExitReason = 2

	// The cast has ended.
	ExitReasonEnded ExitReason = 3

	// The body is outside the shape, by more than any `exit_margin`.
	ExitReasonLeft ExitReason = 4

	// The body fails a filter, or a wall hides it.
	ExitReasonFiltered ExitReason = 5
)

func (code ExitReason) String() string {
	switch code {
	case 1:
		return "gone"
	case 2:
		return "put out"
	case 3:
		return "ended"
	case 4:
		return "left"
	case 5:
		return "filtered"
	}
	return strconv.Itoa(int(code))
}

// Why a body was hit or missed. Of several reasons, the one listed first is given.
type Reason uint32

const (
	// The body was hit.
	ReasonHit Reason = 1

	// The body is not in the zone, or was not at the time that the cast is rewound to.
	ReasonGone Reason = 2

	// The body is the caster.
	ReasonCaster Reason = 3

	// The body fails a filter on layers.
	ReasonWrongLayer Reason = 4

	// A filter on groups has no caster to compare with.
	ReasonNoCaster Reason = 5

	// The body fails a filter on groups.
	ReasonWrongGroup Reason = 6

	// The body is too far above the cast; `by` is the excess.
	ReasonTooHigh Reason = 7

	// The body is too far below the cast; `by` is the excess.
	ReasonTooLow Reason = 8

	// The cast's extras exclude the body.
	ReasonLeftOut Reason = 9

	// A locked or homing cast is after another body.
	ReasonNotTheTarget Reason = 10

	// The shape misses the body; `by` is the gap.
	ReasonOutside Reason = 11

	// The hit comes from another side than the skill's approach; `by` is the excess in degrees.
	ReasonWrongSide Reason = 12

	// `wall` hides the body.
	ReasonHidden Reason = 13

	// The cast has hit the body before.
	ReasonAlreadyHit Reason = 14

	// The judge let the body pass, or stopped the cast before it.
	ReasonSpared Reason = 15

	// Other bodies filled the cap.
	ReasonBeyondCap Reason = 16

	// The body fails a filter on a value.
	ReasonWrongValue Reason = 17

	// The body is the target, which the skill spares.
	ReasonTarget Reason = 18
)

func (code Reason) String() string {
	switch code {
	case 1:
		return "hit"
	case 2:
		return "gone"
	case 3:
		return "caster"
	case 4:
		return "wrong layer"
	case 5:
		return "no caster"
	case 6:
		return "wrong group"
	case 7:
		return "too high"
	case 8:
		return "too low"
	case 9:
		return "left out"
	case 10:
		return "not the target"
	case 11:
		return "outside"
	case 12:
		return "wrong side"
	case 13:
		return "hidden"
	case 14:
		return "already hit"
	case 15:
		return "spared"
	case 16:
		return "beyond cap"
	case 17:
		return "wrong value"
	case 18:
		return "target"
	}
	return strconv.Itoa(int(code))
}

// What the judge of `hitmask_tick_with` says of a hit that is about to happen.
type Answer uint32

const (
	// The body is hit.
	AnswerHit Answer = 0

	// The body is not hit, and does not count toward a cap.
	AnswerPass Answer = 1

	// The body is not hit, and the cast ends here.
	AnswerStop Answer = 2

	// The body is hit, and the cast ends here.
	AnswerHitAndStop Answer = 3
)

func (code Answer) String() string {
	switch code {
	case 0:
		return "hit"
	case 1:
		return "pass"
	case 2:
		return "stop"
	case 3:
		return "hit and stop"
	}
	return strconv.Itoa(int(code))
}

// Flags of `hitmask_zone_restore`.
type Restore uint32

const (
	// Shifts all times, so that the last tick was at `now_ns` of a new clock.
	RestoreNewClock Restore = 1

	// Cancels the casts whose skills have changed or are missing, in place of refusing them.
	RestoreCancelChangedSkills Restore = 2

	// Accepts a map with other walls.
	RestoreAllowOtherMap Restore = 4
)

func (code Restore) String() string {
	switch code {
	case 1:
		return "new clock"
	case 2:
		return "cancel changed skills"
	case 4:
		return "allow other map"
	}
	return strconv.Itoa(int(code))
}
