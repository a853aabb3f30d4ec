package vm_test

import (
	"context"
	"fmt"
	"os"

	"github.com/ambit/ambit/ir"
	"github.com/ambit/ambit/ir/vm"
	"github.com/ambit/ambit/source"
)

func ExampleRun() {
	file := source.New("answer", "print 6 * 7")
	at := source.Span{Start: 6, End: 11}

	program := ir.NewProgram(file)
	program.Entry = program.NewFunc("main", at, nil)
	b := program.Entry.Build()
	product := b.Binary(ir.Mul, ir.Int(6), ir.Int(7), at)
	b.CallBuiltin(ir.PrintInt, []ir.Operand{product}, at)

	status, err := vm.Run(context.Background(), program, vm.Config{Output: os.Stdout, MaxSteps: 100})
	fmt.Println(",", status, err)
	// Output: 42, 0 <nil>
}
