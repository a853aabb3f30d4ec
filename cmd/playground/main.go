// Command playground builds ambit's playground, a static site, into a folder. Run it in a checkout:
//
//	go run ./cmd/playground site
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/ambit/ambit/internal/report/playground"
)

func main() {
	if err := build(context.Background(), os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "playground:", err)
		os.Exit(2)
	}
}

func build(ctx context.Context, args []string) error {
	if len(args) != 1 || strings.HasPrefix(args[0], "-") {
		return errors.New("usage: go run ./cmd/playground FOLDER")
	}
	if err := playground.CheckFolder(args[0]); err != nil {
		return err
	}
	checkout, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}", "github.com/ambit/ambit").Output()
	if err != nil {
		return fmt.Errorf("run this in a checkout of ambit (go list: %w)", err)
	}
	site, err := playground.Build(ctx, strings.TrimSpace(string(checkout)))
	if err != nil {
		return err
	}
	return site.Write(args[0])
}
