package hitmask_test

import (
	"errors"
	"fmt"
	"testing"

	. "hitmask"
)

const nova, beam, arrow, view, heal Skill = 1, 2, 3, 4, 5

const skillFile = `
nova = { shape = 'circle', radius = 5, order = 'id', above = 1, below = 1 }
beam = { shape = 'rect', length = 5, width = 1, order = 'id' }
arrow = { shape = 'circle', radius = 0.5, motion = 'straight', speed = 10, range = 20 }
view = { shape = 'circle', radius = 5, until_cancelled = true, rehit = 'reentry', passive = true }
heal = { shape = 'circle', radius = 50, same_group = ['party'], order = 'id' }`

// In a world, the bodies 1 to 3 stand at x = 2, 4 and 6.
type world struct {
	*Zone
	skills *Skills
	bodies []Handle
}

func newWorld(t *testing.T) world {
	skills := must(NewSkills())
	check(skills.Define(NameGroupKind, "party", 1))
	check(skills.Load(skillFile))
	zone := must(NewZone(skills))
	t.Cleanup(func() {
		check(zone.Close())
		check(skills.Close())
	})
	return world{zone, skills, must(zone.InsertAll([]Body{{ID: 1, X: 2}, {ID: 2, X: 4}, {ID: 3, X: 6}}))}
}

func (w world) hits(cast Cast, extras ...Extra) []uint64 { return ids(must(w.Query(cast, extras...))) }

func ids(hits []Hit) (found []uint64) {
	for _, hit := range hits {
		found = append(found, hit.ID)
	}
	return found
}

func describe(events []Event) (found []string) {
	for _, event := range events {
		found = append(found, fmt.Sprint(event.Kind, " ", event.ID))
	}
	return found
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func errorOf[T any](_ T, err error) error { return err }

func expect(t *testing.T, found any, printed string) {
	t.Helper()
	if fmt.Sprint(found) != printed {
		t.Errorf("expected %s, found %v", printed, found)
	}
}

func expectError(t *testing.T, found, expected error) {
	t.Helper()
	if !errors.Is(found, expected) {
		t.Errorf("expected the error %q, found %v", expected, found)
	}
}
