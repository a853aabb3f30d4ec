package lsp

import (
	"os"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/ambit/ambit/internal/disk"
)

// abilities are those of the client that change an answer.
type abilities struct {
	encoding                    protocol.PositionEncodingKind
	markdown, symbolTree        bool
	versionedEdits, renameFiles bool
	watches                     bool
	// refreshes are the requests that make the client ask again for what it shows in all open files.
	refreshes []string
}

// value is the zero value for an absent part of a message.
func value[T any](p *T) T {
	if p == nil {
		p = new(T)
	}
	return *p
}

func abilitiesOf(client protocol.ClientCapabilities) abilities {
	document, workspace := value(client.TextDocument), value(client.Workspace)
	edits := value(workspace.WorkspaceEdit)
	a := abilities{
		encoding:       chooseEncoding(value(client.General).PositionEncodings),
		markdown:       slices.Contains(value(document.Hover).ContentFormat, protocol.MarkupKindMarkdown),
		symbolTree:     value(value(document.DocumentSymbol).HierarchicalDocumentSymbolSupport),
		renameFiles:    slices.Contains(edits.ResourceOperations, protocol.ResourceOperationKindRename),
		versionedEdits: value(edits.DocumentChanges),
		watches:        value(value(workspace.DidChangeWatchedFiles).DynamicRegistration),
	}
	if value(value(workspace.SemanticTokens).RefreshSupport) {
		a.refreshes = append(a.refreshes, "workspace/semanticTokens/refresh")
	}
	if value(value(workspace.InlayHint).RefreshSupport) {
		a.refreshes = append(a.refreshes, "workspace/inlayHint/refresh")
	}
	return a
}

func (s *server) initialize(raw []byte) (*protocol.InitializeResult, error) {
	params, err := decode[protocol.InitializeParams](raw)
	if err != nil {
		return nil, err
	}
	if s.Cache == "" {
		// Without one, the server works on, but has nowhere to show a library.
		if cache, err := os.UserCacheDir(); err == nil {
			s.Cache = filepath.Join(cache, "ambit", "sources")
		}
	}
	s.client = abilitiesOf(params.Capabilities)
	s.session = newSession(s, foldersOf(params))
	yes := protocol.Boolean(true)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "ambit", Version: protocol.NewOptional(s.Version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding: s.client.encoding,
			TextDocumentSync: &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental)},
			Workspace: &protocol.WorkspaceOptions{
				WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: yes},
			},
			DefinitionProvider: yes, DeclarationProvider: yes, TypeDefinitionProvider: yes, ImplementationProvider: yes,
			ReferencesProvider: yes, DocumentHighlightProvider: yes, DocumentSymbolProvider: yes, WorkspaceSymbolProvider: yes,
			TypeHierarchyProvider: yes, CallHierarchyProvider: yes, HoverProvider: yes, InlayHintProvider: yes,
			CodeActionProvider:    yes,
			CompletionProvider:    &protocol.CompletionOptions{TriggerCharacters: []string{".", ":", "@"}},
			SignatureHelpProvider: &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ","}},
			RenameProvider:        &protocol.RenameOptions{PrepareProvider: new(true)},
			SemanticTokensProvider: &protocol.SemanticTokensOptions{
				Legend: protocol.SemanticTokensLegend{TokenTypes: tokenTypes, TokenModifiers: tokenModifiers}, Full: yes, Range: yes,
			},
		},
	}, nil
}

//nolint:staticcheck // Many clients still send only the deprecated fields.
func foldersOf(params *protocol.InitializeParams) []string {
	if folders, _ := params.WorkspaceFolders.Get(); len(folders) > 0 {
		return pathsOf(folders)
	}
	if path := pathOf(value(params.RootURI)); path != "" {
		return []string{path}
	}
	if path, _ := params.RootPath.Get(); filepath.IsAbs(path) {
		return []string{filepath.Clean(path)}
	}
	return nil
}

func pathsOf(folders []protocol.WorkspaceFolder) []string {
	var paths []string
	for _, folder := range folders {
		if path := pathOf(folder.URI); path != "" {
			paths = append(paths, path)
		}
	}
	return paths
}

// pathOf returns "" for what is not a file.
func pathOf(u uri.URI) string {
	if !u.IsFile() {
		return ""
	}
	return filepath.Clean(u.FsPath())
}

func (s *server) initialized() {
	if s.session.started {
		return
	}
	s.session.started = true
	s.workers.Go(newChecker(s).run)
	s.workers.Go(s.session.pollDisk)
	if !s.client.watches {
		return
	}
	var watchers []protocol.FileSystemWatcher
	for _, suffix := range disk.Suffixes(s.Options) {
		watchers = append(watchers, protocol.FileSystemWatcher{GlobPattern: protocol.Pattern("**/*" + suffix)})
	}
	options, err := protocol.Marshal(&protocol.DidChangeWatchedFilesRegistrationOptions{Watchers: watchers})
	s.log(err)
	s.ask("client/registerCapability", &protocol.RegistrationParams{Registrations: []protocol.Registration{
		{ID: "files", Method: "workspace/didChangeWatchedFiles", RegisterOptions: options},
	}})
}
