package assist

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
)

// A mark is one thing that speaks for or against a proposal. Its score is the sum of its marks, each times a weight.
type mark uint8

const (
	// What is expected.
	hasExpectedType mark = iota
	convertsToExpected
	hasOtherType
	isVoidAsValue
	isVoidAsStatement
	isExpectedClass
	isExpectedSubclass
	isOtherClass
	isWrongSortOfClass
	isNoMethodBeforeParen
	isMethodBeforeNoParen
	hasExpectedName
	sharesWords
	isPartner

	// What it is, and how near.
	isLocal
	localsBetween
	isUnusedLocal
	isField
	isMethod
	isInherited
	isOfObject
	takesArguments
	isStaticOfValue
	isClassAsType
	isClassAsValue
	isTypeParam
	isPackage
	isKeyword
	isDeprecated
	isImported
	needsImport
	remotePackage
	needsStaticImport
	nameLength

	// How it is used. Each of the last two is the first of a tally.
	recency
	wasJustUsed
	usesInFile
	usesInProject = usesInFile + depth + 1
)

// The marks that finished code cannot give a weight.
const (
	isTypedInFull = usesInProject + depth + 1 + iota
	commonness
	isUnusedImport

	// These are for what stands for more than a name.
	isOwnConstant
	constantsBefore
	fitsFunction
	isLambda
	isReference
	isOverride
	isCertain
	markCount
)

type marks [markCount]float32

func (m *marks) set(which mark, holds bool) {
	if holds {
		m[which] = 1
	}
}

// observer is set only while the weights are being fitted.
var observer func(*suggester)

// rank orders the proposals by how well they fit the word, and then by their scores.
func (c *suggester) rank() {
	type standing struct {
		fit   sema.Fit
		score float32
	}
	if member, _ := c.Member(); member != nil {
		c.Inspect(member, func(n syntax.Node) bool {
			if name, ok := n.(*syntax.Ident); ok && name.End <= c.At && c.SymbolOf(name) != nil && c.SymbolOf(name).Base().NameSpan != name.Span() {
				c.used[c.SymbolOf(name)] = true
			}
			return true
		})
	}
	standings := make(map[*proposal]standing, len(c.proposals))
	for _, p := range c.proposals {
		c.judge(p)
		s := standing{fit: min(sema.FitOf(c.word, p.name), sema.FitsStart)}
		for i, amount := range p.marks {
			s.score += amount * weights[i]
		}
		standings[p] = s
	}
	if observer != nil {
		observer(c)
	}
	order := func(a, b *proposal) int {
		return cmp.Or(cmp.Compare(standings[b].fit, standings[a].fit), cmp.Compare(standings[b].score, standings[a].score), strings.Compare(a.name, b.name))
	}
	slices.SortStableFunc(c.proposals, order)
	// The overloads of one method would crowd the other names out.
	seen := map[string]bool{}
	for _, p := range c.proposals {
		if s := standings[p]; seen[p.name+p.label] {
			standings[p] = standing{s.fit, s.score - repetitionCost}
		}
		seen[p.name+p.label] = true
	}
	slices.SortStableFunc(c.proposals, order)
}

// fewWords is the vocabulary below which a project is too new to tell which names are common.
const fewWords = 1000

func scaled(count int32) float32 { return float32(math.Log1p(float64(count))) }

// familiarity is the part of a name's score that needs no symbol.
func (c *suggester) familiarity(name names.Name) float32 {
	inProject := c.phrasing.project(name)
	return 2*scaled(c.phrasing.inFile[name][0]) + scaled(inProject[0]) + scaled(inProject[1]) + commonNames()[name]
}

func (c *suggester) judge(p *proposal) {
	m := &p.marks
	// A short word is as likely to be the start of a longer name.
	const short = 3
	m.set(isTypedInFull, p.name == c.word && len(c.word) > short)
	if m[isCertain] > 0 || m[isLambda] > 0 {
		return
	}
	name := names.Of(p.name)
	inFile, inProject := c.phrasing.inFile[name], c.phrasing.project(name)
	for i := range inFile {
		m[usesInFile+mark(i)], m[usesInProject+mark(i)] = scaled(inFile[i]), scaled(inProject[i])
	}
	if distance, used := c.phrasing.distance[name]; used {
		const recent, just = 2000, 4
		m[recency] = max(scaled(recent)-scaled(int32(distance)), 0)
		m.set(wasJustUsed, distance <= just)
	}
	if m[nameLength] = scaled(int32(len(p.name))); len(c.phrasing.usage.counts) < fewWords {
		m[commonness] = commonNames()[name]
	}
	if m[isReference] > 0 || m[isOverride] > 0 {
		return
	}
	c.judgeSort(p)
	c.judgeName(p)
	if class, ok := p.Symbol.(*types.Class); ok {
		c.judgeClass(m, class)
	} else if t := c.typeOf(p); t != nil {
		c.judgeType(m, t)
	}
}

func (c *suggester) judgeSort(p *proposal) {
	m := &p.marks
	_, isCall := p.Symbol.(*types.Method)
	if beforeParen := strings.HasPrefix(c.rest, "("); !c.bare && !c.creates() && p.Symbol != nil {
		m.set(isNoMethodBeforeParen, beforeParen && !isCall && !c.isType(0))
		m.set(isMethodBeforeNoParen, !beforeParen && isCall && c.rest != "" && strings.IndexAny(c.rest, "),;") != 0)
	}
	switch s := p.Symbol.(type) {
	case nil:
		m[isKeyword] = 1
		return
	case *types.Package:
		m[isPackage] = 1
	case *types.TypeVar:
		m[isTypeParam] = 1
	case *types.Method:
		m[isMethod] = 1
		m.set(takesArguments, len(s.Params) > 0)
	case *types.Var:
		if m.set(isField, s.Kind == types.Field); s.Kind != types.Field {
			between := int32(0)
			for e := c.Env; e != nil && e.Symbol != p.Symbol; e = e.Parent {
				between++
			}
			m[isLocal], m[localsBetween] = 1, scaled(between)
			m.set(isUnusedLocal, !c.used[s])
		}
	}
	if owner := lookup.OwnerOf(p.Symbol); owner != nil {
		m.set(isInherited, p.Inherited)
		m.set(isOfObject, owner.Known == types.ObjectClass)
	}
	m.set(isImported, p.Imported)
	m.set(isUnusedImport, c.phrasing.imported[p.name] && c.phrasing.inFile[p.Base().Name][0] == 0 && p.Imported)
	m.set(isDeprecated, p.Base().Is(types.Deprecated))
}

// judgeName compares a name with that of the parameter or variable which gets its value.
func (c *suggester) judgeName(p *proposal) {
	// "x = x" is rare, unlike "x = other.x".
	if p.Symbol != nil && p.Symbol == c.expected.Partner && !c.phrasing.after(".") {
		p.marks[isPartner] = 1
		return
	} else if len(c.expected.Names) == 0 {
		return
	}
	words := compose.Humps(p.name)
	for _, name := range c.expected.Names {
		wanted, shared := compose.Humps(name), 0
		for _, word := range words {
			if slices.Contains(wanted, word) {
				shared++
			}
		}
		p.marks.set(hasExpectedName, name == p.name)
		p.marks[sharesWords] = max(p.marks[sharesWords], float32(2*shared)/float32(len(words)+len(wanted)+1))
	}
}

// typeOf returns the type of the value that a proposal gives, or nil.
func (c *suggester) typeOf(p *proposal) types.Type {
	switch {
	case p.Symbol != nil:
		return p.typeOf()
	case p.name == "true" || p.name == "false":
		return types.Boolean
	case p.name == "length":
		return types.Int
	case p.name == "class":
		return c.Universe.Type(types.ClassClass)
	}
	return nil
}

func (c *suggester) judgeType(m *marks, t types.Type) {
	if t == types.Void {
		_, isStatement := c.Around(2).(*syntax.ExprStmt)
		_, isLambdaBody := c.Around(2).(*syntax.Lambda)
		m.set(isVoidAsStatement, isStatement)
		m.set(isVoidAsValue, !isStatement && !isLambdaBody && !c.bare)
		return
	}
	if len(c.expected.Types) == 0 || types.IsUnknown(t) {
		return
	}
	t = c.Loosened(t)
	converts := false
	for _, wanted := range c.expected.Types {
		switch wanted = c.Loosened(wanted); {
		case !c.Universe.Loose(t, wanted).Possible():
		case types.Identical(types.Erasure(t), types.Erasure(wanted)):
			m[hasExpectedType], m[convertsToExpected] = 1, 0
			return
		default:
			converts = true
			m.set(convertsToExpected, !types.IsClass(wanted, types.ObjectClass))
		}
	}
	m.set(hasOtherType, !converts)
}

func (c *suggester) judgeClass(m *marks, class *types.Class) {
	asType := c.isType(0) || len(c.Path) < 2 || c.bare
	m.set(isClassAsType, asType)
	m.set(isClassAsValue, !asType)
	isAbstract := class.Is(types.Abstract | types.Interface | types.Enum)
	m.set(isWrongSortOfClass, c.creates() && isAbstract && !strings.HasPrefix(c.rest, "[") || c.phrasing.after("implements") && !class.Is(types.Interface) ||
		c.phrasing.after("extends") && class.Is(types.Final))
	if m[isWrongSortOfClass] > 0 {
		return
	}
	for _, t := range c.expected.Types {
		if wanted := types.ClassOf(elementOf(t)); wanted != nil && wanted.Known != types.ObjectClass {
			m.set(isExpectedClass, class == wanted)
			m.set(isExpectedSubclass, asType && class != wanted && class.Inherits(wanted))
			m.set(isOtherClass, asType)
		}
	}
	if m[isExpectedClass]+m[isExpectedSubclass] > 0 {
		m[isOtherClass] = 0
	}
}
