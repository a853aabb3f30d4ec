package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/query"
	"github.com/ambit/ambit/internal/query/since"
	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/sema"
)

type findArgs struct {
	Pattern   string `json:"pattern" jsonschema:"a part of a name (Order), initials (CHM) or a glob (*Exception), after an optional owner (Cart.tot)"`
	Kind      string `json:"kind,omitempty" jsonschema:"only symbols of this kind: type, method, constructor, field or variable"`
	Libraries bool   `json:"libraries,omitempty" jsonschema:"search the classes of the libraries instead of the sources"`
	page
}

// maxFound is how far a search can be paged.
const maxFound = 10_000

func (s *session) find(ctx context.Context, args findArgs) (answer, error) {
	if args.Kind != "" && !slices.Contains(query.Groups, args.Kind) {
		return answer{}, fmt.Errorf("kind must be one of %v", query.Groups)
	}
	end := min(args.Offset, maxFound) + min(cmp.Or(args.Limit, usualItems), maxFound)
	found, err := query.FindAnywhere(ctx, s.workspace, query.Search{Pattern: args.Pattern, Group: args.Kind, Limit: end, Libraries: args.Libraries})
	if err != nil && len(found.Symbols) == 0 {
		return answer{}, err
	}
	reply := answer{summary: view.Count(len(found.Symbols), "symbol"), remarks: s.doubts(ctx, query.Doubts{}, "", err)}
	if found.Libraries && len(found.Symbols) > 0 {
		reply.summary += " in libraries"
	}
	if found.More {
		reply.summary = fmt.Sprintf("the best %s; there are more from offset=%d", reply.summary, end)
	}
	for _, symbol := range found.Symbols {
		reply.items = append(reply.items, s.Described(symbol))
	}
	return reply, nil
}

type outlineArgs struct {
	Path string `json:"path" jsonschema:"a source file"`
	page
}

func (s *session) outline(ctx context.Context, args outlineArgs) (answer, error) {
	outline, err := query.Outline(ctx, s.workspace, s.path(args.Path))
	if err != nil {
		return answer{}, err
	}
	lines := linesOf(s.Outline(nil, outline))
	reply := answer{summary: view.Count(len(lines), "declaration") + ", each after its lines", items: lines, isText: true}
	faults, err := query.SyntaxErrors(ctx, s.workspace, s.path(args.Path), s.options.Options)
	if faults = slices.DeleteFunc(faults, func(d diag.Diagnostic) bool { return d.Severity != diag.Error }); len(faults) > 0 {
		reply.remarks = []string{fmt.Sprintf("the file has %s, so declarations may be missing. The first is\n%s",
			view.Count(len(faults), "syntax error"), s.diagnostics(faults[:1])[0])}
	}
	return reply, err
}

// about makes a tool of a question on one symbol. It finds the symbol, and says first if that took an assumption.
func about[A interface{ spelling() string }](ask func(*session, context.Context, ambit.Target, A) (answer, error)) func(*session, context.Context, A) (answer, error) {
	return func(s *session, ctx context.Context, args A) (answer, error) {
		target, err := s.resolve(ctx, s.workspace, args.spelling())
		if err != nil {
			return answer{}, err
		}
		reply, err := ask(s, ctx, target, args)
		reply.remarks = append(view.Assumption(target), reply.remarks...)
		return reply, err
	}
}

func (s *session) show(ctx context.Context, target ambit.Target, _ targeted) (answer, error) {
	subtypes, err := s.workspace.Subtypes(ctx, target)
	lines := linesOf(s.Show(nil, target.Symbol, subtypes))
	return answer{summary: lines[0], items: lines[1:], isText: true, remarks: s.doubts(ctx, query.Doubts{}, "", err)}, nil
}

func (s *session) definition(ctx context.Context, target ambit.Target, _ targeted) (answer, error) {
	d := target.Declaration()
	if librarian, ok := target.Program.(sema.Librarian); ok && d.File == nil {
		if text, err := librarian.Library(ctx, target.Symbol); err == nil && text != nil {
			d = text.Declaration
		}
	}
	summary := linesOf(s.Definition(nil, target.Symbol))[0]
	return answer{summary: summary, items: linesOf(view.Numbered(nil, d)), isText: true}, nil
}

func (s *session) references(ctx context.Context, target ambit.Target, _ targeted) (answer, error) {
	found, err := s.workspace.References(ctx, target, ambit.Exact)
	uses := query.Listed(found.Found, false)
	reply := answer{summary: view.Count(len(uses), "use") + " of " + s.Mention(target.Symbol)}
	if len(found.Indirect) > 0 {
		reply.summary += "\n" + s.Indirect(found.Indirect)
	}
	for i, r := range slices.Concat(uses, found.Indirect) {
		reply.items = append(reply.items, s.Use(r, i >= len(uses)))
	}
	reply.remarks = s.doubts(ctx, query.DoubtsOf(found), view.SameSpelling, err)
	if remark := view.Accessor(target.Symbol); remark != "" {
		reply.remarks = append(reply.remarks, remark)
	}
	return reply, nil
}

func (s *session) implementations(ctx context.Context, target ambit.Target, _ targeted) (answer, error) {
	found, err := s.index.Implementations(ctx, target)
	if errors.Is(err, query.ErrWrongKind) {
		return answer{}, err
	}
	reply := answer{remarks: s.doubts(ctx, found.Doubts, view.SameSpelling, err)}
	for _, symbol := range found.Symbols {
		reply.items = append(reply.items, s.Described(symbol))
	}
	reply.items = append(reply.items, linesOf(s.Implementations(nil, query.Implementations{Closures: found.Closures}))...)
	reply.summary = view.Count(len(reply.items), "implementation") + " of " + s.Mention(target.Symbol)
	return reply, nil
}

type callersArgs struct {
	targeted
	Depth   int  `json:"depth,omitempty" jsonschema:"how many steps to follow; by default 1"`
	Callees bool `json:"callees,omitempty" jsonschema:"follow the calls that it makes instead"`
}

func (s *session) callers(ctx context.Context, target ambit.Target, args callersArgs) (answer, error) {
	search, noun, unknownNames := s.index.Callers, "caller", view.SameSpelling
	if args.Callees {
		search, noun, unknownNames = s.index.Callees, "callee", view.InThatCode
	}
	tree, err := search(ctx, target, max(args.Depth, 1))
	if errors.Is(err, query.ErrWrongKind) {
		return answer{}, err
	}
	return answer{
		summary: view.Count(view.CountFunctions(tree), noun) + " of " + s.Mention(target.Symbol),
		items:   linesOf(s.Calls(nil, tree, true)), remarks: s.doubts(ctx, tree.Doubts, unknownNames, err),
	}, nil
}

type impactArgs struct {
	Target string `json:"target,omitempty" jsonschema:"the symbol that changes: a name such as Cart.total, or a place as FILE:LINE:NAME"`
	Since  string `json:"since,omitempty" jsonschema:"a Git revision, such as HEAD or main; main... is where HEAD branched off main"`
	Tests  bool   `json:"tests,omitempty" jsonschema:"list only the test classes"`
	page
}

func (s *session) impact(ctx context.Context, args impactArgs) (answer, error) {
	change, remarks, err := s.changeOf(ctx, args)
	if err != nil {
		return answer{}, err
	}
	impact, err := s.index.Impact(ctx, change)
	if errors.Is(err, query.ErrWrongKind) {
		return answer{}, err
	}
	reply := answer{summary: view.ImpactSummary(impact), remarks: append(remarks, s.doubts(ctx, impact.Doubts, view.TakenForUses, err)...)}
	if reply.isText = args.Tests; args.Tests {
		reply.items = linesOf(s.IDs(nil, impact.Tests))
	} else {
		reply.items = linesOf(s.Reached(nil, impact.Reached))
	}
	return reply, nil
}

func (s *session) changeOf(ctx context.Context, args impactArgs) (change query.Change, remarks []string, err error) {
	if args.Target != "" && args.Since != "" {
		return change, nil, errors.New("give target or since, not both")
	} else if args.Target != "" {
		target, err := s.resolve(ctx, s.workspace, args.Target)
		return query.Change{Changed: []sema.Symbol{target.Symbol}}, view.Assumption(target), err
	}
	changes, err := s.changesSince(ctx, cmp.Or(args.Since, "HEAD"), true)
	if err != nil {
		return change, nil, err
	}
	change, err = changes.Declarations(ctx)
	return change, s.Unfollowed(changes.Opaque()), err
}

func (s *session) changesSince(ctx context.Context, revision string, others bool) (*since.Changes, error) {
	return since.Read(ctx, since.Request{Revision: revision, Paths: []string{s.Dir}, Options: s.options, Others: others}).Compare(ctx, s.workspace)
}
