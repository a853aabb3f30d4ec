// Command ambit tells what every name in a Java, Decaf, Tiger or Cymbol program means.
package main

import (
	"os"

	"github.com/ambit/ambit/cli"
)

func main() { os.Exit(cli.Main()) }
