package hitmask

// #include "hitmask.h"
// extern uint32_t hitmaskGoJudge(void *context, HitmaskEvent *hit);
import "C"

import (
	"runtime"
	"runtime/cgo"
	"time"
	"unsafe"
)

// Tick runs all that is due up to now, a time of your own clock, and returns the events in order.
//
// If gathered writes were refused, the tick has still run: its events come with a [*WriteError].
func (z *Zone) Tick(now time.Duration) ([]Event, error) { return z.TickWith(now, nil) }

// TickWith is [Zone.Tick] with a judge, which has a say on each hit. Of the zone's calls, the judge
// may use [Zone.Get] and the gathered writes, which are done after the tick. It must not end its
// goroutine. If it panics, the tick is finished without it, and the panic then goes on.
func (z *Zone) TickWith(now time.Duration, judge func(hit Event) Answer) ([]Event, error) {
	return z.AppendTick(nil, now, judge)
}

// AppendTick is [Zone.TickWith], whose judge may be nil, into a slice of yours. Given the last
// tick's events[:0], it leaves the collector no work.
func (z *Zone) AppendTick(events []Event, now time.Duration, judge func(hit Event) Answer) ([]Event, error) {
	if err := checkTimes(now); err != nil {
		return events, err
	}
	var l loan[Event]
	var err error
	if judge == nil || z.isJudging {
		err = cTick(z.current(), uint64(now), z.results, &l.rows, &l.count)
	} else {
		err = z.tickWithJudge(now, judge, &l)
	}
	events = append(events, unsafe.Slice(l.rows, l.count)...)
	runtime.KeepAlive(z.results)
	if err == nil {
		err = z.Flush()
	}
	return events, err
}

type trial struct {
	judge    func(Event) Answer
	panicked any
}

func (z *Zone) tickWithJudge(now time.Duration, judge func(Event) Answer, l *loan[Event]) error {
	zone, t := z.current(), &trial{judge: judge}
	context := cgo.NewHandle(t)
	z.isJudging = true
	err := cTickWith(zone, uint64(now), C.HitmaskJudge(C.hitmaskGoJudge), unsafe.Pointer(&context), z.results, &l.rows, &l.count)
	z.isJudging = false
	context.Delete()
	if t.panicked != nil {
		panic(t.panicked)
	}
	return err
}

//export hitmaskGoJudge
func hitmaskGoJudge(context unsafe.Pointer, hit *C.HitmaskEvent) C.uint32_t {
	t := (*cgo.Handle)(context).Value().(*trial)
	if t.panicked != nil {
		return C.uint32_t(AnswerHit)
	}
	// A panic must not unwind through Rust. After one, the answer is 0, a hit.
	defer func() { t.panicked = recover() }()
	return C.uint32_t(t.judge(*(*Event)(unsafe.Pointer(hit))))
}
