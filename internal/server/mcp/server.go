// Package mcp serves coding agents with the Model Context Protocol (https://modelcontextprotocol.io).
// Its tools are thin views of packages query and edit, over a workspace that stays open.
package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/query"
	"github.com/ambit/ambit/internal/report/view"
)

// Config is what a server is started with.
type Config struct {
	Name, Version string
	// Dir is the folder that is served. Paths are relative to it, and nothing outside it is written.
	Dir     string
	Options ambit.Options
}

const instructions = `Answers about the %s code in %s, with names bound as its compiler binds them, and with no build.
Prefer find, references and callers to a text search, and rename to editing by hand. Call check after your edits:
it is quick, and covers the whole project. Each call sees the files as they are on disk at that moment.
Paths are relative to that folder.`

// Serve answers one client until it closes its end.
func Serve(ctx context.Context, in io.Reader, out io.Writer, config Config) error {
	dir, err := filepath.Abs(config.Dir)
	if err != nil {
		return err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return fmt.Errorf("%s: not a folder", config.Dir)
	}
	var languages []string
	for _, language := range config.Options.Known() {
		languages = append(languages, language.Name())
	}
	server := sdk.NewServer(&sdk.Implementation{Name: config.Name, Version: config.Version}, &sdk.ServerOptions{
		Instructions: fmt.Sprintf(instructions, strings.Join(languages, ", "), dir),
	})
	addTools(server, newSession(dir, config.Options))
	return server.Run(ctx, &sdk.IOTransport{Reader: io.NopCloser(in), Writer: unclosed{out}})
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }

// arguments are those of any tool.
type arguments interface{ paging() page }

// add defines a tool. Calls take turns, and each begins with a look at the disk.
func add[Args arguments](server *sdk.Server, s *session, tool *sdk.Tool, run func(*session, context.Context, Args) (answer, error)) {
	tool.Annotations.OpenWorldHint = new(false)
	sdk.AddTool(server, tool, func(ctx context.Context, _ *sdk.CallToolRequest, args Args) (*sdk.CallToolResult, any, error) {
		if p := args.paging(); p.Offset < 0 || p.Limit < 0 {
			return nil, nil, errors.New("offset and limit cannot be negative")
		}
		select {
		case s.turn <- struct{}{}:
			defer func() { <-s.turn }()
		case <-ctx.Done():
			return nil, nil, ctx.Err()
		}
		reply, err := s.confined(ctx, tool.Name, func() (answer, error) { return run(s, ctx, args) })
		if err != nil {
			reply = s.failure(err)
		}
		return &sdk.CallToolResult{IsError: reply.failed, Content: []sdk.Content{&sdk.TextContent{Text: reply.text(args.paging())}}}, nil, nil
	})
}

// confined makes a bug cost one call.
func (s *session) confined(ctx context.Context, name string, run func() (answer, error)) (reply answer, err error) {
	defer func() {
		if value := recover(); value != nil {
			s.workspace, err = nil, &ambit.InternalError{Path: name, Value: value, Stack: debug.Stack()}
		}
	}()
	if err := s.refresh(ctx); err != nil {
		return reply, err
	}
	return run()
}

// failure explains why there is no answer, with what to ask instead.
func (s *session) failure(err error) answer {
	reply := answer{failed: true, summary: s.message(err)}
	if ambiguous, ok := errors.AsType[*ambit.AmbiguousError](err); ok {
		reply.summary += "; choose one:"
		for _, candidate := range ambiguous.Candidates {
			reply.items = append(reply.items, s.Mention(candidate.Symbol))
		}
	}
	if none, ok := errors.AsType[*query.NoMatchError](err); ok && len(none.Suggestions) > 0 {
		reply.summary += "; did you mean:" + s.Candidates(none.Suggestions)
	}
	return reply
}

func (s *session) message(err error) string {
	return view.SafeLines(strings.ReplaceAll(err.Error(), s.Dir+string(filepath.Separator), ""))
}
