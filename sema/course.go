package sema

import (
	"errors"

	"github.com/ambit/ambit/source"
)

// Stage names a view of one step of a front end. Its value is the command that shows it.
type Stage string

// The stages.
const (
	StageTokens Stage = "tokens"
	StageSyntax Stage = "ast"
	StageScopes Stage = "scopes"
	StageTrace  Stage = "trace"
	StageCheck  Stage = "check"
)

// ErrNoCourseFormat tells that a language's course prescribes no output for a stage.
var ErrNoCourseFormat = errors.New("no course format")

// CourseFormatter is a Language that can print a stage exactly as its university course does.
type CourseFormatter interface {
	// Course returns the course's whole output, diagnostics included, and whether the program is free of the
	// errors that stop this stage. For a stage that the course does not show it returns ErrNoCourseFormat.
	Course(stage Stage, file *source.File, options Options) (text string, valid bool, err error)
}
