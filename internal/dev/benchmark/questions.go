package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// questionJobs are what a person or an agent asks while editing java.base. Only the last has a process that stays.
func (b *bench) questionJobs() []job {
	grep := func(word string) command {
		return command{name: "grep -rnw", words: []string{"grep", "-rnw", "--exclude-dir=.git", word, "."}}
	}
	edit := &bodyEdit{path: filepath.Join(b.base.dir, "java", "util", "Vector.java")}
	server := &warmServer{edit: edit, command: b.ambitCommand("mcp", b.base.dir)}
	return []job{
		{name: "Find `HashMap` by name in java.base", dir: b.base.dir, quick: true, commands: []command{b.ambitCommand("find", "HashMap"), grep("HashMap")}},
		{name: "Outline a file of java.base", dir: b.base.dir, quick: true, commands: []command{b.ambitCommand("outline", "java/util/HashMap.java"), grep("HashMap")}},
		{
			name: "Check java.base `--since HEAD`, after an edit in a body", dir: b.base.dir, quick: true,
			prepare: func() (func() error, error) {
				cleanUp := func() error { return errors.Join(edit.undo(), os.RemoveAll(filepath.Join(b.base.dir, ".git"))) }
				if err := commitAll(b.base.dir); err != nil {
					return nil, err
				}
				return cleanUp, edit.apply()
			},
			commands: []command{b.ambitCommand("check", "--since", "HEAD"), grep("Vector")},
		},
		{
			name: "Check java.base through a warm MCP server, after that edit", dir: b.base.dir, prepare: server.start,
			commands: []command{{name: "the tool check", timed: server.editAndCheck}, b.ambitCommand("check")},
		},
	}
}

// commitAll makes a folder a repository that is packed, as a clone is.
func commitAll(dir string) error {
	for _, words := range []string{"init -q", "add -A", "-c user.name=ambit -c user.email=ambit@example.com -c commit.gpgSign=false commit -qm sources", "repack -adq"} {
		if _, err := (command{name: "git", words: append([]string{"git"}, strings.Fields(words)...)}).run(dir, os.Stderr); err != nil {
			return err
		}
	}
	return nil
}

// A bodyEdit changes one statement of a file, in another way each time.
type bodyEdit struct {
	path     string
	original []byte
	count    int
}

func (e *bodyEdit) apply() (err error) {
	const statement = "modCount++;"
	if e.original == nil {
		if e.original, err = os.ReadFile(e.path); err != nil {
			return err
		}
	}
	before, after, found := strings.Cut(string(e.original), statement)
	if !found {
		return fmt.Errorf("%s does not have %q", e.path, statement)
	}
	e.count++
	return os.WriteFile(e.path, fmt.Appendf(nil, "%smodCount += %d;%s", before, e.count, after), 0o600)
}

func (e *bodyEdit) undo() error {
	if e.original == nil {
		return nil
	}
	return os.WriteFile(e.path, e.original, 0o600)
}

type warmServer struct {
	edit    *bodyEdit
	command command
	session *mcp.ClientSession
}

func (s *warmServer) start() (stop func() error, err error) {
	transport := &mcp.CommandTransport{Command: exec.Command(s.command.words[0], s.command.words[1:]...)}
	if s.session, err = mcp.NewClient(&mcp.Implementation{Name: "benchmark"}, nil).Connect(context.Background(), transport, nil); err != nil {
		return nil, err
	}
	stop = func() error { return errors.Join(s.session.Close(), s.edit.undo()) }
	if _, err := s.editAndCheck(); err != nil {
		return nil, errors.Join(err, stop())
	}
	return stop, nil
}

func (s *warmServer) editAndCheck() (cost, error) {
	if err := s.edit.apply(); err != nil {
		return cost{}, err
	}
	start := time.Now()
	result, err := s.session.CallTool(context.Background(), &mcp.CallToolParams{Name: "check"})
	if err != nil {
		return cost{}, err
	}
	spent := cost{seconds: time.Since(start).Seconds()}
	if text, ok := result.Content[0].(*mcp.TextContent); !ok || !strings.HasPrefix(text.Text, "0 errors") {
		return cost{}, fmt.Errorf("the check failed: %+v", result.Content[0])
	}
	return spent, nil
}
