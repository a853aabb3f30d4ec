package syntax

import "unsafe"

// A slab hands out values of one type from chunks that grow.
type slab[T any] struct {
	chunk []T
	used  int
	// An arena that is reused keeps its largest chunks: full has those that this file has filled, and spare the others.
	full, spare [][]T
}

const firstChunk = 4

// The largest chunks, in bytes.
const (
	// An outline lives long, so its chunks stay small, and little is wasted at their ends.
	outlineChunk = 512
	// Bare outlines go on in each other's chunks. With the allocator's header, this fills one of its size classes.
	bareChunk = 16<<10 - 8
	// A body parser keeps its chunks from file to file, so they grow until most files fit in one.
	bodyChunk = 256 << 10
)

func (s *slab[T]) grow(need, limit int) {
	most := limit / int(unsafe.Sizeof(*new(T)))
	if limit == bodyChunk && len(s.chunk) >= most {
		s.full = append(s.full, s.chunk)
	}
	if last := len(s.spare) - 1; last >= 0 && len(s.spare[last]) >= need {
		s.chunk, s.used, s.spare = s.spare[last], 0, s.spare[:last]
		return
	}
	s.chunk, s.used = make([]T, max(need, min(max(firstChunk, 2*len(s.chunk)), most))), 0
}

func (s *slab[T]) one(a *arena) *T {
	if s.used == len(s.chunk) {
		s.grow(1, a.chunkLimit)
	}
	s.used++
	return &s.chunk[s.used-1]
}

// with is one, with a value.
func (s *slab[T]) with(a *arena, value T) *T {
	node := s.one(a)
	*node = value
	return node
}

func (s *slab[T]) many(a *arena, n int) []T {
	if s.used+n > len(s.chunk) {
		s.grow(n, a.chunkLimit)
	}
	s.used += n
	return s.chunk[s.used-n : s.used : s.used]
}

func (s *slab[T]) reset() {
	clear(s.chunk[:s.used])
	for _, chunk := range s.full {
		clear(chunk)
	}
	s.used, s.full, s.spare = 0, s.full[:0], append(s.spare, s.full...)
}

// An arena holds the common nodes of one file's outline or bodies. The rare ones are allocated singly.
type arena struct {
	chunkLimit int
	nextID     NodeID
	// joinsStrings makes one literal of a run. See joinStrings.
	joinsStrings bool

	lists           slab[Node]
	exprLists       slab[Expr]
	stmtLists       slab[Stmt]
	varLists        slab[*VarDecl]
	annotationLists slab[*Annotation]

	annotateds   slab[Annotated]
	annotations  slab[Annotation]
	arrayTypes   slab[ArrayType]
	assigns      slab[Assign]
	binaries     slab[Binary]
	blocks       slab[Block]
	calls        slab[Call]
	cases        slab[Case]
	casts        slab[Cast]
	conditionals slab[Conditional]
	declarations slab[VarDecls]
	delegations  slab[ConstructorCall]
	fors         slab[For]
	forEaches    slab[ForEach]
	instanceOfs  slab[InstanceOf]
	newArrays    slab[NewArray]
	tries        slab[Try]
	wildcards    slab[WildcardType]
	exprStmts    slab[ExprStmt]
	generics     slab[GenericType]
	idents       slab[Ident]
	ifs          slab[If]
	imports      slab[Import]
	indexes      slab[Index]
	literals     slab[Literal]
	methods      slab[MethodDecl]
	news         slab[New]
	parens       slab[Paren]
	primitives   slab[PrimitiveType]
	returns      slab[Return]
	selects      slab[Select]
	thises       slab[This]
	throws       slab[Throw]
	unaries      slab[Unary]
	vars         slab[VarDecl]
}

func (a *arena) reset() {
	for _, s := range [...]interface{ reset() }{
		&a.lists, &a.exprLists, &a.stmtLists,
		&a.varLists, &a.annotationLists, &a.annotations, &a.arrayTypes, &a.assigns, &a.binaries,
		&a.blocks, &a.calls, &a.cases, &a.casts, &a.declarations, &a.exprStmts, &a.generics, &a.idents, &a.ifs,
		&a.imports, &a.indexes, &a.literals, &a.methods, &a.news, &a.parens, &a.primitives, &a.returns, &a.selects,
		&a.thises, &a.throws, &a.unaries, &a.vars,
		&a.annotateds, &a.conditionals, &a.delegations, &a.fors, &a.forEaches, &a.instanceOfs, &a.newArrays, &a.tries, &a.wildcards,
	} {
		s.reset()
	}
}

// A stack gathers lists, which are copied out when their lengths are known.
type stack[T any] []T

// stacks has one for each type of list, since converting one interface to another takes a search.
type stacks struct {
	nodeStack       stack[Node]
	exprStack       stack[Expr]
	stmtStack       stack[Stmt]
	varStack        stack[*VarDecl]
	annotationStack stack[*Annotation]
}

func (s *stacks) reset() {
	*s = stacks{s.nodeStack[:0], s.exprStack[:0], s.stmtStack[:0], s.varStack[:0], s.annotationStack[:0]}
}

func (s *stack[T]) push(item T) { *s = append(*s, item) }

// pop returns what was pushed since the stack had the length mark.
func (s *stack[T]) pop(a *arena, from *slab[T], mark int) []T {
	if len(*s) == mark {
		return nil
	}
	list := from.many(a, len(*s)-mark)
	copy(list, (*s)[mark:])
	*s = (*s)[:mark]
	return list
}

func (p *parser) popNodes(mark int) []Node    { return p.nodeStack.pop(p.arena, &p.lists, mark) }
func (p *parser) popExprs(mark int) []Expr    { return p.exprStack.pop(p.arena, &p.exprLists, mark) }
func (p *parser) popStmts(mark int) []Stmt    { return p.stmtStack.pop(p.arena, &p.stmtLists, mark) }
func (p *parser) popVars(mark int) []*VarDecl { return p.varStack.pop(p.arena, &p.varLists, mark) }
func (p *parser) popAnnotations(mark int) []*Annotation {
	return p.annotationStack.pop(p.arena, &p.annotationLists, mark)
}
