package tiger

import (
	"github.com/ambit/ambit/ir"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
)

// The base environment surrounds every program. All programs share its symbols, so they never change.
var (
	baseTypes = []*symbol{intType.name, stringType.name}
	library   = []libraryFunction{
		{function("print", unitType, parameter("s", stringType)), ir.PrintString},
		{function("printi", unitType, parameter("i", intType)), ir.PrintInt},
		{function("flush", unitType), ir.Flush},
		{function("getchar", stringType), ir.GetChar},
		{function("ord", intType, parameter("s", stringType)), ir.Ord},
		{function("chr", stringType, parameter("i", intType)), ir.Chr},
		{function("size", intType, parameter("s", stringType)), ir.Size},
		{function("substring", stringType, parameter("s", stringType), parameter("first", intType), parameter("n", intType)), ir.Substring},
		{function("concat", stringType, parameter("a", stringType), parameter("b", stringType)), ir.Concat},
		{symbol: not},
		{function("exit", unitType, parameter("i", intType)), ir.Exit},
	}
	// not is an instruction rather than a call.
	not = function("not", intType, parameter("i", intType))
)

type libraryFunction struct {
	*symbol
	code ir.Builtin
}

func predefined(name string, kind sema.Kind, t *typ) *symbol {
	return &symbol{Symbol: langkit.Symbol[*typ]{Ident: name, Is: kind, Of: t}}
}

func primitive(name string) *typ {
	t := &typ{kind: primitiveKind}
	t.name = predefined(name, sema.Type, t)
	return t
}

func function(name string, result *typ, params ...*symbol) *symbol {
	return predefined(name, sema.Function, &typ{kind: functionKind, params: params, result: result})
}

func parameter(name string, t *typ) *symbol { return predefined(name, sema.Parameter, t) }
