package syntax

import (
	"path/filepath"
	"strings"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/source"
)

// compilationUnit: CompilationUnit (JLS 7.3)
func (p *parser) compilationUnit() *File {
	f := new(File)
	// top gathers the declarations, and becomes the implicit class if some are methods or fields.
	top := &p.top
	top.Modifiers = noModifiers
	defer func() { *top = ClassDecl{} }()
	var straySemicolon source.Span
	for p.kind != tEOF {
		first, start := p.index, p.pos()
		switch {
		case p.kind == tSemi:
			if straySemicolon.End == 0 {
				straySemicolon = p.tok().span()
			}
			p.next()
		case p.kind == tImport && top.Members == nil && f.Module == nil:
			if straySemicolon.End != 0 && p.Release >= strictImportsRelease {
				p.report(straySemicolon, "extraneous.semicolon", "a stray ';' cannot come before an import")
			}
			straySemicolon = source.Span{}
			f.addImport(p.importDeclaration())
		default:
			p.topLevel(f, top, start, first == 0)
		}
		if p.quiet || p.index == first {
			p.resume(first, startsMember)
			p.quiet = p.quiet || p.kind == tRbrace
		}
	}
	if top.Implicit {
		p.implicitClass(f, new(*top))
		return f
	}
	for _, m := range top.Members {
		f.Classes = append(f.Classes, m.(*ClassDecl))
	}
	return f
}

func (f *File) addImport(i *Import) {
	if i != nil {
		f.Imports = append(f.Imports, i)
	}
}

func (p *parser) topLevel(f *File, top *ClassDecl, start source.Pos, isFirst bool) {
	mods, code := p.modifiers(), "class.method.or.field.expected"
	if f.Package != nil || !p.Has(CompactFiles) {
		code = "expected4"
	}
	switch {
	case p.kind == tPackage && isFirst && mods.Flags == 0:
		p.next()
		f.Package = &PackageDecl{Doc: mods.Doc, Annotations: mods.Annotations, Name: p.qualifiedName()}
		p.semicolon()
		f.Package.Base, f.PackageName = p.base(start), Dotted(f.Package.Name)
	case f.Module != nil:
		p.missing("expected", "the end of the file after a module")
		p.skipBraces()
	case top.Members == nil && p.atModule():
		f.Module = p.moduleDeclaration(start, mods)
	case p.isWord(nameOpen) && p.peek(1) != tIdent && p.peek(1) != tDot && p.peek(1) != tLt && p.peek(1) != tLbrack:
		p.next()
		p.unexpected("expected.module", "'module'")
	case p.atClass() || p.atStatementKeyword() || p.atMethodOrField():
		at := p.tok().span()
		m := p.member(top, start, mods, p.skipsBodies)
		if m == nil {
			return
		}
		if _, isClass := m.(*ClassDecl); !isClass {
			p.require(CompactFiles, at)
			top.Implicit = true
		}
		top.Members = append(top.Members, m)
	case p.kind == tImport:
		p.fail(p.tok().span(), code, "imports must come before all declarations")
		f.addImport(p.importDeclaration())
	case p.kind == tPackage:
		p.fail(p.tok().span(), code, "the package declaration must come first, and has no modifiers")
	default:
		p.unexpected(code, "a declaration")
		if p.kind == tLbrace {
			p.skipBraces()
		}
	}
}

func (p *parser) atMethodOrField() bool {
	if p.kind == tLt || p.kind == tIdent && p.peek(1) == tLparen || p.atMethodHeader() {
		return true
	}
	end := p.scanType(p.index)
	if end == noMatch || p.at(end).kind != tIdent {
		return false
	}
	after := p.at(end + 1).kind
	return after == tAssign || after == tSemi || after == tComma || after == tLbrack
}

// implicitClass makes top the class of a compact source file (JLS 8.1.8).
func (p *parser) implicitClass(f *File, top *ClassDecl) {
	if f.Package != nil && p.Has(CompactFiles) && p.damage == 0 {
		p.report(f.Package.Span(), "implicit.class.should.not.have.package.declaration", "a file with methods or fields outside a class cannot be in a package")
	}
	start := top.Members[0].Span().Start
	top.Name = Ident{p.baseAt(start, start), names.Of(strings.TrimSuffix(filepath.Base(p.src.Path), ".java"))}
	top.Base, top.Keyword, top.Lbrace, top.Damaged = p.base(start), start, start, p.looseDamage > 0
	f.Classes = []*ClassDecl{top}
}

// importDeclaration: ImportDeclaration (JLS 7.5). It returns nil if there is nothing to import.
func (p *parser) importDeclaration() *Import {
	i, start := p.imports.one(p.arena), p.next()
	i.Static = p.accept(tStatic)
	if i.Module = !i.Static && p.isWord(nameModule) && p.peek(1) == tIdent; i.Module {
		p.require(moduleImports, p.tok().span())
		p.next()
	}
	i.Name = p.qualifiedName()
	if i.OnDemand = !i.Module && p.kind == tDot; i.OnDemand {
		i.StarDot = p.next()
		p.next()
	}
	if _, simple := i.Name.(*Ident); simple && !i.Module && !i.OnDemand {
		p.missingToken(tDot)
		return nil
	}
	p.semicolon()
	i.Base = p.base(start)
	return i
}

func (p *parser) atModule() bool {
	if p.isWord(nameOpen) {
		return p.isWordAt(p.index+1, nameModule) && p.peek(2) == tIdent
	}
	return p.isWord(nameModule) && p.peek(1) == tIdent && !p.atMethodOrField()
}

// moduleDeclaration: [open] module Name { {ModuleDirective} } (JLS 7.7)
func (p *parser) moduleDeclaration(start source.Pos, mods Modifiers) *ModuleDecl {
	p.onlyModifiers(&mods, 0)
	m := &ModuleDecl{Doc: mods.Doc, Annotations: mods.Annotations, Open: p.isWord(nameOpen)}
	if m.Open {
		p.next()
	}
	p.require(modules, p.tok().span())
	p.next()
	m.Name = p.qualifiedName()
	p.openBrace()
	for p.kind != tRbrace && p.kind != tEOF {
		first := p.index
		if d := p.directive(); d != nil {
			m.Directives = append(m.Directives, d)
		}
		if p.quiet {
			p.resume(first, func(kind tokenKind) bool { return kind == tIdent })
		}
	}
	p.closeBrace()
	m.Base = p.base(start)
	return m
}

var directiveKinds = map[names.Name]DirectiveKind{
	nameRequires: Requires, nameExports: Exports, nameOpens: Opens, nameUses: Uses, nameProvides: Provides,
}

func (p *parser) directive() *Directive {
	kind, ok := directiveKinds[p.tok().name()]
	if p.kind != tIdent || !ok {
		p.unexpected("invalid.module.directive", "'requires', 'exports', 'opens', 'uses' or 'provides'")
		return nil
	}
	d, start := &Directive{Kind: kind}, p.next()
	if kind == Requires {
		p.requiresModifiers(d)
	}
	d.Name = p.qualifiedName()
	if (kind == Exports || kind == Opens) && p.isWord(nameTo) || kind == Provides && p.isWord(nameWith) {
		p.next()
		d.Targets = p.commaList((*parser).qualifiedName)
	} else if kind == Provides {
		p.unexpected("expected.str", "'with'")
	}
	p.semicolon()
	d.Base = p.base(start)
	return d
}

func (p *parser) requiresModifiers(d *Directive) {
	for {
		flag := &d.Static
		if p.isWord(nameTransitive) && p.peek(1) != tSemi && p.peek(1) != tDot {
			flag = &d.Transitive
		} else if p.kind != tStatic {
			return
		}
		if *flag {
			p.report(p.tok().span(), "repeated.modifier", "'"+p.src.Slice(p.tok().span())+"' is repeated")
		}
		*flag = true
		p.next()
	}
}
