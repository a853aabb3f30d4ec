package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/edit"
	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/sema"
)

const editHelp = `

The change is tried on a copy of the project first, and printed as a diff that 'git apply'
takes. Nothing is written without --write. A refusal has exit status 1.`

// An editing is one run of a command that changes files.
type editing struct {
	*app
	format       string
	write, force bool
	// root is the folder that holds all that may be written.
	root string
}

func (e *editing) addFlags(command *cobra.Command) *cobra.Command {
	command.GroupID = groupEdit
	command.Flags().BoolVar(&e.write, "write", false, "change the files, all of them or none")
	return addFormat(command, &e.format, "text", "json")
}

// targetCommand makes a command of the form "NAME TARGET WORD [PATH...]".
func (a *app) targetCommand(command *cobra.Command, change func(context.Context, *ambit.Workspace, ambit.Target, string) (sema.Change, error)) *cobra.Command {
	e := &editing{app: a}
	command.Long += editHelp + targetHelp
	command.Args = cobra.MinimumNArgs(2)
	command.Flags().BoolVar(&e.force, "force", false, "go on in spite of doubts, though never in spite of a proven change of meaning")
	command.RunE = func(command *cobra.Command, args []string) error {
		ctx, paths := command.Context(), args[2:]
		if len(paths) == 0 {
			paths = []string{"."}
		}
		if file, _, ok := ambit.SplitPlace(args[0]); ok {
			paths = append(paths, file)
		}
		workspace, err := e.openWhole(ctx, paths)
		if err != nil {
			return err
		}
		target, err := a.target(ctx, workspace, args[0])
		if err != nil {
			return err
		}
		made, err := change(ctx, workspace, target, args[1])
		if refusal, ok := errors.AsType[*sema.Refusal](err); ok && e.force && refusal.Forced != nil {
			made, err = *refusal.Forced, nil
		}
		// A use may hide in what could not be read.
		if a.reportBroken(ctx, workspace); a.status == statusFailed {
			return nil
		} else if err == nil {
			err = e.deliver(ctx, made)
		}
		return e.refuse(err)
	}
	return e.addFlags(command)
}

func renameCommand(a *app) *cobra.Command {
	return a.targetCommand(&cobra.Command{
		Use:   "rename TARGET NAME [PATH...]",
		Short: "Give a symbol or a package a new name",
		Long:  "Give a symbol or a package a new name, in the whole project around the paths given.",
		Example: `  ambit rename Cart.total sum
  ambit rename --write com.example.shop com.example.store`,
	}, edit.Rename)
}

func moveCommand(a *app) *cobra.Command {
	return a.targetCommand(&cobra.Command{
		Use:     "move TARGET PACKAGE [PATH...]",
		Short:   "Move a class to another package",
		Long:    "Move a top-level class to another package, in the whole project around the paths given.",
		Example: `  ambit move --write Cart com.example.shop.model`,
	}, edit.Move)
}

// openWhole opens the projects around some paths. It first undoes a write that did not end.
func (e *editing) openWhole(ctx context.Context, paths []string) (*ambit.Workspace, error) {
	workspace, err := e.openSources(ctx, paths, bytesIfFew)
	if err != nil {
		return nil, err
	}
	workspace, err = edit.Widen(ctx, workspace, paths, func(paths []string) (*ambit.Workspace, error) { return e.open(ctx, paths) })
	if err != nil {
		return nil, err
	}
	if e.root, err = edit.Root(ctx, workspace); err != nil || !edit.Interrupted(e.root) {
		return workspace, err
	}
	if !e.write {
		return nil, fmt.Errorf("an edit under %s was interrupted; with --write, ambit undoes it first", e.root)
	}
	if err := edit.Recover(e.root); err != nil {
		return nil, err
	}
	e.say("undid an edit that was interrupted")
	return e.openWhole(ctx, paths)
}

// deliver writes a change if that is asked for, and shows it.
func (e *editing) deliver(ctx context.Context, change sema.Change) error {
	diff, err := edit.Diff(e.stdout.Dir, change)
	if err != nil {
		return err
	}
	if e.write {
		ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
		defer stop()
		if err := edit.Write(ctx, e.root, change); err != nil {
			return err
		}
	}
	switch {
	case e.format == "json":
		e.print(e.stdout.ChangeJSON(nil, change))
	case e.write:
	case e.stdout.terminal:
		e.print(e.stdout.Diff(nil, diff))
	default:
		e.print([]byte(diff))
	}
	if e.format != "json" {
		e.remark(e.stderr.Remarks(e.stderr.Remarks(nil, "doubt", change.Doubts), "note", change.Notes))
	}
	if files := view.Count(len(change.Files), "file"); e.write || len(change.Files) == 0 {
		e.say("changed %s", files)
	} else {
		e.say("this would change %s; --write applies it", files)
	}
	return nil
}

// refuse tells the reasons of a refusal. It returns any other error.
func (e *editing) refuse(err error) error {
	refusal, ok := errors.AsType[*sema.Refusal](err)
	if !ok {
		return err
	}
	kind, advice := "refusal", ""
	if refusal.Forced != nil {
		kind, advice = "doubt", "; if you know better, --force goes on"
	}
	if e.format == "json" {
		e.print(e.stdout.RemarksJSON(nil, kind, refusal.Reasons))
	} else {
		e.remark(e.stderr.Remarks(nil, kind, refusal.Reasons))
	}
	e.say("refused, and changed nothing%s", advice)
	e.raise(statusNegative)
	return nil
}
