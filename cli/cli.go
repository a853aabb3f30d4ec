// Package cli is ambit's command line, for ambit's own languages or, as a [Tool], for any others.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/report/view"
)

// commands is the one list of commands, in the order of the help text. Each has a file.
var commands = []func(*app) *cobra.Command{
	checkCommand,
	xrefCommand,
	findCommand,
	outlineCommand,
	defCommand,
	refsCommand,
	showCommand,
	implsCommand,
	callersCommand,
	calleesCommand,
	impactCommand,
	projectCommand,
	syncCommand,
	indexCommand,
	lspCommand,
	mcpCommand,
	renameCommand,
	moveCommand,
	fixCommand,
	tokensCommand,
	grammarCommand,
	astCommand,
	scopesCommand,
	traceCommand,
	exploreCommand,
	layoutCommand,
	irCommand,
	runCommand,
}

// The groups of the help text.
const (
	groupCode   = "code"
	groupEdit   = "edit"
	groupStages = "stages"
)

// The exit statuses, other than 0. Of the first two the higher that applies is given, and else the third.
const (
	statusNegative = 1 // the program has errors, or nothing matched
	statusFailed   = 2 // the job could not be done
	statusUnproven = 3 // check found no error, but could not check every name
)

// app is one run of the command line.
type app struct {
	tool           Tool
	stdin          io.Reader
	stdout, stderr *stream
	progress       *progress
	options        ambit.Options
	profiles       profiles
	collector      *collector
	status         int
	// failures are the messages, already printed, which say why the job is not done.
	failures []string
}

func (a *app) execute(ctx context.Context, args []string) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &ambit.InternalError{Path: strings.Join(args, " "), Value: value, Stack: debug.Stack()}
		}
	}()
	expanded, err := expandArguments(args)
	if err != nil {
		return err
	}
	root := a.rootCommand()
	root.SetArgs(expanded)
	root.SetIn(a.stdin)
	root.SetOut(a.stdout.buffer)
	root.SetErr(a.stderr.raw)
	started := false
	root.PersistentPreRunE = func(*cobra.Command, []string) error {
		started = true
		return a.profiles.start()
	}
	command, err := root.ExecuteContextC(ctx)
	if err != nil && !started {
		return fmt.Errorf("%s\nRun '%s --help' for usage", strings.TrimSpace(err.Error()), command.CommandPath())
	}
	return err
}

func (a *app) rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "ambit",
		Short: "Tell what every name in a program means",
		Long: `ambit tells what every name in a Java, Decaf, Tiger or Cymbol program means: where it
is declared, which scope holds it, its type, and where it is used. It needs no JVM and
no build.

An argument @FILE stands for the arguments in that file, written as for javac.

The exit status is 0 when the job is done, 1 when the program has errors or nothing
matched, 2 when the job could not be done, and 3 when check found no error but could not
check every name.`,
		Example: `  ambit check
  ambit refs Map.computeIfAbsent src`,
		Version:       fmt.Sprintf("%s (%s, %s/%s)", Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddGroup(
		&cobra.Group{ID: groupCode, Title: "Check and navigate code:"},
		&cobra.Group{ID: groupEdit, Title: "Change code:"},
		&cobra.Group{ID: groupStages, Title: "See each stage of the front end:"},
	)
	a.addOptions(root)
	a.profiles.addFlags(root.PersistentFlags())
	for _, command := range commands {
		root.AddCommand(command(a))
	}
	a.tool.adapt(root)
	return root
}

// raise makes the exit status at least status.
func (a *app) raise(status int) { a.status = max(a.status, status) }

// report tells the user of an error, if it is not nil, and raises the exit status. The command can go on.
func (a *app) report(err error) {
	var joined interface{ Unwrap() []error }
	var ambiguous *ambit.AmbiguousError
	var internal *ambit.InternalError
	switch {
	case err == nil:
	case errors.Is(err, ambit.ErrNoMatch):
		a.say("%s", a.message(err))
		a.raise(statusNegative)
	case errors.As(err, &joined):
		for _, one := range joined.Unwrap() {
			a.report(one)
		}
	case errors.As(err, &ambiguous):
		text := a.message(err) + "; choose one:"
		for _, candidate := range ambiguous.Candidates {
			text += "\n  " + a.stderr.Mention(candidate.Symbol)
		}
		a.fail(text)
	case errors.As(err, &internal):
		a.fail(a.message(err))
		if os.Getenv("AMBIT_DEBUG") != "" {
			a.say("%s", internal.Stack)
		} else {
			a.say("this is a bug in ambit; AMBIT_DEBUG=1 shows where")
		}
	default:
		a.fail(a.message(err))
	}
}

// message returns an error's text, with the paths under the working directory made relative.
func (a *app) message(err error) string {
	text := " " + err.Error()
	if dir := a.stderr.Dir; len(dir) > 1 {
		text = strings.ReplaceAll(text, " "+dir+string(os.PathSeparator), " ")
	}
	return view.SafeLines(text[1:])
}

// fail says why the job, or a part of it, could not be done.
func (a *app) fail(text string) {
	a.say("%s", text)
	a.failures = append(a.failures, text)
	a.raise(statusFailed)
}
