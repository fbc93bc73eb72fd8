// Package hitmask answers who a skill hits: exact hit tests for game servers.
//
// Make [Skills] once, and a [Zone] for each part of the world. Every tick, write what has changed,
// call [Zone.Tick], and ask. All answers are copies. A call that returns an error has changed
// nothing, unless its own text says otherwise. After [StatusBadRows], all other rows of the batch
// are done, and their answers are returned with the error.
package hitmask

//go:generate go run ./internal/build
