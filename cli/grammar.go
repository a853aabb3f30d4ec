package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/sema"
)

func grammarCommand(a *app) *cobra.Command {
	var format string
	return addFormat(&cobra.Command{
		Use:   "grammar LANGUAGE [rules|first|follow|table]...",
		Short: "Print an LL(1) parser's rules, First and Follow sets, and table",
		Example: `  ambit grammar decaf
  ambit grammar decaf first follow`,
		GroupID: groupStages,
		Args:    cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			return a.grammar(args[0], args[1:], format)
		},
	}, &format, "text", "json")
}

func (a *app) grammar(name string, parts []string, format string) error {
	language, err := a.options.LanguageNamed(name)
	if err != nil {
		return err
	}
	grammarian, ok := language.(sema.Grammarian)
	if !ok {
		return fmt.Errorf("%s has no LL(1) table to print", language.Name())
	}
	for _, part := range parts {
		if !slices.Contains(view.GrammarParts, part) {
			return fmt.Errorf("unknown part %q: choose from %s", part, strings.Join(view.GrammarParts, ", "))
		}
	}
	if format == "json" {
		a.print(a.stdout.GrammarJSON(nil, grammarian.Grammar()))
		return nil
	}
	if len(parts) == 0 {
		parts = view.GrammarParts
	}
	for i, part := range parts {
		if i > 0 {
			a.print([]byte("\n"))
		}
		a.print(a.stdout.Grammar(nil, grammarian.Grammar(), part))
	}
	return nil
}
