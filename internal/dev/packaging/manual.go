package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var environment = []struct{ name, effect string }{
	{"JAVA_HOME", "The JDK to read when --jdk is not given."},
	{"NO_COLOR", "Turns colour off on a terminal."},
	{"AMBIT_DEBUG", "Prints the stack of an internal error."},
}

// manual returns one page for all commands, in the macros of man(7), made from their help texts.
func manual(root *cobra.Command) string {
	var page strings.Builder
	fmt.Fprintf(&page, ".TH AMBIT 1 \"\" ambit \"User Commands\"\n.SH NAME\nambit \\- %s\n", roff(strings.ToLower(root.Short)))
	fmt.Fprintf(&page, ".SH SYNOPSIS\n.B ambit\n.I COMMAND\n[\\fIOPTION\\fR...] [\\fIARGUMENT\\fR...]\n")
	fmt.Fprintf(&page, ".SH DESCRIPTION\n%s\n.SH COMMANDS\n", paragraphs(root.Long))
	for _, command := range root.Commands() {
		fmt.Fprintf(&page, ".SS %s\n%s\n", roff("ambit "+command.Use), paragraphs(cmp.Or(command.Long, command.Short+".")))
		page.WriteString(options(command.LocalFlags()))
		fmt.Fprintf(&page, ".PP\n.EX\n%s\n.EE\n", roff(command.Example))
	}
	fmt.Fprintf(&page, ".SH OPTIONS\n%s.SH ENVIRONMENT\n", options(root.PersistentFlags()))
	for _, variable := range environment {
		fmt.Fprintf(&page, ".TP\n.B %s\n%s\n", variable.name, roff(variable.effect))
	}
	return page.String()
}

func options(flags *pflag.FlagSet) (text string) {
	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden {
			return
		}
		name := "--" + flag.Name
		if flag.Shorthand != "" {
			name = "-" + flag.Shorthand + ", " + name
		}
		value, usage := pflag.UnquoteUsage(flag)
		text += fmt.Sprintf(".TP\n\\fB%s\\fR \\fI%s\\fR\n%s\n", roff(name), roff(value), roff(usage))
	})
	return text
}

func paragraphs(text string) string { return strings.ReplaceAll(roff(text), "\n\n", "\n.PP\n") }

// roff escapes text so that it prints as written.
func roff(text string) string {
	escaped := strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "\n.", "\n\\&.").Replace("\n" + text)
	return escaped[1:]
}
