// Package lsp is the language server. It converts between the protocol and package editor, and knows no language.
//
// Notifications are handled in the order in which they arrive. A request takes a snapshot in that same order, and
// is then answered from it while later messages are read.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/report/view"
)

// Config is what a server is started with.
type Config struct {
	Options ambit.Options
	Version string
	// Cache is the folder for libraries' sources. Empty means the user's cache folder.
	Cache string
}

// ErrNoShutdown tells that the client said "exit" without "shutdown", for which the protocol prescribes status 1.
var ErrNoShutdown = errors.New("exit without shutdown")

// codeRequestFailed is for a valid request that cannot be carried out.
const codeRequestFailed = jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed)

type server struct {
	Config
	conn jsonrpc2.Conn
	// ctx ends with the connection.
	ctx  context.Context
	stop context.CancelCauseFunc
	// client and session are set by "initialize".
	client   abilities
	session  *session
	shutDown bool

	workers sync.WaitGroup
	// requests counts those being answered. Background work gives way to them.
	requests atomic.Int32
	cancels  sync.Map // the jsonrpc2.ID of each of them to its context.CancelFunc

	// completions counts the lists of proposals, and proposed is the last of them.
	completions atomic.Int64
	proposed    atomic.Pointer[proposals]
}

// A handler answers a request. It runs beside other handlers.
type handler func(ctx context.Context, v *snapshot, params []byte) (any, error)

func handle[P, R any](answer func(*snapshot, context.Context, *P) (R, error)) handler {
	return func(ctx context.Context, v *snapshot, raw []byte) (any, error) {
		params, err := decode[P](raw)
		if err != nil {
			return nil, err
		}
		return answer(v, ctx, params)
	}
}

func notified[P any](apply func(*server, *P)) func(*server, []byte) error {
	return func(s *server, raw []byte) error {
		params, err := decode[P](raw)
		if err == nil {
			apply(s, params)
		}
		return err
	}
}

func decode[P any](raw []byte) (*P, error) {
	params := new(P)
	if err := protocol.Unmarshal(raw, params); err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
	}
	return params, nil
}

var requests = map[string]handler{
	"textDocument/definition":           handle((*snapshot).definition),
	"textDocument/declaration":          handle((*snapshot).definition),
	"textDocument/typeDefinition":       handle((*snapshot).typeDefinition),
	"textDocument/implementation":       handle((*snapshot).implementation),
	"textDocument/references":           handle((*snapshot).references),
	"textDocument/documentHighlight":    handle((*snapshot).highlights),
	"textDocument/documentSymbol":       handle((*snapshot).documentSymbols),
	"workspace/symbol":                  handle((*snapshot).workspaceSymbols),
	"textDocument/prepareTypeHierarchy": handle((*snapshot).prepareTypeHierarchy),
	"typeHierarchy/supertypes":          handle((*snapshot).supertypes),
	"typeHierarchy/subtypes":            handle((*snapshot).subtypes),
	"textDocument/prepareCallHierarchy": handle((*snapshot).prepareCallHierarchy),
	"callHierarchy/incomingCalls":       handle((*snapshot).incomingCalls),
	"callHierarchy/outgoingCalls":       handle((*snapshot).outgoingCalls),
	"textDocument/hover":                handle((*snapshot).hover),
	"textDocument/signatureHelp":        handle((*snapshot).signatureHelp),
	"textDocument/inlayHint":            handle((*snapshot).inlayHints),
	"textDocument/semanticTokens/full":  handle((*snapshot).allTokens),
	"textDocument/semanticTokens/range": handle((*snapshot).tokensInRange),
	"textDocument/completion":           handle((*snapshot).completion),
	"textDocument/codeAction":           handle((*snapshot).codeActions),
	"textDocument/foldingRange":         handle((*snapshot).foldingRanges),
	"textDocument/selectionRange":       handle((*snapshot).selectionRanges),
	"textDocument/diagnostic":           handle((*snapshot).pullDiagnostics),
	"completionItem/resolve":            handle((*snapshot).resolveCompletion),
	"codeAction/resolve":                handle((*snapshot).resolveAction),
	"workspace/executeCommand":          handle((*snapshot).executeCommand),
	"textDocument/prepareRename":        handle((*snapshot).prepareRename),
	"workspace/willRenameFiles":         handle((*snapshot).willRenameFiles),
	"textDocument/rename":               handle((*snapshot).rename),
}

var notifications = map[string]func(*server, []byte) error{
	"initialized":                         func(s *server, _ []byte) error { s.initialized(); return nil },
	"$/cancelRequest":                     notified((*server).cancelRequest),
	"textDocument/didOpen":                notified((*server).didOpen),
	"textDocument/didChange":              notified((*server).didChange),
	"textDocument/didClose":               notified((*server).didClose),
	"workspace/didChangeWatchedFiles":     notified((*server).didChangeWatchedFiles),
	"workspace/didChangeWorkspaceFolders": notified((*server).didChangeWorkspaceFolders),
}

// Serve talks to one client until it exits or its input ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer, config Config) error {
	s := &server{Config: config}
	s.ctx, s.stop = context.WithCancelCause(ctx)
	s.conn = jsonrpc2.NewConn(newStream(in, out), jsonrpc2.WithCodec(Codec{}))
	s.conn.Go(s.ctx, s.dispatch)
	select {
	case <-s.conn.Done():
		s.stop(s.conn.Err())
	case <-s.ctx.Done():
	}
	s.workers.Wait()
	if cause := context.Cause(s.ctx); !errors.Is(cause, context.Canceled) {
		return cause
	}
	return nil
}

func (s *server) dispatch(call context.Context, request *jsonrpc2.Request) (result any, err error) {
	method := strings.Clone(request.Method())
	if !request.IsCall() {
		s.notify(method, request.Params())
		return nil, nil
	}
	// The connection recycles a call's own context, so none may be derived from it.
	ctx, cancel := context.WithCancel(s.ctx)
	defer cancel()
	s.cancels.Store(request.ID(), cancel)
	defer s.cancels.Delete(request.ID())
	defer func() { err = s.wireError(ctx, err) }()
	defer confine(&err)
	answer := requests[method]
	switch {
	case method == "initialize" && s.session == nil:
		return s.initialize(request.Params())
	case s.session == nil:
		return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.ErrorCodesServerNotInitialized), "the server is not initialized")
	case s.shutDown || method == "initialize":
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, method+" is out of turn")
	case method == "shutdown":
		s.shutDown = true
		return nil, nil
	case answer == nil:
		return nil, jsonrpc2.NewError(jsonrpc2.MethodNotFound, method+" is not supported")
	case method == "textDocument/rename" || method == "workspace/willRenameFiles" || method == "codeAction/resolve" || method == "workspace/executeCommand":
		// Edits that were worked out from an outdated text would damage the file.
		s.session.scanDisk(ctx)
	}
	s.requests.Add(1)
	defer s.requests.Add(-1)
	v := s.session.snapshot()
	if v.err != nil {
		return nil, v.err
	}
	jsonrpc2.Async(call)
	return answer(ctx, v, request.Params())
}

// notify returns no error, since one would end the connection.
func (s *server) notify(method string, params []byte) {
	var err error
	defer func() { s.log(err) }()
	defer confine(&err)
	switch apply := notifications[method]; {
	case method == "exit" && s.shutDown:
		s.stop(nil)
	case method == "exit":
		s.stop(ErrNoShutdown)
	case apply != nil && s.session != nil && !s.shutDown:
		err = apply(s, params)
	}
}

func (s *server) cancelRequest(params *protocol.CancelParams) {
	var id jsonrpc2.ID
	switch given := params.ID.(type) {
	case protocol.Integer:
		id = jsonrpc2.NewNumberID(int64(given))
	case protocol.String:
		id = jsonrpc2.NewStringID(string(given))
	}
	if cancel, ok := s.cancels.Load(id); ok {
		cancel.(context.CancelFunc)()
	}
}

// confine, when deferred, turns a panic into an error.
func confine(err *error) {
	if value := recover(); value != nil {
		*err = &ambit.InternalError{Path: "language server", Value: value, Stack: debug.Stack()}
	}
}

func (s *server) wireError(ctx context.Context, err error) error {
	_, ready := errors.AsType[*jsonrpc2.Error](err)
	_, internal := errors.AsType[*ambit.InternalError](err)
	switch {
	case err == nil || ready:
		return err
	case errors.Is(err, ambit.ErrNoMatch):
		return nil
	case ctx.Err() != nil:
		return protocol.ErrRequestCancelled
	case internal:
		s.log(err)
		return jsonrpc2.NewError(jsonrpc2.InternalError, err.Error())
	}
	return jsonrpc2.NewError(codeRequestFailed, err.Error())
}

// send ignores a failure, which ends the connection by itself.
func (s *server) send(method string, params any) { _ = s.conn.Notify(s.ctx, method, params) }

// ask sends a request whose answer does not matter.
func (s *server) ask(method string, params any) {
	go func() { _, _ = s.conn.Call(s.ctx, method, params, nil) }()
}

// log writes an error, if it is not nil, to the client's log.
func (s *server) log(err error) {
	if err == nil || errors.Is(err, context.Canceled) {
		return
	}
	text := err.Error()
	if internal, ok := errors.AsType[*ambit.InternalError](err); ok {
		text = fmt.Sprintf("%s\n%s", text, internal.Stack)
	}
	s.send("window/logMessage", &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: text})
}

func (s *server) show(kind protocol.MessageType, text string) {
	s.send("window/showMessage", &protocol.ShowMessageParams{Type: kind, Message: "ambit: " + view.SafeLines(text)})
}
