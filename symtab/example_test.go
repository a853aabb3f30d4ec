package symtab_test

import (
	"fmt"

	"github.com/ambit/ambit/symtab"
)

func ExampleScope() {
	global := symtab.NewScope[string, string]("global")
	global.Define("x", "int")

	f := global.Open(symtab.Function, "f")
	f.Define("x", "string")
	body := f.Open(symtab.Local, "body")

	fmt.Println(body.Lookup("x"))
	fmt.Println(global.Lookup("x"))
	fmt.Println(f.Define("x", "bool"))
	// Output:
	// string true
	// int true
	// string false
}

func ExampleScope_Inherit() {
	global := symtab.NewScope[string, string]("global")
	global.Define("pi", "a constant")
	shape, circle := global.Open(symtab.Named, "Shape"), global.Open(symtab.Named, "Circle")
	shape.Define("area", "a method of Shape")
	circle.Inherit(shape)

	fmt.Println(circle.Member("area"))
	_, isMember := circle.Member("pi")
	fmt.Println(isMember)
	// Output:
	// a method of Shape true
	// false
}

func ExampleUndo() {
	table := symtab.NewUndo[string, string](symtab.HashString)
	table.Define("x", "int")

	table.Open()
	table.Define("x", "string")
	fmt.Println(table.Lookup("x"))
	table.Close()

	fmt.Println(table.Lookup("x"))
	// Output:
	// string true
	// int true
}

func ExampleTree() {
	outer := symtab.Tree[string, int]{}.With("b", 1).With("a", 2)
	inner := outer.With("b", 3)

	fmt.Println(inner.Lookup("b"))
	fmt.Println(outer.Lookup("b"))
	fmt.Println("the node of a is shared:", inner.Root().Links()[0] == outer.Root().Links()[0])
	// Output:
	// 3 true
	// 1 true
	// the node of a is shared: true
}

func ExampleNewPlainTree() {
	before := symtab.NewPlainTree[string, int]().With("dog", 3).With("bat", 1).With("camel", 2)
	after := before.With("mouse", 4)

	fmt.Println("dog is shared:", after.Root() == before.Root())
	fmt.Println("bat, with camel under it, is shared:", after.Root().Links()[0] == before.Root().Links()[0])
	// Output:
	// dog is shared: false
	// bat, with camel under it, is shared: true
}

func ExampleHash() {
	var empty symtab.Hash[string, int]
	one := empty.With("x", 1)
	two := one.With("x", 2)

	fmt.Println(two.Lookup("x"))
	fmt.Println(one.Lookup("x"))
	fmt.Println(empty.Lookup("x"))
	// Output:
	// 2 true
	// 1 true
	// 0 false
}

func ExampleObserver() {
	global := symtab.NewScope[string, int]("global")
	global.Observe(func(e symtab.Event[string, int]) {
		fmt.Printf("%s: %v %q", e.Scope.Name, e.Op, e.Key)
		for _, scope := range e.Walked {
			fmt.Print(" < ", scope.Name)
		}
		fmt.Println()
	})
	global.Define("n", 1)
	f := global.Open(symtab.Function, "f")
	f.Lookup("n")
	f.Close()
	// Output:
	// global: defined "n"
	// f: opened ""
	// f: found "n" < f < global
	// f: closed ""
}

func ExampleOnce() {
	type class struct{ members symtab.Once[[]string] }
	read := func() []string {
		fmt.Println("reading the class file")
		return []string{"size", "get"}
	}

	var list class
	fmt.Println(list.members.Get(read))
	fmt.Println(list.members.Get(read))
	// Output:
	// reading the class file
	// [size get]
	// [size get]
}

func ExampleCompleter() {
	type class struct {
		symtab.Lazy
		name, extends string
		depth         int
	}
	classes := map[string]*class{
		"Object": {name: "Object"},
		"List":   {name: "List", extends: "Object"},
		"Stack":  {name: "Stack", extends: "List"},
		"Hen":    {name: "Hen", extends: "Egg"},
		"Egg":    {name: "Egg", extends: "Hen"},
	}
	headers := symtab.NewCompleter(
		func(c *class) *symtab.Lazy { return &c.Lazy },
		func(in *symtab.Completion[*class], c *class) {
			super := classes[c.extends]
			if super == nil {
				return
			}
			if cycle := in.Need(super); cycle != nil {
				for _, member := range cycle {
					fmt.Print(member.name, " extends ")
				}
				fmt.Println(super.name)
				return
			}
			c.depth = super.depth + 1
		})

	headers.Complete(classes["Stack"])
	fmt.Println(classes["Stack"].depth, classes["List"].Done(), classes["Hen"].Done())
	headers.Complete(classes["Hen"])
	// Output:
	// 2 true false
	// Hen extends Egg extends Hen
}
