package lsp

import (
	"context"
	"errors"

	"go.lsp.dev/protocol"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/edit"
	"github.com/ambit/ambit/internal/query/editor"
	"github.com/ambit/ambit/sema"
)

var errLibrary = errors.New("a library's file cannot be changed")

func canRename(name editor.Name) error {
	if name.Usage&sema.Keyword != 0 {
		return errors.New("this is a keyword, not a name")
	}
	return edit.CanRename(name.Target.Symbol)
}

func (v *snapshot) prepareRename(ctx context.Context, params *protocol.TextDocumentPositionParams) (*protocol.PrepareRenamePlaceholder, error) {
	c, err := v.cursor(ctx, params)
	if err != nil {
		return nil, err
	}
	if v.isLibrary(c.path) {
		return nil, errLibrary
	}
	if err := canRename(c.Name); err != nil {
		return nil, err
	}
	name := c.Target.Name()
	if c.Target.Kind() == sema.Package {
		name = c.Target.ID()
	}
	return &protocol.PrepareRenamePlaceholder{Range: c.rangeOf(c.Span), Placeholder: name}, nil
}

func (v *snapshot) rename(ctx context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	s, err := v.subject(ctx, params.TextDocument)
	if err != nil {
		return nil, err
	}
	if v.isLibrary(s.path) {
		return nil, errLibrary
	}
	workspace, err := v.wholeProject(ctx)
	if err != nil {
		return nil, err
	}
	name, err := editor.NameAt(ctx, workspace, s.path, s.offset(params.Position))
	if errors.Is(err, ambit.ErrNoMatch) {
		return nil, errors.New("there is no name here whose meaning is known")
	} else if err != nil {
		return nil, err
	}
	if err := canRename(name); err != nil {
		return nil, err
	}
	change, err := edit.Rename(ctx, workspace, name.Target, params.NewName)
	if change, err = v.confirmed(ctx, change, err); err != nil {
		return nil, err
	}
	return v.clientEdit(change)
}

// wholeProject widens a workspace that is only a part of its project, so that a change misses no use.
func (v *snapshot) wholeProject(ctx context.Context) (*ambit.Workspace, error) {
	return edit.Widen(ctx, v.workspace, v.folders, v.open)
}
