package lsp

import (
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/ambit/ambit/source"
)

// A document is one version of a file that the client has open.
type document struct {
	file    *source.File
	version int32
	// uri is as the client spells it.
	uri uri.URI
	// marked tells that the client's text starts with a byte order mark.
	marked bool
}

func newDocument(path, text string, version int32) document {
	text, marked := strings.CutPrefix(text, string(byteOrderMark))
	return document{file: source.New(path, text), version: version, marked: marked}
}

func (d document) tooLarge() bool { return len(d.file.Text) > source.MaxSize }

// openParams are those of didOpen. The protocol's own type would respell the URI.
type openParams struct {
	TextDocument struct {
		URI     string `json:"uri"`
		Version int32  `json:"version"`
		Text    string `json:"text"`
	} `json:"textDocument"`
}

func (s *server) didOpen(params *openParams) {
	item := params.TextDocument
	canonical, _ := uri.Parse(item.URI) // What is no URI is no source file.
	path := s.session.fileOf(canonical)
	if language := s.Options.LanguageOf(path); language == nil || s.Options.Language != "" && language.Name() != s.Options.Language {
		return
	}
	s.session.spellings.Store(pathOf(canonical), path)
	d := newDocument(path, item.Text, item.Version)
	d.uri = uri.URI(item.URI)
	s.setDocument(d)
}

func (s *server) setDocument(d document) {
	if !d.tooLarge() {
		s.session.setDocument(d.file.Path, d)
		return
	}
	s.show(protocol.MessageTypeWarning, fmt.Sprintf("%s is larger than the limit of %d MiB for a source file", d.file.Path, source.MaxSize>>20))
	s.session.setDocument(d.file.Path, document{})
}

func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) {
	path, version := s.session.fileOf(params.TextDocument.URI), params.TextDocument.Version
	d, open := s.session.document(path)
	if !open {
		return
	}
	spelling := d.uri
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			d = newDocument(path, change.Text, version)
		case *protocol.TextDocumentContentChangePartial:
			text := d.file
			if d.marked {
				text = source.New(path, string(byteOrderMark)+text.Text)
			}
			span := (&mapper{file: text, encoding: s.client.encoding}).span(change.Range)
			d = newDocument(path, text.Text[:span.Start]+change.Text+text.Text[span.End:], version)
		}
	}
	d.version, d.uri = version, spelling
	s.setDocument(d)
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) {
	path := s.session.fileOf(params.TextDocument.URI)
	s.session.spellings.Delete(pathOf(params.TextDocument.URI))
	if _, open := s.session.document(path); open {
		s.session.setDocument(path, document{})
	}
}

func (s *server) didChangeWatchedFiles(params *protocol.DidChangeWatchedFilesParams) {
	var paths []string
	for _, change := range params.Changes {
		paths = append(paths, pathOf(change.URI))
	}
	s.session.scanDisk(s.ctx, paths...)
}

func (s *server) didChangeWorkspaceFolders(params *protocol.DidChangeWorkspaceFoldersParams) {
	removed := pathsOf(params.Event.Removed)
	s.session.change(func(next *inputs) {
		kept := slices.DeleteFunc(slices.Clone(next.folders), func(path string) bool { return slices.Contains(removed, path) })
		next.folders, next.reopen = append(kept, pathsOf(params.Event.Added)...), true
	})
}
