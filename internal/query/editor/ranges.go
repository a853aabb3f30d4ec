package editor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// FoldKind tells what a fold hides.
type FoldKind uint8

// The kinds of fold.
const (
	FoldsCode FoldKind = iota
	FoldsComment
	FoldsImports
)

// A Fold hides the lines after its first, up to its last. Lines count from 1.
type Fold struct {
	First, Last int
	Kind        FoldKind
}

// Folds returns the folds of a file, in order. A closing bracket stays in view.
func Folds(language sema.Language, file *source.File) (folds []Fold) {
	add := func(first, last int, kind FoldKind) {
		if last > first {
			folds = append(folds, Fold{first, last, kind})
		}
	}
	tokens, _ := language.Tokens(file, sema.Options{})
	var open []source.Pos
	var end source.Pos
	hasBraces := false
	for _, token := range append(tokens, sema.Token{Span: source.Span{Start: source.Pos(len(file.Text)), End: source.Pos(len(file.Text))}}) {
		for _, comment := range commentsIn(file, source.Span{Start: end, End: max(end, token.Start)}) {
			add(file.Line(comment.Start), file.Line(comment.End), FoldsComment)
		}
		switch end = token.End; file.Slice(token.Span) {
		case "{":
			open = append(open, token.Start)
		case "}":
			if last := len(open) - 1; last >= 0 {
				add(file.Line(open[last]), file.Line(token.Start)-1, FoldsCode)
				open, hasBraces = open[:last], hasBraces || file.Line(open[last]) < file.Line(token.Start)
			}
		default:
			add(file.Line(token.Start), file.Line(token.End), FoldsCode)
		}
	}
	tree, _ := language.Syntax(file, sema.Options{})
	var visit func(*sema.Node)
	visit = func(n *sema.Node) {
		add(file.Line(n.Start), file.Line(n.End), FoldsCode)
		for _, child := range n.Children {
			visit(child)
		}
	}
	if tree != nil {
		imports := slices.DeleteFunc(slices.Clone(tree.Children), func(n *sema.Node) bool { return n.Role != "import" })
		if len(imports) > 0 {
			add(file.Line(imports[0].Start), file.Line(imports[len(imports)-1].End), FoldsImports)
		} else if !hasBraces {
			// A language such as Tiger folds by its constructs.
			visit(tree)
		}
	}
	slices.SortStableFunc(folds, func(a, b Fold) int { return cmp.Or(a.First-b.First, b.Last-a.Last) })
	return slices.CompactFunc(folds, func(a, b Fold) bool { return a.First == b.First })
}

// commentsIn returns the comments between two tokens. A blank line parts two, unless it is inside "/* */".
func commentsIn(file *source.File, gap source.Span) (comments []source.Span) {
	if file.Line(gap.Start) == file.Line(gap.End) {
		return nil
	}
	joins, depth := false, 0
	for number := file.Line(gap.Start); number <= file.Line(gap.End); number++ {
		line := file.LineSpan(number)
		trails := line.Start < gap.Start
		line = source.Span{Start: max(line.Start, gap.Start), End: max(gap.Start, min(line.End, gap.End))}
		switch text := strings.TrimSpace(file.Slice(line)); {
		case text == "" && depth == 0:
			joins = false
		case joins && (depth > 0 || !strings.HasPrefix(text, "/*")):
			comments[len(comments)-1].End = line.End
			depth = max(depth-strings.Count(text, "*/"), 0)
			joins = depth > 0 || !strings.HasSuffix(text, "*/")
		default:
			if strings.HasPrefix(text, "/*") && !strings.HasSuffix(text, "*/") {
				depth = 1
			}
			comments, joins = append(comments, line), depth > 0 || !trails && !strings.HasSuffix(text, "*/")
		}
	}
	return comments
}

// Enclosing returns the extents of the constructs around a position, from the outermost inward.
func Enclosing(tree *sema.Node, at source.Pos) (spans []source.Span) {
	for n := tree; n != nil; {
		if last := len(spans) - 1; last < 0 || spans[last] != n.Span && spans[last].Encloses(n.Span) {
			spans = append(spans, n.Span)
		}
		// The child that starts at the position beats one that ends there.
		i := slices.IndexFunc(n.Children, func(child *sema.Node) bool { return child.Start <= at && at < child.End })
		if i < 0 {
			i = slices.IndexFunc(n.Children, func(child *sema.Node) bool { return child.Contains(at) })
		}
		if i < 0 {
			break
		}
		n = n.Children[i]
	}
	return spans
}
