// Command ambit tells what every name in a Java, Decaf, Tiger or Cymbol program means.
package main

import (
	"os"

	"github.com/ambit/ambit/cli"
	_ "github.com/ambit/ambit/internal/prefault" // for a quicker start
)

func main() { os.Exit(cli.Main()) }
