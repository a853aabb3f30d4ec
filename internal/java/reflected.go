package java

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/internal/lazy"
	"github.com/ambit/ambit/source"
)

// This file finds the strings and resources that name a declaration, by which code can reach it at run time.

// The calls and annotations whose strings name a member, in the JDK and in the common libraries.
var (
	takesMethodName = lazy.Regexp(`^((get|find|invoke)\w*Methods?|find(Virtual|Static|Special)|MethodSource|(En|Dis)abledIf|Test|Parameters|Bean|CircuitBreaker)$`)
	takesFieldName  = lazy.Regexp(`^((get|set|find|read|write)\w*Field|find(Static)?([GS]etter|VarHandle)|newUpdater|objectFieldOffset|ObjectStreamField|` +
		`FieldSource|EnumSource|Mapping|OneToOne|OneToMany|ManyToMany|OrderBy|JsonIgnoreProperties|JsonPropertyOrder|ConstructorProperties|XmlType)$`)
)

// A literal is a string in the code, without its quotes.
type literal struct {
	source.Location
	// taker is the name before the innermost parenthesis around it.
	taker string
}

// literalsWith returns the strings of the workspace that hold one of some texts.
func (p *program) literalsWith(ctx context.Context, texts []string) ([]literal, error) {
	holds := func(text string) bool {
		return slices.ContainsFunc(texts, func(part string) bool { return strings.Contains(text, part) })
	}
	paths, err := p.filesWhere(ctx, p.Files(), func(_ int, text string) bool { return holds(text) })
	if err != nil {
		return nil, err
	}
	return inEachFile(p, paths, func(path string) (found []literal, err error) {
		tree := p.outlineOf(path)
		if tree == nil {
			return nil, nil
		}
		file, takers, last := tree.Text(), []string{""}, ""
		tokens, _ := syntax.Level{Release: tree.Release}.Tokens(file)
		for _, token := range tokens {
			text := file.Slice(token.Span)
			switch {
			case text == "(":
				takers = append(takers, last)
			case text == ")" && len(takers) > 1:
				takers = takers[:len(takers)-1]
			case len(text) > 2 && text[0] == '"' && holds(text):
				found = append(found, literal{spanIn(file, int(token.Start)+1, len(text)-2), takers[len(takers)-1]})
			}
			last = text
		}
		return found, nil
	})
}

func spanIn(file *source.File, start, length int) source.Location {
	return source.Location{File: file, Span: source.Span{Start: source.Pos(start), End: source.Pos(start + length)}}
}

func (p *program) membersInStrings(ctx context.Context, members []types.Symbol, found *findings) error {
	var texts []string
	for _, m := range members {
		texts = append(texts, `"`+m.Base().Name.String()+`"`, "#"+m.Base().Name.String())
	}
	if len(texts) == 0 {
		return nil
	}
	literals, err := p.literalsWith(ctx, texts)
	for _, l := range literals {
		text := l.File.Slice(l.Span)
		name, _, _ := strings.Cut(text[strings.LastIndexByte(text, '#')+1:], "(")
		if slices.ContainsFunc(members, func(m types.Symbol) bool { return m.Base().Name.String() == name && l.mayName(m) }) {
			found.doubt(l.Location, "%s may look %s up by this string", l.taker, name)
		}
	}
	return err
}

func (l literal) mayName(member types.Symbol) bool {
	field, isField := member.(*types.Var)
	switch {
	case !isField:
		return takesMethodName().MatchString(l.taker)
	case field.Is(types.Enum) && l.taker == "valueOf":
		return mentions(l.File.Text, field.Owner.Name.String())
	}
	return takesFieldName().MatchString(l.taker)
}

// classesInStrings doubts each string and resource that has the full name of a class, in any of its spellings.
func (p *program) classesInStrings(ctx context.Context, classes []*types.Class, found *findings) error {
	var spellings []string
	for _, c := range classes {
		// A name without a package is too like any other word, unless it is the whole string.
		if c.Package.Path == "" {
			spellings = append(spellings, `"`+c.BinaryName+`"`)
		} else {
			spellings = append(spellings, c.BinaryName, c.QualifiedName(), strings.ReplaceAll(c.BinaryName, ".", "/"))
		}
	}
	if len(spellings) == 0 {
		return nil
	}
	return p.namesInStrings(ctx, slices.Compact(spellings), found)
}

func (p *program) namesInStrings(ctx context.Context, spellings []string, found *findings) error {
	literals, err := p.literalsWith(ctx, spellings)
	if err != nil {
		return err
	}
	for _, l := range literals {
		if at, name := indexOfName(l.File.Text[l.Start-1:l.End+1], spellings); at >= 0 {
			found.doubt(spanIn(l.File, int(l.Start)-1+at, len(name)), "this string holds the name %s", strings.Trim(name, `"`))
		}
	}
	others, err := p.project.OtherFiles(ctx)
	if err != nil {
		return err
	}
	doubts, err := inEachFile(p, others.Resources, func(path string) ([]diag.Note, error) { return namesInResource(path, spellings) })
	found.Doubts = append(found.Doubts, doubts...)
	return err
}

func namesInResource(path string, spellings []string) ([]diag.Note, error) {
	var found findings
	if at, name := indexOfName(filepath.ToSlash(path), spellings); at >= 0 {
		found.doubt(spanIn(source.New(path, ""), 0, 0), "the path of this file holds the name %s", name)
	}
	if info, err := os.Stat(path); err != nil || info.Size() > source.MaxSize {
		return found.Doubts, err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, notText := source.Decode(path, data, nil)
	if notText != nil {
		file = source.New(path, string(bytes.ToValidUTF8(data, []byte("?"))))
	}
	if at, name := indexOfName(file.Text, spellings); at >= 0 {
		found.doubt(spanIn(file, at, len(name)), "this file holds the name %s", strings.Trim(name, `"`))
	}
	return found.Doubts, nil
}

// namesArtifact matches what comes before a build's group, which is often spelled as a package.
var namesArtifact = lazy.Regexp(`(<groupId>|\bgroup\b)[ =("']*$`)

// indexOfName returns where one of some qualified names stands in a text, other than as a part of a longer word.
func indexOfName(text string, spellings []string) (at int, name string) {
	continues := func(c byte) bool { return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' }
	for _, name := range spellings {
		for from := 0; ; from = at + 1 {
			if at = strings.Index(text[from:], name); at < 0 {
				break
			}
			at += from
			if namesArtifact().MatchString(text[max(0, at-len(`<groupId> "`)):at]) {
				continue
			}
			// An L starts a class's name in a descriptor (JVMS 4.3.2).
			if end := at + len(name); (at == 0 || text[at-1] == 'L' || text[at-1] != '.' && !continues(text[at-1])) && (end == len(text) || !continues(text[end])) {
				return at, name
			}
		}
	}
	return -1, ""
}
