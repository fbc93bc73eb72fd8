package hitmask

import "C"

import "unsafe"

// A Skill is a skill's number, from 1.
type Skill uint32

// Skills is a table of skills, and of the names that their files may use. Any goroutine may use it.
type Skills struct{ object *object }

// NewSkills returns an empty table.
func NewSkills() (*Skills, error) {
	skills := &Skills{newObject(skillsKind)}
	return skills, cSkillsNew(skills.object)
}

// Close frees the table. Zones that use it keep it alive.
func (s *Skills) Close() error { return s.object.close() }

// Define says what a name in the files stands for: bits of layers, or a kind of group or value from 0 to 3.
func (s *Skills) Define(kind Name, name string, meaning uint64) error {
	return cSkillsDefine(s.object, uint32(kind), []byte(name), meaning)
}

// Load loads all skills of a file's text, or none. A skill with a known name replaces that skill in all zones.
func (s *Skills) Load(text string, flags ...Load) error {
	var all Load
	for _, flag := range flags {
		all |= flag
	}
	return cSkillsLoad(s.object, []byte(text), uint32(all))
}

// AddShape adds or replaces an instant skill whose shape is the union of the parts.
// The corners are those of its polygons and holes.
func (s *Skills) AddShape(name string, parts []ShapePart, targeting Targeting, corners ...Point) (Skill, error) {
	var number uint32
	err := cSkillsAddShape(s.object, []byte(name), parts, corners, &targeting, &number)
	return Skill(number), err
}

// Find returns the skill with this name.
func (s *Skills) Find(name string) (Skill, error) {
	var number uint32
	err := cSkillsFind(s.object, []byte(name), &number)
	return Skill(number), err
}

// Describe returns a skill's name, and what its casts need.
func (s *Skills) Describe(skill Skill) (string, SkillFlags, error) {
	// The name is the table's, so that is held until it is copied.
	if !s.object.hold() {
		return "", 0, ErrClosed
	}
	defer s.object.release()
	var name *byte
	var flags uint32
	err := cSkillsDescribe(s.object, uint32(skill), &name, &flags)
	return C.GoString((*C.char)(unsafe.Pointer(name))), SkillFlags(flags), err
}
