package lsp

import (
	"fmt"
	"path/filepath"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/edit"
	"github.com/ambit/ambit/sema"
)

// clientEdit puts a change in the form that the client takes. Files are created first, and moved last.
func (v *snapshot) clientEdit(change sema.Change) (*protocol.WorkspaceEdit, error) {
	if err := edit.CheckFiles(change); err != nil {
		return nil, err
	}
	out := &protocol.WorkspaceEdit{}
	if !v.client.versionedEdits && !v.client.renameFiles && !v.client.createFiles {
		out.Changes = map[uri.URI][]protocol.TextEdit{}
	}
	var moves []protocol.DocumentChange
	for _, f := range change.Files {
		before := f.Before()
		name, edits := v.uriOf(before.Path), v.mapper(before).textEdits(f.Edits)
		switch {
		case f.File == nil && !v.client.createFiles:
			return nil, fmt.Errorf("this editor cannot create %s", filepath.Base(f.NewPath))
		case f.File == nil:
			out.DocumentChanges = append(out.DocumentChanges, &protocol.CreateFile{Kind: "create", URI: name})
		case f.NewPath != "" && !v.client.renameFiles:
			return nil, fmt.Errorf("%s would need a new name too, and this editor cannot rename files", filepath.Base(before.Path))
		case f.NewPath != "":
			moves = append(moves, &protocol.RenameFile{Kind: "rename", OldURI: name, NewURI: v.uriOf(f.NewPath)})
		}
		if out.Changes != nil {
			out.Changes[name] = edits
		} else if len(edits) > 0 {
			out.DocumentChanges = append(out.DocumentChanges, v.documentEdit(before.Path, edits))
		}
	}
	out.DocumentChanges = append(out.DocumentChanges, moves...)
	return out, nil
}

func (v *snapshot) documentEdit(path string, edits []protocol.TextEdit) *protocol.TextDocumentEdit {
	change := &protocol.TextDocumentEdit{}
	if change.TextDocument.URI = v.uriOf(path); v.documents[path].file != nil {
		change.TextDocument.Version = new(v.documents[path].version)
	}
	for i := range edits {
		change.Edits = append(change.Edits, &edits[i])
	}
	return change
}

func (m *mapper) textEdits(edits []diag.Edit) []protocol.TextEdit {
	var out []protocol.TextEdit
	for _, e := range edits {
		out = append(out, protocol.TextEdit{Range: m.rangeOf(e.Span), NewText: e.Text})
	}
	return out
}
