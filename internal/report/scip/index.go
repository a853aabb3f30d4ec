// Package scip writes a workspace's names as a SCIP index (https://github.com/scip-code/scip).
//
// An index is a protocol buffer whose documents are a repeated field, so it can be written one document at a time.
package scip

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/scip-code/scip/bindings/go/scip"
	"github.com/ambit/ambit"
	"google.golang.org/protobuf/proto"

	"github.com/ambit/ambit/sema"
)

// Options describe an index.
type Options struct {
	// Root is the absolute folder that the documents' paths are relative to. It holds all the workspace's files.
	Root string
	// Version is ambit's.
	Version string
	// Report hears of each file that could not be indexed. The others are still written.
	Report func(error)
}

// Summary counts what an index holds, and the names that it lacks because they could not be bound.
type Summary struct{ Documents, Occurrences, Unknown int }

// An indexer is one run of Write. The workers only read it.
type indexer struct {
	workspace *ambit.Workspace
	root      string
	catalogs  map[sema.Program]sema.Catalog
	// overriders lists the methods that override each method.
	overriders map[string][]string
}

// Write writes the index of a workspace. The same files give the same bytes.
func Write(ctx context.Context, to io.Writer, workspace *ambit.Workspace, options Options) (total Summary, err error) {
	x := &indexer{workspace: workspace, root: options.Root, catalogs: map[sema.Program]sema.Catalog{}}
	for _, program := range workspace.Programs() {
		if publisher, ok := program.(sema.Publisher); ok {
			x.catalogs[program] = publisher.Catalog()
		}
	}
	head, err := proto.Marshal(&scip.Index{Metadata: &scip.Metadata{
		ToolInfo:             &scip.ToolInfo{Name: "ambit", Version: options.Version},
		ProjectRoot:          fileURI(options.Root),
		TextDocumentEncoding: scip.TextEncoding_UTF8,
	}})
	if err != nil {
		return total, err
	}
	if _, err := to.Write(head); err != nil {
		return total, err
	}
	x.findOverriders(ctx)
	for file, err := range ambit.Each(ctx, workspace, workspace.Files(), x.encode) {
		if ctx.Err() != nil {
			break
		}
		if err != nil {
			options.Report(err)
			continue
		}
		if _, err := to.Write(file.data); err != nil {
			return total, err
		}
		total.Documents++
		total.Occurrences += file.occurrences
		total.Unknown += file.unknown
	}
	return total, context.Cause(ctx)
}

func fileURI(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// encoded is one file's share of an index.
type encoded struct {
	data                 []byte
	occurrences, unknown int
}

// A lender is a catalog that can reuse the memory of an analysis once use has returned.
type lender interface {
	Lend(ctx context.Context, path string, use func(*sema.Analysis)) error
}

func (x *indexer) encode(ctx context.Context, path string) (file encoded, err error) {
	symbols, err := x.namerOf(path)
	if err != nil {
		return file, err
	}
	var failure error
	use := func(analysis *sema.Analysis) {
		if file, failure = x.document(analysis, symbols); failure != nil {
			failure = fmt.Errorf("%s: %w", path, failure)
		}
	}
	if lender, ok := symbols.catalog.(lender); ok {
		err = lender.Lend(ctx, path, use)
	} else if analysis, analysisErr := symbols.catalog.Analyze(ctx, path); analysisErr == nil {
		use(analysis)
	} else {
		err = analysisErr
	}
	return file, cmp.Or(err, failure)
}

func (x *indexer) namerOf(path string) (*namer, error) {
	program, err := x.workspace.Program(path)
	if err != nil {
		return nil, err
	}
	relative, err := filepath.Rel(x.root, path)
	if err != nil {
		return nil, err
	}
	relative = validText(filepath.ToSlash(relative))
	catalog := x.catalogs[program]
	if catalog == nil {
		catalog = fileCatalog{program: program, language: x.workspace.Language(path).Name(), path: relative}
	}
	return newNamer(catalog, relative), nil
}
