package hitmask_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"
	"time"

	. "hitmask"
)

var nan = float32(math.NaN())

func TestGatheredWritesComeBeforeLaterCalls(t *testing.T) {
	w := newWorld(t)
	body := w.bodies[0]
	w.Walk(body, 20, 0)
	check(w.Teleport(body, 30, 0))
	w.SetFacingDeg(body, 90)
	w.SetElevation(body, 2)
	w.SetLayers(body, 6)
	w.SetValue(body, 3, 9)
	got := must(w.Get(body, 0))
	expect(t, []any{got.X, got.FacingDeg, got.Elevation, got.Layers, got.Values[3]}, "[30 90 2 6 9]")
	w.Walk(body, 1, 0)
	check(w.Remove(body))
	check(w.Flush())
}

func TestARefusedWriteNamesItsBodyAndTheTickGoesOn(t *testing.T) {
	w := newWorld(t)
	check(w.Remove(w.bodies[0]))
	w.Walk(w.bodies[0], 1, 0)
	w.Walk(w.bodies[1], nan, 0)
	w.Walk(w.bodies[2], 1, 0)
	expect(t, w.hits(Cast{Skill: nova}), "[2 3]")
	w.SetGroup(w.bodies[2], 4, 1)
	must(w.Start(Cast{Skill: nova}))
	events, err := w.Tick(0)
	expectError(t, err, StatusNoSuchBody)
	var refused *WriteError
	errors.As(err, &refused)
	expect(t, refused.Writes, fmt.Sprintf("[{Walk %d no such body} {Walk %d bad value} {SetGroup %d bad value}]",
		w.bodies[0], w.bodies[1], w.bodies[2]))
	expect(t, len(events), "3")
	check(w.Flush())
}

func TestABatchKeepsTheAnswersOfItsGoodRows(t *testing.T) {
	w := newWorld(t)
	hits, err := w.QueryAll([]Cast{Cast{Skill: nova}.WithPosition(nan, 0), {Skill: nova}})
	var refusal *Error
	errors.As(err, &refusal)
	expect(t, []any{refusal.Status, refusal.BadRows, hits.At(0), ids(hits.At(1))}, "[bad rows [{0 bad value}] [] [1 2]]")
	expectError(t, errorOf(w.Query(Cast{Skill: 99})), StatusNoSuchSkill)
}

func TestNegativeTimesAreRefused(t *testing.T) {
	w := newWorld(t)
	check(w.KeepHistory(time.Second))
	expectError(t, errorOf(w.Tick(-1)), StatusBadValue)
	expectError(t, errorOf(w.Query(Cast{Skill: nova, Rewind: -1})), StatusBadValue)
	expectError(t, errorOf(w.StartAll([]Cast{Cast{Skill: nova}.WithSeenAt(-1)})), StatusBadValue)
}

func TestUseAfterCloseIsAnError(t *testing.T) {
	w := newWorld(t)
	saved, walls := must(w.Save()), must(NewMap(nil))
	check(walls.Close())
	expectError(t, errorOf(RestoreZone(w.skills, saved, RestoreOptions{Map: walls})), ErrClosed)
	check(w.skills.Close())
	expectError(t, errorOf(NewZone(w.skills)), ErrClosed)
	expect(t, w.hits(Cast{Skill: nova}), "[1 2]")
	check(w.Close())
	w.Walk(w.bodies[0], 1, 0)
	expectError(t, w.Flush(), ErrClosed)
	expectError(t, errorOf(w.Query(Cast{Skill: nova})), ErrClosed)
	expectError(t, errorOf(w.Tick(0)), ErrClosed)
}

func TestEachGoroutineGetsItsOwnMessage(t *testing.T) {
	w := newWorld(t)
	var all sync.WaitGroup
	for i := 0; i < 8; i++ {
		all.Add(1)
		go func(name string) {
			defer all.Done()
			for round := 0; round < 200; round++ {
				expect(t, strings.Contains(errorOf(w.skills.Find(name)).Error(), name), "true")
			}
		}(fmt.Sprint("unknown", i))
	}
	all.Wait()
}

func TestAJudgeReadsBodiesAndStopsAShot(t *testing.T) {
	w := newWorld(t)
	must(w.Start(Cast{Skill: arrow}))
	events := must(w.TickWith(time.Second, func(hit Event) Answer {
		expectError(t, w.Remove(hit.Body), StatusBusy)
		expectError(t, w.Close(), StatusBusy)
		w.SetLayers(hit.Body, 8)
		if must(w.Get(hit.Body, 0)).X == 2 {
			return AnswerPass
		}
		return AnswerHitAndStop
	}))
	expect(t, []any{describe(events), must(w.Get(w.bodies[0], 0)).Layers}, "[[hit 2 end 0] 8]")
}

func TestAJudgeMayPanic(t *testing.T) {
	w := newWorld(t)
	must(w.Start(Cast{Skill: arrow}))
	defer func() {
		expect(t, recover(), "the judge's own")
		expect(t, describe(must(w.Tick(3*time.Second))), "[end 0]")
	}()
	must(w.TickWith(time.Second, func(Event) Answer { panic("the judge's own") }))
}
