package mcp

import sdk "github.com/modelcontextprotocol/go-sdk/mcp"

// addTools is the one list of tools.
func addTools(server *sdk.Server, s *session) {
	add(server, s, reading("check", "Check the project",
		"Report the compiler's errors and warnings in the whole project, each with its source line, errors first. "+
			"It needs no build, and rechecks only what has changed, so call it after every edit."), (*session).check)
	add(server, s, reading("find", "Find symbols",
		"Find types, methods and fields by a part of a name, initials or a glob, the best first. "+
			"Each result has a symbol that the other tools take as their target."), (*session).find)
	add(server, s, reading("outline", "Outline a file",
		"List a file's declarations with their signatures and line ranges, in far fewer words than the file has."), (*session).outline)
	add(server, s, reading("show", "Describe a symbol",
		"Describe a symbol of the project or of a library: signature, doc comment, supertypes, direct subtypes and members."), about((*session).show))
	add(server, s, reading("definition", "Read a declaration",
		"Return the place and the source text of a symbol's declaration, body included, with line numbers."), about((*session).definition))
	add(server, s, reading("references", "Find uses",
		"List the uses of exactly this symbol, not of its overloads or namesakes, each with its source line and the "+
			"declaration that holds it. Calls through an overridden method are included, and marked."), about((*session).references))
	add(server, s, reading("implementations", "Find implementations",
		"List all the subtypes of a type, or all that overrides a method, lambdas and method references included."), about((*session).implementations))
	add(server, s, reading("callers", "Follow calls",
		"Return the tree of the methods that can call a method, through overriding too, with the source line of each call. "+
			"With callees=true, return those that it can call instead."), about((*session).callers))
	add(server, s, reading("impact", "Find what a change reaches",
		"List the declarations, or with tests=true the test classes to run, that a change can affect. "+
			"The change is one to a target, or all since a Git revision; with neither, all that is not committed."), (*session).impact)
	add(server, s, editing("rename", "Rename a symbol",
		"Rename a symbol or a package everywhere, with its overriders and its file. It is refused, with the reason, "+
			"if the program's meaning could change."), (*session).rename)
	add(server, s, editing("move", "Move a class",
		"Move a top-level class to another package, and update the imports. It is refused, with the reason, "+
			"if the program's meaning could change."), (*session).move)
	add(server, s, editing("fix", "Fix errors",
		"Make the fixes that have one right answer, such as a missing import, and list the errors that are left."), (*session).fix)
}

func reading(name, title, description string) *sdk.Tool {
	return &sdk.Tool{Name: name, Title: title, Description: description, Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true}}
}

func editing(name, title, description string) *sdk.Tool {
	return &sdk.Tool{
		Name: name, Title: title, Description: description + " It returns a diff, and changes no file unless write=true.",
		Annotations: &sdk.ToolAnnotations{DestructiveHint: new(true)},
	}
}

// targeted holds the argument of the tools that ask about one symbol.
type targeted struct {
	Target string `json:"target" jsonschema:"a name such as Cart.total or Cart.add(Item), a full symbol such as shop.Cart#total(), or a place as FILE:LINE:NAME or FILE:LINE:COLUMN"`
	page
}

func (t targeted) spelling() string { return t.Target }
