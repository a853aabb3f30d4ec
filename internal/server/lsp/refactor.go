package lsp

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/edit"
	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/sema"
)

// goOn is the answer that accepts a change's doubts.
const goOn = "Go on"

// confirmed takes the outcome of a change that the user has asked for. It asks whether to accept the doubts, if only
// those stand in the way and the client can ask, and shows the notes.
func (v *snapshot) confirmed(ctx context.Context, change sema.Change, err error) (sema.Change, error) {
	if refusal, ok := errors.AsType[*sema.Refusal](err); ok && refusal.Forced != nil && v.client.asks {
		var answer *protocol.MessageActionItem
		_, failure := v.conn.Call(ctx, "window/showMessageRequest", &protocol.ShowMessageRequestParams{
			Type: protocol.MessageTypeWarning, Message: "ambit cannot prove this change.\n" + remarks(refusal.Reasons),
			Actions: []protocol.MessageActionItem{{Title: goOn}, {Title: "Cancel"}},
		}, &answer)
		if failure != nil || answer == nil || answer.Title != goOn {
			return change, err
		}
		// The answer may have taken long.
		if v.session.scanDisk(ctx); v.fresh.Err() != nil {
			return change, protocol.ErrContentModified
		}
		change, err = *refusal.Forced, nil
	}
	if err == nil && len(change.Notes) > 0 {
		v.show(protocol.MessageTypeInfo, remarks(change.Notes))
	}
	return change, err
}

// remarks words the first few of a list, a line each.
func remarks(list []diag.Note) string {
	const most = 5
	var lines []string
	for _, remark := range list[:min(len(list), most)] {
		lines = append(lines, view.Safe((&sema.Refusal{Reasons: []diag.Note{remark}}).Error()))
	}
	if len(list) > most {
		lines = append(lines, "and "+view.Count(len(list)-most, "more place"))
	}
	return strings.Join(lines, "\n")
}

// movedFiles asks the client to tell before it moves a Java file or a folder.
var movedFiles = &protocol.FileOperationOptions{WillRename: protocol.FileOperationRegistrationOptions{Filters: []protocol.FileOperationFilter{
	{Scheme: new("file"), Pattern: protocol.FileOperationPattern{Glob: "**/*.java", Matches: protocol.FileOperationPatternKindFile}},
	{Scheme: new("file"), Pattern: protocol.FileOperationPattern{Glob: "**", Matches: protocol.FileOperationPatternKindFolder}},
}}}

// willRenameFiles returns the edits that go with moving files, which the client then moves itself. It does so whatever
// the answer is, so a refusal is shown as a message.
func (v *snapshot) willRenameFiles(ctx context.Context, params *protocol.RenameFilesParams) (*protocol.WorkspaceEdit, error) {
	if v.workspace == nil {
		return nil, nil
	}
	workspace, err := v.wholeProject(ctx)
	if err != nil {
		return nil, err
	}
	var moves []sema.Move
	for _, file := range params.Files {
		from, to := v.session.fileOf(uri.URI(file.OldURI)), v.session.fileOf(uri.URI(file.NewURI))
		for _, path := range workspace.Files() {
			if from != "" && to != "" && ambit.Holds(from, path) {
				moves = append(moves, sema.Move{Path: path, NewPath: to + strings.TrimPrefix(path, from)})
			}
		}
	}
	var change sema.Change
	if len(moves) == 1 && filepath.Dir(moves[0].Path) == filepath.Dir(moves[0].NewPath) {
		change, err = edit.RenameFile(ctx, workspace, moves[0].Path, moves[0].NewPath)
	} else {
		change, err = edit.MoveFiles(ctx, workspace, moves)
	}
	change, err = v.confirmed(ctx, change, err)
	if _, isRefusal := errors.AsType[*sema.Refusal](err); isRefusal {
		v.show(protocol.MessageTypeWarning, "the code was not adapted to the new path: "+err.Error())
		return nil, nil
	}
	change.Files = slices.DeleteFunc(change.Files, func(f sema.FileChange) bool { return len(f.Edits) == 0 })
	if err != nil || len(change.Files) == 0 {
		return nil, err
	}
	for i := range change.Files {
		change.Files[i].NewPath = ""
	}
	return v.clientEdit(change)
}
