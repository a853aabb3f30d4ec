package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/internal/java/project/projectfile"
	"github.com/ambit/ambit/internal/java/project/record"
	"github.com/ambit/ambit/internal/lazy"
	"github.com/ambit/ambit/internal/report/view"
)

var (
	projectFileMark = lazy.Regexp(`"ambit"\s*:\s*\d`)
	projectFileKind = outputKind{"a project file", func(head []byte) bool { return projectFileMark().Match(head) }}
)

type syncOptions struct {
	format, output string
	verbose        bool
	// arguments go to the build tool.
	arguments []string
}

func syncCommand(a *app) *cobra.Command {
	var s syncOptions
	command := addFormat(&cobra.Command{
		Use:     "sync [PATH] [-- ARGUMENT...]",
		GroupID: groupCode,
		Short:   "Run Maven or Gradle to fetch jars, generate sources and record each run of javac",
		Long: `Run the project's wrapper, or else mvn or gradle, to fetch jars, generate sources and record
each run of javac. Later commands use that record until a build file changes.

This runs the build's own code, and lets it use the network. No other command does.
Arguments after -- go to the build tool.`,
		Example: `  ambit sync
  ambit sync -o ambit.json
  ambit sync -- -Pintegration --offline`,
		RunE: func(command *cobra.Command, paths []string) error {
			if dash := command.ArgsLenAtDash(); dash >= 0 {
				paths, s.arguments = paths[:dash:dash], paths[dash:]
			}
			if len(paths) > 1 {
				return fmt.Errorf("sync takes one path, not %d; put the build's arguments after --", len(paths))
			}
			// The build gets the interrupt too, and the scratch files are removed when it has ended.
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			return a.sync(ctx, append(paths, ".")[0], s)
		},
	}, &s.format, "text", "json")
	command.Flags().StringVarP(&s.output, "output", "o", "", "also write the project `FILE`")
	command.Flags().BoolVarP(&s.verbose, "verbose", "v", false, "show all that the build prints")
	return command
}

func (a *app) sync(ctx context.Context, path string, s syncOptions) error {
	dir, err := filepath.Abs(path)
	if _, absent := os.Stat(path); cmp.Or(err, absent) != nil {
		return cmp.Or(err, absent)
	}
	top, tool, err := project.BuildAround(dir)
	if err != nil {
		return err
	}
	cached, err := projectfile.CachePath(top)
	if err == nil && s.output != "" {
		err = projectFileKind.check(s.output)
	}
	if err != nil {
		return err
	}
	request := record.Request{
		Root: top, Tool: string(tool), Arguments: s.arguments,
		Started: func(program string) { a.say("running %s in %s", view.Safe(filepath.Base(program)), view.Safe(top)) },
		Output:  func(line string) { a.showBuildLine(line, s.verbose) },
	}
	if a.options.JDK != "none" && a.options.JDK != "" {
		request.JDK, _ = filepath.Abs(a.options.JDK) // That worked for the path.
	}
	result, err := record.Run(ctx, request)
	if err != nil {
		return err
	}
	if failure := result.Failure; failure != nil {
		a.fail(view.SafeLines(failure.Reason + ":\n  " + strings.Join(failure.LastLines, "\n  ")))
	}
	if result.File == nil {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(cached), 0o700); err != nil {
		return err
	}
	for _, target := range slices.DeleteFunc([]string{cached, s.output}, func(path string) bool { return path == "" }) {
		absolute, _ := filepath.Abs(target)
		write := func(w io.Writer) error { _, err := w.Write(result.File.Text(filepath.Dir(absolute))); return err }
		if target == cached {
			err = replaceFile(target, write) // even if it is damaged
		} else {
			err = writeOutput(target, true, projectFileKind, write)
		}
		if err != nil {
			return err
		}
	}
	a.summarizeSync(result.File, cached, s.format)
	return nil
}

// milestone matches the lines with which Maven starts a module, and Gradle a compilation.
var milestone = lazy.Regexp(`^\[INFO\] (Building [^:]*)$|^> (Task \S*:compile\w*)$`)

// showBuildLine shows the build's latest line on a terminal, and only its milestones in a log.
func (a *app) showBuildLine(line string, verbose bool) {
	if verbose {
		a.remark([]byte(view.Safe(line) + "\n"))
	} else if a.stderr.takesEscapes() {
		a.progress.show(line)
	} else if match := milestone().FindStringSubmatch(line); match != nil {
		a.say("%s", view.Safe(strings.Join(strings.Fields(match[1]+match[2]), " ")))
	}
}

func (a *app) summarizeSync(file *projectfile.File, path, format string) {
	summary := view.Synced{Root: file.Root, Build: file.Build, File: path, Modules: len(file.Modules)}
	jars := map[string]bool{}
	for _, m := range file.Modules {
		for _, jar := range m.ClassPath {
			jars[jar] = true
		}
		if m.Failed {
			summary.Failed = append(summary.Failed, m.Name)
		}
	}
	if summary.Jars = len(jars); format == "json" {
		a.print(a.stdout.SyncedJSON(nil, summary))
	}
	a.say("recorded %s of javac, with %s", view.Count(summary.Modules, "run"), view.Count(summary.Jars, "jar"))
	if len(summary.Failed) > 0 {
		const most = 5
		failed := strings.Join(summary.Failed[:min(len(summary.Failed), most)], ", ")
		if len(summary.Failed) > most {
			failed += fmt.Sprintf(" and %d more", len(summary.Failed)-most)
		}
		a.say("the build could not compile %s; 'ambit check' shows the errors", view.Safe(failed))
	}
}
