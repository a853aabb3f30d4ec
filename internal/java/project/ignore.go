package project

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/lazy"
	"github.com/ambit/ambit/source"
)

// ignoreFile is one .gitignore, linked to those of the folders above. The nil ignoreFile ignores nothing.
// The rules are those of gitignore(5).
type ignoreFile struct {
	dir   string
	rules []ignoreRule
	outer *ignoreFile
}

// A namePattern has a matcher for each name of a path, and nil for any number of names.
type namePattern []func(string) bool

type ignoreRule struct {
	names               namePattern
	negated, folderOnly bool
	// anchored tells that the pattern is for the whole path, and not for its last name.
	anchored bool
}

// with returns the rules extended by those in a file, which apply under dir.
func (f *ignoreFile) with(dir, path string) *ignoreFile {
	file, err := source.Read(path, nil)
	if err != nil {
		return f
	}
	inner := &ignoreFile{dir: dir, outer: f}
	for line := range strings.FieldsFuncSeq(file.Text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if trimmed := strings.TrimRight(line, " "); trimmed != "" && line[0] != '#' {
			if strings.HasSuffix(trimmed, `\`) && trimmed != line {
				trimmed += " "
			}
			inner.rules = append(inner.rules, parseIgnoreRule(trimmed))
		}
	}
	return inner
}

func parseIgnoreRule(line string) (rule ignoreRule) {
	line, rule.negated = strings.CutPrefix(line, "!")
	line, rule.folderOnly = strings.CutSuffix(line, "/")
	rule.anchored = strings.Contains(line, "/")
	if strings.HasSuffix(line, "/**") {
		line += "/*" // all that is inside, and not the folder itself
	}
	for name := range strings.SplitSeq(strings.TrimPrefix(line, "/"), "/") {
		if rule.anchored && name == "**" {
			rule.names = append(rule.names, nil)
		} else {
			rule.names = append(rule.names, globMatcher(name))
		}
	}
	return rule
}

// globParts splits a glob into escapes, bracket expressions and single characters.
var globParts = lazy.Regexp(`(?s)\\.|\[[!^]?\]?(?:\[:[a-z]+:\]|\\.|[^\]])*\]|.`)

// plainMatcher is for a glob that has no wildcard, or only a leading "*". It is nil for any other.
func plainMatcher(glob string) func(string) bool {
	const special = `*?[\`
	if !strings.ContainsAny(glob, special) {
		return func(name string) bool { return name == glob }
	}
	if suffix, ok := strings.CutPrefix(glob, "*"); ok && !strings.ContainsAny(suffix, special) {
		return func(name string) bool { return strings.HasSuffix(name, suffix) }
	}
	return nil
}

// globMatcher follows fnmatch(3). Unlike path.Match, that knows classes such as [[:upper:]].
func globMatcher(glob string) func(string) bool {
	if plain := plainMatcher(glob); plain != nil {
		return plain
	}
	translated := globParts().ReplaceAllStringFunc(glob, func(part string) string {
		switch {
		case part == "*":
			return ".*"
		case part == "?":
			return "."
		case part == "[":
			return part // never closed, so the pattern is invalid
		case strings.HasPrefix(part, "[!"):
			return "[^" + part[2:]
		case part[0] == '[':
			return part
		}
		return regexp.QuoteMeta(strings.TrimPrefix(part, `\`))
	})
	compiled, err := regexp.Compile("(?s)^" + translated + "$")
	return func(name string) bool { return err == nil && compiled.MatchString(name) }
}

// ignores applies the last matching rule of the innermost file that has one. It does not look at the folders above path.
func (f *ignoreFile) ignores(path string, isDir bool) bool {
	for ; f != nil; f = f.outer {
		var room [usualDepth]string
		names := appendSegments(room[:0], path, f.dir)
		for _, rule := range slices.Backward(f.rules) {
			if rule.folderOnly && !isDir {
				continue
			}
			if rule.anchored && matchesNames(rule.names, names) || !rule.anchored && rule.names[0](names[len(names)-1]) {
				return !rule.negated
			}
		}
	}
	return false
}

func matchesNames(pattern namePattern, names []string) bool {
	at, resume, resumeName := 0, -1, 0
	for i := 0; i < len(names); {
		switch {
		case at < len(pattern) && pattern[at] == nil:
			at++
			resume, resumeName = at, i
		case at < len(pattern) && pattern[at](names[i]):
			at, i = at+1, i+1
		case resume < 0:
			return false
		default:
			resumeName++
			at, i = resume, resumeName
		}
	}
	return !slices.ContainsFunc(pattern[at:], func(matches func(string) bool) bool { return matches != nil })
}
