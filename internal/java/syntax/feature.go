package syntax

import (
	"fmt"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/source"
)

// A feature is syntax that came after Java 8.
type feature uint8

const (
	modules feature = iota
	privateInterfaceMethods
	resourceVariables
	varLambdaParameters
	switchExpressions
	switchRules
	multipleCaseLabels
	textBlocks
	instanceofPatterns
	records
	sealedClasses
	switchPatterns
	recordPatterns
	unnamedVariables
	compactFiles
	moduleImports
)

var features = [...]struct {
	release int
	name    string
}{
	modules:                 {9, "modules"},
	privateInterfaceMethods: {9, "private interface methods"},
	resourceVariables:       {9, "existing variables as resources"},
	varLambdaParameters:     {11, "lambda parameters declared with 'var'"},
	switchExpressions:       {14, "switch expressions"},
	switchRules:             {14, "switch cases with '->'"},
	multipleCaseLabels:      {14, "cases with several labels"},
	textBlocks:              {15, `text blocks and the escape \s`},
	instanceofPatterns:      {16, "patterns after 'instanceof'"},
	records:                 {16, "records"},
	sealedClasses:           {17, "sealed classes"},
	switchPatterns:          {21, "patterns in a switch"},
	recordPatterns:          {21, "record patterns"},
	unnamedVariables:        {22, "unnamed variables and patterns"},
	compactFiles:            {25, "methods and fields outside a class"},
	moduleImports:           {25, "module imports"},
}

// The releases of changes that have no error of their own.
const (
	underscoreRelease    = 9
	varRelease           = 10
	strictImportsRelease = 21
	markdownRelease      = 23
)

// A reporter collects the errors of an outline, or of a file's bodies.
type reporter struct {
	src     *source.File
	release int
	errors  []diag.Diagnostic
	// saidTooNew is a set of features. Each is reported once, as is a wrong encoding.
	saidTooNew      uint32
	saidUndecodable bool
}

// maxErrors bounds the memory that a file of garbage can take.
const maxErrors = 1000

func (r *reporter) report(at source.Span, code, message string) {
	if len(r.errors) < maxErrors {
		at.End = min(at.End, source.Pos(len(r.src.Text)))
		r.errors = append(r.errors, diag.Diagnostic{Location: source.Location{File: r.src, Span: at}, Code: code, Message: message})
	}
}

func (r *reporter) has(f feature) bool { return r.release >= features[f].release }

func (r *reporter) require(f feature, at source.Span) {
	if r.has(f) || r.saidTooNew&(1<<f) != 0 {
		return
	}
	r.saidTooNew |= 1 << f
	code := "feature.not.supported.in.source.plural"
	if f == instanceofPatterns {
		code = "feature.not.supported.in.source"
	}
	r.report(at, code, fmt.Sprintf("%s need release %d or later, but this is release %d", features[f].name, features[f].release, r.release))
}

// isRestricted reports whether name can name anything but a type (JLS 3.8).
func (r *reporter) isRestricted(name names.Name) bool {
	switch name {
	case names.Var:
		return r.release >= varRelease
	case nameYield:
		return r.has(switchExpressions)
	case nameRecord:
		return r.has(records)
	case nameSealed, namePermits:
		return r.has(sealedClasses)
	}
	return false
}
