package lsp

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/editor"
)

var errLibrary = errors.New("a library's file cannot be changed")

func (v *snapshot) prepareRename(ctx context.Context, params *protocol.TextDocumentPositionParams) (*protocol.PrepareRenamePlaceholder, error) {
	c, err := v.cursor(ctx, params)
	if err != nil {
		return nil, err
	}
	if v.isLibrary(c.path) {
		return nil, errLibrary
	}
	if err := editor.CanRename(c.Name); err != nil {
		return nil, err
	}
	return &protocol.PrepareRenamePlaceholder{Range: c.rangeOf(c.Span), Placeholder: c.Target.Name()}, nil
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
	edits, err := editor.Rename(ctx, workspace, s.path, s.offset(params.Position), params.NewName)
	if err != nil {
		return nil, err
	}
	for _, edit := range edits {
		if edit.NewPath != "" && !v.client.renameFiles {
			return nil, fmt.Errorf("%s would need a new name too, and this editor cannot rename files", filepath.Base(edit.File.Path))
		}
	}
	return v.workspaceEdit(edits), nil
}

// wholeProject widens a workspace that is only a part of its project, so that a rename misses no use.
func (v *snapshot) wholeProject(ctx context.Context) (*ambit.Workspace, error) {
	folders := slices.Clone(v.folders)
	for _, project := range v.projects(ctx) {
		for _, m := range project.Modules {
			for _, root := range m.Roots {
				if !holdsAny(folders, root) {
					folders = append(folders, root)
				}
			}
		}
		if project.Build != "none" && !holdsAny(folders, project.Root) {
			folders = append(folders, project.Root)
		}
	}
	if len(folders) == len(v.folders) {
		return v.workspace, nil
	}
	return v.open(folders)
}

func (v *snapshot) workspaceEdit(files []editor.FileEdit) *protocol.WorkspaceEdit {
	out := &protocol.WorkspaceEdit{}
	var moves []protocol.DocumentChange
	if !v.client.versionedEdits && !v.client.renameFiles {
		out.Changes = map[uri.URI][]protocol.TextEdit{}
	}
	for _, f := range files {
		name, edits := v.uriOf(f.File.Path), v.mapper(f.File).textEdits(f.Edits)
		if out.Changes != nil {
			out.Changes[name] = edits
			continue
		}
		change := &protocol.TextDocumentEdit{}
		if change.TextDocument.URI = name; v.documents[f.File.Path].file != nil {
			change.TextDocument.Version = new(v.documents[f.File.Path].version)
		}
		for i := range edits {
			change.Edits = append(change.Edits, &edits[i])
		}
		if out.DocumentChanges = append(out.DocumentChanges, change); f.NewPath != "" {
			moves = append(moves, &protocol.RenameFile{Kind: "rename", OldURI: name, NewURI: v.uriOf(f.NewPath)})
		}
	}
	out.DocumentChanges = append(out.DocumentChanges, moves...)
	return out
}
