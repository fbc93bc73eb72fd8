// Code generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.

package hitmask

// #include "hitmask.h"
import "C"

import (
	"runtime"
	"unsafe"
)

var _ [unsafe.Sizeof(Body{})]byte = [C.sizeof_HitmaskBody]byte{}

var _ [unsafe.Sizeof(Point{})]byte = [C.sizeof_HitmaskPoint]byte{}

var _ [unsafe.Sizeof(BodyPart{})]byte = [C.sizeof_HitmaskBodyPart]byte{}

var _ [unsafe.Sizeof(Hit{})]byte = [C.sizeof_HitmaskHit]byte{}

var _ [unsafe.Sizeof(Cast{})]byte = [C.sizeof_HitmaskCast]byte{}

var _ [unsafe.Sizeof(Extra{})]byte = [C.sizeof_HitmaskExtra]byte{}

var _ [unsafe.Sizeof(Event{})]byte = [C.sizeof_HitmaskEvent]byte{}

var _ [unsafe.Sizeof(Holder{})]byte = [C.sizeof_HitmaskHolder]byte{}

var _ [unsafe.Sizeof(Flight{})]byte = [C.sizeof_HitmaskFlight]byte{}

var _ [unsafe.Sizeof(BadRow{})]byte = [C.sizeof_HitmaskBadRow]byte{}

var _ [unsafe.Sizeof(Verdict{})]byte = [C.sizeof_HitmaskVerdict]byte{}

var _ [unsafe.Sizeof(ShapePart{})]byte = [C.sizeof_HitmaskShapePart]byte{}

var _ [unsafe.Sizeof(Targeting{})]byte = [C.sizeof_HitmaskTargeting]byte{}

var _ [unsafe.Sizeof(Wall{})]byte = [C.sizeof_HitmaskWall]byte{}

var _ [unsafe.Sizeof(Line{})]byte = [C.sizeof_HitmaskLine]byte{}

var _ [unsafe.Sizeof(WallHit{})]byte = [C.sizeof_HitmaskWallHit]byte{}

var _ [unsafe.Sizeof(Point3{})]byte = [C.sizeof_HitmaskPoint3]byte{}

var _ [unsafe.Sizeof(Ground{})]byte = [C.sizeof_HitmaskGround]byte{}

var _ [unsafe.Sizeof(ZoneInfo{})]byte = [C.sizeof_HitmaskZoneInfo]byte{}

var _ [unsafe.Sizeof(Counters{})]byte = [C.sizeof_HitmaskCounters]byte{}

func cInsert(zone *object, bodies []Body, handles *Handle) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_insert((*C.HitmaskZone)(zone.raw()), (*C.HitmaskBody)(unsafe.Pointer(first(bodies))), C.size_t(len(bodies)), (*C.uint64_t)(unsafe.Pointer(handles))))
}

func cRemove(zone *object, bodies []Handle) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_remove((*C.HitmaskZone)(zone.raw()), (*C.uint64_t)(unsafe.Pointer(first(bodies))), C.size_t(len(bodies))))
}

func cWalk(zone *object, bodies []Handle, positions []Point) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_walk((*C.HitmaskZone)(zone.raw()), (*C.uint64_t)(unsafe.Pointer(first(bodies))), C.size_t(len(bodies)), (*C.HitmaskPoint)(unsafe.Pointer(first(positions))), C.size_t(len(positions))))
}

func cTeleport(zone *object, bodies []Handle, positions []Point) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_teleport((*C.HitmaskZone)(zone.raw()), (*C.uint64_t)(unsafe.Pointer(first(bodies))), C.size_t(len(bodies)), (*C.HitmaskPoint)(unsafe.Pointer(first(positions))), C.size_t(len(positions))))
}

func cSetLayers(zone *object, bodies []Handle, layers []uint64) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_set_layers((*C.HitmaskZone)(zone.raw()), (*C.uint64_t)(unsafe.Pointer(first(bodies))), C.size_t(len(bodies)), (*C.uint64_t)(unsafe.Pointer(first(layers))), C.size_t(len(layers))))
}

func cSetNumbers(zone *object, field uint32, bodies []Handle, numbers []float32) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_set_numbers((*C.HitmaskZone)(zone.raw()), C.uint32_t(field), (*C.uint64_t)(unsafe.Pointer(first(bodies))), C.size_t(len(bodies)), (*C.float)(unsafe.Pointer(first(numbers))), C.size_t(len(numbers))))
}

func cSetValues(zone *object, kind uint32, bodies []Handle, values []float32) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_set_values((*C.HitmaskZone)(zone.raw()), C.uint32_t(kind), (*C.uint64_t)(unsafe.Pointer(first(bodies))), C.size_t(len(bodies)), (*C.float)(unsafe.Pointer(first(values))), C.size_t(len(values))))
}

func cSetGroups(zone *object, kind uint32, bodies []Handle, groups []uint32) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_set_groups((*C.HitmaskZone)(zone.raw()), C.uint32_t(kind), (*C.uint64_t)(unsafe.Pointer(first(bodies))), C.size_t(len(bodies)), (*C.uint32_t)(unsafe.Pointer(first(groups))), C.size_t(len(groups))))
}

func cSetParts(zone *object, body Handle, parts []BodyPart) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_set_parts((*C.HitmaskZone)(zone.raw()), C.uint64_t(body), (*C.HitmaskBodyPart)(unsafe.Pointer(first(parts))), C.size_t(len(parts))))
}

func cGetBodies(zone *object, bodies []Handle, rewindNs uint64, copies *Body) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_get_bodies((*C.HitmaskZone)(zone.raw()), (*C.uint64_t)(unsafe.Pointer(first(bodies))), C.size_t(len(bodies)), C.uint64_t(rewindNs), (*C.HitmaskBody)(unsafe.Pointer(copies))))
}

func cListBodies(zone *object, results *object, bodies **Hit, count *int) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	if !results.hold() {
		return ErrClosed
	}
	defer results.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_list_bodies((*C.HitmaskZone)(zone.raw()), (*C.HitmaskResults)(results.raw()), (**C.HitmaskHit)(unsafe.Pointer(bodies)), (*C.size_t)(unsafe.Pointer(count))))
}

func cStart(zone *object, casts []Cast, extras []Extra, handles *Handle) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_start((*C.HitmaskZone)(zone.raw()), (*C.HitmaskCast)(unsafe.Pointer(first(casts))), C.size_t(len(casts)), (*C.HitmaskExtra)(unsafe.Pointer(first(extras))), C.size_t(len(extras)), (*C.uint64_t)(unsafe.Pointer(handles))))
}

func cTick(zone *object, nowNs uint64, results *object, events **Event, count *int) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	if !results.hold() {
		return ErrClosed
	}
	defer results.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_tick((*C.HitmaskZone)(zone.raw()), C.uint64_t(nowNs), (*C.HitmaskResults)(results.raw()), (**C.HitmaskEvent)(unsafe.Pointer(events)), (*C.size_t)(unsafe.Pointer(count))))
}

func cTickWith(zone *object, nowNs uint64, judge C.HitmaskJudge, context unsafe.Pointer, results *object, events **Event, count *int) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	if !results.hold() {
		return ErrClosed
	}
	defer results.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_tick_with((*C.HitmaskZone)(zone.raw()), C.uint64_t(nowNs), C.HitmaskJudge(judge), context, (*C.HitmaskResults)(results.raw()), (**C.HitmaskEvent)(unsafe.Pointer(events)), (*C.size_t)(unsafe.Pointer(count))))
}

func cCancel(zone *object, casts []Handle) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_cancel((*C.HitmaskZone)(zone.raw()), (*C.uint64_t)(unsafe.Pointer(first(casts))), C.size_t(len(casts))))
}

func cCancelBy(zone *object, caster Handle, count *int) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_cancel_by((*C.HitmaskZone)(zone.raw()), C.uint64_t(caster), (*C.size_t)(unsafe.Pointer(count))))
}

func cSteer(zone *object, casts []Handle, directions []Point) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_steer((*C.HitmaskZone)(zone.raw()), (*C.uint64_t)(unsafe.Pointer(first(casts))), C.size_t(len(casts)), (*C.HitmaskPoint)(unsafe.Pointer(first(directions))), C.size_t(len(directions))))
}

func cAttach(zone *object, cast Handle, body Handle) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_attach((*C.HitmaskZone)(zone.raw()), C.uint64_t(cast), C.uint64_t(body)))
}

func cPutOut(zone *object, cast Handle, body Handle, wasInside *uint32) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_put_out((*C.HitmaskZone)(zone.raw()), C.uint64_t(cast), C.uint64_t(body), (*C.uint32_t)(unsafe.Pointer(wasInside))))
}

func cInside(zone *object, cast Handle, results *object, bodies **Hit, count *int) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	if !results.hold() {
		return ErrClosed
	}
	defer results.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_inside((*C.HitmaskZone)(zone.raw()), C.uint64_t(cast), (*C.HitmaskResults)(results.raw()), (**C.HitmaskHit)(unsafe.Pointer(bodies)), (*C.size_t)(unsafe.Pointer(count))))
}

func cAreasHolding(zone *object, bodies []Handle, results *object, holders **Holder, offsets **uint32) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	if !results.hold() {
		return ErrClosed
	}
	defer results.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_areas_holding((*C.HitmaskZone)(zone.raw()), (*C.uint64_t)(unsafe.Pointer(first(bodies))), C.size_t(len(bodies)), (*C.HitmaskResults)(results.raw()), (**C.HitmaskHolder)(unsafe.Pointer(holders)), (**C.uint32_t)(unsafe.Pointer(offsets))))
}

func cWatch(zone *object, cast Handle, bodies []Handle) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_watch((*C.HitmaskZone)(zone.raw()), C.uint64_t(cast), (*C.uint64_t)(unsafe.Pointer(first(bodies))), C.size_t(len(bodies))))
}

func cGetFlights(zone *object, casts []Handle, flights *Flight) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_get_flights((*C.HitmaskZone)(zone.raw()), (*C.uint64_t)(unsafe.Pointer(first(casts))), C.size_t(len(casts)), (*C.HitmaskFlight)(unsafe.Pointer(flights))))
}

func cListFlights(zone *object, results *object, flights **Flight, count *int) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	if !results.hold() {
		return ErrClosed
	}
	defer results.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_list_flights((*C.HitmaskZone)(zone.raw()), (*C.HitmaskResults)(results.raw()), (**C.HitmaskFlight)(unsafe.Pointer(flights)), (*C.size_t)(unsafe.Pointer(count))))
}

func cQuery(zone *object, casts []Cast, extras []Extra, results *object, hits **Hit, offsets **uint32) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	if !results.hold() {
		return ErrClosed
	}
	defer results.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_query((*C.HitmaskZone)(zone.raw()), (*C.HitmaskCast)(unsafe.Pointer(first(casts))), C.size_t(len(casts)), (*C.HitmaskExtra)(unsafe.Pointer(first(extras))), C.size_t(len(extras)), (*C.HitmaskResults)(results.raw()), (**C.HitmaskHit)(unsafe.Pointer(hits)), (**C.uint32_t)(unsafe.Pointer(offsets))))
}

func cMask(zone *object, cast *Cast, extras []Extra, results *object, words **uint64, count *int) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	if !results.hold() {
		return ErrClosed
	}
	defer results.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_mask((*C.HitmaskZone)(zone.raw()), (*C.HitmaskCast)(unsafe.Pointer(cast)), (*C.HitmaskExtra)(unsafe.Pointer(first(extras))), C.size_t(len(extras)), (*C.HitmaskResults)(results.raw()), (**C.uint64_t)(unsafe.Pointer(words)), (*C.size_t)(unsafe.Pointer(count))))
}

func cExplain(zone *object, cast *Cast, extras []Extra, bodies []Handle, verdicts *Verdict) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_explain((*C.HitmaskZone)(zone.raw()), (*C.HitmaskCast)(unsafe.Pointer(cast)), (*C.HitmaskExtra)(unsafe.Pointer(first(extras))), C.size_t(len(extras)), (*C.uint64_t)(unsafe.Pointer(first(bodies))), C.size_t(len(bodies)), (*C.HitmaskVerdict)(unsafe.Pointer(verdicts))))
}

func cOutline(zone *object, cast *Cast, tolerance float32, results *object, points **Point, offsets **uint32, ringCount *int) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	if !results.hold() {
		return ErrClosed
	}
	defer results.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_outline((*C.HitmaskZone)(zone.raw()), (*C.HitmaskCast)(unsafe.Pointer(cast)), C.float(tolerance), (*C.HitmaskResults)(results.raw()), (**C.HitmaskPoint)(unsafe.Pointer(points)), (**C.uint32_t)(unsafe.Pointer(offsets)), (*C.size_t)(unsafe.Pointer(ringCount))))
}

func cOutlineFlight(zone *object, cast Handle, tolerance float32, results *object, points **Point, offsets **uint32, ringCount *int) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	if !results.hold() {
		return ErrClosed
	}
	defer results.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_outline_flight((*C.HitmaskZone)(zone.raw()), C.uint64_t(cast), C.float(tolerance), (*C.HitmaskResults)(results.raw()), (**C.HitmaskPoint)(unsafe.Pointer(points)), (**C.uint32_t)(unsafe.Pointer(offsets)), (*C.size_t)(unsafe.Pointer(ringCount))))
}

func cZoneRecord(zone *object, lengthNs uint64) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_zone_record((*C.HitmaskZone)(zone.raw()), C.uint64_t(lengthNs)))
}

func cZoneRecording(zone *object, recording *object) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_zone_recording((*C.HitmaskZone)(zone.raw()), (**C.HitmaskRecording)(unsafe.Pointer(&recording.pointer))))
}

func cRecordingBytes(recording *object, results *object, bytes **uint8, count *int) error {
	if !recording.hold() {
		return ErrClosed
	}
	defer recording.release()
	if !results.hold() {
		return ErrClosed
	}
	defer results.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_recording_bytes((*C.HitmaskRecording)(recording.raw()), (*C.HitmaskResults)(results.raw()), (**C.uint8_t)(unsafe.Pointer(bytes)), (*C.size_t)(unsafe.Pointer(count))))
}

func cSkillsNew(skills *object) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_skills_new((**C.HitmaskSkills)(unsafe.Pointer(&skills.pointer))))
}

func cSkillsDefine(skills *object, kind uint32, name []byte, meaning uint64) error {
	if !skills.hold() {
		return ErrClosed
	}
	defer skills.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_skills_define((*C.HitmaskSkills)(skills.raw()), C.uint32_t(kind), (*C.char)(unsafe.Pointer(first(name))), C.size_t(len(name)), C.uint64_t(meaning)))
}

func cSkillsLoad(skills *object, text []byte, flags uint32) error {
	if !skills.hold() {
		return ErrClosed
	}
	defer skills.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_skills_load((*C.HitmaskSkills)(skills.raw()), (*C.char)(unsafe.Pointer(first(text))), C.size_t(len(text)), C.uint32_t(flags)))
}

func cSkillsAddShape(skills *object, name []byte, parts []ShapePart, points []Point, targeting *Targeting, number *uint32) error {
	if !skills.hold() {
		return ErrClosed
	}
	defer skills.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_skills_add_shape((*C.HitmaskSkills)(skills.raw()), (*C.char)(unsafe.Pointer(first(name))), C.size_t(len(name)), (*C.HitmaskShapePart)(unsafe.Pointer(first(parts))), C.size_t(len(parts)), (*C.HitmaskPoint)(unsafe.Pointer(first(points))), C.size_t(len(points)), (*C.HitmaskTargeting)(unsafe.Pointer(targeting)), (*C.uint32_t)(unsafe.Pointer(number))))
}

func cSkillsFind(skills *object, name []byte, number *uint32) error {
	if !skills.hold() {
		return ErrClosed
	}
	defer skills.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_skills_find((*C.HitmaskSkills)(skills.raw()), (*C.char)(unsafe.Pointer(first(name))), C.size_t(len(name)), (*C.uint32_t)(unsafe.Pointer(number))))
}

func cSkillsDescribe(skills *object, number uint32, name **byte, flags *uint32) error {
	if !skills.hold() {
		return ErrClosed
	}
	defer skills.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_skills_describe((*C.HitmaskSkills)(skills.raw()), C.uint32_t(number), (**C.char)(unsafe.Pointer(name)), (*C.uint32_t)(unsafe.Pointer(flags))))
}

func cMapNew(walls []Wall, map_ *object) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_map_new((*C.HitmaskWall)(unsafe.Pointer(first(walls))), C.size_t(len(walls)), (**C.HitmaskMap)(unsafe.Pointer(&map_.pointer))))
}

func cMapWithMesh(walls []Wall, vertices []float32, indices []uint32, firstId uint64, ids []uint64, layers []uint64, clearance float32, map_ *object) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_map_with_mesh((*C.HitmaskWall)(unsafe.Pointer(first(walls))), C.size_t(len(walls)), (*C.float)(unsafe.Pointer(first(vertices))), C.size_t(len(vertices)), (*C.uint32_t)(unsafe.Pointer(first(indices))), C.size_t(len(indices)), C.uint64_t(firstId), (*C.uint64_t)(unsafe.Pointer(first(ids))), C.size_t(len(ids)), (*C.uint64_t)(unsafe.Pointer(first(layers))), C.size_t(len(layers)), C.float(clearance), (**C.HitmaskMap)(unsafe.Pointer(&map_.pointer))))
}

func cWallsAroundTiles(tiles []uint8, columns int, tileSize float32, originX float32, originY float32, results *object, walls **Wall, count *int) error {
	if !results.hold() {
		return ErrClosed
	}
	defer results.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_walls_around_tiles((*C.uint8_t)(unsafe.Pointer(first(tiles))), C.size_t(len(tiles)), C.size_t(columns), C.float(tileSize), C.float(originX), C.float(originY), (*C.HitmaskResults)(results.raw()), (**C.HitmaskWall)(unsafe.Pointer(walls)), (*C.size_t)(unsafe.Pointer(count))))
}

func cZoneSetMap(zone *object, map_ *object) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	if !map_.hold() {
		return ErrClosed
	}
	defer map_.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_zone_set_map((*C.HitmaskZone)(zone.raw()), (*C.HitmaskMap)(map_.raw())))
}

func cAddDoors(zone *object, doors []Wall) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_add_doors((*C.HitmaskZone)(zone.raw()), (*C.HitmaskWall)(unsafe.Pointer(first(doors))), C.size_t(len(doors))))
}

func cRemoveDoors(zone *object, ids []uint64) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_remove_doors((*C.HitmaskZone)(zone.raw()), (*C.uint64_t)(unsafe.Pointer(first(ids))), C.size_t(len(ids))))
}

func cListDoors(zone *object, results *object, doors **Wall, count *int) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	if !results.hold() {
		return ErrClosed
	}
	defer results.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_list_doors((*C.HitmaskZone)(zone.raw()), (*C.HitmaskResults)(results.raw()), (**C.HitmaskWall)(unsafe.Pointer(doors)), (*C.size_t)(unsafe.Pointer(count))))
}

func cSees(zone *object, lines []Line, results *object, seen *uint8) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	if !results.hold() {
		return ErrClosed
	}
	defer results.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_sees((*C.HitmaskZone)(zone.raw()), (*C.HitmaskLine)(unsafe.Pointer(first(lines))), C.size_t(len(lines)), (*C.HitmaskResults)(results.raw()), (*C.uint8_t)(unsafe.Pointer(seen))))
}

func cFirstWalls(zone *object, lines []Line, walls *WallHit) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_first_walls((*C.HitmaskZone)(zone.raw()), (*C.HitmaskLine)(unsafe.Pointer(first(lines))), C.size_t(len(lines)), (*C.HitmaskWallHit)(unsafe.Pointer(walls))))
}

func cGrounds(zone *object, points []Point3, grounds *Ground) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_grounds((*C.HitmaskZone)(zone.raw()), (*C.HitmaskPoint3)(unsafe.Pointer(first(points))), C.size_t(len(points)), (*C.HitmaskGround)(unsafe.Pointer(grounds))))
}

func cResultsNew(results *object) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_results_new((**C.HitmaskResults)(unsafe.Pointer(&results.pointer))))
}

func cZoneNew(skills *object, zone *object) error {
	if !skills.hold() {
		return ErrClosed
	}
	defer skills.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_zone_new((*C.HitmaskSkills)(skills.raw()), (**C.HitmaskZone)(unsafe.Pointer(&zone.pointer))))
}

func cZoneInfo(zone *object, info *ZoneInfo) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_zone_info((*C.HitmaskZone)(zone.raw()), (*C.HitmaskZoneInfo)(unsafe.Pointer(info))))
}

func cZoneCounters(zone *object, counters *Counters) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_zone_counters((*C.HitmaskZone)(zone.raw()), (*C.HitmaskCounters)(unsafe.Pointer(counters))))
}

func cZoneCopy(zone *object, source *object) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	if !source.hold() {
		return ErrClosed
	}
	defer source.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_zone_copy((*C.HitmaskZone)(zone.raw()), (*C.HitmaskZone)(source.raw())))
}

func cZoneKeepHistory(zone *object, lengthNs uint64) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_zone_keep_history((*C.HitmaskZone)(zone.raw()), C.uint64_t(lengthNs)))
}

func cZoneSave(zone *object, results *object, bytes **uint8, count *int) error {
	if !zone.hold() {
		return ErrClosed
	}
	defer zone.release()
	if !results.hold() {
		return ErrClosed
	}
	defer results.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_zone_save((*C.HitmaskZone)(zone.raw()), (*C.HitmaskResults)(results.raw()), (**C.uint8_t)(unsafe.Pointer(bytes)), (*C.size_t)(unsafe.Pointer(count))))
}

func cZoneRestore(skills *object, map_ *object, bytes []uint8, flags uint32, nowNs uint64, zone *object) error {
	if !skills.hold() {
		return ErrClosed
	}
	defer skills.release()
	if !map_.hold() {
		return ErrClosed
	}
	defer map_.release()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return failure(C.hitmask_zone_restore((*C.HitmaskSkills)(skills.raw()), (*C.HitmaskMap)(map_.raw()), (*C.uint8_t)(unsafe.Pointer(first(bytes))), C.size_t(len(bytes)), C.uint32_t(flags), C.uint64_t(nowNs), (**C.HitmaskZone)(unsafe.Pointer(&zone.pointer))))
}
