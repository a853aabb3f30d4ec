package lsp

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/ambit/ambit/internal/edit"
	"github.com/ambit/ambit/internal/query/editor"
	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// applyCommand carries an action out, for a client that cannot ask for its edits.
const applyCommand = "ambit.apply"

func (a *abilities) actionOptions() protocol.CodeActionProvider {
	if !a.actionLiterals {
		return protocol.Boolean(true)
	}
	options := &protocol.CodeActionOptions{ResolveProvider: new(true)}
	for _, kind := range []sema.ActionKind{
		sema.QuickFix, sema.RefactorExtract, sema.RefactorInline, sema.RefactorMove, sema.RefactorRewrite, sema.AddImports, sema.OrganizeImports, sema.Generate,
	} {
		options.CodeActionKinds = append(options.CodeActionKinds, protocol.CodeActionKind(kind))
	}
	return options
}

// An actionKey finds an action again. The server keeps nothing between listing it and resolving it.
type actionKey struct {
	URI       uri.URI         `json:"uri"`
	Version   int32           `json:"version"`
	Selection source.Span     `json:"selection"`
	Kind      sema.ActionKind `json:"kind"`
	Title     string          `json:"title"`
	// Proven tells that it is planned on the whole project, and verified.
	Proven bool `json:"proven"`
}

func (v *snapshot) codeActions(ctx context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	if v.isLibrary(pathOf(params.TextDocument.URI)) {
		return nil, nil
	}
	s, analysis, err := v.analysis(ctx, params.TextDocument)
	if err != nil {
		return nil, err
	}
	var wanted sema.ActionKinds
	for _, kind := range params.Context.Only {
		wanted = append(wanted, sema.ActionKind(kind))
	}
	key := actionKey{URI: params.TextDocument.URI, Version: v.documents[s.path].version, Selection: s.span(params.Range)}
	actions, err := editor.Actions(ctx, s.workspace, analysis, key.Selection, wanted)
	var offers []protocol.CommandOrCodeAction
	for _, action := range actions {
		key.Kind, key.Title, key.Proven = action.Kind, action.Title, action.Wide || sema.Refactor.Includes(action.Kind)
		if offer := v.offer(ctx, action, key); offer != nil {
			offers = append(offers, offer)
		}
	}
	return offers, err
}

// offer puts an action in the best form that the client takes, or returns nil if there is none.
func (v *snapshot) offer(ctx context.Context, action sema.Action, key actionKey) protocol.CommandOrCodeAction {
	data, _ := json.Marshal(key) // It holds only numbers and strings.
	command := protocol.Command{Title: view.Safe(action.Title), Command: applyCommand, Arguments: []protocol.LSPAny{data}}
	if !v.client.actionLiterals {
		if !v.client.appliesEdits {
			return nil
		}
		return &command
	}
	literal := &protocol.CodeAction{Title: command.Title, Kind: new(protocol.CodeActionKind(action.Kind))}
	if action.Cures != nil {
		literal.Diagnostics = []protocol.Diagnostic{v.diagnostic(*action.Cures)}
	}
	if action.Preferred && v.client.preferredActions {
		literal.IsPreferred = new(true)
	}
	var err error
	switch {
	case v.client.resolvesActions:
		literal.Data = data
	case key.Proven && v.client.appliesEdits:
		literal.Command = command
	case key.Proven:
		literal.Edit, err = v.editFor(ctx, data, false)
	default:
		literal.Edit, err = v.plan(ctx, action)
	}
	if err != nil {
		return nil
	}
	return literal
}

func (v *snapshot) plan(ctx context.Context, action sema.Action) (*protocol.WorkspaceEdit, error) {
	change, err := action.Plan(ctx)
	if err != nil {
		return nil, err
	}
	return v.clientEdit(change)
}

// editFor lists the actions again, and plans the one that has a key. If the user has chosen it, they may be asked.
func (v *snapshot) editFor(ctx context.Context, data []byte, chosen bool) (*protocol.WorkspaceEdit, error) {
	var key actionKey
	if err := json.Unmarshal(data, &key); err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, "the action is not one that this server offered")
	}
	s, analysis, err := v.analysis(ctx, protocol.TextDocumentIdentifier{URI: key.URI})
	if err != nil {
		return nil, err
	}
	if whole := (source.Span{End: source.Pos(len(s.file.Text))}); v.documents[s.path].version != key.Version || !whole.Encloses(key.Selection) {
		return nil, protocol.ErrContentModified
	}
	if key.Proven {
		if s.workspace, err = v.wholeProject(ctx); err != nil {
			return nil, err
		}
	}
	actions, err := editor.Actions(ctx, s.workspace, analysis, key.Selection, sema.ActionKinds{key.Kind})
	i := slices.IndexFunc(actions, func(a sema.Action) bool { return a.Title == key.Title })
	if i < 0 {
		return nil, cmp.Or[error](err, protocol.ErrContentModified)
	} else if !key.Proven {
		return v.plan(ctx, actions[i])
	}
	change, err := edit.Refactor(ctx, s.workspace, actions[i])
	if chosen {
		change, err = v.confirmed(ctx, change, err)
	}
	if err != nil {
		return nil, err
	}
	return v.clientEdit(change)
}

func (v *snapshot) resolveAction(ctx context.Context, action *protocol.CodeAction) (_ *protocol.CodeAction, err error) {
	if action.Data != nil {
		action.Edit, err = v.editFor(ctx, action.Data, true)
	}
	return action, err
}

func (v *snapshot) executeCommand(ctx context.Context, params *protocol.ExecuteCommandParams) (any, error) {
	if params.Command != applyCommand || len(params.Arguments) != 1 {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, "the only command is "+applyCommand+", with one argument")
	}
	changes, err := v.editFor(ctx, params.Arguments[0], true)
	if err == nil {
		_, err = v.conn.Call(ctx, "workspace/applyEdit", &protocol.ApplyWorkspaceEditParams{Edit: *changes}, nil)
	}
	return nil, err
}
