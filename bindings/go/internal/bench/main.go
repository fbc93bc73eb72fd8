// Command bench times a file of ticks in bulk, with one call for each entity and with a judge, and
// checks each tick's hits. crates/ffi/tool/README.md has the format.
package main

import (
	"fmt"
	"log"
	"os"
	"sort"
	"time"
	"unsafe"

	"hitmask"
)

const rounds = 3

// Bodies go by their numbers, and a cast's caster and carrier by that plus 1.
type tick struct {
	walkers, flagged, fallen []uint32
	positions                []hitmask.Point
	layers                   []uint64
	successors               []hitmask.Body
	starts, queries          []hitmask.Cast
	now                      time.Duration
}

type tally struct{ hits, idSum uint32 }

func (t *tally) add(id uint64) { t.hits, t.idSum = t.hits+1, t.idSum+uint32(id) }

type server struct {
	zone            *hitmask.Zone
	skills          *hitmask.Skills
	judge           func(hitmask.Event) hitmask.Answer
	handles, column []hitmask.Handle
	casts           []hitmask.Cast
	events          []hitmask.Event
	tally
}

func (s *server) gather(numbers []uint32) []hitmask.Handle {
	s.column = s.column[:len(numbers)]
	for row, number := range numbers {
		s.column[row] = s.handles[number]
	}
	return s.column
}

func (s *server) resolve(casts []hitmask.Cast) []hitmask.Cast {
	s.casts = append(s.casts[:0], casts...)
	for row := range s.casts {
		for _, body := range [...]*hitmask.Handle{&s.casts[row].Caster, &s.casts[row].AttachedTo} {
			if *body != 0 {
				*body = s.handles[*body-1]
			}
		}
	}
	return s.casts
}

func (s *server) read(events []hitmask.Event) {
	for i := range events {
		if kind := events[i].Kind; kind == hitmask.EventKindHit || kind == hitmask.EventKindExit {
			s.add(events[i].ID)
		}
	}
}

func (s *server) playInBulk(t *tick) {
	check(s.zone.WalkAll(s.gather(t.walkers), t.positions))
	check(s.zone.SetAllLayers(s.gather(t.flagged), t.layers))
	check(s.zone.RemoveAll(s.gather(t.fallen)))
	for row, handle := range must(s.zone.InsertAll(t.successors)) {
		s.handles[t.fallen[row]] = handle
	}
	must(s.zone.StartAll(s.resolve(t.starts)))
	s.events = must(s.zone.AppendTick(s.events[:0], t.now, s.judge))
	s.read(s.events)
	for _, hit := range must(s.zone.QueryAll(s.resolve(t.queries))).Flat {
		s.add(hit.ID)
	}
}

func (s *server) playJudged(t *tick) {
	s.judge = func(hitmask.Event) hitmask.Answer { return hitmask.AnswerHit }
	s.playInBulk(t)
}

func (s *server) playNaturally(t *tick) {
	for row, number := range t.walkers {
		s.zone.Walk(s.handles[number], t.positions[row].X, t.positions[row].Y)
	}
	for row, number := range t.flagged {
		s.zone.SetLayers(s.handles[number], t.layers[row])
	}
	for _, number := range t.fallen {
		check(s.zone.Remove(s.handles[number]))
	}
	for row, number := range t.fallen {
		s.handles[number] = must(s.zone.Insert(t.successors[row]))
	}
	for _, cast := range s.resolve(t.starts) {
		must(s.zone.Start(cast))
	}
	s.read(must(s.zone.Tick(t.now)))
	for _, cast := range s.resolve(t.queries) {
		for _, hit := range must(s.zone.Query(cast)) {
			s.add(hit.ID)
		}
	}
}

// take cuts an array and its padding off the front of the file, without a copy.
func take[Row any](file *[]byte, count uint32) []Row {
	if count == 0 {
		return nil
	}
	length := int(count) * int(unsafe.Sizeof(*new(Row)))
	rows := unsafe.Slice((*Row)(unsafe.Pointer(&(*file)[:length][0])), count)
	*file = (*file)[(length+7)&^7:]
	return rows
}

// timeTicks leaves out the first tick, which starts every area. After the last, it calls finish.
func timeTicks(file []byte, play, finish func(*server, *tick)) (times []time.Duration) {
	if string(take[byte](&file, 8)) != "HMTICKS2" {
		log.Fatal("this is no file of ticks")
	}
	head := take[uint32](&file, 4)
	skills := must(hitmask.NewSkills())
	defer skills.Close()
	check(skills.Load(string(take[byte](&file, head[0]))))
	s := server{zone: must(hitmask.NewZone(skills)), skills: skills, column: make([]hitmask.Handle, head[1])}
	defer s.zone.Close()
	s.handles = must(s.zone.InsertAll(take[hitmask.Body](&file, head[1])))
	must(s.zone.Tick(0))

	for number := uint32(1); number <= head[2]; number++ {
		counts := take[uint32](&file, 8)
		t := tick{
			walkers: take[uint32](&file, counts[0]), positions: take[hitmask.Point](&file, counts[0]),
			flagged: take[uint32](&file, counts[1]), layers: take[uint64](&file, counts[1]),
			fallen: take[uint32](&file, counts[2]), successors: take[hitmask.Body](&file, counts[2]),
			starts: take[hitmask.Cast](&file, counts[3]), queries: take[hitmask.Cast](&file, counts[4]),
			now: time.Duration(number*head[3]) * time.Millisecond,
		}
		s.tally = tally{}
		start := time.Now()
		play(&s, &t)
		times = append(times, time.Since(start))
		if s.tally != (tally{counts[5], counts[6]}) {
			log.Fatalf("the hits of tick %d differ", number)
		}
		if number == head[2] && finish != nil {
			finish(&s, &t)
		}
	}
	return times[1:]
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: bench FILE_OF_TICKS")
	}
	file := must(os.ReadFile(os.Args[1]))
	// They take turns, so that a busy machine slows both alike.
	var bulk, natural, judged []time.Duration
	for round := 0; round < rounds; round++ {
		bulk = append(bulk, timeTicks(file, (*server).playInBulk, nil)...)
		natural = append(natural, timeTicks(file, (*server).playNaturally, nil)...)
		judged = append(judged, timeTicks(file, (*server).playJudged, nil)...)
	}
	printMedian("bulk", bulk)
	printMedian("natural", natural)
	printMedian("judged", judged)
	timeTicks(file, (*server).playInBulk, (*server).timeJobs)
}

func printMedian(name string, times []time.Duration) {
	sort.Slice(times, func(a, b int) bool { return times[a] < times[b] })
	fmt.Printf("%s %.2f us\n", name, times[len(times)/2].Seconds()*1e6)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
