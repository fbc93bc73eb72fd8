package hitmask_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	. "hitmask"
)

// The scripts, whose format is in crates/ffi/tool/README.md, have the Rust library's answers.
func TestTheScriptsGetRustsAnswers(t *testing.T) {
	for _, example := range []string{"battle", "cookbook"} {
		lines := strings.Split(strings.TrimSpace(string(script(example))), "\n")
		skills := must(NewSkills())
		r := replayer{skills: skills, zone: must(NewZone(skills)), handles: map[uint64]Handle{}}
		for _, line := range lines {
			if !r.play(strings.Split(line, " ")) {
				t.Fatalf("%s: the answer differs: %s", example, line)
			}
		}
	}
}

// script comes from the folder HITMASK_SCRIPTS, or else from the checkout.
func script(example string) []byte {
	if folder := os.Getenv("HITMASK_SCRIPTS"); folder != "" {
		return must(os.ReadFile(filepath.Join(folder, example+".script")))
	}
	return must(exec.Command("cargo", "run", "-p", "hitmask-ffi-tool", "--", "script", "../../examples/"+example).Output())
}

type words []string

func (w words) double(at int) float64     { return must(strconv.ParseFloat(w[at], 64)) }
func (w words) float(at int) float32      { return float32(w.double(at)) }
func (w words) whole(at int) uint64       { return uint64(w.double(at)) }
func (w words) code(at int) uint32        { return uint32(w.double(at)) }
func (w words) time(at int) time.Duration { return time.Duration(w.double(at)) }
func (w words) wall() Wall {
	return Wall{ID: w.whole(1), X1: w.float(2), Y1: w.float(3), X2: w.float(4), Y2: w.float(5)}
}

type replayer struct {
	skills  *Skills
	zone    *Zone
	fixed   *Map
	handles map[uint64]Handle
	text    string
	walls   []Wall
	asked   []Cast
	hits    Lists[Hit]
	events  []Event
}

func (r *replayer) body(w words, at int) Handle { return r.handles[w.whole(at)] }

func (r *replayer) cast(w words) Cast {
	cast := Cast{
		Skill: must(r.skills.Find(w[1])), Tag: w.whole(2), Rewind: w.time(4),
		Caster: r.body(w, 11), Target: r.body(w, 12), AllOf: w.whole(14), NoneOf: w.whole(15),
	}.WithPosition(w.float(6), w.float(7)).WithSeed(w.whole(2)).WithTime(w.time(3))
	if w.code(5)&1 != 0 {
		cast = cast.WithAnyOf(w.whole(13))
	}
	if w.code(5)&8 != 0 {
		cast = cast.WithAim(w.float(9), w.float(10))
	}
	if w.code(5)&4096 != 0 {
		cast = cast.WithFacingDeg(w.float(8))
	}
	return cast
}

// play reports whether the line's answer, if it has one, is the script's.
func (r *replayer) play(w words) bool {
	switch w[0] {
	case "define":
		check(r.skills.Define(Name(w.code(1)), w[2], w.whole(3)))
	case "text":
		r.text += strings.Join(w[1:], " ") + "\n"
	case "load":
		check(r.skills.Load(r.text))
		r.text = ""
	case "cone":
		parts := []ShapePart{{Kind: ShapeSector, Radius: w.float(2), AngleDeg: w.float(3)}}
		must(r.skills.AddShape(w[1], parts, Targeting{Order: OrderNearest}.WithMaxTargets(w.code(4))))
	case "wall":
		r.walls = append(r.walls, w.wall())
	case "map":
		r.fixed = must(NewMap(r.walls))
		check(r.zone.SetMap(r.fixed))
	case "door":
		check(r.zone.AddDoors(w.wall()))
	case "open":
		check(r.zone.RemoveDoors(w.whole(1)))
	case "history":
		check(r.zone.KeepHistory(w.time(1)))
	case "insert":
		body := Body{ID: w.whole(1), Layers: w.whole(2), X: w.float(3), Y: w.float(4),
			Radius: w.float(5), Elevation: w.float(6), Height: w.float(7), FacingDeg: w.float(8)}
		for kind := range body.Groups {
			body.Groups[kind], body.Values[kind] = w.code(9+kind), w.float(13+kind)
		}
		r.handles[body.ID] = must(r.zone.Insert(body))
	case "parts":
		var parts []BodyPart
		for at := 2; at < len(w); at += 3 {
			parts = append(parts, BodyPart{Forward: w.float(at), Side: w.float(at + 1), Radius: w.float(at + 2)})
		}
		check(r.zone.SetParts(r.body(w, 1), parts))
	case "remove":
		check(r.zone.Remove(r.body(w, 1)))
	case "walk":
		r.zone.Walk(r.body(w, 1), w.float(2), w.float(3))
	case "teleport":
		check(r.zone.Teleport(r.body(w, 1), w.float(2), w.float(3)))
	case "set":
		check(r.zone.Set(r.body(w, 2), Field(w.code(1)), w.float(3)))
	case "layers":
		r.zone.SetLayers(r.body(w, 1), w.whole(2))
	case "start":
		must(r.zone.Start(r.cast(w)))
	case "tick":
		r.events = must(r.zone.Tick(w.time(1)))
		return len(r.events) == int(w.whole(2))
	case "event":
		e := r.events[w.whole(1)]
		reason := uint32(e.Ending()) | uint32(e.ExitReason()) | uint32(e.MissReason())
		return e.Kind == EventKind(w.code(2)) && e.Skill == must(r.skills.Find(w[3])) && e.Tag == w.whole(4) &&
			e.Time == w.time(5) && e.Rewind == w.time(6) && e.ID == w.whole(7) && e.Wall == w.whole(8) &&
			e.Copy == w.code(9) && e.Hop == w.code(10) && reason == w.code(11) && e.Distance == w.double(12) &&
			e.X == w.float(13) && e.Y == w.float(14) && e.AtX == w.float(15) && e.AtY == w.float(16)
	case "ask":
		r.asked = append(r.asked, r.cast(w))
	case "query":
		r.hits, r.asked = must(r.zone.QueryAll(r.asked)), nil
	case "hits":
		var found []string
		for _, hit := range r.hits.At(int(w.whole(1))) {
			found = append(found, strconv.FormatUint(hit.ID, 10))
		}
		return strings.Join(found, " ") == strings.Join(w[2:], " ")
	case "restore":
		saved := must(r.zone.Save())
		check(r.zone.Close())
		r.zone = must(RestoreZone(r.skills, saved, RestoreOptions{Map: r.fixed}))
		for _, body := range must(r.zone.Bodies()) {
			r.handles[body.ID] = body.Body
		}
	default:
		return false
	}
	return true
}
