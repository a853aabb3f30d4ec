package symtab_test

import (
	"fmt"
	"strings"

	"github.com/ambit/ambit/symtab"
)

// resolve binds the names of a tiny language: "var x" declares, "use x" refers, and braces make a block.
func resolve(program string) {
	declaredOn := symtab.NewUndo[string, int](symtab.HashString)
	for i, line := range strings.Split(program, "\n") {
		word, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch word {
		case "{":
			declaredOn.Open()
		case "}":
			declaredOn.Close()
		case "var":
			if earlier, ok := declaredOn.Own(name); ok {
				fmt.Printf("%d: %s is already declared on line %d\n", i+1, name, earlier)
			} else {
				declaredOn.Define(name, i+1)
			}
		case "use":
			if declaration, ok := declaredOn.Lookup(name); ok {
				fmt.Printf("%d: %s is the one of line %d\n", i+1, name, declaration)
			} else {
				fmt.Printf("%d: %s is not declared\n", i+1, name)
			}
		}
	}
}

func Example() {
	resolve(`var x
		{
			var x
			var y
			var y
			use x
		}
		use x
		use y`)
	// Output:
	// 5: y is already declared on line 4
	// 6: x is the one of line 3
	// 8: x is the one of line 1
	// 9: y is not declared
}
