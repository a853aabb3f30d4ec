package assist

import (
	"iter"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/source"
)

// Usage is how some files of a project use words. It ranks proposals, and tells where a name may come from. It needs
// no binding, and it does no harm if it is out of date.
type Usage struct {
	files []wording
	// counts tells how often each word occurs, and imports how many files have each single import.
	counts  map[names.Name]int32
	imports map[lookup.NewImport]int32
	// hosts are the classes that static members are imported from, sorted.
	hosts []string
}

// A wording is the tokens of a file after its imports. All literals of one sort are the same word.
type wording struct {
	path    string
	words   []names.Name
	imports []lookup.NewImport
}

// NewUsage reads some files.
func NewUsage(files iter.Seq[*source.File], release int) *Usage {
	u := &Usage{counts: map[names.Name]int32{}, imports: map[lookup.NewImport]int32{}}
	for file := range files {
		w := wordingOf(file, release)
		for _, word := range w.words {
			u.counts[word]++
		}
		for _, imp := range w.imports {
			if u.imports[imp]++; imp.Static {
				u.hosts = append(u.hosts, imp.Name[:max(strings.LastIndexByte(imp.Name, '.'), 0)])
			}
		}
		u.files = append(u.files, w)
	}
	slices.Sort(u.hosts)
	u.hosts = slices.Compact(u.hosts)
	return u
}

func wordingOf(file *source.File, release int) wording {
	tokens, _ := syntax.Level{Release: release}.Tokens(file)
	w := wording{path: file.Path, words: make([]names.Name, 0, len(tokens))}
	var imp *lookup.NewImport
	for _, token := range tokens {
		switch text := file.Slice(token.Span); {
		case text == "import":
			imp = &lookup.NewImport{}
		case imp != nil && text == ";":
			w.imports, imp = append(w.imports, *imp), nil
		case imp != nil && text == "static":
			imp.Static = true
		case imp != nil:
			imp.Name += text
		case token.Kind == "string" || token.Kind == "integer" || token.Kind == "float" || token.Kind == "character":
			w.words = append(w.words, names.Of(`"`+token.Kind[:1]))
		default:
			w.words = append(w.words, names.Of(text))
		}
	}
	return w
}

// depth is how many words before a name are compared.
const depth = 3

// A tally tells how often a word occurs after the same zero, one, two and three words as the cursor does.
type tally [depth + 1]int32

// A phrasing is how words are used, as seen from a cursor.
type phrasing struct {
	inFile, inProject map[names.Name]tally
	// distance counts the words from the cursor back to the last use of each.
	distance map[names.Name]int
	usage    *Usage
	// saved has the counts of the cursor's own file in the usage, which are left out of the project's.
	saved map[names.Name]int32
	// imported has the simple names that the file imports one by one.
	imported map[string]bool
	// before are the last words before the cursor.
	before []names.Name
}

func newPhrasing(usage *Usage, mended *syntax.File) *phrasing {
	p := &phrasing{inFile: map[names.Name]tally{}, inProject: map[names.Name]tally{}, distance: map[names.Name]int{}, usage: usage, saved: map[names.Name]int32{}}
	own := wordingOf(mended.Source, mended.Release)
	words := own.words
	p.imported = map[string]bool{}
	for _, imp := range own.imports {
		p.imported[imp.Name[strings.LastIndexByte(imp.Name, '.')+1:]] = true
	}
	cursor := max(slices.Index(words, names.Of(probe)), 0)
	p.before = words[max(cursor-depth, 0):cursor]
	for i, word := range words {
		t := p.inFile[word]
		t[0]++
		if p.inFile[word] = t; i < cursor {
			p.distance[word] = cursor - i
		}
	}
	p.follow(words, p.inFile)
	for _, file := range usage.files {
		if file.path != mended.Source.Path {
			p.follow(file.words, p.inProject)
			continue
		}
		for _, word := range file.words {
			p.saved[word]++
		}
	}
	return p
}

// follow counts the words that come after the same ones as the cursor does.
func (p *phrasing) follow(words []names.Name, tallies map[names.Name]tally) {
	if len(p.before) < depth {
		return
	}
	for i := depth; i < len(words); i++ {
		if words[i-1] != p.before[depth-1] {
			continue
		}
		t := tallies[words[i]]
		for back := 1; back <= depth && words[i-back] == p.before[depth-back]; back++ {
			t[back]++
		}
		tallies[words[i]] = t
	}
}

func (p *phrasing) project(word names.Name) tally {
	t := p.inProject[word]
	t[0] = p.usage.counts[word] - p.saved[word]
	return t
}

// after reports whether a word stands right before the cursor.
func (p *phrasing) after(word string) bool {
	return len(p.before) > 0 && p.before[len(p.before)-1].String() == word
}

// declaring lists the files that seem to declare a name: a type or a keyword stands before it.
func (u *Usage) declaring(name names.Name) (paths []string) {
	if u.counts[name] == 0 {
		return nil
	}
	for _, file := range u.files {
		for i := 1; i < len(file.words); i++ {
			if file.words[i] == name && !slices.Contains(usesAfter, file.words[i-1].String()) {
				paths = append(paths, file.path)
				break
			}
		}
	}
	return paths
}

// usesAfter are words that no declared name follows.
var usesAfter = []string{".", "(", "=", "!", "+", "<", "==", "!=", "&&", "||", "?", ":", "::", "new", "return", "case"}

// importsOf lists the qualified names under which a simple name is imported, sorted.
func (u *Usage) importsOf(name names.Name) (found []string) {
	suffix := "." + name.String()
	for imp := range u.imports {
		if strings.HasSuffix(imp.Name, suffix) {
			found = append(found, imp.Name)
		}
	}
	slices.Sort(found)
	return found
}

// qualifiersOf lists the classes, by the names that they are imported under, that stand before a name and its dot.
func (u *Usage) qualifiersOf(name names.Name) (found []string) {
	if u.counts[name] == 0 {
		return nil
	}
	dot, seen := names.Of("."), map[names.Name]bool{}
	for _, file := range u.files {
		for i := 2; i < len(file.words); i++ {
			if qualifier := file.words[i-2]; file.words[i] == name && file.words[i-1] == dot && isCapitalized(qualifier) && !seen[qualifier] {
				seen[qualifier], found = true, append(append(found, "java.lang."+qualifier.String()), u.importsOf(qualifier)...)
			}
		}
	}
	return found
}
