package syntax

import (
	"fmt"
	"math"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/source"
)

// A Level is a version of the language.
type Level struct {
	Release int
	// Preview tells that the preview features of that release are enabled (JLS 1.5).
	Preview bool
}

// Has reports whether a feature can be used. An early preview of one is taken to be the feature as it became final.
func (l Level) Has(f Feature) bool {
	about := &features[f]
	return l.Release >= about.release || l.Preview && about.preview != 0 && l.Release >= about.preview
}

// Needs returns the words that tell a user of an earlier level how to get a feature.
func (l Level) Needs(f Feature) string {
	about := &features[f]
	if about.preview != 0 && l.Release >= about.preview {
		return fmt.Sprintf("release %d or later, or --enable-preview, but this is release %d", about.release, l.Release)
	}
	return fmt.Sprintf("release %d or later, but this is release %d", about.release, l.Release)
}

// A Feature came after Java 8.
type Feature uint8

// The features. Those that are exported matter after parsing too.
const (
	modules Feature = iota
	privateInterfaceMethods
	resourceVariables
	varLambdaParameters
	switchExpressions
	switchRules
	multipleCaseLabels
	textBlocks
	InstanceofPatterns
	records
	LocalInterfaces
	sealedClasses
	SwitchPatterns
	recordPatterns
	UnnamedVariables
	CompactFiles
	moduleImports
	FlexibleConstructors
	TransitiveBase
	PrimitivePatterns
)

// features gives the release in which each became final, and that of its first preview.
var features = [...]struct {
	release, preview int
	name             string
}{
	modules:                 {9, 0, "modules"},
	privateInterfaceMethods: {9, 0, "private interface methods"},
	resourceVariables:       {9, 0, "existing variables as resources"},
	varLambdaParameters:     {11, 0, "lambda parameters declared with 'var'"},
	switchExpressions:       {14, 12, "switch expressions"},
	switchRules:             {14, 12, "switch cases with '->'"},
	multipleCaseLabels:      {14, 12, "cases with several labels"},
	textBlocks:              {15, 13, `text blocks and the escape \s`},
	InstanceofPatterns:      {16, 14, "patterns after 'instanceof'"},
	records:                 {16, 14, "records"},
	LocalInterfaces:         {16, 15, "local interfaces"},
	sealedClasses:           {17, 15, "sealed classes"},
	SwitchPatterns:          {21, 17, "patterns in a switch"},
	recordPatterns:          {21, 19, "record patterns"},
	UnnamedVariables:        {22, 21, "unnamed variables and patterns"},
	CompactFiles:            {25, 21, "methods and fields outside a class"},
	moduleImports:           {25, 23, "module imports"},
	FlexibleConstructors:    {25, 22, "statements before 'this(...)' or 'super(...)'"},
	TransitiveBase:          {25, 24, "transitive dependences on java.base"},
	PrimitivePatterns:       {math.MaxInt, 23, "primitive patterns"},
}

// The releases of changes that have no error of their own.
const (
	underscoreRelease    = 9
	varRelease           = 10
	strictImportsRelease = 21
	markdownRelease      = 23
)

// HasPreviews reports whether enabling previews adds to the language of a release.
func HasPreviews(release int) bool {
	for f := range Feature(len(features)) {
		if (Level{Release: release, Preview: true}).Has(f) != (Level{Release: release}).Has(f) {
			return true
		}
	}
	return false
}

// A reporter collects the errors of an outline, or of a file's bodies.
type reporter struct {
	src *source.File
	Level
	errors []diag.Diagnostic
	// saidTooNew is a set of Features. Each is reported once, as is a wrong encoding.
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

func (r *reporter) require(f Feature, at source.Span) {
	if r.Has(f) || r.saidTooNew&(1<<f) != 0 {
		return
	}
	r.saidTooNew |= 1 << f
	code := "feature.not.supported.in.source.plural"
	if f == InstanceofPatterns {
		code = "feature.not.supported.in.source"
	}
	r.report(at, code, features[f].name+" need "+r.Needs(f))
}

// isRestricted reports whether name can name anything but a type (JLS 3.8).
func (r *reporter) isRestricted(name names.Name) bool {
	switch name {
	case names.Var:
		return r.Release >= varRelease
	case nameYield:
		return r.Has(switchExpressions)
	case nameRecord:
		return r.Has(records)
	case nameSealed, namePermits:
		return r.Has(sealedClasses)
	}
	return false
}
