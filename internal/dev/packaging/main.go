// Command packaging writes the shell completions and the manual page of a release into a folder.
package main

import (
	"compress/gzip"
	"errors"
	"io"
	"log"
	"os"
	"path/filepath"

	"github.com/ambit/ambit/cli"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: packaging DIR")
	}
	if err := writeAll(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func writeAll(dir string) error {
	root := cli.Command()
	return errors.Join(
		write(dir, "completions/ambit.bash", func(w io.Writer) error { return root.GenBashCompletionV2(w, true) }),
		write(dir, "completions/ambit.fish", func(w io.Writer) error { return root.GenFishCompletion(w, true) }),
		write(dir, "completions/ambit.zsh", root.GenZshCompletion),
		write(dir, "completions/ambit.ps1", root.GenPowerShellCompletionWithDesc),
		write(dir, "man/ambit.1.gz", func(w io.Writer) error {
			compressed := gzip.NewWriter(w)
			_, err := io.WriteString(compressed, manual(root))
			return errors.Join(err, compressed.Close())
		}),
	)
}

func write(dir, name string, fill func(io.Writer) error) error {
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(fill(file), file.Close())
}
