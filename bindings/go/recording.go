package hitmask

import "time"

// A Recording is a copy of what a zone has recorded. Any goroutine may use it.
type Recording struct{ object *object }

// Record keeps so much of the zone's past for [Zone.Recording], or with 0 none.
func (z *Zone) Record(length time.Duration) error {
	if err := checkTimes(length); err != nil {
		return err
	}
	return cZoneRecord(z.current(), uint64(length))
}

// Recording only copies, so that another goroutine can do the slow [Recording.Bytes].
func (z *Zone) Recording() (*Recording, error) {
	recording := &Recording{newObject(recordingKind)}
	return recording, cZoneRecording(z.current(), recording.object)
}

// RecordingBytes is [Zone.Recording] and [Recording.Bytes] in one call.
func (z *Zone) RecordingBytes() ([]byte, error) {
	recording, err := z.Recording()
	if err != nil {
		return nil, err
	}
	defer recording.Close()
	return recording.Bytes()
}

// Bytes returns a file for `hitmask run --recording`.
func (r *Recording) Bytes() ([]byte, error) {
	results, err := newResults()
	if err != nil {
		return nil, err
	}
	defer results.close()
	var l loan[byte]
	err = cRecordingBytes(r.object, results, &l.rows, &l.count)
	return l.list(results), err
}

// Close frees the recording.
func (r *Recording) Close() error { return r.object.close() }
